"""A party and its enemies act as their gauges fill, as in a 1990s PC role-playing game."""

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.systems.gauge import settings, steps, stream, tables
from jeongsan.systems.gauge.auto import Auto
from jeongsan.systems.gauge.blows import Blows
from jeongsan.systems.gauge.combat import BattleRows
from jeongsan.systems.gauge.conditions import TimedConditions
from jeongsan.systems.gauge.draws import Draws, Drew
from jeongsan.systems.gauge.game import Gauge
from jeongsan.systems.gauge.gauges import Gauges
from jeongsan.systems.gauge.rewards import Rewards
from jeongsan.wording import Term, Text

SYSTEM = System(
    key=Term("gauge", "게이지"),
    title=Text("Action gauge", "행동 게이지"),
    game=Gauge,
    parts=(TimedConditions, Draws, Gauges, Blows, BattleRows, Auto, Rewards),
    facts={Drew: lambda event: {"draws": [draw.facts() for draw in event.draws]}},
    verbs=tables.VERBS,
    skills_take_value=True,
    own_settings=settings.SETTINGS,
    steps=steps.STEPS,
    tables={terms.ROSTER: tables.ROSTER, terms.SKILLS: tables.SKILLS},
    character_fields=tables.ADJUSTABLE,
    faction_fields=tables.WINNINGS,
    log_help=tables.LOG_HELP,
    fresh_seed=stream.fresh_seed,
    stream=stream.rand_at,
)

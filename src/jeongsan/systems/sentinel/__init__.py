"""Pairs of a sentinel and a guide fight with d20s on a hex map."""

from jeongsan.battle.own_skills.tables import with_own_rules
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.schema import HP_POOL, Pool
from jeongsan.parts.purse import PersonalPurse
from jeongsan.systems.sentinel import settings, tables
from jeongsan.systems.sentinel.battle import SentinelActions, SentinelBattles
from jeongsan.systems.sentinel.exploring import Exploring
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.systems.sentinel.own_rules import SentinelSkills
from jeongsan.systems.sentinel.pairing import Pairing
from jeongsan.systems.sentinel.pairs import check_pairs
from jeongsan.systems.sentinel.referee import SentinelReferee
from jeongsan.wording import Term, Text

_PLAIN = System(
    key=Term("sentinel", "센티넬"),
    title=Text("Sentinel and guide", "센티넬버스"),
    game=Sentinel,
    has_finds=True,
    parts=(SentinelReferee, SentinelBattles, SentinelActions, Exploring, Pairing),
    verbs=tables.VERBS,
    own_settings=settings.SETTINGS,
    steps=settings.STEPS,
    tables={terms.ROSTER: tables.ROSTER, terms.MAP: tables.MAP, terms.SKILLS: tables.SKILLS},
    pools=(HP_POOL, Pool(tables.WP, settings.MAX_WP.key, settings.DEFAULT_WP.key)),
    grid="hex",
    check=check_pairs,
)
SYSTEM = with_own_rules(_PLAIN, SentinelSkills, for_a_shop=(PersonalPurse,))

"""The 2d6 rounds of the Alshard tabletop RPG, fought along one line."""

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.schema import HP_POOL, Pool
from jeongsan.systems.alshard import settings, tables, words
from jeongsan.systems.alshard.actions import PlainActions
from jeongsan.systems.alshard.attacks import Attacks
from jeongsan.systems.alshard.blessings import Blessings
from jeongsan.systems.alshard.effects import Powers
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import check_powers, misspelt_armor
from jeongsan.systems.alshard.referee import AlshardReferee
from jeongsan.systems.alshard.reports import Reports
from jeongsan.systems.alshard.rounds import Afflictions, Rounds
from jeongsan.wording import Term, Text

SYSTEM = System(
    key=Term("alshard", "알샤드"),
    title=Text("Alshard", "알샤드"),
    turn_name=Text("round {turn}", "{turn}라운드"),
    numbers_beside_dice=True,
    skills_take_value=True,
    game=Alshard,
    parts=(AlshardReferee, Afflictions, Rounds, PlainActions, Attacks, Powers, Blessings, Reports),
    verbs=tables.VERBS,
    own_settings=settings.SETTINGS,
    steps=settings.STEPS,
    tables={terms.ROSTER: tables.ROSTER, terms.SKILLS: tables.SKILLS, terms.ITEMS: tables.ITEMS},
    pools=(HP_POOL, Pool(words.MP, words.MAX_MP, settings.DEFAULT_MP.key)),
    check=check_powers,
    cautions=misspelt_armor,
)

"""Two factions fight for numbered zones with d6s, against the clock."""

from jeongsan.battle.own_skills.tables import with_own_rules
from jeongsan.engine.play.events import BattleOpened, Damaged, Fell, TimedOut, ZoneTaken
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.parts.deadlines import Deadlines
from jeongsan.parts.hours import Hours
from jeongsan.parts.zone_sales import ZoneSales
from jeongsan.systems.wizard import settings, tables
from jeongsan.systems.wizard.fighting import WizardActions, WizardBattles, WizardReferee
from jeongsan.systems.wizard.game import WizardWar
from jeongsan.systems.wizard.own_rules import WizardSkills
from jeongsan.systems.wizard.zones import Galleons, Missions, Presence, WizardMovement, Zones
from jeongsan.wording import Term, Text

_PLAIN = System(
    key=Term("wizard", "마법사"),
    title=Text("Wizards' war of conquest", "마법사 점령전"),
    game=WizardWar,
    parts=(
        Galleons,
        Hours,
        Deadlines,
        Presence,
        Zones,
        ZoneSales,
        Missions,
        WizardMovement,
        WizardReferee,
        WizardBattles,
        WizardActions,
    ),
    verbs=tables.VERBS,
    own_settings=settings.SETTINGS,
    steps=settings.STEPS,
    tables={terms.ROSTER: tables.ROSTER, terms.MAP: tables.MAP, terms.SKILLS: tables.SKILLS},
    facts={
        BattleOpened: lambda event: {"opened": [[fighter.name for fighter in event.fighters]]},
        TimedOut: lambda event: {"passed": [fighter.name for fighter in event.fighters]},
        Damaged: lambda event: {"damage": {event.character.name: event.amount}},
        Fell: lambda event: {"died": [event.character.name]},
        ZoneTaken: lambda event: {"taken": {event.zone.name: event.faction}},
    },
)
SYSTEM = with_own_rules(_PLAIN, WizardSkills)

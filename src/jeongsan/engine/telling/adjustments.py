"""The line that tells of an organiser's adjustment, and who hears it."""

from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import ORGANISERS, Hearers
from jeongsan.wording import Text

CHANGED = Text(
    "{subject}: {field} {old} → {new}{working}.", "{subject}: {field} {old} → {new}{working}.", key="game.changed"
)
_WORKING = Text(" ({working})", "({working})", key="game.working")
_CHANGED_SECRETLY = Text(
    "{subject}: {field} was changed.", "{subject}: {field:을/를} 바꿨습니다.", key="game.changed_secretly"
)


def announcement(game: Game, adjustment: Adjustment) -> Text:
    subject, field, new = adjustment.subject, adjustment.field, adjustment.new
    if isinstance(subject, Character):
        new = game.within_pool(subject, field.key, new)
    old, new = ("-" if each in (None, ()) else field.kind.write(each, game.language) for each in (adjustment.old, new))
    text = _CHANGED_SECRETLY if field.secret else CHANGED
    name = subject.name if subject else terms.SETTINGS
    working = adjustment.working and _WORKING(working=adjustment.working)
    line = text(subject=name, field=field.key, working=working, old=old, new=new)
    return game.discreet(line, subject, working="") if isinstance(subject, Character) else line


def hearers_of(game: Game, adjustment: Adjustment) -> Hearers:
    """Those in a battle see one another's HP. The map and the settings are the organisers' to announce."""
    subject = adjustment.subject
    if isinstance(subject, Character):
        battle = game.fighting.get(game.characters[subject.name])
        return battle if battle and adjustment.field.key == terms.HP else game.characters_named(subject.name)
    return game.members(subject.name) if isinstance(subject, Faction) else ORGANISERS

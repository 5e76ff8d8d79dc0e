"""From a message's commands to the id, actor and action of its row.

The action is written afresh from what the engine understood, so none of the sender's prose reaches the log.
"""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan import limits
from jeongsan.chat import permissions, rolls, wording
from jeongsan.chat.commands import ParsedMention
from jeongsan.chat.community import Community
from jeongsan.chat.platform import Mention
from jeongsan.engine.play.play import Step
from jeongsan.engine.reading.dice_replies import holds_dice
from jeongsan.wording import Complaint


class Understood(NamedTuple):
    actor: str
    action: str  # the cell
    steps: Sequence[Step]


def row_id(mention: Mention) -> str:
    """The id of a mention's row. It starts with a letter, or a spreadsheet would round it, and so change its dice."""
    return f"m{mention.id}"


def understand(commands: ParsedMention, sender: str, community: Community) -> Understood:
    """The row of a message's game commands. Raises a `Complaint` unless all can be read, and the sender's to send."""
    game, is_organiser, own = community.game, sender in community.organisers, community.characters_of(sender)
    read = community.actions.steps_in
    verbs = [community.actions.verb_in(each) for each in commands.game]
    is_an_order = any(verb.organiser and verb.key in verbs for verb in game.system.verbs)
    if None in verbs:  # beside another command, the engine might pass over it as prose
        named = commands.actors or own
        read(commands.game[verbs.index(None)], named[0] if named else "")
    if is_organiser and is_an_order and commands.actors:
        raise Complaint(wording.ORDER_WITH_ACTOR)
    actor = "" if is_organiser and is_an_order else actor_of(commands, sender, community)
    steps = read(" ".join(commands.game), actor)
    if not is_organiser:
        steps = [Step(action, " ".join(target.split()), " ".join(value.split())) for action, target, value in steps]
        for step in steps:
            permissions.check(step, game)
    cell = " ".join(_written(step, community) for step in steps)
    if holds_dice(cell) or len(cell) > limits.CELL_LENGTH // 2 or read(cell, actor) != steps:
        raise Complaint(wording.NOT_UNDERSTOOD(text=cell[:60]))
    acting = community.accounts_of_fighters(game.names.split(actor))
    if is_organiser and sender not in acting:  # nobody chooses the dice of their own character or pair
        cell = f"{cell} {rolls.organisers_dice(commands.text)}".strip()
    return Understood(actor, cell, steps)


def actor_of(commands: ParsedMention, sender: str, community: Community) -> str:
    """The characters that the message names with [as/…], or else the sender's only one, or the one who is due."""
    game, own = community.game, community.characters_of(sender)
    if not commands.actors:
        due = [name for name in own if game.acts_as(game.characters[name]) in community.result.due]
        if len(own) == 1 or len(due) == 1:
            return (due or own)[0]
        raise Complaint(wording.WHICH_CHARACTER(example=own[0] if own else wording.A_NAME))
    named = commands.actors[0]
    if not game.names.matches(named) and (pair := [each.name for each in game.characters_named(named)]):
        names = [each for each in pair if each in own][:1] or pair[:1]  # either of a pair acts for it
    else:
        names = [each.name for each in game.names.find_all(named)]
    if not names or (sender not in community.organisers and not set(names) <= set(own)):
        raise Complaint(wording.NOT_YOURS(own=own))
    return ", ".join(names)


def _written(step: Step, community: Community) -> str:
    return "[" + f"{community.actions.word_for(step.action)}/{step.target}/{step.value}".rstrip("/") + "]"

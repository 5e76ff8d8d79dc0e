"""The part that chooses a reply, tells it and makes its changes. It keeps count of those that are limited."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from typing import cast

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem, Setup
from jeongsan.engine.telling.audience import Hearers
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.quantities import UseValues
from jeongsan.own_rules.use import Use
from jeongsan.replies.columns import COLUMNS, ON_FAILURE, ON_SUCCESS, TEXT
from jeongsan.replies.index import Lottery, Reply, ReplyGroup, index_of
from jeongsan.replies.reading import ReplyReader
from jeongsan.replies.review import Review, review
from jeongsan.wording import Term, Text

NewUse = Callable[[Reply], Use]

_NUMBERED = Text("{number}. {text}", "{number}. {text}")
# The cells by which an edited table's row is known for the same one, from the surest.
_SAME_ROW = (
    (terms.COMMAND, terms.KEYWORD, TEXT, words.CHANGES),
    (terms.COMMAND, terms.KEYWORD, TEXT),
    (terms.COMMAND, terms.KEYWORD, words.CHANGES),
    (TEXT, words.CHANGES),
)


class Replies(Part):
    columns = {terms.REPLIES: COLUMNS}

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.own_rules, self.index = game.part(OwnRules), index_of(game.setup.replies)
        self.reader = ReplyReader(game.setup, self.own_rules.script.lexicon)
        self._given = Counter[tuple[str, Character | None]]()  # by a reply's name and who got it; None is anyone

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return bool(setup.replies)

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        return _review_of(setup).problems

    @classmethod
    def cautions(cls, setup: Setup) -> Iterable[Problem]:
        return _review_of(setup).cautions

    # Choosing.

    def lottery(self, group: ReplyGroup, new_use: NewUse, target: Character | None = None) -> Lottery | None:
        """The draw among those of the group's replies that count now, or None if none does."""
        closed = {reply for reply in group.conditional if not self._counts(reply, new_use(reply), target)}
        if first := next((each for each in group.conditional if each.comes_first and each not in closed), None):
            return Lottery([first])
        if len(closed) == len(group.replies):
            return None
        return Lottery([reply for reply in group.replies if reply not in closed]) if closed else group.whole

    def supply(self, group: ReplyGroup, new_use: NewUse) -> float:
        """How many replies the group could give one character now, which is infinite unless all are limited."""
        if len(group.conditional) < len(group.replies):
            return inf
        uses = {reply: new_use(reply) for reply in group.replies}
        return sum(self._left(reply, use.actor) for reply, use in uses.items() if self._counts(reply, use, None))

    def _left(self, reply: Reply, character: Character) -> float:
        limits = ((reply.stock, None), (reply.uses, character))
        return min((most - self._given[reply.name, who] for most, who in limits if most is not None), default=inf)

    def _counts(self, reply: Reply, use: Use, target: Character | None) -> bool:
        if self._left(reply, use.actor) <= 0:
            return False
        values = UseValues(self.own_rules.quantities, use, target)
        return all(line.test.holds(values) for line in use.rule.requires)

    def draw(self, lottery: Lottery, roll: Callable[[int], list[int]]) -> Reply:
        """Draw one reply. A single row needs no die."""
        return lottery.shown_by(roll(lottery.sides)[0]) if len(lottery.replies) > 1 else lottery.replies[0]

    # Giving.

    def give(
        self, play: Play, reply: Reply, use: Use, to: Hearers | None, target: Character | None = None, number: int = 0
    ) -> None:
        """Tell it, make its check, and make its changes. `number` is its place among several draws.

        With no `to`, it is told to the row's actors.
        """
        prose, values = self.reader.reply(reply).prose, UseValues(self.own_rules.quantities, use, target)
        if TEXT in prose:
            text = values.say(prose[TEXT])
            play.tell(_NUMBERED(number=number, text=text) if number else text, to=to)
        succeeded = True
        if check := use.rule.success:
            succeeded = self.own_rules.passes(play, check, values, play.roll_more(*check.sides))
            if outcome := prose.get(ON_SUCCESS if succeeded else ON_FAILURE):
                play.tell(values.say(outcome), to=to)
        self.take_effect(play, reply, use, target, succeeded)

    def take_effect(self, play: Play, reply: Reply, use: Use, target: Character | None, succeeded: bool = True) -> None:
        """Count the reply as given, and make its changes. A failed check uses up a try, but none of the stock."""
        if reply.is_limited:
            self._given[reply.name, use.actor] += 1
            self._given[reply.name, None] += succeeded
        self.own_rules.make_changes(play, use, target, succeeded)

    # Secrets, and edits.

    def undiscovered(self, character: Character) -> Collection[str]:
        """The clues that they haven't found, and any counter that is named after a keyword."""
        counters = [each.name for each in read_counters(self.settings[words.COUNTERS]) if each.holder == terms.ROSTER]
        clues = _review_of(self.game.setup).changed
        return [
            name
            for name in counters
            if self.index.is_a_keyword(name) or (name in clues and not self.game.value_of(character, name))
        ]

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        """Move the counts of what was given to the same rows of the edited table, whose names may have changed."""
        before = old.find_part(Replies)
        if before and before.index is not self.index:
            names = _names_now(before.index.replies, self.index.replies, {name for name, _ in self._given})
            self._given = Counter({(names[was], who): n for (was, who), n in self._given.items() if was in names})


def _names_now(before: Sequence[Reply], now: Sequence[Reply], wanted: Collection[str]) -> dict[str, str]:
    """For each wanted name, that of the same row in the edited table. Failing any likeness, it is the same place."""
    names: dict[str, str] = {}
    left, free = list(before), list(now)
    for cells in (*_SAME_ROW, None):

        def likeness(reply: Reply, cells: Sequence[Term] | None = cells) -> object:
            return tuple(reply.row[key] for key in cells) if cells else reply.name

        alike: dict[object, list[Reply]] = {}
        for reply in free:
            alike.setdefault(likeness(reply), []).append(reply)
        for reply in left:
            if twins := alike.get(likeness(reply)):
                names[reply.name] = twins.pop(0).name
        left = [reply for reply in left if reply.name not in names]
        free = [reply for twins in alike.values() for reply in twins]
    return {was: name for was, name in names.items() if was in wanted}


def _review_of(setup: Setup) -> Review:
    """The review of the replies. It is empty while the other rules have mistakes, which could cause false ones."""
    own_rules = next(part for part in cast(System, setup.system).parts if issubclass(part, OwnRules))
    try:
        script = own_rules.read(setup)
    except CampaignError:
        return Review((), (), frozenset())
    return review(setup, script)

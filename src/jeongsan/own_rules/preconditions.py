"""Whether a rule can be used now: its `requires`, and its limit for the day."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.state import Character
from jeongsan.formula.grammar import quoted_words
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.quantities import UseValues
from jeongsan.own_rules.rule import Requirement
from jeongsan.own_rules.secrets import Secrets
from jeongsan.own_rules.use import Use
from jeongsan.own_rules.words import VALUE
from jeongsan.wording import Text

UNMET = "requirement_unmet"

_UNMET = Text(
    "{action} can't be used now. It needs: {test}.",
    "지금은 {action:을/를} 쓸 수 없습니다. 필요한 조건: {test}.",
    key="effects.preconditions.unmet",
)
_NEEDED = Text("It needs: {test}.", "필요한 조건: {test}.")  # after the news that it had no effect
_UNMET_IN_SECRET = Text(
    "{action} can't be used now.", "지금은 {action:을/를} 쓸 수 없습니다.", key="effects.preconditions.unmet_in_secret"
)
_DAILY = Reason(
    "daily_limit",
    "{name} can use {action} no more today (limit: {most} a day). It comes back at midnight.",
    "{name:은/는} 오늘 {action:을/를} 더 쓸 수 없습니다(하루 {most}회). 자정이 지나면 다시 쓸 수 있습니다.",
    key="effects.preconditions.daily",
)


class Preconditions(State):
    """A method with a `target` tests the preconditions that name the target. With none, it tests the rest."""

    def __init__(self, quantities: Changing, secrets: Secrets) -> None:
        self.quantities, self.secrets = quantities, secrets
        self._used_today = Counter[tuple[Character, str, date | None]]()

    def check_daily(self, use: Use) -> None:
        if self.is_spent_today(use):
            raise _DAILY(name=use.actor.name, action=use.rule.name, most=use.rule.daily)

    def spend(self, use: Use) -> None:
        if use.rule.daily is not None or use.rule.shares:
            self._used_today[_today(use)] += 1

    def is_spent_today(self, use: Use) -> bool:
        return use.rule.daily is not None and self._used_today[_today(use)] >= use.rule.daily

    def check(self, play: Play, use: Use, target: Character | None = None) -> None:
        """Refuse a runner's row for a precondition that they can know. One that reads a secret foils it instead."""
        for why, is_secret in self._failing(use, target):
            if not is_secret:
                raise why
            foil(play, use, why)

    def unmet(self, use: Use, target: Character | None = None) -> Refusal | None:
        return next((why for why, _ in self._failing(use, target)), None)

    def unmet_openly(self, use: Use, target: Character | None = None) -> Refusal | None:
        """As `unmet`, but counting only the preconditions that read no secret."""
        return next((why for why, is_secret in self._failing(use, target) if not is_secret), None)

    def _failing(self, use: Use, target: Character | None) -> Iterator[tuple[Refusal, bool]]:
        """The refusal for each line that fails, and whether the line reads a secret."""
        values = UseValues(self.quantities, use, target)
        for line in use.rule.requires:
            if line.of_target == (target is not None) and not line.test.holds(values):
                is_secret = self.secrets.among(line.names, use, target)
                said = values.say(line.refusal) if line.refusal else self._usual_refusal(use, line, is_secret)
                yield Refusal(UNMET, said), is_secret

    def _usual_refusal(self, use: Use, line: Requirement, is_secret: bool) -> Text:
        """It quotes the test, unless that has a keyword, or names a secret item or condition."""
        has_keyword = line.test.asks_for(VALUE) or (VALUE in line.test.names and quoted_words(line.typed))
        if has_keyword or any(self.secrets.has_secret_name(name.quantity) for name in line.names):
            return _UNMET_IN_SECRET(action=use.rule.name)
        return (_NEEDED if is_secret else _UNMET)(action=use.rule.name, test=line.typed)


def foil(play: Play, use: Use, why: Refusal) -> None:
    """Have a use be paid for and then fail, since refusing it would give a secret away for nothing."""
    if not use.foiled:
        use.foiled = why
        play.setbacks.append(why)


def _today(use: Use) -> tuple[Character, str, date | None]:
    return use.actor, use.rule.counted_as, use.time.date() if use.time else None

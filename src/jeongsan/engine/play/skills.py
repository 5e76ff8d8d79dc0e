"""Skills and items: a campaign's own actions."""

from collections.abc import Collection, Mapping
from typing import Any

from jeongsan.engine.play.journal import NotingCounter
from jeongsan.engine.play.refusal import Reason, some
from jeongsan.engine.schema import terms
from jeongsan.formula import Formula
from jeongsan.wording import fold

NOT_OWNED = Reason(
    "not_owned",
    "{name} doesn't have {skill}. It belongs to {owners}.",
    "{name:은/는} {skill:을/를} 쓸 수 없습니다. {owners}의 스킬입니다.",
    key="skills.not_owned",
)
_NOT_THEIRS = Reason(
    "not_owned", "{name} doesn't have {skill}.", "{name:은/는} {skill:을/를} 쓸 수 없습니다.", key="skills.not_theirs"
)
USED_UP = Reason(
    "used_up",
    "{name} has no use of {skill} left (limit: {uses}).",
    "{name:은/는} {skill:을/를} 더 쓸 수 없습니다(제한 {uses}회).",
    key="skills.used_up",
)
COOLING = Reason(
    "cooling_down",
    "{name} can't use {skill} again yet. It comes back in {turns} turn(s) of their own.",
    "{name}의 {skill:은/는} 아직 쿨타임입니다. 자기 턴 기준으로 {turns}턴 뒤에 다시 쓸 수 있습니다.",
    key="skills.cooling",
)
CANNOT_AFFORD = Reason(
    "cannot_afford",
    "This costs {cost} {pool}, and {name} has {has}.",
    "{name}의 {pool:이/가} 부족합니다(필요 {cost}, 현재 {has}).",
    key="skills.cannot_afford",
)


class Skill:
    """A row of the skills table. `details` has every column, the system's own among them."""

    values: tuple[str, ...] = ()  # if it needs a value, those for `options` to try
    has_replies = False  # the replies answer it, so that a keyword and a count may follow it

    def __init__(self, details: Mapping[str, Any]) -> None:
        self.details = details
        self.name: str = details[terms.NAME]
        self.owners: tuple[str, ...] = details.get(terms.OWNER, ())
        self.effect: str | None = details.get(terms.EFFECT)
        self.amount: Formula = details[terms.AMOUNT]
        self.area: bool = details.get(terms.AREA, False)
        self.uses: int | None = details.get(terms.USES)
        self.secret: bool = details.get(terms.SECRET, False)

    def belongs_to(self, *names: str) -> bool:
        return not self.owners or any(map(self.owners.__contains__, names))

    def check_owner(self, name: str, *also: str) -> None:
        if self.secret and not self.belongs_to(name, *also):
            raise _NOT_THEIRS(name=name, skill=self.name)
        if not self.belongs_to(name, *also):
            raise NOT_OWNED(name=name, skill=self.name, owners=some(self.owners))


class Item(Skill):
    """A row of the items table."""

    is_alias = False  # it only repeats another item under another spelling, so no list has it


class ReplyCommand(Skill):
    """A command that only the replies have. It is in no list or suggestion, since it may be a secret word itself."""

    has_replies = True

    def __init__(self, name: str, keywords: Collection[str], answers_all: bool) -> None:
        """`keywords` are folded. It `answers_all` if it has a row with a blank keyword."""
        super().__init__({terms.NAME: name, terms.AMOUNT: None, terms.SECRET: True})
        self._keywords, self._answers_all = keywords, answers_all

    def takes(self, target: str) -> bool:
        """Whether this command answers a row with this target. If not, a verb of the same name plays the row."""
        if fold(target) in self._keywords:
            return True
        return self._answers_all and bool(target or not self._keywords)


class Uses(NotingCounter[tuple[str, str]]):
    """How often each character has used each skill."""

    def check(self, name: str, skill: Skill) -> None:
        if skill.uses is not None and self[name, skill.name] >= skill.uses:
            raise USED_UP(name=name, skill=skill.name, uses=skill.uses)

    def spend(self, name: str, skill: Skill) -> None:
        self[name, skill.name] += 1

"""Triggers and `use` changes that set one another off, and the limits that make every such run end."""

from collections.abc import Iterator
from contextlib import contextmanager

from jeongsan import limits
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, some
from jeongsan.engine.play.state import Character
from jeongsan.own_rules.rule import OwnRule

TOO_MANY = Reason(
    "too_many_triggers",
    "These keep setting each other off, so none of them took effect: {names}. The organiser should check them.",
    "다음 효과가 끝없이 이어져 적용하지 않았습니다: {names}. 총괄이 규칙을 확인해야 합니다.",
    key="effects.part.too_many",
)


class Cascade(State):
    """Each method raises `TOO_MANY` past a limit. Call it within a transaction, which then puts the counts back."""

    def __init__(self) -> None:
        self.firing: tuple[tuple[OwnRule, Character], ...] = ()  # the triggers under way, outermost first
        self._set_off = 0  # by the outermost of them
        self._using = 0  # actions, each used by the one before

    @property
    def is_under_way(self) -> bool:
        return bool(self.firing or self._using)

    @contextmanager
    def trigger(self, play: Play, rule: OwnRule, owner: Character) -> Iterator[None]:
        is_too_much = self.is_under_way and not play.can_go_on()
        self._set_off = self._set_off + 1 if self.firing else 0
        self.firing = (*self.firing, (rule, owner))
        if is_too_much or len(self.firing) > limits.TRIGGER_DEPTH or self._set_off > limits.TRIGGERS_SET_OFF:
            raise TOO_MANY(names=some(dict.fromkeys(each.name for each, _ in self.firing)))
        yield
        self.firing = self.firing[:-1]

    @contextmanager
    def use(self, play: Play, user: OwnRule, used: str) -> Iterator[None]:
        self._using += 1
        if self._using > limits.TRIGGER_DEPTH or not play.can_go_on():
            raise TOO_MANY(names=list(dict.fromkeys([user.name, used])))
        yield
        self._using -= 1

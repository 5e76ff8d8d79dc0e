"""A row that can't be played, and the reasons that every system has."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from jeongsan.engine.schema.kinds import Kind
from jeongsan.wording import Complaint, Text


class Refusal(Complaint):
    """Raised when a row can't be played, which undoes whatever the row had changed.

    The code is stable. The text says why, and what would be accepted, and may be sent to a runner. What only the
    organisers should read, such as a cell's address, is the `notice`.
    """

    def __init__(self, code: str, text: Text, notice: Text | None = None) -> None:
        super().__init__(text)
        self.code, self.notice = code, notice


class Reason:
    """A refusal waiting for its fields: `raise NOT_IN_BATTLE(name=...)`."""

    def __init__(self, code: str, en: str, ko: str, *, key: str = "") -> None:
        self.code, self.text = code, Text(en, ko, key=key)

    def __call__(self, /, **fields: object) -> Refusal:
        return Refusal(self.code, self.text(**fields))


NO_ACTOR = Reason(
    "no_actor",
    "Write who does this in the actor column.",
    "캐릭터 칸에 누구의 행동인지 적어 주세요.",
    key="refusal.no_actor",
)
NO_TARGET = Reason("no_target", "This needs a target.", "대상을 적어 주세요.", key="refusal.no_target")
WHICH_TARGET = Reason(
    "no_target", "Name the target: {choices}.", "대상을 적어 주세요: {choices}.", key="refusal.which_target"
)
NOBODY_TO_TARGET = Reason(
    "bad_target", "There is nobody to target.", "대상으로 삼을 수 있는 상대가 없습니다.", key="refusal.nobody_to_target"
)
BAD_TARGET = Reason(
    "bad_target",
    "{name} can't be the target. Choose from: {choices}.",
    "{name:은/는} 대상이 될 수 없습니다. 가능한 대상: {choices}.",
    key="refusal.bad_target",
)
NO_VALUE = Reason("bad_value", "This needs a value.", "값을 적어 주세요.", key="refusal.no_value")
NOT_IN_BATTLE = Reason(
    "not_in_battle",
    "{name} is not in a battle, and this can only be done in one.",
    "{name:은/는} 전투 중이 아닙니다. 전투 중에만 할 수 있는 행동입니다.",
    key="refusal.not_in_battle",
)
IN_BATTLE = Reason(
    "in_battle",
    "{name} is in a battle. This has to wait until it is over.",
    "{name:은/는} 전투 중입니다. 전투가 끝난 뒤에 할 수 있습니다.",
    key="refusal.in_battle",
)
NOT_DUE = Reason(
    "not_due",
    "It is not {name}'s turn. The battle is waiting for {due}.",
    "{name}의 차례가 아닙니다. 지금은 {due}의 차례입니다.",
    key="refusal.not_due",
)
CANNOT_ACT = Reason(
    "cannot_act",
    "{name} can't act ({status}).",
    "{name:은/는} {status} 상태라 행동할 수 없습니다.",
    key="refusal.cannot_act",
)
ONE_FACTION = Reason(
    "one_faction",
    "A battle needs opposing factions. List everyone in it, with commas between.",
    "전투에는 서로 다른 진영이 필요합니다. 참가자를 모두 쉼표로 구분해 적어 주세요.",
    key="refusal.one_faction",
)


@contextmanager
def as_bad_value() -> Iterator[None]:
    """Within this, a `Complaint` refuses the row."""
    try:
        yield
    except Complaint as complaint:
        raise Refusal("bad_value", complaint.text) from None


def read_value(kind: Kind, text: str) -> Any:
    """A row's `value` or `target`, read as `kind`, or the row is refused."""
    if not text:
        raise NO_VALUE()
    with as_bad_value():
        return kind.read(text)


def some(names: Iterable[object], most: int = 12) -> list[object]:
    """A list short enough for a message."""
    names = list(names)
    return names if len(names) <= most else [*names[:most], "…"]

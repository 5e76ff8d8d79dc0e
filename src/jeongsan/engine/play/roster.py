"""Who of the roster is in the game: some have yet to enrol, and some have retired."""

from collections.abc import Container
from typing import TypeVar

from jeongsan.engine.play.journal import UnnotedDict
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character

C = TypeVar("C", bound=Character)

NOT_ENROLLED = Reason(
    "absent", "{name} has not joined yet.", "{name:은/는} 아직 합류하지 않았습니다.", key="roster.not_enrolled"
)
HAS_RETIRED = Reason("retired", "{name} has retired.", "{name:은/는} 하차한 캐릭터입니다.", key="roster.has_retired")


class Roster(UnnotedDict[str, C]):
    """Characters by name. It is replaced, and never changed."""


class Present(Roster[C]):
    """The characters who are in the game. Looking up an absent one by name still works, but no loop meets them."""

    def __init__(self, roster: Roster[C], absent: Container[Character]) -> None:
        super().__init__({name: each for name, each in roster.items() if each not in absent})
        self._roster = roster

    def __missing__(self, name: str) -> C:
        return self._roster[name]

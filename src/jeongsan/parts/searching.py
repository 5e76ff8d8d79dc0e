"""The roll of an investigation. Its chance, and what it finds, are the system's."""

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.schema import fields
from jeongsan.wording import Term, Text

INVESTIGATE_SIDES = fields.number(
    Term("investigate_sides", "조사_다이스_면"),
    100,
    "assumed",
    "Sides of the investigation die.",
    "조사 다이스의 면 수.",
    2,
    1000,
)

_WORKS = Text(
    "{name} investigates {zone}, and succeeds (rolled {die}, needing {chance} or under).",
    "{name:이/가} {zone} 구역 조사에 성공했습니다(다이스 {die}, {chance} 이하 필요).",
    key="searching.works",
)
_FAILS = Text(
    "{name} investigates {zone}, and fails (rolled {die}, needing {chance} or under).",
    "{name:이/가} {zone} 구역 조사에 실패했습니다(다이스 {die}, {chance} 이하 필요).",
    key="searching.fails",
)


def search(play: Play, settings: Settings, name: str, zone: Zone, chance: int) -> bool:
    """Roll the row's die, and tell the actor whether it is at or under the chance."""
    [die] = play.roll(settings[INVESTIGATE_SIDES.key])
    success = die <= chance
    play.tell((_WORKS if success else _FAILS)(name=name, zone=zone.label, die=die, chance=chance))
    return success

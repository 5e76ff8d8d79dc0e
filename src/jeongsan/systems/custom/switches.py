"""The settings that switch on a clock, a map, conquest and money."""

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import MINUTE_UNITS, optional
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number
from jeongsan.parts.deadlines import TURN_MINUTES
from jeongsan.parts.hours import HOURS_END, HOURS_START
from jeongsan.parts.movement import MOVE_MINUTES, MOVE_RANGE, ZONE_CAPACITY
from jeongsan.parts.purse import CURRENCY
from jeongsan.parts.zone_sales import BUYS_PER_DAY, ZONE_PRICE
from jeongsan.systems.custom import vocabulary as words


def _switch(field: Field) -> Field:
    """A part's setting, made optional. While it is blank, the game is played without that part."""
    return field._replace(default="", basis=None, optional=True, fixed=field.key in _FIXED)


def _with_units(field: Field, *units: str) -> Field:
    """The same numeric setting, which may also be typed with one of these units."""
    assert isinstance(field.kind, Number)
    return field._replace(kind=Number(field.kind.low, field.kind.high, units))


_FIXED = (HOURS_START.key, HOURS_END.key)
_COUNTED_ON_THE_MAP = (
    _with_units(MOVE_RANGE, "칸", "step", "steps"),
    _with_units(MOVE_MINUTES, *MINUTE_UNITS),
    _with_units(ZONE_CAPACITY, "명"),
)

OF_THE_MAP = (
    optional(words.GRID, Choice(words.SQUARE, words.HEX), "The shape of the map's cells.", "지도 칸의 모양.", "square"),
    optional(
        terms.DIAGONALS,
        Flag(),
        "On a square grid, a diagonal is one step, for distance and for moves.",
        "사각 격자에서 대각선도 한 칸으로 셉니다. 거리와 이동에 모두 적용됩니다.",
        "no",
    ),
    optional(
        words.POSITIONS,
        Choice(words.HIDDEN, words.OPEN),
        "Whether every move is announced to all.",
        "이동을 전체에 알릴지: 비공개 또는 공개.",
        "hidden",
    ),
    optional(
        words.MEETINGS,
        Flag(),
        "Enemies who come together on a zone begin a battle.",
        "한 구역에서 적과 마주치면 전투가 열립니다.",
        "yes",
    ),
    *(field._replace(optional=True) for field in _COUNTED_ON_THE_MAP),
)
_OTHERS = (
    *map(_switch, (HOURS_START, HOURS_END, _with_units(TURN_MINUTES, *MINUTE_UNITS))),
    optional(
        words.PURSE,
        Choice(words.PERSONAL, terms.FACTION),
        "Who holds money: each character, or each faction. Blank is no money.",
        "돈을 누가 갖는지: 개인 또는 진영. 비우면 돈이 없습니다.",
    ),
    CURRENCY,
    optional(
        words.CONQUEST,
        Choice(terms.BATTLE, words.BY_ACTIONS),
        "Gives zones owners, and factions a score. battle: its winner takes the zone. "
        "actions: only changes and purchases do.",
        "구역의 주인과 진영 점수를 둡니다. 전투: 이긴 쪽이 그 구역을 점령. 행동: 변화 칸과 구매로만 점령.",
    ),
    _switch(ZONE_PRICE),
    BUYS_PER_DAY._replace(optional=True, basis="assumed"),
)
KEYS = tuple(field.key for field in (*_OTHERS, *OF_THE_MAP) if field is not CURRENCY)


def settings(has_map: bool) -> tuple[Field, ...]:
    return (*_OTHERS, *(field._replace(optional=not has_map) for field in OF_THE_MAP))

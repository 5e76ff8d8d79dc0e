"""The map: zones on a square or hex grid, and the links between them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal

from jeongsan.engine.play.journal import State
from jeongsan.engine.play.refusal import NO_TARGET, Reason
from jeongsan.engine.reading.names import named
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import TableRow
from jeongsan.wording import Text

NO_MAP = Reason("no_map", "This campaign has no map.", "이 커뮤에는 지도가 없습니다.", key="board.no_map")

_NUMBERED = Text("{number}", "{number}번", key="board.numbered")
_SQUARE = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONAL = ((-1, -1), (-1, 1), (1, -1), (1, 1))
# Even-numbered rows are shifted half a hex to the right.
_HEX_EVEN = (*_SQUARE, (-1, 1), (1, 1))
_HEX_ODD = (*_SQUARE, (-1, -1), (1, -1))


class Zone(State):
    """A row of the map. `details` has the columns that are the system's own."""

    def __init__(self, table_row: TableRow) -> None:
        details = dict(table_row)
        self.name: str = details.pop(terms.ZONE)
        self.row: int | None = details.pop(terms.ROW, None)
        self.col: int | None = details.pop(terms.COL, None)
        self.kind: str | None = details.pop(terms.KIND, None)
        self.owner: str | None = details.pop(terms.OWNER, None)
        self.links: tuple[str, ...] = details.pop(terms.LINKS, ())
        self.details = details

    @property
    def label(self) -> Text | str:
        return numbered(self.name)


def numbered(zone: str) -> Text | str:
    """A zone's name, as it stands before 구역: 12번 구역, but 북문 구역."""
    return _NUMBERED(number=zone) if zone.isdecimal() else zone


class Board:
    def __init__(self, table_rows: Iterable[TableRow], grid: Literal["square", "hex"], diagonals: bool = False) -> None:
        self.grid, self._square = grid, (*_SQUARE, *_DIAGONAL) if diagonals else _SQUARE
        self.zones = {zone.name: zone for zone in map(Zone, table_rows)}
        self._order = {name: place for place, name in enumerate(self.zones)}
        self.names = named(Text("the map", "지도"), self)
        self.squares = {(z.row, z.col): z for z in self if z.row is not None and z.col is not None}
        self._neighbours: dict[str, dict[str, None]] = {name: {} for name in self.zones}
        for zone in self:
            for other in (*self._adjacent(zone), *zone.links):
                if other != zone.name:
                    self._neighbours[zone.name][other] = self._neighbours[other][zone.name] = None

    def __iter__(self) -> Iterator[Zone]:
        return iter(self.zones.values())

    def __len__(self) -> int:
        return len(self.zones)

    def __getitem__(self, name: str) -> Zone:
        return self.zones[name]

    def find(self, name: str) -> Zone:
        """The zone that a row names, or the row is refused."""
        if not self:
            raise NO_MAP()
        if not name:
            raise NO_TARGET()
        return self.names.find(self._as_on_the_map(name))

    def choose(self, name: str, possible: Sequence[str]) -> Zone:
        """A row's target, which may be left blank when only one is possible."""
        return self.find(possible[0] if len(possible) == 1 and not name else name)

    def matches(self, name: str) -> Sequence[Zone]:
        return self.names.matches(self._as_on_the_map(name))

    def _as_on_the_map(self, name: str) -> str:
        """The name without a word for "zone": 13번 구역 is zone 13, unless a zone has that very name."""
        bare = name.removesuffix("칸" if name.endswith("칸") else "구역").rstrip().removesuffix("번").rstrip()
        return bare if self.names.matches(bare) and not self.names.matches(name) else name

    def within(self, start: str, steps: int) -> list[str]:
        """The other zones that many steps away or fewer, in the map's order."""
        reached = [name for ring in islice(self._rings(start), 1, max(steps, 0) + 1) for name in ring]
        return sorted(reached, key=self._order.__getitem__)

    def steps(self, start: str, end: str) -> int | None:
        """The fewest steps from one zone to another, or None if there is no way."""
        return next((steps for steps, ring in enumerate(self._rings(start)) if end in ring), None)

    def _rings(self, start: str) -> Iterator[set[str]]:
        """The zones that are 0 steps from `start`, then those that are 1 step, and so on."""
        reached, ring = {start}, {start}
        while ring:
            yield ring
            ring = {name for each in ring for name in self._neighbours[each]} - reached
            reached |= ring

    def _adjacent(self, zone: Zone) -> list[str]:
        if zone.row is None or zone.col is None:
            return []
        around_a_hex = _HEX_ODD if zone.row % 2 else _HEX_EVEN
        offsets = self._square if self.grid == "square" else around_a_hex
        places = [(zone.row + down, zone.col + right) for down, right in offsets]
        return [self.squares[place].name for place in places if place in self.squares]

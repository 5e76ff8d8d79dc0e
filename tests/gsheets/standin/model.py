"""The state of a spreadsheet, kept in the API's own shapes."""

import copy
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from .errors import ApiError
from .unknowns import HARSH, Unknowns

MAX_CELLS = 10_000_000
MAX_COLUMNS = 18_278
MAX_CHARACTERS = 50_000


class Box(NamedTuple):
    """A rectangle, counted from 0, without its bottom and right edges."""

    top: int
    left: int
    bottom: int
    right: int

    def positions(self):
        return product(range(self.top, self.bottom), range(self.left, self.right))

    def overlaps(self, other):
        rows = max(self.top, other.top) < min(self.bottom, other.bottom)
        return rows and max(self.left, other.left) < min(self.right, other.right)

    def covers(self, other):
        rows = self.top <= other.top and other.bottom <= self.bottom
        return rows and self.left <= other.left and other.right <= self.right

    def without(self, other):
        """The rectangles that are left."""
        if not self.overlaps(other):
            return [self]
        middle = self._replace(top=max(self.top, other.top), bottom=min(self.bottom, other.bottom))
        sides = middle._replace(right=other.left), middle._replace(left=other.right)
        parts = self._replace(bottom=other.top), *sides, self._replace(top=other.bottom)
        return [part for part in parts if part.top < part.bottom and part.left < part.right]

    def straddles(self, rows, columns):
        return self.top < rows < self.bottom or self.left < columns < self.right


@dataclass
class Tab:
    properties: dict
    cells: dict = field(default_factory=dict)  # (row, column): CellData, which is replaced and never mutated
    dimensions: dict = field(default_factory=dict)  # ("ROWS" or "COLUMNS", index): DimensionProperties
    groups: list = field(default_factory=list)  # of DimensionGroup
    merges: list = field(default_factory=list)  # of GridRange
    protected: list = field(default_factory=list)
    conditional_formats: list = field(default_factory=list)
    metadata: list = field(default_factory=list)

    @property
    def id(self):
        return self.properties["sheetId"]

    @property
    def title(self):
        return self.properties.get("title", "")

    @property
    def grid(self):
        size = self.properties.get("gridProperties", {})
        return Box(0, 0, size.get("rowCount", 0), size.get("columnCount", 0))

    @property
    def frozen(self):
        size = self.properties["gridProperties"]
        return size.get("frozenRowCount", 0), size.get("frozenColumnCount", 0)

    def resize(self, rows=0, columns=0):
        size = {"rowCount": self.grid.bottom + rows, "columnCount": self.grid.right + columns}
        self.properties["gridProperties"] = self.properties["gridProperties"] | size

    def box(self, grid_range):
        return Box(
            grid_range.get("startRowIndex", 0),
            grid_range.get("startColumnIndex", 0),
            grid_range.get("endRowIndex", self.grid.bottom),
            grid_range.get("endColumnIndex", self.grid.right),
        )

    def range(self, box):
        keys = "startRowIndex", "startColumnIndex", "endRowIndex", "endColumnIndex"
        return {"sheetId": self.id, **dict(zip(keys, box, strict=True))}

    def put(self, position, cell):
        if any(isinstance(v, str) and len(v) > MAX_CHARACTERS for v in cell.get("userEnteredValue", {}).values()):
            raise ApiError(
                f"Your input contains more than the maximum of {MAX_CHARACTERS} characters in a single cell."
            )
        if cell:
            self.cells[position] = cell
        else:
            self.cells.pop(position, None)

    def formulas(self):
        return {
            position: cell["userEnteredValue"]["formulaValue"]
            for position, cell in self.cells.items()
            if "formulaValue" in cell.get("userEnteredValue", ())
        }

    def copy(self):
        # Sharing the cells themselves keeps a batch cheap on a big sheet.
        return copy.deepcopy(self, {id(self.cells): dict(self.cells)})


@dataclass
class Book:
    id: str
    properties: dict
    owner: str
    roles: dict = field(default_factory=dict)  # address: "reader" or "writer"
    tabs: list = field(default_factory=list)
    names: dict = field(default_factory=dict)  # defined name: formula, from a converted workbook
    metadata: list = field(default_factory=list)
    unknowns: Unknowns = HARSH
    is_xlsx: bool = False
    ids_given: int = 0
    results: dict | None = None  # of formulas, until the next change

    @property
    def url(self):
        return f"https://docs.google.com/spreadsheets/d/{self.id}/edit"

    @property
    def editors(self):
        return sorted({self.owner, *(user for user, role in self.roles.items() if role == "writer")})

    def new_id(self):
        # Scattered like Google's, so that nothing can confuse an id with an index.
        self.ids_given += 1
        return self.ids_given * 1_103_515_245 % (2**31 - 1)

    def by_id(self, sheet_id):
        for tab in self.tabs:
            if tab.id == sheet_id:
                return tab
        raise ApiError(f"No grid with id: {sheet_id}")

    def by_title(self, title):
        return next((tab for tab in self.tabs if tab.title.lower() == title.lower()), None)

    def add_tab(self, properties):
        properties = {"sheetId": self.new_id(), "title": f"Sheet{len(self.tabs) + 1}", "sheetType": "GRID"} | properties
        properties["gridProperties"] = {"rowCount": 1000, "columnCount": 26} | properties.get("gridProperties", {})
        if properties["sheetId"] < 0:
            raise ApiError("The sheet id must be non-negative.")
        if any(tab.id == properties["sheetId"] for tab in self.tabs):
            raise ApiError(f"A sheet with the id {properties['sheetId']} already exists.")
        if properties.get("index", 0) > len(self.tabs) and self.unknowns.overshooting_is_refused:
            raise ApiError("The new sheet index is too high.")
        tab = Tab(properties)
        self.tabs.insert(properties.pop("index", len(self.tabs)), tab)
        self.check()
        return tab

    def can_edit(self, protection, user):
        if user not in self.editors:
            return False
        return user == self.owner or protection.get("warningOnly", False) or user in protection["editors"]["users"]

    def check(self):
        """Refuses a state that Google never lets a spreadsheet reach."""
        if all(tab.properties.get("hidden") for tab in self.tabs):
            raise ApiError("You can't hide all the sheets in a document.")
        if sum(tab.grid.bottom * tab.grid.right for tab in self.tabs) > MAX_CELLS:
            raise ApiError(
                f"This action would increase the number of cells in the workbook above the limit of {MAX_CELLS} cells."
            )
        for tab in self.tabs:
            if not 0 < len(tab.title) <= 100:
                raise ApiError("The sheet name must have from 1 to 100 characters.")
            if self.by_title(tab.title) is not tab:
                raise ApiError(f'A sheet with the name "{tab.title}" already exists. Please enter another name.')
            if tab.grid.bottom < 1 or not 1 <= tab.grid.right <= MAX_COLUMNS:
                raise ApiError(f"A sheet must have at least one row, and from 1 to {MAX_COLUMNS} columns.")
            rows, columns = tab.frozen
            if rows >= tab.grid.bottom or columns >= tab.grid.right:
                raise ApiError("You can't freeze all visible rows or columns on the sheet.")
            if any(tab.box(merge).straddles(rows, columns) for merge in tab.merges):
                raise ApiError("You can't merge frozen and non-frozen rows or columns.")

    def copy(self):
        return copy.deepcopy(self, {id(self.tabs): [tab.copy() for tab in self.tabs], id(self.results): None})

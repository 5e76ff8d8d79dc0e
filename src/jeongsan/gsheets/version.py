"""Making Google refuse a write that another copy of the job has overtaken.

Google has no compare-and-swap, but it promises to apply all of a batch or none. It is also seen, though not
documented, to refuse an `updateCells` whose `start` is outside the grid; a `range` there may merely be clipped.

So the version is the shape of a hidden tab. Its rows and columns always add up to the same number, so its last cell is
outside every other version's grid. A batch writes to that cell, and then gives the tab its next shape.
"""

from jeongsan.gsheets.connection import Request, Tab
from jeongsan.tables.tabs import marked

VERSION = marked("version")
_SHAPES = 99


def following(tab: Tab) -> Tab:
    """The version tab in its next shape."""
    rows = tab.rows % _SHAPES + 1
    return tab._replace(rows=rows, columns=_SHAPES + 1 - rows)


def advance(tab: Tab) -> list[Request]:
    """The requests that move to the next version. Google refuses the first if the tab has another shape by then."""
    corner = {"sheetId": tab.id, "rowIndex": tab.rows - 1, "columnIndex": tab.columns - 1}
    mark = {"values": [{"userEnteredValue": {"numberValue": 1}}]}
    later = following(tab)
    shape = {"sheetId": tab.id, "gridProperties": {"rowCount": later.rows, "columnCount": later.columns}}
    return [
        {"updateCells": {"start": corner, "rows": [mark], "fields": "userEnteredValue"}},
        {
            "updateSheetProperties": {
                "properties": shape,
                "fields": "gridProperties.rowCount,gridProperties.columnCount",
            }
        },
    ]

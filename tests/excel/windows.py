"""Excel on Windows, as far as xlwings sees it. Only pywin32 and Excel's own objects are stood in for."""

import ctypes
import importlib
import io
import sys
from contextlib import ExitStack
from datetime import datetime
from functools import cache
from types import SimpleNamespace
from unittest import mock

MODULE = "jeongsan.excel"
ALL_ROWS = 1_048_576
MISSING = -2147352572  # an argument that was left out
DIV0, NA, REF, SPILL, CALC = -2146826281, -2146826246, -2146826265, -2146826243, -2146826238

_RANGE_INTERFACE = "{00020846-0000-0000-C000-000000000046}"
_PYWIN32 = [
    "pythoncom",
    "pywintypes",
    "win32api",
    "win32con",
    "win32event",
    "win32gui",
    "win32process",
    "win32timezone",
    "win32com",
    "win32com.client",
    "win32com.server",
    "win32com.server.dispatcher",
    "win32com.server.policy",
    "win32com.server.util",
]


class ComTime(datetime):
    """pywintypes.TimeType"""


def _stubs():
    stubs = {name: mock.MagicMock(name=name) for name in _PYWIN32}
    error = type("com_error", (Exception,), {})
    stubs["pywintypes"].configure_mock(TimeType=ComTime, IID=str, com_error=error, error=error)
    stubs["pythoncom"].__file__ = "pythoncom.dll"
    stubs["win32com.server.util"].unwrap.side_effect = ValueError
    for name in ("CDispatch", "CoClassBaseClass", "DispatchBaseClass"):
        setattr(stubs["win32com.client"], name, type(name, (), {}))
    for name, stub in stubs.items():
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(stubs[parent], child, stub)
    return stubs


@cache
def xlwings_on_windows():
    """xlwings as it starts on Windows, with Jeongsan's functions imported into it."""
    import xlwings

    sys.modules.update(stubs := _stubs())
    with ExitStack() as patches:
        for name in ("windll", "oledll", "PyDLL"):
            patches.enter_context(mock.patch.object(ctypes, name, create=True))
        from xlwings import _xlwindows, com_server, udfs
    for name in stubs:  # no other library should think that it is on Windows
        del sys.modules[name]
    xlwings.engines.add(xlwings.Engine(impl=_xlwindows.engine))
    with mock.patch.multiple(xlwings, func=udfs.xlfunc, arg=udfs.xlarg, ret=udfs.xlret):
        module = importlib.reload(importlib.import_module(MODULE))
    return SimpleNamespace(udfs=udfs, server=com_server.XLPython(), module=module)


def call(name, *arguments):
    """What the VBA wrapper does: it passes every argument, left out or not, to the server's `CallUDF`."""
    excel = xlwings_on_windows()
    left_out = len(getattr(excel.module, name).__xlfunc__["args"]) - len(arguments)
    return excel.server.CallUDF(MODULE, name, (*arguments, *[MISSING] * left_out))


def table(name, *arguments):
    """The same as rows, since the server sends a single row flat."""
    answer = call(name, *arguments)
    assert isinstance(answer, list), answer
    return answer if isinstance(answer[0], list) else [answer]


def vba():
    excel, text = xlwings_on_windows(), io.StringIO()
    excel.udfs.generate_vba_wrapper(MODULE, excel.module, text, SimpleNamespace(Name="campaign.xlsm"))
    return text.getvalue()


class Worksheet:
    def __init__(self, rows, name="Sheet"):
        self.Name = name
        self.dependent = set()  # the columns that depend on the calling function, whose values are a circular reference
        self.width = max(map(len, rows), default=1)
        self.rows = [(*map(_as_sent, row), *[None] * (self.width - len(row))) for row in rows]
        self.merges = []  # each a first row, a last row and a column
        self.formats = {}  # by row and column; any other is General
        self.rows_sent = self.formats_asked = self.used_range_read = 0
        self.Parent = SimpleNamespace(Name="campaign.xlsm", Application=SimpleNamespace(Hwnd=1))

    @property
    def UsedRange(self):
        self.used_range_read += 1
        return Range(self, 1, 1, max(len(self.rows), 1), self.width)

    def Cells(self, row, column):
        return Range(self, row, column, 1, 1)

    def Range(self, first, last):
        return Range(self, first.Row, first.Column, last.Row - first.Row + 1, last.Column - first.Column + 1)


def _count_filled(cells):
    rows, left = cells.Worksheet.rows[cells.Row - 1 : cells.Row - 1 + cells.Rows.Count], cells.Column - 1
    return float(sum(cell is not None for row in rows for cell in row[left : left + cells.Columns.Count]))


class Range:
    Application = SimpleNamespace(WorksheetFunction=SimpleNamespace(CountA=_count_filled))
    _oleobj_ = SimpleNamespace(
        GetTypeInfo=lambda: SimpleNamespace(GetTypeAttr=lambda: SimpleNamespace(iid=_RANGE_INTERFACE))
    )

    def __init__(self, sheet, row, column, rows, columns):
        self.Worksheet, self.Row, self.Column = sheet, row, column
        self.Rows, self.Columns = SimpleNamespace(Count=rows), SimpleNamespace(Count=columns)

    def __call__(self, row, column):
        return self.Worksheet.Cells(self.Row + row - 1, self.Column + column - 1)

    @property
    def NumberFormat(self):
        """None if the cells differ."""
        self.Worksheet.formats_asked += 1
        rows, columns = (
            range(self.Row, self.Row + self.Rows.Count),
            range(self.Column, self.Column + self.Columns.Count),
        )
        first, *others = {self.Worksheet.formats.get((row, column), "General") for row in rows for column in columns}
        return None if others else first

    def _merge_at(self, row, column):
        return next((each for each in self.Worksheet.merges if each[0] <= row <= each[1] and each[2] == column), None)

    @property
    def MergeCells(self):
        """None if only some of the cells are merged."""
        rows = range(self.Row, self.Row + self.Rows.Count)
        first, *others = {bool(self._merge_at(row, self.Column)) for row in rows}
        return None if others else first

    @property
    def MergeArea(self):
        top, bottom, column = self._merge_at(self.Row, self.Column) or (self.Row, self.Row, self.Column)
        return Range(self.Worksheet, top, column, bottom - top + 1, 1)

    @property
    def Formula(self):
        """The cells as typed, which is always text."""
        return tuple(tuple("" if cell is None else str(cell) for cell in row) for row in self._cells())

    @property
    def Value(self):
        columns = range(self.Column, self.Column + self.Columns.Count)
        assert self.Worksheet.dependent.isdisjoint(columns), "a circular reference"
        return self._cells()

    def _cells(self):
        height, width, left = self.Rows.Count, self.Columns.Count, self.Column - 1
        self.Worksheet.rows_sent += height
        rows = [row[left : left + width] for row in self.Worksheet.rows[self.Row - 1 : self.Row - 1 + height]]
        rows = [(*row, *[None] * (width - len(row))) for row in rows]
        rows += [(None,) * width] * (height - len(rows))
        return rows[0][0] if height == width == 1 else tuple(rows)


def _as_sent(cell):
    """Excel has no integers, so those that it sends are errors, and no empty text."""
    return float(cell) if type(cell) is int and cell > -(2**30) else None if cell == "" else cell


def cells(rows, height=None):
    """A range at the top of a tab that holds `rows`."""
    sheet = Worksheet(rows)
    return Range(sheet, 1, 1, height or max(len(rows), 1), sheet.width)


def workbook_cell(tabs, full_name, value):
    """A cell that holds `value`, in an open workbook of these tabs."""
    sheets = [Worksheet(rows, title) for title, rows in {**tabs, "workings": [[value]]}.items()]
    for sheet in sheets:
        sheet.Parent.FullName, sheet.Parent.Worksheets = str(full_name), sheets
        sheet.dependent = {n for row in sheet.rows for n, each in enumerate(row, 1) if str(each).startswith("=IF(")}
    return sheets[-1].Cells(1, 1)


def cell(value):
    return cells([[value]])


def as_range(cells):
    """As xlwings wraps a range of Excel's."""
    xlwings_on_windows()
    import xlwings

    return xlwings.Range(impl=xlwings._xlwindows.Range(xl=cells))

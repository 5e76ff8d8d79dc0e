"""Using a calculator's tools as a runner does, on the whole file as it is shipped."""

import formualizer
from openpyxl import load_workbook

from jeongsan.calculator.tools import View
from jeongsan.workbook.writer import set_value, to_bytes, workbook_of
from tests.support.spreadsheets import convert, libreoffice


class Typist:
    """What is typed is `{tool: [{input: value}, ...]}`, a dict for each row, over a cleared tab.

    For `quick` it is the text of each cell, by its place. What comes back is `read(tool, where)`: a view's
    (row, column), or the entries' "top" or the number of a row, for what is beside it.
    """

    def __init__(self, box):
        self.box, self.sheets, self._engine, self._typed = box, box.book.tabs, None, {}

    def _cells(self, typed):
        cells = {("quick", *place): text for place, text in typed.get("quick", {}).items()}
        for name in typed.keys() - {"quick"}:
            tool, rows = self.box.tools[name], typed[name]
            for row, record in zip(tool.table.rows, [*rows, *[{}] * tool.grid.rows], strict=False):
                cells |= {(tool.sheet.name, row, column): record.get(key) for key, column in tool.table.columns.items()}
        return cells

    def _reader(self, value_at):
        def read(name, where):
            tool = self.box.tools[name]
            if isinstance(tool, View):
                place = tool.rows[where[0] - 1], where[1]
            else:
                place = (1, 2) if where == "top" else (tool.table.rows[where - 1], max(tool.sheet.columns))
            return "" if (value := value_at(tool.sheet.name, *place)) is None else value

        return read

    def formualizer(self, typed):
        """The reader is good until the next call."""
        self._engine = self._engine or formualizer.load_workbook_bytes(to_bytes(workbook_of(self.sheets)))
        for place, value in self._cells(typed).items():
            if value != self._typed.get(place, ...):
                self._engine.set_value(*place, value)
                self._typed[place] = value
        self._engine.evaluate_all()
        return self._reader(self._engine.get_value)

    def workbook(self, typed):
        book = workbook_of(self.sheets)
        for (sheet, row, column), value in self._cells(typed).items():
            book[sheet].cell(row, column).value = None
            set_value(book[sheet].cell(row, column), value)
        return book

    def libreoffice(self, many_typed, folder):
        """A reader for each, from one run of LibreOffice."""
        libreoffice()
        paths = [folder / f"typed{number}.xlsx" for number in range(len(many_typed))]
        for typed, path in zip(many_typed, paths, strict=True):
            self.workbook(typed).save(path)
        books = [load_workbook(path, data_only=True) for path in convert(paths, folder / "calculated")]
        return [
            self._reader(lambda sheet, row, column, book=book: book[sheet].cell(row, column).value) for book in books
        ]

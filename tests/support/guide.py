"""The organiser's guide, read as its reader would: the cells to type, the messages to paste, and what they give."""

import re

from openpyxl import load_workbook

from jeongsan.engine.schema import terms
from tests.support.campaigns import ROOT

PAGES = {"en": ROOT / "docs" / "organisers.md", "ko": ROOT / "docs" / "ko" / "organisers.md"}
_RENAMED = {"en": "strength", "ko": "힘"}  # the example's header that becomes the guide's first stat
_EXAMPLE = re.compile(r"<!-- example: (\w+) -->\n(?:```text\n)?(.*?)\n(?:```\n)?\n", re.DOTALL)


class Guide:
    def __init__(self, language):
        self.language, self.text = language, PAGES[language].read_text(encoding="utf-8")
        self.examples = dict(_EXAMPLE.findall(self.text))
        self.stat = list(self.records("roster")[0])[2]
        self.names = [row[terms.NAME.say(language)] for row in self.records("roster")]

    def records(self, name):
        header, _, *rows = ([cell.strip() for cell in row[1:-1].split("|")] for row in self.examples[name].splitlines())
        return [dict(zip(header, row, strict=True)) for row in rows]

    def messages(self):
        return [dict(zip(("actor", "action", "dice"), row.values(), strict=True)) for row in self.records("messages")]

    def write_rules(self, path):
        book, settings = load_workbook(path), dict(row.values() for row in self.records("settings"))
        for key, value, *_ in book[terms.SETTINGS.say(self.language)].iter_rows():
            value.value = settings.pop(key.value, value.value)
        assert not settings
        [renamed] = (cell for cell in book[terms.ROSTER.say(self.language)][1] if cell.value == _RENAMED[self.language])
        renamed.value = self.stat
        for table in (terms.ROSTER, terms.SKILLS, terms.ITEMS):
            tab, rows = book[table.say(self.language)], self.records(table)
            for cells in tab.iter_rows(min_row=2, max_row=20):
                row = rows.pop(0) if rows else {}
                for header, cell in zip(tab[1], cells, strict=True):
                    cell.value = row.pop(header.value, None)
                assert not row
        book.save(path)

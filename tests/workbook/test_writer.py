"""Cells read back as they were written, and an output is known until somebody types in it."""

import re
from datetime import datetime, time, timedelta
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, write_campaign
from jeongsan.sheet import Column, Computed, Sheet, Style, styles
from jeongsan.workbook.reader import read_workbook
from jeongsan.workbook.untouched import is_replaceable
from jeongsan.workbook.writer import file_of, write_sheets
from tests.support.campaigns import write_folder
from tests.support.spreadsheets import convert

TEXTS = ["", " 여백 ", "a\nb", "<&>\"'", "=1+1", "-3", "#N/A", "007", "\x00종\x1b", "🎲", "긴" * 40_000, "<sheetData/>"]
NUMBERS = [None, 0, -7, 10**15, 0.1, 1e-9, True, False]
TIMES = [datetime(2026, 3, 1, 21, 5), time(9, 30), timedelta(hours=26)]
ESCAPED = ["a_x000D_b", "_x005F_", "_x0041__x0042_", "_x0041_x0042_", "_x0041\r", "a\rb", "a\r\nb", "x005F_", "\uffff"]


def sheet_of(name, values):
    sheet = Sheet(name)
    for row, style in enumerate([Style(), styles.HEADER, Style(format="@", locked=False)], 2):
        sheet.put_row(row, values, style, left=2)
    sheet.put(7, 1, "merged", styles.BODY, span=3)
    sheet.put(7, 2, "covered")
    sheet.heights |= {2: 22.5, 3: 0, 6: 40}
    sheet.columns[2] = Column(30, style=styles.BODY)
    return sheet


def written(path, values):
    sheet = Sheet("log")
    sheet.put_row(1, values)
    write_sheets([sheet], path)
    return path


def test_text_that_looks_like_an_escape_is_read_back_as_it_was(tmp_path):
    assert read_workbook(written(tmp_path / "r.xlsx", ESCAPED))["log"] == [ESCAPED]


def test_libreoffice_reads_the_escapes_alike(tmp_path):
    texts = ["a_x000D_b", "a_x0041_b"]
    [text] = convert([written(tmp_path / "r.xlsx", texts)], tmp_path / "out", "csv")
    assert text.read_text().strip().split(",") == texts


def test_a_stored_result_keeps_its_spaces(tmp_path):
    xml = ZipFile(written(tmp_path / "r.xlsx", [Computed('"  a"&"<"'), Computed("1+2")])).read(
        "xl/worksheets/sheet1.xml"
    )
    assert re.findall(r"<v[ >].*?</v>", xml.decode()) == ['<v xml:space="preserve">  a&lt;</v>', "<v>3</v>"]


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        (["a" * 31 + "1", "A" * 31 + "2"], ["A" * 31, "a" * 27 + " (2)"]),
        (["🎲" * 20, "🎲" * 21], ["🎲" * 15, "🎲" * 13 + " (2)"]),
        (["log[]", "History", "[]"], ["History (2)", "_", "log (2)"]),
    ],
)
def test_a_copied_tab_gets_a_name_that_excel_accepts(titles, names, tmp_path):
    tables = {"settings": "key,value\nsystem,custom\nlanguage,en\n", "roster": "name\nAnn\n"}
    folder = write_folder(tmp_path, **tables, **dict.fromkeys(titles, "mine\n"))
    write_campaign(load_campaign(folder, own_tabs=True), copy := tmp_path / "copy.xlsx")
    assert sorted(load_campaign(copy, own_tabs=True).own_tabs) == sorted(names)


def test_an_output_is_known_as_written_and_when_saved_again_but_not_when_typed_in(tmp_path):
    (path := tmp_path / "r.xlsx").write_bytes(file_of([sheet_of("값", [*TEXTS, *ESCAPED, *NUMBERS, *TIMES])]))
    assert is_replaceable(path)
    (book := load_workbook(path)).save(path)
    assert is_replaceable(path)
    book.active["A9"] = "x"
    book.save(path)
    assert not is_replaceable(path)

"""The functions as the generated .xlsm calls them: with a cell that stands for the workbook."""

from itertools import count

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.excel import live
from jeongsan.workbook import campaign as layout
from tests.excel.windows import call, cells, table, workbook_cell
from tests.support.campaigns import write_folder
from tests.support.market import MARKET

RECALCULATIONS = count(1)


class Excel:
    """An open .xlsm. Its ranges are as the file was made, so whatever else is seen was read from the workbook."""

    def __init__(self, path):
        self.path, self.book = path, load_workbook(path)
        made = {tab.title: [row[:9] for row in tab.values] for tab in self.book}
        self.ranges = [
            cells(made[tab]) if tab in made else "" for tab in "settings roster log map skills items replies".split()
        ]

    def arguments(self, full_name=None):
        tabs = {tab.title: list(tab.values) for tab in self.book if tab.title != "▶ workings"}
        return *self.ranges, workbook_cell(tabs, full_name or self.path, next(RECALCULATIONS) / 1000)

    def money(self, **options):
        header, ann, *_ = table("js_status", *self.arguments(**options))
        return ann[header.index("money")]

    def top_line(self, **options):
        return call("js_report", "top line", *self.arguments(**options))

    def raise_the_price(self):
        next(cell for cell in self.book["items"][2] if cell.value == 20).value = 30

    def buy(self, row):
        for column, value in {3: "Ann", 4: "buy", 5: "Potion", 8: "yes"}.items():
            self.book["log"].cell(row, column, value)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "SPARE_LOG_ROWS", 5)
        for name in ("SPARE_RULINGS", "SPARE_ROWS", "SPARE_ENTRIES"):
            patch.setattr(live, name, 3)
        assert main(["new", str(write_folder(folder / "shop", **MARKET)), "--out", str(folder / "shop.xlsm")]) == 0
        yield (folder / "shop.xlsm").read_bytes()


@pytest.fixture
def excel(made, tmp_path):
    (path := tmp_path / "shop.xlsm").write_bytes(made)
    return Excel(path)


def test_an_edit_counts_from_the_next_row_here_and_for_every_command(excel, tmp_path):
    assert excel.money() == 79 and excel.top_line().startswith("Follows the log")
    excel.raise_the_price()
    assert excel.money() == 79 and "price: 20 → 30" in excel.top_line()
    excel.buy(4)
    assert excel.money() == 49
    excel.book.save(excel.path)
    assert resolve(load_campaign(excel.path)).game.characters["Ann"].money == 49
    assert main(["new", str(excel.path), "--out", str(tmp_path / "copy.xlsm")]) == 0
    header, ann = list(load_workbook(tmp_path / "copy.xlsm", data_only=True)["▶ status"].values)[1:3]
    assert ann[header.index("money")] == Excel(tmp_path / "copy.xlsm").money() == 49
    assert main(["history", str(excel.path), "--backdate", "1"]) == 0
    assert excel.money() == 39


def test_bare_ranges_stay_pure(excel):
    header, ann, _ = table("js_status", *excel.ranges)
    assert ann[header.index("money")] == 79 and not list(excel.path.parent.glob("*.json"))


def test_a_tab_and_a_column_that_are_added_are_read(excel):
    excel.book.create_sheet("지도").append(["zone"])
    excel.book["지도"].append(["Harbour"])
    excel.book["log"]["M1"], excel.book["log"]["M3"] = "kept_refused", "Not today."
    assert table("js_zones", *excel.arguments())[1][0] == "Harbour"
    assert "Not today." in table("js_resolve", *excel.arguments())[2][0]


def test_cells_that_are_merged_downwards_are_read_as_in_the_file(excel):
    excel.book["log"]["C3"] = None  # so that Ann is the actor of both rows
    *ranges, cell = excel.arguments()
    next(tab for tab in cell.Worksheet.Parent.Worksheets if tab.Name == "log").merges = [(2, 3, 3)]
    header, _, bo = table("js_status", *ranges, cell)
    assert bo[header.index("money")] == 1


def test_a_forms_responses_are_read_as_the_roster(excel):
    del excel.book["roster"]
    responses = excel.book.create_sheet("Form Responses 1")
    responses.append(["Timestamp", "Email Address", "1. Character name", "Faction?", "Money (0~200)"])
    responses.append(["2026-03-01 20:00", "a@example.org", "Ann", "North", 100])
    responses.append(["2026-03-01 21:00", "a@example.org", "Ann", "North", 150])
    responses.append(["2026-03-01 22:00", "b@example.org", "Bo", "South", 0])
    assert excel.money() == 150 - 21


def test_the_top_line_says_when_edits_reach_the_past(excel):
    excel.money(full_name="Book1")
    excel.raise_the_price()
    assert excel.money(full_name="Book1") == 69
    assert excel.top_line(full_name="Book1").startswith("✗ The record can't be reached, so edits")


def test_a_damaged_record_is_shown_instead_of_results(excel):
    excel.path.with_name("shop.xlsm.record.json").write_text("{")
    assert "is damaged" in call("js_status", *excel.arguments())

"""A spreadsheet rewrites every reference to a cell that is cut and pasted, and breaks those to the cell pasted over."""

import re

import formualizer
import pytest

from jeongsan.workbook.writer import to_bytes, workbook_of
from tests.support.battle_tab import Runner, Screen
from tests.support.campaigns import campaign_of

REFERENCE = re.compile(r'"[^"]*"|(?:\'([^\']+)\'!)?(\$?[A-Z]+\$?\d+(?::\$?[A-Z]+\$?\d+)?)')


def cut_and_paste(book, tab, cut, pasted):
    """A range's corner is taken to follow the cell too, which is the harsher reading."""

    def rewritten(found, on):
        if not found[2] or (found[1] or on) != tab:
            return found[0]
        corners = found[2].replace("$", "").split(":")
        if pasted in corners:
            return "#REF!"
        return (
            f"'{tab}'!" + ":".join(pasted if each == cut else each for each in corners) if cut in corners else found[0]
        )

    for sheet in book:
        for row in sheet.iter_rows():
            for cell in row:
                if cell.data_type == "f":
                    cell.value = REFERENCE.sub(lambda found, on=sheet.title: rewritten(found, on), cell.value)
    book[tab][pasted], book[tab][cut] = book[tab][cut].value, None


@pytest.mark.parametrize(
    ("column", "retyped", "outcomes"),
    [
        ("B", "Ben", ("⚠ who: not due", "… waiting: see the top")),
        ("C", "defend", ("Ada defence 5", "Ben attack 2")),
        ("D", "Ada", ("⚠ target: not possible", "… waiting: see the top")),
        ("E", "3", ("Ada attack 3", "Ben attack 5")),
    ],
)
def test_each_row_reads_what_is_in_it_after_a_cell_is_moved_down_and_retyped(column, retyped, outcomes):
    campaign = campaign_of(settings="key,value\nsystem,wizard", roster="name,faction\nA,Red\nB,Blue")
    runner = Runner(campaign, with_roster=False, rows=4)
    for sheet in runner.tab.sheets:
        sheet.filled_down.clear()  # so that each cell has a formula of its own to rewrite
    book = workbook_of(runner.tab.sheets)
    tab, (first, second) = book.worksheets[0], (f"{column}{row}" for row in runner.tab.rows[:2])
    for (_, *place), text in runner.edits([("Ada", "attack", "Ben", "5"), "2"]).items():
        tab.cell(*place).value = text
    moved, tab["K1"] = tab[first].value, f"={first}"
    cut_and_paste(book, tab.title, first, second)
    tab[first] = retyped
    engine = formualizer.load_workbook_bytes(to_bytes(book))
    engine.evaluate_all()
    assert engine.get_value(tab.title, 1, 11) == moved, "a plain reference follows the cell"
    screen = Screen(runner.tab, engine.get_value)
    assert (screen.outcome(1), screen.outcome(2)) == outcomes

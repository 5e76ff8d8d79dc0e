"""Which tab of a spreadsheet is which table, and how long each may be."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.tables.cells import Grid, is_blank, is_markup, says_nothing
from jeongsan.tables.table import TOO_MANY_ROWS, Findings, Table
from jeongsan.wording import Term, spelling_index, spells, squash

HOW_TO = Term("how-to", "사용법")
WORDING = Term("wording", "문구")
PRODUCT_MARK = "▶"  # starts the name of each tab that Jeongsan fills in, in a campaign's own spreadsheet
RECORD = f"{PRODUCT_MARK} record"  # a hidden tab. Where the name is taken, its successor is "▶ record 2", and so on

_RECORD_TITLE = re.compile(rf"{RECORD}(?: ([0-9]{{1,6}}))?")
_TABLES = spelling_index((*terms.TABLES, WORDING))
# A downloaded tab is named "FILE - TAB", and a second download ends in "(1)".
_RESPONSES = re.compile(r"(?:.*-)?(?:formresponses|(?:설문지|양식)응답(?:시트)?)[0-9]*(?:\([0-9]+\))?")
_MOST_ROWS = dict.fromkeys((terms.SETTINGS, terms.SKILLS, terms.ITEMS), limits.OTHER_ROWS) | {
    terms.ROSTER: limits.CHARACTERS,
    terms.MAP: limits.ZONES,
    terms.REPLIES: limits.REPLIES,
}
_QUICKLY_READ = 20_000  # rows


def marked(title: str) -> str:
    """The name of a tab that Jeongsan fills in."""
    return f"{PRODUCT_MARK} {title}"


def table_named(tab: str) -> Term | None:
    return terms.ROSTER if is_responses_tab(tab) else _TABLES.get(squash(tab))


def tab_of(table: Term, tabs: Iterable[str]) -> str:
    """The first of these tabs that is the table or, if none is, the table's own name."""
    return next((tab for tab in tabs if table_named(tab) == table), table)


def is_responses_tab(tab: str) -> bool:
    """Whether a tab has the name that Google gives to a form's responses."""
    return bool(_RESPONSES.fullmatch(squash(tab)))


def is_product_tab(tab: str) -> bool:
    return tab.startswith(PRODUCT_MARK) or spells(tab, HOW_TO, "xlwings.conf")


def record_number(tab: str) -> int:
    """Which of a spreadsheet's record tabs this is, from 1. It is 0 for any other tab."""
    found = _RECORD_TITLE.fullmatch(tab)
    return int(found[1] or 1) if found else 0


def newest_record(tabs: Iterable[str]) -> str | None:
    return max(filter(record_number, tabs), key=record_number, default=None)


def is_empty(grid: Grid) -> bool:
    return all(is_blank(cell) for row in grid for cell in row)


def has_rows(grid: Grid) -> bool:
    """Whether a tab has more than its header. One that doesn't is only waiting to be used, and changes nothing."""
    filled = (row for row in grid if not (all(map(says_nothing, row)) or is_markup(row)))
    return len(list(islice(filled, 2))) == 2


def most_rows(tab: str) -> int:
    return _MOST_ROWS.get(table_named(tab) or terms.LOG, limits.LOG_ROWS)


def unchecked_table(tab: str, grid: Grid, keys: Sequence[Term], required: Sequence[Term]) -> Table:
    """A table to look into. Its mistakes are dropped, since reading the campaign reports them."""
    return Table(tab, grid, keys, required, most_rows(tab), Findings())


def check_rows_seen(tab: str, count: int) -> None:
    """Stop a file's reader once a tab is far too long. Small tables get room for spare rows, and are counted later."""
    if count > _QUICKLY_READ and count > most_rows(tab) + 1:
        raise CampaignError([Problem(tab, TOO_MANY_ROWS(limit=f"{most_rows(tab):,}"))])

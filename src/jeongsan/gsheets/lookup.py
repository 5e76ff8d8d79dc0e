"""The formula that shows each ruling beside its row of the log.

A hidden tab joins each row's cells into one text, by formula. The job reads that with the log, and stores it beside
the ruling in its memory. The lookup finds a row there by its number, and shows the ruling only while the row still
joins to exactly the stored text. So no name is ever a search pattern, and since the spreadsheet makes both texts,
it doesn't matter how its locale writes a number or a date.
"""

from collections.abc import Callable, Sequence

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, TypedTable
from jeongsan.gsheets.connection import Rows
from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.sheet import Computed, column_letter, tab_prefix
from jeongsan.tables.cells import ERRORS, label_of
from jeongsan.tables.table import HEADER_SEARCH
from jeongsan.tables.tabs import marked
from jeongsan.wording import Language, Text, spells

JOINED, MEMORY = marked("joined"), marked("memory")
JOINT = "¦"
_ROOM_TO_INSERT = 200  # rows that may be added to the log between two polls

NOT_PREPARED = Text(
    "Rulings don't appear beside the log yet. To add their column, prepare the sheet on the desk's Connect screen, "
    "or run once: jeongsan prepare {url}",
    "아직 기록 옆에 판정이 나오지 않습니다. 판정 열을 넣으려면 데스크의 연결 화면에서 시트를 준비하거나, 한 번 "
    "실행해 주세요: jeongsan prepare {url}",
)
OUT_OF_DATE = Text(
    "The log's columns or a hidden tab have changed, so what is shown beside a row may be out of date. To renew the "
    "ruling column, prepare the sheet on the desk's Connect screen, or run once: jeongsan prepare {url}",
    "기록 탭의 열이나 숨겨진 탭이 바뀌어 행 옆의 판정이 최신이 아닐 수 있습니다. 판정 열을 새로 맞추려면 데스크의 "
    "연결 화면에서 시트를 준비하거나, 한 번 실행해 주세요: jeongsan prepare {url}",
)
IN_THE_WAY = Text(
    "Something was typed or pasted into the ruling column, which hides every ruling. Clear this cell.",
    "판정 열에 입력하거나 붙여 넣은 내용이 있어 판정이 모두 가려졌습니다. 이 셀의 내용을 지워 주세요.",
)


def joining_formula(log: TypedTable) -> Computed:
    return Computed(f"ARRAYFORMULA({_joined(log, lambda letter: f'{tab_prefix(log.tab)}{letter}:{letter}')})")


def ruling_formula(log: TypedTable, language: Language) -> Computed:
    """The lookup. It stands in the header and fills the column, so inserting or deleting a row can't break it."""

    def down(letter: str) -> str:
        return f"{letter}{log.header_row}:{letter}"

    letter, memory = column_letter(log.columns[terms.ACTION] + 1), tab_prefix(MEMORY)
    actions, header = down(letter), f"{letter}{log.header_row}"
    joined, ruling = (f"VLOOKUP(ROW({actions}),{memory}$A:$C,{column},FALSE)" for column in (2, 3))
    waiting = f'IF(IFERROR({actions}&"","#")="","",{memory}$C$1)'
    shown = f'IF(IFERROR(EXACT({_joined(log, down)},{joined}),FALSE),{ruling}&"",{waiting})'
    return Computed(f'ARRAYFORMULA(IF(ROW({actions})=ROW({header}),"{terms.RULING.say(language)}",{shown}))')


def _joined(log: TypedTable, down: Callable[[str], str]) -> str:
    """A formula that joins each row's cells, the action first. The note is left out, since no ruling depends on it."""
    keys = sorted((key for key in log.columns if key != terms.NOTE), key=lambda key: (key != terms.ACTION, key))
    return f'&"{JOINT}"&'.join(f'IFERROR({down(column_letter(log.columns[key] + 1))}&"","#")' for key in keys)


def joined_rows(seen: Snapshot, draft: PendingWrite, log: TypedTable) -> dict[int, str]:
    """Each log row's joined text, by number. If another tab has become the log, none until `draft` is written."""
    tab = next(tab for tab in seen.outline.tabs if tab.title == log.tab)
    if JOINED not in seen.own or not draft.keep_formula(JOINED, joining_formula(log), tab, tab.rows + _ROOM_TO_INSERT):
        return {}
    rows = enumerate(seen.own_rows(JOINED), 1)
    return {number: str(row[0]) for number, row in rows if row and number > log.header_row}


def ruling_column(header: object) -> bool:
    return spells(label_of(header), terms.RULING)


def unblock(tab: str, log: Rows) -> list[Problem]:
    """Mend the ruling column's header in `log` where pasted cells have made it #REF!, and warn of each such cell."""
    for top, header in enumerate(log[:HEADER_SEARCH]):
        if any(spells(label_of(cell), terms.ACTION) for cell in header):
            if "#REF!" not in header or any(map(ruling_column, header)):
                break
            column = len(header) - 1 - header[::-1].index("#REF!")
            header[column] = terms.RULING
            filled = (n for n, row in enumerate(log[top + 1 :], top + 2) if any(row[column : column + 1]))
            return [Problem(f"{tab}!{column_letter(column + 1)}{number}", IN_THE_WAY) for number in filled]
    return []


def is_prepared(seen: Snapshot, campaign: Campaign) -> bool:
    log = campaign.typed.get(terms.LOG)
    return log is not None and JOINED in seen.own and any(map(ruling_column, log.header))


def is_lookup(formula: str) -> bool:
    """Whether a formula is the lookup, even one whose hidden tab has been deleted."""
    return formula.upper().startswith("=ARRAYFORMULA(IF(ROW(") and JOINT in formula


def is_out_of_date(seen: Snapshot, log: TypedTable) -> bool:
    """Whether the formulas need writing again, which takes a write to the log."""
    joined = ["".join(map(str, row[:1])) for row in seen.own_rows(JOINED)]
    return _misses_a_column(joined, log) or _finds_nothing(joined, seen.own_rows(MEMORY), log)


def _misses_a_column(joined: Sequence[str], log: TypedTable) -> bool:
    """Whether the log has a column that the formula doesn't join. An edit there would leave the old ruling shown."""
    watched = {label_of(cell) for row in joined[: log.header_row] if JOINT in row for cell in row.split(JOINT)}
    wanted = {label_of(log.header[column]) for key, column in log.columns.items() if key != terms.NOTE}
    return bool(watched and wanted - watched)


def _finds_nothing(joined: Sequence[str], memory: Rows, log: TypedTable) -> bool:
    """Whether the lookup is broken: every row that has a stored ruling shows the waiting text, or an error."""
    column = next((index for index, cell in enumerate(log.header) if ruling_column(cell)), None)
    if column is None or not memory:
        return False
    remembered = {(row[0], row[1]) for row in memory[1:] if row[2:3] not in ([], [""])}
    rows = enumerate(zip(joined[log.header_row :], log.rows, strict=False), log.header_row + 1)
    shown = [list(row[column : column + 1]) for number, (text, row) in rows if (number, text) in remembered]
    return bool(shown) and all(cell == memory[0][2:3] or ERRORS.intersection(cell) for cell in shown)

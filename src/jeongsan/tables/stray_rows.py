"""Rows that are in a table without being one of its things: a total, or a formula filled down past the last name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import Problem
from jeongsan.tables.cells import is_blank, is_markup, label_of, readable_text
from jeongsan.tables.table import WORD, Table, read_cell
from jeongsan.wording import Complaint, Text

_TOTAL_WORDS = "total totals subtotal sum average 합계 총합 총합계 총계 소계 합 계 총 평균 요약".split()
_NUMBER = re.compile(r"[-+−]?[0-9][0-9,.]*+ ?[%명개G]?")

_TOTAL = Text(
    "'{name}' looks like a total, so this row is skipped. If it is a real one, give it another name.",
    "'{name}' 행은 합계로 보여 건너뛰었습니다. 합계가 아니라면 이름을 바꿔 주세요.",
)
_NAMELESS = Text(
    "Rows with no '{column}' are skipped: {rows}. If one is meant to count, fill it in.",
    "'{column}' 칸이 빈 행은 건너뛰었습니다: {rows}행. 필요한 행이라면 칸을 채워 주세요.",
)

Filled = tuple[tuple[str, str | None], ...]  # each column with something in it, and its text unless that is a number


def real_rows(
    table: Table, fields: Sequence[Field], is_played: Callable[[str], bool]
) -> Iterator[tuple[int, Sequence[object]]]:
    """The table's rows, without totals, spare rows and Markdown. The first of `fields` is a row's name.

    A name that the log uses is never taken for a total.
    """
    rows = {number: row for number, row in table.rows() if not is_markup(row)}
    identity, warnings = fields[0].key, table.findings.warnings
    nameless: dict[int, Filled] = {}
    spare: dict[str, Filled] = {}  # a cache: a Google Sheet has a hundred like rows of unticked boxes
    skipped = set()
    for number, row in rows.items():
        if table.spills(row):
            continue
        name = readable_text(row[table.columns[identity]])
        label = name or label_of(row[0])  # in a form's responses, the first column isn't the name
        if _is_total(table, row, label, fields) and not is_played(label):
            warnings.append(Problem(table.cell(number, identity), _TOTAL(name=label)))
            skipped.add(number)
        elif name == "":
            if (cells := repr(row)) not in spare:
                spare[cells] = _filled(table, row, [field for field in fields if field.key != terms.FACTION])
            nameless[number] = spare[cells]
    alike = Counter(nameless.values())
    # A lone row with words or several numbers in it is somebody whose name was forgotten, and stays an error.
    strays = [n for n, filled in nameless.items() if filled and (alike[filled] > 1 or _is_one_number(filled))]
    if strays:
        warnings.append(Problem(table.cell(strays[0], identity), _NAMELESS(column=identity, rows=some(strays))))
    skipped.update(strays, (number for number, filled in nameless.items() if not filled))
    return ((number, row) for number, row in rows.items() if number not in skipped)


def _is_one_number(filled: Filled) -> bool:
    return [text for _, text in filled] == [None]


def _is_total(table: Table, row: Sequence[object], name: str, fields: Sequence[Field]) -> bool:
    """Whether a row is named like `Total`, `North total`, `합 계` or `총 5명`, and has only numbers beside that."""
    words = [word for word in WORD.findall(name.lower()) if word != "명"]
    if "".join(words) not in _TOTAL_WORDS and not (words and len(words[-1]) > 1 and words[-1] in _TOTAL_WORDS):
        return False
    has_more = sum(not is_blank(cell) for cell in row) > 1 or "명" in name
    return has_more and all(text is None for _, text in _filled(table, row, fields[1:]))


def _filled(table: Table, row: Sequence[object], fields: Sequence[Field]) -> Filled:
    cells = ((field, row[table.columns[field.key]]) for field in fields if field.key in table.columns)
    texts = ((field.key, readable_text(cell)) for field, cell in cells if not _says_nothing(field, cell))
    return tuple((key, None if text is None or _NUMBER.fullmatch(text) else text) for key, text in texts)


def _says_nothing(field: Field, cell: object) -> bool:
    """Whether a cell is a blank, a dash, an unticked box or the default."""
    try:
        value = read_cell(field, cell)
    except Complaint:
        return label_of(str(cell)).upper() == "FALSE"
    return value is False or bool(value == field.read(""))

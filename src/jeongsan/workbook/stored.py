"""Storing each formula's result in a saved workbook, since openpyxl stores none.

formualizer calculates them. Its own way of storing them is not used: that stops at 100,000 formulas and 256 columns.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from xml.sax import saxutils

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import coordinate_to_tuple

from jeongsan.sheet import Area
from jeongsan.wording import Text
from jeongsan.workbook.escapes import escape

NOT_STORED = Text(
    "This computer has no formualizer, so formulas are written without their results. They look blank in a preview or "
    "Protected View. Before you share the file, open it in a spreadsheet program, enable editing, and save it.",
    "이 컴퓨터에는 formualizer가 없어 수식의 결과를 파일에 넣지 못합니다. 미리보기나 제한된 보기에서는 빈칸으로 "
    "보이니, 나눠 주기 전에 엑셀 등에서 열어 편집을 허용하고 한 번 저장해 주세요.",
)
_RowColumn = tuple[int, int]
_FORMULA_CELL = re.compile(
    r'<c r="(?P<at>\w+)"(?P<style> s="\d+")?>(?P<formula><f[^>]*(?:/>|>[^<]*</f>))<v ?(?:/>|></v>)</c>'
)


@cache
def can_store_results() -> bool:
    """Whether formualizer is installed. It isn't where it has no wheel, such as Windows on ARM."""
    try:
        import_module("formualizer")
    except ImportError:
        return False
    return True


def with_values_of(
    calculated: bytes, content: bytes, tabs: Sequence[str], idle: Mapping[str, Sequence[Area]] = {}
) -> bytes:
    """`content`, as openpyxl saved it, with the results that the same cells have in the file `calculated`.

    That file needs only the top cell of each of a tab's `idle` columns.
    """
    if not can_store_results():
        return content
    from formualizer import load_workbook_bytes

    engine = load_workbook_bytes(calculated)
    engine.evaluate_all()
    parts = {f"xl/worksheets/sheet{number}.xml": tab for number, tab in enumerate(tabs, 1)}
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for part in old.namelist():
            data = old.read(part)
            if part in parts:
                tab = parts[part]
                tops = {(row, a.left): (a.top, a.left) for a in idle.get(tab, ()) for row in range(a.top, a.bottom + 1)}
                stored = partial(_stored, cache(partial(engine.get_value, tab)), tops)
                data = _FORMULA_CELL.sub(stored, data.decode()).encode()
            new.writestr(part, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _stored(value_at: Callable[[int, int], object], tops: Mapping[_RowColumn, _RowColumn], cell: re.Match[str]) -> str:
    """A formula's XML with its result. An error is left with none."""
    place = coordinate_to_tuple(cell["at"])
    value = value_at(*tops.get(place, place))
    space = ""
    if isinstance(value, str):
        kind, text = ' t="str"', saxutils.escape(escape(ILLEGAL_CHARACTERS_RE.sub("", value)))
        if text != text.strip():  # or LibreOffice would trim it
            space = ' xml:space="preserve"'
    elif isinstance(value, bool):
        kind, text = ' t="b"', str(int(value))
    elif isinstance(value, int | float):
        kind, text = "", f"{value:.15g}"
    else:
        return cell[0]
    return f'<c r="{cell["at"]}"{cell["style"] or ""}{kind}>{cell["formula"]}<v{space}>{text}</v></c>'

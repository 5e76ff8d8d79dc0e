"""The escapes of a workbook's texts (ST_Xstring), in which `_x000D_` stands for a carriage return."""

import re

from jeongsan.tables.cells import Unescaped

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPING = re.compile(r"_(?=x[0-9A-Fa-f]{4}[_\r])|[\r\ud800-\udfff\ufffe\uffff]")
# Excel writes this one in capitals. The small f tells `read_text` that the escape is Jeongsan's own.
_UNDERSCORE = "_x005f_"


def escape(text: str) -> str:
    return _NEEDS_ESCAPING.sub(lambda found: _UNDERSCORE if found[0] == "_" else f"_x{ord(found[0]):04X}_", text)


def unescape(stored: str) -> str:
    if "_x" not in stored:
        return stored
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), stored)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # an emoji is two escapes


def read_text(stored: str, is_shared: bool = False) -> str:
    """A cell's text. If it has escapes, it also carries the spelling that its dice are rolled from.

    Stored campaigns rolled from the text as openpyxl gives it: with its escapes, less any `x005F_` in a shared string.
    """
    if "x00" not in stored and "_x" not in stored:
        return stored
    text = Unescaped(unescape(stored))
    text.for_dice = stored.replace("x005F_", "") if is_shared else stored.replace(_UNDERSCORE, "_")
    return text

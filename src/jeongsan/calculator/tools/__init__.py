"""Lists, for a game that no battle tab suits. A system gives only labels, fields and formulas."""

from jeongsan.calculator.tools.rows import Entries, View
from jeongsan.calculator.tools.tool import Toolbox, name_at

__all__ = ["Entries", "Toolbox", "View", "name_at"]

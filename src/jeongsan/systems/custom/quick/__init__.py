"""The calculator's quick tab, from the organiser's own formulas, and the actions that its rules tab lists."""

from jeongsan.systems.custom.quick.exchange import quick_tab
from jeongsan.systems.custom.quick.listing import listed_rules

__all__ = ["listed_rules", "quick_tab"]

"""The look that all of Jeongsan's sheets share."""

from jeongsan.sheet.model import Style

NAVY, GREY, LINE, WHITE = "24364B", "667085", "D0D5DD", "FFFFFF"
RED, PALE_RED = "B42318", "FEE4E2"
BLUE, GREEN, AMBER = "175CD3", "067647", "B54708"
PALE_YELLOW, PALE_GREY, PALE_GREEN = "FFF8D6", "F2F4F7", "DCFAE6"

TITLE = Style(colour=NAVY, bold=True, size=14)
HEADING = Style(colour=NAVY, bold=True, size=11)
HINT = Style(colour=GREY, wrap=True)
HEADER = Style(fill=NAVY, colour=WHITE, bold=True, wrap=True, align="center", border=LINE)
BODY = Style(border=LINE, wrap=True)
LABEL = Style(fill=PALE_GREY, border=LINE, wrap=True)
TYPED = Style(border=LINE, format="@", locked=False)
INPUT = Style(fill=PALE_YELLOW, border=LINE, align="center", locked=False)
OUTPUT = Style(border=LINE, align="center", bold=True)

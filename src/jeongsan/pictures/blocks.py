"""The blocks that posters and cards share. Each is put at the canvas's `y`, and moves it down."""

from collections.abc import Sequence

from jeongsan.pictures import lettering, wording
from jeongsan.pictures.canvas import (
    ALARM,
    EDGE,
    EMPTY,
    GOLD,
    INNER,
    MARGIN,
    MUTED,
    WHITE,
    WIDTH,
    Canvas,
    Point,
    pill_width,
)
from jeongsan.reports.posters import Bar, Frame
from jeongsan.wording import Language

_HEALTHY, _HURT, _DYING = "3DD6A0", "F5B83D", "F2635A"


def warning(canvas: Canvas, frame: Frame) -> None:
    """Draw the red band that says who may see a picture that isn't public."""
    if frame.readers:
        canvas.box(0, 0, WIDTH, 72, ALARM)
        canvas.text((WIDTH / 2, 36), lettering.shortened(frame.readers, 36, INNER), 36, WHITE, "m")
        canvas.y = 72


def heading(canvas: Canvas, text: str) -> None:
    canvas.y += 60
    text = lettering.shortened(text, 34, INNER)
    canvas.text((MARGIN, canvas.y), text, 34, GOLD)
    start = min(MARGIN + lettering.width(text, 34) + 20, WIDTH - MARGIN)
    canvas.path([(start, canvas.y), (WIDTH - MARGIN, canvas.y)], EMPTY, 2)
    canvas.y += 36


def paragraph(canvas: Canvas, text: str, size: float = 34, colour: str = WHITE, most: int = 4) -> None:
    for line in lettering.wrapped(text, size, INNER, most):
        canvas.text((MARGIN, canvas.y + size * 0.7), line, size, colour)
        canvas.y += size * 1.4


def lines(canvas: Canvas, at: Point, texts: Sequence[str], size: float, colour: str = WHITE) -> None:
    """Write lines whose middle is at this height. It doesn't move `y`."""
    for number, text in enumerate(texts):
        canvas.text((at[0], at[1] + (number - (len(texts) - 1) / 2) * size * 1.15), text, size, colour)


def more(canvas: Canvas, count: int, language: Language) -> None:
    """Say how many were left out of a list, if any."""
    if count > 0:
        paragraph(canvas, wording.MORE(count=count).say(language), colour=MUTED)


def pills(canvas: Canvas, texts: Sequence[str], size: float = 38) -> None:
    x: float = MARGIN
    for text in texts:
        text = lettering.shortened(text, size, INNER - size)
        if x + (width := pill_width(text, size)) > WIDTH - MARGIN:
            x, canvas.y = MARGIN, canvas.y + size * 1.7
        canvas.pill(x + width / 2, canvas.y + size * 0.85, text, size, EMPTY)
        x += width + 14
    canvas.y += size * 1.7


def bar(canvas: Canvas, x: float, y: float, width: float, height: float, shown: Bar, colour: str | None = None) -> None:
    """Draw a bar, which is empty only at 0. With no `colour` it is an HP bar, and reddens as it falls."""
    share = min(shown.value / shown.most, 1) if shown.most > 0 else 0
    canvas.box(x, y, width, height, EMPTY, height / 2)
    if share > 0:
        colour = colour or (_HEALTHY if share > 0.5 else _HURT if share > 0.25 else _DYING)
        canvas.box(x, y, max(width * share, height), height, colour, height / 2)


def footer(canvas: Canvas, frame: Frame) -> None:
    canvas.y += 36
    if frame.fingerprint:
        canvas.path([(MARGIN, canvas.y), (WIDTH - MARGIN, canvas.y)], EDGE, 1)
        canvas.y += 16
        paragraph(canvas, frame.fingerprint, 23, MUTED)
        canvas.y += 24

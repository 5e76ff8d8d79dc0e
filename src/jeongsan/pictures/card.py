"""One character's card."""

from collections.abc import Sequence
from itertools import chain, cycle

from jeongsan.pictures import blocks, lettering, wording
from jeongsan.pictures.canvas import INK, INNER, MARGIN, MUTED, PANEL, WHITE, WIDTH, Canvas, ink_on, pill_width
from jeongsan.pictures.portraits import Portraits
from jeongsan.reports.posters import Card

_POOL_COLOURS = ("56B4E9", "C79BF2", "F0E442")
_MOST_ENTRIES = 40
_GAP, _TILE, _PAD = 18, 132, 22


def draw_card(card: Card, portraits: Portraits) -> bytes:
    canvas, language = Canvas(portraits), card.frame.language
    blocks.warning(canvas, card.frame)
    _banner(canvas, card)
    for bar, colour in zip(card.bars, chain([None], cycle(_POOL_COLOURS)), strict=False):
        canvas.y += 66
        most = f" / {bar.most:,}"
        canvas.text((MARGIN, canvas.y), lettering.shortened(bar.label, 44, INNER / 3), 44)
        canvas.text((WIDTH - MARGIN, canvas.y + 6), most, 40, MUTED, "r")
        canvas.text((WIDTH - MARGIN - lettering.width(most, 40) - 12, canvas.y), f"{bar.value:,}", 60, WHITE, "r")
        blocks.bar(canvas, MARGIN, canvas.y + 42, INNER, 36, bar, colour)
        canvas.y += 78
    if card.details:
        canvas.y += 40
        _tiles(canvas, card.details, 3)
    if card.stats:
        blocks.heading(canvas, card.stats_title)
        _tiles(canvas, card.stats, 3 if len(card.stats) in (1, 2, 3, 5, 6, 9) else 4)
    for label, entries in card.lists:
        blocks.heading(canvas, label.capitalize())
        shown = entries[:_MOST_ENTRIES]
        if len(entries) > len(shown):
            shown.append(wording.MORE(count=len(entries) - len(shown)).say(language))
        blocks.pills(canvas, shown)
    canvas.y += 36
    blocks.paragraph(canvas, " · ".join(filter(None, [card.frame.title, card.frame.as_of])), 32, MUTED)
    canvas.y -= 16
    blocks.footer(canvas, card.frame)
    return canvas.png()


def _banner(canvas: Canvas, card: Card) -> None:
    profile, side = card.profile, card.profile.side
    top, ink, portrait = canvas.y, ink_on(side.colour), canvas.portraits.of(profile.name, profile.portrait)
    face = 320 if portrait else 156
    height = max(face + 2 * MARGIN, 270)
    middle, left = top + height / 2, MARGIN + face + 36
    canvas.box(0, top, WIDTH, height, side.colour)
    canvas.box(MARGIN, middle - face / 2, face, face, side.colour, 39, ink, 7)
    if portrait:
        canvas.image((MARGIN + face / 2, middle), portrait, face - 12, 33)
    else:
        canvas.emblem((MARGIN + face / 2, middle), side, 46, ink)
    room = WIDTH - MARGIN - left
    lines, size = lettering.fitted(profile.name, 104, 36, room, 130)
    blocks.lines(canvas, (left, middle - 36), lines, size, ink)
    status = pill_width(card.status, 36) if card.status else 0
    about = [profile.character_class] if side.name == profile.name else [side.name, profile.character_class]
    lines, size = lettering.fitted(" · ".join(filter(None, about)), 44, 30, room - status - 20, 72)
    blocks.lines(canvas, (left, middle + 70), lines, size, ink)
    if card.status:
        canvas.pill(WIDTH - MARGIN - status / 2, middle + 70, card.status, 36, INK if ink == INK else WHITE)
    canvas.y += height


def _tiles(canvas: Canvas, values: Sequence[tuple[str, str]], across: int) -> None:
    width = (INNER - _GAP * (across - 1)) / across
    for start in range(0, len(values), across):
        for column, (label, value) in enumerate(values[start : start + across]):
            x, room = MARGIN + column * (width + _GAP), width - 2 * _PAD
            canvas.box(x, canvas.y, width, _TILE, PANEL, 18)
            canvas.text((x + _PAD, canvas.y + 34), *lettering.squeezed(label, 30, 22, room), MUTED)
            blocks.lines(canvas, (x + _PAD, canvas.y + 90), *lettering.fitted(value, 52, 26, room, 66))
        canvas.y += _TILE + _GAP
    canvas.y -= _GAP

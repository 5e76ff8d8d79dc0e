"""The night's picture: the score, the map, and under them whatever else its readers may know."""

from jeongsan.pictures import blocks, lettering, people, wording
from jeongsan.pictures.canvas import GOLD, INNER, MARGIN, MUTED, PANEL, WHITE, Canvas, pill_width
from jeongsan.pictures.portraits import Portraits
from jeongsan.pictures.raid import draw_raid
from jeongsan.pictures.zone_map import ZoneMap
from jeongsan.reports.posters import Poster, PosterFaction

_GAP = 18
_MOST_SIDES, _MOST_LINES = 24, 24


def draw_poster(poster: Poster, portraits: Portraits) -> bytes:
    canvas, frame = Canvas(portraits), poster.frame
    blocks.warning(canvas, frame)
    canvas.y += 36
    blocks.paragraph(canvas, frame.title, 68, most=2)
    blocks.paragraph(canvas, frame.as_of, 36, MUTED)
    canvas.y += 10
    if any(side.score is not None or (side.won and not poster.raid) for side in poster.sides):
        _scores(canvas, poster)
    if poster.raid:
        draw_raid(canvas, poster.raid, frame.language)
    if poster.places:
        canvas.y += 36
        ZoneMap(canvas, poster).draw()
    notes = [f"{place.name}: {', '.join(place.notes)}" for place in poster.places if place.notes]
    drawn = {each.name for each in poster.roster}
    if poster.raid:
        drawn.update(boss.profile.name for boss in poster.raid.bosses)
        drawn.update(member.profile.name for member in poster.raid.party)
    others = [name for name in poster.fallen if name not in drawn]
    fallen = [", ".join(others)] if others else []
    if poster.people:
        people.whereabouts(canvas, poster.people, frame.language)
    if poster.roster:
        people.roster(canvas, poster.roster, poster.fallen, frame.language)
    for title, lines in ((wording.NOTES, notes), (wording.NEWS, poster.news), (wording.FALLEN, fallen)):
        if lines:
            blocks.heading(canvas, title.say(frame.language))
            for line in lines[:_MOST_LINES]:
                blocks.paragraph(canvas, line)
            blocks.more(canvas, len(lines) - _MOST_LINES, frame.language)
    blocks.footer(canvas, frame)
    return canvas.png()


def _scores(canvas: Canvas, poster: Poster) -> None:
    """Draw each faction's score. Two factions keep their places from night to night, and more are ranked."""
    sides = poster.sides
    if len(sides) > 2:
        sides = sorted(sides, key=lambda side: (not side.won, -(side.score or 0)))[:_MOST_SIDES]
    across, height = (2, 140) if len(sides) <= 4 else (3, 104)
    width = (INNER - _GAP * (across - 1)) / across
    for start in range(0, len(sides), across):
        canvas.y += _GAP
        for column, side in enumerate(sides[start : start + across]):
            _score(canvas, MARGIN + column * (width + _GAP), width, height, side, poster)
        canvas.y += height
    blocks.more(canvas, len(poster.sides) - len(sides), poster.frame.language)


def _score(canvas: Canvas, x: float, width: float, height: float, side: PosterFaction, poster: Poster) -> None:
    language, middle, pad = poster.frame.language, canvas.y + height / 2, height * 0.17
    canvas.box(x, canvas.y, width, height, PANEL, 20, GOLD if side.won else None, 4)
    canvas.badge((x + pad + height * 0.26, middle), side, height * 0.52)
    score = "" if side.score is None else f"{side.score:,}"
    score_size = min(height * 0.6, width * 0.3 / max(lettering.width(score, 1), 1))
    canvas.text((x + width - pad, middle), score, score_size, WHITE, "r")
    left = x + pad * 1.8 + height * 0.52
    room = x + width - pad * 1.5 - lettering.width(score, score_size) - left
    zones = wording.ZONES(count=side.zones).say(language) if side.score is not None and poster.places else ""
    size, small = max(min(height * 0.32, room / max(lettering.width(side.name, 1), 1)), 26), max(height * 0.21, 25)
    raised = height * 0.16 if zones or side.won else 0
    canvas.text((left, middle - raised), lettering.shortened(side.name, size, room + 1), size)
    if side.won:
        won = wording.WINNER.say(language)
        canvas.pill(left + pill_width(won, small) / 2, middle + height * 0.2, won, small, GOLD)
    else:
        canvas.text((left, middle + height * 0.2), zones, small, MUTED)

"""The map itself: tiles, links and the legend."""

import math
from collections.abc import Sequence

from jeongsan.pictures import layout, lettering, wording
from jeongsan.pictures.canvas import (
    ALARM,
    EDGE,
    EMPTY,
    GOLD,
    HEXAGON,
    INK,
    INNER,
    MARGIN,
    MUTED,
    WHITE,
    WIDTH,
    Canvas,
    Point,
    ink_on,
    pill_width,
)
from jeongsan.reports.posters import Person, Place, Poster, PosterFaction

_LARGEST_TILE, _TALLEST_MAP = 240, 2000
_TILE_WITH_WORDS = 105  # a smaller tile has a letter for its kind, and a count for its people
_CLEAR_TILE, _MOST_ZOOM = 90, 3  # a smaller tile gets more pixels, for those who zoom in
_FEWEST_PIXELS = 26  # a smaller tile has only its colour and its emblem
_MOST_KINDS, _MOST_BADGES = 26, 3
_LINK_END = 0.39  # of a tile's width from its centre, so that a link ends inside its own tile
_POINTS_A_TILE = 60  # the points of a link's curve, for each tile's width of its length


class ZoneMap:
    """Works out where each tile of a poster's map goes, and draws the map."""

    def __init__(self, canvas: Canvas, poster: Poster) -> None:
        self._canvas, self._poster, self._language = canvas, poster, poster.frame.language
        centres = layout.centres(poster.places, poster.grid)
        self._is_hex = poster.grid == "hex"
        tall = layout.HEX_HEIGHT if self._is_hex else 1
        across, down = (max(axis) for axis in zip(*centres.values(), strict=True))
        self._size = size = min(INNER / (across + 1), _TALLEST_MAP / (down + tall), _LARGEST_TILE)
        left, top = (WIDTH - across * size) / 2, canvas.y + tall * size / 2
        self._centres = {name: (left + x * size, top + y * size) for name, (x, y) in centres.items()}
        self._height = (down + tall) * size
        self._links = layout.links(poster.places)
        kinds = list(dict.fromkeys(place.kind for place in poster.places if place.kind))
        self._letters = {kind: chr(ord("A") + number) for number, kind in enumerate(kinds[:_MOST_KINDS])}
        self._shows_several_sides = len({person.side for person in poster.people}) > 1
        self._here: dict[str, list[Person]] = {}
        for person in poster.people:
            if person.zone and (person.hp is None or person.hp.value):
                self._here.setdefault(person.zone, []).append(person)

    def draw(self) -> None:
        canvas = self._canvas
        canvas.zoom = min(math.ceil(_CLEAR_TILE / self._size), _MOST_ZOOM)
        for place in self._poster.places:
            self._tile(place)
        for first, second in self._links:
            self._link(self._route(self._centres[first], self._centres[second]), min(self._size / 32, 6))
        for place in self._poster.places:
            self._contents(place)
        canvas.y += self._height + 24
        self._legend()

    def _tile(self, place: Place) -> None:
        canvas, size, (x, y) = self._canvas, self._size, self._centres[place.name]
        fill = place.owner.colour if place.owner else EMPTY
        edge = MUTED if place.owner and ink_on(fill) == WHITE else EDGE
        rings = [(0.955, GOLD), (0.895, INK), (0.865, fill)] if place.kind else [(0.955, edge), (0.94, fill)]
        for share, colour in rings:
            side = size * share
            if self._is_hex:
                canvas.shape((x, y), HEXAGON, side * layout.HEX_HEIGHT / 2, colour)
            else:
                canvas.box(x - side / 2, y - side / 2, side, side, colour, size * (share / 2 - 0.39))

    def _contents(self, place: Place) -> None:
        """Draw the owner's emblem, the zone's name and its tags, one under another in the middle of the tile."""
        canvas, size, (x, y) = self._canvas, self._size, self._centres[place.name]
        fill = place.owner.colour if place.owner else EMPTY
        ink = ink_on(fill)
        if size * canvas.zoom < _FEWEST_PIXELS:
            if place.owner or place.name in self._here:
                self._tiny_contents(place, ink)
            return
        tags, room = self._tags(place), size * 0.8
        tag_size = size * (0.155 if len(tags) < 3 else 0.115)
        emblem = size * (0.2 if len(tags) < 2 else 0.15) if place.owner else 0
        height = size * (0.88 if self._is_hex else 0.82) - emblem - len(tags) * tag_size * 1.45
        largest = size * (0.3 if len(place.name) < 4 else 0.21)
        lines, name_size = lettering.fitted(place.name, largest, size * 0.125, room, min(height, size * 0.62))
        y -= (emblem + len(lines) * name_size * 1.15 + len(tags) * tag_size * 1.45) / 2
        if place.owner:
            canvas.emblem((x, y + emblem * 0.45), place.owner, emblem * 0.42, ink)
        y += emblem
        for line in lines:
            canvas.text((x, y + name_size * 0.575), line, name_size, ink, "m", fill if self._links else None)
            y += name_size * 1.15
        for text, tag_fill, tag_ink in tags:
            sides = self._sides_here(place) if tag_fill == WHITE else []
            self._tag((x, y + tag_size * 0.76), text, tag_size, (tag_fill, tag_ink), sides)
            y += tag_size * 1.45

    def _sides_here(self, place: Place) -> list[PosterFaction]:
        """The factions that have people in the zone, if the picture shows more than one faction's."""
        sides = dict.fromkeys(person.side for person in self._here[place.name])
        return list(sides)[:_MOST_BADGES] if self._shows_several_sides else []

    def _tag(self, centre: Point, text: str, size: float, colours: tuple[str, str], sides: list[PosterFaction]) -> None:
        """Draw one row of a tile: the factions' badges, and then a label."""
        badge = size * 1.15
        room = self._size * 0.86 - len(sides) * badge
        shrunk = max(min(size, size * room / pill_width(text, size)), size * 0.75)
        text = lettering.shortened(text, shrunk, room - shrunk * 0.6)
        width = pill_width(text, shrunk)
        x, y = centre[0] - (width + len(sides) * badge) / 2, centre[1]
        for side in sides:
            self._canvas.badge((x + badge * 0.46, y), side, badge * 0.92)
            x += badge
        self._canvas.pill(x + width / 2, y, text, shrunk, *colours)

    def _tiny_contents(self, place: Place, ink: str) -> None:
        if place.name in self._here:
            self._canvas.dot(self._centres[place.name], self._size * 0.5, WHITE)
        if place.owner:
            self._canvas.emblem(self._centres[place.name], place.owner, self._size * 0.25, ink)

    def _tags(self, place: Place) -> list[tuple[str, str, str]]:
        """The text, fill and ink of each label on a tile: its kind, its first note, and who is there."""
        has_words, tags = self._size >= _TILE_WITH_WORDS, []
        if place.kind:
            tags.append((place.kind if has_words else self._letters.get(place.kind, "*"), INK, GOLD))
        if place.notes:
            tags.append((place.notes[0] if has_words else "!", ALARM, WHITE))
        if here := self._here.get(place.name):
            names = ", ".join(person.name for person in here)
            room = 0.7 - 0.12 * len(self._sides_here(place))
            if len(here) > 1 and lettering.width(names, 0.12) > room:
                names = f"{here[0].name} +{len(here) - 1}"
            fits = has_words and (len(here) == 1 or lettering.width(names, 0.12) <= room)
            tags.append((names if fits else wording.HEADS(count=len(here)).say(self._language), WHITE, INK))
        return tags

    def _route(self, start: Point, end: Point) -> list[Point]:
        """A link's points, from just inside one tile to the other. A long link curves, to clear the tiles between."""
        (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
        length = math.hypot(across, down)
        is_along = min(abs(across), abs(down)) < self._size / 10 and length > self._size * 1.9
        bow = self._size * 0.56 / length if is_along else 0
        if (bow and (x + end[0]) / 2 - down * bow * 2 > WIDTH - MARGIN) or x - down * bow * 2 < MARGIN:
            bow = -bow
        count = math.ceil(length / self._size * _POINTS_A_TILE)
        steps = [(n / count, bow * (1 - abs(2 * n / count - 1) ** 4)) for n in range(count + 1)]
        points = [(x + across * t - down * out, y + down * t + across * out) for t, out in steps]
        return [point for point in points if not self._within(point, start) and not self._within(point, end)]

    def _within(self, point: Point, centre: Point) -> bool:
        across, down = abs(point[0] - centre[0]), abs(point[1] - centre[1])
        return (math.hypot(across, down) if self._is_hex else max(across, down)) < self._size * _LINK_END

    def _link(self, points: Sequence[Point], line: float) -> None:
        for colour, more in ((INK, line * 0.8), (WHITE, 0)):
            self._canvas.path([*points[:-1:3], points[-1]], colour, line + more)
            for end in (points[0], points[-1]):
                self._canvas.dot(end, line * 1.6 + more / 2, colour)

    def _legend(self) -> None:
        canvas, places, language = self._canvas, self._poster.places, self._language
        self._x: float = MARGIN
        canvas.y += 26
        present = [person.side for person in self._poster.people] if self._shows_several_sides else []
        for side in dict.fromkeys([*self._poster.sides, *present]):
            if side.zones or side in present:
                canvas.badge(self._entry(side.name), side, 40)
        if any(place.owner for place in places) and not all(place.owner for place in places):
            x, y = self._entry(wording.UNOWNED.say(language))
            canvas.box(x - 20, y - 20, 40, 40, EMPTY, 10, EDGE)
        if self._size < _TILE_WITH_WORDS:
            for kind, letter in self._letters.items():
                x, y = self._entry(kind)
                canvas.box(x - 20, y - 20, 40, 40, INK, 10, GOLD, 4)
                canvas.text((x, y), letter, 24, GOLD, "m")
        elif self._letters:
            x, y = self._entry(wording.SPECIAL.say(language))
            canvas.box(x - 20, y - 20, 40, 40, EMPTY, 10, GOLD, 5)
        if self._links:
            x, y = self._entry(wording.LINK.say(language))
            self._link([(x - 14, y), (x + 14, y)], 5)
        if self._here:
            x, y = self._entry(wording.HERE.say(language))
            canvas.box(x - 20, y - 13, 40, 26, WHITE, 9)
        canvas.y += 20 if self._x > MARGIN else -26

    def _entry(self, label: str) -> Point:
        """Write a label in the legend, and give the place for its key."""
        label = lettering.shortened(label, 32, INNER / 2)
        width = 54 + lettering.width(label, 32)
        if self._x + width > WIDTH - MARGIN:
            self._x, self._canvas.y = MARGIN, self._canvas.y + 56
        x, self._x = self._x, self._x + width + 32
        self._canvas.text((x + 54, self._canvas.y), label, 32, MUTED)
        return x + 20, self._canvas.y

"""Where each zone goes, in tiles' widths from the map's top left corner."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean

from jeongsan.pictures.canvas import Point
from jeongsan.reports.posters import Place

HEX_HEIGHT = 2 / math.sqrt(3)
_APART = 1.3  # tiles' widths between zones that have no row and column


def centres(places: Sequence[Place], grid: str) -> dict[str, Point]:
    """Each zone's centre. A zone with no row and column goes under the grid, near the zones that it is linked to."""
    placed = _on_the_grid(places, grid)
    middle = (min(xs) + max(xs)) / 2 if (xs := [x for x, _ in placed.values()]) else 0
    y = max((y for _, y in placed.values()), default=0)
    neighbours: dict[str, list[str]] = {place.name: [] for place in places}
    for first, second in links(places):
        neighbours[first].append(second)
        neighbours[second].append(first)
    loose = [place.name for place in places if place.name not in placed]
    across = max(5, math.isqrt(len(loose)))
    for layer in _layers(loose, neighbours, across):
        layer.sort(key=lambda name: fmean([placed[each][0] for each in neighbours[name] if each in placed] or [middle]))
        for start in range(0, len(layer), across):
            row, y = layer[start : start + across], y + _APART
            placed |= {name: (middle + (n - (len(row) - 1) / 2) * _APART, y) for n, name in enumerate(row)}
    left, top = (min(axis) for axis in zip(*placed.values(), strict=True))
    return {name: (x - left, y - top) for name, (x, y) in placed.items()}


def links(places: Iterable[Place]) -> list[tuple[str, str]]:
    """The pairs of linked zones, each once, whichever of the two lists the link."""
    ends = ((place.name, other) for place in places for other in place.links if other != place.name)
    return list(dict.fromkeys((min(pair), max(pair)) for pair in ends))


def _on_the_grid(places: Sequence[Place], grid: str) -> dict[str, Point]:
    squares = {
        place.name: (place.row, place.col) for place in places if place.row is not None and place.col is not None
    }
    rows, cols = _closed_up(row for row, _ in squares.values()), _closed_up(col for _, col in squares.values())
    if grid != "hex":
        return {name: (cols[col], rows[row]) for name, (row, col) in squares.items()}
    return {
        name: (cols[col] + (row % 2 == 0) / 2, rows[row] * HEX_HEIGHT * 0.75) for name, (row, col) in squares.items()
    }


def _closed_up(numbers: Iterable[int]) -> dict[int, int]:
    """Renumber rows or columns with no gap wider than one, so that a far island doesn't shrink the whole map."""
    closed: dict[int, int] = {}
    last = None
    for number in sorted(set(numbers)):
        closed[number] = 0 if last is None else closed[last] + min(number - last, 2)
        last = number
    return closed


def _layers(loose: Sequence[str], neighbours: dict[str, list[str]], across: int) -> list[list[str]]:
    """Put zones in rows by their distance in links. A long chain is wrapped, and unlinked zones come last."""
    left = dict.fromkeys(name for name in loose if neighbours[name])
    layers: list[list[str]] = []
    while left:
        layer = [next(iter(left))]
        while layer:
            layers.append(layer)
            for name in layer:
                del left[name]
            layer = list(dict.fromkeys(other for name in layer for other in neighbours[name] if other in left))
    if len(layers) > 2 * across:
        names = [name for layer in layers for name in layer]
        layers = [names[start : start + across] for start in range(0, len(names), across)]
    return [*layers, [name for name in loose if not neighbours[name]]]

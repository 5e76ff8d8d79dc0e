"""A page to draw on, always `WIDTH` units wide and as long as what is put on it."""

import math
from collections.abc import Callable, Sequence
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw
from PIL.PngImagePlugin import PngInfo

from jeongsan.engine.schema.colours import is_light
from jeongsan.pictures import lettering
from jeongsan.pictures.portraits import Portraits
from jeongsan.reports.posters import PosterFaction, Profile

Point = tuple[float, float]

WIDTH, MARGIN = 1200, 48
INNER = WIDTH - 2 * MARGIN
BACKGROUND, PANEL, EMPTY, EDGE = "111827", "1D2739", "2B374D", "56647E"
WHITE, MUTED, INK, GOLD, ALARM = "F8FAFC", "AEB9CC", "0B1020", "FFD666", "B42318"
SOFTWARE = "Jeongsan"

_MOST_PIXELS = 40_000_000  # while it is drawn larger, to smooth its edges


def _corners(count: int, turn: float = 0, radii: Sequence[float] = (1,)) -> list[Point]:
    angles = [math.radians(turn + 360 * corner / count) for corner in range(count)]
    return [(radii[n % len(radii)] * math.sin(a), -radii[n % len(radii)] * math.cos(a)) for n, a in enumerate(angles)]


_CIRCLE = _corners(40, radii=(0.9,))
_ARM = [(-0.33, -0.95), (0.33, -0.95), (0.33, -0.33)]
_EMBLEMS = (
    _CIRCLE,
    [(0, -0.9), (1, 0.85), (-1, 0.85)],
    _corners(4, 45, (1.1,)),
    _corners(10, radii=(1.15, 0.5)),
    _corners(4, radii=(1.1, 0.85)),
    [*_ARM, *((-y, x) for x, y in _ARM), *((-x, -y) for x, y in _ARM), *((y, -x) for x, y in _ARM)],
    [(0, 0.9), (1, -0.85), (-1, -0.85)],
    [(-0.85, -0.9), (0.85, -0.9), (0.2, 0), (0.85, 0.9), (-0.85, 0.9), (-0.2, 0)],
)
HEXAGON = _corners(6)


def ink_on(colour: str) -> str:
    """The text colour for a background."""
    return INK if is_light(colour) else WHITE


def _css(colour: str | None) -> str | None:
    return colour and f"#{colour}"


class Canvas:
    """Collects shapes and text, and draws them in `png`, once the length is known. `y` is where the next block goes."""

    def __init__(self, portraits: Portraits) -> None:
        self.portraits = portraits
        self._images: list[tuple[Point, Image.Image, float, float]] = []
        self.y: float = 0
        self.zoom = 1  # pixels to a unit: more for a map with small tiles
        self._strokes: list[Callable[[ImageDraw.ImageDraw, int], None]] = []
        self._words: list[tuple[float, Point, str, str, str, str | None]] = []

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        radius: float = 0,
        edge: str | None = None,
        line: float = 2,
    ) -> None:
        def stroke(draw: ImageDraw.ImageDraw, k: int) -> None:
            corners = [round(each * k) for each in (x, y, x + width, y + height)]
            draw.rounded_rectangle(corners, round(radius * k), _css(fill), _css(edge), max(round(line * k), 1))

        self._strokes.append(stroke)

    def shape(self, centre: Point, corners: Sequence[Point], radius: float, fill: str) -> None:
        points = [(centre[0] + x * radius, centre[1] + y * radius) for x, y in corners]
        self._strokes.append(
            lambda draw, k: draw.polygon([(round(x * k), round(y * k)) for x, y in points], f"#{fill}")
        )

    def dot(self, centre: Point, radius: float, fill: str) -> None:
        self.shape(centre, _CIRCLE, radius, fill)

    def path(self, points: Sequence[Point], colour: str, line: float) -> None:
        self._strokes.append(
            lambda draw, k: draw.line(
                [(round(x * k), round(y * k)) for x, y in points], f"#{colour}", max(round(line * k), 1), "curve"
            )
        )

    def text(
        self, at: Point, text: str, size: float, colour: str = WHITE, align: str = "l", halo: str | None = None
    ) -> None:
        """Add text, above every shape. `at` is halfway up the line, and `align` is l, m or r."""
        self._words.append((size, at, lettering.drawable(text), colour, align + "m", halo))

    def pill(self, x: float, y: float, text: str, size: float, fill: str, ink: str | None = None) -> None:
        """Add a rounded label, `pill_width` wide and centred on the point."""
        width, height = pill_width(text, size), size * 1.36
        self.box(
            x - width / 2, y - height / 2, width, height, fill, height * 0.35, INK if fill == WHITE else None, size / 16
        )
        self.text((x, y), text, size, ink or ink_on(fill), "m")

    def emblem(self, centre: Point, side: PosterFaction, radius: float, colour: str) -> None:
        """Add a faction's shape, or its number once the shapes run out, so that colour isn't the only sign."""
        if side.emblem < len(_EMBLEMS):
            self.shape(centre, _EMBLEMS[side.emblem], radius, colour)
        else:
            self.dot(centre, radius * 1.3, colour)
            self.text(centre, str(side.emblem + 1), radius * 1.5, ink_on(colour), "m")

    def badge(self, centre: Point, side: PosterFaction, size: float) -> None:
        """Add a faction's emblem on a square of its colour."""
        self.box(centre[0] - size / 2, centre[1] - size / 2, size, size, side.colour, size / 4, EDGE, 1.5)
        self.emblem(centre, side, size * 0.29, ink_on(side.colour))

    def image(self, centre: Point, square: Image.Image, size: float, radius: float) -> None:
        """Add a picture with rounded corners, above every shape."""
        self._images.append(((centre[0] - size / 2, centre[1] - size / 2), square, size, radius))

    def face(self, centre: Point, profile: Profile, size: float) -> None:
        """Add a character's portrait in a frame of their faction's colour or, with none, that faction's badge."""
        if portrait := self.portraits.of(profile.name, profile.portrait):
            self.box(centre[0] - size / 2, centre[1] - size / 2, size, size, profile.side.colour, size / 5)
            self.image(centre, portrait, size - 8, size / 5 - 4)
        else:
            self.badge(centre, profile.side, size * 0.8)

    def png(self) -> bytes:
        height = math.ceil(self.y)
        smoothing = 2 if WIDTH * height * (2 * self.zoom) ** 2 <= _MOST_PIXELS else 1
        k = self.zoom * smoothing
        image = Image.new("RGB", (WIDTH * k, height * k), f"#{BACKGROUND}")
        draw = ImageDraw.Draw(image)
        for stroke in self._strokes:
            stroke(draw, k)
        for (x, y), square, size, radius in self._images:
            rounded = _rounded(square, round(size * k), radius * k)
            image.paste(rounded, (round(x * k), round(y * k)), rounded)
        for size, (x, y), text, colour, anchor, halo in sorted(self._words, key=lambda word: word[0]):
            font, outline = lettering.font(round(size * k)), round(size * k / 8) if halo else 0
            at = (round(x * k), round(y * k))
            draw.text(at, text, f"#{colour}", font, anchor, stroke_width=outline, stroke_fill=_css(halo))
        notes = PngInfo()
        notes.add_text("Software", SOFTWARE)
        image.reduce(smoothing).save(file := BytesIO(), "PNG", pnginfo=notes)
        return file.getvalue()


def _rounded(square: Image.Image, pixels: int, radius: float) -> Image.Image:
    resized, mask = square.resize((pixels, pixels), Image.Resampling.LANCZOS), Image.new("L", (pixels, pixels))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, pixels - 1, pixels - 1), round(radius), 255)
    resized.putalpha(ImageChops.multiply(resized.getchannel("A"), mask))
    return resized


def pill_width(text: str, size: float) -> float:
    return lettering.width(text, size) + size * 0.7

"""A raid on a poster: the boss, and under it the party."""

from jeongsan.pictures import blocks, lettering, people, wording
from jeongsan.pictures.canvas import EMPTY, GOLD, INNER, MARGIN, MUTED, PANEL, WHITE, WIDTH, Canvas
from jeongsan.reports.posters import BOSS_STEPS, Boss, Raid
from jeongsan.wording import Language

_MOST_BOSSES, _GAP, _PAD = 12, 18, 24
_GAUGE = "F2635A"


def draw_raid(canvas: Canvas, raid: Raid, language: Language) -> None:
    blocks.heading(canvas, wording.RAID(stage=raid.stage).say(language))
    shown = raid.bosses[:_MOST_BOSSES]
    across, height = (1, 300) if len(shown) == 1 else (2, 196)
    width = (INNER - _GAP * (across - 1)) / across
    for start in range(0, len(shown), across):
        for column, boss in enumerate(shown[start : start + across]):
            _boss(canvas, boss, MARGIN + column * (width + _GAP), width, height)
        canvas.y += height + _GAP
    blocks.more(canvas, len(raid.bosses) - len(shown), language)
    canvas.text((WIDTH / 2, canvas.y + 22), "VS", 44, GOLD, "m")
    canvas.y += 66
    people.party(canvas, raid.party, language)


def _boss(canvas: Canvas, boss: Boss, x: float, width: float, height: float) -> None:
    top, face, scale = canvas.y, height - 2 * _PAD, height / 300
    canvas.box(x, top, width, height, PANEL, 24)
    canvas.face((x + _PAD + face / 2, top + height / 2), boss.profile, face)
    left, room = x + face + 2 * _PAD, width - face - 3 * _PAD
    lines, size = lettering.fitted(boss.profile.name, 88 * scale, 28, room, 120 * scale)
    blocks.lines(canvas, (left, top + height * 0.26), lines, size, WHITE if boss.steps else MUTED)
    lines, size = lettering.fitted(boss.state, max(40 * scale, 28), 24, room, 70 * scale)
    blocks.lines(canvas, (left, top + height * 0.56), lines, size, MUTED)
    step, thickness = (room + 10) / BOSS_STEPS, 40 * scale
    for number in range(BOSS_STEPS):
        fill = _GAUGE if number < boss.steps else EMPTY
        canvas.box(left + number * step, top + height - _PAD - thickness, step - 10, thickness, fill, 8)

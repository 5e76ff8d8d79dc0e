"""The lists of characters on a poster."""

from collections.abc import Sequence

from jeongsan.pictures import blocks, lettering, wording
from jeongsan.pictures.canvas import ALARM, GOLD, INNER, MARGIN, MUTED, PANEL, WHITE, Canvas, pill_width
from jeongsan.reports.posters import PartyMember, Person, Profile
from jeongsan.wording import Language

MOST_PEOPLE = 60
_MOST_IN_A_ROSTER, _MOST_WITH_ROOM = 120, 24
_GAP = 18


def whereabouts(canvas: Canvas, people: Sequence[Person], language: Language) -> None:
    """Draw each one's zone and HP, as far as the readers may know them."""
    blocks.heading(canvas, wording.PEOPLE.say(language))
    width = (INNER - 48) / 2
    shown = sorted(people, key=lambda person: person.side.emblem)[:MOST_PEOPLE]
    for start in range(0, len(shown), 2):
        for column, person in enumerate(shown[start : start + 2]):
            x, y = MARGIN + column * (width + 48), canvas.y + 26
            hp = f"{person.hp.value:,}/{person.hp.most:,}" if person.hp else ""
            room = width - 70 - lettering.width(hp, 30)
            zone = lettering.shortened(f"@{person.zone}", 28, room * 0.4) if person.zone else ""
            name, size = lettering.squeezed(person.name, 34, 26, room - lettering.width(zone, 28) - 14)
            canvas.badge((x + 21, y + (8 if person.hp else 0)), person.side, 42)
            canvas.text((x + 56, y), name, size, WHITE if not person.hp or person.hp.value else MUTED)
            canvas.text((x + 70 + lettering.width(name, size), y + 1), zone, 28, MUTED)
            canvas.text((x + width, y), hp, 30, WHITE, "r")
            if person.hp:
                blocks.bar(canvas, x + 56, y + 26, width - 56, 12, person.hp)
        canvas.y += 84
    blocks.more(canvas, len(people) - len(shown), language)


def roster(canvas: Canvas, profiles: Sequence[Profile], fallen: Sequence[str], language: Language) -> None:
    """Draw each faction's members. Those who are a side of their own come last, together."""
    groups: dict[str, list[Profile]] = {}
    for profile in sorted(profiles, key=lambda each: (each.side.name == each.name, each.side.emblem)):
        groups.setdefault("" if profile.side.name == profile.name else profile.side.name, []).append(profile)
    across, height = (2, 128) if len(profiles) <= _MOST_WITH_ROOM else (3, 116)
    width, each_at_most = (INNER - _GAP * (across - 1)) / across, max(_MOST_IN_A_ROSTER // len(groups), across)
    shown_groups = list(groups.items())[: _MOST_IN_A_ROSTER // across]
    for faction, members in shown_groups:
        title = wording.MEMBERS(faction=faction or wording.PEOPLE, count=len(members))
        blocks.heading(canvas, title.say(language))
        shown = members[:each_at_most]
        for start in range(0, len(shown), across):
            for column, profile in enumerate(shown[start : start + across]):
                mark = wording.DOWN.say(language) if profile.name in fallen else ""
                _member(canvas, profile, mark, MARGIN + column * (width + _GAP), width, height)
            canvas.y += height + _GAP
        blocks.more(canvas, len(members) - len(shown), language)
        canvas.y -= _GAP


def _member(canvas: Canvas, profile: Profile, mark: str, x: float, width: float, height: float) -> None:
    middle, face, small = canvas.y + height / 2, min(height * 0.75, width * 0.21), max(height * 0.2, 23)
    canvas.box(x, canvas.y, width, height, PANEL, 18)
    canvas.face((x + 14 + face / 2, middle), profile, face)
    left, room, has_second_line = x + face + 30, width - face - 42, bool(profile.character_class or mark)
    lines, size = lettering.fitted(profile.name, height * 0.3, 23, room, height * (0.5 if has_second_line else 0.8))
    blocks.lines(canvas, (left, middle - height * 0.17 if has_second_line else middle), lines, size)
    y = middle + height * 0.25
    if mark:
        canvas.pill(left + pill_width(mark, small) / 2, y, mark, small, ALARM)
        left, room = left + pill_width(mark, small) + 10, room - pill_width(mark, small) - 10
    if room > 2 * small:
        canvas.text((left, y), *lettering.squeezed(profile.character_class, small, 19, room), MUTED)


def party(canvas: Canvas, members: Sequence[PartyMember], language: Language) -> None:
    """Draw those who fight a boss. Whoever is due has a gold edge and a label."""
    width, height, shown = (INNER - _GAP) / 2, 156, members[:MOST_PEOPLE]
    for start in range(0, len(shown), 2):
        for column, member in enumerate(shown[start : start + 2]):
            x, top = MARGIN + column * (width + _GAP), canvas.y
            canvas.box(x, top, width, height, PANEL, 18, GOLD if member.is_due else None, 4)
            canvas.face((x + 74, top + height / 2), member.profile, 108)
            left, right = x + 146, x + width - 20
            due = wording.DUE.say(language) if member.is_due else ""
            due_width = pill_width(due, 24) if due else 0
            if due:
                canvas.pill(right - due_width / 2, top + 42, due, 24, GOLD)
            lines, size = lettering.fitted(member.profile.name, 40, 24, right - left - due_width - 8, 58)
            blocks.lines(canvas, (left, top + 42), lines, size, MUTED if member.hp and not member.hp.value else WHITE)
            hp = f"{member.hp.value:,}/{member.hp.most:,}" if member.hp else ""
            notes = " · ".join(filter(None, [*member.notes, member.profile.character_class]))
            room = right - left - lettering.width(hp, 28) - 12
            canvas.text((left, top + 92), *lettering.squeezed(notes, 26, 20, room), MUTED)
            canvas.text((right, top + 92), hp, 28, WHITE, "r")
            if member.hp:
                blocks.bar(canvas, left, top + 118, right - left, 14, member.hp)
        canvas.y += height + _GAP
    blocks.more(canvas, len(members) - len(shown), language)
    canvas.y -= _GAP

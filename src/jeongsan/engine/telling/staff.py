"""Whom the organisers run, so that their numbers are kept from runners.

`npc` says so outright. Rosters that are older than that column, or whose author overlooked it, say it in other ways.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from jeongsan.engine.play.game import Game
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Flag
from jeongsan.engine.schema.setup import Setup
from jeongsan.wording import Complaint, clean, spells, squash

# Not 적 or 적군, which also mean the red side. `gauge` reads those as `enemy`.
_STAFF_WORDS = frozenset("npc boss bosses monster monsters enemy enemies 엔피시 보스 몬스터 마물 몹 에너미".split())
_WITH_RAIDS = ("custom", "alshard")


def run_by_staff(game: Game, setup: Setup) -> set[str]:
    """The NPCs, the absent included. `setup` has the roster as it was typed.

    Where `npc` is blank, a cell or a ticked column that says boss, monster or the like counts too. If nobody is marked
    in either way, a boss is known by standing alone against one party, with the most HP.
    """
    said = dict(_said_of_each(setup))
    marked = {name for name, each in game.roster.items() if each.npc or said.get(name, each.faction in _STAFF_WORDS)}
    return marked or {name for name in _lone_boss(game) if name not in said}


def _said_of_each(setup: Setup) -> Iterator[tuple[str, bool]]:
    """Each name whose row says whether they are an NPC, in any column, the organiser's own included."""
    if not (roster := setup.typed.get(terms.ROSTER)):
        return
    headings = [str(each or "").partition("(")[0] for each in roster.header]  # an upgrade adds "(own)"
    for row in roster.rows:
        cells = ["" if cell is None else clean(str(cell)) for cell in row]
        name = "".join(cells[roster.columns[terms.NAME] :][:1])
        ticks = dict(_ticks(zip(headings, cells, strict=False)))
        if outright := [is_ticked for heading, is_ticked in ticks.items() if spells(heading, terms.NPC)]:
            yield name, any(outright)
        elif any(ticks.values()) or not _STAFF_WORDS.isdisjoint(map(squash, cells)):
            yield name, True


def _ticks(cells: Iterator[tuple[str, str]]) -> Iterator[tuple[str, bool]]:
    """The yes or no in each column that is headed by one of those words."""
    for heading, text in cells:
        if text and squash(heading) in _STAFF_WORDS:
            with suppress(Complaint):
                yield heading, Flag().read(text)


def _lone_boss(game: Game) -> list[str]:
    everyone = list(game.roster.values())  # the absent too, so that a runner who leaves doesn't unmask the boss
    sizes = Counter(each.faction for each in everyone)
    if game.system.key not in _WITH_RAIDS or game.scores() or len(sizes) != 2 or len(everyone) == 2:
        return []
    strongest, second, *_ = sorted(everyone, key=lambda each: -each.max_hp)
    return [strongest.name] if sizes[strongest.faction] == 1 and strongest.max_hp > second.max_hp else []

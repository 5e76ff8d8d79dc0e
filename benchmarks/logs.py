"""A long, ordinary campaign of each system: fifteen battles at once, with times, typed and seeded dice, and prose."""

from datetime import datetime, timedelta
from itertools import count, cycle
from random import Random

from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.bundled import TEMPLATES
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign

Tabs = dict[str, list[list[str]]]
BATTLES = 15
_HEADER = ["id", "time", "actor", "action", "target", "value", "dice", "ready", "note"]
_ROWS_A_NIGHT = 1000

# The roster's columns for four fighters.
FIGHTERS = {
    "sentinel": {"grade": "A B S C"},
    "wizard": {"hp": "50 50 50 50"},
    "chess": {"piece": "rook knight bishop knight"},
    "alshard": {"max_hp": "60 50 70 45", "max_mp": "20 20 20 20", "initiative": "8 10 6 7", "hit": "7 5 6 5"}
    | {"evade": "5 4 3 3", "magic": "2 7 2 4", "resist": "3 6 2 5", "attack": "9 3 12 5"},
    "gauge": {"hp": "600 450 700 400", "ap": "10 12 9 14", "attack": "60 30 50 40", "defence": "20 12 10 4"}
    | {"power": "50 80 90 70", "hit": "5 10 5 5", "evade": "5 10 0 15", "critical": "10 5 5 0"},
    "custom": {"strength": "6 5 4 7", "toughness": "4 3 6 2", "agility": "3 7 5 4", "grade": "A S A S"},
}
# What they choose from, at random. The first choice that the rules accept is sent.
_ACTIONS = {
    "sentinel": ["attack"] * 4 + ["defend"] * 4 + ["Lightning", "Tidal wave", "Barrier"],
    "wizard": ["attack"] * 5 + ["defend", "Flame Lance", "Frost Storm"],
    "chess": ["attack"] * 4 + ["defend"],
    "alshard": ["attack"] * 4 + ["defend"] * 4 + ["Cleave", "Poison Mist"],
    "gauge": ["attack"] * 5 + ["Iron Palm", "Venom"],
    "custom": ["Attack"] * 4 + ["Sting", "Defend", "Defend", "Dodge"],
}


def long_campaign(rows: int, system: str | None = None) -> Tabs:
    """The tabs, as grids of text. No row of the log is refused.

    With no `system`, it is of sentinel duels that never end, so that any later row is a runner's and needs no target.
    """
    return _Season(system).played(rows) if system else _endless_duels(rows)


class _Season:
    """Two against two, by the template's rules. When a battle is over, its fighters are healed and start another."""

    def __init__(self, system: str) -> None:
        self.random, self.system, self.ids, self.log = Random(1), system, count(1), [_HEADER]
        self.groups = [[f"러너{battle}{letter}" for letter in "가나다라"] for battle in range(BATTLES)]
        factions = ("party", "enemy") if system == "gauge" else ("북부", "남부")
        columns = {key: values.split() for key, values in FIGHTERS[system].items()}
        roster = [["name", "faction", *columns]] + [
            [name, factions[seat % 2], *(values[seat] for values in columns.values())]
            for group in self.groups
            for seat, name in enumerate(group)
        ]
        if system == "sentinel":  # each fighter is a pair
            header, *pairs = roster
            roster = [[*header, "pair", "role"]]
            for pair, *cells in pairs:
                roster += [[f"{pair} {role}", *cells, pair, role] for role in ("sentinel", "search")]
        template = {tab: list(map(list, grid)) for tab, grid in read_folder(TEMPLATES / system / "en").items()}
        settings = [row[:2] for row in template["settings"] if row[0] not in ("seed", "language")]
        self.tabs = {"settings": [*settings, ["seed", "20260301"]], "roster": roster}
        self.tabs |= {"skills": template["skills"]} if "skills" in template else {}
        if "map" in template and system != "sentinel":  # each battle has a zone of its own
            self.tabs["map"] = [["zone", "row", "col"], *([f"z{n}", f"{n // 5}", f"{n % 5}"] for n in range(BATTLES))]
            for row, zone in zip(roster, ["zone", *(f"z{n // 4}" for n in range(4 * BATTLES))], strict=True):
                row.append(zone)
        if "skills" in self.tabs and "owner" in self.tabs["skills"][0]:  # everyone has every skill
            header, *skills = self.tabs["skills"]
            for skill in skills:
                skill[header.index("owner")] = ""
        self.replay = Replay(read_campaign(self.tabs))
        self.game = self.replay.game
        self.full_hp = {name: each.hp for name, each in self.game.characters.items()}

    def played(self, rows: int) -> Tabs:
        for group in cycle(self.groups):
            if len(self.log) > rows:
                break
            if len(self.log) % _ROWS_A_NIGHT == 1:  # the night's first row fires the timers
                self._send("", "tick", "")
            battle = self._battle(group)
            assert self._turn(battle.due(), group) if battle else self._start(group), self.last.text
        return self.tabs | {"log": self.log[: rows + 1]}

    def _members(self, fighters: list[str]) -> list:
        return [character for name in fighters for character in self.game.characters_named(name)]

    def _battle(self, group: list[str]):
        return next(filter(None, map(self.game.battle_of, self._members(group))), None)

    def _start(self, group: list[str]) -> bool:
        """Heals the group and opens its battle. In wizard, those who share a zone start fighting by themselves."""
        for each in self._members(group):
            if each.hp < self.full_hp[each.name]:
                self._send("", "adjust", each.name, f"hp = {self.full_hp[each.name]}")
            if self.system == "sentinel" and each.wp < each.max_wp:
                self._send("", "adjust", each.name, f"wp = {each.max_wp}")
            if self.system == "chess" and not each.zone:  # the beaten may have left the board
                self._send("", "adjust", each.name, f"zone = z{self.groups.index(group)}")
        return bool(self._battle(group)) or self._send("", "battle", ", ".join(group))

    def _turn(self, due: list[str], group: list[str]) -> bool:
        sides = [
            [name for name in group[seat::2] if any(each.hp for each in self.game.characters_named(name))]
            for seat in (0, 1)
        ]
        if not (due and all(sides)):  # in alshard, the fallen may still break, so the organiser ends a battle
            return self._send("", "end", group[0])
        actor = due[0]
        enemies = sides[1 - group.index(actor) % 2]
        actions = self.random.sample(_ACTIONS[self.system], len(_ACTIONS[self.system]))
        choices = dict.fromkeys(
            (action, target) for action in [*actions, "damage", "pass"] for target in (*enemies[:1], "")
        )
        return any(self._send(actor, action, target) for action, target in choices)

    def _send(self, actor: str, action: str, target: str, value: str = "") -> bool:
        night, row = divmod(len(self.log) - 1, _ROWS_A_NIGHT)
        moment = datetime(2026, 3, 1, 22) + timedelta(days=night, seconds=2 * row)
        if actor and not row % 5:
            action, target = f"{row}번째로 숨을 고른다. [{'/'.join(filter(None, (action, target)))}]", ""
        time = f"{moment:%H:%M:%S}" if row else f"{moment:%Y-%m-%d %H:%M}"
        cells = [str(next(self.ids)), time, actor, action, target]
        self.last = ruling = self.replay.play(Row(len(self.log) + 1, cells[0], moment, actor, action, target, value))
        if not ruling.refusal:
            typed = ruling.dice if row % 3 and self.system != "gauge" else ()  # gauge has one stream of its own
            self.log.append([*cells, value, " ".join(map(str, typed)), "O", ""])
        return not ruling.refusal


def _endless_duels(rows: int) -> Tabs:
    roster = [["name", "faction", "pair", "role", "grade", "hp"]]
    for pair in range(2 * BATTLES):
        shared = [("북부", "남부")[pair % 2], f"페어{pair}"]
        roster.append([f"센티넬{pair}", *shared, "sentinel", "A", "1000000"])
        roster.append([f"가이드{pair}", *shared, "search", "B", "1000000"])
    log = [_HEADER]
    random, start = Random(1), datetime(2026, 3, 1, 21)
    for row in range(rows):
        step, battle = divmod(row, BATTLES)
        first, second = f"페어{2 * battle}", f"페어{2 * battle + 1}"
        dice = f"{random.randint(1, 20)} {random.randint(1, 20)}" if row % 3 else ""
        attacker, defender = (first, second) if step % 4 in (1, 2) else (second, first)
        if not step:
            cells = ["", "battle", f"{first}, {second}", "", "20 1"]
        elif step % 2 == 0:
            cells = [defender, "방어", "", "", dice]
        elif row % 5:
            cells = [attacker, "공격", defender, "", dice]
        else:
            cells = [attacker, f"{row}번째로 달려든다. [공격/{defender}]", "", "", dice]
        moment = start + timedelta(seconds=5 * row)
        log.append([str(row + 1), f"{moment:%H:%M:%S}" if row else f"{moment:%Y-%m-%d %H:%M}", *cells, "O", ""])
    return {"settings": [["key", "value"], ["system", "sentinel"], ["seed", "bench"]], "roster": roster, "log": log}

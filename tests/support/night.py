"""A Korean campaign of 24 runners in the middle of a night, in any system, as a folder.

    python -m tests.support.night FOLDER [SYSTEM]

Five battles are running, and in `wizard` and `custom` their deadlines are one to seven minutes after `now`. The log
has prose, typed and seeded dice, two refusals and a pending row. `custom` and `alshard` have a battle against a boss.
"""

import csv
import sys
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.logs import FIGHTERS
from jeongsan import Session
from jeongsan.tables.bundled import SAMPLES, TEMPLATES
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign

SYSTEMS = ("wizard", "chess", "sentinel", "alshard", "gauge", "custom")
# Each is name:account. The factions alternate, and each four fight one another.
_NAMES = """아델:adel_v 카이:kai_b 로완:rowan_v 모건:morgan_b 세실:cecil_v 레이븐:raven_b 테오:theo_v 실비아:silvia_b
이비:evie_v 데미안:demian_b 노아:noah_v 오필리아:ophelia_b 마리엘:mariel_v 제이드:jade_b 유진:yujin_v 헥터:hector_b
하늘:haneul_v 니나:nina_b 루카스:lucas_v 알렉:alec_b 비올라:viola_v 그웬:gwen_b 한나:hanna_v 도윤:doyun_b"""
RUNNERS = dict(each.split(":") for each in _NAMES.split())
BOSS = "심연의 용"
_ALIASES = {"오필리아": "필리", "마리엘": "마리", "데미안": "뎀"}
_HEADER = ["id", "time", "actor", "action", "target", "value", "dice", "ready", "note"]
_PROSE = [
    "@castle_gm (지팡이를 고쳐 쥐고 한 걸음 내딛는다.) {}",
    '@castle_gm "여기서 물러설 생각은 없어." {}',
    "@castle_gm 답 늦어서 죄송합니다! {}",
    "@castle_gm 무너진 기둥 뒤에서 숨을 고른다.\n먼지가 가라앉기를 기다렸다가, 단숨에 뛰쳐나간다. {}",
    "{}",
]
_ROUNDS = 7
_BATTLE_SEATS = [range(first, first + 4) for first in range(0, 20, 4)]


def seoul_now():
    return datetime.now(ZoneInfo("Asia/Seoul")).replace(tzinfo=None, microsecond=0)


def write_night(folder, system="wizard", now=None):
    """Write the campaign as it stands at `now` (by default, the time in Seoul), and give its folder."""
    folder, now = Path(folder), now or seoul_now()
    folder.mkdir(parents=True, exist_ok=True)
    for name, grid in _tabs(system, now).items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(grid)
    return folder


@cache
def _tabs(system, now):
    tables = _tables(system, now)
    return tables | {"log": _Night(tables, system, now).played()}


def _tables(system, now):
    source = SAMPLES / "wizard" if system == "wizard" else TEMPLATES / system / "ko"
    given = read_folder(source)
    settings = [row[:2] for row in given["settings"] if row and row[0] != "시드"] + [["시드", "20260314"]]
    if system == "wizard":
        start = (now - timedelta(minutes=40)).replace(second=0)
        settings += [["hours_start", f"{start:%H:%M}"], ["hours_end", f"{start + timedelta(hours=3):%H:%M}"]]
    if system == "custom":
        settings += [["turn_minutes", "7"]]
    tabs = {"settings": settings, "roster": _roster(system)}
    if "skills" in given:
        header, *skills = map(list, given["skills"])
        for skill in skills if system != "wizard" and "소유" in header else ():
            skill[header.index("소유")] = ""
        tabs["skills"] = [header, *skills]
    if system == "wizard":
        tabs["map"] = given["map"]
    if system == "chess":
        tabs["map"] = [["zone", "row", "col"], *([f"{n + 1}", f"{n // 4 + 1}", f"{n % 4 + 1}"] for n in range(12))]
    return tabs


def _roster(system):
    factions = ("party", "enemy") if system == "gauge" else ("베스페르", "블랙아이")
    columns = {key: values.split() for key, values in FIGHTERS[system].items()}
    if system == "custom":
        columns = dict(zip(("힘", "맷집", "민첩", "등급"), columns.values(), strict=True))
    rows = []
    for seat, (name, account) in enumerate(RUNNERS.items()):
        row = {"name": name, "faction": factions[seat % 2], "account": f"@{account}", "aliases": _ALIASES.get(name, "")}
        row |= {key: values[seat % 4] for key, values in columns.items()}
        if system == "wizard":
            zones = ["16"] * 4 + ["21"] * 4 + ["17"] * 4 + ["20"] * 4 + ["12"] * 4 + ["2", "35", "8", "29"]
            row |= {"zone": zones[seat], "money": str(300 + seat * 370 % 3000)}
        if system == "chess":
            row["zone"] = str(seat // 4 + 1 if seat < 20 else seat - 13)
        if system == "gauge":
            row["npc"] = "X"  # the enemies are runners too
        if system == "sentinel":
            row |= {"pair": f"{list(RUNNERS)[seat - (seat & 2)]} 조", "role": "search" if seat & 2 else "sentinel"}
        rows.append(row)
    if system in ("custom", "alshard"):
        rows.append(rows[1] | {"name": BOSS, "faction": "심연", "account": "", "npc": "O", "max_hp": "400"})
    header = list(dict.fromkeys(key for row in rows for key in row))
    return [header, *([row.get(key, "") for key in header] for row in rows)]


class _Night:
    def __init__(self, tabs, system, now):
        self.random, self.system, self.log = Random(3), system, [_HEADER]
        self.session = Session(read_campaign(tabs))
        self.game = self.session._replay.game
        self.now, self.time = now, now - timedelta(minutes=21)

    def played(self):
        groups = [[list(RUNNERS)[seat] for seat in seats] for seats in _BATTLE_SEATS]
        if BOSS in self.game.characters:
            groups[-1] = ["하늘", "루카스", "비올라", "한나", BOSS]
        self._send("", "시간")
        for group in groups:
            if not self._battle(group):
                self._send("", "전투", ", ".join(dict.fromkeys(map(self._acts_as, group))))
        for number in range(_ROUNDS):
            for group in groups:
                self.time += timedelta(seconds=24)
                if battle := self._battle(group):
                    self._take_a_turn(battle.due()[0])
            if number % 3 == 1:
                self._send("그웬", "@castle_gm 서둘러 복도를 달린다. [공걱/아델]")
        for minutes, group in zip((6, 4, 3, 1, 0), groups, strict=True):
            if self.system in ("wizard", "custom"):
                self.time = self.now - timedelta(minutes=minutes, seconds=5)
                self._send("", "연장", group[0])
        self._send("도윤", "@castle_gm 지금 제 상태 확인 부탁드려요 [상태]", ready="")
        return self.log

    def _acts_as(self, name):
        return self.game.acts_as(self.game.characters[name])

    def _battle(self, group):
        return next(filter(None, (self.game.battle_of(self.game.characters[name]) for name in group)), None)

    def _take_a_turn(self, actor):
        options = {each["action"]: each["targets"] for each in self.session.options(actor)}
        skills = [name for name in options if name in self.game.skills]
        plain = [name for name in ("damage", "attack", "공격", "defend") if name in options]
        action = self.random.choice(plain[:1] * 4 + skills[:3] or ["pass"])
        words = {"damage": "피해", "attack": "공격", "defend": "방어", "pass": "패스"}.get(action, action)
        own = self.game.characters_named(actor)[0]
        targets = options.get(action) or []
        enemies = [name for name in targets if any(c.faction != own.faction for c in self.game.characters_named(name))]
        command = f"[{words}/{(enemies or targets)[0]}]" if targets and action != "defend" else f"[{words}]"
        self._send(own.name, command if own.npc else self.random.choice(_PROSE).format(command))

    def _send(self, actor, action, target="", ready="O"):
        cells = [str(len(self.log)), f"{self.time:%Y-%m-%d %H:%M:%S}", actor, action, target, "", "", ready, ""]
        ruling = self.session.play(**dict(zip(_HEADER, cells, strict=True)))
        if len(self.log) % 4 == 0 and self.system != "gauge":  # gauge has one stream of its own
            cells[_HEADER.index("dice")] = " ".join(map(str, ruling["dice"]))
        self.log.append(cells)


if __name__ == "__main__":
    print(write_night(*sys.argv[1:]))

"""The timeline tab, which shows who acts when, and the rewards tab, which shows what a won battle pays."""

from jeongsan import limits
from jeongsan.battle.combat import Say
from jeongsan.calculator.tools import Entries, Toolbox, View, name_at
from jeongsan.engine.schema import fields, terms
from jeongsan.systems.gauge import stream, tables
from jeongsan.wording import Term, Text

_ACTIONS, _LEAST_ENEMIES, _SPARE_ROWS = 40, 12, 4
_LEAST_FIGHTERS, _MOST_FIGHTERS = 10, 24
_RANKS = 2 * _MOST_FIGHTERS + 1
_MOST_TICKS = 1_000_000
_NEVER = limits.NUMBER
_NAME = fields.NAME._replace(required=False)
_TOAD = Text("Toad", "두꺼비")

_GAUGES = (
    *(_NAME, tables.SIDE, tables.AP, tables.GAUGE),
    fields.given(Term("poisoned", "독"), "Its ticks left.", "남은 틱 수.", high=_MOST_TICKS),
    fields.given(Term("stopped", "수면_마비"), "Ticks left of sleep or paralysis.", "남은 틱 수.", high=_MOST_TICKS),
)
_FIGHTERS = (
    {"name": Text("Monk", "무승"), "faction": tables.PARTY, "ap": 10},
    {"name": Text("Shaman", "무녀"), "faction": tables.PARTY, "ap": 12, "poisoned": 4},
    {"name": _TOAD, "faction": tables.ENEMY, "ap": 9, "gauge": 1},
)
_GAUGES_HINT = Text(
    "Those in the battle, in roster order, for the timeline tab. Type conditions as ticks left. "
    "At the start the party's gauges are 0, and each enemy's is a d{sides}, whose highest face is 0.",
    "전투 참가자를 명단 순서대로 적으면 행동 순서 탭에 나옵니다. 상태이상은 남은 틱 수를 적습니다. "
    "시작 게이지는 파티가 0, 적은 d{sides}의 눈(가장 높은 눈은 0)입니다.",
)
_TIMELINE_HINT = Text(
    "Who acts when, if nobody falls or gets a new condition. A broken clock is taken at its wearer's ap.",
    "아무도 쓰러지지 않고 새 상태이상도 없을 때의 순서입니다. 고장난 시계는 행동력대로 계산합니다.",
)
_UNFINISHED = Text("… name, faction and ap needed", "… 이름, 진영, 행동력 필요")
_LEFT_OUT = Text("(An unfinished row of the gauges tab is left out.)", "(게이지 탭에서 덜 적은 줄은 뺐습니다.)")
_NOBODY_DUE = Text("Nobody ever comes due. Give someone ap.", "차례가 오는 캐릭터가 없습니다. 행동력을 적어 주세요.")
_WHO, _GAUGE_OF = Text("{name}", "{name}"), Text("{name} {gauge}", "{name} {gauge}")

_DRAW = fields.given(
    Term("draw", "난수"), "A die's face, or the game's own draw.", "다이스의 눈 또는 원작의 난수.", high=stream.RAND_MAX
)
_ENEMIES = (
    {"name": _TOAD, "exp": 101, "money": 33, "drop_chance": 250, "draw": 169},
    {"name": Text("Wisp", "도깨비불"), "exp": 60, "money": 20},
)
_REWARDS_HINT = Text(
    "A row for each enemy beaten. The drop chance is out of {sides}: roll a d{sides} for the draw.",
    "쓰러뜨린 적을 한 줄씩 적으세요. 드롭 확률은 {sides}분율이고, 난수 칸에는 d{sides}의 눈을 적습니다.",
)
_GAINS = Text("▶ The party gains {exp} exp and {money} money.", "▶ 파티가 경험치 {exp}, 돈 {money:을/를} 얻습니다.")
_UNCOUNTED = Text("(A row with ⚠ isn't counted.)", "(⚠ 표시가 있는 줄은 뺐습니다.)")
_CHANCE = Text("true chance {whole}.{tenths}%", "실제 확률 {whole}.{tenths}%")
_DROPPED = Text("Dropped ({roll} < {chance})", "드롭! ({roll} < {chance})")
_KEPT = Text("No drop ({roll} ≥ {chance})", "드롭 없음({roll} ≥ {chance})")
_NO_DROP = Text("(no drop chance: draw ignored)", "(드롭 확률이 없어 난수 무시)")


def add_timeline(box: Toolbox) -> None:
    """Adds the gauges and timeline tabs. A sheet can't loop, so each row solves for when every gauge is next full."""
    table_rows = box.book.campaign.roster[:_MOST_FIGHTERS] if box.book.with_roster else _FIGHTERS
    seats = range(1, min(max(_LEAST_FIGHTERS, len(table_rows) + _SPARE_ROWS), _MOST_FIGHTERS) + 1)
    hint = _GAUGES_HINT(sides=box.book.settings["start_modulus"])
    gauges = Entries(box, "gauges", Term("gauges", "게이지"), hint, _GAUGES, len(seats))
    gauges.let(ready="ok and name.typed and faction and ap.typed", unready="filled and not ready", pace="ap")
    gauges.let(healthy="max(poisoned, stopped)", while_slow="slowed * (healthy - stopped)")
    gauges.let(rank=f"row + (faction = 2) * {_MOST_FIGHTERS}")
    gauges.close(table_rows, [("not ready", Say(_UNFINISHED))])

    view = View(box, "timeline", Term("timeline", "행동 순서"), _TIMELINE_HINT, _ACTIONS, height=4 * len(seats))
    for seat in seats:
        _add_fighter(view, seat)
    view.let(best=f"max({', '.join(f'claim{seat}' for seat in seats)})")
    view.let(who=f"if(best and tick < {_NEVER}, (best % {_RANKS} - 1) % {_MOST_FIGHTERS} + 1, 0)")
    view.carry(
        tick=f"max(before.tick, min({', '.join(f'due{seat}' for seat in seats)}))",
        **{f"acts{seat}": f"before.acts{seat} + (who = {seat})" for seat in seats},
    )
    each = [
        (f"who and gauges.n{n}.ready", Say(_GAUGE_OF, name=name_at("gauges", str(n)), gauge=f"gauge{n}")) for n in seats
    ]
    notes = [("row = 1 and not who", Say(_NOBODY_DUE)), ("row = 1 and gauges.sum.unready", Say(_LEFT_OUT))]
    view.column(tables.TICK, 5, "tick", "who")
    view.column(Text("acts", "차례"), 11, [("who", Say(_WHO, name=name_at("gauges", "who")))])
    view.column(Text("every gauge", "모두의 게이지"), 35, [*each, *notes], between=" · ")
    view.close()


def _add_fighter(view: View, seat: int) -> None:
    """Adds one fighter's formulas. Their gauge is still until tick `stopped`, slow until `healthy`, then normal."""
    its, spent, need = f"gauges.n{seat}", f"threshold * before.acts{seat}", f"need{seat}"
    formulas = {
        "need": f"{spent} + threshold - {its}.gauge",
        "due": f"if(not {its}.ready, {_NEVER}, if({need} <= 0, {its}.stopped,"
        f" if({need} <= {its}.while_slow, {its}.stopped + ceil({need} / max(1, {its}.slowed)),"
        f" if({its}.ap, {its}.healthy + ceil(({need} - {its}.while_slow) / max(1, {its}.ap)), {_NEVER}))))",
        "gauge": f"{its}.gauge + {its}.slowed * (clamp(tick, {its}.stopped, {its}.healthy) - {its}.stopped)"
        f" + {its}.ap * max(0, tick - {its}.healthy) - {spent}",
        "claim": f"if(due{seat} <= tick, gauge{seat} * {_RANKS} + {its}.rank, 0)",  # the gauge, and then the tie-break
    }
    view.let(**{f"{name}{seat}": source for name, source in formulas.items()})


def add_rewards(box: Toolbox) -> None:
    book, columns = box.book, (_NAME, *tables.WINNINGS, tables.DROP_CHANCE, _DRAW)
    table_rows = [row for row in book.campaign.roster if row[terms.FACTION] == tables.ENEMY and book.with_roster]
    rows = max(_LEAST_ENEMIES, len(table_rows) + _SPARE_ROWS)
    hint = _REWARDS_HINT(sides=book.settings["drop_modulus"])
    rewards = Entries(box, "rewards", Term("rewards", "보상"), hint, columns, rows)
    rewards.let(drop_roll="draw % drop_modulus", rate="drop_chance", modulus="drop_modulus", wrong="filled and not ok")
    rewards.let(per_mille=f"round(passing * 1000 / {stream.RANDS})", drawn="draw.typed and drop_chance.typed")
    for field in tables.WINNINGS:
        rewards.let(**{f"counted_{field.key}": f"ok * {field.key}"})
        rewards.variant(f"all_{field.key}", total=f"rewards.sum.counted_{field.key}")
    results = [
        ("drop_chance and not draw.typed", Say(_CHANCE, whole="floor(per_mille / 10)", tenths="per_mille % 10")),
        ("drawn and drops", Say(_DROPPED, roll="drop_roll", chance="drop_chance")),
        ("drawn and not drops", Say(_KEPT, roll="drop_roll", chance="drop_chance")),
        ("draw.typed and not drawn", Say(_NO_DROP)),
    ]
    gains = Say(_GAINS, exp="all_exp.gained", money="all_money.gained")
    rewards.close(table_rows or _ENEMIES, results, [("1", gains), ("rewards.sum.wrong", Say(_UNCOUNTED))])

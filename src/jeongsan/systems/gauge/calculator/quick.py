"""The quick tab: one blow, with ordinary dice for its draws.

A draw counts only by its remainder, so a die with as many sides as the divisor stands in for it. Its highest face
leaves 0, just as it does when it is typed in the log.
"""

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import ATTACKER, DEFENDER, ActionChoice, QuickTab, wording
from jeongsan.calculator.quick.declared import HP
from jeongsan.calculator.quick.moves import MOST_ACTIONS
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Field
from jeongsan.formula.ratios import Ratio
from jeongsan.systems.gauge import blows, settings, stream, tables
from jeongsan.wording import Term, Text

RELATIONS = tuple(
    Term(f"{n} {en}", f"{n} {ko}", str(n), en, ko)
    for n, (en, ko) in enumerate(
        (("front", "정면"), ("front side", "앞 대각"), ("side", "옆"), ("rear side", "뒤 대각"), ("behind", "등 뒤"))
    )
)
HIT_RATE = Term("hit rate", "명중률")
_RELATION = Field(
    Term("relation", "방향"), Choice(*RELATIONS), Text("Where the attacker stands.", "대상의 어느 쪽에서 치는지.")
)
_VERDICT = Text("result", "판정")
_COUNTER = tables.COUNTER._replace(
    default="", help=Text("For the next tab: its row, 1 to 3, or 0.", "다음 탭의 반격률에만 씁니다. 1~3, 없으면 0.")
)
_NOT_FOR_THIS = Text(
    "⚠ Clear strength, weight and blow element, or choose 'skill' as the action.",
    "⚠ 위력, 칸 가중치, 스킬 속성을 비우거나 행동에서 '스킬'을 골라 주세요.",
)
_ROLL = Text("roll ", "굴림 ")
_ANOTHER_SKILL = Term("skill", "스킬")  # in a command, it means the user's own
_OF_A_SKILL = (
    settings.STRENGTH._replace(help=Text("Only for a skill that isn't listed.", "목록에 없는 스킬일 때만.")),
    tables.WEIGHT._replace(help=Text("Only for a skill that isn't listed.", "목록에 없는 스킬일 때만.")),
    tables.ELEMENT._replace(key=Term("blow_element", "스킬_속성"), default=""),
)
_LABELS = {
    "party": "파티",
    "target_element": "대상_속성",
    "pairing": "상성표의_칸",
    "hit_rate": "명중률",
    "hits": "명중함",
    "critical_hit": "치명타_명중",
    "weak": "약타",
    "weak_blow": "약타_명중",
    "damage_modulus": "피해_난수_폭",
    "blow": "방향_전_피해",
    "relation_rate": "방향_배율",
    "faced": "방향_후_피해",
    "damage": "피해",
    "left": "남은_HP",
    "all_dice": "명중할_때의_다이스_수",
    "enough": "필요한_다이스_수",
    **{f"{name}_draw": f"{purpose.ko}_다이스" for name, purpose, _ in blows.DRAWS},
    **{f"{name}_roll": f"{purpose.ko}_굴림" for name, purpose, _ in blows.DRAWS},
}
_DICE = Text(
    "Roll ordinary dice: the highest face counts as 0, and a miss needs only the first. The game's own draws "
    "(0 to 32767) work too. A status or a counter takes a further roll, which isn't worked out here.",
    "보통 다이스를 굴리면 됩니다. 가장 높은 눈은 0으로 치고, 빗나가면 첫 다이스만 씁니다. 원작의 난수(0~32767)를 "
    "적어도 됩니다. 상태이상과 반격은 따로 굴리며, 이 탭에서는 계산하지 않습니다.",
)


class QuickBlow:
    """The tab, and in `sums` the blow's formulas."""

    def __init__(self, book: Calculator) -> None:
        self.tab = tab = QuickTab(book, [{**row, terms.HP: None} for row in book.campaign.roster], _LABELS)
        tab.hints.append(_DICE)
        self._skills = [row for row in book.campaign.skills if row[terms.EFFECT] == terms.DAMAGE][:MOST_ACTIONS]
        names = [terms.ATTACK, *(Term(row[terms.NAME]) for row in self._skills), _ANOTHER_SKILL]
        self._moves = ActionChoice(tab, ATTACKER, wording.ATTACK_DICE, names)
        self.sums = tab.sums().let(faction=tab.ask(ATTACKER, tables.SIDE), party="faction = 0")
        self.sums.let(relation=tab.ask(ATTACKER, _RELATION), dealt="if(hits, damage, 0)")
        for stat in (*tables.STATS, tables.ELEMENT):
            for side, prefix in ((ATTACKER, ""), (DEFENDER, "target_")):
                self.sums.given[prefix + stat.key] = tab.ask(side, stat._replace(default=""))
        self.counter = tab.ask(DEFENDER, _COUNTER)
        tab.kept.append(self.counter.top)
        self._add_technique()
        self._add_tables()
        self._add_draws()
        self._want_stats()
        self._add_results()

    def _add_technique(self) -> None:
        """The strength, weight and element of a plain attack, of a listed skill, or as typed for any other."""
        tab, (plain, *listed, other) = self.tab, self._moves.sums
        stats = {stat.key: self.sums[stat.key] for stat in tables.STATS}
        plain.let(strength="attack_strength", weight="default_weight", blow_element=self.sums["element"])
        for sums, row in zip(listed, self._skills, strict=True):
            weight = "default_weight" if row["weight"] is None else row["weight"]
            sums.let(**stats, strength=row[terms.AMOUNT], weight=weight, blow_element=row["element"])
        for field in _OF_A_SKILL:
            other.given[field.key] = tab.ask(ATTACKER, field)
            self.sums.given[field.key] = self._moves.pick_named(field.key, field.key)
        typed = "&".join(tab.input_of(other[field.key]).typed for field in _OF_A_SKILL)
        tab.mistakes.append((f'AND({typed}<>"",{other.gate}="")', tab.cells.words(_NOT_FOR_THIS)))

    def _add_tables(self) -> None:
        tab, sums, rules = self.tab, self.sums, self.tab.book.settings
        sums.let(pairing=f"blow_element * {len(tables.ELEMENTS)} + target_element")
        affinities = [rate for row in settings.AFFINITIES for rate in rules[row.key]]
        sums.let(affinity=tab.entry(settings.AFFINITY.key, affinities, sums["pairing"].top))
        for name, table in (("relation_bonus", settings.FACING_HIT), ("relation_rate", settings.FACING_DAMAGE)):
            sums.given[name] = tab.entry(sums.label(name), rules[table.key], sums["relation"].top)

    def _add_draws(self) -> None:
        """All the dice that a hit needs are asked for at once."""
        sums, roll = self.sums, self._moves.roll_for_all(self.sums)
        on_a_hit = self.tab.sums().let(hits=1, weak=lambda: sums["weak"])
        for name, _, when in blows.DRAWS:
            rolled = on_a_hit[when].top if when else "1"
            face = roll.take(sums.label(f"{name}_draw"), sums[f"{name}_modulus"].top, rolled, range(stream.RANDS))
            sums.given[f"{name}_draw"], sums.given[f"{name}_roll"] = Ratio(face), f"{name}_draw % {name}_modulus"
        roll.enough = sums.let(all_dice=Ratio(roll.count), enough="if(hits, all_dice, 1)")["enough"].top

    def _want_stats(self) -> None:
        """The party's formulas and an enemy's read different stats, so only the attacker's side's are asked for."""
        tab, faction = self.tab, self.sums["faction"].top
        tab.want(faction)
        for place, side in enumerate(tables.SIDES.options):
            sums = tab.sums().let(**self.sums.given | {"party": int(side == tables.PARTY)})
            sums.let(**{f"{name}_draw": 0 for name, _, _ in blows.DRAWS})
            gate = tab.cells.step(wording.CHOSEN(what=side), f'IF({faction}={place},1,"")')
            tab.want(sums["hit_rate"].top + sums["damage"].top, gate)

    def _add_results(self) -> None:
        tab, sums, hp = self.tab, self.sums, self.tab.ask(DEFENDER, HP)
        hits, critical, dealt = (sums[name].top for name in ("hits", "critical_hit", "dealt"))
        verdicts = (f"{hits}=0", wording.MISS), (f"{critical}=1", wording.CRITICAL), (f"{critical}=0", wording.HIT)
        tab.show(HIT_RATE, sums["hit_rate"].top, wanted=False)
        tab.show(_VERDICT, None, *verdicts)
        tab.show(wording.DAMAGE, dealt, wanted=False)
        verdict = [tab.says(word, when=test) for test, word in verdicts]
        left = tab.hp_left(hp, sums.let(hp=hp, left="max(0, hp - dealt)")["left"])
        command = self._moves.command(tab.names[DEFENDER], f'{sums["relation"].top}&""')
        rolled = tab.says(HIT_RATE, sums["hit_rate"].top, '", "', tab.cells.words(_ROLL), sums["hit_roll"].top)
        damage = f'IF({hits}=1,{tab.worked(wording.DAMAGE, sums, "blow", dealt)},"")'
        tab.line([*self._moves.ready, sums["relation"].top], command, rolled, verdict, damage, left)
        tab.conclude(dealt, verdict, tab.says(wording.DAMAGE, dealt), left)

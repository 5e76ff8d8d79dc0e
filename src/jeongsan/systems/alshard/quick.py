"""The calculator's quick tab: a weapon's attack, its evasion and its damage."""

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import ATTACKER, DEFENDER, ActionChoice, QuickTab, Sums, wording
from jeongsan.calculator.quick.declared import HP, roll_for
from jeongsan.calculator.quick.inputs import Fighter
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import SIGNED, Field, Number
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula.ratios import Ratio
from jeongsan.systems.alshard import combat, settings, tables, words
from jeongsan.wording import Term, Text

_STATS = {str(field.key): field._replace(default="") for field in tables.ROSTER}
_MODIFIER = Field(Term("modifier", "판정_수정"), SIGNED, Text("Added to the check.", "판정에 더하는 값."), "0")
_MORE_DAMAGE = Field(
    Term("damage_modifier", "피해_수정"), SIGNED, Text("Added to the damage.", "피해에 더하는 값."), "0"
)
_HIT_CHECK, _EVASION = Term("hit check", "명중 판정"), Term("evasion", "회피 판정")
_DAMAGE_DICE, _DAMAGE_ROLL = Text("damage dice", "피해 다이스"), Text("damage roll", "피해 굴림")
_LABELS = {
    "critical_at": "크리티컬치",
    "fumble_at": "펌블치",
    "is_critical": "크리티컬",
    "is_fumble": "펌블",
    "asks": "방어가_필요함",
    "magical": "마법_공격",
    "forced": "가호로_바뀜",
    "defends": "방어함",
    "attack_total": "공격_달성치",
    "attack_critical": "공격_크리티컬",
    "attack_fumble": "공격_펌블",
    "defence_total": "방어_달성치",
    "defence_critical": "방어_크리티컬",
    "defence_fumble": "방어_펌블",
    "higher": "공격이_높음",
    "beats_defence": "방어를_넘음",
    "hits": "명중",
    "under_way": "공격_중",
    "uses_skill": "특기_사용",
    "critical_bonus": "크리티컬_추가_피해",
    "base_damage": "기본_피해",
    "damage_total": "피해_굴림",
    "magic": "마법_판정치",
    "resist": "항마치",
}
_AS_THEY_ARE = Text(
    "Type each stat with its equipment and boosts. Skills and blessings are not worked out here.",
    "능력치는 장비와 강화를 반영한 값으로 적습니다. 특기와 가호는 이 탭에서 계산하지 않습니다.",
)


def quick_tab(book: Calculator) -> QuickTab:
    tab = QuickTab(book, [_fighter(row) for row in book.campaign.roster], _LABELS)
    tab.hints.append(_AS_THEY_ARE)
    hit, evade = tab.ask(ATTACKER, _STATS["hit"]), tab.ask(DEFENDER, _STATS["evade"])
    power, armor = tab.ask(ATTACKER, _STATS["attack"]), tab.ask(DEFENDER, settings.ARMOR)

    attacks = ActionChoice(tab, ATTACKER, wording.ATTACK_DICE, [terms.ATTACK])
    attack = _ask_check(attacks).let(hit=hit, asks=combat.ATTACK.asks)
    roll_for(attacks.rolls[0], combat.ATTACK)
    tab.show(_HIT_CHECK, attack["check_total"].top)
    command = attacks.command(tab.names[DEFENDER], tab.input_of(attack["modifier"]).typed)
    missed = tab.says(wording.MISS, when=f"{attack['asks'].top}=0")
    tab.line(attacks.ready, command, _said(tab, _HIT_CHECK, attack), missed)

    answers = ActionChoice(tab, DEFENDER, wording.DEFENCE_DICE, [words.DEFEND, terms.PASS], attack["asks"].top)
    defence = _ask_check(answers).let(evade=evade, magical=0, forced=0)
    defence.let(attack_total=attack["check_total"], attack_critical=attack["is_critical"])
    roll_for(answers.rolls[0], combat.DEFEND)
    undefended = answers.sums[1].let(**combat.TAKE_THE_HIT.steps)
    hits = answers.pick(wording.HIT, [defence["hits"], undefended["hits"]])
    tab.show(_EVASION, defence["check_total"].top, (f"OR({attack['asks'].top}=0,{answers.place}=1)", wording.NOTHING))
    verdict = [tab.says(word, when=f"{hits.top}={n}") for n, word in enumerate((wording.MISS, wording.HIT))]
    modifier = f'IF({answers.place}=0,{tab.input_of(defence["modifier"]).typed},"")'
    tab.line(answers.ready, answers.command(value=modifier), _said(tab, _EVASION, defence), verdict)

    _add_damage(tab, hits, attack["is_critical"], power, armor, verdict)
    return tab


def _add_damage(tab: QuickTab, hits: Ratio, critical: Ratio, power: Ratio, armor: Ratio, verdict: list[str]) -> None:
    blows = ActionChoice(tab, ATTACKER, _DAMAGE_DICE, [words.DAMAGE_ROLL], hits.top)
    blow = blows.sums[0].let(under_way=1, uses_skill=0, attack_critical=critical, attack=power)
    blow.let(modifier=tab.ask(ATTACKER, _MORE_DAMAGE))
    roll_for(blows.rolls[0], combat.DAMAGE)
    hp = tab.ask(DEFENDER, HP)
    landing = tab.sums().let(rolled=blow["damage_total"], armor=armor, hp=hp, hits=hits, dealt="if(hits, hurt, 0)")
    tab.want(landing["hurt"].top, blow.gate)
    tab.show(wording.DAMAGE, landing["dealt"].top, wanted=False)
    rolled = tab.worked(_DAMAGE_ROLL, blow, "weapon_damage", blow["damage_total"].top)
    outcome = [tab.worked(wording.DAMAGE, landing, "damage", landing["hurt"].top), tab.hp_left(hp, landing["hp_hurt"])]
    tab.line(blows.ready, blows.command(value=tab.input_of(blow["modifier"]).typed), rolled, outcome)
    tab.conclude(landing["dealt"].top, verdict, outcome)


def _ask_check(moves: ActionChoice) -> Sums:
    tab, sums = moves.tab, moves.sums[0]
    for key in (words.CRITICAL, words.FUMBLE):
        usual = str(tab.book.settings[f"default_{key}"])
        sums.given[f"{key}_at"] = tab.ask(moves.side, _STATS[key]._replace(kind=Number(-99), default=usual))
    return sums.let(modifier=tab.ask(moves.side, _MODIFIER))


def _said(tab: QuickTab, label: Term, check: Sums) -> list[str]:
    verdicts = (tab.says(word, when=f"{check[f'is_{word}'].top}=1") for word in (words.CRITICAL, words.FUMBLE))
    return [tab.worked(label, check, "check_total"), *verdicts]


def _fighter(row: TableRow) -> Fighter:
    """Armour that depends on the type of damage is asked for."""
    armor = row[words.ARMOR]
    return {**row, terms.HP: None, words.ARMOR: None if armor.by_type else armor.general}

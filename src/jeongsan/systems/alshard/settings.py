"""Every number and formula of the game."""

from jeongsan import limits
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import formula, given, number
from jeongsan.engine.schema.kinds import Field, Flag, Formulas
from jeongsan.systems.alshard import words
from jeongsan.wording import Term, Text

_LOW = -limits.NUMBER
DICE = given(terms.DICE, "The sum of the dice.", "다이스의 합.")
STAT = given(Term("stat", "판정치"), "The stat that the check uses.", "판정에 쓰는 능력치.", _LOW)
MODIFIER = given(Term("modifier", "수정"), "The modifier.", "수정치.", _LOW)
INITIATIVE = given(words.INITIATIVE, "Higher acts first, and moves further.", "높을수록 먼저, 멀리 움직입니다.", _LOW)
ATTACK = given(words.ATTACK, "Added to a weapon's damage.", "무기 피해에 더하는 값.", _LOW)
BODY = given(words.BODY, "HP after a break. At 0 they can't break.", "브레이크한 뒤의 HP. 0이면 브레이크 불가.")
AMOUNT = given(Term("amount", "수치"), "The skill's amount.", "특기의 수치.", _LOW)
ROLLED = given(Term("rolled", "피해_굴림"), "The damage rolled.", "굴린 피해.", _LOW)
ARMOR = given(words.ARMOR, "The armour against that damage type.", "그 속성에 대한 방어 수정.", _LOW)
POISON = given(words.POISON, "The poison's strength.", "사독의 강도.")


def _dice(key: Term, source: str, en: str, ko: str) -> Field:
    return Field(key, Formulas(dice=True), Text(en, ko), source, "rulebook")


DEFAULT_MP = number(
    Term("default_mp", "기본_MP"), 10, "assumed", "Maximum MP where the roster gives none.", "명단에 없을 때의 최대 MP."
)
_MOVE_RANGE = formula(
    Term("move_range", "이동_거리", "전투 이동 거리"),
    "initiative + 5",
    (INITIATIVE,),
    "rulebook",
    "Metres in one move.",
    "전투 이동으로 가는 거리(m).",
)

SETTINGS = (
    fields.HIDE_NPCS,
    fields.default_hp(30, "assumed"),
    DEFAULT_MP,
    _dice(Term("check_dice", "판정_다이스"), "2d6", "The dice of a check.", "판정에 굴리는 다이스."),
    formula(
        Term("check_total", "달성치"),
        "dice + stat + modifier",
        (DICE, STAT, MODIFIER),
        "rulebook",
        "The total of a check.",
        "판정의 달성치.",
    ),
    number(
        Term("default_critical", "기본_크리티컬", "critical", "크리티컬"),
        12,
        "rulebook",
        "Dice of this or more are a critical, where the roster gives no number.",
        "명단에 없을 때, 다이스 합이 이 값 이상이면 크리티컬.",
    ),
    number(
        Term("default_fumble", "기본_펌블", "fumble", "펌블"),
        2,
        "rulebook",
        "Dice of this or less are a fumble, where the roster gives no number.",
        "명단에 없을 때, 다이스 합이 이 값 이하이면 펌블.",
    ),
    Field(
        Term("defender_wins_ties", "동점_방어_우선"),
        Flag(),
        Text("An attack misses when the totals are equal.", "달성치가 같으면 공격이 빗나갑니다."),
        "yes",
        "ruling",
    ),
    _MOVE_RANGE,
    formula(
        Term("dash_range", "전력_이동_거리"),
        "2 * move_range",
        (INITIATIVE, _MOVE_RANGE),
        "rulebook",
        "Metres in one dash.",
        "전력 이동으로 가는 거리(m).",
    ),
    formula(
        Term("disengage_range", "이탈_거리"),
        "move_range",
        (INITIATIVE, _MOVE_RANGE),
        "rulebook",
        "Metres when disengaging.",
        "이탈할 때 가는 거리(m).",
    ),
    _dice(Term("damage_dice", "피해_다이스"), "1d6", "The dice of a weapon's damage.", "무기 피해에 굴리는 다이스."),
    _dice(
        Term("critical_dice", "크리티컬_다이스"),
        "1d6",
        "Added to the damage of a critical hit.",
        "크리티컬로 명중했을 때 피해에 더하는 다이스.",
    ),
    formula(
        Term("weapon_damage", "무기_피해"),
        "dice + attack + modifier",
        (DICE, ATTACK, MODIFIER),
        "rulebook",
        "The damage roll of a plain attack.",
        "백병·사격 공격의 피해 굴림.",
    ),
    formula(
        Term("skill_damage", "특기_피해", "스킬 피해"),
        "amount + modifier",
        (AMOUNT, ATTACK, MODIFIER),
        "ruling",
        "The damage roll of a skill or an item.",
        "특기나 아이템의 피해 굴림.",
    ),
    formula(
        Term("damage", "피해", "데미지"),
        "rolled - armor",
        (ROLLED, ARMOR),
        "rulebook",
        "What the target takes. It is never below 0.",
        "대상이 받는 피해. 0 아래로 내려가지 않습니다.",
    ),
    formula(
        Term("poison_damage", "사독_피해"),
        "poison",
        (POISON,),
        "ruling",
        "What poison of that strength deals in each cleanup.",
        "그 강도의 사독이 클린업마다 주는 피해.",
    ),
    number(
        Term("default_poison", "기본_사독_강도"),
        1,
        "assumed",
        "The strength of a poison written with no number.",
        "숫자 없이 적은 사독의 강도.",
    ),
    formula(
        Term("break_hp", "브레이크_HP"),
        "body",
        (BODY,),
        "rulebook",
        "HP after a break, up to the maximum.",
        "브레이크한 뒤의 HP. 최대치를 넘지 않습니다.",
    ),
    number(
        Term("rise_hp", "전투_후_HP"),
        1,
        "rulebook",
        "The HP that the down rise with when their battle ends.",
        "전투 불능인 캐릭터가 전투 종료 후 일어날 때의 HP.",
        1,
    ),
    number(
        Term("revive_minimum", "소생_최소_HP"), 1, "ruling", "The least HP after a revival.", "소생한 뒤의 최소 HP.", 1
    ),
    number(
        Term("blessing_uses", "가호_횟수"),
        1,
        "assumed",
        "Uses of a blessing in the whole log, where its row gives none.",
        "횟수를 비운 가호를 기록 전체에서 쓸 수 있는 횟수.",
    ),
)

# One settlement, from the stats, the choices and the dice to the target's HP.
STEPS = {
    "is_critical": "dice >= critical_at",
    "is_fumble": "dice <= fumble_at and not is_critical",
    "succeeds": "is_critical or not is_fumble and check_total >= difficulty",
    "higher": "attack_total > defence_total or attack_total = defence_total and not defender_wins_ties",
    "beats_defence": "not defence_critical and (attack_critical or defence_fumble or higher)",
    "hits": "not attack_fumble and (not defends or beats_defence)",
    "power": "amount + modifier",
    "base_damage": "if(uses_skill, skill_damage, weapon_damage)",
    "damage_total": "base_damage + critical_bonus",
    "hurt": "max(0, damage)",
    "hp_hurt": "max(0, hp - hurt)",
    "hp_healed": "min(max_hp, hp + max(0, amount))",
    "hp_revived": "min(max_hp, max(amount, revive_minimum))",
    "hp_broken": "clamp(break_hp, 1, max_hp)",
    "hp_risen": "min(max_hp, rise_hp)",
}

"""Every number, table and formula of the game."""

from jeongsan import limits
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.fields import formula, given, number
from jeongsan.engine.schema.kinds import SIGNED, Basis, Field, Number, Numbers
from jeongsan.systems.gauge import stream, tables
from jeongsan.systems.gauge.tables import ELEMENTS, RELATIONS
from jeongsan.wording import Term, Text

_LOW = -limits.NUMBER
_RATE = Number(units=("%",))


def _modulus(key: str, label: str, value: int, basis: Basis, en: str, ko: str) -> Field:
    return number(Term(key, label), value, basis, en, ko, 1, stream.RANDS)


def _row(key: Term, values: str, basis: Basis, en: str, ko: str, each: Number = _RATE) -> Field:
    """One row of a table, with a number for each relation or element."""
    return Field(key, Numbers(values.count(",") + 1, each), Text(en, ko), values, basis)


def _worked_out(key: str, label: str, en: str, ko: str) -> Field:
    return given(Term(key, label), en, ko, _LOW)


def _over_stats(key: Term, source: str, en: str, ko: str, *uses: Field) -> Field:
    en += " The form is the rulebook's; which stats it reads is assumed."
    ko += " 식의 모양은 룰북대로이고, 어느 능력치를 읽는지는 가정입니다."
    return formula(key, source, (*uses, *BOTH_STATS), "assumed", en, ko)


def _of_the_target(stat: Field) -> Field:
    help = Text(f"The target's {stat.key}.", f"대상의 {stat.key.ko}.")
    return stat._replace(key=Term(f"target_{stat.key}", f"대상_{stat.key.ko}"), help=help)


# The rulebook doesn't know which stat feeds each term, so every formula may use them all.
BOTH_STATS = (*tables.STATS, *map(_of_the_target, tables.STATS))
RELATION_BONUS = _worked_out("relation_bonus", "방향_보정", "From facing_hit.", "방향_명중 표의 값.")
STRENGTH = _worked_out("strength", "위력", "The skill's strength.", "기술의 위력.")
AFFINITY = _worked_out("affinity", "상성", "From the affinity table.", "상성 표의 값.")
BASE = _worked_out("base", "기본값", "The base damage.", "피해의 기본값.")
SPREAD = _worked_out("spread", "난수항", "The party's random term.", "파티의 난수항.")
DAMAGE_ROLL = given(Term("damage_roll", "피해_굴림"), "The damage draw's remainder.", "피해 난수의 나머지.")
WEAK_ROLL = given(Term("weak_roll", "약타_굴림"), "The weak-blow draw's remainder.", "약타 난수의 나머지.")
IS_CRITICAL = given(Term("is_critical", "치명타"), "1 for a critical.", "치명타이면 1.", high=1)
MAX_HP = given(fields.MAX_HP.key, "The bearer's maximum HP.", "중독된 쪽의 최대 HP.", 1)
TOTAL = given(Term("total", "합계"), "The sum over the enemies.", "적 전체의 합계.")

STATUS_BONUS = number(
    Term("status_bonus", "상태_보정"), 0, "assumed", "Added to an enemy's hit rate.", "적의 명중률에 더하는 값.", _LOW
)
STATUS_RATE = number(
    Term("status_rate", "상태_배율"), 100, "assumed", "Scales an enemy's damage, in %.", "적의 피해에 곱하는 배율(%)."
)

_GAUGE = (
    number(
        Term("threshold", "행동_기준"),
        20,
        "rulebook",
        "The gauge at which a fighter comes due, and what acting costs.",
        "차례가 오는 게이지이자, 행동할 때 빠지는 값.",
        1,
        1000,
    ),
    _modulus(
        "start_modulus",
        "시작_난수_폭",
        20,
        "rulebook",
        "An enemy starts at rand % this.",
        "적의 시작 게이지는 난수 % 이 값.",
    ),
    number(
        Term("poison_growth", "독_증가율"),
        75,
        "rulebook",
        "The percentage of its growth that a poisoned gauge keeps.",
        "독에 걸렸을 때의 게이지 증가율(%).",
        high=100,
    ),
    formula(
        Term("poison_damage", "독_피해"),
        "max(1, max_hp / 16)",
        (MAX_HP,),
        "assumed",
        "What poison takes as its bearer comes due.",
        "차례가 올 때 받는 독 피해.",
    ),
    number(
        Term("clock_factor", "시계_배수"),
        2,
        "rulebook",
        "With the broken clock, the growth is rand % (ap × this).",
        "고장난 시계의 증가량은 난수 % (행동력 × 이 값).",
        2,
        1000,
    ),
    number(Term("sg_growth", "SG_증가"), 1, "rulebook", "SG gained at each tick.", "틱마다 오르는 SG."),
    number(Term("scarf_sg", "스카프_SG"), 1, "rulebook", "More with the angry scarf.", "열받는 스카프로 더 오르는 SG."),
    number(Term("shield_sg", "방패_SG"), 1, "rulebook", "More with the blood shield.", "피의 방패로 더 오르는 SG."),
    number(Term("max_sg", "최대_SG"), 16, "rulebook", "The most SG that a fighter holds.", "SG의 상한."),
)

_HITTING = (
    _over_stats(
        Term("party_hit", "파티_명중률"),
        "clamp(90 + relation_bonus - target_defence + hit - target_evade, 40, 100)",
        "The party's hit rate.",
        "파티의 명중률.",
        RELATION_BONUS,
    ),
    _over_stats(
        Term("enemy_hit", "적_명중률"),
        "clamp(80 + status_bonus + relation_bonus - target_evade + hit, 10, 90)",
        "An enemy's hit rate.",
        "적의 명중률.",
        STATUS_BONUS,
        RELATION_BONUS,
    ),
    STATUS_BONUS,
    _modulus(
        "hit_modulus",
        "명중_난수_폭",
        101,
        "rulebook",
        "A blow hits if rand % this is under the hit rate.",
        "난수 % 이 값이 명중률보다 작으면 명중.",
    ),
    formula(
        Term("critical_rate", "치명타_확률"),
        "critical",
        BOTH_STATS,
        "assumed",
        "The rate of criticals.",
        "치명타가 나는 확률.",
    ),
    _modulus(
        "critical_modulus",
        "치명_난수_폭",
        100,
        "assumed",
        "A hit is critical if rand % this is under that rate.",
        "난수 % 이 값이 치명타 확률보다 작으면 치명타.",
    ),
)

_BLOW = (STRENGTH, tables.WEIGHT, AFFINITY, DAMAGE_ROLL, IS_CRITICAL, BASE, *BOTH_STATS)
_DAMAGE = (
    number(Term("attack_strength", "기본_위력"), 100, "assumed", "A plain attack's strength.", "일반 공격의 위력."),
    number(
        Term("default_weight", "기본_칸_가중치"),
        8,
        "assumed",
        "The weight of a plain attack, and of a skill that gives none.",
        "일반 공격과, 따로 적지 않은 스킬의 칸 가중치.",
    ),
    _over_stats(
        Term("party_base", "파티_기본값"),
        "max(0, (attack - target_defence) * strength / 200)",
        "The party's base damage.",
        "파티의 기본값.",
        STRENGTH,
    ),
    _modulus(
        "party_modulus",
        "파티_난수_폭",
        20,
        "rulebook",
        "The party's damage_roll is rand % this.",
        "파티의 피해_굴림은 난수 % 이 값.",
    ),
    _over_stats(
        SPREAD.key,
        "(damage_roll + 90) * (strength + power * 2) / 100",
        "The party's random term.",
        "파티의 난수항.",
        DAMAGE_ROLL,
        STRENGTH,
    ),
    formula(
        Term("party_damage", "파티_피해"),
        "floor(floor(affinity * (spread + base) / 100) * weight / 8) * if(is_critical, 2, 1)",
        (SPREAD, *_BLOW),
        "rulebook",
        "The party's damage, before facing.",
        "방향 배율을 곱하기 전, 파티의 피해.",
    ),
    _over_stats(
        Term("enemy_base", "적_기본값"),
        "power - floor(target_defence / 2)",
        "An enemy's base damage.",
        "적의 기본값.",
        STRENGTH,
    ),
    number(
        Term("weak_below", "약타_기준"),
        5,
        "rulebook",
        "An enemy's base under this makes a weak blow.",
        "적의 기본값이 이보다 작으면 약타입니다.",
        _LOW,
    ),
    _modulus("weak_modulus", "약타_난수_폭", 5, "rulebook", "weak_roll is rand % this.", "약타_굴림은 난수 % 이 값."),
    formula(
        Term("weak_base", "약타_기본값"),
        "weak_roll + 1",
        (WEAK_ROLL,),
        "rulebook",
        "A weak blow's base.",
        "약타의 기본값.",
    ),
    _modulus(
        "enemy_modulus",
        "적_난수_폭",
        40,
        "rulebook",
        "An enemy's damage_roll is rand % this.",
        "적의 피해_굴림은 난수 % 이 값.",
    ),
    formula(
        Term("enemy_damage", "적_피해"),
        "floor(floor((damage_roll + 40 + if(is_critical, 30, 0)) * base / 100) * status_rate / 100) * affinity / 100",
        (STATUS_RATE, *_BLOW),
        "rulebook",
        "An enemy's damage, before facing.",
        "방향 배율을 곱하기 전, 적의 피해.",
    ),
    STATUS_RATE,
    number(
        Term("damage_cap", "피해_상한"), 1_058_575, "rulebook", "The most damage or healing.", "피해와 회복의 상한."
    ),
)


def _ring(element: int) -> str:
    """Each element but 0 beats the next, and is beaten by the one before."""
    by_distance = (100, 170, 100, 50)
    return ", ".join(str(by_distance[(other - element) % 4] if element and other else 100) for other in ELEMENTS)


FACING_HIT = _row(
    Term("facing_hit", "방향_명중"),
    "0, 8, 15, 23, 30",
    "rulebook",
    "Added to the hit rate at relations 0 (in front) to 4 (behind).",
    "관계 0(정면)부터 4(등 뒤)까지의 명중 보정.",
    SIGNED,
)
FACING_DAMAGE = _row(
    Term("facing_damage", "방향_피해"),
    "100, 110, 120, 135, 150",
    "ruling",
    "The damage in %, at relations 0 to 4. The rulebook has this table, but in neither formula.",
    "관계 0~4의 피해 배율(%). 룰북에 표는 있지만 피해 식에는 빠져 있습니다.",
)
AFFINITIES = tuple(
    _row(
        Term(f"affinity_{element}", f"상성_{element}"),
        _ring(element),
        "assumed",
        f"The damage in % of element {element} against elements 0 to 4.",
        f"{element}번 속성 공격이 0~4번 속성에 주는 피해(%).",
    )
    for element in ELEMENTS
)
COUNTERS = tuple(
    _row(
        Term(f"counter_{row}", f"반격_{row}"),
        rates,
        "assumed",
        f"Counter row {row}, at relations 0 to {RELATIONS[-1]}. Only its ends are the rulebook's.",
        f"반격 {row}번 줄의 관계 0~{RELATIONS[-1]} 확률. 양 끝만 룰북의 값입니다.",
    )
    for row, rates in enumerate(("30, 28, 25, 23, 20", "20, 18, 15, 13, 10", "10, 8, 6, 3, 1"), 1)
)

_AFTERMATH = (
    _modulus(
        "counter_modulus",
        "반격_난수_폭",
        100,
        "assumed",
        "A target strikes back if rand % this is under its rate.",
        "난수 % 이 값이 반격 확률보다 작으면 반격.",
    ),
    _modulus(
        "status_modulus",
        "상태_난수_폭",
        100,
        "rulebook",
        "A status lands if rand % this is under its chance.",
        "난수 % 이 값이 확률보다 작으면 상태이상이 걸립니다.",
    ),
    Field(
        Term("lucky_conditions", "행운_후보"),
        tables.KnownWords(*tables.CONDITIONS),
        Text("What the lucky march picks among.", "행운의 행진이 뽑는 상태이상."),
        "poison, sleep, paralysis",
        "assumed",
    ),
    formula(
        Term("reward", "보상"),
        "total * 145 / 100",
        (TOTAL,),
        "rulebook",
        "What the party gets of the enemies' summed exp, and of their money.",
        "적의 경험치 합계와 돈 합계에서 파티가 받는 값.",
    ),
    _modulus(
        "drop_modulus",
        "드롭_난수_폭",
        1000,
        "rulebook",
        "A drop is left if rand % this is under its chance.",
        "난수 % 이 값이 드롭 확률보다 작으면 드롭.",
    ),
    number(
        Term("auto_limit", "자동_한도"),
        10_000,
        "assumed",
        "The most actions that one auto row plays.",
        "자동 한 행이 진행하는 최대 행동 수.",
        1,
        10_000,
    ),
)

SETTINGS = (
    fields.SEED._replace(
        kind=Number(0, stream.STATES - 1),
        help=Text(
            "The stream's first state, from 0 to 4294967295. Keep it secret, and don't change it once play begins.",
            "난수 줄의 첫 씨앗(0~4294967295). 비밀로 하고, 시작한 뒤에는 바꾸지 마세요.",
        ),
    ),
    fields.HIDE_NPCS,
    fields.default_hp(100, "assumed"),
    *_GAUGE,
    *_HITTING,
    *_DAMAGE,
    FACING_HIT,
    FACING_DAMAGE,
    *AFFINITIES,
    *COUNTERS,
    *_AFTERMATH,
)

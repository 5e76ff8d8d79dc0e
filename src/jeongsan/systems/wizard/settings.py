"""Every number and formula of the game."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import by_the_rulebook, formula, given, number
from jeongsan.engine.schema.kinds import Choice, Field
from jeongsan.engine.telling.factions import FACTIONS
from jeongsan.parts import deadlines, hours, movement, zone_sales
from jeongsan.wording import Term, Text

_MOST_SIDES = 1000
_MOST_POINTS = 100_000

DIE = given(Term("die", "다이스", "눈"), "The face rolled.", "나온 눈.", 1, _MOST_SIDES)
HP = given(terms.HP, "Their HP at the start of the turn.", "턴을 시작할 때의 HP.", 1)
MAX_HP = given(terms.MAX_HP, "Their maximum HP.", "최대 HP.", 1)
ATTACK = given(Term("attack", "공격값", "공격력"), "The sum of the attacks aimed at them.", "자신이 받은 공격값의 합.")
DEFENCE = given(Term("defence", "방어값", "방어력", "defense"), "Their own defence.", "자신의 방어값.")
_ROLL = (DIE, HP, MAX_HP)

BY_HP = Term("hp", "체력", "체력 합산", "HP")
DRAW = Term("draw", "무승부")


def _sides(key: Term, sides: int, en: str, ko: str) -> Field:
    return number(key, sides, "rulebook", f"Sides of the {en} die.", f"{ko} 다이스의 면 수.", 2, _MOST_SIDES)


SETTINGS = (
    FACTIONS,
    fields.default_hp(50, "rulebook"),
    by_the_rulebook(hours.HOURS_START, "22:00"),
    by_the_rulebook(hours.HOURS_END, "23:30"),
    by_the_rulebook(movement.MOVE_RANGE, 2),
    by_the_rulebook(movement.MOVE_MINUTES, 10),
    number(
        movement.ZONE_CAPACITY.key,
        2,
        "rulebook",
        "Most characters of one faction on a zone, or in a battle.",
        "한 구역 또는 한 전투에 들어가는 진영별 최대 인원.",
        1,
    ),
    by_the_rulebook(deadlines.TURN_MINUTES, 7),
    _sides(Term("attack_sides", "공격_다이스_면"), 6, "attack", "공격"),
    _sides(Term("defence_sides", "방어_다이스_면"), 6, "defence", "방어"),
    formula(ATTACK.key, "die", _ROLL, "rulebook", "A normal attack.", "일반 공격."),
    formula(DEFENCE.key, "die", _ROLL, "rulebook", "A normal defence.", "일반 방어."),
    formula(
        Term("damage", "피해", "데미지"),
        "attack - defence",
        (ATTACK, DEFENCE),
        "ruling",
        "What a fighter takes, from the sum of the attacks on them. It is never below 0.",
        "받은 공격값의 합으로 계산하는 피해. 0 아래로 내려가지 않습니다.",
    ),
    _sides(Term("flee_sides", "도주_다이스_면"), 10, "flight", "도주"),
    number(
        Term("flee_target", "도주_목표치"),
        8,
        "rulebook",
        "A flight works on this or more.",
        "이 눈 이상이면 도주 성공.",
    ),
    number(
        Term("flee_from_turn", "도주_가능_턴"),
        2,
        "rulebook",
        "The first turn of a battle in which one may flee.",
        "도주할 수 있는 첫 턴.",
        1,
    ),
    number(
        Term("stronghold_losses", "거점_함락_인원"),
        2,
        "rulebook",
        "Deaths and flights of its owner's, in one battle, that lose a stronghold.",
        "한 전투에서 이만큼 사망하거나 도주하면 중요 거점을 빼앗깁니다.",
        1,
    ),
    Field(
        Term("closing_battle", "미결_전투"),
        Choice(BY_HP, DRAW),
        Text(
            "A battle with no loss on a normal zone, when it is cut short: hp (more HP takes the zone) or draw.",
            "일반 구역의 전투가 사망·도주 없이 끝났을 때: 체력(합이 높은 쪽이 점령) 또는 무승부.",
        ),
        "hp",
        "ruling",
    ),
    _sides(Term("tiebreak_sides", "동점_다이스_면"), 100, "equal-HP", "체력 동점"),
    by_the_rulebook(zone_sales.ZONE_PRICE, 4500),
    zone_sales.BUYS_PER_DAY,
    number(Term("zone_score", "구역_점수"), 1, "assumed", "Points for a zone.", "구역 하나의 점수.", high=_MOST_POINTS),
    number(
        Term("stronghold_multiplier", "거점_배수"),
        3,
        "rulebook",
        "A stronghold is worth this many zones.",
        "중요 거점은 구역 점수의 이 배수입니다.",
        high=_MOST_POINTS,
    ),
    number(
        Term("survivor_score", "생존_점수"),
        1,
        "assumed",
        "Points for a survivor.",
        "생존자 한 명의 점수.",
        high=_MOST_POINTS,
    ),
)

# One fighter's settlement. `amount` is an attack, a defence or a skill's amount; `attack` and `healing` are sums of
# the `power` aimed at the fighter. Then the score, in which `zones` leaves out the strongholds.
STEPS = {
    "power": "max(0, amount)",
    "flight": "die >= flee_target",
    "may_flee": "turn >= flee_from_turn",
    "hurt": "if(attacked, max(0, damage), 0)",
    "hp_after": "clamp(hp - hurt + healing, 0, max_hp)",
    "score": "zones*zone_score + strongholds*stronghold_multiplier*zone_score + survivors*survivor_score",
}

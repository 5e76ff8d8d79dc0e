"""Every number and formula of the game."""

from jeongsan import limits
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.fields import formula, given, number
from jeongsan.engine.schema.kinds import PERCENT, Choice, Field, Formulas, Number, TimeOfDay
from jeongsan.engine.telling.factions import FACTIONS
from jeongsan.parts.searching import INVESTIGATE_SIDES
from jeongsan.wording import Term, Text

ROOK, KNIGHT, BISHOP = PIECES = (Term("rook", "룩"), Term("knight", "나이트"), Term("bishop", "비숍"))
TURN, BATTLE = Term("turn", "턴"), Term("battle", "전투")

_LOW = -limits.NUMBER
DIE = given(Term("die", "다이스"), "The die that is kept.", "채택한 다이스 값.", _LOW)
CRITICAL = given(Term("critical", "크리티컬"), "1 for a critical, or else 0.", "크리티컬이면 1, 아니면 0.", high=1)
ATTACK_STAT = given(Term("attack_stat", "공격력"), "The piece's attack.", "기물의 공격력.", _LOW)
DEFENCE_STAT = given(Term("defence_stat", "방어력", "defense_stat"), "The piece's defence.", "기물의 방어력.", _LOW)
ATTACK_TOTAL = given(Term("attack", "공격_판정"), "The attack's total.", "공격 판정값.", _LOW)
DEFENCE_TOTAL = given(Term("defence", "방어_판정", "defense"), "The defence's total.", "방어 판정값.", _LOW)
CRITICAL_BONUS = number(
    Term("critical_bonus", "크리티컬_보정"), 2, "rulebook", "Added to a critical.", "크리티컬에 더하는 값.", _LOW
)
_ROLL = (DIE, CRITICAL, CRITICAL_BONUS, ATTACK_STAT, DEFENCE_STAT)


def _stats(piece: Term, attack: int, defence: int) -> tuple[Field, ...]:
    attack_key = Term(f"{piece}_attack", f"{piece.ko}_공격력")
    defence_key = Term(f"{piece}_defence", f"{piece.ko}_방어력", f"{piece}_defense")
    return (
        number(attack_key, attack, "rulebook", f"A {piece}'s attack.", f"{piece.ko}의 공격력.", _LOW),
        number(defence_key, defence, "rulebook", f"A {piece}'s defence.", f"{piece.ko}의 방어력.", _LOW),
    )


SETTINGS = (
    FACTIONS,
    fields.default_hp(100, "rulebook"),
    *_stats(ROOK, 5, 5),
    *_stats(KNIGHT, 7, 3),
    *_stats(BISHOP, 3, 7),
    Field(
        Term("roll", "전투_다이스"),
        Formulas(dice=True),
        Text(
            "The dice of an attack or a defence. kh1 keeps the highest one.",
            "공격과 방어에 굴리는 다이스. kh1은 가장 높은 눈 하나를 채택한다는 뜻입니다.",
        ),
        "2d20kh1",
        "rulebook",
    ),
    number(
        Term("critical_face", "크리티컬_눈"),
        20,
        "rulebook",
        "A kept die of this or more is a critical.",
        "채택한 다이스가 이 값 이상이면 크리티컬.",
    ),
    CRITICAL_BONUS,
    formula(
        ATTACK_TOTAL.key,
        "if(critical, die+attack_stat+critical_bonus, die+attack_stat)",
        _ROLL,
        "rulebook",
        "An attack's total.",
        "공격 판정값.",
    ),
    formula(
        DEFENCE_TOTAL.key,
        "if(critical, die+defence_stat+critical_bonus, die+defence_stat)",
        _ROLL,
        "rulebook",
        "A defence's total.",
        "방어 판정값.",
    ),
    formula(
        Term("damage", "피해", "데미지"),
        "attack - defence",
        (ATTACK_TOTAL, DEFENCE_TOTAL),
        "ruling",
        "What each attack does. It is never below 0.",
        "공격 하나가 주는 피해. 0 아래로 내려가지 않습니다.",
    ),
    Field(
        Term("pawn_recovery", "폰_회복"),
        PERCENT,
        Text(
            "The percentage of maximum HP that one is left with when their pawn dies. At least 1 HP.",
            "폰이 대신 죽은 뒤의 HP(최대치의 %). 적어도 1은 남습니다.",
        ),
        "100",
        "assumed",
    ),
    number(
        Term("forced_return_damage", "강제귀환_피해", "forced_return", "forced_return_threshold"),
        40,
        "rulebook",
        "This much damage at once sends one outside. 0 turns it off.",
        "한 번에 이만큼 피해를 받으면 바깥으로 강제귀환합니다. 0이면 강제귀환이 없습니다.",
    ),
    Field(
        Term("forced_return_window", "강제귀환_범위"),
        Choice(TURN, BATTLE),
        Text(
            "What 'at once' means: turn (one settlement or adjustment), or battle (all the damage of a battle).",
            "'한 번에'의 범위: 턴(정산이나 조정 한 번) 또는 전투(한 전투에서 받은 피해 전부).",
        ),
        "turn",
        "ruling",
    ),
    number(
        Term("knight_forward", "나이트_직진"),
        2,
        "rulebook",
        "Squares that a knight goes ahead.",
        "나이트가 직진하는 칸 수.",
        1,
    ),
    number(
        Term("knight_aside", "나이트_꺾기"),
        1,
        "rulebook",
        "Squares that it then goes aside.",
        "그 뒤 옆으로 가는 칸 수.",
    ),
    INVESTIGATE_SIDES,
    Field(
        Term("investigate_chance", "조사_성공률"),
        Number(units=("%",)),
        Text("An investigation succeeds at or under this.", "이 눈 이하이면 조사 성공."),
        "50",
        "assumed",
    ),
    Field(
        Term("capture_seconds", "점령_초"),
        Number(0, 7 * 86_400, units=("초", "s", "sec", "seconds")),
        Text("The seconds that it takes to capture an enemy's square.", "적의 구역을 점령하는 데 걸리는 시간(초)."),
        "60",
        "rulebook",
    ),
    number(
        Term("capture_reward", "점령_보상"),
        10,
        "rulebook",
        "Shillings paid to the faction for each capture.",
        "점령할 때마다 진영이 받는 실링.",
    ),
    Field(
        Term("night_ends", "하루_기준_시각"),
        TimeOfDay(),
        Text(
            "For the announcement, rows before this time belong to the night before.",
            "공지에서는 이 시각 전의 기록을 전날 밤의 일로 셉니다.",
        ),
        "06:00",
        "assumed",
    ),
)

# One settlement, from a fighter's piece (its place in PIECES, from 0) and die to their HP, pawn and forced return.
# `hurt` is the sum of the `hit`s on them, and `taken` what they took earlier in the battle.
STEPS = {
    "attack_stat": "if(piece = 0, rook_attack, if(piece = 1, knight_attack, bishop_attack))",
    "defence_stat": "if(piece = 0, rook_defence, if(piece = 1, knight_defence, bishop_defence))",
    "critical": "die >= critical_face",
    "hit": "max(0, damage)",
    "all_hits": "pending + hit",
    "whole_battle": "forced_return_window.battle",
    "pawn_dies": "pawn and hp > 0 and hurt >= hp",
    "pawn_after": "pawn and not pawn_dies",
    "hp_after": "if(pawn_dies, max(1, floor(max_hp * pawn_recovery / 100)), max(0, hp - hurt))",
    "sent_outside": "forced_return_damage > 0 and hurt > 0 and hp_after > 0"
    " and hurt + if(whole_battle, taken, 0) >= forced_return_damage",
    "hp_healed": "min(max_hp, hp + max(0, healing))",
}

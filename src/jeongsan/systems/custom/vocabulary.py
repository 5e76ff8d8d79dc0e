"""The words of the custom system. People's workbooks depend on them: rename nothing."""

from jeongsan.engine.schema import terms
from jeongsan.own_rules import words as own
from jeongsan.wording import Term

SUCCESS, INFLICTS_IF, LIKE = own.SUCCESS, own.INFLICTS_IF, own.LIKE
COOLDOWN, COOLDOWNS = own.COOLDOWN, own.COOLDOWNS

# Settings.
STATS = Term("stats", "능력치", "스탯")
LOOKUPS = Term("lookups", "환산표")
DERIVED = Term("derived", "파생_능력치", "derived_stats", "파생")
POOL = Term("pool", "자원")
DEFAULT_POOL = Term("default_pool", "기본_자원")
REGAIN = Term("regain", "자원_회복")
TURNS = Term("turns", "턴_방식", "turn_order", "턴_순서")
TEAM_TURNS = Term("team_turns", "단체전_턴_방식")
SPEED = Term("speed", "속도")
SPEED_TIES = Term("speed_ties", "속도_동점")
BATTLE_MINUTES = Term("battle_minutes", "전투_제한_시간")
BATTLE_ROUNDS = Term("battle_rounds", "전투_제한_턴")
DECIDED_BY = Term("decided_by", "판정_기준")
ORDER = Term("order", "정산_순서")
DAMAGE = Term("damage", "피해", "데미지", "대미지")
SHIELDS_ADD = Term("shields_add", "보호막_중첩")
ON_FALL = Term("on_fall", "전투_불능_메시지")
ON_VICTORY = Term("on_victory", "승리_메시지")
POINTS_PER_TURN = Term("points_per_turn", "턴당_행동력")
OUT_IF = Term("out_if", "탈락_조건")
WINS_IF = Term("wins_if", "승리_조건")
HP_BANDS = Term("hp_bands", "HP_묘사")
PURSE = Term("purse", "화폐")
CONQUEST = Term("conquest", "점령_방식", "점령")
POSITIONS = Term("positions", "위치_공개")
MEETINGS = Term("meetings", "조우_전투")
GRID = Term("grid", "격자")

PERSONAL = Term("personal", "개인")
BY_ACTIONS = Term("actions", "행동")
HIDDEN = Term("hidden", "비공개")
OPEN = Term("open", "공개")
SQUARE = Term("square", "사각")
HEX = Term("hex", "육각")

# Columns of the skills table.
FORMULAS = own.FORMULAS
CRITICAL = Term("critical", "치명타_조건", "치명타")
COUNTER = Term("counter", "반격")
SELF = Term("self", "자신")
REACTIONS = Term("reactions", "반응")
INFLICTS = own.INFLICTS
DURATION = own.DURATION
SKIPS = own.SKIPS
ON_SUCCESS = Term("on_success", "성공_메시지")
ON_FAILURE = Term("on_failure", "실패_메시지")
ON_CRITICAL = Term("on_critical", "치명타_메시지")
USABLE = own.USABLE
POINTS = Term("points", "행동력")
LANDS = Term("lands", "정산_순번")
WORTH = Term("worth", "가치")
OUTSIDE = own.OUTSIDE
ANYWHERE = own.ANYWHERE
NONE = Term("none", "없음", "no", "x", "불가")

# Effects.
SHIELD = Term("shield", "보호막")
COVER = Term("cover", "엄호")
BUFF = Term("buff", "강화", "버프")
DEBUFF = Term("debuff", "약화", "디버프")
DODGE = Term("dodge", "회피")
CONDITION = Term("condition", "상태", "상태 이상", "status", "status effect")
OTHER = own.OTHER

HEALING_FIRST = (terms.HEAL, SHIELD, BUFF, COVER, DEBUFF, terms.DAMAGE)
HOSTILE = (terms.DAMAGE, DEBUFF)
ANSWERS = (terms.GUARD, DODGE)
EFFECTS = (terms.DAMAGE, terms.HEAL, SHIELD, COVER, BUFF, DEBUFF, terms.FLEE, *ANSWERS, CONDITION, OTHER)
WITHOUT_A_BATTLE = (terms.DAMAGE, terms.HEAL, BUFF, DEBUFF, OTHER)

# Names in formulas. They avoid attack, defence and critical, which organisers want for their own stats.
AMOUNT = Term("amount", "수치")
IS_SUCCESS = Term("is_success", "성공_여부")
IS_CRITICAL = Term("is_critical", "치명타_여부")
IS_INFLICTED = Term("is_inflicted", "부여_여부")
COUNTER_AMOUNT = Term("counter_amount", "반격_수치")
INCOMING = Term("incoming", "공격값")
BLOCKED = Term("blocked", "방어값")
# The columns that hold a formula, in the order that their dice are rolled, and the name of each one's result.
RESULTS = {
    SUCCESS: IS_SUCCESS,
    terms.AMOUNT: AMOUNT,
    CRITICAL: IS_CRITICAL,
    INFLICTS_IF: IS_INFLICTED,
    COUNTER: COUNTER_AMOUNT,
}
TARGET = "target."

# Results.
COVERED_BY = Term("covered_by", "엄호")
BODY = Term("body", "몸_상태")


def of_target(name: Term) -> Term:
    """`target.hp`, in either language."""
    also = (f"{who}.{each}" for who in ("target", "대상", "상대") for each in name.spellings)
    return Term(TARGET + name, f"대상.{name.ko}", *also)

"""The words of an organiser's own rules. People's workbooks depend on them: rename nothing."""

from jeongsan.wording import Term

# Columns and settings.
REQUIRES = Term("requires", "사용_조건", "조건")
CHANGES = Term("changes", "변화")
WHEN = Term("when", "발동", "발동 시점")
TARGETS = Term("targets", "대상")
PREFERS = Term("prefers", "우선_대상")
TARGET_WEIGHT = Term("target_weight", "대상_가중치")
SHARES = Term("shares", "공유")
DAILY = Term("daily", "하루_횟수")
DURATION = Term("duration", "지속")
SKIPS = Term("skips", "행동_불가")
STACKS = Term("stacks", "최대_중첩", "중첩")
STACKED = Term("stacks", "중첩")  # in the results
TAGS = Term("tags", "분류")
CONDITION = Term("condition", "상태", "상태 이상")
USABLE = Term("usable", "사용_장소")
OUTSIDE = Term("outside", "전투 밖")
ANYWHERE = Term("anywhere", "어디서나")
OTHER = Term("other", "기타")
SUCCESS = Term("success", "성공_조건", "성공")
LIKE = Term("like", "기반")
COOLDOWN = Term("cooldown", "쿨타임", "재사용 대기")
INFLICTS_IF = Term("inflicts_if", "부여_조건")
COOLDOWNS = Term("cooldowns", "쿨타임")
FAILED = Term("failed")  # the key of the declared action that a skill takes when its `success` fails
INFLICTS = Term("inflicts", "부여")
ITEM = Term("item")  # the key of the declared action that uses an item
FORMULAS = Term("formulas", "수식")
CLASSES = Term("classes", "직업_목록")
COUNTERS = Term("counters", "변수")
ROSTER_REQUIRES = Term("roster_requires", "명단_조건")
WINS_GAME_IF = Term("wins_game_if", "최종_승리_조건")

# What stands before a dot.
SELF = Term("self", "자신", "actor", "행동자")
TARGET = Term("target", "대상", "상대")
ALLIES = Term("allies", "아군", "ally")
ENEMIES = Term("enemies", "적", "enemy", "적군")
EVERYONE = Term("everyone", "전원", "anyone", "누구나")
VALUE = Term("value", "값")
FALLEN = Term("fallen", "전투 불능", "쓰러진")

# Names that are worked out.
DISTANCE = Term("distance", "거리")
VALUE_DISTANCE = Term("value_distance", "값_거리")
PLACE = Term("place", "순번")
SKILL_COUNT = Term("skills", "스킬_수")
ZONES = Term("zones", "구역_수")
ENEMIES_THERE = Term("enemies", "적_수")
ALLIES_THERE = Term("allies", "아군_수")
HOUR = Term("hour", "시")
MINUTE = Term("minute", "분")
DAMAGE = Term("damage", "피해", "데미지", "대미지", "healing", "회복량")

# What stands before a colon, in place of a test.
ALWAYS = Term("always", "항상")
FAILURE = Term("failure", "실패", "실패 시", "on failure")
QUIETLY = Term("quietly", "조용히")

# Commands: changes that set no number.
SAY = Term("say", "메시지")
REVEAL = Term("reveal", "귓속말")
ANNOUNCE = Term("announce", "공지")
USE = Term("use", "사용")
WIN = Term("win", "승리")
LOSE = Term("lose", "패배", "surrender", "항복")
DRAW = Term("draw", "무승부")
LEAVE = Term("leave", "이탈")
WIN_GAME = Term("win game", "최종 승리")

# What a trigger can wait for.
BATTLE_START = Term("battle start", "전투 시작")
BATTLE_END = Term("battle end", "전투 종료")
VICTORY = Term("victory", "승리")
DEFEAT = Term("defeat", "패배")
ROUND_START = Term("round start", "라운드 시작")
ROUND_END = Term("round end", "라운드 종료")
TURN_START = Term("turn start", "턴 시작")
TURN_END = Term("turn end", "턴 종료")
TIMEOUT = Term("timeout", "시간 초과")
HIT = Term("hit", "적중")
ATTACKED = Term("attacked", "피격", "being hit")
HURT = Term("hurt", "피해 입음")
ALLY_HURT = Term("ally hurt", "아군 피해")
HEALED = Term("healed", "회복 받음")
FALL = Term("fall", "쓰러짐", "전투 불능", "사망")
ALLY_FALLS = Term("ally falls", "아군 쓰러짐")
ENEMY_FALLS = Term("enemy falls", "적 쓰러짐")
KILL = Term("kill", "처치")
MOVE = Term("move", "이동")
ENEMY_MOVES = Term("enemy moves", "적 이동")
ZONE_TAKEN = Term("zone taken", "점령")
MIDNIGHT = Term("midnight", "자정")
ENDS = Term("ends", "종료", "해제")  # after a condition's name
MOMENTS = (
    *(BATTLE_START, BATTLE_END, VICTORY, DEFEAT, ROUND_START, ROUND_END, TURN_START, TURN_END, TIMEOUT),
    *(HIT, ATTACKED, HURT, ALLY_HURT, HEALED, FALL, ALLY_FALLS, ENEMY_FALLS, KILL),
    *(MOVE, ENEMY_MOVES, ZONE_TAKEN, MIDNIGHT),
)
# The moments that give a trigger a target, and those that give it `damage`.
WITH_ANOTHER = (HIT, ATTACKED, HURT, ALLY_HURT, FALL, ALLY_FALLS, ENEMY_FALLS, KILL, ENEMY_MOVES)
WITH_AN_AMOUNT = (HIT, ATTACKED, HURT, ALLY_HURT, HEALED)

# What a condition's duration is counted in.
TURNS = Term("turns", "턴", "turn")
ROUNDS = Term("rounds", "라운드", "round")
HITS = Term("hits", "회 피격", "hit", "피격")
ATTACKS = Term("attacks", "회 공격", "attack", "공격")
MINUTES = Term("minutes", "분", "minute", "min")
HOURS = Term("hours", "시간", "hour")
DAYS = Term("days", "일", "day")
THE_BATTLE = Term("battle", "전투", "전투 동안")
FOREVER = Term("forever", "영구")
UNTIL = Term("until", "까지")  # a time of day

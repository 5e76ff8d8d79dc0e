"""The words of the log's optional `waivers` column. Each sets one of the own rules' guarantees aside, for one row."""

from jeongsan.wording import Term

OVERSPEND = Term("overspend", "초과 사용")  # its price isn't checked first, and a counter stops at its limit
FIXED_MAXIMUM = Term("fixed maximum", "최대치 고정")  # a maximum doesn't follow the stats that it changes
UNOPPOSED = Term("unopposed", "단독 판정")  # in its flight, `target` is the actor
AT_ONCE = Term("at once", "한꺼번에")  # nobody is out, and nothing waits a round, until all that it does is done
REQUIRES_LAST = Term("requires last", "조건 나중에")  # a target's preconditions are tested as late as they can be
EVERY_DIE = Term("every die", "모든 다이스")  # a miss takes the dice of a hit too
LOTS_ASIDE = Term("lots aside", "대상 따로 굴림")  # the dice that pick its target are no part of its own
CLOCK_RUNS = Term("clock runs", "시계 계속")  # it gives no fresh minutes to those who couldn't act
NO_TIMERS = Term("no timers", "타이머 보류")  # the timers that are due wait for a later row
NO_SHOP = Term("no shop", "상점 이전")  # it knows no quantity, and none of `sell`, `shop`, `inventory` and `help`
SAME_GAME = Term("same game", "설정만")  # the setting that it adjusts switches no part on, and moves no maximum
ANY_VALUE = Term("any value", "모든 값")  # its value may be a word that only another rule quotes, or be as large as one

ALL = (
    SAME_GAME,
    NO_SHOP,
    OVERSPEND,
    FIXED_MAXIMUM,
    UNOPPOSED,
    AT_ONCE,
    REQUIRES_LAST,
    EVERY_DIE,
    LOTS_ASIDE,
    CLOCK_RUNS,
    ANY_VALUE,
    NO_TIMERS,
)

"""The game's own words: its columns and its actions."""

import re
from collections.abc import Mapping

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import SIGNED, Choice, Field, Flag, Formulas, Number, Word, Words, split_list
from jeongsan.engine.schema.verbs import TARGET_AND_VALUE, Verb, organiser_verbs
from jeongsan.wording import Complaint, Language, Term, Text, say, spelling_index, squash

PARTY = Term("party", "파티", "아군")
ENEMY = Term("enemy", "적", "적군", "몬스터", "enemies")
SIDES = Choice(PARTY, ENEMY)

POISON = Term("poison", "독", "중독")
SLEEP = Term("sleep", "수면", "잠")
PARALYSIS = Term("paralysis", "마비")
LUCKY_MARCH = Term("lucky march", "행운의 행진")
CONDITIONS = (POISON, SLEEP, PARALYSIS, LUCKY_MARCH)

BROKEN_CLOCK = Term("broken clock", "고장난 시계")
ANGRY_SCARF = Term("angry scarf", "열받는 스카프")
BLOOD_SHIELD = Term("blood shield", "피의 방패")
GEAR = (BROKEN_CLOCK, ANGRY_SCARF, BLOOD_SHIELD, LUCKY_MARCH)

COMPASS = {  # y grows southward
    Term("north", "북", "북쪽", "n"): (0, -1),
    Term("east", "동", "동쪽", "e"): (1, 0),
    Term("south", "남", "남쪽", "s"): (0, 1),
    Term("west", "서", "서쪽", "w"): (-1, 0),
}
RELATIONS = ELEMENTS = range(5)
RELATION = Field(
    Term("relation", "관계"),
    Number(0, RELATIONS[-1]),
    Text("From 0, in front of the target, to 4, behind it.", "0(정면)부터 4(등 뒤)까지."),
    "0",
)
AUTO = Term("auto", "자동", "자동 전투")
TICK = Term("tick", "틱")

_COUNTED = re.compile(r"(.*?\D)(?<!\s\s)\s*+[(×]?\s*+([0-9]++)\s*+\)?")
_NEEDS_TICKS = Text(
    "Give each condition its ticks, like: poison 5, sleep 3.",
    "상태이상마다 남은 틱 수를 적어 주세요. 예: 독 5, 수면 3.",
)


class KnownWord(Word):
    """Any name. One that the rules know is recognised in either language."""

    def __init__(self, *known: Term) -> None:
        super().__init__()
        self._known = spelling_index(known)

    def read(self, text: str) -> str:
        return self._known.get(squash(text), text)


class KnownWords(Words):
    """A list of `KnownWord`s, with repeats dropped."""

    def __init__(self, *known: Term) -> None:
        super().__init__()
        self._each = KnownWord(*known)

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(self._each.read, split_list(text))))


class _ConditionTicks(Word):
    """Conditions with their ticks: `poison 5, sleep 3`."""

    def read(self, text: str) -> dict[str, int]:
        ticks = {}
        for part in split_list(text):
            if not (found := _COUNTED.fullmatch(part)):
                raise Complaint(_NEEDS_TICKS)
            ticks[STATUS.kind.read(found[1].strip())] = DURATION.kind.read(found[2])
        return ticks

    def write(self, value: Mapping[str, int], language: Language) -> str:
        return ", ".join(f"{say(name, language)} {ticks}" for name, ticks in value.items()) or "-"


def _column(key: Term, en: str, ko: str, kind: Number | None = None) -> Field:
    return Field(key, kind or Number(), Text(en, ko), "0")


_PERCENT = Number(units=("%",))
AP = _column(Term("ap", "행동력"), "What the gauge gains at each tick.", "틱마다 게이지가 오르는 양.")
STATS = (
    _column(Term("attack", "공격", "공격력"), "Adds to the party's damage.", "파티의 피해를 올립니다.", SIGNED),
    _column(
        Term("defence", "방어", "방어력", "defense"),
        "Lessens damage, and the party's hit rate.",
        "받는 피해와 파티의 명중률을 낮춥니다.",
        SIGNED,
    ),
    _column(
        Term("power", "파워"),
        "Adds to damage; an enemy's rests on it.",
        "피해를 올립니다. 적의 피해는 이 값으로 정합니다.",
        SIGNED,
    ),
    _column(Term("hit", "명중"), "Adds to the hit rate.", "명중률에 더합니다.", SIGNED),
    _column(Term("evade", "회피"), "Lessens an attacker's hit rate.", "상대의 명중률에서 뺍니다.", SIGNED),
    _column(Term("critical", "치명", "치명률"), "The chance of a critical, in %.", "치명타 확률(%).", _PERCENT),
)
ELEMENT = _column(Term("element", "속성"), "1 to 4, or 0 for none.", "1~4. 무속성은 0.", Number(0, ELEMENTS[-1]))
COUNTER = _column(
    Term("counter", "반격"), "Its row of the counter table, 1 to 3, or 0.", "반격 표의 줄(1~3). 없으면 0.", Number(0, 3)
)
X = Field(Term("x", "x", "x좌표"), fields.COORDINATE, Text("Grows eastward.", "동쪽으로 갈수록 커집니다."))
Y = Field(Term("y", "y", "y좌표"), fields.COORDINATE, Text("Grows southward.", "남쪽으로 갈수록 커집니다."))
FACING = Field(
    Term("facing", "방향"),
    Choice(*COMPASS),
    Text("Where it looks. Blank is always met from the front.", "바라보는 쪽. 비우면 늘 정면으로 칩니다."),
)
SG = _column(Term("sg", "SG"), "SG at the start, which pays for skills.", "시작 SG. 스킬에 씁니다.")
EXP = _column(Term("exp", "경험치"), "An enemy's experience.", "적이 주는 경험치.")
MONEY = _column(Term("money", "돈", "소지금"), "An enemy's money.", "적이 주는 돈.")
DROP = Field(Term("drop", "드롭"), Word(), Text("What an enemy may leave.", "적이 떨어뜨리는 물건."))
DROP_CHANCE = _column(Term("drop_chance", "드롭_확률"), "Out of 1000.", "1000분율. 1000이면 확정.")
SIDE = Field(terms.FACTION, SIDES, Text("party or enemy.", "파티 또는 적."))
ROSTER = (
    fields.NAME,
    SIDE._replace(required=True),
    fields.HP,
    fields.MAX_HP,
    AP,
    *STATS,
    ELEMENT,
    COUNTER,
    X,
    Y,
    FACING,
    Field(
        Term("equipment", "장비"),
        KnownWords(*GEAR),
        Text(
            "These have an effect: broken clock, angry scarf, blood shield, lucky march.",
            "효과가 있는 장비: 고장난 시계, 열받는 스카프, 피의 방패, 행운의 행진.",
        ),
    ),
    SG,
    EXP,
    MONEY,
    DROP,
    DROP_CHANCE,
    fields.NPC._replace(
        kind=Flag(blank_differs=True),
        help=Text(
            "Left out of runners' files. Blank is yes for an enemy, and no for the party.",
            "러너용 파일에서 빠집니다. 비우면 적은 O, 파티는 X.",
        ),
        default="",
        optional=True,
    ),
    *fields.OTHER_NAMES,
)

GAUGE = _column(Term("gauge", "게이지"), "The action gauge.", "행동 게이지.")
# A fighter's fields for `adjust`: the roster's, and what changes only in play. SG is a pool, so it may overshoot.
ADJUSTABLE = (
    *(SG._replace(kind=SIGNED) if column is SG else column for column in ROSTER),
    GAUGE,
    Field(terms.CONDITIONS, _ConditionTicks(), Text("Like poison 5, sleep 3.", "독 5, 수면 3처럼.")),
)
LOG_HELP = {
    terms.ID: Text("The row's name, for you to refer to.", "행을 가리킬 때 쓰는 번호."),
    terms.DICE: Text(
        "Leave it blank to draw from the stream, which earlier rows shift. Or type raw rand values, like 41 18467.",
        "비우면 난수열에서 뽑습니다(위쪽 행을 고치면 달라집니다). 직접 적을 때는 41 18467처럼 난수 값 그대로.",
    ),
}
WINNINGS = (EXP, MONEY)
DROPS = Term("drops", "드롭")

WEIGHT = Field(
    Term("weight", "칸_가중치", "가중치"),
    Number(),
    Text(
        "Scales the party's damage, in eighths. Blank is the default.",
        "파티의 피해에 곱합니다(8이 1배). 비우면 기본값.",
    ),
)
STATUS = Field(
    Term("status", "상태이상", "상태"),
    KnownWord(*CONDITIONS),
    Text("What it may inflict: poison, sleep, paralysis, lucky march.", "거는 상태이상: 독, 수면, 마비, 행운의 행진."),
)
CHANCE = _column(
    Term("chance", "확률"), "Of the status, in %. Blank is 0.", "상태이상이 걸릴 확률(%). 비우면 0.", _PERCENT
)
DURATION = Field(
    Term("duration", "지속"),
    Number(1, units=("틱", "ticks")),
    Text("Of the status, in ticks.", "상태이상이 가는 틱 수."),
    "1",
)
SKILLS = (
    fields.NAME,
    fields.SKILL_OWNERS,
    fields.choice(terms.EFFECT, terms.DAMAGE, terms.HEAL, en="damage or heal.", ko="피해 또는 회복."),
    Field(
        terms.AMOUNT,
        Formulas(*STATS),
        Text(
            "Its strength, or the HP that it heals: a number, or a formula of the user's stats.",
            "위력 또는 회복량. 숫자나, 쓰는 쪽의 능력치로 만든 수식.",
        ),
        "0",
    ),
    fields.AREA,
    _column(terms.COST, "SG, spent even on a miss.", "드는 SG. 빗나가도 소모합니다.", Number(units=("sg",))),
    fields.USES,
    ELEMENT,
    WEIGHT,
    STATUS,
    CHANCE,
    DURATION,
)

VERBS = (
    Verb(
        terms.ATTACK,
        Text(
            "Attacks. Value: the relation, 0 to 4, if not by coordinates. Leave the dice blank, or type rand values "
            "(0 to 32767): hit; then critical, weak blow, damage, status and counter, as far as they apply.",
            "공격합니다. 값: 좌표 대신 쓸 관계(0~4). 다이스는 비우거나 난수(0~32767)를 명중, 치명, 약타, 피해, "
            "상태이상, 반격 순으로 필요한 것만 적습니다.",
        ),
        rolls=True,
        takes=TARGET_AND_VALUE,
        aim="fighter",
        runner=True,
    ),
    Verb(
        terms.PASS,
        Text("Gives up the action, which costs the gauge as usual.", "차례를 넘깁니다. 게이지는 똑같이 빠집니다."),
        takes=(),
        runner=True,
    ),
    Verb(
        AUTO,
        Text(
            "Plays value actions, or the whole battle: each attacks the first standing opponent. "
            "With several battles running, name a fighter in target.",
            "값만큼, 비우면 끝까지 자동으로 진행합니다. 각자 서 있는 첫 상대를 공격합니다. "
            "전투가 여럿이면 대상에 참가자 한 명을 적습니다.",
        ),
        rolls=True,
        takes=TARGET_AND_VALUE,
        subjects="battles",
    ),
    *organiser_verbs(terms.BATTLE),
)

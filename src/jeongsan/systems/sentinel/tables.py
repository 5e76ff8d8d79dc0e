"""The game's own words: its columns and its actions."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number, Word, Words
from jeongsan.engine.schema.verbs import TARGET_AND_VALUE, Verb, organiser_verbs
from jeongsan.systems.sentinel import settings
from jeongsan.wording import Term, Text

PAIR = Term("pair", "페어")
WP = Term("wp", "WP")
GRADE = Term("grade", "등급")
IMPRINTED = Term("imprinted", "각인")
ROLE = Term("role", "역할")
SENTINEL = Term("sentinel", "센티넬")
SUPPORT = Term("support", "보조계", "보조계 가이드", "보조", "support guide")
SEARCH = Term("search", "탐색계", "탐색계 가이드", "탐색", "search guide")
GRADES = tuple(Term(grade, grade, f"{grade}급", f"{grade}등급") for grade in ("F", "E", "D", "C", "B", "A", "S", "SS"))

SECRET = Term("secret", "비밀", "특이점")
TEXT = Term("text", "내용")
TRAP = Term("trap", "함정", "트랩")
CLUE = Term("clue", "단서")

RAMPAGE = Term("rampage", "폭주")
UNCONSCIOUS = Term("unconscious", "의식 불명")
GUIDE = Term("guide", "긴급 가이딩", "가이딩")
DUEL = Term("duel", "개인전", "개인 전투")

_IN_PAIRS = (terms.ROSTER, PAIR)
ROSTER = (
    fields.NAME,
    fields.FACTION._replace(help=Text("Blank is a faction of the pair's own.", "비우면 페어가 곧 진영입니다.")),
    Field(
        PAIR,
        Word(_IN_PAIRS),
        Text("The same for both members. Blank fights alone.", "두 사람에게 같은 이름. 비우면 1인."),
        fixed=True,
    ),
    fields.choice(
        ROLE, SENTINEL, SUPPORT, SEARCH, en="A sentinel, or a kind of guide.", ko="센티넬 또는 가이드의 계열."
    )._replace(fixed=True),
    fields.choice(GRADE, *GRADES, en="From F to SS.", ko="F부터 SS까지."),
    Field(IMPRINTED, Flag(), Text("Marking either member imprints the pair.", "한 명만 표시해도 페어에 적용."), "no"),
    settings.LEVEL._replace(default="1", help=Text("Makes skills likelier to work.", "높을수록 스킬이 잘 성공합니다.")),
    fields.HP,
    fields.MAX_HP,
    Field(WP, Number(), Text("WP at the start. Blank is full.", "시작 WP. 비우면 최대치.")),
    settings.MAX_WP._replace(help=Text("Blank is the default, or WP if larger.", "비우면 기본값과 WP 중 큰 쪽.")),
    fields.POSITION,
    fields.NPC._replace(
        help=Text(
            "Its numbers are kept from runners. Never rampages, nor pays to fight alone.",
            "수치를 러너에게 숨깁니다. 폭주하지 않고, 혼자 싸워도 WP가 들지 않습니다.",
        )
    ),
    *fields.OTHER_NAMES,
)
MAP = (
    fields.ZONE,
    fields.ROW._replace(help=Text("Even rows are shifted half a hex right.", "짝수 행은 오른쪽으로 반 칸 밀립니다.")),
    fields.COL,
    fields.LINKS,
    fields.OWNER,
    Field(SECRET, Choice(TRAP, terms.HEAL, CLUE), Text("What an investigation finds.", "조사에 성공하면 나오는 것.")),
    Field(terms.AMOUNT, Number(), Text("The HP of a trap or a heal.", "함정이나 회복의 HP."), "0"),
    Field(TEXT, Word(), Text("What the finder is told.", "발견한 쪽에 전할 글.")),
)
SKILLS = (
    fields.NAME,
    fields.SKILL_OWNERS._replace(kind=Words(fields.IN_ROSTER, _IN_PAIRS)),
    fields.choice(
        terms.EFFECT, terms.DAMAGE, terms.GUARD, terms.HEAL, terms.MOVE, en="What it does.", ko="스킬의 효과."
    ),
    fields.amount(*settings.ROLL, settings.LEVEL),
    fields.AREA,
    Field(terms.COST, Number(units=("wp",)), Text("WP, spent even if it fails.", "드는 WP. 실패해도 소모합니다."), "0"),
    fields.USES,
)

VERBS = (
    Verb(
        terms.ATTACK,
        Text("Attacks a pair. Dice: sentinel's, guide's.", "한 페어를 공격합니다. 다이스: 센티넬, 가이드 순."),
        True,
        aim="fighter",
        runner=True,
    ),
    Verb(
        terms.DEFEND,
        Text("Answers an attack. Dice: sentinel's, guide's.", "공격에 응답합니다. 다이스: 센티넬, 가이드 순."),
        True,
        runner=True,
    ),
    Verb(
        terms.FLEE,
        Text("Tries to leave the battle. A die for each member.", "전투에서 벗어나려 합니다. 한 사람당 다이스 하나."),
        True,
        takes=(),
        runner=True,
    ),
    Verb(
        GUIDE,
        Text("The guide tries to stop a rampage. One die.", "가이드가 폭주를 멈추려 합니다. 다이스 하나."),
        True,
        takes=(),
        runner=True,
    ),
    Verb(terms.PASS, Text("Gives up the turn, or the defence.", "턴이나 방어를 넘깁니다."), takes=(), runner=True),
    Verb(
        terms.MOVE,
        Text("Goes to the next hex. Dice only if a battle opens.", "옆 칸으로 갑니다. 전투가 열릴 때만 순서 다이스."),
        True,
        aim="zone",
        together=True,
        runner=True,
    ),
    Verb(
        terms.INVESTIGATE,
        Text("Searches the hex. One d100.", "지금 칸을 조사합니다. d100 하나."),
        True,
        takes=(),
        runner=True,
    ),
    Verb(
        terms.SPAR,
        Text("A scuffle that changes nothing. A die each.", "아무것도 바뀌지 않는 비공식 대련. 각자 다이스 하나."),
        True,
        aim="character",
        runner=True,
    ),
    *organiser_verbs(terms.BATTLE),
    Verb(
        PAIR,
        Text(
            "Makes a pair of the sentinel and the guide in target. Value: its name.",
            "대상 칸의 센티넬과 가이드를 새 페어로 묶습니다. 값: 페어 이름.",
        ),
        takes=TARGET_AND_VALUE,
    ),
    Verb(
        DUEL,
        Text(
            "Opens a battle between the two in target, without their partners, or between sides: A, B vs C.",
            "대상 칸의 두 사람이 짝 없이 일대일로 싸웁니다. 여럿이면 A, B 대 C처럼 편을 나눕니다.",
        ),
        True,
    ),
)

"""The game's own words: its columns, its actions and its results."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number
from jeongsan.engine.schema.verbs import TARGET_AND_VALUE, Verb, organiser_verbs
from jeongsan.parts import movement
from jeongsan.systems.wizard import settings
from jeongsan.wording import Term, Text

MONEY = Term("money", "갈레온", "galleons", terms.MONEY.ko, *terms.MONEY.also)
NONCOMBATANT = Term("noncombatant", "비전투", "비전투원", "전투 불참", "non-combatant")

STRONGHOLD = Term("stronghold", "중요 거점", "거점", "중요")
MISSION = Term("mission", "미션", "미션 구역")
PERMANENT = Term("permanent", "영구", "영구 거점", "영구 구역")

START, SUCCESS, FAILURE = Term("start", "시작"), Term("success", "성공"), Term("failure", "실패", "fail")
STAGES = Choice(START, SUCCESS, FAILURE)

FLED = Term("fled", "도주")
JOIN = Term("join", "난입")
JOINERS = Term("joiners", "난입_대기")
FIRST = Term("first", "선공")
MISSION_BY = Term("mission_by", "미션_진행")
ZONES = Term("zones", "구역")
STRONGHOLDS = Term("strongholds", "중요_거점")
SURVIVORS = Term("survivors", "생존자")
WORKING = Term("working", "계산")

ROSTER = (
    fields.NAME,
    fields.FACTION._replace(required=True),
    fields.HP,
    fields.MAX_HP,
    fields.POSITION,
    Field(MONEY, Number(), Text("Galleons at the start.", "시작할 때 가진 갈레온."), "0"),
    Field(
        NONCOMBATANT,
        Flag(),
        Text("Can't be placed, move or fight, and scores nothing.", "배치·이동·전투를 하지 않고 생존 점수도 없습니다."),
        "no",
    ),
    *fields.OTHER_NAMES,
)
MAP = (
    fields.ZONE,
    fields.ROW,
    fields.COL,
    fields.LINKS,
    fields.choice(
        terms.KIND,
        terms.NORMAL,
        STRONGHOLD,
        MISSION,
        PERMANENT,
        en="How it can be taken.",
        ko="점령하는 방법이 다릅니다.",
    ),
    fields.OWNER,
)
SKILLS = (
    fields.NAME,
    fields.SKILL_OWNERS,
    fields.choice(terms.EFFECT, terms.DAMAGE, terms.GUARD, terms.HEAL, en="What it does.", ko="스킬의 효과."),
    fields.amount(settings.HP, settings.MAX_HP),
    fields.AREA._replace(
        help=Text("Damage reaches every enemy, healing every ally.", "피해는 상대 전원에게, 회복은 아군 전원에게.")
    ),
    fields.USES,
)

_END_HELP = Text(
    "Ends the target's battle or mission. With no target, it closes the whole night: every battle, and the hours.",
    "대상의 전투나 미션을 끝냅니다. 대상을 비우면 모든 전투를 끝내고 그날의 전투 시간을 마감합니다.",
)
VERBS = (
    movement.PLACE,
    movement.MOVE,
    Verb(
        terms.ATTACK,
        Text("Attacks one enemy. One die.", "상대 한 명을 공격합니다. 다이스 하나."),
        True,
        aim="fighter",
        runner=True,
    ),
    Verb(
        terms.DEFEND,
        Text("Defends oneself for this turn. One die.", "이번 턴에 자신을 방어합니다. 다이스 하나."),
        True,
        runner=True,
    ),
    Verb(
        terms.FLEE,
        Text("Tries to leave the battle. One die.", "전투에서 벗어나려 합니다. 다이스 하나."),
        True,
        takes=(),
        runner=True,
    ),
    Verb(
        MISSION,
        Text("On a mission zone. Value: start, success or failure.", "미션 구역에서. 값: 시작, 성공, 실패."),
        takes=TARGET_AND_VALUE,
        values=STAGES.options,
        runner=True,
        runner_values=(START,),
    ),
    *(
        verb._replace(help=_END_HELP) if verb.key == terms.END else verb
        for verb in organiser_verbs(terms.END, terms.TICK, terms.FINISH)
    ),
)

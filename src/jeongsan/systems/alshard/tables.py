"""The game's columns and actions."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import SIGNED, Choice, Field, Number, Word, Words
from jeongsan.engine.schema.verbs import ANY_VALUE, TARGET_AND_VALUE, Verb, organiser_verbs
from jeongsan.systems.alshard import settings, words
from jeongsan.systems.alshard.notation import Amounts, Armors, Costs, Opposed, Statuses
from jeongsan.wording import Term, Text

_METRES = ("m", "미터")
PLACE = Number(SIGNED.low, units=_METRES)
_REACH = Number(units=_METRES)


def _stat(key: Term, en: str, ko: str, kind: Number = SIGNED) -> Field:
    return Field(key, kind, Text(en, ko), "0")


_MP = Field(words.MP, Number(), Text("MP at the start. Blank is full.", "시작 MP. 비우면 최대치."))
_MAX_MP = Field(words.MAX_MP, Number(), Text("Blank is the default, or MP if larger.", "비우면 기본값과 MP 중 큰 쪽."))
_STATS = (
    settings.INITIATIVE._replace(default="0"),
    _stat(words.HIT, "For physical attacks.", "물리 공격의 판정치."),
    _stat(words.EVADE, "Against physical attacks.", "물리 공격을 방어하는 판정치."),
    _stat(words.MAGIC, "For magic attacks.", "마법 공격의 판정치."),
    _stat(words.RESIST, "Against magic attacks.", "마법 공격을 방어하는 판정치."),
    settings.ATTACK._replace(default="0"),
    settings.BODY._replace(default="0"),
)
OWN_NUMBERS = (*_STATS, fields.HP, fields.MAX_HP, _MP, _MAX_MP)  # what an amount or a check's bonus may use

ROSTER = (
    fields.NAME,
    fields.FACTION._replace(help=Text("Blank is a faction of their own.", "비우면 혼자서 한 진영입니다.")),
    fields.NPC._replace(
        help=Text(
            "Its numbers are kept from runners. Acts after a PC of the same initiative.",
            "수치를 러너에게 숨깁니다. 행동치가 같으면 PC보다 나중에 행동.",
        )
    ),
    fields.HP,
    fields.MAX_HP,
    _MP,
    _MAX_MP,
    _stat(words.AMMO, "Magic rounds, which some skills cost.", "일부 특기에 드는 마법탄.", Number()),
    *_STATS,
    Field(words.CRITICAL, Number(), Text("Dice of this or more. Blank is the default.", "이 값 이상. 비우면 기본값.")),
    Field(words.FUMBLE, Number(), Text("Dice of this or less. Blank is the default.", "이 값 이하. 비우면 기본값.")),
    Field(words.DAMAGE_TYPE, Word(), Text("Of their weapon, such as slash.", "무기의 데미지 속성. 예: 참격.")),
    _stat(words.RANGE, "Of their weapon, in metres. 0 is melee.", "무기의 사거리(m). 0은 백병.", _REACH),
    Field(
        words.ARMOR,
        Armors(),
        Text("3 for every type, or slash 3, fire 1.", "모든 속성이면 3, 속성별이면 참격 3, 화염 1."),
        "0",
    ),
    _stat(words.POSITION, "In metres, along one line.", "일직선 위의 위치(m).", PLACE),
    Field(words.CARRIED, Words(), Text("What they carry, like Potion x2, Bow.", "가진 아이템. 예: 포션 x2, 활.")),
    *fields.OTHER_NAMES,
)

EFFECTS = (
    terms.DAMAGE,
    terms.HEAL,
    words.REVIVE,
    words.CURE,
    words.BOOST,
    words.CRITICAL,
    words.FUMBLE,
    terms.GUARD,
    words.NONE,
)
EQUIPMENT = (words.WEAPON, words.WORN)
_EFFECT = Text(
    "Blank is damage if it has an amount, a check or a status, and otherwise none.",
    "비우면 수치·판정 종류·상태 이상이 있을 때는 피해, 아니면 없음.",
)


def _powers(*effects: Term) -> tuple[Field, ...]:
    return (
        fields.NAME,
        fields.SKILL_OWNERS,
        fields.choice(
            words.TIMING,
            *(words.MAJOR, words.MINOR, words.SETUP, words.AUTO, words.BLESSING),
            en="When it is used.",
            ko="쓰는 타이밍.",
        ),
        Field(terms.EFFECT, Choice(*effects), _EFFECT),
        Field(
            terms.AMOUNT,
            Amounts(*OWN_NUMBERS, dice=True),
            Text("A number, or a formula such as 2d6 + magic.", "숫자 또는 2d6 + 공격력 같은 수식."),
            "0",
        ),
        Field(
            words.CHECK_KIND,
            Choice(words.PHYSICAL, words.MAGICAL),
            Text("Of an attack. Blank is physical.", "공격의 종류. 비우면 물리."),
        ),
        Field(words.DAMAGE_TYPE, Word(), Text("Decides which armour counts.", "어느 방어 수정을 뺄지 정하는 속성.")),
        Field(
            words.RANGE,
            _REACH,
            Text(
                "Metres. Blank is melee for an attack, and otherwise any.", "m. 비우면 공격은 백병, 그 밖에는 무제한."
            ),
        ),
        fields.AREA._replace(help=Text("It reaches every enemy, or ally, in range.", "사거리 안의 적 또는 아군 전원.")),
        Field(terms.COST, Costs(), Text("Like mp 5, hp 3 or ammo 1.", "예: MP 5, HP 3, 마법탄 1.")),
        fields.USES._replace(
            help=Text(
                "For each character and battle; blank is unlimited. A blessing's count for the whole log.",
                "전투당 횟수. 비우면 무제한. 가호는 기록 전체에서 셉니다.",
            )
        ),
        Field(
            words.STATUS,
            Statuses(),
            Text(
                "What a hit inflicts (poison 3), what a cure ends, or the stat that a boost raises.",
                "명중 시 주는 상태 이상(사독 3), 치료할 상태 이상, 또는 강화할 능력치.",
            ),
        ),
        fields.choice(
            words.RECOVERY,
            *(words.NONE, words.MINOR, words.CLEANUP),
            en="What ends the condition, besides a cure.",
            ko="치료 외에 상태 이상이 풀리는 때.",
        ),
        Field(
            words.OPPOSES,
            Opposed((terms.SKILLS, terms.NAME), (terms.ITEMS, terms.NAME), strict=False),
            Text("The blessings that it cancels. * is any.", "상쇄할 수 있는 가호. *는 아무 가호나."),
        ),
    )


SKILLS = _powers(*EFFECTS)
ITEMS = _powers(*EFFECTS, *EQUIPMENT)

VERBS = (
    Verb(
        words.CHECK,
        Text("At any time. Target: the difficulty. Value: the bonus.", "언제든지. 대상: 난이도, 값: 판정치와 수정."),
        rolls=True,
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_target=False,
        runner_values=tuple(stat.key for stat in _STATS),
    ),
    Verb(
        words.MOVE,
        Text("Minor. Value: the position to go to.", "마이너 액션. 값: 갈 위치."),
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_values=ANY_VALUE,
    ),
    Verb(
        words.DASH,
        Text("Major. A move of twice the length.", "메이저 액션. 이동의 두 배까지 갑니다."),
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_values=ANY_VALUE,
    ),
    Verb(
        words.DISENGAGE,
        Text("Major. The only move of the engaged.", "메이저 액션. 인게이지에서 벗어나 이동합니다."),
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_values=ANY_VALUE,
    ),
    Verb(
        words.EQUIP,
        Text("Minor. Target: a carried weapon or armour.", "마이너 액션. 대상: 가진 무기나 방어구."),
        aim="item",
        runner=True,
    ),
    Verb(
        words.RECOVER,
        Text("Minor. Target: the condition to end.", "마이너 액션. 대상: 풀 상태 이상."),
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_values=ANY_VALUE,
    ),
    Verb(
        terms.ATTACK,
        Text("Major. Rolls a check. Value: a modifier.", "메이저 액션. 명중 판정. 값: 수정."),
        rolls=True,
        takes=TARGET_AND_VALUE,
        aim="fighter",
        runner=True,
    ),
    Verb(
        words.DEFEND,
        Text("Answers an attack with a check. Value: a modifier.", "방어 판정. 값: 수정."),
        rolls=True,
        takes=TARGET_AND_VALUE,
        runner=True,
    ),
    Verb(
        words.DAMAGE_ROLL,
        Text(
            "After a hit. A critical's die comes last. Value: a modifier.",
            "피해 굴림. 크리티컬 다이스는 맨 뒤. 값: 수정.",
        ),
        rolls=True,
        takes=TARGET_AND_VALUE,
        runner=True,
    ),
    Verb(
        terms.PASS,
        Text("Ends the turn, or takes the hit.", "차례를 마치거나, 방어하지 않고 맞습니다."),
        takes=(),
        runner=True,
    ),
    Verb(
        words.BREAK,
        Text("Stands up on falling, at the risk of death.", "전투 불능이 되는 대신 목숨을 걸고 일어섭니다."),
        takes=(),
        runner=True,
    ),
    Verb(
        words.SCENE,
        Text("Ends the scene, and every break.", "씬을 끝내고 모든 브레이크를 풉니다."),
        takes=(),
    ),
    *organiser_verbs(),
)

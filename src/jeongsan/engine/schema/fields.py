"""The columns and settings that every system has. A system lists those it uses, among its own."""

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.colours import Colours
from jeongsan.engine.schema.kinds import Basis, Choice, Field, Flag, Formulas, Kind, Number, Word, Words
from jeongsan.wording import Term, Text

LATEST_FORMAT = 3
MOST_MINUTES = 24 * 60
MINUTE_UNITS = ("분", "min", "minute", "minutes")
COORDINATE = Number(-10_000, 10_000)
IN_ROSTER = (terms.ROSTER, terms.NAME)
IN_FACTIONS = (terms.ROSTER, terms.FACTION)
IN_CLASSES = (terms.ROSTER, terms.CLASS)
IN_MAP = (terms.MAP, terms.ZONE)

LANGUAGE = Field(
    terms.LANGUAGE,
    Choice(Term("ko", "한국어", "korean", "kr", "한글"), Term("en", "영어", "english")),
    Text("The language of messages: ko or en.", "메시지 언어: 한국어 또는 영어."),
    "ko",
)
SEED = Field(
    terms.SEED,
    Word(),
    Text(
        "Decides the dice left blank. Keep it secret, and don't change it once play begins.",
        "비워 둔 다이스를 정하는 값입니다. 비밀로 하고, 시작한 뒤에는 바꾸지 마세요.",
    ),
    secret=True,
)
FORMAT = Field(
    terms.FORMAT,
    Number(1, LATEST_FORMAT),
    Text(
        "The version of these tables. Leave it as it is: changing it can change past rulings.",
        "표의 버전입니다. 바꾸면 지난 판정이 달라질 수 있으니 그대로 두세요.",
    ),
    str(LATEST_FORMAT),
    fixed=True,
)
SALT = Field(
    Term("seed_salt", "시드_덧말"),
    Word(),
    Text(
        "Long random text that lets a short seed have a fingerprint. It changes no die. Keep it secret, and unchanged.",
        "짧은 시드에도 지문을 만들어 주는 긴 무작위 문자열. 다이스와는 무관합니다. 비밀로 하고, 바꾸지 마세요.",
    ),
    fixed=True,
    secret=True,
    optional=True,
)
TITLE = Field(
    Term("picture_title", "그림_제목"),
    Word(),
    Text("The heading of published pictures.", "공개용 그림의 제목."),
    optional=True,
)
COLOURS = Field(
    Term("faction_colours", "진영_색", "faction_colors"),
    Colours(),
    Text("For pictures: North = #3366CC, South = red.", "그림에 쓸 색: 북부 = #3366CC, 남부 = 빨강."),
    fixed=True,
    optional=True,
)
PUBLIC_KINDS = Field(
    Term("public_kinds", "공개_구역_종류"),
    Words(),
    Text("Which zone kinds of your own runners' pictures show.", "직접 만든 구역 종류 중 러너용 그림에 표시할 것."),
    optional=True,
)


def optional(key: Term, kind: Kind, en: str, ko: str, default: str = "") -> Field:
    """A column or setting that many games have no use for."""
    return Field(key, kind, Text(en, ko), default, fixed=True, optional=True)


NOWHERE = Term("off", "안_함", "no", "X")
CHAT_ORGANISERS = optional(
    Term("chat_organisers", "총괄_계정"),
    Words(),
    "For `chat`: the organisers' accounts, with commas between.",
    "chat 명령용: 총괄의 계정. 여럿이면 쉼표로 구분합니다.",
)
_VISIBILITY = Choice(NOWHERE, Term("followers", "팔로워"), Term("unlisted", "미등재"), Term("public", "공개"))
CHAT_PUBLIC = optional(
    Term("chat_public", "공지_게시"),
    _VISIBILITY,
    "For `chat`: who sees announcements. With off, they go to the organisers.",
    "chat 명령용: 전체 공지의 공개 범위. '안 함'이면 총괄에게만 보냅니다.",
    "off",
)
CHAT_WATCH = optional(
    Term("chat_watch", "전투_관전"),
    _VISIBILITY,
    "For `chat`: who may watch each battle, in a thread of its own.",
    "chat 명령용: 전투를 타래로 중계할 공개 범위.",
    "off",
)
CHAT_POST_LIMIT = optional(
    Term("chat_post_limit", "게시_한도"),
    Number(50),
    "For `chat`: how many posts the server allows in three hours.",
    "chat 명령용: 서버가 세 시간 동안 허용하는 게시물 수.",
    "300",
)
TIME_ZONE = optional(
    Term("time_zone", "시간대"),
    Word(),
    "The time zone in which the desk and the bot date the log's rows.",
    "데스크와 봇이 기록에 적는 시각의 시간대.",
    "Asia/Seoul",
)
COMMON_SETTINGS = (
    Field(terms.SYSTEM, Word(), Text("The rule system.", "규칙 시스템."), required=True, fixed=True),
    LANGUAGE,
    SEED,
    Field(
        terms.BLANK_DICE,
        Choice(terms.ROLL, terms.REFUSE),
        Text("What a blank dice cell does: roll or refuse.", "다이스 칸이 비었을 때: 굴림 또는 거부."),
        "roll",
    ),
    Field(
        terms.PASTED_DICE,
        Choice(terms.USE, terms.IGNORE),
        Text(
            "Whether a dice bot's reply in a pasted message gives the row's dice.",
            "메시지와 함께 붙여 넣은 다이스봇의 결과를 그 행의 다이스로 쓸지: 사용 또는 무시.",
        ),
        "use",
        fixed=True,
    ),
    FORMAT,
    SALT,
    TITLE,
    COLOURS,
    PUBLIC_KINDS,
    CHAT_ORGANISERS,
    CHAT_PUBLIC,
    CHAT_WATCH,
    CHAT_POST_LIMIT,
    TIME_ZONE,
)

NAME = Field(terms.NAME, Word(), Text("A name used only once.", "겹치지 않는 이름."), required=True, fixed=True)
ALIASES = Field(
    terms.ALIASES,
    Words(),
    Text("Nicknames and former names, with commas between.", "애칭이나 예전 이름. 여럿이면 쉼표로 구분합니다."),
    fixed=True,
)
ACCOUNT = Field(
    terms.ACCOUNT,
    Word(),
    Text("Their chat account, like @sky or @sky@example.org.", "@sky, @sky@example.org 같은 계정."),
    fixed=True,
)
OTHER_NAMES = (ALIASES, ACCOUNT)  # every roster ends with these
FACTION = Field(terms.FACTION, Word(IN_FACTIONS), Text("The side they fight for.", "소속 진영."))
HP = Field(terms.HP, Number(), Text("HP at the start. Blank is full.", "시작 HP. 비우면 최대치."))
MAX_HP = Field(terms.MAX_HP, Number(1), Text("Blank is the default, or HP if larger.", "비우면 기본값과 HP 중 큰 쪽."))
POSITION = Field(terms.ZONE, Word(IN_MAP), Text("Where they start on the map.", "지도에서의 시작 위치."))
NPC = Field(terms.NPC, Flag(), Text("Played by the organisers.", "총괄이 움직이는 캐릭터."), "no")
# For the systems whose rules need to know who is an NPC. In the others, an organiser can simply leave `npc` blank.
HIDE_NPCS = optional(
    Term("hide_npcs", "NPC_숨김"),
    Flag(),
    "Runners read ? for an enemy NPC's HP and workings, and the organisers get its messages.",
    "적 NPC의 HP와 계산 과정을 러너에게 ?로 보여 주고, NPC가 받을 메시지는 총괄에게 보냅니다.",
    "yes",
)

ZONE = Field(terms.ZONE, Word(), Text("The zone's name or number.", "구역의 이름이나 번호."), required=True, fixed=True)
ROW = Field(terms.ROW, COORDINATE, Text("Its row, from the top.", "위에서부터 센 행."), fixed=True)
COL = Field(terms.COL, COORDINATE, Text("Its column, from the left.", "왼쪽에서부터 센 열."), fixed=True)
LINKS = Field(
    terms.LINKS, Words(IN_MAP), Text("Further neighbours, both ways.", "추가로 이어진 구역(양방향)."), fixed=True
)
OWNER = Field(terms.OWNER, Word(IN_FACTIONS, strict=False), Text("The faction that holds it.", "점령 중인 진영."))

SKILL_OWNERS = Field(
    terms.OWNER, Words(IN_ROSTER), Text("Who has it. Blank is anyone.", "쓸 수 있는 캐릭터. 비우면 누구나.")
)
AREA = Field(terms.AREA, Flag(), Text("It reaches every target at once.", "모든 대상에게 한꺼번에 적용."), "no")
USES = Field(
    terms.USES,
    Number(units=("회", "번")),
    Text("For each character and battle. Blank is unlimited.", "전투당 횟수. 비우면 무제한."),
)


def default_hp(value: int, basis: Basis) -> Field:
    return number(
        terms.DEFAULT_HP, value, basis, "Maximum HP where the roster gives none.", "명단에 없을 때의 최대 HP.", 1
    )


def number(key: Term, value: int, basis: Basis, en: str, ko: str, low: int = 0, high: int = limits.NUMBER) -> Field:
    """A setting that is a number."""
    return Field(key, Number(low, high), Text(en, ko), str(value), basis)


def by_the_rulebook(setting: Field, value: object) -> Field:
    """A part's setting, with the default that a system's rulebook gives."""
    return setting._replace(default=str(value), basis="rulebook")


def formula(key: Term, source: str, uses: tuple[Field, ...], basis: Basis, en: str, ko: str) -> Field:
    """A setting that is a formula over `uses`: the numbers that the rules hand it, and other settings."""
    return Field(key, Formulas(*uses), Text(en, ko), source, basis)


def given(key: Term, en: str, ko: str, low: int = 0, high: int = limits.NUMBER) -> Field:
    """A number that the rules hand to a formula."""
    return Field(key, Number(low, high), Text(en, ko))


def choice(key: Term, *options: Term, en: str, ko: str, required: bool = False) -> Field:
    """A column that holds one of `options`. Unless it is required, a blank is the first."""
    return Field(key, Choice(*options), Text(en, ko), "" if required else str(options[0]), required=required)


def amount(*uses: Field) -> Field:
    """The `amount` column of skills or items."""
    help = Text("A number, or a formula such as 2d6+10.", "숫자 또는 2d6+10 같은 수식.")
    return Field(terms.AMOUNT, Formulas(*uses, dice=True), help, "0")


_WITH_HELP = Text("{what} ({key}: {help})", "{what} ({key}: {help})")


def with_help(mistake: Text, field: Field) -> Text:
    """What is wrong with a cell, followed by its column's help."""
    return _WITH_HELP(what=mistake, key=field.key, help=field.help)

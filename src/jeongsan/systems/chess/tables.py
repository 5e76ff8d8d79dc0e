"""The game's own words: its columns and its actions."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Flag, Number, Word
from jeongsan.engine.schema.verbs import TARGET_AND_VALUE, Verb, organiser_verbs
from jeongsan.systems.chess.settings import PIECES
from jeongsan.wording import Term, Text, fold

PIECE = Term("piece", "직책", "기물", "말")
AREA = Term("area", "에리어", "지역", "영역")
PAWN = Term("pawn", "폰", "더미")
OUTSIDE = Term("outside", "바깥", "밖")
NEUTRAL = Term("neutral", "중립")

TEXT = Term("text", "글")
DRAWING = Term("drawing", "그림", "drawings")
COMIC = Term("comic", "만화")
TIME = Term("time", "조사시간", "시간")
MONEY = Term("money", "실링", "돈", "소지금", "shillings")
UNITS = {
    TEXT: ("자", "글자", "characters"),
    DRAWING: ("장", "drawings"),
    COMIC: ("컷", "panels"),
    TIME: ("분", "minutes", "min"),
    MONEY: ("실링", "shillings"),
}

APPROVE = Term("approve", "승인", "변경 승인")
CAPTURE = Term("capture", "점령", "점령 선언")
DETAILED = Term("detailed", "상세", "상세히", "자세히", "상세 조사", "정밀")

COLOUR = Term("colour", "칸_색")
COLOURS = (Term("dark", "흑"), Term("light", "백"))
MINUTES = Term("minutes", "차감_조사시간")
HIDDEN = Term("hidden_money", "숨은_실링")
CLAIM = Term("claim", "점령_중")
HELD = Term("zones", "보유_구역")
CAPTURES = Term("captures", "점령_횟수")


def is_outside(name: str) -> bool:
    return fold(name) in OUTSIDE.spellings


class _Position(Word):
    """A square, or outside, which is the same as a blank."""

    def read(self, text: str) -> str | None:
        return None if is_outside(text) else text


def _price(key: Term, en: str, ko: str) -> Field:
    return Field(
        key,
        Number(units=UNITS[key]),
        Text(f"{en} Blank is not accepted.", f"{ko} 비우면 이 방법으로는 살 수 없습니다."),
    )


PRICES = (
    _price(TEXT, "Its price as a text, in characters with spaces.", "글로 살 때의 글자 수(공백 포함)."),
    _price(DRAWING, "Its price in drawings.", "그림으로 살 때의 장수."),
    _price(COMIC, "Its price in comic panels.", "만화로 살 때의 컷 수."),
    _price(TIME, "Its price in minutes of investigation time.", "차감하는 조사시간(분)."),
    _price(MONEY, "Its price in the faction's shillings.", "진영이 내는 실링."),
)

IN_AREAS = (terms.MAP, AREA)
PIECE_COLUMN = fields.choice(
    PIECE, *PIECES, en="Rook, knight or bishop.", ko="룩, 나이트, 비숍 중 하나.", required=True
)
OWN_AREA = Field(
    AREA,
    Word(IN_AREAS, strict=False),
    Text(
        "They enter only squares of this area. Blank is anywhere.", "이 에리어의 구역에만 들어갑니다. 비우면 제한 없음."
    ),
)
PAWN_FLAG = Field(PAWN, Flag(), Text("Whether the pawn is alive. Blank is yes.", "폰이 살아 있는지. 비우면 O."), "yes")
ROSTER = (
    fields.NAME,
    fields.FACTION._replace(required=True),
    PIECE_COLUMN,
    OWN_AREA,
    fields.HP,
    fields.MAX_HP,
    Field(
        terms.ZONE,
        _Position(fields.IN_MAP),
        Text("Where they start. Blank is outside.", "시작 위치. 비우면 바깥입니다."),
    ),
    PAWN_FLAG._replace(kind=Flag(blank_differs=True)),
    *fields.OTHER_NAMES,
)
MAP = (
    fields.ZONE,
    fields.ROW,
    fields.COL,
    Field(AREA, Word(IN_AREAS), Text("The area that it belongs to.", "이 구역이 속한 에리어.")),
    fields.choice(
        terms.KIND, terms.NORMAL, NEUTRAL, en="A neutral square can't be taken.", ko="중립 구역은 점령할 수 없습니다."
    ),
    fields.OWNER,
    Field(terms.AMOUNT, Number(), Text("The shillings hidden there.", "조사로 찾을 수 있는 실링."), "0"),
)
ITEMS = (
    fields.NAME,
    fields.choice(terms.EFFECT, terms.HEAL, en="Every item heals.", ko="아이템은 모두 회복 효과입니다."),
    fields.amount(fields.MAX_HP)._replace(
        help=Text("The HP restored: a number, or a formula such as 2d6+10.", "회복하는 HP. 숫자 또는 2d6+10 같은 수식.")
    ),
    *PRICES,
)
FUNDS = Field(MONEY, Number(), Text("The faction's shillings.", "진영의 실링."), "0")

VERBS = (
    Verb(
        terms.MOVE,
        Text(
            "Goes to a square as the piece may; a bishop also outside.",
            "행마법대로 이동합니다. 비숍은 바깥으로도 갑니다.",
        ),
        together=True,
        runner=True,
    ),
    Verb(
        Term(terms.INVESTIGATE, terms.INVESTIGATE.ko, "둘러보기"),
        Text(
            "Searches the square. One d100, or none with the value 'detailed'.",
            "지금 구역을 조사합니다. d100 하나. 값이 '상세'이면 다이스 없이 성공합니다.",
        ),
        True,
        takes=TARGET_AND_VALUE,
        runner=True,
    ),
    Verb(CAPTURE, Text("Claims the square.", "지금 구역의 점령을 선언합니다."), runner=True),
    Verb(
        terms.ATTACK,
        Text("Attacks an enemy. Two d20.", "적 한 명을 공격합니다. d20 두 개."),
        True,
        aim="fighter",
        runner=True,
    ),
    Verb(
        terms.DEFEND,
        Text("Answers the turn's attacks. Two d20.", "이번 턴의 공격에 응답합니다. d20 두 개."),
        True,
        runner=True,
    ),
    Verb(terms.PASS, Text("Gives up the action, or the defence.", "행동이나 방어를 넘깁니다."), takes=(), runner=True),
    Verb(
        terms.BUY,
        Text(
            "Buys the item in target. Value: text 620, drawing 2, comic 4, time or money.",
            "대상 칸의 아이템을 삽니다. 값: 글 620, 그림 2, 만화 4, 조사시간, 실링.",
        ),
        values=("text 100000", "drawing 1000", "comic 1000", "time", "money"),
        takes=TARGET_AND_VALUE,
        runner=True,
        runner_values=(MONEY,),
        aim="item",
    ),
    Verb(
        terms.SPAR,
        Text("A friendly bout. No dice, and nothing changes.", "가벼운 대련. 다이스도, 바뀌는 것도 없습니다."),
        aim="character",
        runner=True,
    ),
    Verb(
        APPROVE,
        Text(
            "Lets the target, a bishop who is outside, change colour. Value: their new area, if any.",
            "바깥에 있는 비숍(대상)의 칸 색 변경을 승인합니다. 에리어도 바꾸려면 값에 적습니다.",
        ),
        takes=TARGET_AND_VALUE,
    ),
    *organiser_verbs(),
)

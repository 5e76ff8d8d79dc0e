"""The columns of the replies table."""

import re
from datetime import datetime
from decimal import Decimal

from jeongsan import limits
from jeongsan.engine.reading.clock import has_a_date, moment_of, stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import optional
from jeongsan.engine.schema.kinds import Field, FormulaText, Kind, Number, Word, Words, split_list
from jeongsan.own_rules import words
from jeongsan.wording import Complaint, Language, Term, Text

WEIGHT = Term("weight", "가중치", "확률")
TEXT = Term("text", "내용")
STOCK = Term("stock", "재고", "선착순")
ON_SUCCESS = Term("on_success", "성공_메시지")
ON_FAILURE = Term("on_failure", "실패_메시지")
PROSE = (TEXT, ON_SUCCESS, ON_FAILURE)

_WHOLE = Number(0, limits.SIDES, units=("%",))
_DECIMAL = re.compile(r"([0-9]{1,6}\.[0-9]{1,4}) ?%?")
_NOT_A_WEIGHT = Text(
    "'{text}' is not a weight. Write a number from 0 to {most}, such as 70 or 0.5, with at most four decimal places.",
    "'{text}'에서 가중치를 읽을 수 없습니다. 70이나 0.5처럼 0부터 {most}까지의 수를 소수 넷째 자리까지만 적어 주세요.",
)


class WeightKind(Kind):
    """A number that may have decimal places, as a rare prize's has. A % after it is only a label."""

    def read(self, text: str) -> Decimal:
        if decimal := _DECIMAL.fullmatch(text):
            return Decimal(decimal[1])
        try:
            return Decimal(_WHOLE.read(text))
        except Complaint:
            raise Complaint(_NOT_A_WEIGHT(text=text[:60], most=f"{limits.SIDES:,}")) from None

    def write(self, value: Decimal, language: Language) -> str:
        return f"{value.normalize():f}"


class OccasionKind(Kind):
    """A date and time, or a list of a trigger's moments as they were typed."""

    takes_times = True

    def read(self, text: str) -> datetime | tuple[str, ...]:
        is_dated = any(map(str.isdecimal, text)) and has_a_date(text)
        return moment_of(text, None) if is_dated else split_list(text)

    def write(self, value: datetime | tuple[str, ...], language: Language) -> str:
        return stamp(value) if isinstance(value, datetime) else ", ".join(value)


COLUMNS = (
    Field(
        terms.COMMAND,
        Word(),
        Text(
            "What a runner sends: search, for [search/desk]. A skill or item of this name is paid for first.",
            "러너가 보내는 명령: [조사/책상]이라면 조사. 같은 이름의 스킬이나 아이템이 있으면 그것을 먼저 씁니다.",
        ),
        required=True,
    ),
    Field(
        terms.KEYWORD,
        Words(),
        Text(
            "What follows the slash, with commas between synonyms. Always secret. Blank answers everything else.",
            "/ 뒤에 오는 말. 같은 뜻의 말은 쉼표로 구분합니다. 항상 비밀이고, 비우면 그 밖의 모든 말에 답합니다.",
        ),
    ),
    Field(
        words.REQUIRES,
        Word(),
        Text(
            "What must be so for this row to count: clue, Key >= 1. Runners are never told it.",
            "이 행이 나오기 위한 조건: 단서, 열쇠 >= 1. 러너에게는 알려 주지 않습니다.",
        ),
    ),
    Field(
        WEIGHT,
        WeightKind(),
        Text(
            "Its share, where several rows could answer. Blank is 1.", "나올 수 있는 행이 여럿일 때의 비중. 비우면 1."
        ),
    ),
    Field(
        TEXT,
        Word(),
        Text(
            "The answer, of any length. It may have fields, such as {{actor}} and {{money}}.",
            "답장 내용. 여러 문단도 됩니다. {{캐릭터}}은(는), {{소지금}} 같은 항목을 넣을 수 있습니다.",
        ),
    ),
    Field(
        words.CHANGES,
        FormulaText(),
        Text(
            "What it changes, one on a line: clue = 1, Potion + 1, money + d6.",
            "일어나는 변화를 한 줄에 하나씩: 단서 = 1, 포션 + 1, 소지금 + d6.",
        ),
    ),
    optional(
        STOCK,
        Number(units=("개", "명", "회", "번")),
        "How often it is given in all: 1 is for the first finder alone. Blank is unlimited.",
        "전체에서 나오는 횟수. 1이면 처음 찾은 사람만 받습니다. 비우면 무제한.",
    ),
    optional(
        terms.USES,
        Number(units=("회", "번")),
        "How often each character can get it. Blank is unlimited.",
        "한 캐릭터가 받을 수 있는 횟수. 비우면 무제한.",
    ),
    optional(
        words.SUCCESS,
        FormulaText(),
        "A check: d20 + wit >= 15. The changes need it to pass, but for those after 'failure:'.",
        "판정: d20 + 지능 >= 15. 변화는 성공했을 때만, '실패:'를 붙인 줄은 실패했을 때만 일어납니다.",
    ),
    optional(ON_SUCCESS, Word(), "What is told next, if the check passes.", "판정에 성공하면 이어서 보낼 내용."),
    optional(ON_FAILURE, Word(), "What is told next, if the check fails.", "판정에 실패하면 이어서 보낼 내용."),
    optional(
        words.WHEN,
        OccasionKind(),
        "Makes it come by itself: 2026-03-01 21:00, 22:00, victory. Its command is then only a name.",
        "적으면 저절로 나옵니다: 2026-03-01 21:00, 22:00, 승리. 이때 명령은 이름일 뿐입니다.",
    ),
)

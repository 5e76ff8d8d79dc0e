"""A campaign's own wording of any message that has a key. tests/wording/keys.txt guards the keys and their fields."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module

from jeongsan.engine.reading.own_messages import read_message
from jeongsan.engine.schema.setup import Problem
from jeongsan.systems import NAMES
from jeongsan.tables.cells import text_of
from jeongsan.tables.table import Findings, Rewording
from jeongsan.wording import LANGUAGES, MESSAGES, Complaint, Term, Text, suggestion

OWN = Term("own_wording", "바꿀_문구")
STOCK = Term("stock_wording", "기본_문구")

# Between them, these import every shared message. The packages aren't searched, since a download that was extracted
# over an older one still has that one's modules.
_WITH_SHARED_MESSAGES = ("jeongsan.engine.play.replay", "jeongsan.systems.chess", "jeongsan.systems.custom")

_UNKNOWN = Text(
    "'{key}' is no message of this system, and is left alone.{hint}", "'{key}' 문구는 없어 읽지 않았습니다.{hint}"
)
_TWICE = Text(
    "'{key}' is also reworded in {other}. Delete one.", "'{key}' 문구가 {other}에도 있습니다. 하나를 지워 주세요."
)


@cache
def messages_of(system: str) -> Mapping[str, Text]:
    """The messages that a campaign of this system can reword, by key: the system's own, and then the shared ones."""
    for module in (f"jeongsan.systems.{system}", *_WITH_SHARED_MESSAGES):
        import_module(module)
    own = {key: text for key, text in MESSAGES.items() if _area(key) == system}
    shared = {key: text for key, text in MESSAGES.items() if _area(key) not in NAMES.options}
    return dict(sorted(own.items())) | dict(sorted(shared.items()))


def _area(key: str) -> str:
    return key.partition(".")[0]


def fields_of(message: Text) -> list[str]:
    """The fields that a message shows. It may be given others, which its hearers aren't meant to know."""
    return list(dict.fromkeys(field for each in LANGUAGES for _, field, _ in message.parts(each) if field))


def read_wording(system: str, rows: Iterable[Rewording], findings: Findings) -> dict[tuple[str, str], str]:
    """Each of the campaign's own templates, by the English and Korean that it replaces."""
    own, seen = {}, dict[str, str]()
    for where, typed, cell in rows:
        try:
            if not (text := text_of(cell)):
                continue
            key, messages = typed.lower(), messages_of(system)
            if key not in messages:
                findings.warn(where, [_UNKNOWN(key=typed, hint=suggestion(key, messages))])
                continue
            if seen.setdefault(key, where) != where:
                raise Complaint(_TWICE(key=typed, other=seen[key]))
            stock = messages[key]
            template = read_message(text, map(Term, fields_of(stock))).en
            # A cell is trimmed, but some messages are joined to others by a space of their own.
            if stock.ko.startswith(" "):
                template = " " + template
            if stock.ko.endswith(" "):
                template += " "
            own[stock.en, stock.ko] = template
        except Complaint as complaint:
            findings.problems.append(Problem(where, complaint.text))
    return own

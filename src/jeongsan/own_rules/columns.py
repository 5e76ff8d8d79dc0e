"""The columns and settings of an organiser's own rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from jeongsan.engine.reading.clock import clock_face, time_of_day
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import IN_CLASSES, optional
from jeongsan.engine.schema.kinds import (
    AsTyped,
    Choice,
    Field,
    Flag,
    FormulaText,
    Kind,
    Number,
    Word,
    Words,
    listed_names,
    split_list,
)
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.formula.grammar import tokens
from jeongsan.own_rules import words
from jeongsan.wording import Complaint, Language, Term, Text, say, spelling_index, spells, squash

MOST_TURNS = 99
MOST_STACKS = 999

_COUNTED = re.compile(r"([0-9]{1,5}+) ?+([^0-9]+)")
_NUMBER_IN = re.compile(r"(?<![0-9])([0-9]{1,3}+)(?![0-9]) ?+명?")
_UNITS = Choice(words.TURNS, words.ROUNDS, words.HITS, words.ATTACKS, words.MINUTES, words.HOURS, words.DAYS)
_UNTIL = re.compile(r"(?:until|till) (?P<en>.+)|(?P<ko>.+?) ?까지", re.IGNORECASE)
_TOMORROW = re.compile(r"tomorrow|(?:the )?next day|내일|다음 ?날|익일", re.IGNORECASE)
_DAY = 24 * 60  # minutes
_SINGULAR = {unit: unit.removesuffix("s") for unit in _UNITS.options}
_UNCOUNTED = spelling_index((words.THE_BATTLE, words.FOREVER))
_WHO = Choice(words.ENEMIES, words.ALLIES, words.SELF, words.EVERYONE, words.FALLEN)
_HOLDERS = spelling_index((terms.FACTION, terms.BATTLE))

_NOT_A_DURATION = Text(
    "'{text}' is not a duration. Write one like 2 (turns), 2 rounds, 1 hit, 3 attacks, 30 minutes, 24 hours, 2 days, "
    "until midnight, until 18:00 tomorrow, battle or forever.",
    "'{text}'에서 지속 시간을 읽을 수 없습니다. 2(턴), 2라운드, 1회 피격, 3회 공격, 30분, 24시간, 2일, 자정까지, "
    "내일 18:00까지, 전투, 영구처럼 적어 주세요.",
    key="effects.columns.not_a_duration",
)
_UNTIL_TODAY = Text("until {time}", "{time}까지")
_UNTIL_TOMORROW = Text("until {time} tomorrow", "내일 {time}까지")
_NOT_A_COUNTER = Text(
    "'{text}' can't name a counter. Write one word, like aggro, faction.flags or battle.phase.",
    "'{text}' 표기는 변수 이름으로 쓸 수 없습니다. 어그로, 진영.깃발, 전투.단계처럼 적어 주세요.",
    key="effects.columns.not_a_counter",
)


class Duration(NamedTuple):
    """How long a condition lasts. For `until`, the number is of minutes from the start of the day that it is given."""

    number: int
    unit: Term = words.TURNS

    def said(self) -> Text | Term:
        if self.unit == words.UNTIL:
            minutes = self.number - _DAY if self.number > _DAY else self.number
            time = words.MIDNIGHT if minutes == _DAY else clock_face(timedelta(minutes=minutes))
            return (_UNTIL_TOMORROW if self.number > _DAY else _UNTIL_TODAY)(time=time)
        unit = Term(_SINGULAR[self.unit], self.unit.ko) if self.number == 1 and self.unit in _SINGULAR else self.unit
        counted = Text("{number} {unit}", "{number}{unit}")(number=self.number, unit=unit)
        return self.unit if squash(self.unit) in _UNCOUNTED else counted


class DurationKind(Kind):
    """Reads a number of turns as an `int`, and any other duration as a `Duration`."""

    def read(self, text: str) -> int | Duration:
        if unit := _UNCOUNTED.get(squash(text)):
            return Duration(1, unit)
        if until := _UNTIL.fullmatch(text):
            return _until(until["en"] or until["ko"])
        counted = _COUNTED.fullmatch(text)
        try:
            counted_in = _UNITS.read(counted[2]) if counted else None
        except Complaint:
            counted_in = None
        if counted and counted_in == words.TURNS:
            return Number(0, MOST_TURNS).read(counted[1])
        if counted and counted_in:
            return Duration(Number(1, 10_000).read(counted[1]), counted_in)
        if not text[-1].isdecimal() and not text.endswith("%"):
            raise Complaint(_NOT_A_DURATION(text=text[:60]))
        return Number(0, MOST_TURNS).read(text)

    def write(self, value: int | Duration, language: Language) -> str | int:
        return value if isinstance(value, int) else say(value.said(), language)


def _until(text: str) -> Duration:
    """Reads `18:00` or `midnight`, with or without `tomorrow`. Midnight is the end of its day."""
    time, days = _TOMORROW.subn("", text, 1)
    time = time.strip().removeprefix("at ")
    is_midnight = spells(time, words.MIDNIGHT)
    try:
        minutes = _DAY if is_midnight else time_of_day(time) // timedelta(minutes=1)
    except Complaint:
        raise Complaint(_NOT_A_DURATION(text=text[:60])) from None
    return Duration(min(days * _DAY + minutes, 2 * _DAY) or _DAY, words.UNTIL)


class Targeting(NamedTuple):
    """Whom a row may target. Allies include oneself."""

    sides: tuple[Term, ...]
    most: int = 1
    fallen: bool = False


class TargetingKind(Kind):
    """Reads whom a row may target, as in `2 enemies` or `ally, fallen`."""

    def read(self, text: str) -> Targeting:
        counted = _NUMBER_IN.search(text)
        who = [_WHO.read(each) for each in split_list(_NUMBER_IN.sub("", text, 1)) or [text]]
        most = Number(1).read(counted[1]) if counted else 1
        return Targeting(
            tuple(each for each in who if each != words.FALLEN) or (words.ALLIES,), most, words.FALLEN in who
        )

    def write(self, value: Targeting, language: Language) -> str:
        listed = say([*value.sides, words.FALLEN] if value.fallen else list(value.sides), language)
        return f"{value.most} {listed}" if value.most > 1 else listed


class OwnCounter(NamedTuple):
    """A number that the organiser declares, for changes to keep."""

    holder: str  # who has one: ROSTER for each character, FACTION or BATTLE
    name: Term


def read_counters(text: str | None) -> list[OwnCounter]:
    counters = []
    for typed in split_list((text or "").replace(";", ",")):
        before, _, name = (each.strip() for each in typed.rpartition("."))
        holder = _HOLDERS.get(squash(before)) if before else terms.ROSTER
        if holder is None or [token.kind for token in tokens(name.replace(" ", "_"))] != ["name"]:
            raise Complaint(_NOT_A_COUNTER(text=typed[:60]))
        counters.append(OwnCounter(holder, Term(name)))
    return counters


def class_column(roster: Iterable[Field]) -> Term | None:
    """The key of the column that holds each character's class. A lookup of the organiser's may be reading it."""
    return next((f.key for f in roster if spells(f.key, terms.CLASS) and isinstance(f.kind, Word | Choice)), None)


def classes_in(setup: Setup) -> list[str]:
    """The classes that the settings list, and those that characters have."""
    roster = setup.system.tables[terms.ROSTER]
    column = class_column(roster)
    listed = [name for field in roster if field.key == column for name in listed_names(field.kind)]
    return [str(name) for name in (*listed, *(column and table_row[column] for table_row in setup.roster)) if name]


def condition_rows(setup: Setup) -> list[TableRow]:
    return [table_row for table_row in setup.skills if table_row.get(terms.EFFECT) == words.CONDITION]


def roster_with_columns(roster: Sequence[Field], settings: Mapping[str, str]) -> tuple[Field, ...]:
    """The roster's columns, with `class` and `npc` where those names are still free. The settings are as typed."""
    taken = spelling_index(field.key for field in roster).keys()
    classes = [name for key, text in settings.items() if spells(key, words.CLASSES) for name in split_list(text)]
    more = (_CLASS._replace(kind=Word(IN_CLASSES, listed=classes)), _NPC)
    return (*roster, *(field for field in more if taken.isdisjoint(map(squash, field.key.spellings))))


def owned_by_classes(skills: Sequence[Field], roster: Iterable[Field]) -> tuple[Field, ...]:
    """The skills' or items' columns, in which `owner` may also name a class."""
    column = class_column(roster)
    return tuple(
        field._replace(kind=Words(*field.kind.among, (terms.ROSTER, column)))
        if column and field.key == terms.OWNER and isinstance(field.kind, Words)
        else field
        for field in skills
    )


COLUMNS = (
    optional(
        words.REQUIRES,
        Word(),
        "What must be so, one on a line, each with its refusal after a colon. distance <= 3: Too far!",
        "쓰기 위한 조건을 한 줄에 하나씩. 콜론 뒤는 거부 메시지입니다. 거리 <= 3: 너무 멉니다!",
    ),
    optional(
        words.CHANGES,
        FormulaText(),
        "What else it does, one on a line: hp + damage * 50%, target.Poison + 1, faction.score + 3.",
        "함께 일어나는 일을 한 줄에 하나씩: HP + 피해 * 50%, 대상.중독 + 1, 진영.점수 + 3.",
    ),
    optional(
        words.WHEN,
        Words(),
        "Makes it a trigger, which fires by itself: battle start, attacked, fall, midnight, 22:00.",
        "적으면 저절로 발동합니다: 전투 시작, 피격, 쓰러짐, 자정, 22:00.",
    ),
    optional(
        words.TARGETS,
        TargetingKind(),
        "Whom it may target, if not the usual: enemy, ally, self, anyone, 2 enemies, or fallen.",
        "평소와 다른 대상: 적, 아군, 자신, 누구나, 적 2명, 전투 불능.",
    ),
    optional(
        words.PREFERS,
        FormulaText(),
        "With no target named, it takes the one for whom this is highest: target.aggro.",
        "대상을 적지 않으면 이 값이 가장 큰 쪽을 고릅니다: 대상.어그로.",
    ),
    optional(
        words.TARGET_WEIGHT,
        FormulaText(),
        "With no target named, it draws one by lot. Each has this weight: target.aggro, or 1 for an even chance.",
        "대상을 적지 않으면 이 가중치로 추첨합니다: 대상.어그로. 모두 같은 확률이라면 1.",
    ),
    optional(
        words.DAILY,
        Number(units=("회", "번")),
        "Uses for each character in a calendar day. Blank is unlimited.",
        "하루에 쓸 수 있는 횟수. 비우면 무제한.",
    ),
)
SECRET = optional(
    terms.SECRET,
    Flag(),
    "It is in no list, suggestion or file for runners. Whoever knows its name can still use it.",
    "러너가 보는 목록, 추천, 파일 어디에도 나오지 않습니다. 이름을 아는 러너는 쓸 수 있습니다.",
    "no",
)
_CLASS = optional(
    terms.CLASS,
    Word(IN_CLASSES),
    'A word of your own. A skill\'s owner may name it, and a formula may ask class = "Warrior".',
    '스킬의 소유 칸에 적거나, 수식에서 직업 = "전사"처럼 물을 수 있습니다.',
)._replace(fixed=False)
_NPC = optional(
    terms.NPC,
    Flag(blank_differs=True),  # a blank leaves it to `run_by_staff` to tell
    "Run by staff: free of roster_requires, and left off scoreboards and runners' files.",
    "총괄이 움직이는 캐릭터. 명단_조건을 따지지 않고, 점수표와 러너용 파일에서 빠집니다.",
    "no",
)
COOLDOWN = optional(
    words.COOLDOWN,
    Number(0, MOST_TURNS, ("턴", "turn", "turns")),
    "How many of the user's next turns it can't be used in.",
    "쓰고 나서 다시 쓸 수 없는 자기 턴 수.",
    "0",
)
USABLE = optional(
    words.USABLE,
    Choice(terms.BATTLE, words.OUTSIDE, words.ANYWHERE),
    "Where it can be used. Blank is in battle or, for an item that needs no enemy, anywhere.",
    "쓸 수 있는 곳. 비우면 전투 중이고, 적이 필요 없는 아이템은 어디서나입니다.",
)
DURATION = optional(
    words.DURATION,
    DurationKind(),
    "How long a condition lasts: 2 (of its bearer's turns), 2 rounds, 1 hit, 30 minutes, until midnight, battle "
    "or forever.",
    "상태가 이어지는 기간: 2(걸린 쪽의 턴), 2라운드, 1회 피격, 30분, 자정까지, 전투, 영구.",
)
SKIPS = optional(
    words.SKIPS, Flag(), "The condition's bearer can't act or react.", "이 상태에서는 행동도 반응도 못 합니다.", "no"
)
CONDITION_COLUMNS = (
    DURATION,
    SKIPS,
    optional(
        words.STACKS, Number(1, MOST_STACKS), "How many times a condition can stack.", "상태가 겹치는 최대 횟수.", "1"
    ),
    optional(
        words.TAGS,
        Words(),
        "Kinds that a condition is of, such as buff. target.buff = 0 removes them all.",
        "상태의 분류(예: 버프). 대상.버프 = 0으로 한꺼번에 없앱니다.",
    ),
)
SETTINGS = (
    optional(
        words.CLASSES,
        Words(),
        "Classes that rules may name though nobody has them yet: Warrior, Mage, Paladin.",
        "아직 아무도 고르지 않았어도 규칙에 적을 수 있는 직업: 전사, 마법사, 성기사.",
    ),
    optional(
        words.COUNTERS,
        AsTyped(read_counters),
        "Numbers that start at 0, for changes to keep: aggro, faction.flags, battle.phase.",
        "0에서 시작해 변화 칸으로 바꾸는 수: 어그로, 진영.깃발, 전투.단계.",
    ),
    optional(
        words.ROSTER_REQUIRES,
        Word(),
        "What every character must satisfy before play. strength + agility <= 17: Too many points.",
        "시작 전에 모든 캐릭터가 지켜야 할 조건. 힘 + 민첩 <= 17: 포인트 초과입니다.",
    ),
    optional(
        words.WINS_GAME_IF,
        FormulaText(),
        "A faction wins the whole game as soon as this holds for a member: faction.zones >= 5.",
        "한 명이라도 이 조건을 채우면 그 진영이 최종 승리합니다: 진영.구역_수 >= 5.",
    ),
)

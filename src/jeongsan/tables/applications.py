"""A Google Form's response sheet, read as the roster.

A roster with a timestamp column holds applications. A copy of it is rewritten into a plain roster, with every cell
in its place: each question becomes a column's name, and of an account's submissions only the latest is kept.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.setup import CampaignError, Problem, language_of
from jeongsan.tables.cells import Grid, copied, label_of, put_cell, readable_text
from jeongsan.tables.settings import read_settings, settings_table
from jeongsan.tables.table import OWN_MARK, Table
from jeongsan.tables.tabs import is_empty, is_responses_tab, table_named, unchecked_table
from jeongsan.tables.timestamps import TIMESTAMP, Timestamps
from jeongsan.wording import Complaint, Language, Term, Text, fold, spelling_index, spells, squash

_EMAIL = Term("email address", "이메일 주소", "username", "사용자 이름")  # a column that the form itself adds
_AS_SUBMITTED = Term("submissions", "제출 원본")
# What comes before a question's name: a number, a bullet, `[필수]`, `Stat:` or `Please enter`.
_OPENING = re.compile(
    r"^(?:(?:Q\s*)?[0-9]+(?:-[0-9]+)?[.)]|[①-⑳]|[\[(](?:필수|선택|required|optional)[\])]|[^\w\[(]"
    r"|(?:스탯|능력치|stats?)\s*[:-]|(?:what is|what['’]s|please|enter|choose|select)\b)+",
    re.IGNORECASE,
)
_HINT = re.compile(r"[(\[\n:*?※]|\s[-–]\s|\s[0-9]+\s*[~-]")  # where the help that follows a question's name starts
# What makes a sentence of it: 근력 수치를 적어 주세요, 이름은 무엇인가요, 진영은.
_CLOSING = re.compile(
    r"(?: ?수치)?(?:[을를]? ?(?:적어|써|골라|알려|(?:입력|선택|기입|작성)[해하]) ?주?(?:세요|십시오)"
    r"|[은는](?: ?(?:무엇|몇|어디)\w{0,5})?)?$"
)
_GRID_ROW = re.compile(r"\[([^\[\]]+)\]$")  # a grid question has a column for each row: `Stats [Strength]`
_WHOSE = re.compile(r"^(?:your\s*)?(?P<character>캐릭터의?|character(?:['’]s)?)?(?:마스토돈|mastodon)?", re.IGNORECASE)
_SHORT_FOR_NAME = re.compile(r"^캐(?:릭터?)?\s?명\b")
_RANGE = re.compile(r"\(\s*([0-9]{1,9})\s*[-–~∼〜]\s*([0-9]{1,9})\s*\)")
# How plainly a question asks for a column, best first. Beside `Character name`, a bare `Name` is the player's.
_OF_THE_CHARACTER, _EXACT, _WORDED, _IN_A_SENTENCE = range(4)
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,15}")

_NOT_THE_ROSTER = Text(
    "These responses aren't read, since '{roster}' is the roster. To use them instead, delete its rows. "
    "To keep them as notes, add (own) to this tab's name.",
    "'{roster}' 탭이 명단이어서 이 응답은 읽지 않았습니다. 응답을 명단으로 쓰려면 그 탭의 행을 지우고, "
    "참고용으로 두려면 이 탭 이름 끝에 (참고)를 붙여 주세요.",
)
_SUBMITTED_AGAIN = Text(
    "{sender} submitted {count} times. The latest counts, which is {name} in row {row}. Not read: row {earlier}. "
    "If one of those is another character, clear its timestamp.",
    "{sender} 계정의 신청서가 {count}건입니다. 가장 나중에 낸 {row}행({name})만 반영하고 {earlier}행은 읽지 "
    "않았습니다. 서로 다른 캐릭터라면 그 행의 타임스탬프를 지워 주세요.",
)
_OUT_OF_RANGE = Text(
    "{name} answered {value}, but the question asks for {low} to {high}. It is used as it stands.",
    "{name}의 답({value})이 질문의 범위({low}~{high})를 벗어납니다. 일단 적힌 그대로 계산합니다.",
)


class Resubmission(Problem):
    """The warning that an account's later submission has replaced an earlier one."""


class Applications(NamedTuple):
    tabs: Mapping[str, Grid]
    warnings: Sequence[Problem] = ()
    originals: Mapping[str, Grid] = {}  # for a copy of the campaign to keep, if a submission was left out


def unread_responses(tabs: Mapping[str, Grid]) -> tuple[list[str], list[Problem]]:
    """The tabs to pass over where there is both a roster and a response sheet, and a warning for each such sheet.

    A roster that has anybody in it wins, since a form may be about anything.
    """
    responses = [tab for tab in tabs if is_responses_tab(tab)]
    rosters = [tab for tab in tabs if table_named(tab) == terms.ROSTER and tab not in responses]
    if not responses:
        return [], []
    if filled := [tab for tab in rosters if _has_anybody(tab, tabs[tab])]:
        return responses, [Problem(tab, _NOT_THE_ROSTER(roster=filled[0])) for tab in responses]
    return rosters, []


def _has_anybody(tab: str, grid: Grid) -> bool:
    roster = unchecked_table(tab, grid, [terms.NAME], [terms.NAME])
    return roster.unreadable or next(roster.rows(), None) is not None


def read_applications(tabs: Mapping[str, Grid]) -> Applications:
    """The tabs, with a roster of applications made plain. Any other mistake is left for the reader to report."""
    names = {key: tab for tab in tabs if (key := table_named(tab))}
    if terms.ROSTER not in names or terms.SETTINGS not in names:
        return Applications(tabs)
    tab = names[terms.ROSTER]
    form = unchecked_table(tab, tabs[tab], [TIMESTAMP], [TIMESTAMP])
    if not form:
        return Applications(tabs)
    try:
        system, settings = read_settings(
            settings_table(tabs), [key for key, name in names.items() if not is_empty(tabs[name])]
        )
    except CampaignError:
        return Applications(tabs)
    columns, language = [field.key for field in system.tables[terms.ROSTER]], language_of(settings)
    grid = copied(tabs[tab])
    grid[form.header_row - 1] = _plain_header(form.header, columns, language)
    roster = unchecked_table(tab, copied(grid), [*columns, TIMESTAMP, _EMAIL], [terms.NAME])
    if roster.unreadable or any(map(roster.spills, grid)):
        return Applications({**tabs, tab: grid})
    repeated = _repeated_submissions(roster, language)
    _keep_latest(grid, roster, repeated, language)
    left_out = {number for numbers in repeated for number in numbers[:-1]}
    warnings = [*(_resubmission(roster, each) for each in repeated), *_out_of_range(roster, form.header, left_out)]
    originals = {f"{_AS_SUBMITTED.say(language)} {OWN_MARK.say(language)}": tabs[tab]} if repeated else {}
    return Applications({**tabs, tab: grid}, warnings, originals)


def answer_columns(tab: str, grid: Grid, columns: Sequence[Term]) -> Collection[int]:
    """The places of the columns that a roster of applications is read from. A plain roster has none."""
    if not (form := unchecked_table(tab, grid, [TIMESTAMP], [TIMESTAMP])):
        return ()
    header = _plain_header(form.header, columns, "en")
    return [place for place, cell in enumerate(header) if spells(label_of(cell), *columns, TIMESTAMP, _EMAIL)]


def _plain_header(questions: Sequence[object], columns: Sequence[Term], language: Language) -> list[object]:
    """Each question that asks for a column, replaced by its name. Where several do, only the plainest is."""
    spellings, header = spelling_index(reversed(columns)), list(questions)
    asked: dict[int, tuple[Term, int]] = {}
    for index, question in enumerate(map(label_of, questions)):
        found = ((spellings[name], rank) for name, rank in _names_in(question) if name in spellings)
        if not question.endswith(OWN_MARK.spellings) and (column := next(found, None)):
            asked[index] = column
    for index, (key, rank) in asked.items():
        is_best = rank == min(other for each, other in asked.values() if each == key)
        if is_best and rank != _EXACT:
            header[index] = key.say(language)
        elif not is_best and rank == _EXACT:
            header[index] = f"{label_of(questions[index])} {OWN_MARK.say(language)}"
    return header


def _names_in(question: str) -> Iterator[tuple[str, int]]:
    """What a question may be asking for, and how plainly: `2. Character name (in full)` asks for `name`."""
    yield squash(question), _EXACT
    grid_row = _GRID_ROW.search(question)
    for text in [grid_row[1], question] if grid_row else [question]:
        wording = _SHORT_FOR_NAME.sub("캐릭터 이름", _HINT.split(_OPENING.sub("", text))[0])
        subject = _CLOSING.sub("", " ".join(wording.split()).rstrip(" .!"), count=1)
        for name, rank in ((wording, _WORDED), (subject, _IN_A_SENTENCE)):
            yield squash(name), rank
            if whose := _WHOSE.match(name):
                name = name[whose.end() :]
                yield squash(name), _OF_THE_CHARACTER if whose["character"] and spells(name, terms.NAME) else rank


def _text(roster: Table, number: int, key: str) -> str:
    """A cell's text, which is blank if the column is absent or the cell can't be read."""
    row, column = roster.grid[number - 1], roster.columns.get(key)
    cell = row[column] if column is not None and column < len(row) else None
    return readable_text(cell, key == TIMESTAMP) or ""


def _sender(roster: Table, number: int) -> str:
    return _text(roster, number, terms.ACCOUNT) or _text(roster, number, _EMAIL)


def _repeated_submissions(roster: Table, language: Language) -> list[list[int]]:
    """The rows of each account that submitted more than once, oldest first. A row with no timestamp is the staff's."""
    stamps = {number: stamp for number, _ in roster.rows() if (stamp := _text(roster, number, TIMESTAMP))}
    by_sender: dict[str, list[int]] = {}
    first_account: dict[tuple[str, str], str] = {}
    for number in stamps:
        sender, name = fold(_sender(roster, number)).removeprefix("@"), fold(_text(roster, number, terms.NAME))
        if email := fold(_text(roster, number, _EMAIL)):  # they may have submitted again to correct their account
            sender = first_account.setdefault((email, name), sender)
        if sender and name:
            by_sender.setdefault(sender, []).append(number)
    repeated, timestamps = [], Timestamps(stamps)
    for numbers in by_sender.values():
        if len(numbers) > 1:
            try:
                repeated.append(timestamps.oldest_first(numbers))
            except Complaint as complaint:
                raise CampaignError([Problem(roster.cell(numbers[-1], TIMESTAMP), complaint.text)], language) from None
    return repeated


def _keep_latest(
    grid: list[Sequence[object]], roster: Table, repeated: Sequence[Sequence[int]], language: Language
) -> None:
    """Blank the earlier submissions. Their names become aliases of the latest, so that it is the same character."""
    names = {
        number: [_text(roster, number, terms.NAME), *split_list(_text(roster, number, terms.ALIASES))]
        for number, _ in roster.rows()
    }
    former = {}
    for *earlier, latest in repeated:
        former[latest] = {fold(name): name for number in earlier for name in names.pop(number)}
        for number in earlier:
            grid[number - 1] = []
    in_use = {fold(name) for each in names.values() for name in each}
    claims = Counter(name for each in former.values() for name in each)
    column = roster.columns.get(terms.ALIASES, max(map(len, grid)))
    for latest, old_names in former.items():
        if free := [name for folded, name in old_names.items() if folded not in in_use and claims[folded] == 1]:
            put_cell(grid, latest, column, ", ".join([*names[latest][1:], *free]))
            if terms.ALIASES not in roster.columns:
                put_cell(grid, roster.header_row, column, terms.ALIASES.say(language))


def _resubmission(roster: Table, numbers: Sequence[int]) -> Resubmission:
    *earlier, latest = numbers
    sender, name = _sender(roster, latest), _text(roster, latest, terms.NAME)
    text = _SUBMITTED_AGAIN(sender=sender, count=len(numbers), name=name, row=latest, earlier=some(earlier))
    return Resubmission(roster.cell(latest, terms.NAME), text)


def _out_of_range(roster: Table, questions: Sequence[object], left_out: set[int]) -> Iterator[Problem]:
    """A warning for each answer that is outside the range in its question, such as (1~10)."""
    submitted = [number for number, _ in roster.rows() if number not in left_out and _text(roster, number, TIMESTAMP)]
    for key, column in roster.columns.items():
        if asked := _RANGE.search(label_of(questions[column])):
            low, high = map(int, asked.groups())
            for number in submitted:
                answer = _text(roster, number, key)
                if _WHOLE_NUMBER.fullmatch(answer) and not low <= int(answer) <= high:
                    text = _OUT_OF_RANGE(name=_text(roster, number, terms.NAME), value=answer, low=low, high=high)
                    yield Problem(roster.cell(number, key), text)

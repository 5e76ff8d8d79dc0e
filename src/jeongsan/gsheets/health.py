"""The tab that says when the job last got through, and what is wrong."""

from collections.abc import Sequence
from datetime import datetime

from jeongsan.gsheets.own_tabs import PendingWrite, Snapshot
from jeongsan.sheet import Column, Sheet, styles
from jeongsan.tables.tabs import marked
from jeongsan.wording import LANGUAGES, Language, Term, Text

HEARTBEAT = 60  # seconds
_SYNC = Term("sync", "동기화")
_STAMP = "%Y-%m-%d %H:%M:%S (UTC%z)"
_MOST_LINES = 50

_LAST_GOOD, _LAST_LOOK = Text("Last good sync", "마지막 정산"), Text("Last checked", "마지막 확인")
_STATE, _PROBLEM, _WARNING = Text("State", "상태"), Text("Problem", "문제"), Text("Warning", "주의")
_WELL = Text(
    "Settled as of the time above. If that is over two minutes ago, the sync has stopped or lost its connection.",
    "위 시각 기준으로 정산되어 있습니다. 2분 넘게 그대로라면 동기화가 꺼졌거나 연결이 끊긴 것입니다.",
)
_UNREADABLE = Text(
    "The tables can't be read. The results stay as they were at the last good sync until this is mended.",
    "표를 읽을 수 없습니다. 아래 문제를 고칠 때까지 결과는 마지막 정산 그대로 둡니다.",
)


def language_shown(seen: Snapshot) -> Language | None:
    return next((language for language in LANGUAGES if marked(_SYNC.say(language)) in seen.own), None)


def times(seen: Snapshot) -> list[str]:
    """The two times that the tab shows: of the last good sync, and of the last check."""
    rows = [*seen.own_rows(*map(marked, _SYNC.spellings)), [], []]
    return [str(row[1]) if len(row) > 1 else "" for row in rows[:2]]


def show_health(
    draft: PendingWrite,
    seen: Snapshot,
    now: float,
    language: Language,
    problems: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> None:
    """Add the sync tab to the draft. Its times are renewed with any other write, and otherwise once a minute."""
    good, looked = times(seen)
    sheet = _sheet(good, looked, language, problems, warnings)
    if draft.requests or draft.differs(sheet) or _age(looked, now) >= HEARTBEAT:
        stamp = datetime.fromtimestamp(now).astimezone().strftime(_STAMP)
        sheet = _sheet(good if problems or not draft.complete else stamp, stamp, language, problems, warnings)
    draft.show(sheet, whole=True, index=1)


def _age(stamp: str, now: float) -> float:
    try:
        return abs(now - datetime.strptime(stamp, _STAMP).timestamp())
    except ValueError:
        return HEARTBEAT


def _sheet(good: str, looked: str, language: Language, problems: Sequence[str], warnings: Sequence[str]) -> Sheet:
    sheet = Sheet(marked(_SYNC.say(language)), styles.RED if problems else styles.AMBER)
    sheet.gridlines, sheet.columns = False, {1: Column(16), 2: Column(90)}
    state, fill = (_UNREADABLE, styles.PALE_RED) if problems else (_WELL, styles.PALE_GREEN)
    lines = [(_LAST_GOOD, good, None), (_LAST_LOOK, looked, None), (_STATE, state.say(language), fill)]
    lines += [(_PROBLEM, line, styles.PALE_RED) for line in problems[:_MOST_LINES]]
    lines += [(_WARNING, line, styles.PALE_YELLOW) for line in warnings[:_MOST_LINES]]
    for row, (label, text, colour) in enumerate(lines, 1):
        sheet.put(row, 1, label.say(language), styles.LABEL._replace(bold=True))
        sheet.put(row, 2, text, styles.BODY._replace(fill=colour))
    return sheet

"""The job's only way to write: to tabs that it made itself.

A tab is the job's if it has both the product's mark and an id in the band of its audience. Only the maker of a tab
can choose its id, and nobody can change it, so no tab that a person made or copied is ever taken for one. One that a
person has renamed is left as it is. The one thing that reaches another tab is a `GridEdit` of the log: the bot's
new rows, or what an organiser asks for on the desk.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from jeongsan.gsheets import layout, version
from jeongsan.gsheets.connection import Outline, Request, Rows, Spreadsheet, Tab
from jeongsan.gsheets.failures import Rejected
from jeongsan.gsheets.percentages import Percentages
from jeongsan.gsheets.repaint import FormatDigests, repaint
from jeongsan.sheet import Computed, Sheet, hidden_sheet
from jeongsan.tables.log_edit import GridEdit
from jeongsan.tables.tabs import PRODUCT_MARK, marked, newest_record
from jeongsan.wording import Complaint, Text, fold

ORGANISERS = "organisers"
_FORMATS = marked("formats")  # each tab's title, and digests of what reading its values doesn't show
_BAND = 256  # ids
_BUDGET = 900_000  # bytes of what can wait for the next poll; with the memory's share, a request stays under 2 MB
_SPARE_ROWS = 100
LONG = 100  # rows. A longer tab of the job's is not read back at every poll
_TRUSTED_FOR = 300  # seconds, after which it is, in case the sheet's owner has typed in it

_IN_THE_WAY = Text(
    "The tab '{tab}' wasn't made by this sync, so it is never written to. Rename or delete it.",
    "'{tab}' 탭은 이 동기화가 만든 탭이 아니라서 덮어쓰지 않습니다. 이름을 바꾸거나 지워 주세요.",
)


class Snapshot(NamedTuple):
    """A spreadsheet at one poll."""

    outline: Outline
    values: dict[str, Rows]  # by title, of the tabs that were read
    own: dict[str, Tab]

    def own_rows(self, *titles: str) -> Rows:
        return next((self.values[title] for title in titles if title in self.own), [])


class OwnTabs:
    """Reads a spreadsheet, and writes to the tabs that the job made in it for one audience."""

    def __init__(self, spreadsheet: Spreadsheet, audience: str) -> None:
        self._spreadsheet, self._percentages = spreadsheet, Percentages(spreadsheet)
        self.key, self.url = spreadsheet.key, spreadsheet.url
        self._is_versioned = audience == ORGANISERS  # runners' tabs store no state, so a late write does no harm
        band = int(_digest(audience), 16) % (2**31 // _BAND - 1) + 1  # never the first, which has a new file's tab 0
        self._ids = range(band * _BAND, (band + 1) * _BAND)
        self._now, self._read_whole_at = spreadsheet.google.clock.now, float("-inf")
        self._last: PendingWrite | None = None  # the last draft, if it was written

    def look(self, also: Callable[[str], object] = lambda title: False, results: bool = True) -> Snapshot:
        """Read the job's tabs, the record and what is `also` wanted: two requests, and at times one for percentages.

        Without `results`, the only other tab of the job's that is read is the one that every write needs.
        """
        outline = self._spreadsheet.outline()
        own = {tab.title: tab for tab in outline.tabs if tab.id in self._ids and tab.title.startswith(PRODUCT_MARK)}
        titles = {*(own if results else [_FORMATS]), newest_record(tab.title for tab in outline.tabs)}
        wanted = [tab for tab in outline.tabs if tab.title in titles or also(tab.title)]
        typed = [tab for tab in wanted if tab.title not in own]
        known = self._unchanged(own)
        values = self._spreadsheet.values([tab for tab in wanted if tab.title not in known])
        return Snapshot(outline, self._percentages.marked(typed, values) | known, own)

    def _unchanged(self, own: Mapping[str, Tab]) -> dict[str, Rows]:
        """The values of the long tabs that needn't be read, because nobody has written or resized them since."""
        last, self._last = self._last, None
        is_recent = abs(self._now() - self._read_whole_at) < _TRUSTED_FOR
        if not (last and is_recent and _shape(last.version) == _shape(own.get(version.VERSION))):
            self._read_whole_at = self._now()
            return {}
        return {tab.title: rows for tab, rows in last.long_tabs if _shape(tab) == _shape(own.get(tab.title))}

    def commit(self, seen: Snapshot, draft: "PendingWrite") -> bool:
        """Write the draft, and remember what it leaves for the next look."""
        written = self.write(seen, draft.finish(), draft.log_edit)
        self._last = draft if written and self._is_versioned else None
        return written

    def draft(self, seen: Snapshot) -> "PendingWrite":
        taken = {tab.id for tab in seen.outline.tabs}
        free_ids = (each for each in self._ids if each not in taken)
        return PendingWrite(seen, free_ids, self._spreadsheet.google.account.address, self._is_versioned)

    def write(self, seen: Snapshot, requests: Sequence[Request], log_edit: GridEdit | None = None) -> bool:
        """Send one atomic batch, and only if every request in it names tabs, and only the job's.

        False if another copy of the job has written since `seen`, so that Google refused it.
        """
        others = {tab.id for tab in seen.outline.tabs if tab.title not in seen.own}
        for request in requests:
            named = set(_tabs_named(request))
            if not named or any(each in others or each not in self._ids for each in named):
                raise PermissionError(f"{', '.join(request)} reaches beyond the job's own tabs")
        if log_edit:
            log = next(tab for tab in seen.outline.tabs if tab.title == log_edit.log.tab)
            requests = [*requests, *layout.edit_log(log, log_edit)]
        try:
            if requests:
                self._spreadsheet.send(requests)
        except Rejected:
            if _version(self._spreadsheet.outline()) == _version(seen.outline):
                raise
            return False
        return True


def _shape(tab: Tab | None) -> tuple[int, int, int] | None:
    return tab and (tab.id, tab.rows, tab.columns)


def _version(outline: Outline) -> list[Tab]:
    return [tab for tab in outline.tabs if tab.title == version.VERSION]


def _tabs_named(part: object) -> Iterator[int]:
    """The ids of the tabs that a request names. To Google, a range without a `sheetId` is on tab 0."""
    if isinstance(part, list):
        for each in part:
            yield from _tabs_named(each)
    elif isinstance(part, dict):
        if any(key == "sheetId" or key.endswith("Index") for key in part):
            yield part.get("sheetId", 0)
        yield from _tabs_named([value for key, value in part.items() if key != "rows"])


class PendingWrite:
    """The requests that bring the job's tabs from a snapshot to the sheets that are shown."""

    def __init__(self, seen: Snapshot, free_ids: Iterator[int], editor: str | None, is_versioned: bool) -> None:
        self._seen, self._free_ids, self._editor, self._is_versioned = seen, free_ids, editor, is_versioned
        self._digests = {row[0]: str(row[1]) for row in seen.own_rows(_FORMATS) if len(row) > 1 and row[0] in seen.own}
        self._shown = {_FORMATS}
        self._room = _BUDGET
        self._stores_state = False  # it writes to a hidden or long tab, from which later polls carry on
        self._scrolled: dict[str, Rows] = {}
        self.version = seen.own.get(version.VERSION)  # the version tab, as it will be after the write
        self.long_tabs: list[tuple[Tab, Rows]] = []  # and the long tabs, with their values
        self.requests: list[Request] = []
        self.log_edit: GridEdit | None = None
        self.complete = True  # nothing had to be left for the next poll

    def show(self, sheet: Sheet, whole: bool = False, index: int | None = None, below: Rows | None = None) -> None:
        """Make a tab hold the sheet. What doesn't fit in this batch waits, unless it must be written `whole`.

        The rows `below` look like the sheet's last. Only those that the tab doesn't hold yet are made into cells.
        A sheet with checkboxes is left unlocked, for organisers to tick.
        """
        (rows, columns), below = layout.extent(sheet), below or []
        tab = self.tab(sheet.name, rows + len(below) + 1, columns, sheet.hidden, index, locked=not sheet.checks)
        is_long = rows + len(below) > LONG
        self._shown.add(sheet.name)
        if not sheet.hidden and not self._format(tab, sheet, below, whole):
            return
        held, new = list(self._scrolled.get(sheet.name) or self._seen.own_rows(sheet.name)), []
        for place, row in enumerate(below, rows):
            if place < len(held) and (row == held[place] or layout.trimmed(row) == held[place]):
                held[place] = []
            else:
                new.append(place + 1)
        for request in layout.values(tab, layout.extended(sheet, below, new), held, self._seen.outline.locale):
            if not self._add([request], whole):
                return
            self._stores_state |= sheet.hidden or is_long
        if is_long and below:
            self.long_tabs.append((tab, layout.rows_of(sheet) + below))

    def store(self, title: str, rows: Rows) -> None:
        """Make a hidden tab hold a few large cells. Like a long tab, it isn't read back at every poll."""
        if rows == self._seen.own_rows(title):
            self.long_tabs.append((self._seen.own[title], rows))
            return
        tab = self.tab(title, len(rows), 1, hidden=True)
        self.requests += layout.values(tab, hidden_sheet(title, rows), self._seen.own_rows(title), "")
        self._stores_state = True
        self.long_tabs.append((tab, rows))

    def scroll(self, sheet: Sheet, below: Rows) -> None:
        """Move a tab's rows down, before showing a list that grows at its top, so that they aren't written again."""
        tab, held = self._seen.own.get(sheet.name), self._seen.own_rows(sheet.name)
        painted, rows = FormatDigests.read(self._digests.get(sheet.name, ""), tab), layout.rows_of(sheet) + below
        count = rows.index(held[1], 1) - 1 if len(held) > 1 and held[1] in rows[1:] else 0
        if tab and painted and 0 < count < tab.rows - 1:
            self.requests += layout.scroll(tab, count)
            self._scrolled[sheet.name] = [held[0], *[[]] * count, *held[1:]][: tab.rows]
            self._digests[sheet.name], self._stores_state = painted.scrolled(count, tab.rows).write(), True

    def keep_formula(self, title: str, formula: Computed, source: Tab, rows: int, anew: bool = False) -> bool:
        """Keep a hidden tab that one formula fills from `source`. False if the formula has to be written first."""
        tab = self.tab(title, rows, 1, hidden=True)
        self._shown.add(title)
        if self._seen.own.get(title, tab).rows < source.rows:  # it had no room to fill, so may have shown an error
            self.complete = False
        if self._digests.get(title) == (digest := _digest(str(source.id))) and not anew:
            return True
        self.requests += layout.values(tab, hidden_sheet(title, [[formula]]), [], self._seen.outline.locale)
        self._digests[title], self.complete = digest, False
        return False

    def differs(self, sheet: Sheet) -> bool:
        tab = self._seen.own.get(sheet.name)
        return not tab or any(layout.values(tab, sheet, self._seen.own_rows(sheet.name), self._seen.outline.locale))

    def tab(
        self, title: str, rows: int, columns: int, hidden: bool = False, index: int | None = None, locked: bool = True
    ) -> Tab:
        """The tab of this title, made or grown to at least this size."""
        if tab := self._seen.own.get(title):
            rows = rows + _SPARE_ROWS if rows > tab.rows else tab.rows
            self.requests += layout.grow(tab, rows, columns)
            return tab._replace(rows=rows, columns=max(columns, tab.columns))
        if any(fold(other.title) == fold(title) for other in self._seen.outline.tabs):
            raise Complaint(_IN_THE_WAY(tab=title))
        tab = Tab(next(self._free_ids), title, rows + _SPARE_ROWS, columns)
        # Locking a tab takes the address of whoever may still write to it.
        who = {"editors": {"users": [self._editor]}} if self._editor else {"warningOnly": True}
        protection = {"range": {"sheetId": tab.id}, "description": "Jeongsan", **who}
        self.requests.append(layout.add_tab(tab, hidden, index))
        if locked:
            self.requests.append({"addProtectedRange": {"protectedRange": protection}})
        return tab

    def drop_the_rest(self) -> None:
        """Delete the job's tabs that this draft doesn't show, such as those in the campaign's former language."""
        for title, tab in self._seen.own.items():
            if title not in self._shown and title in self._digests:  # any other title is one that a person gave it
                self.requests.append({"deleteSheet": {"sheetId": tab.id}})
                del self._digests[title]

    def finish(self) -> list[Request]:
        self.show(hidden_sheet(_FORMATS, self._digests.items()), whole=True)
        if self._is_versioned and (self._stores_state or self.log_edit):
            tab = self.tab(version.VERSION, 1, 1, hidden=True)
            self.requests += version.advance(tab)
            self.version = version.following(tab)
        return self.requests

    def _format(self, tab: Tab, sheet: Sheet, below: Rows, whole: bool) -> bool:
        """Update a tab's formats. False if they must wait for the next batch. Any that no batch holds are left out."""
        stored = self._digests.setdefault(sheet.name, "-")  # its title is listed even if its formats have to wait
        old, new = FormatDigests.read(stored, self._seen.own.get(sheet.name)), FormatDigests.of(tab, sheet, len(below))
        requests = list(repaint(tab, sheet, below, old, new, self._seen.outline.locale))
        if layout.size_of(requests) < _BUDGET:
            if requests and not self._add(requests, whole):
                return False
            self._digests[sheet.name] = new.write()
        return True

    def _add(self, requests: list[Request], whole: bool) -> bool:
        size = 0 if whole else layout.size_of(requests)
        if size > self._room and self._room < _BUDGET:
            self.complete = False
            return False
        self._room -= size
        self.requests += requests
        return True


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]

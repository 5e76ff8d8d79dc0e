"""The sync job. Each poll reads the tables and writes the difference. What it keeps between polls only saves time."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import health, lookup
from jeongsan.gsheets.audiences import RunnersSpreadsheet
from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.gsheets.failures import Rejected, TemporaryFailure
from jeongsan.gsheets.history_tab import show_history, ticked
from jeongsan.gsheets.memory import Memory
from jeongsan.gsheets.own_tabs import ORGANISERS, OwnTabs, PendingWrite, Snapshot
from jeongsan.gsheets.reading import tabs_in
from jeongsan.gsheets.record_tab import check_none_was_lost, show_record
from jeongsan.gsheets.result_tabs import ResultTabs
from jeongsan.session.backdating import backdate
from jeongsan.session.changes import entry_of
from jeongsan.session.follower import Follower, PerRuling, outcome_of
from jeongsan.session.history import BY_TICK
from jeongsan.session.record import Record
from jeongsan.session.record_text import text_of_record, with_record
from jeongsan.session.recorder import Playable
from jeongsan.tables.tabs import table_named
from jeongsan.wording import Complaint, Language, Text, verbatim

EVERY = 5  # seconds
_SECONDS_A_READ = 60 / 50  # Google allows an account 60 reads a minute, and as many writes; there are fewer writes
_MOST_VISITS = 10

_WAITING = Text("⏳ Waiting for the sync…", "⏳ 정산을 기다리는 중…")
_STUCK = Text("⚠ Not settled. {problem}", "⚠ 정산하지 못했습니다. {problem}")
_SETTLED = Text(
    "{time} Settled {ok}, refused {refused}, pending {pending}.",
    "{time} 정산 {ok}행, 거부 {refused}행, 대기 {pending}행.",
)
_CHANGED = Text(
    "Rulings changed after they were given: {count}. See the changes tab.",
    "이미 나온 판정 {count}건이 바뀌었습니다. 변경 탭을 확인해 주세요.",
)
_NOT_PUBLISHED = Text("{url} isn't up to date. {why}", "{url} 시트를 갱신하지 못했습니다. {why}")
NO_CAMPAIGN = Text(
    "{url} has no settings tab, so it isn't a campaign. Make it one on the desk's Connect screen, or run: "
    "jeongsan new SYSTEM --out {url}",
    "{url} 시트에는 설정 탭이 없어 커뮤 운영 시트가 아닙니다. 데스크의 연결 화면에서 운영 시트로 만들거나, "
    "실행해 주세요: jeongsan new 시스템 --out {url}",
)
_SAME_SHEET = Text(
    "{url} is given twice. The campaign, the public and each faction need a spreadsheet of their own.",
    "{url} 시트가 두 번 지정되었습니다. 커뮤, 공개용, 각 진영용은 서로 다른 스프레드시트여야 합니다.",
)
_LOG_GONE = Text(
    "The log tab has been renamed, emptied or deleted. Undo that, or name the tab that replaces it 'log'.",
    "기록 탭의 이름이 바뀌었거나 내용이나 탭이 지워졌습니다. 되돌리거나, 대신 쓸 탭의 이름을 '기록'으로 바꿔 주세요.",
)


def check_all_differ(urls: Sequence[str]) -> None:
    """Refuse a spreadsheet that is given for two sets of readers."""
    for url in urls:
        if urls.count(url) > 1:
            raise Complaint(_SAME_SHEET(url=url))


class Job:
    """Keeps a Google Sheet settled. It writes only through `OwnTabs`, which can't reach a tab that people type in."""

    def __init__(
        self, spreadsheet: Spreadsheet, audiences: Sequence[RunnersSpreadsheet], tell: Callable[[Text], None]
    ) -> None:
        self._tabs, self._audiences, self._tell = OwnTabs(spreadsheet, ORGANISERS), audiences, tell
        self._google, self._clock = spreadsheet.google, spreadsheet.google.clock
        check_all_differ([spreadsheet.url, *(audience.url for audience in audiences)])
        self.language: Language | None = None
        self.outcome: Result | CampaignError | None = None
        self._record: Record | None = None  # to store, for that outcome
        self._backdated: list[Text] = []  # what came of the last ticks in the history tab
        self._unpublished: dict[str, Text] = {}
        self._told: list[str] = []
        self._counts: dict[str, int] | None = None
        self._follower, self._results, self._entries = Follower(BY_TICK), ResultTabs(), PerRuling(entry_of)

    def run(self, every: float = EVERY) -> None:
        """Poll until interrupted, or until a failure that a person must put right."""
        while True:
            start, reads = self._clock.now(), self._google.reads
            self._google.with_retries(self.poll, tries=None)
            self._publish(visits=min(max(int(every // EVERY), 1), _MOST_VISITS))
            self._rest(start, reads, every)

    def once(self) -> Result:
        """Bring every spreadsheet up to date. Tables that can't be read are reported in the sheet, and raised."""
        self._until_done(self.poll)
        if not isinstance(result := self.outcome, Result):
            assert result is not None
            raise result
        for audience in self._audiences:
            self._until_done(partial(audience.update, result))
        return result

    def poll(self) -> bool:
        """Read, settle, and write at most once. False if the write couldn't hold everything, or another copy's won."""
        seen = self._tabs.look(also=table_named)
        if not seen.own and terms.SETTINGS not in map(table_named, seen.values):
            raise Complaint(NO_CAMPAIGN(url=self._tabs.url))
        draft, memory = self._tabs.draft(seen), Memory(seen, self._entries)
        outcome = self.outcome = self._settled(seen, self._prepare(seen))  # now, since settling changes the last result
        notes = [*self._amend(outcome, seen, draft), *self._backdated]
        show_record(draft, seen, self._record)
        if isinstance(outcome, Result):
            lines = self._show_result(outcome, seen, draft, memory, notes)
        else:
            lines = self._show_problems(outcome, seen, draft, memory)
        if not self._tabs.commit(seen, draft):
            return False
        self._report(outcome, lines, memory.news)
        return draft.complete

    def _settled(self, seen: Snapshot, playable: Playable | None) -> Result | CampaignError:
        self._record = None
        return outcome_of(partial(self._result, seen, playable))

    def _result(self, seen: Snapshot, playable: Playable | None) -> Result:
        """Settle the tabs, and backdate what is ticked in the history tab."""
        (tabs, warnings), recorder = tabs_in(seen.outline, seen.values), self._follower.recorder
        result = self._follower.settle(tabs, warnings, playable)
        if lookup.JOINED in seen.own and terms.LOG not in result.campaign.typed:  # don't settle it as an empty log
            raise CampaignError([Problem("", _LOG_GONE)], result.campaign.language)
        check_none_was_lost(seen, result.campaign)
        requests = list(ticked(seen, recorder.record))
        if requests or recorder.record != recorder.stored:
            self._backdated = []
        for numbers, undo in requests:
            try:
                done = backdate(result, recorder, numbers, undo, playable)
            except Complaint as complaint:
                self._backdated.append(complaint.text)
            else:
                self._backdated.append(done.summary)
                result = self._follower.settle(with_record(tabs, text_of_record(done.record)), warnings, playable)
        self._record = recorder.record_after(result)
        return result

    def _prepare(self, seen: Snapshot) -> Playable | None:
        """For a subclass to read its own tabs before anything is settled, and to hold rows back."""
        return None

    def _amend(self, outcome: Result | CampaignError, seen: Snapshot, draft: PendingWrite) -> Sequence[Text]:
        """Let a subclass add to the poll's write. Returns warnings to show."""
        return ()

    def _show_result(
        self, result: Result, seen: Snapshot, draft: PendingWrite, memory: Memory, notes: Sequence[Text]
    ) -> list[str]:
        language = self.language = result.language
        log = result.campaign.typed.get(terms.LOG)
        memory.update(result, lookup.joined_rows(seen, draft, log) if log else {}, self._time("%m-%d %H:%M:%S"))
        draft.complete &= memory.complete
        self._results.show(draft, result)
        memory.show_changes(draft, language)
        show_history(draft, self._record, result.campaign)
        memory.show(draft, _WAITING.say(language))
        warnings = [warning.say(language) for warning in result.warnings]
        warnings += [text.say(language) for text in (*notes, *self._unpublished.values())]
        if not lookup.is_prepared(seen, result.campaign):
            warnings.append(lookup.NOT_PREPARED(url=self._tabs.url).say(language))
        elif log and draft.complete and lookup.is_out_of_date(seen, log):
            warnings.append(lookup.OUT_OF_DATE(url=self._tabs.url).say(language))
        health.show_health(draft, seen, self._clock.now(), language, warnings=warnings)
        draft.drop_the_rest()
        return warnings

    def _show_problems(self, error: CampaignError, seen: Snapshot, draft: PendingWrite, memory: Memory) -> list[str]:
        """Show the problems in the sync tab, and beside any new row. The last good results stay."""
        language = self.language = health.language_shown(seen) or error.language or "ko"
        problems = [problem.say(language) for problem in error.problems]
        memory.show(draft, _STUCK(problem=problems[0]).say(language))
        health.show_health(draft, seen, self._clock.now(), language, problems)
        return problems

    def _report(self, outcome: Result | CampaignError, lines: list[str], changes: int) -> None:
        """Tell the terminal what has changed since the last poll."""
        before, self._counts = self._counts, outcome.counts if isinstance(outcome, Result) else None
        if self._counts and self._counts != before:
            self._tell(_SETTLED(time=self._time("%H:%M:%S"), **self._counts))
        if changes:
            self._tell(_CHANGED(count=changes))
        for line in lines:
            if line not in self._told:
                self._tell(verbatim(line))
        self._told = lines

    def _publish(self, visits: int) -> None:
        """Update at most `visits` of the runners' spreadsheets, stalest first. A failure there doesn't stop the job."""
        if not isinstance(result := self.outcome, Result):
            return
        for audience in sorted(self._audiences, key=lambda audience: audience.visited):
            try:
                if visits and audience.is_behind(result):
                    visits -= 1
                    audience.update(result)
                    self._unpublished.pop(audience.key, None)
            except Refusal as no_such_faction:
                if audience.visited < 0:  # mistyped on the command line, rather than being edited in the roster
                    raise
                self._unpublished[audience.key] = _NOT_PUBLISHED(url=audience.url, why=no_such_faction.text)
            except Rejected as rejected:
                self._unpublished[audience.key] = _NOT_PUBLISHED(url=audience.url, why=rejected.text)
            except TemporaryFailure as failure:
                self._tell(_NOT_PUBLISHED(url=audience.url, why=failure.text))

    def _until_done(self, step: Callable[[], bool]) -> None:
        while True:
            start, reads = self._clock.now(), self._google.reads
            if self._google.with_retries(step):
                return
            self._rest(start, reads)

    def _rest(self, start: float, reads: int, at_least: float = 0) -> None:
        """Sleep until the reads made since `start` are within Google's quota, and `at_least` seconds have passed."""
        length = max(at_least, (self._google.reads - reads) * _SECONDS_A_READ)
        self._clock.sleep(min(max(start + length - self._clock.now(), 0), length))

    def _time(self, pattern: str) -> str:
        return datetime.fromtimestamp(self._clock.now()).strftime(pattern)

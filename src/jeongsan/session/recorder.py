"""Reading a campaign under its record, and bringing that record up to date. Every route does both through here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.edits import Past, PlainTables, plain_tables
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.setup import CampaignError, Problem, Row
from jeongsan.engine.telling.result import Result
from jeongsan.session import history
from jeongsan.session.record import Record, setting_in
from jeongsan.session.record_text import START_AFRESH, UnusableRecord, place_of_record, record_in
from jeongsan.session.replaced_names import with_replaced_names
from jeongsan.session.row_marks import LogMarks, is_reordered, is_same_log, matched
from jeongsan.session.versions import past_of, versions_of
from jeongsan.tables import aliases, log
from jeongsan.tables.campaign import LogReader
from jeongsan.tables.cells import Grid
from jeongsan.tables.reader import read_campaign
from jeongsan.tables.row_order import SortedLog
from jeongsan.tables.upgrade import OldRows, Upgrader
from jeongsan.tables.upgrade.working_copy import format_of
from jeongsan.wording import Text, fold

Playable = Callable[[Campaign], Campaign]  # gives a campaign with the rows that must wait unticked

_OTHER_NAMES = (terms.ALIASES, terms.ACCOUNT)
_RETYPED_ROWS = 5  # more than this, appearing at once, weren't typed again

_ANOTHER_CAMPAIGN = Text(
    "This record of past edits is another campaign's: its log and its {what} differ. Put back this campaign's own. "
    "{afresh}",
    "다른 커뮤의 수정 이력입니다. 기록의 행과 {what:이/가} 모두 다릅니다. 이 커뮤의 이력을 되돌려 주세요. {afresh}",
)
_ANOTHER_SYSTEM = Text(
    "This record of past edits is of a {was} campaign, but the system is now {now}. Put back the system, or this "
    "campaign's own record. {afresh}",
    "{was} 커뮤의 수정 이력인데 지금 시스템은 {now}입니다. 시스템 설정이나 이 커뮤의 이력을 되돌려 주세요. {afresh}",
)
LOG_GONE = Text(
    "The log has been renamed, emptied or deleted, though rulings were given. Put it back. To begin again, leave only "
    "its header.",
    "이미 나온 판정이 있는데 기록의 이름이 바뀌었거나 지워졌습니다. 기록을 되돌려 주세요. 처음부터 다시 하려면 "
    "머리글만 남겨 둡니다.",
)
_LOG_REPLACED = Text(
    "Most rows of the log have changed, so it is taken for a new one. Every row is settled under today's tables, and "
    "its past edits are forgotten. If it is the same log, put it back as it was, with its record.",
    "기록의 행이 대부분 바뀌어 새 기록으로 봅니다. 모든 행을 지금의 표로 정산하며, 지난 수정 이력은 "
    "지웁니다. 같은 기록이라면 기록과 수정 이력을 전처럼 되돌려 주세요.",
)


class Recorder:
    """Reads a campaign's tabs, of which its stored record is one. It writes nothing.

    Whoever gives the rulings stores `record_after`. A recorder that is used again does only the work that is new.
    """

    def __init__(self, how_to_backdate: Text = history.BY_COMMAND, read_log: LogReader = log.read_log) -> None:
        self._how_to_backdate, self._read_log = how_to_backdate, read_log
        self._upgrader, self._log = Upgrader(), LogMarks()
        self.stored: Record | None = None
        self.record: Record | None = None  # `stored`, with today's rows and edits
        self.news: Sequence[Problem] = ()  # the warnings that tell of the latest edits
        self.holds_rows_back = False
        self._before_clearing: Record | None = None

    def read(self, tabs: Mapping[str, Grid], playable: Playable | None = None) -> Campaign:
        """The campaign, in which the edits since its record was stored count from the first row not yet given."""
        stored = self.stored = self.record = record_in(tabs)
        self.news, campaign = (), self._read(tabs, stored, playable)
        if stored is None:
            return campaign
        if terms.LOG not in campaign.typed:  # a log that is absent hasn't been cleared
            return replace(campaign, warnings=[Problem("", LOG_GONE), *campaign.warnings]) if stored.rows else campaign
        today = plain_tables(campaign)
        known = self._for_this_log(stored, campaign, today)
        record = self._brought_up_to_date(known, campaign, today)
        if record.last_first_row != stored.last_first_row and format_of(tabs) != fields.LATEST_FORMAT:
            campaign = self._read(tabs, record, playable)
            record = self._brought_up_to_date(known, campaign, today)
        self.record, self.news = record, history.news(record, known, campaign, self._how_to_backdate)
        is_begun_again = known is self._before_clearing and not record.groups
        if is_begun_again and len(record.rows) >= len(known.rows):  # a log that was really cleared would be shorter
            self.news = [Problem("", _LOG_REPLACED)]
        past = past_of(record, campaign.log)
        trails = zip(campaign.log, self._log.trails, strict=True) if record.refusals else ()
        return replace(
            campaign,
            log=_with_dice_of_their_day(campaign, past),
            past=past if past.edits or not _is_same(past.oldest, today) else None,
            refused={row.number: _refusal(record, trail) for row, trail in trails if trail in record.refusals},
            warnings=[*self.news, *_without_former_names(campaign.warnings, past)],
        )

    def record_after(self, result: Result) -> Record | None:
        """The record once these rulings, of the campaign last read, are given. None until a first one has been."""
        campaign, record = result.campaign, self.record
        if record is None and not campaign.has_ready_rows:
            return None
        if record is not None and terms.LOG not in campaign.typed:
            return record
        if record is None:
            self._log.update(campaign)
            count = _down_to_last_ready(campaign.log)
            rows, last = tuple(self._log.marks[:count]), campaign.log[count - 1].number
            record = Record(plain_tables(campaign), rows, first_rows=count, last_first_row=last)
        refusals = {
            trail: record.refusals.get(trail) or (ruling.refusal.code, ruling.refusal.text.say(result.language))
            for ruling, trail in zip(result.rulings, self._log.trails, strict=True)
            if ruling.refusal
        }
        return replace(record, refusals=refusals)

    def trail_of(self, index: int) -> str:
        """The key in `Record.refusals` of a row of the campaign last read."""
        return self._log.trails[index]

    def _read(self, tabs: Mapping[str, Grid], record: Record | None, playable: Playable | None) -> Campaign:
        old = None
        if record and format_of(tabs) != fields.LATEST_FORMAT:
            old = OldRows(record.last_first_row, versions_of(record)[0])
        campaign = read_campaign(tabs, self._read_log, self._upgrader, old)
        played = playable(campaign) if playable else campaign
        self.holds_rows_back = played is not campaign
        return played

    def _for_this_log(self, stored: Record, campaign: Campaign, today: PlainTables) -> Record:
        """The stored record, once what was done to the whole log is allowed for: an undo, or a replaced name."""
        self._log.update(campaign)
        marks = tuple(self._log.marks)
        stored = self._unless_clearing_was_undone(stored, today)
        if marks[: len(stored.rows)] == stored.rows:
            return stored
        # Following a sorted log would lose each edit's place for good.
        sorting = [each for each in campaign.warnings if isinstance(each, SortedLog)]
        if sorting and is_reordered(stored.rows, marks):
            raise CampaignError(sorting, campaign.language)
        return with_replaced_names(stored, today, campaign.log, marks)

    def _brought_up_to_date(self, stored: Record, campaign: Campaign, today: PlainTables) -> Record:
        self._log.update(campaign)
        marks = tuple(self._log.marks)
        if is_same_log(stored.rows, marks):
            _check_system(stored, campaign)
            places = matched(stored.rows, marks)
            given = next((index + 1 for index in reversed(places.values()) if campaign.log[index].ready), 0)
            record = stored.moved(marks, places).edited(today, given)
        else:
            if stored.rows and campaign.has_ready_rows:
                _check_system(stored, campaign)
                _check_likeness(stored, today, campaign)
            if stored.groups and len(stored.rows) > _RETYPED_ROWS:
                self._before_clearing = stored
            record = Record(today, deleted=stored.deleted)
        count = max([_down_to_last_ready(campaign.log), record.first_rows, *(g.rows_above for g in record.groups)])
        last_first_row = campaign.log[record.first_rows - 1].number if record.first_rows else 0
        return replace(record, rows=marks[:count], last_first_row=last_first_row)

    def _unless_clearing_was_undone(self, stored: Record, today: PlainTables) -> Record:
        """The record from before the log was cleared, if the whole log is back at once, under the same tables.

        A running job sees a log that was cleared by mistake before anybody can undo that.
        """
        earlier, marks = self._before_clearing, tuple(self._log.marks)
        if earlier is None or marks[:1] != earlier.rows[:1]:
            return stored
        is_whole = marks[: len(earlier.rows)] == earlier.rows and earlier.edited(today, 0) == earlier
        if is_whole and stored.rows[:1] != earlier.rows[:1]:
            return earlier
        self._before_clearing = None
        return stored


def _down_to_last_ready(rows: Sequence[Row]) -> int:
    return next((count for count in range(len(rows), 0, -1) if rows[count - 1].ready), 0)


def _is_same(tables: PlainTables, others: PlainTables) -> bool:
    """Whether two forms have the same rows, in the same order."""
    return tables == others and all(list(rows) == list(others[table]) for table, rows in tables.items())


def _without_former_names(warnings: Sequence[Problem], past: Past) -> Sequence[Problem]:
    """The warnings, less those that take somebody who was once in the roster for an unknown name."""
    former: set[str] = set()
    for edit in (edit for dated in past.edits for edit in dated.edits if edit.table == terms.ROSTER):
        others = [edit.was] if edit.column == terms.ALIASES else [edit.cells.get(key, "") for key in _OTHER_NAMES]
        former.update(map(fold, (edit.name, *split_list(", ".join(others)))))
    return [each for each in warnings if not (isinstance(each, aliases.Stranger) and fold(each.name) in former)]


def _refusal(record: Record, trail: str) -> Refusal:
    return log.refusal_as_typed(*record.refusals[trail])


def _check_system(stored: Record, campaign: Campaign) -> None:
    was, now = setting_in(stored.oldest, terms.SYSTEM), str(campaign.system.key)
    if was != now:
        raise _unusable(_ANOTHER_SYSTEM(was=was, now=now, afresh=START_AFRESH), campaign)


def _check_likeness(stored: Record, today: PlainTables, campaign: Campaign) -> None:
    """Tell a log that was cleared and begun again from another campaign's: by the seed or, with none, by the roster."""
    then, seed = stored.newest, setting_in(today, terms.SEED)
    if seed != setting_in(then, terms.SEED):
        raise _unusable(_ANOTHER_CAMPAIGN(what=terms.SEED, afresh=START_AFRESH), campaign)
    if not seed and today[terms.ROSTER].keys().isdisjoint(then[terms.ROSTER]):
        raise _unusable(_ANOTHER_CAMPAIGN(what=terms.ROSTER, afresh=START_AFRESH), campaign)


def _unusable(why: Text, campaign: Campaign) -> CampaignError:
    return UnusableRecord([Problem(place_of_record(campaign.tabs), why)], campaign.language)


def _with_dice_of_their_day(campaign: Campaign, past: Past) -> Sequence[Row]:
    """The log, with each row's dice read by the `pasted_dice` of its day. The log's reader knows only today's."""
    changes = [
        (after, edit)
        for after, edits in past.edits
        for edit in edits
        if (edit.table, edit.name) == (terms.SETTINGS, terms.PASTED_DICE)
    ]
    if not changes:
        return campaign.log
    other_way = terms.IGNORE if campaign.settings[terms.PASTED_DICE] == terms.USE else terms.USE
    other = read_campaign(campaign.tabs, lambda table, _: log.read_log(table, {terms.PASTED_DICE: other_way})).log
    # The setting has two values, so a row is read the other way if it has changed an odd number of times since.
    return [
        row._replace(dice=its.dice, sides=its.sides, fault=its.fault)
        if sum(row.number <= after for after, _ in changes) % 2
        else row
        for row, its in zip(campaign.log, other, strict=True)
    ]

"""Changing a game's tables between two rows, by a dated edit or an `adjust` row."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jeongsan.engine.play.adjust_tables import RequestedEdit
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.edition import Edition
from jeongsan.engine.play.enrolment import Enrolment, EnrolmentRows, enrolment_rows
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal, some
from jeongsan.engine.play.settings import Overflow
from jeongsan.engine.play.state import Character
from jeongsan.engine.play.waiting import ready_edits, sets_to_try
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import UNDATED, DatedEdits, Edit, PlainTables, edits_between, plain_tables, with_edits
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.wording import Text, fold

_BETWEEN_NAMES = re.compile(r"[][/,]")

_WAITS = Text(
    "These edits wait for the end of a battle that is running: {edits}.",
    "다음 수정은 진행 중인 전투가 끝난 뒤에 적용됩니다: {edits}.",
    key="editing.waits",
)
_UNREADABLE = Text(
    "These edits don't count yet, since the tables can't be read with them: {edits}. {problem}",
    "다음 수정은 그대로 적용하면 표를 읽을 수 없어 아직 반영되지 않았습니다: {edits}. {problem}",
    key="editing.unreadable",
)
_DROPPED = Text(
    "An earlier adjust of {edits} no longer fits the tables, so the table's own cell counts again.",
    "앞서 조정한 {edits}의 값이 바뀐 표와 맞지 않아 다시 표에 적힌 값을 씁니다.",
    key="editing.dropped",
)
_CELL = Text("{name} ({column})", "{name}({column})", key="editing.cell")


class _Tables(NamedTuple):
    dated: PlainTables  # as the organisers' tables stood at this point of the log
    adjusted: tuple[Edit, ...]  # the cells that `adjust` rows have changed, and no edit since
    in_force: PlainTables  # both together, without whatever is waiting

    @property
    def wanted(self) -> PlainTables:
        return with_edits(self.dated, self.adjusted)


class Editing(State):
    """Keeps the game in step with the tables. Each change starts a new `Edition`, which takes over from the last."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign  # with today's tables
        self.made = 0  # how many of the campaign's groups of dated edits have been made
        self._tables: _Tables | None = None  # None while today's tables have always been in force
        self._held_back: tuple[Edit, ...] = ()
        self._problem: Problem | None = None  # why those are held back, if not for a battle
        self.edition = self._first_edition()
        self._enrolments = self._enrolment_rows(campaign)
        self._mark_awaited(self.edition, list(self.edition.game.roster.values()))

    def _mark_awaited(self, edition: Edition, newcomers: Sequence[Character]) -> None:
        if newcomers and self._enrolments:
            edition.game.part(Enrolment).mark_awaited(self._enrolments, newcomers)

    def _enrolment_rows(self, campaign: Campaign) -> EnrolmentRows:
        orders = (row for row in campaign.log if not row.actor and row.number not in campaign.refused)
        return enrolment_rows(orders, self.edition.game, campaign.dated_edits)

    def leads_to(self, campaign: Campaign) -> bool:
        """Whether a replay of this later state of the campaign would begin with the game that has been played."""
        before, past = self.campaign, campaign.past
        if self._enrolment_rows(campaign) != self._enrolments:
            return False
        if not (past and before.past):
            return not (past or before.past)
        made, oldest = list(before.past.edits[: self.made]), before.past.oldest
        if list(past.edits[: self.made]) != made or _in_order(past.oldest) != _in_order(oldest):
            return False
        accounts = _accounts_of(campaign)
        return (
            campaign.own_wording == before.own_wording
            and all(campaign.settings[field.key] == before.settings[field.key] for field in UNDATED)
            and all(accounts.get(name, account) == account for name, account in _accounts_of(before).items())
        )

    def _first_edition(self) -> Edition:
        """The oldest tables that can be read. Backdating an edit may have left the very oldest with a mistake."""
        if not (past := self.campaign.past):
            return Edition(self.campaign)
        tables = past.oldest
        while True:
            try:
                edition = self._edition_of(tables)
            except CampaignError:
                if self.made == len(past.edits):
                    return Edition(self.campaign)
                tables, self.made = with_edits(tables, past.edits[self.made].edits), self.made + 1
            else:
                self._tables = _Tables(tables, (), tables)
                return edition

    @property
    def tables(self) -> _Tables:
        if not self._tables:
            plain = plain_tables(self.campaign)
            self._tables = _Tables(plain, (), plain)
        return self._tables

    @property
    def next_edits(self) -> DatedEdits | None:
        dated = self.campaign.dated_edits
        return dated[self.made] if self.made < len(dated) else None

    # The two ways of changing the tables.

    def make_next_edits(self, play: Play) -> None:
        """Make the next group of dated edits. Each replaces any earlier `adjust` of its own cell."""
        assert self.next_edits
        edits, (dated, adjusted, in_force) = self.next_edits.edits, self.tables
        for edit in edits:
            adjusted = tuple(_after(edit, adjusted))
        self._tables, self.made = _Tables(with_edits(dated, edits), adjusted, in_force), self.made + 1
        self._drop_what_no_longer_fits(play)
        self.bring_into_force(play)

    def adjust(self, play: Play, requests: Sequence[RequestedEdit]) -> None:
        """Make the edits of an `adjust` row, or refuse the row if the tables can't be read with them."""
        edits = []
        for request in requests:
            edits.append(edit := request.edit(self.tables.wanted))
            self._tables = self.tables._replace(adjusted=(*_after(edit, self.tables.adjusted), edit))
            play.notify(request.announcement(edit, self.edition.game.language))
        if problem := self._problem_with(self.tables.wanted):
            raise Refusal("bad_value", problem.text)
        self.bring_into_force(play)
        held_back = {(edit.table, edit.name, edit.column) for edit in self._held_back}
        if waiting := [edit for edit in edits if (edit.table, edit.name, edit.column) in held_back]:
            play.notify(_WAITS(edits=self._listed(waiting)))

    def _drop_what_no_longer_fits(self, play: Play) -> None:
        """Drop each adjusted cell that can no longer be read, such as a formula whose stat has been deleted."""
        tables = self.tables
        if not tables.adjusted or not self._problem_with(tables.wanted) or self._problem_with(tables.dated):
            return
        kept: tuple[Edit, ...] = ()
        for edit in tables.adjusted:
            if self._problem_with(with_edits(tables.dated, (*kept, edit))):
                play.notify(_DROPPED(edits=self._listed([edit])))
            else:
                kept += (edit,)
        self._tables = tables._replace(adjusted=kept)

    # Starting the next edition.

    @property
    def is_holding_back(self) -> bool:
        return bool(self._held_back)

    def bring_into_force(self, play: Play) -> None:
        """Make as many of the edits as can be made now."""
        game, in_force = self.edition.game, self.tables.in_force
        edits = edits_between(in_force, self.tables.wanted)
        ready = ready_edits(edits, game, in_force)
        self._held_back, self._problem = tuple(edits), None
        for attempt in sets_to_try(ready, game, in_force):
            if edits and not attempt:
                return
            try:
                self._make(attempt)
            except CampaignError as error:
                if len(attempt) == len(edits):
                    self._problem = error.problems[0]
            else:
                self._held_back = () if attempt == edits else tuple(edit for edit in edits if edit not in attempt)
                return

    def _make(self, edits: Sequence[Edit]) -> None:
        """Raises a `CampaignError`, and changes nothing, if the tables can't be read with these edits."""
        tables = with_edits(self.tables.in_force, edits)
        if not self.edition.take_number_edits(edits, tables):
            edition = self._edition_of(tables)
            self._mark_awaited(edition, edition.take_over(self.edition, edits))
            self.edition = edition
        self._tables = self.tables._replace(in_force=tables)

    def _problem_with(self, tables: PlainTables) -> Problem | None:
        try:
            self.campaign.read_plain(tables)
        except CampaignError as error:
            return error.problems[0]
        return None

    def _edition_of(self, tables: PlainTables) -> Edition:
        """Raises a `CampaignError` if they can't be read."""
        tables = _with_later_names(_with_accounts(tables, self.campaign), self.campaign)
        try:
            return Edition(self.campaign.read_plain(tables, trial=False))
        except Overflow as overflow:
            raise CampaignError([Problem("", overflow.text)]) from None

    # What the organisers are told.

    def warnings(self) -> list[Problem]:
        """What is not yet in force, and why."""
        if self._problem:
            return [Problem("", _UNREADABLE(edits=self._listed(self._held_back), problem=self._problem.text))]
        waiting = [*self._labels(self._held_back), *(each.name for each in self.edition.waiting)]
        return [Problem("", _WAITS(edits=some(waiting)))] if waiting else []

    def _listed(self, edits: Sequence[Edit]) -> object:
        return some(self._labels(edits))

    def _labels(self, edits: Sequence[Edit]) -> Iterator[Text | str]:
        for edit in edits:
            field = edit.field(self.edition.game.system)
            if edit.table == terms.SETTINGS:
                yield field.key if field else edit.name
            else:
                yield _CELL(name=edit.name, column=field.key if field else edit.column) if edit.column else edit.name


def _in_order(tables: PlainTables) -> object:
    return {table: list(rows.items()) for table, rows in tables.items()}


def _after(edit: Edit, adjusted: Sequence[Edit]) -> Iterator[Edit]:
    """The adjusted cells that outlast a dated edit."""
    for each in adjusted:
        if edit.renames and (each.table, each.name) == (edit.table, edit.was):
            yield each._replace(name=edit.now)
        elif (each.table, each.name) != (edit.table, edit.name) or edit.column not in ("", each.column):
            yield each


def _accounts_of(campaign: Campaign) -> dict[str, str]:
    """Each character's account, by their name and by each alias, since that may be what they were once called."""
    rows = [(row, row.get(terms.ACCOUNT) or "") for row in campaign.roster]
    by_alias = {alias: account for row, account in rows for alias in row.get(terms.ALIASES, ())}
    return by_alias | {row[terms.NAME]: account for row, account in rows}


def _with_accounts(tables: PlainTables, today: Campaign) -> PlainTables:
    """The tables with today's accounts, since changing one is no edit. An earlier account becomes an alias."""
    accounts, roster = _accounts_of(today), dict(tables.get(terms.ROSTER, {}))
    taken = set(accounts.values())
    for name, cells in roster.items():
        recorded = cells.get(terms.ACCOUNT, "")
        if name in accounts and accounts[name] != recorded:
            former = ["@" + recorded.removeprefix("@")] if recorded and recorded not in taken else []
            aliases = ", ".join([cells.get(terms.ALIASES, ""), *former])
            roster[name] = {**cells, terms.ACCOUNT: accounts[name], terms.ALIASES: aliases}
    return {**tables, terms.ROSTER: roster}


def _with_later_names(tables: PlainTables, today: Campaign) -> PlainTables:
    """The tables with a character's later name as an alias, if a row from before the renaming was corrected by it.

    Otherwise it is left out, or a refusal that was given would come to suggest it.
    """
    roster = dict(tables[terms.ROSTER])
    for row in today.roster:
        old_name = next((alias for alias in row.get(terms.ALIASES, ()) if alias in roster), None)
        if old_name and row[terms.NAME] not in roster and _is_used_early(row[terms.NAME], today):
            cells = roster[old_name]
            roster[old_name] = {**cells, terms.ALIASES: f"{cells.get(terms.ALIASES, '')}, {row[terms.NAME]}"}
    return {**tables, terms.ROSTER: roster}


def _is_used_early(name: str, today: Campaign) -> bool:
    """Whether a row uses a name before anybody was renamed to it."""
    groups = today.dated_edits
    given = max((after for after, edits in groups if any(e.renames and e.now == name for e in edits)), default=0)
    cells = (cell for row in today.log if row.number <= given for cell in (row.actor, row.action, row.target))
    return any(fold(name) in map(fold, _BETWEEN_NAMES.split(cell)) for cell in cells)

"""A campaign that goes on: one more row is played without playing the others again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.enrolment import enrolment_rows
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.result import Result, row_json
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.longer_log import LongerLog
from jeongsan.session.recorder import Recorder
from jeongsan.tables.campaign import starting_cells
from jeongsan.tables.cells import text_of


class Session:
    """A campaign whose log has been played, and that takes further rows. The campaign and its file never change."""

    def __init__(self, campaign: Campaign) -> None:
        if not isinstance(campaign, Campaign):
            raise TypeError(f"Session takes what load_campaign gives, not a {type(campaign).__name__}")
        self._recorder = Recorder()
        self._start(campaign)
        self.settle(campaign)

    def _start(self, campaign: Campaign) -> None:
        self._campaign, self._setup, self._replay = campaign, starting_cells(campaign), Replay(campaign)
        self._rulings: list[Ruling] = []
        self._longer: LongerLog | None = None

    def play(self, /, **cells: object) -> dict[str, Any]:
        """Add a row to the log, and give its entry of `rows`. It is ready unless `ready` says otherwise."""
        self._longer = self._longer or LongerLog(self._campaign)
        row = self._longer.add(cells)
        if enrolment_rows([row], self._replay.game):  # whoever enrols now was absent from the rows above
            rows = [*(ruling.row for ruling in self._rulings), row]
            self._replay = Replay(replace(self._campaign, log=rows))
            self._rulings = list(map(self._replay.play, rows))
        else:
            self._rulings.append(self._replay.play(row))
        return row_json(self._rulings[-1], self._replay.game.language)

    def options(self, name: str) -> list[dict[str, Any]]:
        """What a next row by this character would be accepted for. An unknown name raises a `Complaint`."""
        if not isinstance(name, str):
            raise TypeError(f"options takes a character's name, not a {type(name).__name__}")
        return [
            {"action": str(action), "targets": list(map(str, targets))}
            | ({"values": list(map(str, values))} if values else {})
            for action, targets, values in self._replay.options(text_of(name))
        ]

    def to_json(self) -> dict[str, Any]:
        """The JSON that `resolve` gives for the longer log. That log is read again, for its warnings."""
        campaign = self._recorder.read(self._longer.tabs()) if self._longer else self._campaign
        return self.settle(campaign).to_json()

    def settle(self, campaign: Campaign) -> Result:
        """The result that `resolve` gives, playing only the rows that this session hasn't played yet. Not public.

        The result shares its game with this session's earlier results, which are then out of date.
        """
        while self._rulings and not self._rulings[-1].row.ready:  # pending rows may be ready by now
            self._rulings.pop()
        if not self._can_go_on(campaign):
            self._start(campaign)
        self._rulings += map(self._replay.play, campaign.log[len(self._rulings) :])
        self._replay.catch_up()
        self._campaign, self._longer = campaign, None
        return Result(campaign, list(self._rulings), self._replay.game, self._replay.editing.warnings())

    @property
    def replay(self) -> Replay:
        """Not public."""
        return self._replay

    def _can_go_on(self, campaign: Campaign) -> bool:
        """Whether the rows played so far have the same rulings in this campaign. Dated edits don't reach them."""
        if not campaign.past and starting_cells(campaign) != self._setup:
            return False
        rows = campaign.log[len(self._rulings) :]
        return _begins_with(campaign.log, self._rulings) and self._replay.go_on_with(campaign, rows)


def _begins_with(log: Sequence[Row], played: Sequence[Ruling]) -> bool:
    return len(log) >= len(played) and all(map(_is_same, log, played))


def _is_same(row: Row, ruling: Ruling) -> bool:
    return row is ruling.row or _comparable(row) == _comparable(ruling.row)


def _comparable(row: Row) -> object:
    """The row with its refusal as text, since two refusals are never equal."""
    fault = row.fault and (row.fault.code, str(row.fault), row.fault.notice and row.fault.notice.say("en"))
    return row._replace(fault=None, as_typed=row.as_typed and row.as_typed._replace(fault=None)), fault

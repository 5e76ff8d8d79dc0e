"""Settling a campaign again and again as its log grows, at the cost of only what is new."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem, Row
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.history import BY_COMMAND
from jeongsan.session.recorder import Playable, Recorder
from jeongsan.session.session import Session
from jeongsan.tables.cells import Grid, frozen
from jeongsan.tables.growing_log import GrowingLog
from jeongsan.tables.log import RowReader
from jeongsan.tables.table import Table
from jeongsan.wording import Complaint, Language, Text

T = TypeVar("T")

_FAULT = Text(
    "Jeongsan itself failed ({error}). Untick or undo what was typed last, and please report it.",
    "정산 내부에서 오류({error})가 났습니다. 마지막으로 적은 행의 체크를 풀거나 되돌린 뒤 제보해 주세요.",
)


class Follower:
    """Settles the same campaign repeatedly, and plays only rows that were added or ticked below the last ready one.

    After any other change it starts from the top.
    """

    def __init__(self, how_to_backdate: Text = BY_COMMAND) -> None:
        self.recorder = Recorder(how_to_backdate, self._read_log)
        self._log: GrowingLog[RowReader] | None = None
        self._session: Session | None = None
        self._last: tuple[object, Result] | None = None  # with all that it was settled from

    def settle(
        self, tabs: Mapping[str, Grid], warnings: Sequence[Problem] = (), playable: Playable | None = None
    ) -> Result:
        """The result of the tabs under their record, with these `warnings` first, and only what is `playable`.

        A row that isn't played again keeps the very same `Ruling`. An earlier result's game moves on, so drop it.
        """
        cells = [(title, frozen(grid)) for title, grid in tabs.items()], list(warnings)
        last, self._last = self._last, None
        if last and last[0] == cells and (not playable or playable(last[1].campaign) is last[1].campaign):
            self._last = last
            return last[1]
        campaign = self.recorder.read(tabs, playable)
        campaign = replace(campaign, warnings=[*warnings, *campaign.warnings])
        session, self._session = self._session or Session(campaign), None  # an error could leave it half-way
        result = session.settle(campaign)
        self._session = session
        if not self.recorder.holds_rows_back:  # or else time alone can change the result
            self._last = cells, result
        return result

    @property
    def replay(self) -> Replay:
        """The game of the last result, in which to try a row. Whatever is played there must be undone."""
        assert self._session
        return self._session.replay

    def _read_log(self, table: Table, settings: Mapping[str, object]) -> list[Row]:
        log, self._log = self._log, None
        pasted_dice = settings[terms.PASTED_DICE]
        if not (log and log.is_start_of(table, pasted_dice)):
            log = GrowingLog(RowReader(table, settings), pasted_dice)
        rows = log.read_on(table)
        self._log = log
        return rows


def outcome_of(settle: Callable[[], Result]) -> Result | CampaignError:
    """The result, or why there is none, for a job that must go on running. A failure of the disk is raised."""
    try:
        return settle()
    except CampaignError as error:
        return error
    except Complaint as complaint:  # such as a setting that is too large to start a game with
        return CampaignError([Problem("", complaint.text)])
    except OSError:
        raise
    except Exception as error:  # a restart would only meet the same row again
        return own_fault(error)


def own_fault(error: Exception) -> CampaignError:
    """For an error that no input should cause. Its words may hold a secret, so only its kind is told."""
    return CampaignError([Problem("", _FAULT(error=type(error).__name__))])


class PerRuling(Generic[T]):
    """A cache of `view` for each ruling of the last result, since a follower gives the same rulings again."""

    def __init__(self, view: Callable[[Ruling, Language], T]) -> None:
        self._view = view
        self._language: Language | None = None
        self._known: dict[Ruling, T] = {}

    def __call__(self, result: Result) -> Mapping[Ruling, T]:
        language = result.language
        known = self._known if language == self._language else {}
        self._known = {each: known[each] if each in known else self._view(each, language) for each in result.rulings}
        self._language = language
        return self._known

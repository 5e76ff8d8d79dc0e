"""Making edits count from the start, as for a typo, and undoing that."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema.edits import plain_tables
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.session import history
from jeongsan.session.changes import RulingChange, changes_since, entry_of
from jeongsan.session.record import Record
from jeongsan.session.record_text import text_of_record, with_record
from jeongsan.session.recorder import Playable, Recorder
from jeongsan.session.reply_names import with_known_reply_names
from jeongsan.session.versions import versions_of
from jeongsan.wording import Complaint, Term, Text, clean, squash

ALL = Term("all", "전부", "모두", "전체")

_NO_SUCH_EDIT = Text(
    "There is no edit '{typed}'. Give one of {numbers}, or all.",
    "'{typed}'번 수정은 없습니다. 번호({numbers})나 '전부'를 적어 주세요.",
)
NEEDS_ANOTHER = Text(
    "Nothing was changed, since the tables of an earlier day couldn't be read. Name the edits that belong together, "
    "as in 3,4, or all. {problem}",
    "이전 시점의 표를 읽을 수 없게 되어 아무것도 바꾸지 않았습니다. 함께 고친 수정을 3,4처럼 같이 적거나 '전부'를 적어 "
    "주세요. {problem}",
)
_BACKDATED = Text("These edits now count from the start: {numbers}.", "수정 {numbers}번을 처음부터 적용합니다.")
_UNDONE = Text("These edits count from their own rows again: {numbers}.", "수정 {numbers}번의 소급을 취소했습니다.")
_NO_RULING_CHANGES = Text("No ruling changes.", "바뀌는 판정은 없습니다.")
_RULINGS_CHANGE = Text("Rulings that change: {count} ({rows}).", "판정 {count}건이 바뀝니다({rows}).")
_BOTH = Text("{first} {second}", "{first} {second}")


class Backdating(NamedTuple):
    """What comes of backdating, or of undoing it, once `record` is stored."""

    record: Record
    changes: Sequence[RulingChange]
    summary: Text


def numbers_in(typed: str, record: Record | None) -> list[int]:
    """The edits that an organiser names: `3`, `3번`, `3, 4` or `all`."""
    numbers = sorted(each.number for each in record.edits) if record else []
    if not numbers:
        raise Complaint(history.NO_EDITS)
    if squash(typed) in ALL.spellings:
        return numbers
    named = [each.removeprefix("#").removesuffix("번") for each in clean(typed).replace(",", " ").split()] or [""]
    for each in named:
        if each not in map(str, numbers):
            raise Complaint(_NO_SUCH_EDIT(typed=each[:60], numbers=some(reversed(numbers))))
    return sorted(set(map(int, named)))


def backdate(
    result: Result, recorder: Recorder, numbers: Collection[int], undo: bool = False, playable: Playable | None = None
) -> Backdating:
    """Backdate these edits of the campaign that `recorder` read last, whose result is given. Nothing is stored."""
    before, campaign = recorder.record_after(result), result.campaign
    assert before
    groups = tuple(
        group._replace(
            edits=tuple(
                each._replace(is_backdated=not undo) if each.number in numbers else each for each in group.edits
            )
        )
        for group in before.groups
    )
    record = replace(before, groups=groups, refusals=_overriding_refusals(before, result, recorder))
    # The order of rows can decide a ruling, and is no edit. With no dated edit left, it is today's too.
    if all(each.is_backdated for each in record.edits):
        today = with_known_reply_names(plain_tables(campaign), record.newest)
        record = replace(record, order={table: list(rows) for table, rows in today.items()})
    elif not any(each.is_backdated for each in record.edits):
        record = replace(record, order={})
    try:
        for tables in versions_of(record)[:-1]:
            campaign.read_plain(tables)
    except CampaignError as error:
        raise Complaint(NEEDS_ANOTHER(problem=error.problems[0].say(campaign.language))) from None
    given = [entry_of(ruling, result.language) for ruling in result.rulings]
    again = Recorder()
    after = resolve(again.read(with_record(campaign.tabs, text_of_record(record)), playable))
    changes = changes_since(given, after)
    return Backdating(again.record_after(after) or record, changes, _summary(numbers, undo, changes))


def _overriding_refusals(record: Record, result: Result, recorder: Recorder) -> dict[str, tuple[str, str]]:
    """The refusals that stand only because the record says so, such as those of an earlier release.

    The others are ruled again, since the typo may have been their cause.
    """
    kept = set(result.campaign.refused.values())
    trails = [recorder.trail_of(index) for index, ruling in enumerate(result.rulings) if ruling.refusal in kept]
    return {trail: record.refusals[trail] for trail in trails}


def _summary(numbers: Collection[int], undo: bool, changes: Sequence[RulingChange]) -> Text:
    rows = some((change.label for change in changes), 30)
    outcome = _RULINGS_CHANGE(count=len(changes), rows=rows) if changes else _NO_RULING_CHANGES
    return _BOTH(first=(_UNDONE if undo else _BACKDATED)(numbers=some(sorted(numbers))), second=outcome)

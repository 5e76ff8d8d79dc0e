"""`jeongsan history`."""

from textwrap import indent

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.replay import resolve
from jeongsan.session import history as edits
from jeongsan.session.backdating import Backdating, backdate, numbers_in
from jeongsan.session.record import Record
from jeongsan.wording import Text

_HOW = Text(
    "To make an edit count from the start, as for a typo, add --backdate and its number.",
    "오타처럼 처음부터 적용할 수정은 --backdate 뒤에 번호를 적어 주세요.",
)
_HOW_TO_UNDO = Text("To take this back: --undo {typed}", "되돌리려면: --undo {typed}")
_CHANGE = Text("{row} {actor} {action}\n{old}\n{new}", "{row} {actor} {action}\n{old}\n{new}")
_RESET = Text(
    "The record starts again from today's tables, and every row is settled under them.",
    "수정 이력을 새로 시작합니다. 모든 행을 지금의 표로 정산합니다.",
)


def history(call: Invocation) -> None:
    options = call.options
    if options.reset:
        _reset(call)
    elif options.backdate is not None or options.undo is not None:
        _backdate(call, options.backdate or options.undo or "", undo=options.undo is not None)
    else:
        _list(call)


def _list(call: Invocation) -> None:
    campaign = call.load()
    record = call.recorder.record
    if call.options.json:
        call.print_json({"edits": edits.to_json(record, campaign)})
        return
    lines = edits.lines(record, campaign)
    for line in [*lines, _HOW if lines else edits.NO_EDITS]:
        call.say(line)


def _backdate(call: Invocation, typed: str, undo: bool) -> None:
    while True:
        result = resolve(call.load())
        done = backdate(result, call.recorder, numbers_in(typed, call.recorder.record), undo)
        if call.store.keep(done.record):
            break
    if call.options.json:
        changes = [change._asdict() for change in done.changes]
        call.print_json({"edits": edits.to_json(done.record, result.campaign), "changes": changes})
    else:
        _show(call, done)
        if not undo:
            call.say(_HOW_TO_UNDO(typed=typed))


def _show(call: Invocation, done: Backdating) -> None:
    for change in done.changes:
        old, new = indent(change.old, "  - "), indent(change.new, "  + ")
        action = " ".join(change.action.split())
        call.say(_CHANGE(row=change.label, actor=change.actor or "-", action=action, old=old, new=new))
    call.say(done.summary)


def _reset(call: Invocation) -> None:
    while True:
        result = resolve(call.load(with_record=False))
        if call.store.keep(call.recorder.record_after(result) or Record()):
            break
    call.report(_RESET)
    if call.options.json:
        call.print_json({"edits": []})

"""Telling organisers of each edit of the tables and each new warning, and backdating an edit when they ask."""

import re
from collections.abc import Callable

from jeongsan.chat import wording
from jeongsan.chat.ledger import LedgerState
from jeongsan.chat.outbox import Outbox
from jeongsan.engine.schema.setup import Problem
from jeongsan.engine.telling.result import Result
from jeongsan.session import history
from jeongsan.session.backdating import backdate, numbers_in
from jeongsan.session.record import NumberedEdit
from jeongsan.session.recorder import Playable, Recorder
from jeongsan.session.row_marks import digest_of
from jeongsan.tables.applications import Resubmission
from jeongsan.wording import Complaint, Text, verbatim

_MOST_LISTED, _MOST_WARNINGS = 20, 10
_NUMBER = re.compile(r"[0-9]+")


class TableEdits:
    """The edits behind one result, which `recorder` has just read."""

    def __init__(self, result: Result, recorder: Recorder, playable: Playable) -> None:
        self._result, self._recorder, self._playable = result, recorder, playable
        self._given = self.record = recorder.record_after(result)  # to store before anything is posted

    @property
    def has_backdated(self) -> bool:
        """Whether an edit has just been backdated. The result is then out of date, so nothing may be played on it."""
        return self.record is not self._given

    def announce(self, state: LedgerState, outbox: Outbox, is_first: bool) -> None:
        """Tell of each edit once, whoever recorded it. A first start tells only of those that it records."""
        edits = {_key(each): each.number for each in self.record.edits} if self.record else {}
        stored = self._recorder.stored
        told = set(map(_key, stored.edits)) if is_first and stored else set(state.edits)
        state.edits = list(edits)
        if numbers := {number for key, number in edits.items() if key not in told}:
            campaign = self._result.campaign
            new = [each for each in history.listed(self.record, campaign) if each.number in numbers]
            if lines := history.announced(new, campaign, history.BY_POST):
                outbox.notify(self._joined(lines))

    def warn(self, state: LedgerState, outbox: Outbox, tell: Callable[[Text], None]) -> None:
        """Tell of each warning once. Those that the tables already had are only shown to whoever starts the bot."""
        warnings = [*self._result.campaign.warnings, *self._result.unmade_edits]
        by_key = {_warning_key(each): each for each in warnings if each not in self._recorder.news}
        told, state.warnings = state.warnings, list(by_key)
        if news := [each for key, each in by_key.items() if key not in (told or ())]:
            lines = [verbatim(each.say(self._result.language)) for each in news[:_MOST_WARNINGS]]
            notice = wording.WARNINGS(count=len(news), lines=self._joined(lines))
            (tell if told is None else outbox.notify)(notice)

    def listing(self) -> Text:
        """The latest edits."""
        return self._joined(history.lines(self.record, self._result.campaign)[-_MOST_LISTED:] or [history.NO_EDITS])

    def backdate(self, typed: str, undo: bool) -> Text:
        if not typed:
            raise Complaint(wording.WHICH_EDIT)
        done = backdate(self._result, self._recorder, numbers_in(typed, self.record), undo, self._playable)
        self.record = done.record
        return done.summary

    def _joined(self, lines: list[Text]) -> Text:
        return verbatim("\n".join(line.say(self._result.language) for line in lines))


def _key(each: NumberedEdit) -> str:
    return digest_of(f"{each.number}\n" + "\n".join(each.edit[:5]))


def _warning_key(warning: Problem) -> str:
    """What a warning is known by, though its rows move or the language changes."""
    if isinstance(warning, Resubmission):
        return f"{warning.text.fields['sender']} {warning.text.fields['count']}"
    return digest_of(_NUMBER.sub("", warning.text.say("en")))

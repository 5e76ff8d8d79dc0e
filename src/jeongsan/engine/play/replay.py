"""Playing the log, top to bottom. There is no other state, and a row that is refused changes none of it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from math import inf

from jeongsan.engine.play.adjust import Adjusting
from jeongsan.engine.play.battle import names_of
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.editing import Editing
from jeongsan.engine.play.enrolment import Enrolment
from jeongsan.engine.play.events import BattleEnded, Event, Reminder
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import USE
from jeongsan.engine.play.journal import State, Transaction
from jeongsan.engine.play.late_rows import LateRows
from jeongsan.engine.play.options import Option, options
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import NO_ACTOR, Reason, Refusal
from jeongsan.engine.play.row_ids import RowIds
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.steps import fire_timers, fire_timers_ahead, take_steps
from jeongsan.engine.reading import unused
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import STATUS, Verb
from jeongsan.engine.telling.audience import ORGANISERS, Audience
from jeongsan.engine.telling.guidance import help_lines, inventory_lines
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.engine.telling.status import status_lines
from jeongsan.formula.formula import DIVIDED_BY_ZERO
from jeongsan.wording import Text

Progress = Callable[[Sequence[Row]], Iterable[Row]]

_CLOSING_ORDERS = (terms.END, terms.TICK, terms.FINISH)  # accepted even if their own timers finish the campaign

_FINISHED = Reason(
    "finished",
    "The campaign is over, so nothing more can be played.",
    "커뮤가 끝나 더 진행할 수 없습니다.",
    key="replay.finished",
)


class Replay(State):
    """A campaign's game, played one row at a time. A row that is played inside a `Transaction` can be taken back."""

    def __init__(self, campaign: Campaign) -> None:
        self.editing = Editing(campaign)
        self.game = game = self.editing.edition.game
        self._edit_plays: Sequence[Play] = ()  # what edits have set off since the last ready row; the next one tells it
        self.time: datetime | None = None  # of the last row
        self._facts = campaign.system.facts
        self.actions = ActionReader(game)
        self._ids = RowIds()
        self._last_number = 0
        self._late_rows = LateRows()

    def play(self, row: Row) -> Ruling:
        self.catch_up(row.number)
        kept = self.editing.campaign.refused.get(row.number)
        ruling = self._refuse_again(row, kept) if kept else self._rule(row)
        if row.ready:
            self._add_what_edits_set_off(ruling)
            self._make_what_waited(ruling)
        return ruling

    def try_row(self, row: Row) -> Ruling:
        """The ruling that a next row would get. The game is left as it was."""
        with Transaction() as changes:
            ruling = self.play(row)
            changes.undo()
        return ruling

    def options(self, actor: str, time: datetime | None = None, discreet: bool = False) -> list[Option]:
        """What a next row by this actor could do. For a runner's eyes, be `discreet`: it then depends on no secret."""
        if not self.game.characters_named(actor):
            self.game.names.find(actor)  # which refuses
        row = Row(0, "", time or self.time, actor)
        with Transaction() as changes:
            if row.time != self.time:
                fire_timers_ahead(self.game, row)
            found = list(options(self.game, actor, partial(self._attempt, row, discreet), discreet))
            changes.undo()
        return found

    def next_timer(self) -> datetime | None:
        """When a `tick` would next have something to do. It may have passed. None before the log's first time."""
        return next_timer(self.game, self.time)

    def several_actors(self, cell: str) -> Sequence[str]:
        """The names in an actor cell that lists several, each once. Empty if any is unknown."""
        names = self.game.names.split(cell)
        if not all(map(self.game.characters_named, names)):
            return ()
        return list({self.game.characters_named(name)[0]: name for name in names}.values())

    # Between rows.

    def go_on_with(self, campaign: Campaign, rows: Sequence[Row]) -> bool:
        """Take a later state of the campaign, whose unplayed rows these are. False if it must be played afresh."""
        editing = self.editing
        if not editing.leads_to(campaign):
            return False
        dates = [dated.after for dated in campaign.dated_edits]
        first_ready = next((row.number for row in rows if row.ready), inf)
        made, to_make = dates[: editing.made], dates[editing.made :]
        if max(made, default=0) >= first_ready or min(to_make, default=inf) < self._last_number:
            return False
        editing.campaign = campaign
        return True

    def catch_up(self, before: float = inf) -> None:
        """Make the dated edits that count for the row numbered `before` or, with no number, all of them."""
        while (dated := self.editing.next_edits) and dated.after < before:
            self._between_rows(self.editing.make_next_edits)

    def _make_what_waited(self, ruling: Ruling) -> None:
        """Make the edits and retirements that were waiting for a battle to end."""
        editing = self.editing
        if editing.is_holding_back and _ends_a_battle(ruling):
            self._between_rows(editing.bring_into_force)
        elif editing.edition.waiting or self.game.part(Enrolment).can_retire_any():
            self._between_rows(lambda play: None)

    def _between_rows(self, edit: Callable[[Play], None]) -> None:
        """Change the tables, as an `adjust` row would that stood here. The next ruling tells what that sets off."""
        # An edited stat comes with its own edit of the maxima, so the rules must not move those again.
        row = Row(self._last_number, f"{self._ids.last}+edit", self.time, waivers=(waivers.FIXED_MAXIMUM,))
        play = Play(row, self.game.settings, self.game.listeners)
        play.take(self.game.system.verb(terms.ADJUST))
        self.game.forget_leavers()
        edit(play)
        if self._follow_edits(play) and not self.game.finished:
            with suppress(Refusal), play.all_or_nothing(with_dice=True):
                for part in self.game.hooks:
                    part.after_row(play)
        self._edit_plays = (*self._edit_plays, play)
        if self.editing.is_holding_back and _ends_a_battle(play):
            self._between_rows(self.editing.bring_into_force)

    def _follow_edits(self, play: Play) -> bool:
        """Move to the latest edition's game, and change whoever was edited. Says whether anything changed."""
        edition = self.editing.edition
        if edition.game is not self.game:
            self.game, self.actions = edition.game, ActionReader(edition.game)
            play.move_to(self.game.settings, self.game.listeners)
        has_changed = self.game.part(Enrolment).retire_leavers(play)
        return edition.apply_edits(play) or has_changed

    def _add_what_edits_set_off(self, ruling: Ruling) -> None:
        if plays := self._edit_plays:
            ruling.events = [*(each for play in plays for each in _news_of(play)), *ruling.events]
            ruling.rolls = (*(die for play in plays for die in play.rolls), *ruling.rolls)
            self._edit_plays = ()

    # A row.

    def _refuse_again(self, row: Row, kept: Refusal) -> Ruling:
        """Refuse a row as it once was: in today's words if today's rules agree, and otherwise in the old ones."""
        with Transaction() as changes:
            ruling = self._rule(row)
            if ruling.code == kept.code:
                return ruling
            changes.undo()
        return replace(self._rule(row._replace(dice=None, sides=(), fault=kept)), row=row)

    def _rule(self, row: Row) -> Ruling:
        game = self.game
        if not row.ready:
            return Ruling(row, terms.PENDING, game.language, self._facts)
        play = Play(row, game.settings, game.listeners, self._check_rolling)
        self._last_number, self.time = row.number, row.time
        characters = game.characters_named(row.actor)
        several = self.several_actors(row.actor) if row.actor and not characters else ()
        if several:
            characters = [character for actor in several for character in game.characters_named(actor)]
        actors = tuple(names_of(characters))
        if actors:
            self._late_rows.warn_if_misplaced(play, actors)
        refusal = self._play(play, actors, several)
        self._ids.add(row)
        if refusal:
            play.dice, play.rolled, play.audience = [], [], actors or ORGANISERS
            if refusal.notice:
                play.notify(refusal.notice)
            play.tell(refusal.text)
        if any(play.rolled):
            play.mark_rolled(actors)
        return Ruling(
            row,
            terms.REFUSED if refusal else terms.OK,
            game.language,
            self._facts,
            actors=actors,
            events=play.events,
            dice=play.dice,
            rolled=play.rolled,
            warnings=tuple(play.warnings),
            rolls=tuple(play.rolls),
            refusal=refusal,
            setbacks=tuple(play.setbacks),
            waived=tuple(play.waived),
            npcs=game.npcs,
            wanted=play.wanted,
        )

    def _attempt(self, row: Row, discreet: bool, action: Verb | Skill, target: str, value: str) -> str | None:
        """Try an action and undo it. Gives its refusal's code, or None if it would be accepted."""
        if action is STATUS:
            return None
        game = self.game
        play = Play(row._replace(action=action.name, target=target, value=value), game.settings, game.listeners)
        play.trial, play.discreet = True, discreet
        with Transaction() as everything:
            refusal = self._play(play, tuple(names_of(game.characters_named(row.actor))))
            everything.undo()
        if play.setbacks and not discreet:
            return play.setbacks[0].code
        return refusal.code if refusal else None

    def _play(self, play: Play, actors: tuple[str, ...], several: Sequence[str] = ()) -> Refusal | None:
        """Fire the timers and play the action. Gives the refusal, if any, having undone all but the timers."""
        game, fault = self.game, play.row.fault  # a row that can't be read still fires the timers
        kept_events = kept_rolls = 0  # those of the timers, which outlast a refusal
        try:
            self.actions.read(play)
        except Refusal as unreadable:
            fault = fault or unreadable
        try:
            with Transaction() as changes:  # which an exception undoes
                if isinstance(play.action, Verb) and play.action.tells:
                    return fault or self._tell(play, actors)
                if game.finished:
                    return _FINISHED()
                fire_timers(game, play)
                changes.keep()
                kept_events, kept_rolls = len(play.events), len(play.rolls)
                self._late_rows.note_timers(play)
                if game.finished and not fault:  # a timer can decide the campaign
                    return None if play.verb in _CLOSING_ORDERS and not play.actor else _FINISHED()
                if not fault:
                    play.audience, play.stands = actors or ORGANISERS, False
                    self._act(play, several)
        except (Refusal, ZeroDivisionError) as error:  # a stat with a fraction can slip past a divisor's guard
            del play.events[kept_events:], play.rolls[kept_rolls:]
            return error.with_traceback(None) if isinstance(error, Refusal) else Refusal("bad_value", DIVIDED_BY_ZERO)
        return fault

    def _act(self, play: Play, several: Sequence[str]) -> None:
        """Play the row's commands, make any edit of the tables that they ask for, and let every part finish the row."""
        verb, adjusting = play.verb, self.game.part(Adjusting)
        take_steps(self.game, play, several)
        if play.discreet and play.stands:  # nothing can refuse it now, and settling its round may take long
            return
        if requested := adjusting.requested_edits:
            adjusting.requested_edits = ()
            self.editing.adjust(play, requested)
        if requested or verb == terms.ENROL:
            self._follow_edits(play)
        for part in self.game.hooks:
            part.after_row(play)
        if verb == terms.TICK:
            self._late_rows.note_timers(play)

    def _tell(self, play: Play, actors: tuple[str, ...]) -> Refusal | None:
        """Answer a verb such as `status`, which changes nothing."""
        if not play.actor:
            return NO_ACTOR()
        game, play.audience = self.game, actors
        characters = game.characters_named(play.actor) or [game.names.find(play.actor)]
        lines: Iterable[Text] = ()
        match play.verb:
            case terms.STATUS:
                lines = status_lines(game, characters, self.options(play.actor, play.time, discreet=True), play.time)
            case terms.INVENTORY:
                lines = inventory_lines(game, characters)
            case terms.HELP:
                lines = help_lines(game, characters)
            case _:
                game.handlers[play.verb or USE](play)
        for line in lines:
            play.tell(line)
        return None

    def _check_rolling(self, play: Play) -> None:
        """Called before a row's dice are rolled from the seed."""
        self._ids.check_free(play.row)
        unused.check_no_misplaced_dice(self.game, play)


def _news_of(edit: Play) -> list[tuple[Event, Audience]]:
    """The lines that an edit has set off. An audience is reminded whose turn it is only if it has other news."""
    told = [(event, to) for event, to in edit.events if event.line]
    with_news = {to for event, to in told if not isinstance(event, Reminder)}
    last_reminders = {to: event for event, to in told if isinstance(event, Reminder) and to in with_news}
    return [(event, to) for event, to in told if not isinstance(event, Reminder) or event is last_reminders.get(to)]


def _ends_a_battle(row: Play | Ruling) -> bool:
    return any(isinstance(event, BattleEnded) for event, _ in row.events)


def next_timer(game: Game, last: datetime | None) -> datetime | None:
    """As `Replay.next_timer`, for a game whose last row is timed `last`."""
    if game.finished or not last:
        return None
    return min(filter(None, (part.next_timer(last) for part in game.hooks)), default=None)


def resolve(campaign: Campaign, progress: Progress = iter) -> Result:
    """Settle a campaign's log."""
    replay = Replay(campaign)
    rulings = [replay.play(row) for row in progress(campaign.log)]
    replay.catch_up()
    return Result(campaign, rulings, replay.game, replay.editing.warnings())

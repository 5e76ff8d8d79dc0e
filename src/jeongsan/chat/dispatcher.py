"""Dealing with the mentions that are waiting: each becomes a row, gets an answer, or is chatter."""

from collections.abc import Sequence

from jeongsan.chat import questions, recovery, rolls, wording
from jeongsan.chat.announcer import Announcer
from jeongsan.chat.clocks import Clocks
from jeongsan.chat.commands import AS, BACKDATE, CORRECT, PRACTICE, UNDO, ParsedMention, organisers_help, read_commands
from jeongsan.chat.community import Community
from jeongsan.chat.edits import TableEdits
from jeongsan.chat.ledger import Ledger, NewRow
from jeongsan.chat.outbox import WINDOW, Cause, Outbox
from jeongsan.chat.permissions import ForStaff
from jeongsan.chat.platform import Mention
from jeongsan.chat.practice import Practice
from jeongsan.chat.rows import actor_of, row_id, understand
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import split_list
from jeongsan.session.history import HISTORY
from jeongsan.wording import Complaint, Text

STRANGERS_WAIT = 30 * 60  # seconds for the organisers to add an account
_MOST_ROWS = 100  # in one write
_MOST_OF_A_STRANGER = 5  # commands that wait
_MOST_STRANGERS = 10  # who are answered, in a `WINDOW`
_ASKED_AGAIN_AFTER = 10 * 60  # seconds


class Dispatcher:
    def __init__(
        self, community: Community, ledger: Ledger, outbox: Outbox, announcer: Announcer, edits: TableEdits, now: float
    ) -> None:
        self._community, self._ledger, self._outbox, self._announcer = community, ledger, outbox, announcer
        self._edits, self._now, self._state = edits, now, ledger.state
        self._clocks = Clocks(community, ledger.state, outbox)
        self._practice = Practice(community, ledger.state, outbox)

    def new_rows(self, caught_up: bool) -> list[NewRow]:
        """The rows of the waiting commands, up to one that depends on their rulings. With none, the clocks' rows."""
        rows: list[NewRow] = []
        kept: list[Mention] = []
        waiting, until = self._state.waiting, 0.0
        while waiting and not (rows and (len(rows) >= _MOST_ROWS or waiting[0].time >= until)):
            commands = read_commands(waiting[0], self._community)
            if rows and (self._state.bouts or commands.bot):  # what these do depends on the rulings above
                break
            mention = waiting.pop(0)
            self._practice.end_lapsed(mention.time)
            if commands.is_chatter or self._has_row(mention, rows):
                continue
            if mention.sender not in self._community.everybody:
                kept += self._answer_stranger(mention, kept)
            elif added := self._answer(mention, commands):
                if not rows and not commands.bot:
                    rows, until = self._clocks.before_command(mention.time), self._clocks.safe_until(mention.time)
                rows += added
            if self._edits.has_backdated:
                caught_up = False
                break
        waiting[:0] = kept
        if rows or not caught_up:
            return rows
        self._practice.end_lapsed(self._now)
        return self._clocks.when_caught_up(self._now)

    def _has_row(self, mention: Mention, rows: Sequence[NewRow]) -> bool:
        ids = (row_id(mention), mention.id)  # the first bot used the post's id as it was
        return any(map(self._announcer.told.knows, ids)) or any(row.id in ids for row in rows)

    def _answer_stranger(self, mention: Mention, kept: Sequence[Mention]) -> list[Mention]:
        """Answer an account that isn't in the roster. Gives the mention, if it is to wait."""
        if mention.automated:  # two bots might never stop answering each other
            return []
        ledger, sender, minutes = self._ledger, mention.sender, STRANGERS_WAIT // 60
        met = sum(said.startswith("stranger ") and until > self._now for said, until in self._state.said.items())
        is_in_time = self._now - mention.time <= STRANGERS_WAIT
        notice = f"stranger {sender} {mention.time // STRANGERS_WAIT}"
        if met < _MOST_STRANGERS and ledger.is_news(notice, self._now, WINDOW):
            answer = wording.STRANGER(minutes=minutes, count=_MOST_OF_A_STRANGER) if is_in_time else wording.NOT_LISTED
            self._outbox.say([sender], answer, Cause(mention.id, sender))
            if is_in_time:
                self._outbox.notify(wording.STRANGER_CAME(account=sender, minutes=minutes), Cause("", sender))
        has_room = sum(each.sender == sender for each in kept) < _MOST_OF_A_STRANGER
        return [mention] if is_in_time and has_room else []

    def _answer(self, mention: Mention, commands: ParsedMention) -> list[NewRow]:
        """Do what a mention asks, or tell its sender why not. Gives the rows to add, whose rulings will answer it."""
        sender, reply_to = mention.sender, mention.id
        if sender in self._state.not_following and not mention.is_direct:
            reply_to = self._state.threads.get(sender, reply_to)
        cause = Cause(reply_to, sender, mention.time, self._community.is_fighting(sender))
        try:
            if commands.refusal:
                raise Complaint(commands.refusal)
            if commands.game:
                return self._play(mention, commands, cause)
            if commands.bot:
                return self._run_bot_word(commands, cause)
            self._roll(mention, commands, cause)
        except ForStaff as refusal:
            self._refuse(mention, refusal.text, cause)
            self._ask_staff(commands, cause)
        except Complaint as complaint:
            self._refuse(mention, complaint.text, cause)
        except Exception as error:  # a restart would only meet the same message again
            self._outbox.say([sender], wording.FAILED, cause)
            self._outbox.notify(wording.FAULT(error=type(error).__name__), cause._replace(reply_to=""))
        return []

    def _refuse(self, mention: Mention, why: Text, cause: Cause) -> None:
        self._outbox.say([mention.sender], why, cause)
        if mention.sender not in self._community.organisers:
            questions.remember_refusal(self._state, mention.sender, mention.time, why)

    def _roll(self, mention: Mention, commands: ParsedMention, cause: Cause) -> None:
        """Answer rolls to those who could read the request.

        The bot's followers aren't the sender's, so a followers-only request is answered direct, to those named in it.
        """
        text = "\n".join(rolls.roll(each).say(self._community.language) for each in commands.rolls)
        to = [mention.sender, *(each for each in mention.others if each in self._community.everybody)]
        if mention.open_to:
            self._outbox.answer_in_thread(to, text, mention.open_to, cause._replace(reply_to=mention.id))
        elif len(to) > 1:
            self._outbox.answer_in_thread(to, text, "", cause)
        else:
            self._outbox.add(to, text, cause)

    def _play(self, mention: Mention, commands: ParsedMention, cause: Cause) -> list[NewRow]:
        row = understand(commands, mention.sender, self._community)
        if self._practice.takes(row, cause):
            return []
        time = self._community.stamp(mention.time)
        new = NewRow(row_id(mention), time, row.action, row.actor, sender=mention.sender, reply_to=cause.reply_to)
        if not self._community.actions.only_tells(row.action):
            new.fires_timers = self._clocks.is_first_after_a_timer(mention.time)
        return [new]

    def _ask_staff(self, commands: ParsedMention, cause: Cause) -> None:
        """Pass on a command that is the organisers' to judge, ready for them to send."""
        community = self._community
        actor, asked = actor_of(commands, cause.sender, community), " ".join(commands.game)[:200]
        if self._ledger.is_news(f"asked {actor} {asked}", self._now, _ASKED_AGAIN_AFTER):
            command = f"[{AS.say(community.language)}/{actor}] {asked}"
            self._outbox.notify(wording.RUNNER_ASKS(name=actor, command=command), cause._replace(reply_to=""))

    def _run_bot_word(self, commands: ParsedMention, cause: Cause) -> list[NewRow]:
        """Carry out one of the bot's own words."""
        community, sender = self._community, cause.sender
        [(word, argument)] = commands.bot
        if word is PRACTICE:
            self._practice.request(actor_of(commands, sender, community), argument, cause)
        elif sender not in community.organisers:
            raise Complaint(wording.ORGANISERS_ONLY(action=word))
        elif word is terms.HELP:
            self._outbox.say([sender], organisers_help(community), cause)
        elif word in questions.QUESTIONS:
            self._outbox.add([sender], questions.answer(word, argument, community, self._state, self._now), cause)
        elif word is HISTORY:
            self._outbox.say([sender], self._edits.listing(), cause)
        elif word in (BACKDATE, UNDO):
            self._outbox.say([sender], self._edits.backdate(argument, undo=word is UNDO), cause)
        elif word is CORRECT:
            count = self._announcer.correct(community, split_list(argument))
            self._outbox.say([sender], wording.CORRECTED(count=count), cause)
        else:
            rows = recovery.lost_rows(self._ledger, community, split_list(argument))
            self._outbox.say([sender], wording.RESTORED(count=len(rows)) if rows else wording.NONE_LOST, cause)
            return rows
        return []

"""Practice fights. Each is a campaign of its own, with its own seed, and never touches the log or the map."""

import secrets
from dataclasses import replace

from jeongsan import limits
from jeongsan.chat import wording
from jeongsan.chat.commands import STOP
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import LedgerState, PracticeFight
from jeongsan.chat.outbox import Cause, Outbox
from jeongsan.chat.rows import Understood
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.skills import ReplyCommand, Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.numbered_rows import NO_ROWS
from jeongsan.engine.schema.setup import Row, TableRow
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.audience import includes
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.own_rules.words import REQUIRES
from jeongsan.wording import Complaint, Text, spells

LAPSES_AFTER = 30 * 60  # seconds without a message
_MOST_MOVES = 200
_FIGHTING = (terms.ATTACK, terms.DEFEND, terms.FLEE, terms.PASS, terms.DAMAGE)  # and every skill and item


class Practice:
    def __init__(self, community: Community, state: LedgerState, outbox: Outbox) -> None:
        self._community, self._game, self._outbox, self._fights = community, community.game, outbox, state.bouts

    def end_lapsed(self, time: float) -> None:
        """End the fights that were over by then. A move that was sent in time is practice, however late it is read."""
        for fight in list(self._fights):
            is_gone = not all(name in self._game.characters for name in fight.fighters)
            if is_gone or time - fight.time > LAPSES_AFTER or self._is_in_a_real_battle(*fight.fighters):
                self._fights.remove(fight)
                if fight.seed:
                    self._tell(fight, wording.PRACTICE_OVER)

    def request(self, actor: str, target: str, cause: Cause) -> None:
        """Invite the target, accept the target's invitation, or stop the actor's fight."""
        running = self._fight_of(actor)
        if spells(target, STOP) and not self._game.names.matches(target):
            if not running:
                raise Complaint(wording.NO_PRACTICE)
            self._fights.remove(running)
            self._tell(running, wording.PRACTICE_OVER, cause)
            return
        if not target:
            raise Complaint(wording.WHOM_TO_ASK)
        other = self._game.names.find(target)
        if running or self._is_in_a_real_battle(actor) or actor not in self._game.characters:
            raise Complaint(wording.BUSY)
        if other in self._game.characters_named(actor) or other.name not in self._community.accounts:
            raise Complaint(wording.NOBODY_TO_ASK(name=other.name))
        invitation = next((each for each in self._fights if each.fighters == [other.name, actor]), None)
        if invitation and not self._fight_of(other.name):
            self._begin(invitation, cause)
        elif not self._is_in_a_real_battle(other.name):
            self._fights[:] = [each for each in self._fights if each.fighters[0] != actor]
            self._fights.append(PracticeFight([actor, other.name], cause.time))
        if not self._fight_of(actor):  # the same words either way: being in a battle may be a secret
            self._tell(PracticeFight([actor, other.name], 0), wording.INVITED(name=actor, other=other.name), cause)

    def takes(self, row: Understood, cause: Cause) -> bool:
        """Play a battle action in the actor's practice fight, if they are in one."""
        fight = self._fight_of(row.actor)
        are_fighting = [_is_of_a_fight(step.action) for step in row.steps]
        if not fight or not any(are_fighting):
            return False
        if not all(are_fighting):
            raise Complaint(wording.HALF_PRACTICE)
        fight.time = cause.time
        fight.moves.append([row.actor, row.action])
        ruling, is_over = self._replay(fight)
        if ruling.code:
            fight.moves.pop()
        self._show(fight, ruling, is_over or len(fight.moves) >= _MOST_MOVES, cause)
        return True

    def _begin(self, fight: PracticeFight, cause: Cause) -> None:
        begun = replace(fight, seed=str(1 + secrets.randbelow(limits.NUMBER)), time=cause.time)
        self._fights.remove(fight)
        ruling, is_over = self._replay(begun)
        if ruling.code:
            raise Complaint(wording.PRACTISING(text=ruling.text))
        self._fights.append(begun)
        self._show(begun, ruling, is_over, cause)

    def _show(self, fight: PracticeFight, ruling: Ruling, is_over: bool, cause: Cause) -> None:
        if ruling.code:
            self._outbox.say([cause.sender], wording.PRACTISING(text=ruling.text), cause)
            return
        ending = [wording.PRACTICE_OVER.say(self._community.language)] if is_over else []
        heard = [([n for n in fight.fighters if includes(to, [n])], text) for to, text in ruling.messages]
        for names, text in heard:
            said = wording.PRACTISING(text="\n".join([text, *ending]))
            self._outbox.say(self._community.accounts_of(names), said, cause)
        if is_over:
            self._fights.remove(fight)

    def _replay(self, fight: PracticeFight) -> tuple[Ruling, bool]:
        """The fight's last ruling, and whether it is over. Its rows have no time, so no hours or deadlines apply."""
        campaign = self._community.result.campaign
        seed = next(each for each in campaign.system.settings if each.key == terms.SEED).read(fight.seed)
        arena = self._arena()
        sides = {each.name: name for name in fight.fighters for each in self._game.characters_named(name)}
        factions = {self._game.characters[name].faction for name in fight.fighters}

        def fresh(table_row: TableRow) -> TableRow:
            """A fighter's roster row, without their secret starting zone, and with a side apart from any ally."""
            side: dict[str, str] = {terms.FACTION: sides[table_row[terms.NAME]]} if len(factions) == 1 else {}
            return TableRow({**table_row, **side, terms.ZONE: arena[0][terms.ZONE] if arena else None}, table_row.where)

        replay = Replay(
            replace(
                campaign,
                settings=TableRow({**campaign.settings, terms.SEED: seed}, campaign.settings.where),
                roster=[fresh(table_row) for table_row in campaign.roster if table_row[terms.NAME] in sides],
                map=arena,
                refused={},
                replies=NO_ROWS,  # or keywords could be tried here for nothing
                past=None,
            )
        )
        ruling = replay.play(Row(1, "1", action=terms.BATTLE, target=", ".join(fight.fighters)))
        for number, (actor, action) in enumerate(fight.moves, 2):
            ruling = replay.play(Row(number, str(number), actor=actor, action=action))
        return ruling, not replay.game.battles

    def _arena(self) -> list[TableRow]:
        """The fight's map: none or, where skills depend on places, one bare zone with nothing hidden in it."""
        campaign = self._community.result.campaign
        if not campaign.map or not any(skill.get(REQUIRES) for skill in campaign.skills):
            return []
        first, blank = campaign.map[0], {each.key: each.read("") for each in campaign.system.tables[terms.MAP]}
        place = {key: first.get(key) for key in (terms.ZONE, terms.ROW, terms.COL)}
        return [TableRow({str(key): value for key, value in (blank | place).items()}, first.where)]

    def _fight_of(self, name: str) -> PracticeFight | None:
        return next((fight for fight in self._fights if fight.seed and name in fight.fighters), None)

    def _is_in_a_real_battle(self, *names: str) -> bool:
        return any(self._game.battle_of(each) for name in names for each in self._game.characters_named(name))

    def _tell(self, fight: PracticeFight, text: Text, cause: Cause | None = None) -> None:
        self._outbox.say(self._community.accounts_of(fight.fighters), text, cause)


def _is_of_a_fight(action: Verb | Skill) -> bool:
    return action.key in _FIGHTING if isinstance(action, Verb) else not isinstance(action, ReplyCommand)

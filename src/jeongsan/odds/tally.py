"""Plays the fights that count, and adds up what happens in them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from jeongsan.battle.duel import Prompt
from jeongsan.engine.play.events import Damaged, Fell, RoundBegan, RoundEnded, TurnBegan, TurnEnded
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.odds.arena import Arena, Fight, Match, Patience
from jeongsan.odds.tactics import Plans, chosen_moves
from jeongsan.own_rules.words import CHANGES

TURN_EVENTS = (TurnEnded, TurnBegan, RoundEnded, RoundBegan)  # what follows one of these is no longer the row's action
UNCHOSEN = ""  # stands for an action's name, with damage that no row chose: a trigger's, or an automatic counter's

EntrantAction = tuple[str, str]  # an entrant and one of their actions


@dataclass
class Tally:
    """What happened in some fights of one match. Sides are 0 and 1."""

    fights: int = 0
    rows: float = 0
    longest: int = 0  # the length of the longest fight, whether or not it ended
    wins: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # of the fights that ended, as `Odds.turns` counts them
    rounds: Counter[int] = field(default_factory=Counter)  # likewise
    blows: Counter[tuple[int, int]] = field(default_factory=Counter)  # attacks, by side and damage
    falls: Counter[str] = field(default_factory=Counter)
    uses: Counter[EntrantAction] = field(default_factory=Counter)
    damage: Counter[EntrantAction] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights, self.rows = self.fights + other.fights, self.rows + other.rows
        self.longest = max(self.longest, other.longest)
        for each in fields(self):
            if isinstance(counter := getattr(self, each.name), Counter):
                counter.update(getattr(other, each.name))


def play_fights(arena: Arena, match: Match, plans: Plans, seed: str, numbers: range, patience: Patience) -> Tally:
    """Each fight's dice depend on the seed, the match and its number alone."""
    tally, start = Tally(), arena.rows
    names = " ".join(each.name for each in match.entrants)
    for number in numbers:
        with arena.fight(match, f"{seed} fight {number} {names}") as fight:
            watcher = _Watcher(fight, tally)
            for prompt in fight.prompts(patience):
                turn = fight.battle.turn
                watcher.see(prompt, fight.play(prompt, chosen_moves(fight, prompt, plans)), turn)
            watcher.finish()
    tally.rows = arena.rows - start
    return tally


@dataclass
class _Turn:
    """An action that somebody took on their turn, and the damage that it has done so far."""

    action_key: EntrantAction
    ruling: Ruling
    is_attack: bool
    damage: int = 0


class _Watcher:
    """Follows one fight, and puts each point of damage down to the action that caused it."""

    def __init__(self, fight: Fight, tally: Tally) -> None:
        self.fight, self.tally, self.duels = fight, tally, fight.arena.duels
        self._entrant_of = {member: name for name, members in fight.members.items() for member in members}
        self._together = self.duels.together or fight.battle.turns.order is Order.TOGETHER
        self._turns: list[_Turn] = []
        self._latest: dict[str | int, _Turn] = {}  # by entrant, and by side
        self._conditions = {name: fight.conditions_of(name) for name in fight.members}
        self._afflicted_by: dict[str, EntrantAction] = {}  # what last gave each entrant a condition
        self._fallen: set[str] = set()  # characters
        self._last_turn = 0
        self._prompt, self._action = Prompt("", ""), ""  # of the latest row that a fighter sent
        self._see_events(fight.opening)

    def see(self, prompt: Prompt, ruling: Ruling, turn: int) -> None:
        """Note a row, which was played in this turn."""
        action, self._last_turn = str(ruling.row.action), turn
        if prompt.actor:
            self._prompt, self._action = prompt, action
        if prompt.actor and action != terms.PASS and not self._is_plain_sequel:
            self.tally.uses[prompt.actor, action] += 1
            skill = self.fight.game.skill_or_item(action)
            is_attack = skill.effect == terms.DAMAGE if skill else action == terms.ATTACK
            if prompt.kind == "turn":
                self._turns.append(taken := _Turn((prompt.actor, action), ruling, is_attack))
                self._latest[prompt.actor] = self._latest[self.fight.side_of[prompt.actor]] = taken
        if self.fight.arena.conditions:
            self._see_conditions()
        self._see_events(ruling)

    @property
    def _is_plain_sequel(self) -> bool:
        return self._prompt.kind == "sequel" and self._action == self._prompt.plain

    def _see_conditions(self) -> None:
        for name, before in self._conditions.items():
            now = self._conditions[name] = self.fight.conditions_of(name)
            if now and not set(before).issuperset(now) and (turn := self._latest.get(1 - self.fight.side_of[name])):
                self._afflicted_by[name] = turn.action_key

    def _see_events(self, ruling: Ruling) -> None:
        is_afterwards = False
        struck: dict[str, list[str]] = {}  # who has just hit each victim; a change that follows a hit is part of it
        counted: dict[str, str] = {}  # several who fight as one all take an attack, which counts for just one of them
        for event, _ in ruling.events:
            if isinstance(event, TURN_EVENTS):
                is_afterwards, struck = True, {}
            elif isinstance(event, Fell):
                self._fallen.add(event.character.name)
            elif isinstance(event, Damaged) and (victim := self._entrant_of.get(event.character)):
                if event.by:
                    struck[victim] = list(dict.fromkeys(filter(None, map(self._entrant_of.get, event.by))))
                if event.amount and counted.setdefault(victim, event.character.name) == event.character.name:
                    if victim in struck or not is_afterwards:
                        self._credit(victim, struck.get(victim), event.amount)
                    else:
                        self._credit_lingering(victim, event.amount)

    def _credit(self, victim: str, dealers: Sequence[str] | None, amount: int) -> None:
        """Note damage that an action did. With no `dealers`, it was done by a change."""
        side_of, enemy = self.fight.side_of, 1 - self.fight.side_of[victim]
        if dealers and side_of[dealers[0]] != enemy:
            return
        if not self._together and self._credit_out_of_turn(victim, dealers, amount):
            return
        keys: Sequence[str | int] = dealers or [enemy]
        turns = [self._latest[key] for key in keys if key in self._latest]
        if not turns:
            self._credit_lingering(victim, amount)
            return
        # Attacks that are settled as one share the damage by their totals.
        weights = [max(turn.ruling.facts.get("attack", 1), 1) for turn in turns] if len(turns) > 1 else [1]
        while turns:
            share = amount * weights[-1] // sum(weights)
            turn, amount, _ = turns.pop(), amount - share, weights.pop()
            turn.damage += share
            self.tally.damage[turn.action_key] += share

    def _credit_out_of_turn(self, victim: str, dealers: Sequence[str] | None, amount: int) -> bool:
        """Note damage that isn't the work of an enemy's turn, such as a counter. Says whether it was such."""
        prompt, skill, side_of = self._prompt, self.fight.game.skill_or_item(self._action), self.fight.side_of
        is_enemys_row = side_of.get(prompt.actor) == 1 - side_of[victim]
        has_changes = bool(skill and skill.details.get(CHANGES))
        if is_enemys_row and prompt.kind != "turn" and not self._is_plain_sequel:
            if dealers and prompt.actor not in dealers:
                return False
            self.tally.damage[prompt.actor, self._action if dealers or has_changes else UNCHOSEN] += amount
        elif not is_enemys_row and dealers and self.duels.counters_unasked:
            self.tally.damage[dealers[0], UNCHOSEN] += amount
        elif not is_enemys_row and not dealers and prompt.kind == "turn":
            is_its_price = has_changes or bool(skill and skill.details.get(terms.COST))
            if not is_its_price:
                self.tally.damage[self._an_enemy_of(victim), UNCHOSEN] += amount
        else:
            return False
        return True

    def _an_enemy_of(self, name: str) -> str:
        """Who is credited with damage whose dealer isn't known."""
        return self.fight.match.sides[1 - self.fight.side_of[name]][0].name

    def _credit_lingering(self, victim: str, amount: int) -> None:
        """Note damage between turns. It is put down to whatever gave the victim their latest condition."""
        self.tally.damage[self._afflicted_by.get(victim, (self._an_enemy_of(victim), UNCHOSEN))] += amount

    def finish(self) -> None:
        fight, tally = self.fight, self.tally
        most_turns = max(Counter(turn.action_key[0] for turn in self._turns).values(), default=0)
        length = most_turns if self.duels.together else len(self._turns)
        tally.fights, tally.longest = tally.fights + 1, max(tally.longest, length)
        if fight.is_over:
            tally.lengths[length] += 1
            tally.rounds[self._last_turn if fight.battle.turns.by_round else most_turns] += 1
        if fight.winner is not None:
            tally.wins[fight.winner] += 1
        for turn in self._turns:
            if turn.is_attack or turn.damage:
                tally.blows[fight.side_of[turn.action_key[0]], turn.damage] += 1
        for name, members in fight.members.items():
            if all(each.name in self._fallen or not each.standing for each in members):
                tally.falls[name] += 1

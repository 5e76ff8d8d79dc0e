"""Learns each fighter's tactics from the engine, in practice fights whose dice no counted fight shares.

Where a fighter has a choice, each move is played for a few rounds and undone, and so is the plain action, on the same
dice. The difference is the move's gain. Last, whole fights decide what a few rounds can't show: whether
cheaper skills would make a pool go further, and whether the tactics do worse than plain attacks.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random
from statistics import fmean
from typing import NamedTuple

from jeongsan.battle.duel import Entrant, Prompt
from jeongsan.engine.play.events import Damaged, Healed
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.odds.arena import Arena, Fight, FightMove, Match, Patience
from jeongsan.odds.tactics import Gains, Plans, Situation, Tactics, chosen_moves, may_choose, situation_of
from jeongsan.odds.tally import TURN_EVENTS

_PATIENCE = Patience(stalled_rows=100, rows=1_000)
_MOST_FIGHTS = 40
_CHECKING_SHARE = 0.25  # of the rows
_EXPLORING = 0.3  # the chance of a move picked by lot, so that what it leads to is seen too
_ROUNDS_AHEAD = 5
_MOST_ROWS_IN_A_ROUND = 40  # for each entrant
_SOONER = 0.2  # the weight of the rounds on the way, beside the last, so that an earlier gain is the better
_TRIALS_IN_A_FIGHT = 8  # of one move
_TRIALS_AT_ONCE = 10  # divided by the number of entrants, since a trial grows with them
_FEWEST_TRIALS = 6  # of a move, even when the rows have run out
_SURE_TRIALS = 20  # fewer may all miss, with a move that seldom hits
_STANDING = 0.25  # what being still in the fight is worth, as a share of one's maximum HP
_LEAST_LOSS = 0.25  # the least share of its HP that a side is taken to lose in a fight


class _Outlook(NamedTuple):
    """How a trial stands after a round."""

    lead: float
    marks: tuple[object, ...]  # everyone's conditions and status


def rehearse(
    arena: Arena, matches: Sequence[Match], learners: Collection[str], seed: str, rows: float
) -> dict[str, Tactics]:
    """The learners' tactics, from about this many rows of these matches."""
    rehearsal = _Rehearsal(arena, learners, seed, rows * (1 - _CHECKING_SHARE))
    rehearsal.practise(matches)
    plans = {name: tactics for name, tactics in rehearsal.plans.items() if tactics.tried}
    teams = [names for side in matches[0].sides if (names := [each.name for each in side if each.name in plans])]
    for team in teams:
        compare = partial(_compare, arena, matches, team[0], seed)
        thrifty = {name: tactics for name in team if (tactics := plans[name].thrifty())}
        rows_each = rows * _CHECKING_SHARE / len(teams) / (2 if thrifty else 1)
        if thrifty and compare(plans | thrifty, plans, rows_each).mean > 0:
            plans |= thrifty
        plain = {name: tactics for name, tactics in plans.items() if name not in team}
        if (gains := compare(plain, plans, rows_each)).mean > gains.error:
            plans = plain
    return plans


class _Rehearsal:
    def __init__(self, arena: Arena, learners: Collection[str], seed: str, rows: float) -> None:
        self._last_row = arena.rows + rows
        self.arena, self.seed, self.random = arena, seed, Random(f"{seed} rehearsal")
        self.plans = {name: Tactics() for name in learners}
        # The moves ever accepted, by actor and kind of prompt.
        self._seen: dict[tuple[str, str], dict[FightMove, None]] = {}
        self._losses: dict[Match, list[float]] = {}  # the HP that each side has lost, in all its fights
        self._trials = count()
        self._number = 0  # of the fight

    def practise(self, matches: Sequence[Match]) -> None:
        while self._number < _MOST_FIGHTS and self.arena.rows < self._last_row:
            match = matches[self._number % len(matches)]
            self._number += 1
            if match not in self._losses:
                self._losses[match] = [0, 0]
                self._play(match, with_trials=False)
            self._play(match, with_trials=True)
            if not any(name in self.plans for name, _ in self._seen):
                return

    def _play(self, match: Match, with_trials: bool) -> None:
        """Play one fight, and note what each side loses in it."""
        entrants = {each.name: each for each in match.entrants}
        with self.arena.fight(match, f"{self.seed} practice {self._number} {with_trials}") as fight:
            hp = _hp_by_side(fight)
            for prompt in fight.prompts(_PATIENCE):
                moves = self._moves_of(fight, entrants[prompt.actor]) if may_choose(fight, prompt) else []
                moves = [move for move in moves if move.action != prompt.plain]
                if moves and with_trials and prompt.actor in self.plans:
                    self._try_out(fight, prompt, moves)
                if moves and self.random.random() < _EXPLORING:
                    tactics, situation = self.plans.get(prompt.actor, Tactics()), situation_of(fight, prompt)
                    timely = [move for move in moves if not tactics.is_too_soon(move, situation)]
                    fight.play(prompt, self.random.sample(timely, len(timely)))
                else:
                    fight.play(prompt, chosen_moves(fight, prompt, self.plans))
                before, hp = hp, _hp_by_side(fight)
                for side in (0, 1):
                    self._losses[match][side] += max(before[side] - hp[side], 0)

    def _moves_of(self, fight: Fight, entrant: Entrant) -> list[FightMove]:
        duels, has_allies = self.arena.duels, len(fight.match.sides[fight.side_of[entrant.name]]) > 1
        moves = [FightMove(str(verb)) for verb in duels.other_verbs]
        for member, action in duels.actions_of(fight.game, entrant):
            moves.append(FightMove(action.name, "enemy", member))
            if action.effect == terms.HEAL and entrant.name in self.plans:
                self.plans[entrant.name].heals.add(action.name)
            if action.effect != terms.DAMAGE:
                moves.append(FightMove(action.name, "ally", member))
                if has_allies:
                    moves.append(FightMove(action.name, "fallen", member))
        return moves

    # Trials.

    def _try_out(self, fight: Fight, prompt: Prompt, moves: Sequence[FightMove]) -> None:
        """Find the gain of each move that can be made now, unless enough is known of it in this situation."""
        tactics, situation = self.plans[prompt.actor], situation_of(fight, prompt)
        if not any(self._is_wanted(tactics, prompt, move, situation) for move in moves):
            return
        legal = self._legal(fight, prompt, moves)
        seen = self._seen.setdefault((prompt.actor, prompt.kind), {})
        if seen and any(move not in seen and move.on == "enemy" for move in legal):
            tactics.forget_failures()  # one of them may be what leads to the new move
        seen |= dict.fromkeys(legal)

        # Later turns are plain, or else a move would gain nothing over using it next turn. But they may use what can't
        # be used now, since that shows what a move unlocks or delays.
        locked = [
            move
            for move in self._seen.get((prompt.actor, "turn"), ())
            if prompt.kind == "turn" and move not in legal and move.action not in tactics.heals
            if tactics.gains("turn", move, situation).mean >= 0
        ]
        for _ in range(max(_TRIALS_AT_ONCE // len(fight.members), 2)):
            if not (wanted := [move for move in legal if self._is_wanted(tactics, prompt, move, situation)]):
                return
            dice = f"{self.seed} trial {next(self._trials)}"
            plain = self._look_ahead(fight, prompt, dice, [], locked, [])
            for move in wanted:
                outlooks = self._look_ahead(fight, prompt, dice, [move], locked, plain)
                tactics.note(prompt.kind, move, situation, _gain(outlooks, plain))

    def _is_wanted(self, tactics: Tactics, prompt: Prompt, move: FightMove, situation: Situation) -> bool:
        """Whether a move needs another trial. Each fight adds only a few, so that all moves and situations get some."""
        if tactics.is_too_soon(move, situation):
            return False
        trials = tactics.overall(prompt.kind, move).trials
        if self.arena.rows >= self._last_row:
            return trials < _FEWEST_TRIALS
        has_had_its_share = trials >= _TRIALS_IN_A_FIGHT * self._number
        if has_had_its_share and tactics.trials_in(prompt.kind, move, situation) >= self._number:
            return False
        gains = tactics.gains(prompt.kind, move, situation)
        return gains.trials < _SURE_TRIALS or 1e-9 < abs(gains.mean) < 3 * gains.error

    def _legal(self, fight: Fight, prompt: Prompt, moves: Sequence[FightMove]) -> list[FightMove]:
        """The moves that the rules accept now. It also notes which of them heal, and what each costs."""
        legal: list[FightMove] = []
        tactics, in_pools = self.plans[prompt.actor], fight.in_pools(prompt.actor)
        is_alone = len(fight.match.sides[fight.side_of[prompt.actor]]) == 1
        for move in moves:
            if is_alone and move._replace(on="enemy") in legal and self._needs_no_target(fight, prompt, move):
                continue
            with Transaction() as changes:
                ruling = fight.attempt(prompt, move)
                if ruling and self._only_heals(fight, prompt, ruling):
                    tactics.heals.add(move.action)
                if (cost := in_pools - fight.in_pools(prompt.actor)) > 0:
                    tactics.costs[move.action] = cost
                changes.undo()
            if ruling:
                legal.append(move)
        return legal

    def _needs_no_target(self, fight: Fight, prompt: Prompt, move: FightMove) -> bool:
        with Transaction() as changes:
            ruling = fight.attempt(prompt, move._replace(on="enemy"))
            changes.undo()
        return ruling is not None and not ruling.row.target

    def _only_heals(self, fight: Fight, prompt: Prompt, ruling: Ruling) -> bool:
        """Whether the first thing that a row does to anyone's HP is to heal the actor's side, on their own turn."""
        side = fight.match.sides[fight.side_of[prompt.actor]]
        for event, _ in ruling.events:
            if isinstance(event, Healed):
                return prompt.kind == "turn" and any(event.character.name in each.members for each in side)
            if isinstance(event, (Damaged, *TURN_EVENTS)):
                break
        return False

    def _look_ahead(
        self,
        fight: Fight,
        prompt: Prompt,
        dice: str,
        first: Sequence[FightMove],
        locked: Sequence[FightMove],
        plain: Sequence[_Outlook],
    ) -> list[_Outlook]:
        """Play a move and the rounds after it, and undo them. It stops once it runs parallel to the `plain` trial."""
        outlooks: list[_Outlook] = []
        with Transaction() as changes:
            fight.dice = dice
            for outlook in self._rounds(fight, prompt, first, locked):
                outlooks.append(outlook)
                if plain and len(outlooks) > 1 and outlook.marks == plain[len(outlooks) - 1].marks:
                    before, now = (outlooks[n].lead - plain[n].lead for n in (len(outlooks) - 2, len(outlooks) - 1))
                    if abs(now - before) < 1e-9:
                        break
            changes.undo()
        return outlooks

    def _rounds(
        self, fight: Fight, prompt: Prompt, first: Sequence[FightMove], locked: Sequence[FightMove]
    ) -> Iterator[_Outlook]:
        actor, battle, entrants = prompt.actor, fight.battle, len(fight.members)
        turn, turns_in_a_round = battle.turn, 1 if battle.turns.by_round else entrants
        fight.play(prompt, first)
        for _ in range(_ROUNDS_AHEAD):
            turn += turns_in_a_round
            for _ in range(_MOST_ROWS_IN_A_ROUND * entrants):
                if battle.turn >= turn or not (later := fight.prompt()):
                    break
                if later.actor == actor and later.kind == prompt.kind:
                    fight.play(later, locked if may_choose(fight, later) else ())
                else:
                    fight.play(later, chosen_moves(fight, later, self.plans))
            marks = [(*fight.conditions_of(name), *(m.status for m in each)) for name, each in fight.members.items()]
            yield _Outlook(self._lead(fight, fight.side_of[actor]), tuple(marks))

    def _lead(self, fight: Fight, side: int) -> float:
        """How far a side is ahead. Each side's HP counts by how long it lasts, so a heal is weighed against a blow."""
        losses, worth = self._losses[fight.match], []
        full = [max(sum(fight.max_hp_of(each.name) for each in entrants), 1) for entrants in fight.match.sides]
        shares = [loss / hp for loss, hp in zip(losses, full, strict=True)]
        for entrants, hp, share in zip(fight.match.sides, full, shares, strict=True):
            left = [(fight.hp_of(each.name), fight.max_hp_of(each.name)) for each in entrants]
            pace = max(share / max(shares), _LEAST_LOSS) if any(shares) else 1
            worth.append(sum(now + _STANDING * most for now, most in left if now) / (hp * pace))
        return worth[side] - worth[1 - side]


def _gain(outlooks: Sequence[_Outlook], plain: Sequence[_Outlook]) -> float:
    gains = [ours.lead - theirs.lead for ours, theirs in zip(outlooks, plain, strict=False)]
    gains += gains[-1:] * (_ROUNDS_AHEAD - len(gains))
    return (1 - _SOONER) * gains[-1] + _SOONER * fmean(gains)


def _hp_by_side(fight: Fight) -> list[int]:
    return [sum(fight.hp_of(each.name) for each in side) for side in fight.match.sides]


def _compare(
    arena: Arena, matches: Sequence[Match], name: str, seed: str, plans: Plans, other_plans: Plans, rows: float
) -> Gains:
    """How much better somebody's side does by these plans than by the others, over whole fights on the same dice."""
    gains, last_row = Gains(), arena.rows + rows
    for number in range(4 * _MOST_FIGHTS):
        match, dice = matches[number % len(matches)], f"{seed} check {number}"
        gains.note(_score(arena, match, dice, plans, name) - _score(arena, match, dice, other_plans, name))
        is_clear = gains.trials >= 8 and (abs(gains.mean) > 3 * gains.error or not gains.squares)
        if is_clear or (gains.trials >= 3 and arena.rows >= last_row):
            break
    return gains


def _score(arena: Arena, match: Match, dice: str, plans: Plans, name: str) -> float:
    """How well somebody's side does in one fight: 1 for a win, and a little for its lead in HP."""
    with arena.fight(match, dice) as fight:
        full = _hp_by_side(fight)
        for prompt in fight.prompts(_PATIENCE):
            fight.play(prompt, chosen_moves(fight, prompt, plans))
        side, left = fight.side_of[name], [hp / max(most, 1) for hp, most in zip(_hp_by_side(fight), full, strict=True)]
        return (fight.winner == side) + (left[side] - left[1 - side]) / 4

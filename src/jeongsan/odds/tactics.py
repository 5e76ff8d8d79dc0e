"""What a fighter has learnt of their moves, and which they choose in each situation."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import sqrt

from jeongsan.battle.duel import Prompt
from jeongsan.engine.schema import terms
from jeongsan.odds.arena import Fight, FightMove

Situation = frozenset[str]  # what a fighter can see, as tags such as "hp 50" and "enemy Poisoned"

_MOST_CHOICES_IN_A_TURN = 6  # an action that costs nothing could be used for ever
_LEVELS = (75, 50, 25)  # per cent of a pool
_HURT, _ALLY_HURT = "hp 50", "ally 50"

# What was learnt in one situation counts in another, for less with each tag in which they differ.
_LIKENESS = 0.2
_MOST_BORROWED = 5  # trials, from any one other situation
_LEAST_TRIALS = 2
_GOOD_VALUE = 0.8  # of the best gain for a point of a pool


@dataclass
class Gains:
    """How much better than the plain action a move did, over some trials."""

    trials: float = 0
    total: float = 0
    squares: float = 0

    def add(self, other: "Gains", weight: float = 1) -> None:
        self.trials += weight * other.trials
        self.total += weight * other.total
        self.squares += weight * other.squares

    def note(self, gain: float) -> None:
        self.add(Gains(1, gain, gain * gain))

    @property
    def mean(self) -> float:
        return self.total / self.trials if self.trials else 0

    @property
    def error(self) -> float:
        """The standard error of the mean. It is never quite 0, so that rounding can't pass for a gain."""
        variance = max(self.squares / self.trials - self.mean**2, 0) if self.trials else 0
        return sqrt(variance / max(self.trials - 1, 1)) + 1e-9


@dataclass
class Tactics:
    """One fighter's experience. With none, they attack and defend plainly."""

    # By kind of prompt and move.
    tried: dict[tuple[str, FightMove], dict[Situation, Gains]] = field(default_factory=dict)
    heals: set[str] = field(default_factory=set)  # the actions that are kept until somebody is hurt
    costs: dict[str, int] = field(default_factory=dict)  # of the actions that spend a pool, such as MP
    _chosen: dict[tuple[str, Situation], list[FightMove]] = field(default_factory=dict, init=False)

    def note(self, kind: str, move: FightMove, situation: Situation, gain: float) -> None:
        self.tried.setdefault((kind, move), {}).setdefault(situation, Gains()).note(gain)
        self._chosen.clear()

    def trials_in(self, kind: str, move: FightMove, situation: Situation) -> float:
        return self.tried.get((kind, move), {}).get(situation, Gains()).trials

    def overall(self, kind: str, move: FightMove) -> Gains:
        found = Gains()
        for gains in self.tried.get((kind, move), {}).values():
            found.add(gains)
        return found

    def gains(self, kind: str, move: FightMove, situation: Situation) -> Gains:
        found = Gains()
        for other, gains in self.tried.get((kind, move), {}).items():
            if other == situation:
                found.add(gains)
            else:
                found.add(gains, _LIKENESS ** len(other ^ situation) * min(1, _MOST_BORROWED / gains.trials))
        return found

    def is_too_soon(self, move: FightMove, situation: Situation) -> bool:
        """Whether a move heals, and nobody needs it yet."""
        is_needed = move.on == "fallen" or _HURT in situation or _ALLY_HURT in situation
        return move.action in self.heals and not is_needed

    def choose(self, kind: str, situation: Situation) -> list[FightMove]:
        """The moves that do better here than the plain action, with the best first."""
        if (kind, situation) not in self._chosen:
            moves = [move for each, move in self.tried if each == kind and not self.is_too_soon(move, situation)]
            gains = {move: self.gains(kind, move, situation) for move in moves}
            good = [move for move in moves if self._is_good(kind, move, gains[move])]
            self._chosen[kind, situation] = sorted(good, key=lambda move: -gains[move].mean)
        return self._chosen[kind, situation]

    def _is_good(self, kind: str, move: FightMove, here: Gains) -> bool:
        """A move must prove itself in this situation, unless it has done so overall and nothing here is against it."""
        overall = self.overall(kind, move)
        if overall.trials < _LEAST_TRIALS:
            return False
        return here.mean > here.error or (overall.mean > 1.5 * overall.error and here.mean > -here.error / 2)

    def thrifty(self) -> "Tactics | None":
        """Tactics that keep a pool for heals and for the moves that gain most for their cost. None if these do."""
        costly = [(kind, move) for kind, move in self.tried if move.action in self.costs.keys() - self.heals]
        values = {(kind, move): self.overall(kind, move).mean / self.costs[move.action] for kind, move in costly}
        least = _GOOD_VALUE * max(values.values(), default=0)
        if not (dropped := {key for key, value in values.items() if 0 < value < least}):
            return None
        return replace(self, tried={key: each for key, each in self.tried.items() if key not in dropped})

    def forget_failures(self) -> None:
        """Drop the trials of the moves that have never done well, so that they are tried afresh."""
        self.tried = {key: each for key, each in self.tried.items() if any(gains.total > 0 for gains in each.values())}
        self._chosen.clear()


Plans = Mapping[str, Tactics]  # by entrant


def situation_of(fight: Fight, prompt: Prompt) -> Situation:
    """What the actor can see of the fight. No die that is still to be rolled, and no secret declaration, is in it."""
    actor = prompt.actor
    tags = [*_levels("hp", fight.health(actor)), *(f"own {name}" for name in fight.conditions_of(actor))]
    for place, member in enumerate(fight.members[actor]):
        for pool in fight.game.system.pools:
            if pool.current != terms.HP:
                tags += _levels(f"pool {place}", member.value(pool.current) / max(member.value(pool.maximum), 1))
    for ally in fight.allies(actor)[:1]:
        if ally != actor:
            tags += [*_levels("ally", fight.health(ally)), *(f"ally {name}" for name in fight.conditions_of(ally))]
    if prompt.kind == "turn":
        tags += [f"enemy {name}" for enemy in fight.enemies(actor)[:1] for name in fight.conditions_of(enemy)]
    else:
        tags.append(f"after {fight.last_action}")
    return frozenset(tags)


def _levels(what: str, share: float) -> list[str]:
    return [f"{what} {level}" for level in _LEVELS if 100 * share <= level]


def may_choose(fight: Fight, prompt: Prompt) -> bool:
    return bool(prompt.actor) and fight.rows_sent(prompt) < _MOST_CHOICES_IN_A_TURN and not fight.must_wait(prompt)


def chosen_moves(fight: Fight, prompt: Prompt, plans: Plans) -> list[FightMove]:
    tactics = plans.get(prompt.actor)
    if not (tactics and tactics.tried and may_choose(fight, prompt)):
        return []
    return tactics.choose(prompt.kind, situation_of(fight, prompt))

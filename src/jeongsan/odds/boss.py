"""Finds the HP that a boss should have, for a party to win with a chosen chance.

Fights are played at each HP that is tried, so rules that follow the boss's HP count. The party's chance is taken to
fall along a logistic curve in the logarithm of the HP. Each batch of fights weighs the curves, and the next is played
where the answer then most likely lies.
"""

from bisect import bisect_left
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from jeongsan import limits
from jeongsan.battle.duel import Duels, Entrant
from jeongsan.odds.arena import Match
from jeongsan.odds.outcome import CONFIDENCE
from jeongsan.odds.simulation import SimulationOptions, play_shared
from jeongsan.odds.tactics import Plans
from jeongsan.odds.tally import Tally
from jeongsan.odds.workers import Workers

BOSS_ROWS = 25_000
_BATCH_ROWS = 1_000  # so a batch of long fights has few of them. Luck evens out within a long fight
_LEAST_FIGHTS, _MOST_FIGHTS = 2, 12  # in a batch
_LEAST_BATCHES, _MOST_BATCHES = 10, 30
_CLOSE_ENOUGH = 1.08  # the ratio of the interval's ends
_STEP = 1.015  # between two of the HPs that are weighed
_HIGHEST = 30  # times the roster's HP
_FURTHEST_JUMP = 2  # times the highest HP tried, since more HP makes for longer fights
_SLOPES = (1.5, 2.5, 4, 6, 9, 14, 22, 40, 100, 1000)
_FLUKE = 0.002  # the chance of any result, however unlikely the curve makes it


class BossHP(NamedTuple):
    name: str
    party: str  # the names of the other side
    now: int  # as the roster has it
    chance: float  # that is wanted for the party
    hp: int | None  # None if no HP gives that chance
    interval: tuple[int, int] | None
    is_too_strong: bool  # the party's chance is lower than is wanted, at the HP that the boss has now

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "hp_now": self.now, "chance": self.chance, "hp": self.hp, "interval": self.interval}


def boss_hp(
    workers: Workers, match: Match, plans: Plans, played: Tally, chance: float, options: SimulationOptions
) -> BossHP:
    """The boss is whoever has the most HP on the side that isn't the party. `played` is the match as it stands."""
    party = _party_of(workers.duels, match)
    characters = workers.duels.game.characters

    def hp_of(entrant: Entrant) -> int:
        return max(characters[name].hp for name in entrant.members)

    boss = max(match.sides[1 - party], key=hp_of)
    now = hp_of(boss)
    rows_for_an_hp = played.rows / played.fights / now  # a fight's length is taken to follow the boss's HP
    curves, highest = _Curves(min(now * _HIGHEST, limits.NUMBER), chance), now
    if all(characters[name].hp == characters[name].max_hp for name in boss.members):
        curves.weigh(now, played.wins[party], played.fights)
    everything = Tally()
    for batch in range(_MOST_BATCHES):
        low, high = curves.interval()
        if high <= low * _CLOSE_ENOUGH or (everything.rows >= BOSS_ROWS and batch >= _LEAST_BATCHES):
            break
        hp, tally = min(max(curves.quantile(0.5), 1), highest * _FURTHEST_JUMP), Tally()
        rows_each, trying = rows_for_an_hp * hp, match._replace(hp=(boss, hp))
        fights = min(max(round(_BATCH_ROWS / rows_each), _LEAST_FIGHTS), _MOST_FIGHTS)
        numbers = range(everything.fights, everything.fights + fights)
        for more in play_shared(workers, trying, plans, f"{options.seed} hp", numbers, rows_each):
            tally.add(more)
        curves.weigh(hp, tally.wins[party], tally.fights)
        everything.add(tally)
        rows_for_an_hp, highest = tally.rows / fights / hp, max(highest, hp)
        options.progress(max(batch / _MOST_BATCHES, everything.rows / BOSS_ROWS))
    names = ", ".join(each.name for each in match.sides[party])
    hp, is_too_strong = curves.quantile(0.5), played.wins[party] < chance * played.fights
    never_lost = played.wins[party] + everything.wins[party] == played.fights + everything.fights
    if never_lost or not 1 <= hp < curves.hps[-1] / _CLOSE_ENOUGH:
        return BossHP(boss.name, names, now, chance, None, None, is_too_strong)
    return BossHP(boss.name, names, now, chance, hp, curves.interval(), is_too_strong)


def _party_of(duels: Duels, match: Match) -> int:
    """The side that has runners, if only one does; or else the larger, or else the first."""
    first, second = ((not all(map(duels.is_npc, side)), len(side)) for side in match.sides)
    return int(second > first)


class _Curves:
    """How well each curve fits the fights so far. A curve is a slope, and the HP that gives the chance wanted."""

    def __init__(self, most: int, chance: float) -> None:
        lowest = 0.25  # below 1, so that "not even 1 HP" is an answer
        self.hps = [lowest * _STEP**n for n in range(int(log(most / lowest, _STEP)) + 1)]
        self._odds_against = (1 - chance) / chance
        self._fits = [[0.0] * len(_SLOPES) for _ in self.hps]  # logarithms of likelihoods
        self._totals = list(map(float, range(1, len(self.hps) + 1)))  # the weight of the curves up to each HP

    def weigh(self, hp: int, wins: int, fights: int) -> None:
        for answer, fits in zip(self.hps, self._fits, strict=True):
            distance = log(hp / answer)
            for place, slope in enumerate(_SLOPES):
                chance = _FLUKE + (1 - 2 * _FLUKE) / (1 + self._odds_against * exp(min(slope * distance, 50)))
                fits[place] += wins * log(chance) + (fights - wins) * log(1 - chance)
        best = max(map(max, self._fits))
        self._totals = list(accumulate(sum([exp(fit - best) for fit in fits]) for fits in self._fits))

    def quantile(self, share: float) -> int:
        """The HP that the answer is below, with this probability. It is rounded down, in the party's favour."""
        return int(self.hps[bisect_left(self._totals, share * self._totals[-1])])

    def interval(self) -> tuple[int, int]:
        tail = (1 - CONFIDENCE) / 2
        return max(self.quantile(tail), 1), max(self.quantile(1 - tail), 1)

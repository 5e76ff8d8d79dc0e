"""Finds the HP that a boss should have, for a party to win with a chosen chance.

Fights are played at each HP that is tried, so rules that follow the boss's HP count. The party's chance is taken to
fall along a logistic curve in the logarithm of the HP. Each batch of fights weighs the curves, and the next is played
where the answer then most likely lies. Real chances follow such a curve only roughly, so fights far from the answer
count for little.
"""

from bisect import bisect_left
from itertools import accumulate
from math import exp, log
from typing import NamedTuple

from jeongsan import limits
from jeongsan.battle.duel import Duels
from jeongsan.odds.arena import Match
from jeongsan.odds.outcome import CONFIDENCE
from jeongsan.odds.simulation import SimulationOptions, plans_for, play_shared
from jeongsan.odds.tactics import Plans
from jeongsan.odds.tally import Tally
from jeongsan.odds.workers import Workers

BOSS_ROWS = 17_000
_BATCH_ROWS = 1_000  # so a batch of long fights has few of them. Luck evens out within a long fight
_LEAST_FIGHTS, _MOST_FIGHTS = 2, 12  # in a batch
_LEAST_BATCHES = 5  # of each stage of the search, however long the fights are
_MOST_BATCHES = 30
_ROUGHLY, _CLOSE_ENOUGH = 1.5, 1.08  # ratios of the interval's ends
_FAR = 1.2  # the ratio between two HPs, past which fighters practise again
_PRACTICE_ROWS = 5_000
_DOUBT = 0.1  # what the fights before that practice then count for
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
    search = _Search(workers, match, played, chance, options)
    search.narrow(plans, _ROUGHLY, BOSS_ROWS / 2)
    if (hp := search.answer()) and max(hp / search.now, search.now / hp) > _FAR:
        # Fights that far off are a poor guide to the curve and to tactics: nobody may have needed a heal in them.
        plans = plans_for(workers, match._replace(hp=(search.boss, hp)), options, _PRACTICE_ROWS)
        search.rows += _PRACTICE_ROWS if plans else 0
        search.curves.doubt()
    else:
        search.weigh_played(played.fights)
    search.narrow(plans, _CLOSE_ENOUGH, BOSS_ROWS)
    hp, party = search.answer(), ", ".join(each.name for each in match.sides[search.party])
    is_too_strong = played.wins[search.party] < chance * played.fights
    return BossHP(
        search.boss.name, party, search.now, chance, hp, search.curves.interval() if hp else None, is_too_strong
    )


class _Search:
    def __init__(
        self, workers: Workers, match: Match, played: Tally, chance: float, options: SimulationOptions
    ) -> None:
        self._workers, self._match, self._options = workers, match, options
        characters = workers.duels.game.characters
        hps = {entrant: max(characters[name].hp for name in entrant.members) for entrant in match.entrants}
        self.party = _party_of(workers.duels, match)
        self.boss = max(match.sides[1 - self.party], key=hps.__getitem__)
        self.now = self._highest = hps[self.boss]
        self.curves = _Curves(min(self.now * _HIGHEST, limits.NUMBER), chance)
        self._is_whole = all(characters[name].hp == characters[name].max_hp for name in self.boss.members)
        self._uncounted, self._win_rate = played.fights, played.wins[self.party] / played.fights
        self.weigh_played(_MOST_FIGHTS)
        self.rows, self._batches = 0.0, 0
        self._rows_for_an_hp = played.rows / played.fights / self.now  # a fight's length is taken to follow the HP
        self._has_lost = self._win_rate < 1

    def weigh_played(self, most: int) -> None:
        """Count up to this many more of the fights at the roster's HP. A boss that starts wounded has none."""
        fights = min(most, self._uncounted) if self._is_whole else 0
        self._uncounted -= fights
        self.curves.weigh(self.now, self._win_rate * fights, fights)

    def answer(self) -> int | None:
        """The likeliest HP, or None if it is outside the range that is searched."""
        hp = self.curves.quantile(0.5)
        return hp if self._has_lost and 1 <= hp < self.curves.hps[-1] / _CLOSE_ENOUGH else None

    def narrow(self, plans: Plans, ratio: float, most_rows: float) -> None:
        """Play until the interval's ends are within this ratio, or the rows run out."""
        least_batches = self._batches + _LEAST_BATCHES
        while self._batches < least_batches or self.rows < most_rows:
            low, high = self.curves.interval()
            if high <= low * ratio or self._batches >= _MOST_BATCHES:
                return
            self._play_batch(plans, min(max(self.curves.quantile(0.5), 1), self._highest * _FURTHEST_JUMP))
            self._options.progress(max(self._batches / _MOST_BATCHES, self.rows / BOSS_ROWS))

    def _play_batch(self, plans: Plans, hp: int) -> None:
        rows_each, match, tally = self._rows_for_an_hp * hp, self._match._replace(hp=(self.boss, hp)), Tally()
        fights = min(max(round(_BATCH_ROWS / rows_each), _LEAST_FIGHTS), _MOST_FIGHTS)
        seed = f"{self._options.seed} hp {self._batches}"
        for more in play_shared(self._workers, match, plans, seed, range(fights), rows_each):
            tally.add(more)
        self.curves.weigh(hp, tally.wins[self.party], fights)
        self.rows, self._batches = self.rows + tally.rows, self._batches + 1
        self._rows_for_an_hp, self._highest = tally.rows / fights / hp, max(self._highest, hp)
        self._has_lost |= tally.wins[self.party] < fights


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

    def weigh(self, hp: int, wins: float, fights: int) -> None:
        for answer, fits in zip(self.hps, self._fits, strict=True):
            distance = log(hp / answer)
            for place, slope in enumerate(_SLOPES):
                chance = _FLUKE + (1 - 2 * _FLUKE) / (1 + self._odds_against * exp(min(slope * distance, 50)))
                fits[place] += wins * log(chance) + (fights - wins) * log(1 - chance)
        self._add_up()

    def doubt(self) -> None:
        """Let the fights so far count only as a hint."""
        self._fits = [[fit * _DOUBT for fit in fits] for fits in self._fits]
        self._add_up()

    def _add_up(self) -> None:
        best = max(map(max, self._fits))
        self._totals = list(accumulate(sum([exp(fit - best) for fit in fits]) for fits in self._fits))

    def quantile(self, share: float) -> int:
        """The HP that the answer is below, with this probability. It is rounded down, in the party's favour."""
        return int(self.hps[bisect_left(self._totals, share * self._totals[-1])])

    def interval(self) -> tuple[int, int]:
        tail = (1 - CONFIDENCE) / 2
        return max(self.quantile(tail), 1), max(self.quantile(1 - tail), 1)

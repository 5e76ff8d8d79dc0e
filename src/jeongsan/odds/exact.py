"""The exact odds of a duel in which each side's attack has the same odds all through the fight.

Attacks that do nothing can go on for ever, so the solver counts hits, of which a fighter can take only so many. It
finds how many hits each side needs, and then who lands theirs sooner. Chances are floats, good to about 13 places.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from operator import mul

from jeongsan.battle.counting import TOO_MANY_CASES, Inexact
from jeongsan.battle.duel import Duels, Entrant
from jeongsan.formula.distribution import Distribution
from jeongsan.odds.endurance import Endurance, HealthStates
from jeongsan.odds.outcome import Odds, Usage

MOST_WORK = 100_000_000  # additions of chances, for one side: a few seconds
_CELL_WORK = 20  # the cost of one pair of counts, of hits made and hits taken, in the same unit
_SHOWN_TAIL = 1e-12
_MOST_ROUNDS_SHOWN = 2_000
_MOST_FIGHTERS_KEPT = 50


class Solver:
    """Finds exact odds. It caches damages and health states, since a roster's duels share many of them."""

    def __init__(self, duels: Duels, most_work: int = MOST_WORK) -> None:
        self._duels, self._most_work = duels, most_work
        self._blows: dict[tuple[Entrant, Entrant], Distribution] = {}
        self._states: dict[Hashable, HealthStates] = {}
        self._endurance: dict[Hashable, Endurance | None] = {}

    def odds(self, first: Entrant, second: Entrant, lengths: bool = True) -> Odds:
        """Raises `Inexact` if the duel can't be counted. Without `lengths`, the chance of each length is left out."""
        duels = self._duels
        vitals = [tuple(duels.vitals(target).items()) for target in (second, first)]
        blows = self._blow(first, second), self._blow(second, first)
        if vitals[0] == vitals[1] and any((vitals[0], blow) not in self._endurance for blow in blows):
            self._states_of(vitals[0]).explore(*blows)
        ours, theirs = map(self._endurance_of, vitals, blows)
        if not ours.hit and not theirs.hit:
            return Odds(first=0.0, second=0.0, draw=1.0, endless=1.0, blows=blows)
        if _CELL_WORK * len(ours.survives) * len(theirs.survives) > self._most_work:
            raise Inexact(TOO_MANY_CASES)
        only_second_falls, only_first_falls, both_fall, rounds = _outcomes(ours, theirs)
        won = only_second_falls + (0 if duels.together else both_fall)  # unless together, the fallen don't strike back
        attacks = rounds, rounds if duels.together else rounds - won
        usage = {
            (each.name, str(duels.plain_attack(each))): Usage(count, count * float(blow.mean))
            for each, count, blow in zip((first, second), attacks, blows, strict=True)
        }
        return Odds(
            first=min(won, 1.0),
            second=only_first_falls,
            draw=both_fall if duels.together else 0.0,
            mean_turns=rounds if duels.together else 2 * rounds - won,
            turns=_lengths(ours, theirs, duels.together) if lengths else {},
            blows=blows,
            usage=usage,
        )

    def _blow(self, attacker: Entrant, defender: Entrant) -> Distribution:
        if (attacker, defender) not in self._blows:
            self._blows[attacker, defender] = self._duels.blow(attacker, defender)
        return self._blows[attacker, defender]

    def _states_of(self, vitals: tuple[tuple[str, int], ...]) -> HealthStates:
        if vitals not in self._states:
            if len(self._states) >= _MOST_FIGHTERS_KEPT:
                self._states.popitem()
            self._states[vitals] = HealthStates(self._duels, dict(vitals), self._most_work)
        return self._states[vitals]

    def _endurance_of(self, vitals: tuple[tuple[str, int], ...], blow: Distribution) -> Endurance:
        if (vitals, blow) not in self._endurance:
            self._endurance[vitals, blow] = None  # so that one that is too large isn't tried again
            self._endurance[vitals, blow] = self._states_of(vitals).against(blow)
        if (endurance := self._endurance[vitals, blow]) is None:
            raise Inexact(TOO_MANY_CASES)
        return endurance


def _outcomes(ours: Endurance, theirs: Endurance) -> tuple[float, float, float, float]:
    """The chances that the deciding round fells the second, the first, or both; and the mean number of rounds.

    `ours` is how the second endures the first's attacks, and `theirs` the reverse.
    `visits[j]` is the mean number of rounds that begin with `i` hits made and `j` taken, were nobody ever to fall.
    """
    p, q = ours.hit, theirs.hit
    any_hit = p + q - p * q
    # Of a round with any hit: the chances that only ours lands, that only theirs does, and that both do.
    made, taken, traded = p * (1 - q) / any_hit, q * (1 - p) / any_hit, p * q / any_hit
    we_fall = [q * chance for chance in theirs.falls]
    we_survive = [survives - falls for survives, falls in zip(theirs.survives, we_fall, strict=True)]
    arriving = [1 / any_hit] + [0.0] * (len(we_fall) - 1)
    only_second = only_first = both = rounds = 0.0
    for survives, falls in zip(ours.survives, ours.falls, strict=True):
        before = 0.0
        visits = [before := arrival + taken * before for arrival in arriving]
        falling, surviving = sum(map(mul, visits, we_fall)), sum(map(mul, visits, we_survive))
        only_second += p * falls * surviving
        only_first += (survives - p * falls) * falling
        both += p * falls * falling
        rounds += survives * (falling + surviving)
        arriving = [made * here + traded * left for here, left in zip(visits, [0.0, *visits], strict=False)]
    only_second, only_first = max(only_second, 0.0), max(only_first, 0.0)
    total = only_second + only_first + both  # 1 but for rounding, which this keeps out of a sure result
    return only_second / total, only_first / total, both / total, rounds / total


def _lengths(ours: Endurance, theirs: Endurance, together: bool) -> dict[int, float]:
    """The chance of each length of fight: in rounds if both attack `together`, and otherwise in attacks."""
    lengths: dict[int, float] = {}
    rounds = islice(zip(_by_round(ours), _by_round(theirs), strict=True), _MOST_ROUNDS_SHOWN)
    for number, ((second_in, second_falls), (first_in, first_falls)) in enumerate(rounds, 1):
        if first_in * second_in < _SHOWN_TAIL:
            break
        won, lost = second_falls * first_in, (second_in - second_falls) * first_falls
        if together:
            lengths[number] = won + lost
        else:
            lengths[2 * number - 1], lengths[2 * number] = won, lost
    return {turn: chance for turn, chance in lengths.items() if chance > 0}


def _by_round(target: Endurance) -> Iterator[tuple[float, float]]:
    """For each round, the chance that the target is in at its start, and that they fall in it."""
    hits, hit, miss = [1.0], target.hit, 1 - target.hit
    while True:
        yield sum(map(mul, hits, target.survives)), hit * sum(map(mul, hits, target.falls))
        hits = [miss * same + hit * fewer for same, fewer in zip([*hits, 0.0], [0.0, *hits], strict=True)]
        del hits[len(target.survives) :]

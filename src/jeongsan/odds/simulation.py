"""Estimates odds by playing fights through the engine: how many are played, of one match or of a whole roster's."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from math import ceil
from random import Random
from typing import NamedTuple

from jeongsan.battle.duel import Entrant
from jeongsan.odds.arena import Arena, Match, Patience
from jeongsan.odds.outcome import fights_for
from jeongsan.odds.rehearsal import rehearse
from jeongsan.odds.tactics import Plans, Tactics
from jeongsan.odds.tally import Tally, play_fights
from jeongsan.odds.workers import Workers

Progress = Callable[[float], None]  # is told the share of the work that is done. It may raise, to stop the work

# Effort is counted in rows, of which a core plays some thousands in a second.
MOST_FIGHTS = 10_000_000  # that may be asked for
MARGIN = 0.03  # a single match is played until each outcome is known this closely
LEAST_FIGHTS = 300
MATCH_ROWS = 300_000  # or until it has had this many
REHEARSAL_ROWS = 10_000
ROSTER_ROWS = 90_000
_ROWS_FOR_A_FIGHTER = 3_000  # of fights and again of rehearsal, so that a small roster is quick
ROSTER_REHEARSAL_ROWS = 70_000
PATIENCE = Patience(stalled_rows=2_000, rows=20_000)
_ROSTER_PATIENCE = Patience(stalled_rows=400, rows=4_000)
_ROSTER_FIGHTS = 300  # the most for one of a roster's duels
_TRIAL_FIGHTS = 10  # played first, to learn how long a fight is
_TASK_ROWS = 600
_SPARRING_PARTNERS = 6


class SimulationOptions(NamedTuple):
    """How fights are simulated, if they have to be."""

    fights: int | None = None  # for each match; with none, as many as are needed or fit
    seed: str = "1"
    always: bool = False  # simulate even where the odds could be exact
    plain: bool = False  # nobody uses a skill or an item
    cores: int = 1  # with more, a script must guard its own code with `if __name__ == "__main__"`
    progress: Progress = lambda done: None

    def during(self, start: float, end: float) -> "SimulationOptions":
        """The same options, for the part of the work that lies between these shares of it."""
        return self._replace(progress=lambda done: self.progress(start + (end - start) * min(done, 1)))


# One match.


def plans_for(workers: Workers, match: Match, options: SimulationOptions, rows: int = REHEARSAL_ROWS) -> Plans:
    learners = [] if options.plain else [each.name for each in match.entrants if workers.duels.has_moves(each)]
    return rehearse(workers.arena, [match], learners, options.seed, rows) if learners else {}


def simulate(workers: Workers, match: Match, plans: Plans, options: SimulationOptions) -> Tally:
    """Plays the fights that were asked for, or else enough of them for `MARGIN`."""
    tally = Tally()
    for number in range(min(options.fights or _TRIAL_FIGHTS, _TRIAL_FIGHTS)):
        tally.add(play_fights(workers.arena, match, plans, options.seed, range(number, number + 1), PATIENCE))
        if not options.fights and tally.rows > MATCH_ROWS / 4:
            break
    # If no fight has ended, more of the same would tell nothing.
    while tally.lengths and (total := options.fights or _fights_wanted(tally)) > tally.fights:
        rows_each = tally.rows / tally.fights
        expected = options.fights or min(fights_for(0.5, MARGIN), MATCH_ROWS / rows_each)
        workers.expect(((options.fights or _fights_needed(tally)) - tally.fights) * rows_each)
        for more in play_shared(workers, match, plans, options.seed, range(tally.fights, total), rows_each):
            tally.add(more)
            options.progress(tally.fights / expected)
    return tally


def _fights_needed(tally: Tally) -> int:
    """How many fights it would take for `MARGIN`, if the chances so far are the true ones."""
    chances = [wins / tally.fights for wins in (tally.wins[0], tally.wins[1], tally.fights - tally.wins.total())]
    return max(LEAST_FIGHTS, *(fights_for(chance, MARGIN) for chance in chances))


def _fights_wanted(tally: Tally) -> int:
    """How many fights to have played before looking again. It at most triples, since the first may be no guide."""
    fitting = int(MATCH_ROWS * tally.fights / tally.rows)
    return min(_fights_needed(tally), fitting, max(3 * tally.fights, LEAST_FIGHTS))


def play_shared(
    workers: Workers, match: Match, plans: Plans, seed: str, numbers: range, rows_each: float
) -> Iterator[Tally]:
    """Plays these fights, a few to a task, and gives each task's tally."""
    size = ceil(_TASK_ROWS / rows_each)
    tasks = [
        partial(play_fights, match=match, plans=plans, seed=seed, numbers=numbers[n : n + size], patience=PATIENCE)
        for n in range(0, len(numbers), size)
    ]
    return workers.run(tasks)


# A roster.


def roster_plans(workers: Workers, matches: Sequence[Match], options: SimulationOptions) -> Plans:
    """Everyone's tactics, each learnt against a few of their opponents. Those who fight alike share theirs."""
    if options.plain:
        return {}
    own_matches: dict[Entrant, list[Match]] = {}
    for match in matches:
        for entrant in match.entrants:
            own_matches.setdefault(entrant, []).append(match)
    alike: dict[object, list[Entrant]] = {}
    for entrant in own_matches:
        if workers.duels.has_moves(entrant):
            alike.setdefault(workers.duels.likeness(entrant), []).append(entrant)
    rows = min(ROSTER_REHEARSAL_ROWS / max(len(alike), 1), REHEARSAL_ROWS, _ROWS_FOR_A_FIGHTER)
    tasks = []
    for learner, *_ in alike.values():
        seed, own = f"{options.seed} {learner.name}", own_matches[learner]
        sparring = Random(seed).sample(own, min(len(own), _SPARRING_PARTNERS))
        tasks.append(partial(rehearse, matches=sparring, learners=[learner.name], seed=seed, rows=rows))
    plans: dict[str, Tactics] = {}
    workers.expect(rows * len(tasks))
    for done, (group, learnt) in enumerate(zip(alike.values(), workers.run(tasks), strict=True), 1):
        plans |= {entrant.name: tactics for tactics in learnt.values() for entrant in group}
        options.progress(done / len(tasks))
    return plans


def simulate_roster(
    workers: Workers, matches: Sequence[Match], plans: Plans, options: SimulationOptions
) -> Mapping[Match, Tally]:
    """Plays the matches in turn, round after round, until the rows run out. Some of a large roster's get no fight."""
    order = _spread(matches, options.seed)
    tallies = {match: Tally() for match in order}
    most = options.fights or _ROSTER_FIGHTS
    unmet = {entrant for match in order for entrant in match.entrants}
    most_rows = min(ROSTER_ROWS, _ROWS_FOR_A_FIGHTER * len(unmet))
    played, rows, place = 0, 0.0, 0
    while waiting := [match for match in (*order[place:], *order[:place]) if _wants_more(tallies[match], most)]:
        rows_each = rows / played if played else _TASK_ROWS
        fitting = most * len(waiting) if options.fights else int((most_rows - rows) / rows_each)
        if fitting < 1:
            waiting = [match for match in waiting if unmet.intersection(match.entrants)]
            if not waiting:
                break
        wave = max(min(fitting, max(3 * played, _TRIAL_FIGHTS)), 2)  # the fights so far may be no guide to the rest
        chosen, each = waiting[:wave], max(wave // len(waiting), 1)
        bouts = [(match, range(tallies[match].fights, min(tallies[match].fights + each, most))) for match in chosen]
        size = ceil(_TASK_ROWS / rows_each / each)
        groups = [bouts[n : n + size] for n in range(0, len(bouts), size)]
        tasks = [
            partial(_play_bouts, bouts=group, plans=_plans_in(group, plans), seed=options.seed) for group in groups
        ]
        if played:
            workers.expect(min(fitting, most * len(order) - played) * rows_each)
        for group, results in zip(groups, workers.run(tasks), strict=True):
            for (match, _), tally in zip(group, results, strict=True):
                tallies[match].add(tally)
                played, rows = played + tally.fights, rows + tally.rows
                unmet.difference_update(match.entrants)
            options.progress(max(played / (most * len(order)), 0 if options.fights else rows / most_rows))
        place = (order.index(chosen[-1]) + 1) % len(order)
    return tallies


def _wants_more(tally: Tally, most: int) -> bool:
    return tally.fights < most and (tally.fights < _TRIAL_FIGHTS or bool(tally.lengths))


def _spread(matches: Sequence[Match], seed: str) -> list[Match]:
    """The matches in an order of which any beginning gives everyone about as many, striking first and second."""
    shuffled = [match for match in matches if match.first < match.second]
    Random(seed).shuffle(shuffled)
    busy: dict[Entrant, set[int]] = {entrant: set() for match in matches for entrant in match.entrants}
    rounds: dict[frozenset[Entrant], int] = {}
    for match in shuffled:
        first, second = match.entrants
        free = next(n for n in count() if n not in busy[first] and n not in busy[second])
        rounds[frozenset(match.entrants)] = free
        busy[first].add(free)
        busy[second].add(free)
    return sorted(matches, key=lambda match: (rounds.get(frozenset(match.entrants), 0), sorted(match.entrants)))


def _plans_in(bouts: Sequence[tuple[Match, range]], plans: Plans) -> Plans:
    return {each.name: plans[each.name] for match, _ in bouts for each in match.entrants if each.name in plans}


def _play_bouts(arena: Arena, bouts: Sequence[tuple[Match, range]], plans: Plans, seed: str) -> list[Tally]:
    return [play_fights(arena, match, plans, seed, numbers, _ROSTER_PATIENCE) for match, numbers in bouts]

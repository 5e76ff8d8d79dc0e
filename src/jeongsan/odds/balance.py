"""A whole roster's duels: the rankings, each skill's share of the damage, the matrix, and what stands out in it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from statistics import fmean
from typing import NamedTuple

from jeongsan.battle.duel import Duels
from jeongsan.engine.play.campaign import Campaign
from jeongsan.odds import exact
from jeongsan.odds.arena import Match
from jeongsan.odds.duel import exact_odds, policy_of
from jeongsan.odds.outcome import Odds, Sample, SkillShare, interval, skill_shares
from jeongsan.odds.simulation import SimulationOptions, roster_plans, simulate_roster
from jeongsan.odds.workers import Workers, duels_of
from jeongsan.wording import Complaint, Language, Text

LOPSIDED = 0.75  # the mean of a fighter's win rates, striking first and second
MOST_ENTRANTS = 200
_LEAST_WORK = 3_000_000  # the solver's budget for one side is never lower, however many duels there are

_TOO_FEW = Text(
    "The roster has no two who can fight a duel. Add an opponent.",
    "명단에 서로 결투할 수 있는 둘이 없습니다. 상대를 추가해 주세요.",
)
_TOO_MANY = Text(
    "The roster has {count} fighters, and the matrix holds {most}. Name two, or use a copy with a shorter roster.",
    "명단의 {count}명은 승률표의 한도인 {most}명을 넘습니다. 두 이름을 적거나, 명단을 줄인 사본을 써 주세요.",
)

Pairing = tuple[str, str]  # who strikes first, and who second


class Lopsided(NamedTuple):
    favourite: str
    underdog: str
    chance: float


class Rank(NamedTuple):
    """A fighter's or a class's mean chance of winning, with its confidence interval."""

    name: str
    win_rate: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Balance:
    names: Sequence[str]
    classes: Mapping[str, str]  # of those who have one
    npcs: Set[str]
    found: Mapping[Pairing, Odds]  # of the duels that were counted or played
    unplayed: Mapping[Pairing, Sample]  # the duels that a large roster had no time for
    left_out: Mapping[str, Text]  # why each of these can't fight
    never_fire: Sequence[Text]
    policy: Text

    @property
    def exact(self) -> bool:
        return all(odds.exact for odds in self.odds.values())

    @cached_property
    def odds(self) -> dict[Pairing, Odds]:
        """Those of every two who can meet. An unplayed duel's are estimated from the two's win rates."""
        odds, rates = dict(self.found), {name: min(max(rate, 0.01), 0.99) for name, rate in self.win_rates.items()}
        for (first, second), sample in self.unplayed.items():
            ours, theirs = rates[first] * (1 - rates[second]), rates[second] * (1 - rates[first])
            chance = ours / (ours + theirs)
            odds[first, second] = Odds(first=chance, second=1 - chance, draw=0.0, sample=sample)
        return {pair: odds[pair] for pair in permutations(self.names, 2) if pair in odds}

    # Rankings.

    @cached_property
    def ranking(self) -> list[Rank]:
        """Each fighter against every opponent, striking first and second, best first."""
        return self._ranked({name: name for name in self.names}, self.names)

    @cached_property
    def class_ranking(self) -> list[Rank]:
        """Each class's runners against the other runners, best first. A boss would drag every class down."""
        return self._ranked(self.classes, [name for name in self.names if name not in self.npcs])

    @property
    def win_rates(self) -> dict[str, float]:
        return {each.name: each.win_rate for each in self.ranking}

    def _ranked(self, group_of: Mapping[str, str], names: Sequence[str]) -> list[Rank]:
        results: dict[str, list[tuple[float, Sample | None]]] = {}
        for first, second in permutations(names, 2):
            odds, unplayed = self.found.get((first, second)), self.unplayed.get((first, second))
            if group_of.get(first) == group_of.get(second) or not (odds or unplayed):
                continue
            sample = odds.sample if odds else unplayed
            for name, chance in ((first, odds.first if odds else 0), (second, odds.second if odds else 0)):
                if name in group_of:
                    results.setdefault(group_of[name], []).append((chance, sample))
        ranks = [_rank(name, each) for name, each in results.items()]
        return sorted(ranks, key=lambda rank: -round(rank.win_rate, 12))

    @cached_property
    def skills(self) -> list[SkillShare]:
        """Each action's share of all the damage. Its uses are for a duel of one who ever uses it."""
        usages = [(action, usage) for odds in self.found.values() for (_, action), usage in odds.usage.items()]
        users = {action_key for odds in self.found.values() for action_key in odds.usage}
        duels = Counter(name for pair in self.found for name in pair)
        fights = Counter[str]()
        for name, action in users:
            fights[action] += duels[name]
        return skill_shares(usages, fights)

    # What stands out.

    @cached_property
    def lopsided(self) -> list[Lopsided]:
        """The uneven match-ups, worst first. A simulated one counts only if its interval shows who is ahead."""
        found = []
        for (name, other), odds in self.odds.items():
            back = self.odds[other, name]
            chance = (odds.first + back.second) / 2
            if chance >= LOPSIDED and odds.interval(odds.first)[0] + back.interval(back.second)[0] > 1:
                found.append(Lopsided(name, other, chance))
        return sorted(found, key=lambda each: -round(each.chance, 12))

    @property
    def endless(self) -> list[Pairing]:
        """The pairs whose fight never ends, in at least one of the two orders."""
        pairs = [pair for pair in combinations(self.names, 2) if pair in self.odds]
        return [
            (one, other) for one, other in pairs if self.odds[one, other].never_ends or self.odds[other, one].never_ends
        ]

    @property
    def harmless(self) -> list[Pairing]:
        """Each attacker and target where the attack can never do damage."""
        return [pair for pair, odds in self.odds.items() if odds.exact and odds.blows[0] and not odds.blows[0].most]

    def to_json(self, language: Language) -> dict[str, object]:
        def cell(first: str, second: str) -> float | None:
            return odds.first if (odds := self.odds.get((first, second))) else None

        return {
            "names": list(self.names),
            "matrix": [[cell(first, second) for second in self.names] for first in self.names],
            "exact": self.exact,
            "policy": self.policy.say(language),
            "win_rates": self.win_rates,
            "ranking": [each._asdict() | {"class": self.classes.get(each.name)} for each in self.ranking],
            "classes": [each._asdict() for each in self.class_ranking],
            "skills": [each.to_json() for each in self.skills],
            "lopsided": [each._asdict() for each in self.lopsided],
            "endless": [list(pair) for pair in self.endless],
            "harmless": [{"attacker": attacker, "target": target} for attacker, target in self.harmless],
            "never_fire": [rule.say(language) for rule in self.never_fire],
            "left_out": list(self.left_out),
            "duels": [
                {"names": {"first": first, "second": second}, **odds.summary(language), "mean_turns": odds.mean_turns}
                for (first, second), odds in self.odds.items()
            ],
        }


def _rank(name: str, results: Sequence[tuple[float, Sample | None]]) -> Rank:
    """The mean of some duels' chances. The simulated ones that were played stand for those that weren't."""
    counted = [chance for chance, sample in results if not sample]
    played = [(chance, sample.fights) for chance, sample in results if sample and sample.fights]
    rate = fmean(chance for chance, _ in played) if played else 0.5
    # A mean of chances from unequal numbers of fights is as sure as one from this many.
    fights = len(played) ** 2 / sum(1 / fights for _, fights in played) if played else 0
    simulated = len(results) - len(counted)
    if played:  # both orders of a pair are played, so where opponents are only a sample, two duels tell as much as one
        fights /= 2 - len(played) / simulated
    mean, low, high = ((sum(counted) + simulated * each) / len(results) for each in (rate, *interval(rate, fights)))
    return Rank(name, mean, (low, high))


def balance(campaign: Campaign, options: SimulationOptions | None = None) -> Balance:
    """The odds of everyone against everyone."""
    duels, options = duels_of(campaign), options or SimulationOptions()
    left_out = {entrant.name: why for entrant in duels.entrants() if (why := duels.unfit(entrant))}
    entrants = [entrant for entrant in duels.entrants() if entrant.name not in left_out]
    if len(entrants) > MOST_ENTRANTS:
        raise Complaint(_TOO_MANY(count=len(entrants), most=MOST_ENTRANTS))
    matches = [Match((first,), (second,)) for first, second in permutations(entrants, 2)]
    matches = [match for match in matches if not duels.mismatch(*match.sides)]
    if not matches:
        raise Complaint(_TOO_FEW)

    counted = _count(duels, matches, options.during(0, 0.1))
    found = {_pairing(match): odds for match, odds in counted.items() if isinstance(odds, Odds)}
    reasons = {match: why for match, why in counted.items() if isinstance(why, Text)}
    unplayed = {}
    with Workers(duels, options.cores) as workers:
        plans = roster_plans(workers, list(reasons), options.during(0.1, 0.5))
        for match, tally in simulate_roster(workers, list(reasons), plans, options.during(0.5, 1)).items():
            if tally.fights:
                found[_pairing(match)] = Odds.of(tally, options.seed, reasons[match])
            else:
                unplayed[_pairing(match)] = Sample(0, 0, options.seed, reasons[match])
    options.progress(1)
    return Balance(
        [entrant.name for entrant in entrants],
        {entrant.name: name for entrant in entrants if (name := duels.class_of(entrant))},
        {entrant.name for entrant in entrants if duels.is_npc(entrant)},
        found,
        unplayed,
        left_out,
        list(duels.rules_that_never_fire(entrants)),
        policy_of(duels, {entrant for match in reasons for entrant in match.entrants}, options),
    )


def _pairing(match: Match) -> Pairing:
    return match.first[0].name, match.second[0].name


def _count(duels: Duels, matches: Sequence[Match], options: SimulationOptions) -> dict[Match, Odds | Text]:
    """Each duel's exact odds, or why it has none. Pairs who fight alike share one calculation."""
    likeness = {entrant: duels.likeness(entrant) for entrant in duels.entrants()}
    alike: dict[Hashable, list[Match]] = {}
    for match in matches:
        alike.setdefault(tuple(likeness[each] for each in match.entrants), []).append(match)
    solver = exact.Solver(duels, min(max(4 * exact.MOST_WORK // len(alike), _LEAST_WORK), exact.MOST_WORK))
    counted: dict[Match, Odds | Text] = {}
    for group in alike.values():
        odds = exact_odds(duels, solver, group[0], options, lengths=False)
        for match in group:
            counted[match] = _renamed(odds, group[0], match) if isinstance(odds, Odds) else odds
        options.progress(len(counted) / len(matches))
    return counted


def _renamed(odds: Odds, solved: Match, match: Match) -> Odds:
    names = dict(zip(_pairing(solved), _pairing(match), strict=True))
    return replace(odds, usage={(names[name], action): usage for (name, action), usage in odds.usage.items()})

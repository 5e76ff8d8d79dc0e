"""The odds of one match, however they were found."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from jeongsan.formula.distribution import Distribution
from jeongsan.odds.tally import EntrantAction, Tally
from jeongsan.wording import Language, Text

CONFIDENCE = 0.95
_Z = 1.959963984540054  # the standard deviations on each side of the mean that hold that share


def interval(chance: float, fights: float) -> tuple[float, float]:
    """The confidence interval around a simulated chance. It is Wilson's, which stays honest near 0 and 1."""
    if not fights:
        return 0.0, 1.0
    weight = _Z**2 / fights
    centre, spread = chance + weight / 2, sqrt(weight * chance * (1 - chance) + weight**2 / 4)
    low, high = (centre - spread) / (1 + weight), (centre + spread) / (1 + weight)
    return max(min(low, chance), 0.0), min(max(high, chance), 1.0)  # rounding mustn't leave the chance outside


def margin(chance: float, fights: float) -> float:
    """How far the further end of the interval is."""
    return max(abs(end - chance) for end in interval(chance, fights))


def fights_for(chance: float, wanted_margin: float) -> int:
    """How many fights give a chance this margin."""
    nearer_half = min(min(chance, 1 - chance) + wanted_margin, 0.5)
    return ceil(_Z**2 * nearer_half * (1 - nearer_half) / wanted_margin**2)


def within(chances: Mapping[int, float], share: float) -> int | None:
    """The length by which a share of the fights is over, or None if that is beyond the lengths listed."""
    totals = zip(chances, accumulate(chances.values()), strict=True)
    return next((length for length, total in totals if total >= share - 1e-12), None)


class Sample(NamedTuple):
    """How some odds were simulated, and why they aren't exact."""

    fights: int  # 0 for a roster's duel that is only estimated, from how the two did against others
    longest: int  # the longest fight's length, whether or not it ended
    seed: str
    reason: Text


class Usage(NamedTuple):
    """What an action comes to, in one fight on average."""

    uses: float
    damage: float


@dataclass(frozen=True, kw_only=True)
class Odds:
    """`first`, `second` and `draw` add up to 1. A fight that doesn't end is a draw, and counts in `endless` too."""

    first: float
    second: float
    draw: float
    endless: float = 0.0
    mean_turns: float | None = None  # of the fights that end
    turns: Mapping[int, float] = field(default_factory=dict)  # the chance of each length, less a very long tail
    blows: tuple[Distribution | None, Distribution | None] = None, None  # each side's damage in one attack
    usage: Mapping[EntrantAction, Usage] = field(default_factory=dict)
    rounds: Mapping[int, float] = field(default_factory=dict)  # like `turns`, but only of a simulation
    falls: Mapping[str, float] = field(default_factory=dict)  # likewise; the chance that each entrant falls
    sample: Sample | None = None

    @classmethod
    def of(cls, tally: Tally, seed: str, reason: Text) -> "Odds":
        fights, ended = tally.fights, tally.lengths.total()
        first, second = (
            Counter({damage: count for (each, damage), count in tally.blows.items() if each == side}) for side in (0, 1)
        )
        action_keys = sorted({*tally.uses, *tally.damage})
        return cls(
            first=tally.wins[0] / fights,
            second=tally.wins[1] / fights,
            draw=(fights - tally.wins.total()) / fights,
            endless=(fights - ended) / fights,
            mean_turns=sum(tally.lengths.elements()) / ended if ended else None,
            turns={length: count / fights for length, count in sorted(tally.lengths.items())},
            blows=(Distribution(first) if first else None, Distribution(second) if second else None),
            usage={
                action_key: Usage(tally.uses[action_key] / fights, tally.damage[action_key] / fights)
                for action_key in action_keys
            },
            rounds={length: count / fights for length, count in sorted(tally.rounds.items())},
            falls={name: count / fights for name, count in tally.falls.items()},
            sample=Sample(fights, tally.longest, seed, reason),
        )

    @property
    def exact(self) -> bool:
        return self.sample is None

    @property
    def never_ends(self) -> bool:
        return self.endless == 1

    @property
    def mean_rounds(self) -> float | None:
        ended = sum(self.rounds.values())
        return sum(rounds * chance for rounds, chance in self.rounds.items()) / ended if ended else None

    def interval(self, chance: float) -> tuple[float, float]:
        return interval(chance, self.sample.fights) if self.sample else (chance, chance)

    def summary(self, language: Language) -> dict[str, object]:
        chances = {"first": self.first, "second": self.second, "draw": self.draw}
        sample = self.sample
        return {
            **chances,
            "exact": self.exact,
            "endless": self.endless,
            "never_ends": self.never_ends,
            "fights": sample and sample.fights,
            "seed": sample and sample.seed,
            "reason": sample and sample.reason.say(language),
            "confidence": sample and CONFIDENCE,
            "interval": sample and {key: list(self.interval(chance)) for key, chance in chances.items()},
        }

    def to_json(self, language: Language) -> dict[str, object]:
        return self.summary(language) | {
            "turns": lengths_json(self.mean_turns, self.turns),
            "damage": dict(zip(("first", "second"), map(_blow, self.blows), strict=True)),
        }


def lengths_json(mean: float | None, chances: Mapping[int, float]) -> dict[str, object]:
    by_length = {str(length): chance for length, chance in chances.items()}
    return {"mean": mean, "median": within(chances, 0.5), "chances": by_length}


def _blow(blow: Distribution | None) -> dict[str, object] | None:
    if blow is None:
        return None
    chances = {str(damage): weight / blow.total for damage, weight in blow.weights.items()}
    return {"mean": float(blow.mean), "min": blow.least, "max": blow.most, "chances": chances}


class SkillShare(NamedTuple):
    """One action's part in some fights."""

    name: str
    share: float  # of the damage
    uses: float  # by one fighter, in one fight
    damage_per_use: float | None  # None for damage that no row chose

    def to_json(self) -> dict[str, object]:
        return self._asdict() | {"name": self.name or None}


def skill_shares(usages: Iterable[tuple[str, Usage]], fights: Mapping[str, int] | None = None) -> list[SkillShare]:
    """Adds up some usages by action, with the most damage first. Each one's uses are spread over its `fights`."""
    totals: dict[str, Usage] = {}
    for name, usage in usages:
        before = totals.get(name, Usage(0, 0))
        totals[name] = Usage(before.uses + usage.uses, before.damage + usage.damage)
    everything = sum(each.damage for each in totals.values()) or 1
    shares = [
        SkillShare(name, damage / everything, uses / (fights[name] if fights else 1), damage / uses if uses else None)
        for name, (uses, damage) in totals.items()
    ]
    return sorted(shares, key=lambda each: (-round(each.share, 12), -round(each.uses, 12), each.name))

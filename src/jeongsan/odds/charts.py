"""A duel's charts as plain data, for the workbook and the desk alike."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from jeongsan.odds.duel import Duel
from jeongsan.wording import Text

CHANCE = Text("Chance", "확률")

_MOST_BARS = 80  # past this, neighbouring values share a bar
_FEW_TURNS = 20
_SHOWN = 0.9995  # of the fights, in the chart of their lengths

_LENGTH = Text("Length", "전투 길이")
_TURN = Text("Ends on turn", "끝나는 턴")
_ACTIONS = Text("Actions by both sides", "양쪽의 행동 횟수")
_ROUNDS = Text("Rounds", "라운드 수")
_DAMAGE = Text("Damage", "피해")
_OF_ONE_ATTACK = Text("Damage of one attack", "공격 한 번의 피해")


class Histogram(NamedTuple):
    title: Text
    counts: Text  # what its labels are of
    labels: list[int | str]  # each bar's value, or its range of values
    series: dict[str | Text, list[float]]  # by name, each bar's chance


def histograms(duel: Duel) -> list[Histogram]:
    """How long the fight lasts, and what one attack of each side does."""
    odds, found = duel.odds, []
    counts, lengths = _TURN if duel.together else _ACTIONS, odds.turns
    if not duel.match.is_duel:
        counts, lengths = _ROUNDS, odds.rounds
    totals = zip(lengths.items(), accumulate(lengths.values()), strict=True)
    if shown := {length: chance for (length, chance), total in totals if total - chance < _SHOWN}:
        found.append(_histogram(_LENGTH, counts, {CHANCE: shown}))
    blows: dict[str | Text, Mapping[int, float]] = {
        name: {damage: weight / blow.total for damage, weight in blow.weights.items()}
        for name, blow in zip((duel.first, duel.second), odds.blows, strict=True)
        if blow
    }
    if blows:
        found.append(_histogram(_DAMAGE, _OF_ONE_ATTACK, blows))
    return found


def _histogram(title: Text, counts: Text, series: Mapping[str | Text, Mapping[int, float]]) -> Histogram:
    values = [value for chances in series.values() for value in chances]
    least, most = min(values), max(values)
    step = (most - least) // _MOST_BARS + 1
    if title is _LENGTH and most - least > _FEW_TURNS:  # one side wins on odd turns and the other on even ones
        step += step % 2
    starts = range(least, most + 1, step)
    bars = {name: [0.0] * len(starts) for name in series}
    for name, chances in series.items():
        for value, chance in chances.items():
            bars[name][(value - least) // step] += chance
    return Histogram(title, counts, [start if step == 1 else f"{start}–{start + step - 1}" for start in starts], bars)

"""Whom a rule reaches."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from math import lcm
from typing import TypeVar

from jeongsan.engine.play import refusal
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play, RollDice
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import waivers
from jeongsan.engine.telling.audience import Hearers
from jeongsan.engine.telling.withheld import UNKNOWN, Withheld
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import words
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.columns import Targeting
from jeongsan.own_rules.preconditions import Preconditions, foil
from jeongsan.own_rules.quantities import UseValues, is_of
from jeongsan.own_rules.use import Use
from jeongsan.wording import Text

C = TypeVar("C", bound=Character)

_TOO_MANY_TARGETS = Reason(
    "bad_target",
    "{action} takes at most {most} target(s).",
    "{action}의 대상은 {most}명까지 정할 수 있습니다.",
    key="effects.targets.too_many_targets",
)
_NOT_A_TARGET = Reason(
    "bad_target",
    "{name} can't be the target of {action} now.",
    "지금은 {name:을/를} {action}의 대상으로 삼을 수 없습니다.",
    key="effects.targets.not_a_target",
)
_PICKED = Text("{action} picks its target: {rolls}.", "{action} 대상 판정: {rolls}.", key="effects.targets.picked")
_ROLL = Text("{name} {n}", "{name} {n}")
_DRAWN = Text(
    "{action} draws its target: {face} on a d{sides} ({shares}).",
    "{action} 대상 추첨: d{sides}에서 {face}({shares}).",
    key="effects.targets.drawn",
)


class Targets:
    def __init__(self, game: Game, quantities: Changing, preconditions: Preconditions) -> None:
        self.game, self.quantities, self.preconditions = game, quantities, preconditions

    def candidates(self, use: Use, aim: Targeting) -> list[Character]:
        """The characters whom a rule may target. From outside a battle, nobody who is in one can be reached."""
        game, company = self.game, self.quantities.company(use)
        if aim.fallen and use.battle:
            company += [each for each in game.called(use.battle.entrants) if not each.standing]
        able = [
            c for c in dict.fromkeys(company) if use.battle or (c not in game.fighting and (c.standing or aim.fallen))
        ]
        return [each for each in able if any(is_of(side, use.actor, each) for side in aim.sides)]

    # The targets of a runner's row.

    def choose(
        self, play: Play, use: Use, aim: Targeting, candidates: Sequence[Character], area: bool, may_miss: bool = False
    ) -> list[Character]:
        """The targets of a runner's row. With none it is refused or foiled, unless it is an area that `may_miss`."""
        names, rule = self.game.names, use.rule
        if play.target and (aim.most > 1 or not use.battle):
            named = names.find_all(play.target)
            if len(named) > aim.most:
                raise _TOO_MANY_TARGETS(action=rule.name, most=aim.most)
        elif play.target or (use.battle and not candidates):
            named = [names.choose(play.target, candidates)]
        else:
            named = []
        for target in named:
            self._check_named(play, use, aim, target, target in candidates)
        if named and not area:
            return named
        if area or use.battle or rule.picks_target:
            use.is_scouting |= not use.battle and (words.ENEMIES in aim.sides or words.EVERYONE in aim.sides)
        elif use.actor in candidates:
            candidates = [use.actor]
        else:
            raise refusal.NO_TARGET()  # a list of choices would tell who is dead, or fighting
        return self._unnamed(play, use, aim, candidates, area, may_miss)

    def _check_named(self, play: Play, use: Use, aim: Targeting, target: Character, is_candidate: bool) -> None:
        """Refuse a named target who can't be one. Outside a battle an enemy's state is secret, so that foils it."""
        is_of_a_side = any(is_of(side, use.actor, target) for side in aim.sides)
        is_unseen = not use.battle and is_of_a_side and target.faction != use.actor.faction
        use.is_scouting |= is_unseen
        if not is_candidate:
            why = _NOT_A_TARGET(name=target.name, action=use.rule.name)
            if not is_unseen:
                raise why
            foil(play, use, why)
        self.preconditions.check(play, use, target)

    def _unnamed(
        self, play: Play, use: Use, aim: Targeting, candidates: Sequence[Character], area: bool, may_miss: bool
    ) -> list[Character]:
        """The targets of a row that names none. Whether it is refused depends only on what the runner can know."""
        reached = possible = self.reached(use, candidates)
        if len(reached) < len(candidates):
            possible = [each for each in candidates if not self.preconditions.unmet_openly(use, each)]
        must_name = not (area or use.rule.picks_target) and len(possible) > aim.most
        if must_name and not (len(reached) <= aim.most and play.waives(waivers.REQUIRES_LAST)):
            raise refusal.WHICH_TARGET(choices=refusal.some(each.name for each in possible))
        if not reached and not may_miss:
            if not (possible or use.is_scouting):
                why = self.preconditions.unmet_openly(use, candidates[0]) if candidates else None
                raise why or refusal.NOBODY_TO_TARGET()
            why = self.preconditions.unmet(use, candidates[0]) if candidates else None
            foil(play, use, why or refusal.NOBODY_TO_TARGET())
        return reached if area or len(reached) <= aim.most else self.picked(play, use, reached, aim.most)

    # The targets that a rule chooses.

    def reached(self, use: Use, candidates: Sequence[C]) -> list[C]:
        """The candidates who meet the rule's `requires`."""
        return [each for each in candidates if not self.preconditions.unmet(use, each)]

    def picked(self, play: Play, use: Use, candidates: Sequence[Character], most: int) -> list[Character]:
        """The highest by `prefers`. Ties are drawn by `target_weight` or, with none, go as listed."""
        rule = use.rule
        if len(candidates) < 2 or not rule.picks_target:
            return list(candidates[:most])
        roll: RollDice = play.roll_more
        has_dice = rule.target_weight or (rule.prefers and rule.prefers.sides)
        if has_dice and use.direct and not play.has_rolled and not play.waives(waivers.LOTS_ASIDE):
            roll = play.draw
        picked: list[Character] = []
        for tied in self._ranked(play, use, candidates, roll):
            while rule.target_weight and len(tied) > 1 and len(picked) < most:
                picked.append(self._drawn(play, use, rule.target_weight, tied, roll))
                tied.remove(picked[-1])
            picked += tied
        return picked[:most]

    def _ranked(self, play: Play, use: Use, candidates: Sequence[Character], roll: RollDice) -> list[list[Character]]:
        """The candidates in groups that tie by `prefers`, from the highest down."""
        if not (formula := use.rule.prefers):
            return [list(candidates)]
        worth = {}
        for each in candidates:
            faces = roll(*formula.sides) if formula.sides else ()
            worth[each] = formula.exact(UseValues(self.quantities, use, each), faces)
        if formula.sides and use.battle:
            rolls = [self._withholding(_ROLL(name=c.name, n=n), formula, use, [c], n=UNKNOWN) for c, n in worth.items()]
            play.tell(_PICKED(action=use.rule.name, rolls=rolls), to=_hearers(use))
        return ranked(candidates, worth.__getitem__)

    def _drawn(self, play: Play, use: Use, weight: Formula, among: Sequence[Character], roll: RollDice) -> Character:
        """One die has as many sides as the weights add up to, and is counted down the list. All 0 is an even draw."""
        exact = [max(0, weight.exact(UseValues(self.quantities, use, each))) for each in among]
        scale = lcm(*(each.denominator for each in exact))
        weights = [int(each * scale) for each in exact] if any(exact) else [1] * len(among)
        tops = list(accumulate(weights))
        [face] = roll(tops[-1])
        if use.battle:
            spans = [(each, top - size + 1, top) for each, size, top in zip(among, weights, tops, strict=True) if size]
            shares = [f"{each.name} {low}~{high}" if low < high else f"{each.name} {low}" for each, low, high in spans]
            line = _DRAWN(action=use.rule.name, face=face, sides=tops[-1], shares=shares)
            unknown = dict.fromkeys(("face", "sides", "shares"), UNKNOWN)
            play.tell(self._withholding(line, weight, use, among, **unknown), to=_hearers(use))
        return next(each for each, top in zip(among, tops, strict=True) if face <= top)

    def _withholding(self, line: Text, formula: Formula, use: Use, among: Sequence[Character], **instead: str) -> Text:
        """The line, less some fields for runners if the formula reads a boss's numbers for any of these targets."""
        reads_a_boss = any(self.preconditions.secrets.of_bosses(formula.names, use, each) for each in among)
        return Withheld(line, **instead) if reads_a_boss else line

    def of_trigger(
        self,
        play: Play,
        use: Use,
        aim: Targeting | None,
        other: Character | None,
        area: bool = False,
        spares_fallen: bool = False,
    ) -> list[Character] | None:
        """A trigger's targets, or None if it doesn't apply.

        With no `aim`, its target is the other party to its event, or else its owner. One that `spares_fallen` passes
        over those who have just fallen, and are still to be taken out of the battle.
        """
        if (
            self.preconditions.is_spent_today(use)
            or self.preconditions.unmet(use)
            or (aim is None and other is None and use.rule.needs_target)
        ):
            return None
        if aim is None or aim.sides == (words.SELF,):
            return self.reached(use, [(None if aim else other) or use.actor]) or None
        reached = self.reached(use, self.candidates(use, aim))
        standing = [each for each in reached if each.standing]
        if spares_fallen and not aim.fallen and standing != reached and not play.waives(waivers.AT_ONCE):
            reached = standing
        if other in reached and not (area or use.rule.picks_target):
            reached.insert(0, reached.pop(reached.index(other)))
        return (reached if area else self.picked(play, use, reached, aim.most)) or None


def ranked(characters: Sequence[C], worth: Callable[[C], Exact]) -> list[list[C]]:
    """The characters in groups of equal worth, from the highest down."""
    return [list(tied) for _, tied in groupby(sorted(characters, key=lambda each: -worth(each)), worth)]


def _hearers(use: Use) -> Hearers:
    """Who is told how its target was picked."""
    return use.battle if use.battle and not use.is_declared_in_secret else use.actor

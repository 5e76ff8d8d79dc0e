"""An organiser's rules, ready to play. The engine and the calculator both work from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula import Formula
from jeongsan.formula.bounds import Bounds
from jeongsan.own_rules import words as own
from jeongsan.own_rules.columns import Targeting
from jeongsan.own_rules.rule import Assignment, OwnRule
from jeongsan.own_rules.script import Script
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.procedure import ComputedStat, Procedure
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Term, Text


@dataclass(frozen=True, eq=False)
class CustomCondition:
    """A row of the skills whose effect is `condition`."""

    name: str
    duration: int  # in turns, for the calculator; 0 if it is counted in something else
    tick: Formula | None  # the HP that it takes each turn
    skips: bool
    message: Text | None
    is_simple: bool  # it lasts some turns, and doesn't stack


class OwnAction(Skill):
    """An action or a reaction."""

    effect: Term
    uses_formula: Formula | None = None  # in place of `uses`
    is_opposed = False  # a flight that names the target, and so is rolled against each enemy

    def __init__(
        self,
        table_row: TableRow,
        procedure: Procedure,
        messages: Mapping[Term, Text],
        rule: OwnRule,
        is_item: bool,
        reads_more: bool,
        has_replies: bool,
    ) -> None:
        """`reads_more` is whether its formulas name anything but the two fighters' stats and conditions."""
        super().__init__(table_row)
        self.uses = None if isinstance(self.uses, str) else self.uses
        self.takes_party = self.area and self.effect == terms.FLEE  # all the actor's side flees, on the one roll
        self.area = self.area and not self.takes_party
        self.rule, self.is_item, self.reads_more = rule, is_item, reads_more
        self.procedure, self.messages = procedure, messages
        self.answers, self.hostile = self.effect in words.ANSWERS, self.effect in words.HOSTILE
        self.dodges = self.effect == words.DODGE
        self.points: int = table_row[words.POINTS]
        self.lands: int | None = table_row[words.LANDS]
        self.cost: int = table_row[terms.COST]
        self.cooldown: int = table_row[words.COOLDOWN]
        self.inflicts: tuple[str, ...] = table_row[words.INFLICTS]
        self.assigned = {name.quantity.key for name in rule.assigned}
        self.reactions: list[OwnAction] = []  # those that may answer it
        self.aim = rule.aim or Targeting((self._usual_side(table_row[words.SELF]),))
        self.on_self = self.aim.sides == (own.SELF,)
        self.has_replies = has_replies
        self.usable: Term = table_row[words.USABLE] or self._usual_place()

    def _usual_place(self) -> Term:
        """Where it can be used when its `usable` cell is blank."""
        if self.is_item and self.effect in words.WITHOUT_A_BATTLE and not self.hostile:
            return words.ANYWHERE
        return words.OUTSIDE if self.has_replies and self.effect == words.OTHER and self.on_self else terms.BATTLE

    def _usual_side(self, on_self: bool) -> Term:
        """Whom it may target when its `targets` cell is blank."""
        if on_self or self.effect == terms.FLEE:
            return own.SELF
        if self.effect == words.OTHER:
            return own.EVERYONE if self.rule.needs_target or self.area or self.inflicts else own.SELF
        return own.ENEMIES if self.hostile else own.ALLIES

    @cached_property
    def needed_only_on_success(self) -> list[Term]:
        """The results after `success`, if they roll dice and nothing that a failure says or does reads any of them."""
        formulas = self.procedure.formulas
        if words.IS_SUCCESS not in formulas:
            return []
        later = list(formulas)[list(formulas).index(words.IS_SUCCESS) + 1 :]
        read = {name for key, formula in formulas.items() if key not in later for name in formula.names}
        if message := self.messages.get(words.ON_FAILURE):
            read.update(field for _, field, _ in message.parts("en") if field)
        for line in self.rule.changes:
            if line.outcome:
                read.update(*(test.names for test in line.tests))
                does = line.does
                read.update(
                    does.formula.names if isinstance(does, Assignment) else does.message.names if does.message else ()
                )
        return later if read.isdisjoint(later) and any(formulas[name].sides for name in later) else []

    @property
    def results(self) -> list[str]:
        """The names of the action's results, which its changes may use."""
        return [*self.procedure.formulas, words.DAMAGE, words.IS_CRITICAL, words.INCOMING]


@dataclass(frozen=True, eq=False)
class Rulebook:
    stats: Stats
    computed_stats: Mapping[Term, ComputedStat]  # each after those that it needs
    conditions: Mapping[str, CustomCondition]
    actions: Mapping[str, OwnAction]
    together: bool  # the setting `turns` is together. Calculators go by this; in play, each battle has its own turns
    order: Sequence[Term]  # of the effects, in such a round
    script: Script
    out_if: Formula | None
    wins_if: Formula | None
    damage_ranges: Mapping[str, Bounds]  # of the names that the setting `damage` may use
    equipment: Sequence[str]  # the items that a derived stat counts

    @cached_property
    def reaches_between_battles(self) -> bool:
        """Whether a row could change a battle that its actor isn't in, through changes, triggers or ending tests."""
        return bool(self.out_if or self.wins_if or any(a.rule.changes or a.rule.when for a in self.actions.values()))

    def stage(self, action: OwnAction) -> int:
        """The action's place in the order of a round that is settled together."""
        return self.order.index(action.effect)

    def delays(self, action: OwnAction, condition: CustomCondition) -> bool:
        """As `waits_a_turn`, under the setting `turns`."""
        return self.together and waits_a_turn(action, condition)


def waits_a_turn(action: OwnAction, condition: CustomCondition) -> bool:
    """Whether, when turns are together, a condition that this action inflicts waits for its bearer's next turn.

    That is so that attacks made together can't weaken one another, and nobody loses an action already declared.
    """
    return action.effect == terms.DAMAGE or condition.skips

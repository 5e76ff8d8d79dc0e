"""The quick tab of a system whose `Combat` has an attack and a defence, each with its dice and its total."""

from collections.abc import Mapping, Sequence

from jeongsan import limits
from jeongsan.battle.combat import Action, Die, Working
from jeongsan.battle.own_skills.tables import boosts_of, has_own_rules
from jeongsan.calculator.book import Calculator
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.dice import ActionRoll
from jeongsan.calculator.quick.inputs import ATTACKER, DEFENDER, Fighter
from jeongsan.calculator.quick.moves import ActionChoice
from jeongsan.calculator.quick.own_rules import Change, ask_stacks, changed, only_blows_change_hp
from jeongsan.calculator.quick.sums import Given, Sums
from jeongsan.calculator.quick.tab import QuickTab
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.formula import Formula
from jeongsan.formula.built_in import parsed
from jeongsan.formula.ratios import Ratio
from jeongsan.own_rules import words
from jeongsan.own_rules.script import read_script
from jeongsan.wording import Term

HP = Field(terms.HP, Number(1), wording.HP_HELP)


def fighters_to_pick(book: Calculator) -> list[Fighter]:
    """The runners' rows, with each one's maximum HP as the game works it out. Their HP now is asked for."""
    roster = book.whole_campaign.system.start(book.whole_campaign).roster
    return [{**row, terms.HP: None, terms.MAX_HP: roster[row[terms.NAME]].max_hp} for row in book.campaign.roster]


def roll_for(roll: ActionRoll, action: Action) -> Sums:
    """Takes an action's dice. Its sums then have those, and its own named formulas."""
    sums = roll.sums
    sums.given = {**action.steps, **sums.given}
    for each in action.dice:
        always = sums.decides(parsed(each.when).tree)
        if always is False:
            sums.given[each.name] = 0
            continue
        when = "1" if always else sums.row(wording.IS_ROLLED(what=sums.label(each.name)), each.when).top
        if isinstance(each, Die):
            sides = sums[str(each.sides)].top
            sums.given[each.name] = Ratio(roll.take(sums.label(each.name), sides, when))
        else:
            formula = sums.rules[each.formula] if isinstance(each.formula, str) else each.formula
            assert isinstance(formula, Formula)
            roll.take_for(each.name, formula, when)
    return sums


class QuickExchange:
    """An attack, and a defence or a pass. `given` has each side's numbers, as the actions' formulas name them."""

    def __init__(self, tab: QuickTab, attack: Action, defend: Action, given: Sequence[Mapping[str, Given]]) -> None:
        self.tab, whole = tab, tab.book.whole_campaign
        self._has_own_rules = words.CHANGES in _skill_columns(whole) and has_own_rules(whole)
        self.knows_hp = not self._has_own_rules or only_blows_change_hp(whole, read_script(whole).rules.values())
        if not self.knows_hp:
            tab.hints.insert(0, wording.HP_NOT_FOLLOWED)

        self.attacks = ActionChoice(tab, ATTACKER, wording.ATTACK_DICE, [attack.key])
        total, said = self._total(self.attacks, attack, wording.ATTACK, given[ATTACKER])
        self.landing = tab.sums().let(attack=total or self.attacks.pick(wording.ATTACK, [None]))
        self._attack_line = [*self.attacks.command(tab.names[DEFENDER]), said]
        tab.show(wording.ATTACK, self.landing["attack"].top)

        self.defends = ActionChoice(tab, DEFENDER, wording.DEFENCE_DICE, [defend.key, terms.PASS])
        total, said = self._total(self.defends, defend, wording.DEFENCE, given[DEFENDER])
        self.landing.let(defence=self.defends.pick(wording.DEFENCE, [total, Ratio("0")]))
        self._defence_line = [*self.defends.command(), said]
        tab.show(wording.DEFENCE, self.landing["defence"].top)

    def _total(
        self, moves: ActionChoice, action: Action, total: Term, given: Mapping[str, Given]
    ) -> tuple[Ratio | None, str]:
        """The total in the action's ruling, after any conditions, and what a line says of it."""
        sums = moves.sums[0].let(**given)
        roll_for(moves.rolls[0], action)
        fact = next(str(rule.let.get(total, rule.facts[total])) for rule in action.rules if total in rule.facts)
        fillings = (each for rule in action.rules if rule.say for each in rule.say.fields.values())
        worked = next(each.name for each in fillings if isinstance(each, Working))
        self.tab.want(sums[fact].top, sums.gate)
        if boosted := self._boosted(moves.side, total, sums[fact]):
            return boosted, self.tab.worked(total, sums, worked, boosted.top)
        return None, self.tab.worked(wording.BEFORE_CONDITIONS(what=total), sums, worked, sums[fact].top)

    def _boosted(self, side: int, total: Term, value: Ratio) -> Ratio | None:
        """A total as an organiser's conditions change it, or None if a hidden one can."""
        tab, whole = self.tab, self.tab.book.whole_campaign
        boosts = [each for each in boosts_of(whole) if each.total == total] if self._has_own_rules else []
        if any(each.condition in tab.book.hidden for each in boosts):
            return None
        boosting = {each.condition for each in boosts}
        most = {row[terms.NAME]: row[words.STACKS] for row in whole.skills if row[terms.NAME] in boosting}
        stacks = {name: ask_stacks(tab, side, name, limit) for name, limit in most.items()}
        for condition, _, formula in boosts:
            change = Change(condition, formula, stacks[condition], most[condition], (0, limits.NUMBER))
            value = changed(tab.sums(wording.SIDES[side]), total, value, change)
        return Ratio(tab.sums(wording.SIDES[side]).let(**{total: value}).whole(total))

    def finish(self, hurt: str, *after: str, attack: Sequence[str] = (), defence: Sequence[str] = ()) -> None:
        """Shows the damage, which `hurt` names, and the lines. The others are further parts of those."""
        tab, damage = self.tab, self.landing[hurt].top
        tab.show(wording.DAMAGE, damage)
        outcome = [tab.worked(wording.DAMAGE, self.landing, "damage", damage), *after]
        tab.line(self.attacks.ready, self._attack_line, attack)
        tab.line(self.defends.ready, self._defence_line, defence, outcome)
        tab.conclude(damage, tab.says(wording.DAMAGE, damage), after)


def _skill_columns(campaign: Campaign) -> list[Term]:
    return [field.key for field in campaign.system.tables.get(terms.SKILLS, ())]

"""One attack and its reaction, in the steps of `landing.landing_of`."""

from collections.abc import Mapping
from functools import partial
from typing import NoReturn

from jeongsan.calculator import Calculator
from jeongsan.calculator.battle.expressions import EMPTY, all_of
from jeongsan.calculator.discretion import is_for_few
from jeongsan.calculator.quick import ATTACKER, DEFENDER, SIDES, ActionChoice, CannotFollow, QuickTab, wording
from jeongsan.calculator.quick.dice import ActionRoll
from jeongsan.calculator.quick.moves import MOST_ACTIONS
from jeongsan.calculator.quick.own_rules import comes_with_a_blow, leaves_hp_alone, only_blows_change_hp
from jeongsan.calculator.quick.sums import Given
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.formula import Formula
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.formula.tree import is_test
from jeongsan.own_rules import words as own
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.landing import RESULTS
from jeongsan.systems.custom.quick.fighters import FighterNumbers, fighters_to_pick
from jeongsan.systems.custom.quick.public import PublicRules
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.wording import Term, Text

_MOST_DICE = 30  # of an action that is listed
_TURN = Field(terms.TURN, Number(1), Text("The round of the battle.", "전투의 몇 번째 턴인지."))
_DISTANCE = Field(own.DISTANCE, Number(), Text("Zones between the two.", "둘 사이의 칸 수."))
_SHIELD = Field(words.SHIELD, Number(), Text("What is left of it.", "남아 있는 보호막."))
_AVOIDS, _FAILS = Text("avoided", "회피"), Text("fails", "실패")
_ANOTHER = Term("another reaction", "다른 반응")  # one that the tab doesn't list, and so can't work out
_NOT_AN_ANSWER = Text("⚠ That reaction can't answer this attack.", "⚠ 이 공격에는 쓸 수 없는 반응입니다.")
_NO_ATTACK = Text(
    "This calculator has no attack that it may list. Use the fight page, or ask the organisers.",
    "이 계산기에 실을 수 있는 공격이 없습니다. 전투 페이지를 쓰거나 총괄에게 물어보세요.",
)
_COUNTERS = Text("A reaction's counter isn't worked out here.", "반응의 반격은 이 탭에서 계산하지 않습니다.")
_LABELS = {
    "hits": "적중",
    "may_answer": "반응_가능",
    "asks": "반응할_차례",
    "answered": "반응_성공",
    "answer_amount": "반응_수치",
    "dodges": "회피_반응",
    "dodged": "회피함",
    "rolled_damage": "계산한_피해",
    "absorbed": "보호막이_막은_양",
    **{str(name): name.ko for name in (*RESULTS, words.INCOMING, words.BLOCKED, words.SHIELD)},
}
_LEAVE_HP_ALONE = (words.OTHER, words.BUFF, words.DEBUFF)
# An action's further names, which have brackets so that they are none of the organiser's.
_SIZE, _WORKS, _IS_CRITICAL = "(size)", "(works)", "(critical)"


def quick_tab(book: Calculator) -> QuickTab:
    public = PublicRules(book)
    tab = QuickTab(book, list(fighters_to_pick(book, public)), _LABELS)
    listed = [each for each in public.actions if len(each.procedure.sides) <= _MOST_DICE]
    if attacks := [each for each in listed if each.effect == terms.DAMAGE][:MOST_ACTIONS]:
        answers = [each for each in listed if any(each in attack.reactions for attack in attacks)]
        _Exchange(tab, public, attacks, answers[:MOST_ACTIONS])
    else:
        for label in (wording.ATTACK, wording.DEFENCE, wording.DAMAGE):
            tab.show(label, None)
        tab.outcome = tab.cells.words(_NO_ATTACK)
    return tab


def _cannot_follow() -> NoReturn:
    raise CannotFollow


class _Exchange:
    def __init__(self, tab: QuickTab, public: PublicRules, attacks: list[OwnAction], answers: list[OwnAction]) -> None:
        self.tab, self.public, self.attacks, self.answers = tab, public, attacks, answers
        self.striking = ActionChoice(tab, ATTACKER, wording.ATTACK_DICE, [Term(each.name) for each in attacks])
        turn = tab.ask(ATTACKER, _TURN)
        self.fighters = [FighterNumbers(tab, side, public, turn) for side in SIDES]
        self._distance = tab.ask(ATTACKER, _DISTANCE)
        self.landing = tab.sums()
        self._attack_line = self._add_attack()
        self._unlisted = {
            each
            for attack in attacks
            for each in attack.reactions
            if each not in answers and not is_for_few(public.campaign, each.details, or_personal=False)
        }
        self._answer_line = self._add_answer() if answers or self._unlisted else []
        if not self._answer_line:
            self.landing.let(answered=0, answer_amount=0, dodges=0)
            tab.show(wording.DEFENCE, None, ("1", wording.NOTHING))
        self._add_damage()

    def _numbers(self, side: int) -> dict[str, Given]:
        """What a formula of one side's may read."""
        own_numbers, other = self.fighters[side], self.fighters[1 - side]
        return {own.DISTANCE: self._distance, **own_numbers.as_given(), **other.as_given(words.TARGET)}

    def _give(self, roll: ActionRoll, action: OwnAction, given: Mapping[str, Given]) -> None:
        """Gives an action its formulas and its dice."""
        sums, formulas = roll.sums, action.procedure.formulas
        sums.rules, sums.labels = {}, {**sums.labels, **{str(name): name for name in formulas}}
        sums.let(**given)
        for name, formula in formulas.items():
            roll.take_for(name, formula)
            if not self.public.allows(formula, {*formulas, *given}):
                sums.given[name] = _cannot_follow
        sums.given[_WORKS] = partial(self._holds, roll, words.IS_SUCCESS) if words.IS_SUCCESS in formulas else 1
        sums.given[_IS_CRITICAL] = partial(self._holds, roll, words.IS_CRITICAL) if words.IS_CRITICAL in formulas else 0
        size = partial(sums.row, sums.label(words.AMOUNT), f"max(0, {words.AMOUNT})")
        sums.given[_SIZE] = size if words.AMOUNT in formulas else 0
        if (later := action.needed_only_on_success) and (works := sums.if_followed(_WORKS)):
            first, most = action.procedure.places[later[0]].start, len(action.procedure.sides)
            label = wording.COUNT(what=wording.TO_ROLL)
            roll.enough = self.tab.cells.step(label, f"IF({works.top}=1,{most},{first})")
            sums.given[_SIZE] = partial(self._if_it_works, sums.label(words.AMOUNT), works, sums.given[_SIZE])

    def _if_it_works(self, label: str, works: Ratio, size: Given) -> Ratio:
        """An amount that is 0 on a failure, so that it doesn't wait for dice that only a success needs."""
        top, bottom = size() if callable(size) else Ratio("0")
        ratio = Ratio(f"IF({works.top}=1,{top},0)", bottom if constant(bottom) else f"IF({works.top}=1,{bottom},1)")
        return self.tab.cells.fraction(wording.IF_SO(what=label), ratio, [works.top])

    def _holds(self, roll: ActionRoll, name: Term) -> Ratio:
        """A test as 1 or 0."""
        sums, formula = roll.sums, roll.sums.given[name]
        if isinstance(formula, Formula) and is_test(formula.tree):
            return sums[name]
        return sums.row(sums.label(name), f"{name} != 0")

    def _said(self, moves: ActionChoice, label: Term) -> str:
        """The working of the chosen action's amount."""
        has_amount = (words.AMOUNT in each.given and each.if_followed(words.AMOUNT) for each in moves.sums)
        said = [
            self.tab.worked(label, each, words.AMOUNT) if has else EMPTY
            for each, has in zip(moves.sums, has_amount, strict=True)
        ]
        return moves.pick_text(wording.IN_WORDS(what=label), said)

    def _add_attack(self) -> list[str]:
        tab, moves, landing = self.tab, self.striking, self.landing
        for roll, action in zip(moves.rolls, self.attacks, strict=True):
            self._give(roll, action, self._numbers(ATTACKER))
        for name, result in (("hits", _WORKS), (words.INCOMING, _SIZE), (words.IS_CRITICAL, _IS_CRITICAL)):
            landing.given[name] = moves.pick_named(landing.label(name), result)
        hits, total = landing["hits"].top, landing.whole(words.INCOMING)
        tab.show(wording.ATTACK, f'IF({hits}=1,{total},"")', (f"{hits}=0", _FAILS))
        critical = tab.says(wording.CRITICAL, when=f"{landing[words.IS_CRITICAL].top}=1")
        worked = f'IF({hits}=1,{self._said(moves, wording.ATTACK)}&{critical},"")'
        return [*moves.command(tab.names[DEFENDER]), tab.says(_FAILS, when=f"{hits}=0"), worked]

    def _add_answer(self) -> list[str]:
        tab, landing, striking = self.tab, self.landing, self.striking
        allowed = [[each in attack.reactions for each in self.answers] for attack in self.attacks]
        for row, attack in zip(allowed, self.attacks, strict=True):
            row += [not self._unlisted.isdisjoint(attack.reactions)] if self._unlisted else []
        has_reactions = [Ratio(f"{any(row):d}") for row in allowed]
        may_answer = striking.pick(landing.label("may_answer"), has_reactions)
        asks = landing.let(may_answer=may_answer, asks="if(hits, may_answer, 0)")["asks"].top
        names = [*(Term(each.name) for each in self.answers), *([_ANOTHER] if self._unlisted else []), terms.PASS]
        usual = striking.pick_word(wording.ACTION, [names[[*row, True].index(True)] for row in allowed])
        self.answering = moves = ActionChoice(tab, DEFENDER, wording.DEFENCE_DICE, names, asks, usual)
        if not all(map(all, allowed)):
            place = tab.cells.step(wording.PLACE(what=wording.ACTION), f"{striking.place}*{len(names)}+{moves.place}")
            barred = [int(not each) for row in allowed for each in (*row, True)]
            tab.refuse(tab.entry(wording.CHECKED(what=wording.ACTION), barred, place).top, _NOT_AN_ANSWER)

        named = {name for each in self.attacks for name in each.procedure.formulas} - RESULTS
        of_the_attack: dict[str, Given] = {name: partial(striking.pick_named, name, name) for name in named}
        of_the_attack |= {name: landing[name] for name in (words.INCOMING, words.IS_CRITICAL)}
        for roll, action in zip(moves.rolls, self.answers, strict=False):
            self._give(roll, action, self._numbers(DEFENDER) | of_the_attack)
        if self._unlisted:
            moves.sums[-2].let(**dict.fromkeys((_WORKS, _SIZE), _cannot_follow))
        landing.let(answered=moves.pick_named(landing.label("answered"), _WORKS))
        landing.let(answer_amount=moves.pick_named(landing.label("answer_amount"), _SIZE))
        dodges = [Ratio(f"{each.dodges:d}") for each in self.answers]
        landing.let(dodges=moves.pick(landing.label("dodges"), [*dodges, *[Ratio("0")] * (len(names) - len(dodges))]))
        if any(words.COUNTER_AMOUNT in each.procedure.formulas for each in self.answers):
            tab.hints.append(_COUNTERS)

        answered, dodged, passes = landing["answered"].top, landing["dodged"].top, f"{moves.place}={len(names) - 1}"
        fails = f"AND({asks}=1,{answered}=0,NOT({passes}))"
        instead = (f"{asks}=0", wording.NOTHING), (f"{dodged}=1", _AVOIDS), (fails, _FAILS)
        tab.show(wording.DEFENCE, landing.whole("blocked"), *instead)
        worked = f'IF({answered}=1,{self._said(moves, wording.DEFENCE)},"")'
        return [*moves.command(), tab.says(_FAILS, when=fails), tab.says(_AVOIDS, when=f"{dodged}=1"), worked]

    def _add_damage(self) -> None:
        tab, landing = self.tab, self.landing
        formula, blow = tab.book.settings[words.DAMAGE], tab.sums(with_settings=False)
        blow.let(
            **self._numbers(ATTACKER),
            **{name: landing[name] for name in (words.INCOMING, words.IS_CRITICAL, words.BLOCKED)},
        )
        blow.let(damage=formula if self.public.allows(formula) else _cannot_follow)
        if not (total := blow.if_followed(words.DAMAGE)):
            tab.gaps.append("1")
        dealt = landing.let(rolled_damage=total or tab.cells.unknown())["dealt"].top
        tab.show(wording.DAMAGE, dealt)
        lands = all_of(f"{landing['hits'].top}=1", f"{landing['dodged'].top}=0")
        worked = tab.worked(wording.DAMAGE, blow, words.DAMAGE, dealt) if total else EMPTY
        outcome = [f"IF({lands},{worked},{tab.says(wording.DAMAGE, dealt)})", self._hp_left(dealt)]
        said = tab.cells.text(wording.IN_WORDS(what=wording.DAMAGE), "&".join(outcome), dealt)
        if self._answer_line:
            answering = self.answering
            tab.line(self.striking.ready, self._attack_line, f'IF({landing["asks"].top}=0,{said},"")')
            tab.line([*self.striking.ready, *answering.ready], self._answer_line, said)
        else:
            tab.line(self.striking.ready, self._attack_line, said)
        tab.conclude(dealt, said)

    def _hp_left(self, dealt: str) -> str:
        tab, hp = self.tab, self.fighters[DEFENDER].sums[terms.HP]
        # Formulas may read HP as a round began, which is not the HP that the blow is taken from.
        if hp.top in tab.cells.reached_from([dealt]) or not self._only_the_blow_changes_hp():
            tab.hints.insert(0, wording.HP_NOT_FOLLOWED)
            return EMPTY
        tab.input_of(hp).tip = wording.HP_HELP
        actions = self.public.rulebook.actions.values()
        has_shields = any(each.effect == words.SHIELD or words.SHIELD in each.assigned for each in actions)
        left = tab.sums().let(hp=hp, shield=tab.ask(DEFENDER, _SHIELD) if has_shields else 0, hurt=Ratio(dealt))
        tab.want(left["shield"].top, hp.top)
        return tab.hp_left(hp, left["hp_hurt"])

    def _only_the_blow_changes_hp(self) -> bool:
        campaign, rulebook = self.public.campaign, self.public.rulebook
        blows, actions = (*self.attacks, *self.answers), rulebook.actions.values()
        return (
            not any(each.tick for each in rulebook.conditions.values())
            and all(leaves_hp_alone(campaign, each.rule) for each in blows)
            and all(each.effect in _LEAVE_HP_ALONE for each in actions if comes_with_a_blow(each.rule))
            and only_blows_change_hp(campaign, [each.rule for each in actions], [each.name for each in blows])
        )

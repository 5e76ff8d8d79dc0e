"""Declares the organiser's actions, reactions and order of turns as a `Combat`, for the calculator to compile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from jeongsan.battle.combat import Action, Aim, Combat, Guard, NameOf, Rule, Say, Timing, Working
from jeongsan.engine.play import skills
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.engine.telling import sayings
from jeongsan.own_rules import words as own
from jeongsan.systems.custom import rulebook, wording
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.for_calculator import lines
from jeongsan.systems.custom.for_calculator.changes import MoveOutcome, changes, inflicts, requirements
from jeongsan.systems.custom.for_calculator.fighters import POOL, FighterFormulas, change
from jeongsan.systems.custom.for_calculator.moves import MoveGroup, NameResolver

_ME, _MOVE = NameOf("me"), NameOf("skill")
_ON_TARGET = "place = target.place"
_ANSWERS_TO = "before.answers_to"  # the number of the attack that the actor has yet to answer


class CombatBuilder:
    """Builds the `Combat`, with one action for each kind of move.

    An attack that must be answered saves, in its target's state, all that the answer's row needs to know of it.
    """

    def __init__(self, fighters: FighterFormulas) -> None:
        self.fighters, self.steps, self.rulebook = fighters, fighters.steps, fighters.rulebook
        kinds: dict[object, list[rulebook.OwnAction]] = {}
        for move in fighters.moves:
            if not move.answers:
                kinds.setdefault((move.effect, move.area, move.aim.sides), []).append(move)
        self._kinds = [MoveGroup(fighters, moves, self._in_action) for moves in kinds.values()]
        self._attacks = [move for move in fighters.moves if move.effect == terms.DAMAGE]
        self._reactions = [m for m in fighters.moves if any(m in attack.reactions for attack in self._attacks)]
        # The state's key for each name that an attack saves for its answer. A fraction takes a `top.` and a `bottom.`.
        self._saved: dict[tuple[str, str], str] = {}

    def combat(self) -> Combat:
        fighters, together = self.fighters, self.rulebook.together
        answers = self._answers() if self._reactions else []
        passes = Rule(say=Say(sayings.PASSES, name=_ME), note=Say(lines.NAMED(name=terms.PASS)))
        actions = [*map(self._action, self._kinds), Action(key=terms.PASS, plain=self._unable, rules=[passes])]
        speed = fighters.speed() if fighters.settings[words.SPEED] else None
        round_begins: tuple[Rule, ...] = ()
        if speed and fighters.varying & set(fighters.settings[words.SPEED].names):
            round_begins, speed = (Rule(sets={fighters.in_state("speed"): speed}),), "speed"
        turn_begins = fighters.turn_start_rules()
        return Combat(
            actions=[*actions, *answers],
            state=fighters.state,
            variables=["reached"] if together else [],
            fighting="hp and not fled" if "fled" in fighters.state else "hp",
            turns=Turns(order=Order.TOGETHER if together else Order.ONE_BY_ONE, reorder=speed),
            round_begins=round_begins,
            turn_begins=turn_begins,
            able=f"not {fighters.stopped}",
            adjusted=(fighters.remember_pools(),),
        )

    @property
    def _unable(self) -> str:
        return self.steps.of(f"{self.fighters.stopped} or not in_battle")

    def _in_action(self, name: str) -> str:
        """Our name for a name in an action's formula."""
        whose = "target" if name.startswith(words.TARGET) else "before"
        return self.fighters.seen(whose, name.removeprefix(words.TARGET))

    # What can be used.

    def _usable(self, move: rulebook.OwnAction) -> str:
        fighters = self.fighters
        tests = [test(move) for test in (fighters.owns, fighters.has_uses, fighters.is_ready, fighters.affords)]
        return self.steps.joined("and", [*tests, *requirements(fighters, move, of_target=False).values()], "1")

    def _guards(self, moves: MoveGroup) -> Iterator[Guard]:
        fighters, pool = self.fighters, self.rulebook.stats.pool
        for test, reason in (
            (fighters.owns, lines.NOT_THEIRS),
            (fighters.has_uses, lines.NO_USE_LEFT),
            (fighters.is_ready, lines.NOT_READY),
        ):
            yield Guard(f"not {moves.pick(test)}", reason, name=_ME, skill=_MOVE)
        if pool:
            title, cost = lines.NAMED(name=pool.current.ko), moves.pick(lambda move: str(move.cost))
            short = f"not {moves.pick(fighters.affords)}"
            yield Guard(short, skills.CANNOT_AFFORD, name=_ME, pool=title, cost=cost, has=POOL)
        for move in moves.moves:
            for typed, met in requirements(fighters, move, of_target=False).items():
                wrong = f"if(move = {fighters.moves[move]}, not {met}, 0)"
                yield Guard(wrong, lines.UNMET, action=_MOVE, test=lines.NAMED(name=typed))

    # Actions.

    def _action(self, moves: MoveGroup) -> Action:
        fighters, steps, kind = self.fighters, self.steps, moves.moves[0]
        aim, only = self._aim(moves)
        guards = [Guard(self._unable, lines.LOSES_THE_TURN, name=_ME), *self._guards(moves)]
        rules = [*moves.heading(), Rule(note=Say(lines.NAMED, name=_MOVE)), *fighters.paying(moves.moves)]
        if self.rulebook.together:
            rank = f"{self.rulebook.stage(kind)} * 100 + place"
            order = lines.NAMED(name=fighters.settings[words.ORDER])
            guards.append(Guard(f"{rank} < reached", lines.OUT_OF_ORDER, order=order))
            rules.append(Rule(sets={"reached": rank}))
        works = moves[words.IS_SUCCESS]
        told = [
            Rule(when=str(int(kind.area)), say=Say(lines.ON, name=_ME)),
            *moves.workings(),
            Rule(when=f"not {works}", note=Say(lines.FAILED_NOTE)),
        ]
        outcome, effect = self._strike(moves) if kind.effect == terms.DAMAGE else self._support(moves)
        action = Action(
            key=kind.effect,
            moves=moves.declared(),
            guards=guards,
            aim=aim,
            only=only,
            area=str(int(kind.area)),
            rules=[*rules, *changes(fighters, outcome, {own.SELF: f"not {_ON_TARGET}"}, "target")],
            target_rules=[
                *told,
                *effect,
                *inflicts(fighters, outcome),
                *changes(fighters, outcome, {own.SELF: "place = before.place", own.TARGET: "1"}, "before"),
            ],
        )
        if kind.area:  # a row's cell has no room for each target
            action = replace(action, target_rules=[replace(rule, note=None) for rule in action.target_rules])
        if kind.effect != terms.DAMAGE:
            return action
        first = steps.first({fighters.moves[move]: self._usable(move) for move in self._attacks})
        among = steps.pick(first, {0: "0"} | {fighters.moves[m]: str(int(m in moves.moves)) for m in self._attacks})
        asks = "answers_to" if self._reactions else "0"
        action = replace(action, plain=f"if({self._unable}, 0, {first} * {among})", asks=asks)
        if kind.area or not any(move.effect == words.COVER for move in fighters.moves):
            return action
        covered = "stand_in.begun = target.cover_turn and stand_in.hp and stand_in.in_battle"
        steps_in = Rule(when="stands_in", say=Say(wording.STEPS_IN, name=_ME, target=NameOf("aimed")))
        return replace(
            action, stand_in="target.cover_by", stands_in=covered, target_rules=[steps_in, *action.target_rules]
        )

    def _aim(self, moves: MoveGroup) -> tuple[Aim, str]:
        kind, steps = moves.moves[0], self.steps
        aim = {own.ENEMIES: Aim.ENEMY, own.ALLIES: Aim.ALLY, own.SELF: Aim.SELF}.get(kind.aim.sides[0], Aim.ANYONE)
        met = moves.pick(lambda move: steps.joined("and", requirements(self.fighters, move, True).values(), "1"))
        if kind.effect == words.COVER:
            met = steps.joined("and", ["place != actor.place", met], "1")
        return aim, "1" if met == "1" and aim != Aim.ANYONE else f"if(in_battle, {met}, 0)"

    def _support(self, moves: MoveGroup) -> tuple[MoveOutcome, list[Rule]]:
        fighters, steps, works = self.fighters, self.steps, moves[words.IS_SUCCESS]
        amount, rules = moves.size(words.AMOUNT), []
        sized = Rule(when=works, note=Say(lines.GAIN_NOTE, amount=amount))
        match moves.moves[0].effect:
            case terms.HEAL:
                rules = [sized, change(terms.HP, terms.HP, steps.rule("hp_healed", amount=amount), works)]
            case words.SHIELD:
                raised = steps.rule("shield_raised", amount=amount)
                rules = [sized, change(fighters.in_state(words.SHIELD), words.SHIELD, raised, works)]
            case words.COVER:
                sets = {fighters.in_state("cover_by"): "before.place", fighters.in_state("cover_turn"): "before.begun"}
                rules = [Rule(when=works, sets=sets, say=Say(wording.COVERS, name=NameOf("actor"), target=_ME))]
            case terms.FLEE:
                rules = [Rule(when=works, sets={fighters.in_state("fled"): "1"}, note=Say(lines.WORKED_NOTE))]
        return MoveOutcome(moves, "move", "1", works, moves.__getitem__), rules

    def _known(self, moves: MoveGroup, name: str) -> str:
        """Our name for what an answer or the setting `damage` reads: an attack's result, or after @ a stat."""
        if name == words.INCOMING:
            return moves.size(words.AMOUNT)
        return self._in_action(name[1:]) if name.startswith("@") else moves[name]

    def _strike(self, moves: MoveGroup) -> tuple[MoveOutcome, list[Rule]]:
        steps, works = self.steps, moves[words.IS_SUCCESS]

        known = partial(self._known, moves)

        def may_answer(attack: rulebook.OwnAction) -> str:
            return steps.joined("or", (self._usable(m) for m in self._reactions if m in attack.reactions), "0")

        answerable = steps.of(f"{moves.pick(may_answer)} and not {self.fighters.stopped}")
        waits = steps.of(f"{works} and target.{answerable}")
        dealt, rules = self._land(known, steps.of(f"{works} and not {waits}"), "0", "0", "0")
        if self._reactions:
            rules += [
                Rule(when=waits, sets={key: part + known(name) for (name, part), key in self._saved.items()}),
                Rule(when=waits, note=Say(lines.NAMED, name=known(words.INCOMING))),
                Rule(sets={"answers_to": f"if({waits}, move, 0)"}),
            ]

        def result(name: str) -> str:
            return steps.of(f"if({works}, {dealt}, 0)") if name == words.DAMAGE else moves[name]

        return MoveOutcome(moves, "move", steps.of(f"not {waits}"), works, result), rules

    def _land(
        self, known: NameResolver, lands: str, answered: str, dodges: str, answer_amount: str
    ) -> tuple[str, list[Rule]]:
        """The damage, and the rules for its target. `known` gives the attack's results and, after @, any stat."""
        steps, answer = self.steps, {"answered": answered, "dodges": dodges, "answer_amount": answer_amount}

        def meaning(name: str) -> str:
            if name == words.BLOCKED:
                return f"me.{steps.rule('blocked', **answer)}"
            value = known(name if name in (words.INCOMING, words.IS_CRITICAL) else f"@{name}")
            return value if "." in value or value.isdecimal() else f"me.{value}"

        rolled = steps.named(self.fighters.settings[words.DAMAGE].renamed(meaning))
        dealt = steps.rule("dealt", **answer, hits="1", rolled_damage=steps.within(rolled))
        dodged, working = steps.rule("dodged", **answer), Working(rolled, rounded=True)
        hit = steps.of(f"{lands} and not {dodged}")
        return dealt, [
            Rule(when=f"{lands} and {dodged}", say=Say(wording.AVOIDS, name=_ME), note=Say(lines.WORKED_NOTE)),
            Rule(when=hit, note=Say(lines.DAMAGE_NOTE, amount=dealt)),
            Rule(when=f"{hit} and not {dealt}", say=Say(wording.UNHURT, name=_ME, working=working)),
            Rule(when=f"{hit} and {dealt}", say=Say(lines.WORKED_OUT(name=words.DAMAGE), working=working)),
            *self._hurt(hit, dealt),
        ]

    def _hurt(self, when: str, amount: str) -> list[Rule]:
        fighters = self.fighters
        if not any(words.SHIELD in (move.effect, *move.assigned) for move in fighters.moves):
            return [change(terms.HP, terms.HP, self.steps.rule("hp_hurt", hurt=amount, absorbed="0"), when)]
        return [
            change(terms.HP, terms.HP, self.steps.rule("hp_hurt", hurt=amount), when),
            change(fighters.in_state(words.SHIELD), words.SHIELD, self.steps.rule("shield_left", hurt=amount), when),
        ]

    # Answers.

    def _from_attack(self, name: str) -> str:
        """In an answer's row, a number as it was when the attack was made."""
        stat = name[1:].removeprefix(words.TARGET)
        if name.startswith("@") and stat not in self.fighters.varying:
            return self.fighters.seen("before" if name.startswith(f"@{words.TARGET}") else "target", stat)
        if all(self.steps.is_whole(self._known(moves, name)) for moves in self._attack_groups()):
            return f"before.{self._saved_as(name, '')}"
        top, bottom = self._saved_as(name, "top."), self._saved_as(name, "bottom.")
        return "before." + self.steps.of(f"{top} / max(1, {bottom})")

    def _saved_as(self, name: str, part: str) -> str:
        return self.fighters.in_state(self._saved.setdefault((name, part), f"left_{len(self._saved)}"))

    def _in_reaction(self, name: str) -> str:
        """Our name for a name in a reaction's formula, where the target is the attacker."""
        if name in (words.INCOMING, words.IS_CRITICAL) or any(name in a.procedure.formulas for a in self._attacks):
            return self._from_attack(name)
        theirs = name.startswith(words.TARGET)
        return self._from_attack("@" + (name.removeprefix(words.TARGET) if theirs else words.TARGET + name))

    def _answers(self) -> list[Action]:
        """The two ways to answer an attack: with a reaction, or by taking the hit."""
        fighters, steps = self.fighters, self.steps
        fighters.in_state("answers_to")
        moves = MoveGroup(fighters, self._reactions, self._in_reaction)
        works, dodges = moves[words.IS_SUCCESS], moves.pick(lambda move: str(int(move.dodges)))
        dealt, landing, of_attacker = self._answered(works, dodges, moves[words.AMOUNT])

        def result(name: str) -> str:
            if name in (words.INCOMING, words.IS_CRITICAL):
                return self._from_attack(name)
            return dealt if name == words.DAMAGE else moves[name]

        def allowed(move: rulebook.OwnAction) -> str:
            return steps.pick("answers_to", {fighters.moves[a]: str(int(move in a.reactions)) for a in self._attacks})

        outcome = MoveOutcome(moves, "move", "1", works, result)
        counter = steps.whole(moves.size(words.COUNTER_AMOUNT))
        strikes_back = steps.of(f"{works} and {counter} and {'1' if self.rulebook.together else 'actor.hp'}")
        countered = [
            Rule(when=strikes_back, say=Say(lines.STRIKES_BACK, name=NameOf("actor"))),
            Rule(when=strikes_back, note=Say(lines.COUNTER_NOTE, amount=counter)),
            *self._hurt(strikes_back, counter),
        ]
        if not any(words.COUNTER_AMOUNT in move.procedure.formulas for move in self._reactions):
            countered = []
        possible = {fighters.moves[m]: steps.joined("and", [allowed(m), self._usable(m)], "1") for m in moves.moves}
        reacts = Action(
            key=terms.DEFEND,
            timing=Timing.ANSWER,
            moves=moves.declared(),
            plain=steps.first(possible),
            aim=Aim.ATTACKER,
            guards=[Guard(f"not {moves.pick(allowed)}", lines.CANNOT_ANSWER, skill=_MOVE), *self._guards(moves)],
            rules=[
                *moves.heading(),
                Rule(note=Say(lines.NAMED, name=_MOVE)),
                *moves.workings(),
                *fighters.paying(moves.moves),
                *landing,
                *changes(fighters, outcome, {own.SELF: "1"}, "target"),
            ],
            target_rules=[*of_attacker, *changes(fighters, outcome, {own.TARGET: "1"}, "before"), *countered],
        )
        _, landing, of_attacker = self._answered("0", "0", "0")
        takes_it = Action(
            key=terms.PASS,
            timing=Timing.ANSWER,
            aim=Aim.ATTACKER,
            rules=[Rule(say=Say(sayings.NO_DEFENCE, name=_ME)), *landing],
            target_rules=of_attacker,
        )
        return [reacts, takes_it]

    def _answered(self, works: str, dodges: str, amount: str) -> tuple[str, list[Rule], list[Rule]]:
        """An answered attack's damage, its rules for the one who answers, and its rules for the attacker."""
        fighters, steps = self.fighters, self.steps
        dealt, rules = self._land(self._from_attack, "1", works, dodges, amount)
        landed, of_attacker = steps.of(f"not {steps.rule('dodged', answered=works, dodges=dodges)}"), list[Rule]()

        def result(name: str) -> str:
            if name == words.DAMAGE:
                return dealt
            return "0" if name == words.INCOMING else self._from_attack(name)

        for moves in self._attack_groups():
            numbers = {fighters.moves[move]: str(int(move in moves.moves)) for move in self._attacks}
            outcome = MoveOutcome(moves, _ANSWERS_TO, steps.pick(_ANSWERS_TO, numbers), landed, result)
            rules += [*inflicts(fighters, outcome), *changes(fighters, outcome, {own.TARGET: "1"}, "target")]
            of_attacker += changes(fighters, outcome, {own.SELF: "1"}, "before")
        return dealt, rules, of_attacker

    def _attack_groups(self) -> Sequence[MoveGroup]:
        return [moves for moves in self._kinds if moves.moves[0].effect == terms.DAMAGE]

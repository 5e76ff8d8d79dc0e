"""The part that plays an organiser's rules: it begins a use, and makes its changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import cast

from jeongsan.engine.play import dice
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Damaged, Moved, Paid, Said, Subject
from jeongsan.engine.play.game import Game, namesakes_in
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.engine.telling.withheld import UNKNOWN, Withheld
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import columns, words
from jeongsan.own_rules.cascade import TOO_MANY, Cascade
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.own_rules.preconditions import Preconditions
from jeongsan.own_rules.prices import Prices
from jeongsan.own_rules.quantities import Holder, UseValues
from jeongsan.own_rules.row_values import RowValues
from jeongsan.own_rules.rule import Assignment, Command, OwnRule
from jeongsan.own_rules.script import NO_RULE, Script, check_roster, read_script
from jeongsan.own_rules.secrets import Secrets
from jeongsan.own_rules.targets import Targets
from jeongsan.own_rules.use import Use, UseFailed
from jeongsan.wording import Term, Text, spells

_OWED = Reason(
    "cannot_afford",
    "{name} needs that money for an action that is still to be settled.",
    "{name}의 행동이 아직 정산되지 않아, 거기에 쓸 돈은 양도할 수 없습니다.",
)
FIRES = Text("{name}'s {action} takes effect.", "{name}의 {action} 효과가 발동합니다.", key="effects.part.fires")
USES = Text("{name} uses {action}.", "{name}의 {action}.", key="effects.part.uses")
USES_ON = Text("{name} uses {action} on {target}.", "{name}의 {action} → {target}.", key="effects.part.uses_on")
USES_ITEM = Text("{name} uses {action}.", "{name:이/가} {action:을/를} 사용합니다.", key="effects.part.uses_item")
USES_ITEM_ON = Text(
    "{name} uses {action} on {target}.",
    "{name:이/가} {target}에게 {action:을/를} 사용합니다.",
    key="effects.part.uses_item_on",
)
_NO_EFFECT = Text(
    "{name}'s {action} has no effect. {why}",
    "{name}의 {action:은/는} 효과가 없었습니다. {why}",
    key="effects.part.no_effect",
)
_COMES_TO_NOTHING = Text("{name}'s {action} has no effect.", "{name}의 {action:은/는} 효과가 없었습니다.")
_CHANCE = Text("{action}: {steps}, {result}.", "{action} 판정 {result}(조건: {steps}).", key="effects.part.chance")
_HIDES_AN_ORDER = Text(
    "'{name}' is also an action of the organisers', but in the log it now means this row. Rename it, or write "
    "'{other}' for that action.",
    "{name:은/는} 총괄의 행동 이름이기도 하지만, 기록에서는 이 행을 뜻합니다. 이름을 바꾸거나, 그 행동은 "
    "{other:으로/로} 적어 주세요.",
)
A_COUNTER = Text("A counter from the settings.", "설정에 적은 변수.")
_MET, _NOT_MET = Text("which holds", "성공"), Text("which doesn't hold", "실패")


class OwnRules(Part):
    """List it after `OwnConditions`, and after the parts for the map, money and items."""

    own_settings = columns.SETTINGS

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.has_own_rules = True
        self.script = self.read(game.setup)
        self.quantities = self.quantities_for(self.script.lexicon)
        self.secrets = Secrets(self.quantities)
        self.preconditions = Preconditions(self.quantities, self.secrets)
        self.prices = Prices(self.quantities, self.secrets)
        self.targets = Targets(game, self.quantities, self.preconditions)
        self.row_values = RowValues(game.board, self.script.lexicon)
        self.cascade = Cascade()
        for name, rule in self.script.rules.items():
            if rule.takes_value:
                (game.skills.get(name) or game.items[name]).values = self.row_values.to_try(rule)

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        script = cls.read(setup)
        if script.problems or not script.roster_requires:
            return script.problems
        game = cast(System, setup.system).start(setup)
        return list(check_roster(script, game.part(OwnRules).quantities))

    @classmethod
    def cautions(cls, setup: Setup) -> Iterator[Problem]:
        orders = [verb.key for verb in setup.system.verbs if verb.organiser]
        for table_row in (*setup.skills, *setup.items):
            name = table_row[terms.NAME]
            for order in (each for each in orders if spells(name, each)):
                other = next(each for each in order.spellings if not spells(name, Term(each)))
                yield table_row.problem(terms.NAME, _HIDES_AN_ORDER(name=name, other=other))

    def namesakes(self, old: Game) -> Iterable[tuple[object, object]]:
        before = old.find_part(OwnRules)
        return namesakes_in(before.script.rules, self.script.rules) if before else ()

    def renumbered(self, old: Game, renamed: Mapping[str, str]) -> Mapping[int, int]:
        """Each word's new number, by its old one. Adding a zone or a character renumbers those that counters hold."""
        if not (before := old.find_part(OwnRules)):
            return {}
        was, now = before.script.lexicon.word_table, self.script.lexicon.word_table
        if was.words == now.words:
            return {}
        words = [word for word in was.words if not word.isdecimal()]  # a numeral is its own number
        numbers = {was.number_of(word) or 0: now.number_of(renamed.get(word, word)) or 0 for word in words}
        return {before: after for before, after in numbers.items() if before != after}

    # What a system may change.

    @classmethod
    def read(cls, setup: Setup) -> Script:
        return read_script(setup)

    def quantities_for(self, lexicon: Lexicon) -> Changing:
        return Changing(self.game, lexicon)

    def fire(self, play: Play, use: Use, other: Character | None) -> None:
        """Play a trigger, if it applies. `other` is whoever else its event is about."""
        if (targets := self.targets.of_trigger(play, use, use.rule.aim, other)) is not None:
            self.preconditions.spend(use)
            use.heading = FIRES(name=use.actor.name, action=use.rule.name)
            for target in targets:
                self.make_changes(play, use, target)

    def use_action(self, play: Play, by: Use, used: Use, target: Character | None) -> None:
        """Play the action that a rule's change `use` names. Here that is only the action's own changes."""
        self.fire(play, used, target)

    def decide(self, play: Play, use: Use, verdict: str) -> None:
        """The changes `win`, `lose`, `draw` and `leave`. A system whose battles can be decided so extends this."""
        if use.battle in self.game.battles:
            self.game.end_battle(play, use.battle)

    def settle(self, play: Play) -> None:
        """Called after each row and timer, for battles that its changes have moved on."""
        self._check_game_won(play)

    # Beginning a use.

    def new_use(self, play: Play, rule: OwnRule, actor: Character, battle: Battle | None) -> Use:
        place = battle and battle.place()
        return Use(rule, actor, battle, play.time, zone=self.game.board[place] if place else None)

    def note_secrets(self, play: Play, use: Use, targets: Sequence[Character | None]) -> None:
        """Make the row stand if this rule, which is about to be played in it, reads what its actor can't know."""
        viewers = self.game.characters_named(play.actor) if play.actor and not play.stands else ()
        if not viewers:
            return
        skill = self.game.skill_or_item(use.rule.name)
        play.stands = (
            use.is_scouting
            or bool(skill and skill.secret and not use.direct)
            or any(self.secrets.among(use.rule.names, use, target, viewers[0]) for target in targets or [None])
        )

    @on(Moved)
    def note_scouting(self, play: Play, event: Moved) -> None:
        """Make a row stand once somebody has moved in secret, since they learn who is on that zone."""
        mover = event.character
        if mover not in self.game.fighting and not self.game.is_on_show(mover):
            play.stands = True

    @on(Damaged)
    def note_harm_to_a_boss(self, play: Play, event: Damaged) -> None:
        """Make the row stand, since whether the boss falls depends on its secret HP."""
        if self.game.is_boss(event.character):
            play.stands = True

    def begin(self, play: Play, name: str, actor: Character, value: str) -> Use:
        """Begin a runner's use of a skill or item, and make the checks that don't depend on its target."""
        use = self.new_use(play, self.script.rules[name], actor, self.game.battle_of(actor))
        self.quantities.conditions.check_can_act(actor)
        self.preconditions.check_daily(use)
        self.row_values.read(play, use, value)
        self.preconditions.check(play, use)
        use.direct = True
        return use

    def commit(
        self, play: Play, use: Use, targets: Sequence[Character], is_purchase: bool, known: Mapping[str, Exact]
    ) -> None:
        """Make the last check of a runner's use, that they can pay for its changes. Its dice come next."""
        self.prices.check(play, use, known, targets, is_purchase)
        self.note_secrets(play, use, targets)
        if use.foiled:
            play.stands = True
            line = _NO_EFFECT(name=use.actor.name, action=use.rule.name, why=use.foiled.text)
            play.tell(line, to=use.actor, failed=[use.foiled.code])
            is_seen = use.battle is not None and not use.is_declared_in_secret
            others = [each for each in self.quantities.company(use) if is_seen and each is not use.actor]
            seen = _COMES_TO_NOTHING(name=use.actor.name, action=use.rule.name) if others else None
            play.emit(UseFailed(line=seen), to=others)

    @on(Paid)
    def keep_what_is_owed(self, play: Play, event: Paid) -> None:
        """Refuse a gift of money that the giver's unsettled action is to take."""
        if play.verb == terms.GIVE and event.change < 0 and isinstance(event.holder, Character):
            owed = self.prices.owed(event.holder, terms.MONEY)
            if event.balance < owed and not play.waives(waivers.OVERSPEND):
                raise _OWED(name=event.holder.name)

    def holds(self, test: Formula, character: Character, battle: Battle | None, play: Play) -> bool:
        """Whether a test from the settings, such as `wins_if`, holds for a character."""
        return test.holds(UseValues(self.quantities, self.new_use(play, NO_RULE, character, battle), None))

    # Changes.

    def make_changes(
        self,
        play: Play,
        use: Use,
        target: Character | None,
        succeeded: bool = True,
        given: Mapping[str, Exact] | None = None,
    ) -> None:
        """Make a rule's changes for one target. Each sees those before it. `given` has the row's own results."""
        if use.direct and not succeeded:
            play.emit(UseFailed())
        outcomes = (words.ALWAYS, None if succeeded else words.FAILURE)
        for place, change in enumerate(use.rule.changes):
            if change.outcome not in outcomes or place in use.made or (change.each_target and target is None):
                continue
            if self.game.finished:
                return
            with self._forgiving(play, use):
                if all(
                    self.passes(play, test, UseValues(self.quantities, use, target, given), play.roll_more(*test.sides))
                    for test in change.tests
                ):
                    if not change.each_target:
                        use.made.add(place)
                    values, start = UseValues(self.quantities, use, target, given), len(play.events)
                    if isinstance(change.does, Assignment):
                        self._assign(play, change.does, values, change.quiet)
                    else:
                        self._obey(play, change.does, values)
                    self._head(play, use, start)

    def _head(self, play: Play, use: Use, start: int) -> None:
        """Name the trigger above the first line of its changes, for those who hear that line."""
        heard = next((to for event, to in play.events[start:] if event.line), None) if use.heading else None
        if heard is not None:
            play.events.insert(start, (Said({}, line=use.heading), heard))
            use.heading = None

    @contextmanager
    def firing(self, play: Play, use: Use) -> Iterator[None]:
        """Play a trigger within this. It can't refuse the row, and is undone if what it sets off never ends."""
        with self._forgiving(play, use), self.cascade.trigger(play, use.rule, use.actor):
            yield

    @contextmanager
    def _forgiving(self, play: Play, use: Use) -> Iterator[None]:
        """Undo and report a change that is refused within this, and let the row go on.

        The whole row is refused only if the change is a runner's own and the row doesn't yet stand, or if its typed
        dice are wrong.
        """
        try:
            with play.all_or_nothing():
                yield
        except Refusal as why:
            is_endless = why.code == TOO_MANY.code
            is_for_the_row = why.code in dice.MISTAKES and (use.direct or play.has_rolled)
            if is_endless and self.cascade.is_under_way:
                raise  # so that the whole run is undone, from its first trigger
            if is_for_the_row and not (play.is_repair and why.code in dice.NO_SEEDED_DICE):
                raise
            if is_endless and use.rule.name not in play.runaways:
                play.runaways.add(use.rule.name)
                play.notify(why.text)
            if use.direct:
                play.refuse_unless_it_stands(why)
            elif is_endless or is_for_the_row:
                play.setbacks.append(why)
            if use.direct or not is_endless:  # the names of other people's triggers may be secret
                line = _NO_EFFECT(name=use.actor.name, action=use.rule.name, why=why.text)
                play.tell(line, to=use.battle or use.actor)

    def passes(self, play: Play, test: Formula, values: UseValues, faces: Sequence[int]) -> bool:
        """Whether a test holds. One with dice is told, with its working."""
        passes, use = test.holds(values, faces), values.use
        if faces:
            line = _CHANCE(action=use.rule.name, steps=test.steps(values, faces), result=_MET if passes else _NOT_MET)
            if hidden := self.secrets.of_bosses(test.names, use, values.target):
                line = Withheld(line, steps=test.steps_showing(hidden, values, faces))
            play.tell(self.game.discreet(line, use.actor, steps=UNKNOWN), to=use.battle or use.actor)
        return passes

    def _assign(self, play: Play, assignment: Assignment, values: UseValues, quiet: bool) -> None:
        """Set a name for each of its holders, on one roll. `enemies.hp - enemies.max_hp / 10` reads each one's own."""
        (name, formula), use, quantities = assignment, values.use, self.quantities
        faces, used = play.roll_more(*formula.sides), self.script.lexicon.used
        alike = [used[key] for key in formula.names if key in used and used[key].shares_holder(name)]
        reads_a_boss = self.game.is_boss(use.actor) or bool(self.secrets.of_bosses(formula.names, use, values.target))
        for holder in quantities.holders(use, values.target, name):
            values.update({each.key: quantities.read(use, holder, each.quantity) for each in alike})
            values[name.key] = quantities.stored(use, holder, name.quantity)
            exact = formula.exact(values, faces)
            new = name.quantity.rounded(exact)
            working = None if assignment.is_plain else formula.steps(values, faces)
            if new != exact:
                working = formula.equation(exact, values, faces)
            self.prices.check_change(play, use, holder, name, values[name.key], new)
            to = quantities.hearers(use, values.target, holder)
            quantities.change(play, use, holder, name.quantity, new, working, to, quiet and not faces, reads_a_boss)

    def _obey(self, play: Play, command: Command, values: UseValues) -> None:
        use = values.use
        if command.message:
            near = use.battle or [use.actor, *([values.target] if values.target and not use.rule.when else ())]
            to = PUBLIC if command.word == words.ANNOUNCE else use.actor if command.word == words.REVEAL else near
            play.tell(values.say(command.message), to=list(dict.fromkeys(to)) if isinstance(to, list) else to)
        elif command.word == words.USE:
            with self.cascade.use(play, use.rule, command.action):
                used = self.new_use(play, self.script.rules[command.action], use.actor, use.battle)
                self.row_values.read(play, used, command.value)
                self.note_secrets(play, used, [values.target])
                if not self.prices.unpaid(play, used):
                    self.use_action(play, use, used, values.target)
        elif command.word == words.WIN_GAME:
            self._win_game(play, [use.actor.faction])
        else:
            self.decide(play, use, command.word)

    # Winning the game.

    def after_row(self, play: Play) -> None:
        self.settle(play)

    def _check_game_won(self, play: Play) -> None:
        game = self.game
        if (test := self.script.wins_game_if) and not game.finished:
            winners = {c.faction for c in game.characters.values() if self.holds(test, c, None, play)}
            if winners:
                self._win_game(play, winners)

    def _win_game(self, play: Play, winners: Iterable[str]) -> None:
        self.game.finished = True  # so that ending its battles sets nothing off
        for battle in self.game.battles:
            self.game.end_battle(play, battle)
        self.game.conclude(play, winners)

    # Counters.

    def counted_things(self) -> Sequence[Field]:
        return self._counter_fields(terms.ROSTER)

    def counted_by_factions(self) -> Sequence[Field]:
        return self._counter_fields(terms.FACTION)

    def _counter_fields(self, holder: str) -> Sequence[Field]:
        return [Field(each.name, Number(), A_COUNTER) for each in self.script.lexicon.counters if each.holder == holder]

    def keeps(self, subject: Subject, key: str) -> bool:
        holder = (
            terms.FACTION if isinstance(subject, Faction) else terms.ROSTER if isinstance(subject, Character) else ""
        )
        return (holder, key) in self.script.lexicon.counters

    def get(self, subject: Holder, key: str) -> int:
        return int(self.quantities.counters[subject, key])

    def put(self, play: Play, subject: Holder, key: str, value: int) -> None:
        self.quantities.counters[subject, key] = value

    def of_character(self, character: Character) -> Description:
        return self._counters(character, terms.ROSTER)

    def of_faction(self, faction: Faction) -> Description:
        return self._counters(faction, terms.FACTION)

    def of_battle(self, battle: Battle) -> Description:
        return self._counters(battle, terms.BATTLE)

    def _counters(self, subject: Holder, holder: str) -> Description:
        return {
            each.name: self.get(subject, each.name) for each in self.script.lexicon.counters if each.holder == holder
        }

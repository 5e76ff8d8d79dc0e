"""A fighter of a declared battle: the roster's columns, the state that they keep, and the numbers that formulas see."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from jeongsan import limits
from jeongsan.battle.combat import Digits, NameOf, Rule, Say
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, DecimalNumber, Field, Flag, Number
from jeongsan.engine.schema.schema import Pool
from jeongsan.formula import Formula
from jeongsan.formula.built_in import parsed
from jeongsan.formula.tree import is_whole
from jeongsan.own_rules.rule import Assignment
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.followed import changing_numbers
from jeongsan.systems.custom.for_calculator import lines
from jeongsan.systems.custom.for_calculator.steps import NamedSteps
from jeongsan.systems.custom.rulebook import OwnAction, Rulebook
from jeongsan.wording import Language, Term, Text, digits

POOL = "pool"
_FINE = 10_000  # the order of turns needs a whole number, so a speed with a fraction is counted in these parts
_OWNS = Text("Mark those who have this skill.", "이 스킬을 가진 사람에게 O를 해 주세요.")
_NONE = Term("-")
_STAT = Text("Type 0 if they have none.", "없으면 0을 적어 주세요.")
_WORD = Text("Choose - if they have none.", "없으면 -를 골라 주세요.")
_SPEED_DIE = Text("Rolled once, as the battle begins.", "전투를 시작할 때 한 번 굴린 눈.")


class _Column(Term):
    """A roster column that has a key of ours, and is shown under the organiser's title."""

    shown: Term

    @classmethod
    def of(cls, key: str, title: Term) -> "_Column":
        column = cls(key, title.ko, *title.spellings)
        column.shown = title
        return column

    def say(self, language: Language) -> str:
        return self.shown.say(language)


def change(key: str, what: Term, to: str, when: str = "1", quiet: bool = False) -> Rule:
    """A rule that sets one number of the state, and says so if that changes it."""
    title = what if what == words.SHIELD else what.ko
    say = Say(wording.CHANGES(what=title), name=NameOf("me"), old=key, new=f"new.{key}")
    return Rule(when=when, sets={key: to}, if_changed=True, say=None if quiet else say)


def stats_with_decimals(rulebook: Rulebook, roster: Sequence[Mapping[str, Any]]) -> set[str]:
    """The stats that may have decimals: all if the roster has any, and else those that a change may give some."""
    stats = {str(stat.name) for stat in rulebook.stats.numbers if stat.name not in rulebook.stats.counters}
    if any(row[name].denominator > 1 for row in roster for name in stats):
        return stats
    changes = [line.does for action in rulebook.actions.values() for line in action.rule.changes]
    assignments = [each for each in changes if isinstance(each, Assignment) and each.name.quantity.key in stats]
    whole = {*stats, words.DAMAGE, *rulebook.stats.state_ranges()}.difference(rulebook.computed_stats)
    if all(is_whole(each.formula.tree, lambda name: name.removeprefix(words.TARGET) in whole) for each in assignments):
        return set()
    return {each.name.quantity.key for each in assignments}


class FighterFormulas:
    """Builds the formulas about one fighter. `state` grows as rules ask for numbers, so it has only those needed."""

    def __init__(
        self,
        rulebook: Rulebook,
        settings: Mapping[str, Any],
        moves: Iterable[OwnAction],
        roster: Sequence[Mapping[str, Any]],
        options: Callable[[Term], Sequence[Term]],
    ) -> None:
        """`options` gives the words of a roster column that runners may know."""
        self._options = {column: options(column) for column in rulebook.stats.choices}
        self.rulebook, self.settings, self.steps = rulebook, settings, NamedSteps()
        self.moves = {move: number for number, move in enumerate(moves, 1)}
        stats = rulebook.stats
        self.varying = changing_numbers(rulebook)
        self.state: dict[str, str] = {terms.HP: terms.HP, "begun": "0"}
        self.fixed: list[str] = []  # the steps that need only the roster
        self.conditions = {
            name: number
            for number, name in enumerate(rulebook.conditions)
            if any(name in move.inflicts or name in move.assigned for move in self.moves)
        }
        keys = {str(name): f"stat_{number}" for number, name in enumerate(stats.typed)}
        self.keys: dict[str, str] = {terms.HP: terms.HP, terms.MAX_HP: terms.MAX_HP, **keys}
        if stats.pool:
            self.keys |= {stats.pool.current: POOL, stats.pool.maximum: f"max_{POOL}"}
            self.state[POOL] = POOL
        self._in_hundredths = stats_with_decimals(rulebook, roster)
        self._read: set[str] = set()  # the roster's stats that a formula reads
        self.lookups_read: set[str] = set()
        self._fields = {field.key: self._column_of(field) for field in stats.columns() if field.key in self.keys}
        self._owned = {move: f"owns_{number}" for move, number in self.moves.items() if move.owners}
        self._speed_dice = settings[words.SPEED].sides if settings[words.SPEED] else ()
        self.pools = [
            Pool(self._fields[current].key, self._fields[maximum].key, Term(self._default(settings[default])))
            for current, maximum, default in stats.pools
        ]

    # The roster.

    def _column_of(self, field: Field) -> Field:
        """A stat must be filled in. It takes decimals only if the campaign has some, since they lengthen formulas."""
        stats, kind = self.rulebook.stats, field.kind
        if isinstance(kind, DecimalNumber) and field.key not in self._in_hundredths:
            kind = Number(kind.low, kind.high)
        if field.key in stats.choices:
            kind = Choice(*self._options[field.key], _NONE)
        if field.key in stats.typed and field.key not in stats.counters:
            field = field._replace(required=True, help=_WORD if field.key in stats.choices else _STAT)
        return field._replace(key=_Column.of(self.keys[field.key], field.key), kind=kind)

    def columns(self) -> list[Field]:
        """The pools, and the stats that some formula reads. Call it last, once all the formulas are built."""
        dice = (
            Field(
                _Column.of(f"speed_die_{n}", Term(f"speed d{sides}", f"속도 d{sides}")),
                Number(1, sides),
                _SPEED_DIE,
                required=True,
            )
            for n, sides in enumerate(self._speed_dice)
        )
        owned = (  # a reaction left unmarked would let an attack land unanswered, so that is asked for
            Field(_Column.of(key, Term(move.name)), Flag(), _OWNS, required=move.answers)
            for move, key in self._owned.items()
        )
        unread = {*self.rulebook.stats.typed} - self._read
        return [*(field for key, field in self._fields.items() if key not in unread), *dice, *owned]

    def roster_row(self, table_row: Mapping[str, Any]) -> dict[str, Any]:
        name, faction = table_row[terms.NAME], table_row[terms.FACTION]
        row = {ours: table_row[theirs] for theirs, ours in self.keys.items()}
        row |= {self.keys[column]: _NONE for column in self.rulebook.stats.choices if not table_row.get(column)}
        classes = [table_row[key] for key in terms.CLASS.spellings if isinstance(table_row.get(key), str)]
        row |= {key: move.belongs_to(name, faction or name, *classes) for move, key in self._owned.items()}
        return row | {terms.NAME: name, terms.FACTION: faction}

    def example(self, name: Text) -> dict[str, Any]:
        """A made-up roster row, for when the real roster isn't to be shown to runners."""
        stats = self.rulebook.stats
        row: dict[str, Any] = {
            self.keys[stat.name]: max(stat.low, 5) if stat.high == limits.NUMBER else (stat.low + stat.high + 1) // 2
            for stat in stats.numbers
            if stat.name not in stats.counters
        }
        row |= {self.keys[column]: (*options, _NONE)[0] for column, options in self._options.items()}
        row |= {f"speed_die_{n}": 1 for n in range(len(self._speed_dice))}
        return row | dict.fromkeys(self._owned.values(), True) | {terms.NAME: name}

    def _default(self, usual: Formula | int) -> str:
        formula = usual.renamed(self._typed) if isinstance(usual, Formula) else parsed(str(usual))
        return self.steps.within(self.steps.whole(self.steps.named(formula)), (1, limits.NUMBER))

    def _typed(self, name: str) -> str:
        """A stat or a lookup, as the roster has it."""
        for lookup in self.rulebook.stats.lookups:
            if lookup.name == name:
                self.lookups_read.add(name)
                self._read.add(lookup.column)
                column = self.keys[lookup.column]
                worth = (
                    self.steps.named(
                        parsed(f"{digits(number)} * word").renamed({"word": f"{column}.{word}"}.__getitem__)
                    )
                    for word, number in lookup.table.items()
                    if word in self._options[lookup.column]
                )
                return self._per_fighter(self.steps.joined("+", worth, "0"))
        return self._unscaled(name)

    def _unscaled(self, name: str) -> str:
        """The value of a column, or of the state that follows it. A stat with decimals is held in hundredths."""
        self._read.add(name)
        key = self.keys[name]
        return self.steps.of(f"{key} / {DecimalNumber.SCALE}") if name in self._in_hundredths else key

    def _per_fighter(self, step: str) -> str:
        """Marks a step as needing only the roster, so that it is worked out once for each fighter."""
        self.fixed.append(step)
        return step

    # Numbers.

    def in_state(self, key: str, start: str = "0") -> str:
        """Adds a number to the fighter's state if it isn't there, and returns its key."""
        self.state.setdefault(key, start)
        return key

    def stored(self, name: str) -> str:
        """What a change starts from: a pool, the shield, or a stat without what conditions do to it."""
        if name == words.SHIELD:
            return self.in_state(words.SHIELD)
        if name in self.keys and any(name in move.assigned for move in self.moves):
            self.in_state(self.keys[name], self.keys[name])
        return self._typed(name)

    def setting(self, name: Term, to: str, when: str, quiet: bool) -> Rule:
        """The rule that gives a `stored` number a new value, and says so."""
        if name not in self._in_hundredths:
            return change(self.stored(name), name, to, when, quiet)
        hundredths, old = self.steps.of(f"floor(({to}) * {DecimalNumber.SCALE})"), self.stored(name)
        new = self.steps.of(f"{hundredths} / {DecimalNumber.SCALE}")
        say = Say(wording.CHANGES(what=name.ko), name=NameOf("me"), old=Digits(old), new=Digits(new))
        return Rule(when=when, sets={self.keys[name]: f"top.{hundredths}"}, if_changed=True, say=None if quiet else say)

    def number(self, name: str, live: bool = False) -> str:
        """The step for one of a fighter's numbers. In their own turn a pool is as the turn began, unless `live`."""
        steps, key = self.steps, self.keys.get(name)
        if name == terms.TURN:
            return terms.TURN
        if name in self.rulebook.conditions:
            return self.in_force(name)
        if key in (terms.HP, POOL):
            return key if live else steps.of(f"if(has_turn, {self.in_state(f'seen_{key}')}, {key})")
        if name not in self.rulebook.computed_stats:
            return self.stored(name)
        formula, changes, limit = self.rulebook.computed_stats[Term(name)]
        value = steps.within(self.formula_step(formula, live), limit) if formula else self.stored(name)
        for condition, made in changes:
            if condition in self.conditions:
                changed = steps.within(self.formula_step(made, live, {name: value}), limit)
                value = steps.of(f"if({self.in_force(condition)}, {changed}, {value})")
        return value if name in self.varying else self._per_fighter(value)

    def formula_step(self, formula: Formula, live: bool = False, given: Mapping[str, str] | None = None) -> str:
        known = given or {}
        return self.steps.named(formula.renamed(lambda name: known.get(name) or self.number(name, live)))

    def seen(self, whose: str, name: str, live: bool = False) -> str:
        """One of the numbers of `whose`: `me`, the `target`, the `actor` and so on."""
        number = self.number(name, live)
        return number if number.isdecimal() else f"{whose}.{number}"

    # Conditions.

    def _timing(self, name: str) -> dict[str, str]:
        number = self.conditions[name]
        since = self.in_state(f"since_{number}") if self.rulebook.together else "begun"
        return {"finished": "begun - has_turn", "until": self.in_state(f"until_{number}"), "since": since}

    def in_force(self, name: str) -> str:
        if name not in self.conditions:
            return "0"
        timing = self._timing(name)
        if not self.rulebook.together:  # a condition is then never delayed
            timing |= {"since": "0", "begun": "0"}
        return self.steps.rule("in_force", **timing)

    def inflicting(self, name: str, delayed: bool | None) -> dict[str, str]:
        """What to set in the state to give a condition. If `delayed` is None, its start is left as it is."""
        timing, duration = self._timing(name), str(self.rulebook.conditions[name].duration)
        sets = {timing["until"]: self.steps.rule("until_after", **timing, duration=duration)}
        if self.rulebook.together and delayed is not None:
            sets[timing["since"]] = self.steps.rule("since_after", **timing, delayed=str(int(delayed)))
        return sets

    @property
    def stopped(self) -> str:
        """The test of whether a condition makes the fighter lose their turn."""
        skipping = (name for name in self.conditions if self.rulebook.conditions[name].skips)
        return self.steps.joined("or", map(self.in_force, skipping), "0")

    # What a move needs and costs.

    def owns(self, move: OwnAction) -> str:
        return self._owned.get(move, "1")

    def has_uses(self, move: OwnAction) -> str:
        return "1" if move.uses is None else self.steps.of(f"{self.in_state(f'used_{self.moves[move]}')} < {move.uses}")

    def is_ready(self, move: OwnAction) -> str:
        return self.steps.of(f"{self.in_state(f'ready_{self.moves[move]}')} <= begun") if move.cooldown else "1"

    def affords(self, move: OwnAction) -> str:
        return self.steps.of(f"{POOL} >= {move.cost}") if move.cost else "1"

    def paying(self, moves: Iterable[OwnAction]) -> list[Rule]:
        sets, costs = {}, {}
        for move in moves:
            number = self.moves[move]
            costs[number] = str(move.cost)
            if move.uses is not None:
                sets[self.in_state(f"used_{number}")] = f"used_{number} + (move = {number})"
            if move.cooldown:
                ready = self.steps.rule("ready_after", cooldown=str(move.cooldown))
                sets[self.in_state(f"ready_{number}")] = f"if(move = {number}, {ready}, ready_{number})"
        pool, cost = self.rulebook.stats.pool, self.steps.pick("move", costs)
        rules = [Rule(sets=sets)]
        if pool and cost != "0":
            rules.append(change(POOL, pool.current, f"{POOL} - {cost}"))
        return rules

    # Turns.

    def speed(self) -> str:
        faces = [f"speed_die_{place}" for place in range(len(self._speed_dice))]
        speed = self.steps.named(self.settings[words.SPEED].renamed(self.number), faces)
        return speed if self.steps.is_whole(speed) else self.steps.within(self.steps.of(f"floor({speed} * {_FINE})"))

    def remember_pools(self) -> Rule:
        """The rule that saves the pools as they are now, for formulas to read during the turn."""
        return Rule(sets={f"seen_{key}": key for key in (terms.HP, POOL) if f"seen_{key}" in self.state})

    def turn_start_rules(self) -> tuple[Rule, ...]:
        """The rules at the start of a fighter's turn. Call it last, once it is known which pools the formulas read."""
        steps, me, ticks, said = self.steps, NameOf("me"), [], []
        for name in self.conditions:
            if formula := self.rulebook.conditions[name].tick:
                amount = steps.whole(steps.within(self.formula_step(formula, live=True)))
                tick = steps.of(f"if({self.in_force(name)}, {amount}, 0)")
                ticks.append(tick)
                said += [
                    Rule(when=f"{tick} {sign} 0", say=Say(text(condition=name), name=me, amount=f"abs({tick})"))
                    for sign, text in ((">", lines.TICK_TAKES), ("<", lines.TICK_RESTORES))
                ]
        rules = [Rule(sets={"begun": "begun + 1"}), *said]
        if ticks:
            rules.append(change(terms.HP, terms.HP, steps.rule("hp_ticked", tick=steps.joined("+", ticks, "0"))))
        if (pool := self.rulebook.stats.pool) and self.settings[words.REGAIN]:
            regained = steps.rule("pool_regained", left=POOL, most=f"max_{POOL}")
            rules.append(change(POOL, pool.current, regained, when=terms.HP, quiet=self.rulebook.together))
        skips = (
            Rule(when=f"hp and {self.in_force(name)}", say=Say(wording.SKIPPED(condition=name), name=me))
            for name in self.conditions
            if self.rulebook.conditions[name].skips
        )
        return (*rules, self.remember_pools(), *skips)

"""Using a battle tab as a runner does, and holding it to the engine on seeded random fights.

A system's test needs only a campaign whose whole roster fights:

    Fight(campaign, Runner(campaign, rows=40), Random(seed), {"action": "battle", "target": "A, B"}).check()

Subclass `Fight` for anything else: `cells` for the rows to try, `numbers` for the state to compare.
"""

from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import formualizer

from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import BattleTab
from jeongsan.calculator.battle import tab as layout
from jeongsan.calculator.battle.state import ACTING, ANSWERING, FIGHTING, TURN, WIDTH
from jeongsan.engine.play.replay import Replay
from jeongsan.systems import part_of
from jeongsan.workbook.writer import file_of, with_values
from tests.support.campaigns import row_of

EMPTY_ROW = ("", "", "", "")


class Screen:
    """A calculated calculator. Rows count from 1, at the first that is typed in."""

    def __init__(self, tab, value_at):
        self.tab, self._value_at = tab, value_at
        self.prompt, self.line = (self.at(tab.sheet.name, row, layout.WHO) for row in (layout.PROMPT, layout.LINE))

    def at(self, sheet, row, column):
        value = self._value_at(sheet, row, column)
        return "" if value is None else int(value) if isinstance(value, float) and value.is_integer() else value

    def _cards(self, sheet, places):
        cards = [(self.at(sheet, r, c + 1), self.at(sheet, r, c), self.at(sheet, r + 1, c)) for r, c in places]
        return [card for card in cards if card != ("", "", "")]

    @property
    def pinned(self):
        """The name, HP and bar of those at the top."""
        return self._cards(self.tab.sheet.name, [(row, column) for row in (1, 3) for column in (2, 5)])

    @property
    def status(self):
        """The same of everybody, from the status tab."""
        return self._cards(self.tab.status.name, [(row, 1) for row in self.tab.status.heights if row % 2])

    @property
    def hp(self):
        return {name: hp for name, hp, _ in self.status}

    def outcome(self, row):
        return self.at(self.tab.sheet.name, self.tab.rows[row - 1], layout.RESULT)

    def state(self, row, place=0):
        """The numbers after a row: the battle's, or those of the fighter at a place in the order."""
        sheet, column = self.tab.setup.graph.place(self.tab.state)
        text, parts = self.at(sheet, self.tab.rows[row - 1], column), self.tab.setup.layout
        start, names = (int(parts.start_of(str(place), parts.head)) - 1, parts.fighter) if place else (0, parts.battle)
        return {name: int(text[start + n * WIDTH :][:WIDTH]) - 5 * 10**9 for n, name in enumerate(names)}

    @cached_property
    def order(self):
        places = range(self.tab.plan.fighters)
        names = (self.at(self.tab.sheet.name, self.tab.rows[0] + place, layout.RESULT + 1) for place in places)
        return [name for name in names if name]

    def names(self, fighters):
        return {name for place, name in enumerate(self.order) if fighters >> place & 1}


class Runner:
    """Types into a campaign's battle tab, and has formualizer calculate it. `changes` to the plan make it quicker.

    `rows` are (who, action, target, dice), or the dice alone. `roster` and `skills` replace those tabs' rows.
    """

    def __init__(self, campaign, with_roster=True, language="en", plan=None, **changes):
        book = Calculator(campaign, language, with_roster)
        plan = replace(plan or part_of(campaign.system, "calculator").plan_for(book), **changes)
        self.tab = BattleTab(book, replace(plan, reach=min(plan.reach, plan.fighters - 1)))
        self._shipped, self._typed = {sheet.name: sheet.cells for sheet in self.tab.sheets}, {}

    @cached_property
    def _engine(self):
        return formualizer.load_workbook_bytes(file_of(self.tab.sheets))

    def edits(self, rows, **tables):
        """The cells, by tab, row and column, that must be typed to get from the last call's rows to these."""
        cells = {}
        for row, typed in zip(self.tab.rows, rows, strict=False):
            texts = ("", "", "", typed) if isinstance(typed, str) else typed
            cells |= {(self.tab.sheet.name, row, column): text or None for column, text in enumerate(texts, layout.WHO)}
        for name, records in tables.items():
            table = getattr(self.tab.setup, name).table
            for row, record in zip(table.rows, [*records, *[{}] * len(table.rows)], strict=False):
                cells |= {(table.sheet.name, row, column): record.get(key) for key, column in table.columns.items()}
        shipped = {place: self._shipped[place[0]][place[1:]].value for place in cells.keys() | self._typed.keys()}
        old, new, self._typed = shipped | self._typed, shipped | cells, cells
        return {place: value for place, value in sorted(new.items()) if value != old[place]}

    def type(self, rows, **tables):
        """The screen is good until the next call."""
        edits = self.edits(rows, **tables)
        for sheet in {place[0] for place in edits}:  # in one batch, since each edit is followed through the whole book
            places = [place[1:] for place in edits if place[0] == sheet]
            rows, columns = (range(min(each), max(each) + 1) for each in zip(*places, strict=True))
            block = [[self._value(sheet, row, column) for column in columns] for row in rows]
            self._engine.set_values_batch(sheet, rows[0], columns[0], block)
        self._engine.evaluate_all()
        return Screen(self.tab, self._engine.get_value)

    def _value(self, sheet, row, column):
        return self._typed.get((sheet, row, column), self._shipped[sheet][row, column].value)


class InLibreOffice:
    """A runner's calculator as it is shipped, open in a `Typist`. Each method gives a screen for after its `run`."""

    def __init__(self, typist, runner):
        self.typist, self.runner, self.tab = typist, runner, runner.tab
        runner.edits([])
        typist.open(with_values(file_of(self.tab.sheets), self.tab.sheets))

    def type(self, rows, **tables):
        for place, value in self.runner.edits(rows, **tables).items():
            self.typist.do("type", *place, value)
        return self.look(len(rows) + 1)

    def look(self, rows):
        tab = self.tab
        bottom, (hidden, column) = tab.rows[0] + max(rows, tab.plan.fighters), tab.setup.graph.place(tab.state)
        areas = [(tab.sheet.name, 1, 1, bottom, layout.RESULT + 1), (hidden, tab.rows[0], column, bottom, column)]
        value_at = self.typist.look([*areas, (tab.status.name, 1, 1, max(tab.status.heights), 2)])
        return lambda: Screen(tab, value_at)

    def checks_of(self, fight, slips=4):
        """The checks of a fight, as it is typed and then after a hard recalculation."""
        looks = [(check, self.type(rows, **fight.tables)) for rows, check in fight.trials(slips)]
        self.typist.do("recalculate")
        looks.append((looks[-1][0], self.look(len(fight.typed))))
        return [lambda check=check, screen=screen: check(screen()) for check, screen in looks]


class Expected(NamedTuple):
    """What the engine has after a row."""

    said: str
    hp: dict = {}  # of each character, which is what the screen shows
    numbers: dict = {}  # of each fighter, by their names in the state
    course: object = None  # the turn, who is in and who is due; False once it is over; None in the middle of things


class Slip(NamedTuple):
    """A row that the engine refused, after so many right ones. Unless its dice are the slip, it has none."""

    after: int
    typed: tuple
    said: str


class Transcript:
    """A fight as a runner would type it, with what the engine made of each row."""

    def __init__(self, runner, random):
        self.runner, self.random, self.plan = runner, random, runner.tab.plan
        self.typed, self.expected, self.slips, self.seen = [], [], [], Counter()
        self.tables = {}  # the roster or skills to type, if not those that the calculator has

    def trials(self, slips=4):
        """The rows to type and the check of their screen: a gap and some slips, then the whole fight."""
        chosen = self.random.sample(self.slips, min(slips, len(self.slips)))
        chosen = [each for each in chosen if each.after < self.plan.rows]
        if len(self.typed) > 1:
            chosen.append(Slip(self.random.randrange(len(self.typed) - 1), EMPTY_ROW, "nothing"))
        for slip in sorted(chosen):
            rows = [*self.typed[: slip.after], slip.typed, *self.typed[slip.after + 1 : slip.after + 3]]
            yield rows, lambda screen, slip=slip, rows=rows: self._check_slip(screen, slip, len(rows))
        yield self.typed, self._check_rows

    def check(self, slips=4):
        for rows, check in self.trials(slips):
            check(self.runner.type(rows, **self.tables))
        return self.seen

    def _check_slip(self, screen, slip, length):
        outcome = screen.outcome(slip.after + 1)
        where = f"{slip.typed} after {self.typed[: slip.after][-3:]} gave {outcome!r}; the engine says {slip.said!r}"
        if slip.typed == EMPTY_ROW:
            assert f"⚠ Row {self.runner.tab.rows[slip.after]} isn't complete" in screen.line, where
        else:  # which mustn't be stopped merely for having no dice
            assert outcome.startswith(("⚠", "…" if slip.typed[3] else "… choose")), where
        assert all(screen.outcome(row).startswith("… waiting") for row in range(slip.after + 2, length + 1)), where
        if slip.after:
            self._check_hp(screen, self.expected[slip.after - 1], where)

    def _check_hp(self, screen, expected, where):
        if expected.hp:
            assert screen.hp and screen.hp.items() <= expected.hp.items(), f"{screen.hp}, not {expected.hp}: {where}"
            assert screen.pinned and set(screen.pinned) <= set(screen.status), where

    def _check_rows(self, screen):
        for row, expected in enumerate(self.expected, 1):
            outcome = screen.outcome(row)
            where = f"row {row}: {self.typed[:row][-4:]} gave {outcome!r}; the engine says {expected.said!r}"
            assert outcome and outcome[0] not in "⚠…◀", f"{where}; the top says {screen.line!r}"
            for place, name in enumerate(screen.order if expected.numbers else (), 1):
                state, numbers = screen.state(row, place), expected.numbers[name]
                assert {key: state.get(key, 0) for key in numbers} == numbers, f"{name} at {where}"
            battle = screen.state(row)
            acting, answering = battle[ACTING], battle[ANSWERING]
            due = (acting or answering) if self.plan.combat.turns.answers_wait else (answering or acting)
            course = bool(due) and (battle[TURN], screen.names(battle[FIGHTING]), screen.names(due))
            assert expected.course in (None, course), f"{course} and not {expected.course} at {where}"
        if self.expected:
            self._check_hp(screen, self.expected[-1], "the end")
        assert all(isinstance(text, str) and text for text in (screen.prompt, screen.line))


class Fight(Transcript):
    """Random rows, played by the engine, and typed as a runner might have typed them. The campaign needs a seed."""

    adjustments = ("hp -10", "hp +25", "hp = 1", "hp = 0")
    plain = ("attack", "defend")  # the actions that a blank means, in a turn and as an answer

    def __init__(self, campaign, runner, random, opening):
        """`opening` has the cells of the `battle` row."""
        super().__init__(runner, random)
        self.replay, self._number = Replay(campaign), random.randrange(10**6)
        self.game = game = self.replay.game
        assert self.replay.play(row_of(self._number, **opening)).status == "ok"
        [self.battle] = game.battles
        while len(self.typed) < self.plan.rows and game.battles:
            self._play(self.cells())

    def cells(self):
        """The log's cells of a next row."""
        random, game, verbs = self.random, self.game, self.runner.tab.setup.verbs
        anyone = [*game.characters, *self.battle.names()]
        if random.random() < 0.05:
            return {"action": "adjust", "target": random.choice(anyone), "value": random.choice(self.adjustments)}
        if random.random() < 0.07:
            return {"actor": random.choice(anyone), "action": self.plain[0]}
        actor = random.choice(self.battle.due())
        actions = [*(verb for verb in verbs if verb != "adjust"), *self.skills()]
        possible = (
            [each for each in self.replay.options(actor) if each.action in actions] if random.random() < 0.85 else []
        )
        if not possible:
            return {"actor": actor, "action": random.choice(actions)}
        action, targets, _ = random.choices(possible, [self.weight(each.action) for each in possible])[0]
        if len(targets) > 1 or (targets and random.random() < 0.5):
            return {
                "actor": actor,
                "action": action,
                "target": random.choice(targets if random.random() < 0.9 else anyone),
            }
        return {"actor": actor, "action": action}

    def skills(self):
        table = self.runner.tab.setup.skills
        return [name for name, skill in self.game.skills.items() if table and skill.effect in table.effects]

    def weight(self, action):
        return 0.1 if action == "flee" else 3 if action in self.plain else 1

    def numbers(self):
        """The engine's side of each number to compare, by fighter and by its name in the declared state."""
        pools = [pool.current for pool in self.game.system.pools]
        return {name: {pool: each.value(pool) for pool in pools} for name, each in self.game.characters.items()}

    def fighting(self):
        return set(self.battle.names())

    def _play(self, cells):
        random, due = self.random, self.battle.due()
        if random.random() < 0.04 and cells["action"] in self.plain:
            cells["dice"] = random.choice(["0 0", "9999 9999", "1 1 1 1 1 1 1"])
        self._number += 1
        ruling = self.rule(cells)
        right = ruling.status == "ok"
        self.seen[cells["action"] if right else ruling.code] += 1
        dice = cells.get("value") or cells.get("dice") or ""
        who, action, target = cells.get("actor", ""), self.typed_action(cells), cells.get("target", "")
        if not right:
            self.slips.append(Slip(len(self.typed), (who, action, target, dice), ruling.text))
            return
        dice = dice or random.choice([" ", ", ", "/"]).join(map(str, ruling.dice))
        if dice and random.random() < 0.6:
            who, action = who * (due != [who]), action * (action not in self.plain)
        self.typed.append((who, action, target, dice))
        due = self.battle in self.game.battles and set(self.battle.due())
        course = bool(due) and (self.battle.turn, self.fighting(), due)
        hp = {name: each.hp for name, each in self.game.characters.items()}
        self.expected.append(Expected(ruling.text, hp, self.numbers(), course))

    def rule(self, cells):
        return self.replay.play(row_of(self._number, **cells))

    def typed_action(self, cells):
        return cells["action"]

"""The battle tab: a row for each action, under some pinned rows, all within the width of a phone.

A row is played only if the one above it was, and was right. So there is one next row, and only that can be wrong.

Sentences are long formulas, so no row has its own. The latest row and the next are played again in single cells, and
the pinned rows are made from those.
"""

from dataclasses import replace

from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.blows import with_blows_in_state
from jeongsan.calculator.battle.expressions import (
    EMPTY,
    all_of,
    common,
    first_of,
    joined,
    literal,
    negated,
    place_of,
    sentence,
    size_of,
    when,
)
from jeongsan.calculator.battle.plan import Plan
from jeongsan.calculator.battle.reading import FAULT, Inputs
from jeongsan.calculator.battle.row import RowFormulas
from jeongsan.calculator.battle.setup import TabSetup
from jeongsan.calculator.battle.state import FIGHTING, TURN
from jeongsan.calculator.battle.status import PINNED_ROWS, StatusBoard
from jeongsan.calculator.battle.table import displaced, typed_in
from jeongsan.calculator.battle.turn_start import TurnStartRow
from jeongsan.calculator.book import Calculator
from jeongsan.engine.schema import terms
from jeongsan.sheet import Area, Check, Column, Dropdown, Highlight, Sheet, Style, column_letter, styles
from jeongsan.wording import Text

LINE, PROMPT, HEADER = range(PINNED_ROWS + 1, PINNED_ROWS + 4)  # the pinned rows, under everybody's HP
# The first input's column, and the outcome's. A locked, hidden column lies on each side of the inputs.
WHO, RESULT = 2, 7
_TITLES = (wording.WHO, wording.ACTION, wording.TARGET, wording.DICE)
_WIDTHS = (8.5, 8.5, 8.5, 8.5)
_RESULT_WIDTH = 17.5  # 360 pixels in all, which leaves 30 for the row numbers
_HALVES = ((WHO, WHO + 2), (WHO + 3, RESULT))
_HEIGHTS = {LINE: 54, PROMPT: 15, HEADER: 15}
_NAMES_LENGTH = {"ko": 16, "en": 32}  # about the characters of names that the prompt has room for
_ROW_HEIGHT = 37
_TEXT = Style(size=9, wrap=True, border=styles.LINE, align="left")


class BattleTab:
    def __init__(self, book: Calculator, plan: Plan) -> None:
        plan = replace(plan, combat=with_blows_in_state(plan.combat, plan.blows))
        self.setup = setup = TabSetup(book, plan)
        self.plan, self.language, self.once = plan, book.language, setup.once
        self.sheet = Sheet(terms.BATTLE.say(book.language), styles.GREEN)
        self.rows = range(HEADER + 1, HEADER + 1 + plan.rows)
        self.grid = setup.graph.grid(self.rows[0], plan.rows, plan.most_cells)
        self._row = TurnStartRow if plan.combat.turn_begins else RowFormulas
        self._start = self._row.start(setup)
        moved = displaced(setup.graph, self.grid, self.sheet.name, RESULT - 1)
        self._problem = self.once.cell(when(moved, self._say(wording.DISPLACED(tab=terms.BATTLE)), setup.problem))
        self._ready = self.once.cell(f'{self._problem}=""')

        note = self._add_rows()
        self._count = self.once.cell(f"SUM({self.grid.column(self._right)})")  # of the rows that are right
        self._next, self._latest = self._played(f"{self._count}+1"), self._played(self._count)
        self._add_outcomes(note)
        self._add_top()
        board = StatusBoard(setup, self._next.reading, self._latest.reading, self._ready)
        board.pin(self.sheet, _HALVES)
        self.status = board.tab()
        self._lay_out()
        tables = [setup.roster.table, *([setup.skills.table] if setup.skills else [])]
        self.sheets = [self.sheet, *(table.sheet for table in tables), self.status, *setup.graph.write()]

    def _say(self, text: Text, **fields: str) -> str:
        return self.once.cell(
            sentence(text, self.language, {name: self.once.cell(each) for name, each in fields.items()})
        )

    # The rows.

    def _add_rows(self) -> str:
        """Plays each row. Returns the formula of its few words."""
        grid = self.grid
        typed = [typed_in(self.sheet.name, WHO + n, RESULT - 1) for n in range(len(_TITLES))]
        self._typed = grid.kept(f'IF({joined(typed)}="",0,ROW()-{HEADER})', always=True)  # its number, unless empty
        self._right, self.state = grid.kept(), grid.kept()
        grid.filled = grid.kept(f"{self._typed}*{grid.above(self._right)}", always=True)
        row = self._row(self.setup, grid, grid.above(self.state), Inputs(*map(grid.cell, typed)))
        grid.define(self._right, when(row.problem, "0", "1"), when(self._ready, "1"))
        grid.define(self.state, row.after, self._start)
        return "TRIM(" + joined([row.reading.actor.name, '" "', row.note]) + ")"

    def _played(self, index: str) -> RowFormulas:
        """Plays one row of the tab again, in single cells. `index` counts from 1, and 0 is an empty first row."""
        cell = self.once.cell
        table = f"'{self.sheet.name}'!$A${HEADER}:${column_letter(RESULT - 1)}${self.rows[-1] + 1}"
        typed = (
            f'IF({index}=0,"",IFERROR(TRIM(INDEX({table},{index}+1,{WHO + n})&""),"?"))' for n in range(len(_TITLES))
        )
        before = cell(when(f"{index}<2", self._start, f"INDEX({self.grid.column(self.state)},{index}-1)"))
        return self._row(self.setup, self.once, before, Inputs(*map(cell, typed)))

    def _add_outcomes(self, note: str) -> None:
        """Beside a right row are its few words. Beside the next is what it needs, or what is wrong with it."""
        cell, row = self.once.cell, self._next
        reading, is_empty = row.reading, cell(joined(row.reading.typed) + '=""')
        action = reading.by_action(
            lambda each: reading.skill_name if each.skill or each.moves else literal(each.key.say(self.language))
        )
        named = self._say(wording.DICE_FOR, action=action, dice=reading.dice_needed)
        dice = cell(f'IFERROR(IF(OR({reading.action}=0,{reading.dice_needed}=""),"",{named}),"")')
        brief = EMPTY
        for number, problem in enumerate(row.problems, 1):
            said = f'"… "&{dice}' if problem.brief is wording.AWAITS_DICE else self._say(problem.brief)
            brief = cell(when(f"{row.problem}={number}", said, brief))
        invited = when(reading.turn_state.over, EMPTY, when(f'{dice}=""', self._say(wording.NEXT), f'"◀ "&{dice}'))
        of_next = cell(when(is_empty, invited, brief))
        next_row = cell(when(self._ready, f"{self._count}+{HEADER + 1}"))
        unplayed = when(f"ROW()={next_row}", of_next, when(self._typed, self._say(wording.WAITS), EMPTY))
        self.setup.graph.show(self.sheet, self.rows, RESULT, self.grid.shown(when(self._right, note, unplayed)), _TEXT)

    # The pinned rows.

    def _add_top(self) -> None:
        cell, show, turn_state = self.once.cell, self.setup.graph.show, self._next.reading.turn_state
        roster, fighting = self.setup.roster, turn_state.numbers[FIGHTING]
        side = roster.at(roster.faction, place_of(first_of(fighting)))
        ending = cell(when(fighting, self._say(wording.WON, faction=side), self._say(wording.NOBODY_LEFT)))
        alone = f"{common(fighting, turn_state.side_of(fighting))}={fighting}" if turn_state.turns.endless else "0"
        one_side = when(all_of(alone, fighting), self._say(wording.ONE_SIDE_STANDS, faction=side), self._due())
        prompt = when(self._ready, when(turn_state.over, ending, one_side), self._say(wording.NOT_READY))
        show(self.sheet, [PROMPT], WHO, cell(prompt), _TEXT._replace(bold=True, colour=styles.BLUE), RESULT + 1 - WHO)

        line = when(self._count, self._line(ending), self._say(self.plan.hint or wording.HINT))
        warning = cell(when(self._ready, self._warning(), self._problem))
        show(self.sheet, [LINE], WHO, cell(when(f'{warning}=""', line, warning)), _TEXT, RESULT + 1 - WHO)

    def _due(self) -> str:
        """Names everybody who is due or, if they don't fit, only the first."""
        cell, reading, turn_state = self.once.cell, self._next.reading, self._next.reading.turn_state
        everyone, others = reading.names(turn_state.due), cell(f"{size_of(turn_state.due, self.plan.fighters)}-1")
        first = self.setup.roster.at(self.setup.roster.name(), place_of(first_of(turn_state.due)))
        too_long = all_of(f"LEN({everyone})>{_NAMES_LENGTH[self.language]}", f"{others}>0")
        names = cell(when(too_long, self._say(wording.AND_OTHERS, name=first, count=others), everyone))
        fields = {"turn": turn_state.numbers[TURN], "names": names}
        return when(turn_state.answers_due, self._say(wording.TO_ANSWER, **fields), self._say(wording.TO_ACT, **fields))

    def _warning(self) -> str:
        """What is wrong with the next row, or with there being rows below it; or an empty text."""
        cell, row, number = self.once.cell, self._next, f"{self._count}+{HEADER + 1}"
        last, mistake = cell(f"MAX({self.grid.column(self._typed)})"), EMPTY
        for each, problem in enumerate(row.problems, 1):
            mistake = cell(when(f"{row.problem}={each}", problem.sentence, mistake))
        mistake = cell(when(joined(row.reading.typed) + '=""', EMPTY, mistake))
        is_full = all_of(f"{self._count}={self.plan.rows}", negated(row.reading.turn_state.over))
        other = when(f"{last}>{self._count}+1", self._say(wording.GAP, row=number), EMPTY)
        other = when(is_full, self._say(wording.FULL), other)
        return when(f'{mistake}=""', other, self._say(wording.AT_ROW, row=number, problem=mistake))

    def _line(self, ending: str) -> str:
        """The line to paste, of the latest row."""
        row, reading = self._latest, self._latest.reading
        left = when(row.left, f'{self._say(wording.LEAVES, name=reading.names(row.left))}&" "', EMPTY)
        ends = all_of(self._next.reading.turn_state.over, negated(reading.turn_state.over))
        return f"TRIM({joined([row.said, left, when(ends, ending, EMPTY)])})"

    # The look.

    def _lay_out(self) -> None:
        sheet, top, bottom = self.sheet, self.rows[0], self.rows[-1]
        sheet.protected, sheet.gridlines, sheet.frozen = True, False, (HEADER, 0)
        sheet.columns = dict.fromkeys((1, RESULT - 1, RESULT + 1, RESULT + 2), Column(hidden=True))
        sheet.columns[RESULT] = Column(_RESULT_WIDTH)
        sheet.heights |= _HEIGHTS | dict.fromkeys(self.rows, _ROW_HEIGHT)
        heading, style = styles.HEADER._replace(size=9), styles.INPUT._replace(format="@", wrap=True, size=9)
        sheet.put(HEADER, RESULT, wording.RESULT.say(self.language), heading)
        (names, actions), result = self._dropdowns(), f"${column_letter(RESULT)}{top}"
        inputs = zip(_TITLES, _WIDTHS, (names, actions, names, None), strict=True)
        for column, (title, width, rule) in enumerate(inputs, WHO):
            area, fault = Area(top, column, bottom, column), FAULT(cell=title, what="").say(self.language)
            sheet.columns[column] = Column(width)
            sheet.put(HEADER, column, title.say(self.language), heading)
            for row in self.rows:
                sheet.put(row, column, None, style)
            if rule:
                sheet.checks.append(Check(area, rule))
            self._highlight(area, result, fault, styles.PALE_RED, styles.RED)
            self._highlight(area, result, "◀", styles.PALE_GREEN, None)
        outcomes = Area(top, RESULT, bottom, RESULT)
        self._highlight(outcomes, result, "⚠", styles.PALE_RED, styles.RED)
        self._highlight(outcomes, result, "◀", styles.PALE_GREEN, styles.GREEN)
        self._highlight(outcomes, result, "…", None, styles.AMBER)
        line = f"${column_letter(WHO)}${LINE}"
        self._highlight(Area(LINE, WHO, LINE, RESULT), line, "⚠", styles.PALE_RED, styles.RED)

    def _highlight(self, area: Area, cell: str, start: str, fill: str | None, colour: str | None) -> None:
        """Colours an area's cells where `cell` begins with `start`."""
        self.sheet.highlights.append(Highlight(area, f'LEFT({cell},{len(start)})="{start}"', fill, colour))

    def _dropdowns(self) -> list[Dropdown]:
        """Those of the names and of the actions. A dropdown's list must be on its own tab, for Google Sheets' sake."""
        setup, top, lists = self.setup, self.rows[0], []
        names = [setup.roster.at(setup.roster.name(), str(place)) for place in setup.roster.each_place]
        actions = [literal(move.name) for move in setup.moves]
        actions += [literal(verb.say(self.language)) for verb in setup.verbs]
        if skills := setup.skills:
            actions += [skills.grid.at(skills.table.text[terms.NAME], n) for n in range(1, skills.grid.rows + 1)]
        for column, options in enumerate((names, actions), RESULT + 1):
            for row, option in enumerate(options, top):
                setup.graph.show(self.sheet, [row], column, option, Style())
            lists.append(Dropdown(source=Area(top, column, top + len(options) - 1, column).absolute, strict=False))
        return lists

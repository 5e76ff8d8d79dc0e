"""The skills tab. An amount is one of the campaign's own formulas, or is typed as dice and a number: 2d6+10."""

import re
from collections.abc import Sequence

from jeongsan import limits
from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.capacity import check_skills
from jeongsan.calculator.battle.cells import CellGraph
from jeongsan.calculator.battle.expressions import directory, look_up, when
from jeongsan.calculator.battle.phone_table import PhoneTable
from jeongsan.calculator.battle.plan import Plan
from jeongsan.calculator.book import Calculator
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, Field, Word
from jeongsan.formula import Formula
from jeongsan.wording import Text, fold

TYPED_DICE = 6
_SPARE_ROWS = 8
_PLAIN = re.compile(rf"[1-{TYPED_DICE}]?d[1-9][0-9]*([-+][1-9][0-9]*)?|0|-?[1-9][0-9]*")
_AMOUNT = Field(terms.AMOUNT, Word(), Text("Like 30 or 2d6+10.", "30이나 2d6+10처럼."), required=True)


class SkillsTab:
    def __init__(self, graph: CellGraph, book: Calculator, plan: Plan, taken: Sequence[str]) -> None:
        """No skill may have one of the names that are `taken`."""
        actions, language = [action for action in plan.combat.actions if action.skill], book.language
        self.effects = list(dict.fromkeys(action.key for action in actions))
        given = plan.skills
        if given is None:
            given = book.campaign.skills if book.with_roster else ()
        table_rows = [table_row for table_row in given if table_row[terms.EFFECT] in self.effects]
        check_skills(len(table_rows))
        effect = Field(terms.EFFECT, Choice(*self.effects), Text("What it does.", "스킬의 효과."), required=True)
        if len(self.effects) == 1:
            effect = effect._replace(required=False, default=self.effects[0])
        columns = [fields.NAME, effect, _AMOUNT, *plan.skill_columns, fields.USES, fields.SKILL_OWNERS]
        columns = [*columns[:3], fields.SKILL_OWNERS._replace(help=wording.HOLDERS_TIP)] if plan.items else columns
        hint = (wording.ITEMS_HINT if plan.items else wording.SKILLS_HINT).say(language)
        title = terms.ITEMS if plan.items else terms.SKILLS
        self.table = table = PhoneTable(graph, language, title, columns, len(table_rows) + _SPARE_ROWS, hint)
        self.grid = grid = table.grid
        table.check_unique(terms.NAME)
        verbs = graph.once.cell(directory([(name, 1) for name in taken]))
        table.check(f"{look_up(verbs, table.key(terms.NAME))}>0", wording.REPEATED)

        spelt = {fold(table_row[terms.AMOUNT].spelt(language)): table_row[terms.AMOUNT] for table_row in table_rows}
        own = {text: formula for text, formula in spelt.items() if not _PLAIN.fullmatch(text)}
        self.formulas: list[Formula] = list(own.values())
        known = graph.once.cell(directory([(text, number) for number, text in enumerate(own, 1)]))
        self.formula = grid.cell(f"MAX(0,{look_up(known, table.key(terms.AMOUNT))})") if own else "0"
        self._read_amount(table.key(terms.AMOUNT))
        if plan.items:  # each name gets commas of its own, so that a repeated one can be counted
            self.owners = grid.cell(f'","&SUBSTITUTE({table.key(terms.OWNER)},",",",,")&","')
        else:
            self.uses = grid.cell(when(f'{table.text[terms.USES]}=""', str(limits.NUMBER), table.numbers[terms.USES]))
            self.owners = grid.cell(f'","&{table.key(terms.OWNER)}&","')
        self.has_any = graph.once.cell(f"SUM({grid.column(table.filled)})>0")
        self.problem = table.close(table_rows)

    def _read_amount(self, text: str) -> None:
        """Reads an amount like 2d6+10 as three numbers.

        It is accepted only if those numbers give the same text back, so nothing is taken for a date or a fraction.
        """
        cell = self.grid.cell

        def number(part: str) -> str:
            return cell(f'IFERROR(INT(VALUE(SUBSTITUTE({part},"+",""))),0)')

        d = cell(f'IFERROR(FIND("d",{text}),0)')
        rest = cell(f"MID({text},{d}+1,99)")
        sign = cell(when(d, f'MIN(FIND("+",{rest}&"+"),FIND("-",{rest}&"-"))', "1"))
        self.count = cell(f"IF({d}<2,{d},{number(f'LEFT({text},{d}-1)')})")
        self.sides, self.fixed = number(f"LEFT({rest},{sign}-1)"), number(f"MID({rest},{sign},99)")
        added = f'IF({self.fixed}>0,"+","")&IF({self.fixed}=0,"",{self.fixed})'
        again = when(d, f'IF({d}=1,"",{self.count})&"d"&{self.sides}&{added}', f'{self.fixed}&""')
        bad_dice = f"AND({d}>0,OR({self.count}<1,{self.count}>{TYPED_DICE},{self.sides}<1))"
        wrong = f"AND({self.formula}=0,OR({again}<>{text},{bad_dice}))"
        self.table.check(wrong, wording.BAD_AMOUNT(most=TYPED_DICE))

    def at(self, cell: str, row: str) -> str:
        return "0" if cell == "0" else f"INDEX({self.grid.column(cell)},{row})"

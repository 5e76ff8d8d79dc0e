"""Finds each formula in the tables of format 1 or 2, and writes out its rounding."""

import re
from collections.abc import Callable, Sequence

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Formulas, Number
from jeongsan.formula.change import SIGNS, split_change
from jeongsan.own_rules import words
from jeongsan.tables.cells import readable_text
from jeongsan.tables.settings import fields_by_spelling, typed_settings
from jeongsan.tables.table import Table
from jeongsan.tables.upgrade.divisions import loses_a_percentage, with_floors
from jeongsan.tables.upgrade.working_copy import WorkingCopy
from jeongsan.wording import Term, Text, spelling_index, spells, squash

_LINE = re.compile(r"[^;\n]+")
_IF = re.compile(r"\s*(?:(?:if|만약) (?!\())?", re.IGNORECASE)
_NAMED = re.compile(r"([^=:<>!]+[=:](?!=))(.+)")
_NAME = re.compile(r"[^\W\d][\w. ]*")
_FIRST_WORD = re.compile(r"\s*([^\s:]++)[\s:]++[^=+\-−*×/÷<>!]")
_TAKES_TEXT = spelling_index((words.SAY, words.REVEAL, words.ANNOUNCE, words.USE))

_ROUNDED = Text(
    "Its / rounded down, so it is read as `{new}`.", "/가 소수점 아래를 버렸으므로 `{new}` 수식으로 읽었습니다."
)
WITH_NEW = Text("with jeongsan new", "jeongsan new로")
_LOSES = Text(
    "{rounded} That drops a percentage before it is used (15 / 100 becomes 0). To count it from now on, save a copy "
    "{how}, and there delete the floor. Rulings that were given stay as they are.",
    "{rounded} 이 수식은 비율을 쓰기 전에 버립니다(15 / 100은 0). 앞으로 비율을 살리려면 {how} 사본을 만들고, "
    "거기서 floor를 지워 주세요. 이미 내린 판정은 그대로입니다.",
)


class Rounding:
    """Rewrites the text of one cell, and remembers whether any of its formulas loses a percentage."""

    def __init__(self) -> None:
        self._loses = False

    def reason(self, new: str) -> Text:
        rounded = _ROUNDED(new=" ".join(new.replace("\n", "; ").split())[:300])
        return _LOSES(rounded=rounded, how=WITH_NEW) if self._loses else rounded

    def formula(self, source: str, is_final: bool = False) -> str:
        new = with_floors(source, is_final)
        self._loses |= new != source and loses_a_percentage(source)
        return new

    def of_field(self, field: Field, text: str, is_condition: bool = False) -> str:
        """The text of a setting or a column. Any that held no formula in format 2 is given back as it is."""
        if isinstance(field.kind, Formulas) or field.key == "damage":
            return self.formula(text, is_final=True)
        rewrite = self._line_rewriter(field, is_condition)
        return _LINE.sub(lambda line: rewrite(line[0]), text) if rewrite else text

    def _line_rewriter(self, field: Field, is_condition: bool) -> Callable[[str], str] | None:
        if isinstance(field.kind, Number) or field.key.ko == field.key:  # an organiser's stat may be called anything
            return None
        match field.key:
            case "formulas" if is_condition:
                return self._stat_change
            case "formulas" | "derived":
                return self._named
            case "requires" | "roster_requires":
                return self._requirement
            case "changes":
                return self._change_line
            case "amount" | "success" | "critical" | "counter" | "inflicts_if" | "prefers":
                return self.formula
            case "default_hp" | "default_pool" | "speed" | "points_per_turn" | "out_if" | "wins_if" | "wins_game_if":
                return self.formula
        return None

    def _named(self, line: str) -> str:
        found = _NAMED.fullmatch(line)
        return found[1] + self.formula(found[2]) if found else line

    def _requirement(self, line: str) -> str:
        test, colon, refusal = line.partition(":")
        return self.formula(test) + colon + refusal

    def _change_line(self, line: str) -> str:
        """Tests come first, each with a colon. What `say` and its like are given is no formula."""
        command = _FIRST_WORD.match(line)
        if (command and squash(command[1]) in _TAKES_TEXT) or (
            line.rstrip().endswith(words.USE.ko) and ":" not in line
        ):
            return line
        test, colon, rest = line.partition(":")
        if not colon:
            return self._assignment(line)
        opening = _IF.match(test)
        assert opening
        return opening[0] + self.formula(test[opening.end() :]) + colon + self._change_line(rest)

    def _stat_change(self, line: str) -> str:
        """In a condition, `strength: +3` is `strength + 3`."""
        name, colon, rest = line.partition(":")
        if colon and not rest.strip().startswith(tuple(SIGNS)):
            return self._named(line)
        joined = name + rest
        new = self._assignment(joined)
        return line if new == joined else new

    def _assignment(self, line: str) -> str:
        """`hp - damage / 2` keeps its form, but `hp / 2` must become `hp = floor(hp / 2)`."""
        change = split_change(line)
        if not (change and change.amount and _NAME.fullmatch(change.name)):
            return self.formula(line)
        new = self.formula(change.new_value)
        if new == change.new_value:
            return line
        indent = line[: len(line) - len(line.lstrip())]
        return indent + (new if change.sign and not new.startswith("floor(") else f"{change.name} = {new}")


def round_settings(working: WorkingCopy, system: System) -> None:
    table, fields = working.settings(), fields_by_spelling(system)
    for number, key, cell in typed_settings(table):
        if field := fields.get(squash(key)):
            _round_cell(working, table, number, terms.VALUE, field, cell)


def round_columns(working: WorkingCopy, table: Table, fields: Sequence[Field]) -> None:
    present = [field for field in fields if field.key in table.columns]
    for number, row in table.rows():
        effect = readable_text(row[table.columns[terms.EFFECT]]) if terms.EFFECT in table.columns else None
        is_condition = spells(effect or "", words.CONDITION)
        for field in present:
            _round_cell(working, table, number, field.key, field, row[table.columns[field.key]], is_condition)


def _round_cell(
    working: WorkingCopy,
    table: Table,
    number: int,
    column: Term,
    field: Field,
    cell: object,
    is_condition: bool = False,
) -> None:
    text, rounding = readable_text(cell) or "", Rounding()
    if any(sign in text for sign in "/÷%") and (new := rounding.of_field(field, text, is_condition)) != text:
        working.put(table, number, table.columns[column], new)
        working.note(table.cell(number, column), rounding.reason(new))

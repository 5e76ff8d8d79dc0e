"""The changes of an `adjust` row that edit the tables: a cell of a skill or item, or a setting that shapes the game."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.refusal import Reason, as_bad_value
from jeongsan.engine.reading.amounts import NOT_A_CHANGE, NOT_A_NUMBER
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import UNDATED, Edit, PlainTables, plain_text
from jeongsan.engine.schema.kinds import SIGNED, Field, Number
from jeongsan.engine.telling.adjustments import CHANGED
from jeongsan.wording import Complaint, Language, Term, Text

# These say how the tables and the log are to be read, so no row of the log can change them.
_NEVER_ADJUSTED = {terms.SYSTEM, terms.PASTED_DICE, *(field.key for field in UNDATED)}

_NOTHING_TO_ADD_TO = Reason(
    "bad_value",
    "{field} is blank for {name}, which doesn't mean 0. Set it with =, like {field} = 3.",
    "{name}의 {field} 칸은 비어 있고, 빈칸은 0이 아닙니다. {field} = 3처럼 =로 정해 주세요.",
    key="adjust.nothing_to_add_to",
)
_PLAIN_AMOUNT = Reason(
    "bad_value",
    "Only a whole number can be added to {field} or taken from it. It is {number} now: set the new value with =.",
    "{field}에는 정수만 더하거나 뺄 수 있습니다. 지금은 {number}입니다. 새 값을 =로 정해 주세요.",
    key="adjust.plain_amount",
)


class EditableRow(NamedTuple):
    """A skill, an item or the settings."""

    table: Term
    name: str  # blank for the settings
    fields: Sequence[Field]


class RequestedEdit(NamedTuple):
    """One cell that an `adjust` row changes. `text` follows the sign, and with no `sign` the cell is set to it."""

    row: EditableRow
    field: Field
    sign: str
    text: str

    def edit(self, tables: PlainTables) -> Edit:
        """The edit that it comes to, in the tables as they now stand."""
        table, name, field = self.row.table, self.row.name, self.field
        name, column = (name, field.key) if name else (field.key, terms.VALUE)
        was = tables.get(table, {}).get(name, {}).get(column, "")
        text = "" if self.text == "-" else self.text
        if self.sign:
            text = str(self._sum(was or field.default))
        if not text and field.required:
            raise NOT_A_CHANGE()
        with as_bad_value():
            return Edit(str(table), str(name), str(column), was, plain_text(field, text))

    def _sum(self, number: str) -> int:
        """The cell's `number`, with the amount added or taken."""
        key, kind = self.field.key, self.field.kind
        if not number and isinstance(kind, Number):  # a blank `uses` or `stock` is unlimited
            raise _NOTHING_TO_ADD_TO(field=key, name=self.row.name or terms.SETTINGS)
        if not number.removeprefix("-").isdecimal():
            raise NOT_A_NUMBER(field=key)
        try:
            amount = (kind.signed() if isinstance(kind, Number) else SIGNED).read(self.text)
        except Complaint:
            raise _PLAIN_AMOUNT(field=key, number=number) from None
        return int(number) + (amount if self.sign == "+" else -amount)

    def announcement(self, edit: Edit, language: Language) -> Text:
        """The line that tells of the edit. It is for the organisers alone, since the cell may be a boss's."""
        field = self.field
        old, new = (text or field.default for text in (edit.was, edit.now))
        old, new = (str(field.kind.write(field.read(text), language)) if text else "-" for text in (old, new))
        return CHANGED(subject=self.row.name or terms.SETTINGS, field=field.key, old=old, new=new, working="")


def shapes_the_game(game: Game, setting: Field) -> bool:
    """Whether changing this setting needs a new game: it gives a pool's maximum, or switches a part on."""
    is_switched_off = setting.optional and game.setup.settings[setting.key] is None
    is_a_maximum = any(pool.default == setting.key for pool in game.system.pools)
    return is_a_maximum or (is_switched_off and setting.key not in _NEVER_ADJUSTED)


def editable_rows(game: Game, target: str) -> Sequence[EditableRow]:
    """The skills and items that a target names. No target names the settings that `Game.change` can't change."""
    system = game.system
    if not target:
        shaping = [each for each in system.settings if each.fixed and each.key not in _NEVER_ADJUSTED]
        return [EditableRow(terms.SETTINGS, "", shaping)]
    rows = [
        EditableRow(table, row[terms.NAME], system.tables[table][1:])
        for table in (terms.SKILLS, terms.ITEMS)
        for row in game.setup.rows_of(table)
    ]
    return Names(Text("", ""), ((row.name, row) for row in rows)).matches(target)

"""The other names of characters: those that clash, and those that the log uses but the roster lacks."""

from collections.abc import Iterator, Mapping, Sequence

from jeongsan.engine.play.system import System
from jeongsan.engine.reading.names import Names, other_names
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Word
from jeongsan.engine.schema.setup import Problem, Row, TableRow
from jeongsan.tables.table import Table
from jeongsan.wording import Term, Text, fold, nearest, spells

_MOST_WARNINGS = 10

_CLASH = Text(
    "'{name}' also names {other}, in {where}. Give it to only one of them.",
    "'{name}' 이름은 {where}에서 {other:을/를} 가리킵니다. 한쪽에만 적어 주세요.",
)
_RENAMED = Text(
    "'{name}' is in {count} rows of the log but not in the roster, so they are refused. If it is a character's old name"
    "{guess}, add it to their '{column}' column.",
    "'{name}' 이름이 기록의 {count}개 행에 있지만 명단에는 없어 그 행들은 거부됩니다. 캐릭터의 예전 이름이라면{guess} "
    "명단의 '{column}' 열에 적어 주세요.",
)
_GUESS = Text(" (perhaps {name}'s)", "(혹시 {name}?)")


class Stranger(Problem):
    """The warning that several rows of the log use a name that the roster lacks."""

    @property
    def name(self) -> str:
        return str(self.text.fields["name"])


def clashes(roster: Sequence[TableRow], system: System) -> Iterator[Problem]:
    """A problem for each alias or account that also names another character. Only an account may be shared."""
    columns = system.tables[terms.ROSTER]
    taken: dict[str, list[tuple[TableRow, Term]]] = {}
    for key in _naming_columns(system):
        for table_row in roster:
            if table_row.get(key):
                taken.setdefault(fold(table_row[key]), []).append((table_row, key))
    for field in (field for field in fields.OTHER_NAMES if field in columns):
        for table_row in roster:
            for name in other_names(table_row, [field]):
                holders = taken.setdefault(fold(name), [])
                if holders and all(other is not table_row and key != terms.ACCOUNT for other, key in holders):
                    other, key = holders[0]
                    yield table_row.problem(
                        field.key, _CLASH(name=name, other=other[terms.NAME], where=other.where(key))
                    )
                elif not holders:
                    holders.append((table_row, field.key))


def renamed(log: Sequence[Row], table: Table, roster: Sequence[TableRow], system: System) -> list[Problem]:
    """A warning for each name that is in several rows of the log but not in the roster.

    It is usually a renamed character's, whose old rows are now refused. A name that is used once is just a slip.
    """
    columns, keys = system.tables[terms.ROSTER], _naming_columns(system)
    known = Names(
        Text("", ""),
        ((table_row[key], table_row[terms.NAME]) for table_row in roster for key in keys if table_row.get(key)),
        ((name, table_row[terms.NAME]) for table_row in roster for name in other_names(table_row, columns)),
    )
    first_named: dict[str, int] = {}
    unknown: dict[str, dict[int, Term]] = {}  # by name, the rows that use it and the column of each
    all_known = {""}  # cells that name only known characters, and needn't be looked at again
    for row in (row for row in log if row.ready):
        for key, cell in ((terms.ACTOR, row.actor), (terms.TARGET, row.target or _pasted_target(row.action))):
            if cell in all_known:
                continue
            if all(map(known.matches, names := known.split(cell))):
                all_known.add(cell)
            for name in names:
                if characters := known.matches(name):
                    for character in characters:
                        first_named.setdefault(character, row.number)
                elif key == terms.ACTOR or name in unknown or _opens_a_battle(row.action):
                    unknown.setdefault(name, {}).setdefault(row.number, key)
    warnings: list[Problem] = []
    for name, rows in [(name, rows) for name, rows in unknown.items() if len(rows) > 1][:_MOST_WARNINGS]:
        number, key = next(iter(rows.items()))
        text = _RENAMED(
            name=name, count=len(rows), guess=_guess(name, number, roster, first_named), column=terms.ALIASES
        )
        warnings.append(Stranger(table.cell(number, key), text))
    return warnings


def _pasted_target(action: str) -> str:
    return action.partition("/")[2].partition("]")[0].partition("/")[0] if "[" in action else ""


def _opens_a_battle(action: str) -> bool:
    return spells(action.partition("/")[0].rpartition("[")[2], terms.BATTLE)


def _guess(old: str, number: int, roster: Sequence[TableRow], first_named: Mapping[str, int]) -> Text | None:
    """A guess at whose old name this is, among the characters whom the log had not named by row `number`."""
    unseen = [
        table_row[terms.NAME] for table_row in roster if first_named.get(table_row[terms.NAME], number + 1) > number
    ]
    name = unseen[0] if len(unseen) == 1 else nearest(old, unseen, 0.5)
    return _GUESS(name=name) if name else None


def _naming_columns(system: System) -> list[Term]:
    """The roster's name, and any column that may stand in for it, such as a pair's."""
    kinds = [field.kind for columns in system.tables.values() for field in columns if isinstance(field.kind, Word)]
    places = [place for kind in kinds if fields.IN_ROSTER in kind.among for place in kind.among]
    return list(dict.fromkeys([terms.NAME, *(column for table, column in places if table == terms.ROSTER)]))

"""The two factions of a war, as its tables name them."""

from collections import Counter
from collections.abc import Iterator

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Words
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.wording import Term, Text, fold, suggestion

SIDES = 2
FACTIONS = Field(
    Term("factions", "진영_이름", "진영"),
    Words(),
    Text(
        "The two factions, with a comma between. Blank takes those of the roster.",
        "두 진영의 이름을 쉼표로 구분해 적습니다. 비우면 명단의 진영을 씁니다.",
    ),
    fixed=True,
)

_NOT_TWO = Text(
    "Write two different names, with a comma between.",
    "서로 다른 이름 두 개를 쉼표로 구분해 적어 주세요.",
    key="factions.not_two",
)
_NOT_LISTED = Text(
    "'{name}' is not a faction.{hint} Write one of {factions}, or change the setting in {where}.",
    "'{name}' 진영은 없습니다.{hint} {factions} 중 하나를 적거나 {where}의 설정을 고쳐 주세요.",
    key="factions.not_listed",
)
_THIRD = Text(
    "'{name}' would be a third faction, and this war has two.{hint} Write one of {factions}.",
    "'{name}'까지 넣으면 진영이 셋입니다.{hint} {factions} 중 하나를 적어 주세요.",
    key="factions.third",
)


def _mentions(setup: Setup) -> Iterator[tuple[TableRow, Term]]:
    """The cells that name a faction."""
    for table_rows, column in ((setup.roster, terms.FACTION), (setup.map, terms.OWNER)):
        yield from ((table_row, column) for table_row in table_rows if table_row.get(column))


def faction_names(setup: Setup) -> list[str]:
    """For `Game.add_factions`: those of the tables as they spell them, and any that only the setting has."""
    names: dict[str, str] = {}
    for name in (*(table_row[column] for table_row, column in _mentions(setup)), *setup.settings[FACTIONS.key]):
        names.setdefault(fold(name), name)
    return list(names.values())


def check_factions(setup: Setup) -> Iterator[Problem]:
    listed = setup.settings[FACTIONS.key]
    if listed and not len(listed) == len(set(map(fold, listed))) == SIDES:
        yield setup.settings.problem(FACTIONS.key, _NOT_TWO)
        return
    factions = listed or _commonest(setup)
    known, complaint = set(map(fold, factions)), _NOT_LISTED if listed else _THIRD
    for table_row, column in _mentions(setup):
        if fold(table_row[column]) not in known:
            name, where = table_row[column], setup.settings.where(FACTIONS.key)
            hint = suggestion(name, factions)
            yield table_row.problem(column, complaint(name=name, hint=hint, factions=factions, where=where))


def _commonest(setup: Setup) -> list[str]:
    """The two factions that most cells name, so that a slip is blamed rather than the cells after it."""
    counts = Counter(fold(table_row[column]) for table_row, column in _mentions(setup))
    kept = dict(counts.most_common(SIDES))
    return [name for name in faction_names(setup) if fold(name) in kept]

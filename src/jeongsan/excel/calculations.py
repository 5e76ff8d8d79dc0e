"""A system's `CALCULATIONS` as the small functions js_SYSTEM_KEY."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from jeongsan import limits
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.play.system import Calculation, System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Formulas, Number, TimeOfDay, Word, Words
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.plain import plain
from jeongsan.excel.cells import RangeCache, for_excel, listed, one_cell
from jeongsan.excel.function import Argument, ExcelFunction, argument_error, language_in
from jeongsan.excel.names import argument_name
from jeongsan.systems import part_of
from jeongsan.tables.cells import Grid, label_of
from jeongsan.tables.settings import COLUMNS, read_settings
from jeongsan.tables.table import Findings, Table, read_cell
from jeongsan.wording import Complaint, Text, spells

_SETTINGS = Argument(
    str(terms.SETTINGS),
    Text("The settings, or only the rows to change. Blank is the defaults.", "설정 표, 또는 바꿀 행만. 비우면 기본값."),
    optional=True,
)
_NEEDED = Text("This can't be blank.", "비워 둘 수 없습니다.")
_TWO_COLUMNS = Text(
    "Give two columns, the keys and their values, not only '{found}'.",
    "'{found}'만이 아니라 항목과 값 두 열을 지정해 주세요.",
)
_OTHER_SYSTEM = Text(
    "These settings are for {found}, but the function is for {wanted}.",
    "{found} 시스템의 설정인데, 이 함수는 {wanted} 시스템용입니다.",
)


def functions_of(system: System) -> Iterator[ExcelFunction]:
    rules = RangeCache(partial(_settings_in, system))
    module = part_of(system, "calculations")
    if module is None:
        return
    for calculation in module.CALCULATIONS:
        fields = calculation.arguments
        # In VBA, nothing required may follow something optional.
        needed = max((place + 1 for place, field in enumerate(fields) if _is_needed(calculation, field)), default=0)
        arguments = [Argument(argument_name(each.key), each.help, place >= needed) for place, each in enumerate(fields)]
        name, compute = f"js_{system.key}_{calculation.key}", partial(_calculate, calculation, rules)
        example, result = calculation.example
        yield ExcelFunction(name, calculation.help, (*arguments, _SETTINGS), compute, (example, _shown(result, None)))


def _is_needed(calculation: Calculation, field: Field) -> bool:
    """Whether an argument can't be blank. A calculation that is only a formula needs all that have no default."""
    return field.required or (calculation.compute is None and not field.default)


def _calculate(calculation: Calculation, rules_in: RangeCache[Settings], *given: object) -> object:
    *cells, settings = given
    rules = rules_in(settings)
    typed = {
        str(field.key): _read(calculation, field, cell)
        for field, cell in zip(calculation.arguments, cells, strict=True)
    }
    value = calculation.compute(rules, typed) if calculation.compute else rules.given(**typed)[calculation.key]
    return _shown(value, settings)


def _shown(value: object, settings: object) -> object:
    return value if isinstance(value, bool) else for_excel(plain(value, language_in(settings)))


def _read(calculation: Calculation, field: Field, cell: object) -> Any:
    """An argument's value, whose type is whatever its field reads."""
    try:
        value = read_cell(field, listed(cell) if _is_list(field) else one_cell(cell))
        if value is None and _is_needed(calculation, field):
            raise Complaint(_NEEDED)
    except Complaint as complaint:
        raise argument_error(argument_name(field.key), complaint) from None
    return value


def _is_list(field: Field) -> bool:
    """Whether it may be spread over several cells. A system's own kinds are lists, such as armour or a square."""
    if isinstance(field.kind, Word):
        return isinstance(field.kind, Words) or field.key == terms.DICE
    return not isinstance(field.kind, Number | Flag | Choice | TimeOfDay | Formulas)


def _settings_in(system: System, grid: Grid) -> Settings:
    """Read a range of settings, which here needs neither its header nor its `system` row."""
    tab = terms.SETTINGS.say(language_in(grid))
    if grid and len(grid[0]) < len(COLUMNS):
        raise CampaignError([Problem(tab, _TWO_COLUMNS(found=label_of(str(grid[0][0] or ""))[:30]))])
    table = Table(tab, grid, COLUMNS, COLUMNS, limits.OTHER_ROWS, Findings())
    if not table:
        table = Table(tab, [COLUMNS], COLUMNS, COLUMNS, limits.OTHER_ROWS, Findings())
        table.grid, table.header_row = grid, 0
    key = table.columns[terms.KEY]
    if not any(spells(label_of(row[key]), terms.SYSTEM) for _, row in table.rows()):
        cells = {key: terms.SYSTEM, table.columns[terms.VALUE]: system.key}
        table.grid = [*grid, [cells.get(column) for column in range(len(table.header))]]
    found, settings = read_settings(table)
    if found.key != system.key:
        raise CampaignError([settings.problem(terms.SYSTEM, _OTHER_SYSTEM(found=found.key, wanted=system.key))])
    if table.findings.problems:
        raise CampaignError(table.findings.problems)
    return Settings(settings, found.steps)

"""The tabs and columns that a campaign workbook supplies: all that its game could use, whether or not it yet does."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import TypedTable
from jeongsan.tables.cells import says_nothing
from jeongsan.tables.tabs import has_rows, table_named, unchecked_table
from jeongsan.wording import Term, Text, spelling_index, squash
from jeongsan.workbook.purposes import Purpose, by_purpose

_DORMANT = Text(
    "{help} It counts once the game has what it needs: money, conquest, items or a map.",
    "{help} 필요한 설정(화폐, 점령)이나 탭(아이템, 지도)을 채운 뒤부터 적용됩니다.",
)


class SuppliedColumn(NamedTuple):
    field: Field
    purpose: Purpose | None = None  # None for the main columns, which come first
    folded: bool = False


class SuppliedTable(NamedTuple):
    columns: Sequence[SuppliedColumn]
    typed: TypedTable | None  # what the campaign has in it


def supplied_tables(campaign: Campaign) -> dict[Term, SuppliedTable]:
    """The system's tables, and then those that it would have once something is typed in them."""
    system = whole = campaign.system
    if system.tailor:
        whole = system.tailor({**campaign.settings.texts, **system.every_part}, terms.TABLES)
    tables = {}
    for key in {**system.tables, **whole.tables}:
        fields = _with_dormant(system.tables.get(key) or _once_filled(campaign, key), whole.tables[key])
        typed = _typed(campaign, key, fields)
        tables[key] = SuppliedTable(_arranged(key, fields, typed), typed)
    return tables


def _once_filled(campaign: Campaign, table: Term) -> Sequence[Field]:
    """The columns that a table would have if something were typed in it, with no further setting."""
    assert campaign.system.tailor
    return campaign.system.tailor(campaign.settings.texts, [table]).tables[table]


def _with_dormant(fields: Sequence[Field], whole: Sequence[Field]) -> list[Field]:
    """With the columns that wait for a setting or another tab, unless a stat has taken their name."""
    taken = set(spelling_index(field.key for field in fields))
    dormant = (field for field in whole if taken.isdisjoint(map(squash, field.key.spellings)))
    return [*fields, *(field._replace(optional=True, help=_DORMANT(help=field.help)) for field in dormant)]


def _typed(campaign: Campaign, key: Term, fields: Sequence[Field]) -> TypedTable | None:
    """The table as it was typed, in which a dormant column is known too, and so isn't copied as the organiser's own."""
    typed = campaign.typed.get(key)
    if typed:
        tab, grid = typed.tab, [typed.header, *typed.rows]
    else:
        tab = next((tab for tab in campaign.tabs if table_named(tab) == key and not has_rows(campaign.tabs[tab])), "")
        grid = list(campaign.tabs.get(tab, ()))
    table = unchecked_table(tab, grid, [field.key for field in fields], [fields[0].key])
    if typed:
        return typed._replace(columns={**table.columns, **typed.columns})
    return table.as_typed() if table else None


def _arranged(key: Term, fields: Sequence[Field], typed: TypedTable | None) -> list[SuppliedColumn]:
    """Each purpose shows its first column and any that are in use. The rest are folded behind those."""
    columns = [SuppliedColumn(field) for field in fields if not field.optional]
    for purpose, (first, *others) in by_purpose(key, (field for field in fields if field.optional)).items():
        used = [field for field in others if _is_used(field, typed)]
        columns += [SuppliedColumn(field, purpose) for field in (first, *used)]
        columns += [SuppliedColumn(field, purpose, folded=True) for field in others if field not in used]
    return columns


def _is_used(field: Field, typed: TypedTable | None) -> bool:
    if typed is None or field.key not in typed.columns:
        return False
    column = typed.columns[field.key]
    return not all(says_nothing(row[column]) for row in typed.rows if column < len(row))

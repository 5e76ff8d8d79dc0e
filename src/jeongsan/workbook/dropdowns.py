"""Where the log's dropdowns get their options."""

from collections.abc import Container, Sequence

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.sheet import Area, Computed, Sheet, hidden_sheet, tab_prefix
from jeongsan.tables.tabs import marked
from jeongsan.wording import Language, Term

_LISTS = Term("lists", "목록")
_ROOM_TO_GROW = 60


def first_column(table: Term, language: Language, rows: int) -> str:
    return tab_prefix(table.say(language)) + Area(2, 1, rows + 1 + _ROOM_TO_GROW, 1).absolute


def lists_sheet(campaign: Campaign, tables: Container[Term], language: Language) -> tuple[Sheet, dict[Term, str]]:
    """The hidden tab of options, and each log column's range in it. They are formulas, so new names appear too."""
    sheet = hidden_sheet(marked(_LISTS.say(language)))
    verbs = [verb.key.say(language) for verb in campaign.system.verbs]
    sources = {terms.ACTOR: first_column(terms.ROSTER, language, len(campaign.roster))}
    rows = {
        terms.ROSTER: campaign.roster,
        terms.MAP: campaign.map,
        terms.SKILLS: campaign.skills,
        terms.ITEMS: campaign.items,
    }
    lists = {
        terms.ACTION: (verbs, (terms.SKILLS, terms.ITEMS)),
        terms.TARGET: ([], (terms.ROSTER, terms.MAP, terms.ITEMS)),
    }
    for column, (key, (fixed, wanted)) in enumerate(lists.items(), 1):
        present = [table for table in wanted if table in tables]
        length = min(sum(len(rows[table]) + _ROOM_TO_GROW for table in present), 500)
        for row, option in enumerate([*fixed, *(_nth_name(present, n, language) for n in range(1, length + 1))], 1):
            sheet.put(row, column, option)
        sources[key] = tab_prefix(sheet.name) + Area(1, column, len(fixed) + length, column).absolute
    return sheet, sources


def _nth_name(tables: Sequence[Term], n: int, language: Language) -> Computed:
    """A formula for the nth name, counting down the first columns of `tables`, one table after another."""
    columns = [f"{tab_prefix(table.say(language))}$A:$A" for table in tables]
    formula = '""'
    for index, column in reversed(list(enumerate(columns))):
        row = str(n + 1 + index) + "".join(f"-COUNTA({earlier})" for earlier in columns[:index])
        formula = f'IF({row}<=COUNTA({column}),INDEX({column},{row})&"",{formula})'
    return Computed(formula)

"""A full cell in any column of any table gives a result, or a message that names a cell."""

from itertools import cycle

import pytest

from jeongsan import CampaignError, limits, resolve
from jeongsan.engine.schema import terms
from jeongsan.tables.log import COLUMNS
from jeongsan.wording import LANGUAGES
from tests.tables.test_spare_rows import SYSTEMS, read, tabs_of

RUNS = [" ", "\u3164", "1", "[", "(", ",", "/", "1,", "가", "1+", "{", "\n"]
CELLS = [(start + run * limits.CELL_LENGTH)[: limits.CELL_LENGTH - 1] + "a" for run in RUNS for start in ("1", "a")]
LONGEST_MESSAGE = 3 * limits.CELL_LENGTH


def check(tabs):
    try:
        result = resolve(read(tabs))
    except CampaignError as error:
        assert all(problem.where for problem in error.problems)
        said = [problem.say(language) for problem in error.problems for language in LANGUAGES]
    else:
        said = [row["text"] for row in result.to_json()["rows"] if row["status"] == "refused"]
    assert all(0 < len(each) < LONGEST_MESSAGE for each in said)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.slow
def test_in_every_setting_and_column(system):
    """Each kind of cell meets every shape, and each further column of that kind meets one."""
    template, tabs = tabs_of(system)
    tabs[terms.LOG], seen, shapes = [{"action": "tick"}], set(), cycle(CELLS)
    for table, fields in {terms.SETTINGS: template.system.settings, **template.system.tables}.items():
        for field in fields:
            for cell in [next(shapes)] if type(field.kind) in seen else CELLS:
                if table == terms.SETTINGS:
                    others = [row for row in tabs[table] if row["key"] != field.key]
                    check(tabs | {table: [*others, {"key": field.key, "value": cell}]})
                else:
                    first, *others = tabs.get(table) or [{fields[0].key: "One"}]
                    check(tabs | {table: [first | {field.key: cell}, *others]})
            seen.add(type(field.kind))


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_every_column_of_the_log_with_every_verb(system):
    template, tabs = tabs_of(system)
    actor, shapes = template.roster[0]["name"], cycle(CELLS)
    rows = [{"actor": actor, "action": "attack", column: cell} for column in COLUMNS for cell in CELLS]
    for verb in template.system.verbs:
        for who, column in [(actor, "target"), (actor, "value"), ("", "target"), ("", "value")]:
            if verb.key != "finish":
                rows.append({"actor": who, "action": str(verb.key), "target": actor, column: next(shapes)})
    check(tabs | {terms.LOG: [{"ready": "yes"} | row for row in rows]})

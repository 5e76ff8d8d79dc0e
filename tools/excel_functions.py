"""The text of the Excel functions' reference, for `tools.refresh`."""

from collections.abc import Iterator, Sequence

from jeongsan.excel import campaigns
from jeongsan.excel.catalogue import FUNCTIONS
from jeongsan.excel.function import ExcelFunction
from jeongsan.sheet import column_letter
from jeongsan.wording import Language

EXAMPLE = {
    "settings": [["key", "value"], ["system", "sentinel"], ["language", "en"]],
    "roster": [
        ["name", "faction", "role", "grade", "zone", "levle"],
        ["Ara", "North", "sentinel", "A", "1", ""],
        ["Bom", "South", "sentinel", "B", "1", ""],
    ],
    "log": [
        ["actor", "action", "target", "dice"],
        ["", "battle", "Ara, Bom", "20 1"],
        ["Ara", "attack", "", "18"],
        ["Bom", "defend", "", "21"],
        ["Bom", "defend", "", "3"],
    ],
    "map": [["zone", "links"], ["1", "2"], ["2", ""]],
}


def literal(value: object) -> str:
    """As it is typed in a formula."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(value) if isinstance(value, int) else '"' + str(value or "").replace('"', '""') + '"'


def signature(function: ExcelFunction) -> str:
    return f"{function.name}({', '.join(f'[{a.name}]' if a.optional else a.name for a in function.arguments)})"


def _table(rows: Sequence[Sequence[object]]) -> str:
    lines = [" | ".join(str(cell).replace("|", r"\|").replace("\n", "<br>") for cell in row) for row in rows]
    return "\n".join(f"| {line} |" for line in [lines[0], " | ".join(["---"] * len(rows[0])), *lines[1:]])


def _example(function: ExcelFunction) -> str:
    assert function.example
    arguments, result = function.example
    return f"`={function.name}({', '.join(map(literal, arguments))})` → `{literal(result)}`"


def _campaign_example(function: ExcelFunction) -> str:
    leading = [str(campaigns.WARNINGS)] if function is campaigns.REPORT else []
    ranges = [f"{tab}!A1:{column_letter(len(rows[0]))}{len(rows)}" for tab, rows in EXAMPLE.items()]
    answer = function.answer(*leading, *(EXAMPLE.get(table) for table in campaigns.TABLES), None)
    assert isinstance(answer, list), answer
    return f"`={function.name}({', '.join([*map(literal, leading), *ranges])})` →\n\n{_table(answer)}"


def _english() -> Iterator[str]:
    *_, workbook = campaigns.REPORT.arguments
    yield f"The campaign functions' last argument is `{workbook.name}`. {workbook.help.say('en')}"
    yield "Their examples use these tabs."
    for tab, rows in EXAMPLE.items():
        yield f"Tab `{tab}`:\n\n{_table(rows)}"
    for function in FUNCTIONS:
        yield f"### {function.name}\n\n`{signature(function)}`\n\n{function.help.say('en')}"
        own = [each for each in function.arguments if each.name not in (*campaigns.TABLES, workbook.name)]
        if own:
            yield "\n".join(f"- `{argument.name}`: {argument.help.say('en')}" for argument in own)
        yield _example(function) if function.example else _campaign_example(function)


def _korean() -> Iterator[str]:
    rows = [
        (f"`{signature(function)}`", function.help.say("ko"), _example(function) if function.example else "")
        for function in FUNCTIONS
    ]
    yield _table([("함수", "설명", "예"), *rows])


def reference(language: Language) -> str:
    return "\n" + "\n\n".join(_korean() if language == "ko" else _english()) + "\n\n"

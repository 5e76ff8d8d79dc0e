"""Rewrite what is generated from the code: python -m tools.refresh [SYSTEM...]

That is the ready-made calculators, and the parts of the docs between `<!-- generated: ... -->` and `<!-- end -->`.
"""

import hashlib
import re
import sys
from pathlib import Path

from openpyxl import load_workbook

from jeongsan import limits
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, Formulas
from jeongsan.replies.columns import COLUMNS as REPLY_COLUMNS
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import template
from jeongsan.tables.log import COLUMNS
from jeongsan.wording import LANGUAGES, Text
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.how_to import BASES, LOG_HELP
from jeongsan.workbook.writer import file_of, save, with_values
from tools import excel_functions

ROOT = Path(__file__).parent.parent
GENERATED = re.compile(r"(<!-- generated: ([a-z ]+) -->\n).*?(<!-- end -->)", re.DOTALL)
ONE_OF = Text("{text} One of: {options}.", "{text} 선택지: {options}.")
MAY_USE = Text("{text} May use: {names}.", "{text} 쓸 수 있는 이름: {names}.")
REQUIRED = Text("required", "필수")


def ready_made(system, language):
    return ROOT / "templates" / system / f"calculator.{language}.xlsx"


def ready_made_sheets(system, language):
    return calculator_of(template(system, language), language).sheets()


def fingerprint(sheets):
    """Kept in the file's properties, since comparing tens of thousands of cells takes longer than a test should."""
    return hashlib.sha256(repr([vars(sheet) for sheet in sheets]).encode()).hexdigest()


def refresh_calculator(system, language):
    sheets, path = ready_made_sheets(system, language), ready_made(system, language)
    if path.exists() and load_workbook(path, read_only=True).properties.identifier == fingerprint(sheets):
        return
    save(with_values(file_of(sheets, fingerprint(sheets)), sheets), path)
    print("wrote", path.relative_to(ROOT))


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    cells = ([str(cell).replace("|", r"\|").replace("\n", " ") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def code(text):
    return f"`{text}`" if text else ""


def word(term, language):
    return code(term.say(language))


def meaning(field, language):
    kind, text = field.kind, field.help.say(language)
    if isinstance(kind, Choice):
        options = [code(each) + (f" {each.ko}" if each.ko != each else "") for each in kind.options]
        korean = [code(each.ko) for each in kind.options]
        return ONE_OF(text=text, options=options if language == "en" else korean).say(language)
    if isinstance(kind, Formulas) and kind.uses:
        return MAY_USE(text=text, names=[word(each.key, language) for each in kind.uses]).say(language)
    return text


def default(field, language):
    """In Korean, as the Korean workbook shows it."""
    return code(field.kind.write(field.read(""), "ko") if field.default and language == "ko" else field.default)


def both(term, language):
    """Two cells: the word to type, and the other language's."""
    return (code(term), term.ko) if language == "en" else (code(term.ko), str(term))


def headed(language, header, rows):
    return table(header.say(language).split(", "), rows)


def settings(listed, language):
    rows = [
        (
            *both(f.key, language),
            default(f, language),
            BASES[f.basis].say(language) if f.basis else "",
            meaning(f, language),
        )
        for f in listed
    ]
    return headed(language, Text("Key, Korean, Default, Basis, Meaning", "항목, 영어, 기본값, 근거, 설명"), rows)


def actions(verbs, language):
    rows = [(*both(verb.key, language), verb.help.say(language)) for verb in verbs]
    return headed(language, Text("Action, Korean, Does", "행동, 영어, 설명"), rows)


def columns(system, language):
    rows = [
        (
            name.say(language),
            *both(f.key, language),
            REQUIRED.say(language) if f.required else default(f, language),
            meaning(f, language),
        )
        for name, listed in system.tables.items()
        for f in listed
    ]
    return headed(language, Text("Table, Column, Korean, Default, Meaning", "탭, 열, 영어, 기본값, 설명"), rows)


def glossary():
    words = {*terms.TABLES, *COLUMNS, *NAMES.options, *terms.SHOP_VERBS, *(field.key for field in REPLY_COLUMNS)}
    pairs = {(str(word), word.ko) for word in words}
    for name in NAMES.options:
        system = template(name, "en").system
        listed = [field for each in system.tables.values() for field in each] if name != "custom" else []
        options = [option for field in listed if isinstance(field.kind, Choice) for option in field.kind.options]
        pairs |= {(str(word), word.ko) for word in (*(v.key for v in system.verbs), *(f.key for f in listed), *options)}
    grouped = {}
    for english, korean in sorted(pairs):
        if english.lower() != korean.lower():
            grouped.setdefault(english, []).append(korean)
    return table(("English", "한국어"), [(code(english), ", ".join(korean)) for english, korean in grouped.items()])


def stated_limits():
    return table(
        ("What", "At most"),
        [
            ("Log rows with anything in them", f"{limits.LOG_ROWS:,}"),
            ("Characters", f"{limits.CHARACTERS:,}"),
            ("Zones", f"{limits.ZONES:,}"),
            ("Rows of the settings, skills or items", f"{limits.OTHER_ROWS:,}"),
            ("Rows of the replies", f"{limits.REPLIES:,}"),
            ("Draws in one command", limits.DRAWS),
            ("Items in one purchase or sale", f"{limits.QUANTITY:,}"),
            ("Days between two rows, where a trigger has a time of day", limits.DAYS_BETWEEN_ROWS),
            ("Such times that pass between two rows", f"{limits.TIMERS_IN_A_ROW:,}"),
            ("Columns of a table", limits.COLUMNS),
            ("Characters of text in a cell", f"{limits.CELL_LENGTH:,}"),
            ("A workbook, unpacked", f"{limits.FILE_BYTES // 10**6} MB"),
            ("A CSV file", f"{limits.CSV_BYTES // 10**6} MB"),
            ("One request to the desk", f"{limits.REQUEST_BYTES // 10**6} MB"),
            ("A formula's length", limits.FORMULA_LENGTH),
            ("A formula's depth of brackets and functions", limits.FORMULA_DEPTH),
            ("Decimal places of a number in a formula", limits.DECIMAL_PLACES),
            ("Dice in a formula", limits.DICE),
            ("Sides of a die", f"{limits.SIDES:,}"),
            ("A typed number", f"±{limits.NUMBER:,}"),
            ("A formula's result", f"{len(str(limits.RESULT))} digits"),
            ("Fighters and rows on the fight screen", f"{limits.FIGHTERS} and {limits.FIGHT_ROWS:,}"),
            ("Own skills of a fighter who is entered there", limits.OWN_SKILLS),
            ("A fight in a link, unpacked", f"{limits.FIGHT_BYTES // 10**3} kB"),
            ("The fight page", f"{limits.PAGE_BYTES // 10**6} MB"),
            ("Skills in a calculator", limits.CALCULATOR_SKILLS),
            (
                f"Characters in the names of a calculator's tab, counting {limits.CALCULATOR_PER_NAME} more for each",
                f"{limits.CALCULATOR_NAMES:,}",
            ),
        ],
    )


def generated(page, part):
    language = "ko" if page.is_relative_to(ROOT / "docs" / "ko") else "en"

    def system():
        return template(page.stem, language).system

    return {
        "settings": lambda: settings(system().own_settings, language),
        "actions": lambda: actions(system().verbs, language),
        "columns": lambda: columns(system(), language),
        "common settings": lambda: settings(fields.COMMON_SETTINGS, language),
        "log": lambda: table(
            ("Column", "Korean", "Holds"), [(code(k), k.ko, t.say("en")) for k, t in LOG_HELP.items()]
        ),
        "glossary": glossary,
        "excel functions": lambda: excel_functions.reference(language),
        "limits": stated_limits,
    }.get(part, lambda: None)()


def refreshed(page):
    """The page's text as it should be."""

    def fill(found):
        text = generated(page, found[2])
        return found[0] if text is None else found[1] + text + found[3]

    return GENERATED.sub(fill, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    systems = [name for name in sys.argv[1:] if name != "--docs"]
    for name in () if "--docs" in sys.argv else systems or NAMES.options:
        for language in LANGUAGES:
            refresh_calculator(name, language)
    for page in (ROOT / "docs").rglob("*.md"):
        if not systems or page.stem in systems:
            page.write_text(refreshed(page), encoding="utf-8", newline="\n")

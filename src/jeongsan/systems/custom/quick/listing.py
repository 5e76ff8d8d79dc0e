"""The rows of the calculator's rules tab: each action and condition that runners may know, with its plain numbers.

Requirements, changes and messages are never listed, since a story's answers are written there.
"""

from collections.abc import Iterator

from jeongsan.calculator import Calculator
from jeongsan.calculator.discretion import hidden_stats
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula import Formula
from jeongsan.own_rules import words as own
from jeongsan.systems.custom import tables
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.quick.public import PublicRules
from jeongsan.wording import Language, Term

_PLAIN_COLUMNS = (terms.AREA, terms.COST, words.COOLDOWN, words.DURATION, words.SKIPS, own.STACKS)
_COLUMN_OF = {result: column for column, result in words.RESULTS.items()}
_Formulas = list[tuple[Term, Formula]]


def listed_rules(book: Calculator) -> Iterator[tuple[str, str]]:
    public, language = PublicRules(book), book.language
    actions = {each.name: [*each.procedure.formulas.items()] for each in public.actions if each.effect != words.OTHER}
    results = {name for formulas in actions.values() for name, _ in formulas}

    def allowed(formulas: _Formulas) -> _Formulas:
        return [(name, formula) for name, formula in formulas if public.allows(formula, results)]

    def lines(formulas: _Formulas) -> list[str]:
        return [f"{_COLUMN_OF.get(name, name).say(language)} = {each.spelt(language)}" for name, each in formulas]

    listed = {name: allowed(formulas) for name, formulas in actions.items()}
    listed |= {name: allowed(_of_condition(public, name)) for name in public.conditions}
    damage = allowed([(words.DAMAGE, public.campaign.settings[words.DAMAGE])])
    yield from ((name.say(language), formula.spelt(language)) for name, formula in damage)
    stats = public.rulebook.stats
    shown = stats.derived.keys() - hidden_stats(public.campaign, book.hidden, words.DERIVED, stats.derived)
    computed = public.rulebook.computed_stats.items()
    if derived := allowed([(name, each.formula) for name, each in computed if name in shown and each.formula]):
        yield words.DERIVED.say(language), "\n".join(lines(derived))
    for row in (*public.campaign.skills, *public.campaign.items):
        if (name := row[terms.NAME]) in listed:
            said = [row[terms.EFFECT].say(language), *lines(listed[name]), *_plain_cells(public, row, language)]
            yield name, "\n".join(said)


def _of_condition(public: PublicRules, name: str) -> _Formulas:
    """Its changes to stats, and the HP that it takes each turn."""
    stats, tick = public.rulebook.computed_stats, public.rulebook.conditions[name].tick
    changes = [(stat, change) for stat, each in stats.items() for whose, change in each.changes if whose == name]
    return [*(each for each in changes if each[0] not in public.hidden), *([(terms.AMOUNT, tick)] if tick else [])]


def _plain_cells(public: PublicRules, row: TableRow, language: Language) -> Iterator[str]:
    for field in tables.SKILLS:
        if field.key in _PLAIN_COLUMNS and field.key in row and row[field.key] != field.read(""):
            yield f"{field.key.say(language)}: {field.kind.write(row[field.key], language)}"
    if inflicted := [each for each in row.get(words.INFLICTS, ()) if each in public.conditions]:
        yield f"{words.INFLICTS.say(language)}: {', '.join(inflicted)}"

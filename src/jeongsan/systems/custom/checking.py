"""Reads the settings, skills and items into a `Rulebook`. Each mistake in them is reported at its cell."""

from collections.abc import Sequence
from functools import lru_cache

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.schema.setup import CampaignError, Problem, Setup
from jeongsan.own_rules import words as own
from jeongsan.own_rules.columns import condition_rows
from jeongsan.own_rules.lexicon import merged_ranges
from jeongsan.own_rules.script import setting_test, with_settings
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.cell_problems import CellPlace, CellProblems
from jeongsan.systems.custom.declarations import TWICE, check_free
from jeongsan.systems.custom.mistakes import misplaced_cells, stats_without_commas, unused_settings
from jeongsan.systems.custom.rulebook import Rulebook
from jeongsan.systems.custom.skill_reading import SkillReader
from jeongsan.systems.custom.stat_reading import OF_THE_DAMAGE, StatReader
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import squash


def check(campaign: Setup) -> list[Problem]:
    """The mistakes in the rules or, if there are none, the stats that have no column in the roster."""
    try:
        stats = rulebook_of(campaign).stats
    except CampaignError as error:
        return error.problems
    if not (roster := campaign.typed.get(terms.ROSTER)):  # the tables of another day have no headers
        return []
    where = f"{roster.tab}!{roster.header_row}:{roster.header_row}"
    return [
        Problem(where, wording.NO_COLUMN(name=name))
        for name in stats.typed
        if name not in (*roster.columns, *stats.counters)
    ]


@lru_cache(maxsize=8)
def rulebook_of(setup: Setup) -> Rulebook:
    """Reads the rules in stages, and stops at the first with a mistake, which would cause false ones in the next."""

    def stop_at_mistakes() -> None:
        if problems.found:
            raise CampaignError(problems.found.values(), setup.language)

    problems = CellProblems()
    numbers = StatReader(setup, problems)
    skills = SkillReader(setup, numbers, problems)
    _check_names(setup, numbers.stats, problems)
    _check_cells(setup, skills, problems)
    for stage in (numbers.read, skills.read_actions, skills.read_reactions):
        stop_at_mistakes()
        stage()
    stop_at_mistakes()
    out_if, wins_if = (setting_test(setup, skills.rule_reader, key) for key in (words.OUT_IF, words.WINS_IF))
    script = with_settings(setup, skills.rule_reader, skills.rules)
    for problem in script.problems:
        problems.add(problem)
    stop_at_mistakes()
    return Rulebook(
        stats=numbers.stats,
        computed_stats=numbers.computed_stats,
        conditions=skills.conditions,
        actions={name: skills.actions[name] for name in skills.table_rows if name in skills.actions},
        together=setup.settings[words.TURNS] == Order.TOGETHER.word,
        order=(words.OTHER, *setup.settings[words.ORDER], terms.FLEE),
        script=script,
        out_if=out_if,
        wins_if=wins_if,
        damage_ranges=merged_ranges(numbers.ranges, OF_THE_DAMAGE),
        equipment=numbers.equipment,
    )


def _check_names(setup: Setup, stats: Stats, problems: CellProblems) -> None:
    """Reports a name that has two meanings, and a lookup whose words differ from its column's."""
    settings = setup.settings
    columns = [column for column in stats.choices if column not in (lookup.name for lookup in stats.lookups)]
    declared: list[tuple[CellPlace, Sequence[str]]] = [
        ((settings, words.STATS), [stat.name for stat in stats.numbers]),
        ((settings, words.POOL), list(stats.state_ranges())),
        ((settings, words.LOOKUPS), [*columns, *(each.name for each in (*stats.lookups, *stats.scales))]),
        ((settings, words.DERIVED), list(stats.derived)),
        *(((row, terms.NAME), [row[terms.NAME]]) for row in (*condition_rows(setup), *setup.items)),
    ]
    with problems.at(settings, own.COUNTERS):
        for counter in stats.counters:
            check_free(counter)
    seen: set[str] = set()
    for cell, names in declared:
        for name in names:
            if squash(name) in seen:
                problems.report(*cell, TWICE(name=name))
            seen.add(squash(name))
    for lookup in stats.lookups:
        if set(lookup.table) != set(options := stats.choices[lookup.column]):
            problems.report(settings, words.LOOKUPS, wording.OTHER_WORDS(name=lookup.name, words=options))
    for text in stats_without_commas(setup, stats):
        problems.report(settings, words.STATS, text)


def _check_cells(setup: Setup, skills: SkillReader, problems: CellProblems) -> None:
    """Reports the cells that don't belong together, and gathers each action's formulas."""
    for problem in {problem.where: problem for problem in unused_settings(setup)}.values():  # one for a cell
        problems.add(problem)
    for table_row in (*setup.skills, *setup.items):
        for key, text in misplaced_cells(setup, table_row, skills.table_rows, skills.numbers.stats):
            problems.report(table_row, key, text)
        if table_row[terms.EFFECT] == words.CONDITION:
            with problems.at(table_row, terms.NAME):
                check_free(table_row[terms.NAME])
        else:
            skills.gather(table_row)

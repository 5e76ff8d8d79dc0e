"""Taking out of the fight page's rules each one that holds a secret, or that can't be played without one."""

import re
from collections.abc import Mapping, Sequence

from jeongsan.calculator.discretion import is_for_few, is_of_staff
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells
from jeongsan.engine.schema.kinds import split_list
from jeongsan.engine.schema.setup import CampaignError, Problem, TableRow
from jeongsan.fight.rules import STAND_IN, UNLISTED_REACTION, FightRules, class_key, without, without_settings
from jeongsan.formula.grammar import quoted_words
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.rule import Command, OwnRule
from jeongsan.systems.custom import vocabulary
from jeongsan.wording import Text, squash

_OPPOSES = "opposes"  # alshard's column
# Moments that need a clock or a conquest. A time of day is a `midnight` with a detail.
_NEVER_IN_A_FIGHT = frozenset({words.MIDNIGHT, words.ZONE_TAKEN, words.TIMEOUT})
_COUNT = re.compile(r"(?: ?[×*]| x| ) ?[0-9]+ ?개?$")

NEEDS_A_SECRET = Text(
    "No fight page is made, since every fight needs this rule, and it can't be had without a secret, such as an NPC's "
    "numbers or a rule that is left out. Take that out of it, or put it behind a test that no runner meets, like "
    'name = "Boss". The calculator workbook can still be made.',
    "모든 전투에 필요한 규칙인데 비공개 내용(NPC의 수치, 페이지에서 빠지는 규칙 등) 없이는 계산할 수 없어서 "
    '전투 페이지를 만들지 않았습니다. 그 부분을 지우거나, 이름 = "보스"처럼 러너에게는 맞지 않는 조건을 붙여 주세요. '
    "계산기 워크북은 지금도 만들 수 있습니다.",
)


def idle(game: Game) -> list[str]:
    """The skills that can't come into a fight: those used outside one, and those that wait for the clock."""
    outside = [name for name, skill in game.skills.items() if skill.details.get(words.USABLE) == words.OUTSIDE]
    waiting = [name for name, rule in own_rules_of(game).items() if rule.when]
    moments = {name: {moment.what for moment in own_rules_of(game)[name].when} for name in waiting}
    return [*outside, *(name for name in waiting if moments[name] <= _NEVER_IN_A_FIGHT)]


def hiding_a_secret(game: Game) -> list[str]:
    """The skills and items that whisper something or wait for a password, and those that the replies answer."""
    own_rules = game.find_part(OwnRules)
    quoted = set(own_rules.script.lexicon.value_words) if own_rules else set()
    passwords = quoted - {*game.board.zones, *game.roster, *game.factions}
    rows = (*game.setup.skills, *game.setup.items)
    found = [row[terms.NAME] for row in rows if passwords.intersection(quoted_words(" ".join(row.texts.values())))]
    for name, rule in own_rules_of(game).items():
        whispers = any(isinstance(line.does, Command) and line.does.word == words.REVEAL for line in rule.changes)
        if whispers and not rule.when:  # a trigger loses only that line
            found.append(name)
    return [*found, *(each.name for each in (*game.skills.values(), *game.items.values()) if each.has_replies)]


def reading_hidden_zones(game: Game, whole: FightRules, rules: FightRules) -> list[str]:
    """The skills and items that would misread the page's map, on which a cell that was left out looks blank.

    One that asks for a public kind by name is right all the same, and one that names a hidden kind can't be read.
    """
    shown = rules.rows(terms.MAP)
    gone = [each for name, cells in whole.rows(terms.MAP).items() for each in without(cells, *shown[name]).items()]
    keys = {key for key, text in gone if key != terms.KIND or text in (*game.factions, *game.roster)}
    return [name for name, rule in own_rules_of(game).items() if keys & {each.quantity.key for each in rule.names}]


def own_rules_of(game: Game) -> Mapping[str, OwnRule]:
    own_rules = game.find_part(OwnRules)
    return own_rules.script.rules if own_rules else {}


def without_actions(rules: FightRules, names: Sequence[str]) -> FightRules:
    for table in (terms.SKILLS, terms.ITEMS):
        rules = rules.with_rows(table, {name: cells for name, cells in rules.rows(table).items() if name not in names})
    return rules


def is_reaction(campaign: Campaign, row: TableRow) -> bool:
    """Whether attacks wait for it. In the built-in systems they wait for an answer, whatever the skills."""
    return campaign.system.key == "custom" and row[terms.EFFECT] in vocabulary.ANSWERS


def with_unlisted_reaction(rules: FightRules, campaign: Campaign) -> FightRules:
    """Where a runner may have a reaction that isn't in the rules, everybody is asked, so as not to tell who has it."""
    for table in (terms.SKILLS, terms.ITEMS):
        for row in campaign.rows_of(table):
            is_gone = row[terms.NAME] not in rules.rows(table)
            if is_gone and is_reaction(campaign, row) and not is_for_few(campaign, row, or_personal=False):
                cells: Cells = {terms.EFFECT: terms.GUARD, terms.AMOUNT: "0", terms.SECRET: "yes"}
                return rules.with_rows(terms.SKILLS, {**rules.rows(terms.SKILLS), UNLISTED_REACTION: cells})
    return rules


def readable(rules: FightRules, campaign: Campaign) -> FightRules:
    """The rules without each row and derived stat that names something which they don't have.

    Any other such setting is a `CampaignError`, since its default would give other numbers.
    """
    while True:
        rules = _tidied(rules, campaign)
        if not (problems := _problems(rules)):
            return rules
        if (fewer := _without_faults(rules, campaign, problems)) == rules:
            raise CampaignError(problems, rules.language)
        rules = fewer


def _problems(rules: FightRules) -> list[Problem]:
    try:
        rules.read()
    except CampaignError as error:
        return error.problems
    return []


def _without_faults(rules: FightRules, campaign: Campaign, problems: Sequence[Problem]) -> FightRules:
    """Settings go first, since a row may fail only because a setting does."""
    places = {problem.where for problem in problems}
    faulty = [key for key in rules.rows(terms.SETTINGS) if f"{terms.SETTINGS}, {key}" in places]
    if vocabulary.DERIVED in faulty:
        return _with_readable_derived_stats(rules)
    if faulty:
        raise CampaignError([campaign.settings.problem(key, NEEDS_A_SECRET) for key in faulty], rules.language)
    rows = {place.rpartition(", ")[0] for place in places}
    tables = (terms.SKILLS, terms.ITEMS)
    return without_actions(rules, [name for each in tables for name in rules.rows(each) if f"{each}, {name}" in rows])


def _with_readable_derived_stats(rules: FightRules) -> FightRules:
    key = vocabulary.DERIVED
    lines = _setting(rules, key).splitlines()

    def having(chosen: Sequence[str]) -> FightRules:
        text = "\n".join(line for line in lines if line in chosen)
        settings = without_settings(rules.tables, [key])[terms.SETTINGS]
        return rules.with_rows(terms.SETTINGS, {**settings, key: {terms.VALUE: text}} if text else settings)

    def can_add(line: str) -> bool:
        return all(problem.where != f"{terms.SETTINGS}, {key}" for problem in _problems(having([*kept, line])))

    kept: list[str] = []
    while more := [line for line in lines if line not in kept and can_add(line)]:
        kept += more
    return having(kept if len(kept) < len(lines) else ())


def _tidied(rules: FightRules, campaign: Campaign) -> FightRules:
    """The rules with no list or column naming what is gone, and with a stand-in for each group that they name."""
    actions = {squash(name) for table in (terms.SKILLS, terms.ITEMS) for name in rules.rows(table)}
    names = [squash(row[terms.NAME]) for row in (*campaign.skills, *campaign.items)]
    gone = set(names) - actions
    unlisted = [UNLISTED_REACTION] if UNLISTED_REACTION in rules.rows(terms.SKILLS) else []

    def tidy(cells: Cells, key: str, instead: Sequence[str] = (), if_none: str = "") -> Cells:
        listed = split_list(cells.get(key, ""))
        kept = [each for each in listed if gone.isdisjoint({squash(each), squash(_COUNT.sub("", each))})]
        return cells if len(kept) == len(listed) else {**cells, key: ", ".join([*kept, *instead]) or if_none}

    def tidy_action(cells: Cells) -> Cells:
        cells = tidy(tidy(cells, _OPPOSES), vocabulary.REACTIONS, unlisted, vocabulary.NONE)
        if (shared := squash(cells.get(words.SHARES, ""))) in gone:  # any other word groups them as well
            cells = {**cells, words.SHARES: f"{STAND_IN}{names.index(shared)}"}
        return cells

    for table in (terms.SKILLS, terms.ITEMS):
        rules = rules.with_rows(table, {name: tidy_action(cells) for name, cells in rules.rows(table).items()})
    counters = _counter_names(campaign.settings.get(words.COUNTERS)) - _counter_names(_setting(rules, words.COUNTERS))
    roster = {name: without(tidy(cells, terms.ITEMS), *counters) for name, cells in rules.rows(terms.ROSTER).items()}
    rules = rules.with_rows(terms.ROSTER, roster)
    return rules._replace(stand_ins=[] if roster else _stand_ins(rules, campaign))


def _setting(rules: FightRules, key: str) -> str:
    return rules.rows(terms.SETTINGS).get(key, {}).get(terms.VALUE, "")


def _counter_names(text: str | None) -> set[str]:
    return {each.name for each in read_counters(text)}


def _stand_ins(rules: FightRules, campaign: Campaign) -> list[Cells]:
    """One for each of the runners' factions and classes whose name is written in the rules anyway."""
    written = squash(" ".join(text for rows in rules.tables.values() for c in rows.values() for text in c.values()))
    runners = [row for row in campaign.roster if not is_of_staff(row)]
    needed = {str(field.key): "-" for field in campaign.system.tables[terms.ROSTER][1:] if field.required}
    if not campaign.system.tailor:  # nothing in such a system's rules can name a group
        return []
    groups = [(key, row[key]) for key in (terms.FACTION, class_key(campaign)) if key for row in runners if row[key]]
    return [needed | {str(key): str(name)} for key, name in dict.fromkeys(groups) if squash(name) in written]

"""Which of an organiser's rules a battle tab follows. It is made only if no other rule could change a fight.

A row that only acts when somebody asks for it needn't be followed, if the tab doesn't list it: the tab then refuses it.
That goes for items, for what is done outside a battle, and for the actions that runners may not know of.
"""

from collections.abc import Iterator, Set

from jeongsan import limits
from jeongsan.battle.followed import COLUMN, SETTING, unfollowed_columns, unfollowed_settings
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import ORDER_BY_WORD, Order
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.formula.bounds import Bounds
from jeongsan.own_rules import words as own
from jeongsan.own_rules.lexicon import ANY
from jeongsan.own_rules.rule import Assignment, ChangeLine, Requirement
from jeongsan.parts.purse import CURRENCY
from jeongsan.systems.custom import switches
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.checking import rulebook_of
from jeongsan.systems.custom.procedure import range_of
from jeongsan.systems.custom.rulebook import OwnAction, Rulebook
from jeongsan.wording import Text, fold, squash

_SETTINGS = (
    *(words.STATS, words.LOOKUPS, words.DERIVED, terms.DEFAULT_HP, words.POOL, words.DEFAULT_POOL, words.REGAIN),
    *(words.TURNS, words.SPEED, words.ORDER, words.DAMAGE, words.SHIELDS_ADD, own.COUNTERS),
    *(words.ON_FALL, words.ON_VICTORY, words.HP_BANDS, own.CLASSES),  # which are only wording
    *(own.ROSTER_REQUIRES, *switches.KEYS, CURRENCY.key),  # the clock, the map and money are outside a fight
)
_ORDERS = (Order.ONE_BY_ONE, Order.SPEED, Order.TOGETHER)
_OF_ANY_ROW = (terms.NAME, terms.EFFECT, terms.OWNER, words.FORMULAS, terms.AMOUNT, words.ON_SUCCESS, terms.SECRET)
_OF_A_CONDITION = (*_OF_ANY_ROW, own.DURATION, own.SKIPS, own.TAGS)
_OF_AN_ACTION = (
    *(*_OF_ANY_ROW, words.SUCCESS, words.CRITICAL, words.LIKE, terms.AREA, words.SELF, own.TARGETS, words.USABLE),
    *(terms.COST, words.COOLDOWN, terms.USES, words.REACTIONS, words.COUNTER, words.INFLICTS, words.INFLICTS_IF),
    *(own.REQUIRES, own.CHANGES, words.ON_FAILURE, words.ON_CRITICAL),
)
_MOST_DICE = 20  # in one cell
_MOST_ACTIONS = 120

_TRIGGER = Text(
    "{name} is a trigger, which its formulas can't follow.", "발동 효과({name})는 수식으로 따를 수 없습니다."
)
_EQUIPMENT = Text("Its formulas can't tell who holds {name}.", "수식으로는 누가 {name:을/를} 가졌는지 알 수 없습니다.")
_UNLISTED_REACTION = Text(
    "The reaction {name} is an item, or isn't for every runner to know. With the roster, it has characters' own.",
    "반응 {name:은/는} 아이템이거나 모든 러너에게 알릴 수 없는 스킬입니다. 개인 스킬은 명단을 넣으면 들어갑니다.",
)
_FROM_OUTSIDE = Text(
    "The condition {name} can be given outside a battle, so a fighter may begin with it.",
    "{name} 상태는 전투 밖에서도 걸릴 수 있어, 시작할 때 누가 걸려 있는지 알 수 없습니다.",
)
_HIDDEN_CONDITION = Text("{name} gives or reads a secret condition.", "{name:이/가} 비공개 상태를 걸거나 읽습니다.")
_TOO_LARGE = Text("{name} has over {most} dice.", "{name}의 다이스가 {most}개를 넘습니다.")
_TOO_MANY = Text("There are over {most} actions and reactions.", "행동과 반응이 {most}개를 넘습니다.")
_SAME_NAME = Text("{name} reads as another action's name.", "{name:은/는} 다른 행동의 이름과 구별되지 않습니다.")


def listed_actions(setup: Setup, hidden: Set[str] = frozenset()) -> list[OwnAction]:
    """The actions and reactions that a battle tab offers."""
    actions = rulebook_of(setup).actions.values()
    return [a for a in actions if not (a.is_item or a.rule.when or a.usable == words.OUTSIDE or a.name in hidden)]


def unfollowed(setup: Setup, hidden: Set[str] = frozenset()) -> Iterator[Text]:
    """A sentence for each rule that keeps a battle tab from being exact. It may name a `hidden` row."""
    rulebook, listed = rulebook_of(setup), listed_actions(setup, hidden)
    yield from unfollowed_settings(setup, _SETTINGS)
    if ORDER_BY_WORD[setup.settings[words.TURNS]] not in _ORDERS:
        yield SETTING(key=words.TURNS)
    yield from (_EQUIPMENT(name=name) for name in rulebook.equipment)
    for action in rulebook.actions.values():
        if action.rule.when:
            yield _TRIGGER(name=action.name)
        elif action in listed:
            yield from _of_action(setup, rulebook, action, hidden)
        elif action.answers:
            yield _UNLISTED_REACTION(name=action.name)
    for row in setup.skills:
        if row[terms.NAME] in rulebook.conditions:
            yield from _of_condition(setup, rulebook, row)
    if len(listed) > _MOST_ACTIONS:
        yield _TOO_MANY(most=_MOST_ACTIONS)
    taken = [fold(spelling) for verb in (terms.PASS, terms.ADJUST) for spelling in verb.spellings]
    taken += [fold(action.name) for action in listed]
    yield from (_SAME_NAME(name=action.name) for action in listed if taken.count(fold(action.name)) > 1)


def is_plain(setup: Setup) -> bool:
    """Whether a campaign is nothing but a battle, in which actions only roll and take their effect."""
    actions = rulebook_of(setup).actions.values()
    switched_on = any(setup.settings[f.key] != f.read("") for f in setup.system.settings if f.key in switches.KEYS)
    if switched_on or setup.map or setup.items or any(unfollowed(setup)) or len(listed_actions(setup)) < len(actions):
        return False
    return not any(each.rule.requires or each.rule.changes or each.effect == words.OTHER for each in actions)


def changing_numbers(rulebook: Rulebook) -> set[str]:
    """A fighter's numbers that can change in a battle."""
    changing: set[str] = {terms.TURN, words.SHIELD, *(pool.current for pool in rulebook.stats.pools)}
    changing.update(rulebook.conditions, *(action.assigned for action in rulebook.actions.values()))
    for name, stat in rulebook.computed_stats.items():
        if stat.changes or (stat.formula and changing & set(stat.formula.names)):
            changing.add(name)
    return changing


def _of_condition(setup: Setup, rulebook: Rulebook, row: TableRow) -> Iterator[Text]:
    name = row[terms.NAME]
    yield from unfollowed_columns(setup, row, _OF_A_CONDITION)
    if not rulebook.conditions[name].is_simple:
        yield COLUMN(key=own.DURATION, name=name)
    outside = (each for each in rulebook.actions.values() if each.usable != terms.BATTLE)
    by_a_reply = any(squash(name) in squash(reply[own.CHANGES] or "") for reply in setup.replies)
    if by_a_reply or any(name in each.inflicts or name in each.assigned for each in outside):
        yield _FROM_OUTSIDE(name=name)


def _of_action(setup: Setup, rulebook: Rulebook, action: OwnAction, hidden: Set[str]) -> Iterator[Text]:
    """The rule is checked as well as the cells, since a row may have its rule from another that it is `like`."""
    yield from unfollowed_columns(setup, action.details, _OF_AN_ACTION)
    rule, aim = action.rule, action.aim
    usual_sides = [(own.ENEMIES,)] if action.hostile else [(own.ALLIES,), (own.SELF,)]
    on_usual_side = len(aim.sides) == 1 if action.effect == words.OTHER else aim.sides in usual_sides
    follows = {
        own.TARGETS: on_usual_side and aim.most == 1 and not (aim.fallen or rule.picks_target),
        terms.AREA: not action.takes_party,
        words.FORMULAS: not (action.reads_more or action.is_opposed or rule.takes_value),
        terms.USES: action.uses_formula is None,
        # When turns are together, the engine has every action paid for before any reaction is chosen.
        terms.COST: not (rulebook.together and action.answers and action.cost),
        own.REQUIRES: all(_follows_test(rulebook, action, each) for each in rule.requires),
        own.CHANGES: all(_follows_change(setup, rulebook, action, each) for each in rule.changes),
    }
    yield from (COLUMN(key=key, name=action.name) for key, is_followed in follows.items() if not is_followed)
    if not hidden.isdisjoint([*action.inflicts, *(name.quantity.key for name in rule.names)]):
        yield _HIDDEN_CONDITION(name=action.name)
    if len(action.procedure.sides) > _MOST_DICE:
        yield _TOO_LARGE(name=action.name, most=_MOST_DICE)


def _known(rulebook: Rulebook) -> set[str]:
    """The numbers that a battle tab has of each fighter."""
    return {*rulebook.stats.names(), words.SHIELD, *rulebook.conditions}


def _follows_test(rulebook: Rulebook, action: OwnAction, requirement: Requirement) -> bool:
    """Whether a battle tab can test a requirement.

    When turns are together, the engine tests it as the action is declared. A tab sees only the settling, by when a
    number may have changed.
    """
    names = {name.removeprefix(words.TARGET) for name in requirement.test.names}
    if rulebook.together and names & changing_numbers(rulebook) - {terms.TURN}:
        return False
    return names <= _known(rulebook) and not (action.answers and requirement.of_target)


def _follows_change(setup: Setup, rulebook: Rulebook, action: OwnAction, line: ChangeLine) -> bool:
    """Whether a battle tab can make a change.

    It must have no dice. It only says something, or sets a number of the actor or the target from no changing number
    of the other. No maximum depends on that number, and the engine couldn't refuse the action for it.
    """
    if not isinstance(line.does, Assignment):
        return line.does.message is not None and not any(test.sides for test in line.tests)
    changed, formulas, stats = line.does.name, [line.does.formula, *line.tests], rulebook.stats
    names = {name for formula in formulas for name in formula.names} - {*action.results} | {changed.key}
    others = {name for name in names if name.startswith(words.TARGET) != changed.of_target}
    names, others = ({name.removeprefix(words.TARGET) for name in each} for each in (names, others))
    of_maximums = {pool.maximum for pool in stats.pools}
    of_maximums.update(*(getattr(setup.settings[pool.default], "names", ()) for pool in stats.pools))
    paid_early = rulebook.together and stats.pool is not None
    return (
        names <= _known(rulebook)
        and not any(formula.sides for formula in formulas)
        and not others & changing_numbers(rulebook) - {terms.TURN}
        and changed.quantity.key not in of_maximums
        and (changed.of_target or not (action.area or _may_be_refused(rulebook, action, line.does)))
        and not (rulebook.together and changed.quantity.key == terms.HP and _reads_a_pool(setup, rulebook))
        and not (paid_early and names & ({stats.pool and stats.pool.current} | set(rulebook.computed_stats)))
    )


def _reads_a_pool(setup: Setup, rulebook: Rulebook) -> bool:
    """Whether a formula reads a pool. In a round together it sees that as the round began, or as a change left it."""
    formulas = [formula for action in rulebook.actions.values() for formula in action.procedure.formulas.values()]
    for stat in rulebook.computed_stats.values():
        formulas += filter(None, (stat.formula, *(formula for _, formula in stat.changes)))
    names = {name for formula in (setup.settings[words.DAMAGE], *formulas) for name in formula.names}
    return any({pool.current, words.TARGET + pool.current} & names for pool in rulebook.stats.pools)


def _may_be_refused(rulebook: Rulebook, action: OwnAction, change: Assignment) -> bool:
    """Whether a change to one's own number might spend what one lacks, or buy what is at its limit (`Prices`)."""
    quantity = change.name.quantity
    if quantity.source not in ("counter", "field") or quantity.key == terms.HP:
        return False
    procedure = action.procedure
    ranges: dict[str, Bounds] = dict.fromkeys([*change.formula.names, *action.results], ANY)
    ranges |= {**rulebook.damage_ranges, words.DAMAGE: (0, limits.NUMBER)}
    if not action.answers:
        for name in procedure.order:
            ranges[name] = range_of(procedure.formulas[name], ranges)
    may_overspend = quantity.bounds[0] == 0 and range_of(change.formula, ranges)[0] < 0
    is_purchase = action.effect == words.OTHER and len(action.rule.changes) > 1
    return may_overspend or (is_purchase and quantity.bounds[1] < limits.NUMBER)

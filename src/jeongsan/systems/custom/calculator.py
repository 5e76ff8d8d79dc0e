"""The runners' calculator: the labels, columns and sizes of the battle that the organiser's tables declare."""

from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import Plan, add_battle
from jeongsan.calculator.quick import add_quick
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.checking import rulebook_of
from jeongsan.systems.custom.followed import listed_actions, unfollowed
from jeongsan.systems.custom.for_calculator.combat import CombatBuilder
from jeongsan.systems.custom.for_calculator.fighters import FighterFormulas
from jeongsan.systems.custom.quick import listed_rules, quick_tab
from jeongsan.systems.custom.quick.public import PublicRules
from jeongsan.systems.custom.rulebook import CustomCondition
from jeongsan.wording import Complaint, Term, Text

_LEAST_FIGHTERS, _MOST_FIGHTERS = 8, 24
_TURNS = 100
_CELLS_OF_A_LARGE_GAME = 400  # in each row. Its formulas would be far longer if there were fewer

_EXAMPLES = (Text("Red", "홍"), Text("Blue", "청"))
_TOGETHER = Text(
    "Once everybody has declared, type the round below, an action on each row, in the order that it is settled: "
    "{order}, and within each as in the roster. The line to paste appears here.",
    "모두 선언한 뒤에, 정산되는 순서대로 아래에 한 줄에 한 행동씩 적으세요: {order}. "
    "같은 효과끼리는 명단 순서입니다. 붙여 넣을 문장은 이 칸에 나옵니다.",
)
_OF_NPCS = Text(
    "Its formulas would give away what is only for NPCs: {what}.",
    "NPC에게만 해당하는 내용이 수식에 드러납니다: {what}.",
)
_ROSTER_HINT = Text("List them as in the battle row.", "전투를 열 때 적은 순서대로 적습니다.")


def build(book: Calculator) -> None:
    add_quick(quick_tab(book))
    add_battle(book, plan_for, unfollowed(book.whole_campaign, book.hidden))
    book.more_rules += listed_rules(book)


def plan_for(book: Calculator) -> Plan:
    campaign = book.whole_campaign
    rulebook, moves = rulebook_of(campaign), listed_actions(campaign, book.hidden)
    public = PublicRules(book)
    fighters = FighterFormulas(rulebook, campaign.settings, moves, campaign.roster, public.options)
    combat = CombatBuilder(fighters).combat()
    secrets = [each.source for each in fighters.steps.values() if not public.allows_words(each)]
    if secrets := [*secrets, *sorted(fighters.lookups_read & public.hidden)]:
        raise Complaint(_OF_NPCS(what=secrets[0]))
    conditions = [rulebook.conditions[name] for name in fighters.conditions]
    statuses: dict[Term | Text, str] = {
        Term(each.name): f"in_battle and {fighters.in_force(each.name)}" for each in conditions
    }
    most = min(max(_LEAST_FIGHTERS, len(campaign.roster) if book.with_roster else 0), _MOST_FIGHTERS)
    is_small = len(moves) <= 8 and not (rulebook.together or combat.round_begins or any(move.area for move in moves))
    return Plan(
        combat=combat,
        given=fighters.steps,
        columns=fighters.columns(),
        pools=fighters.pools,
        per_fighter=fighters.fixed,
        roster_row=fighters.roster_row,
        roster_hint=_ROSTER_HINT,
        examples=[fighters.example(name) for name in _EXAMPLES],
        statuses=statuses,
        amounts={words.SHIELD: "in_battle * shield"} if words.SHIELD in combat.state else {},
        hint=_TOGETHER(order=campaign.settings[words.ORDER]) if rulebook.together else None,
        rows=2 * _TURNS if any(move.answers for move in moves) else _TURNS,
        fighters=most,
        reach=most - 1,
        lost_turns=_lost_turns(conditions),
        most_cells=Plan.most_cells if is_small else _CELLS_OF_A_LARGE_GAME,
    )


def _lost_turns(conditions: list[CustomCondition]) -> int:
    """How many turns in a row may be lost before anybody acts."""
    if any(each.skips for each in conditions):
        return 4
    return 1 if any(each.tick for each in conditions) else 0  # a tick may fell whoever is next

"""A fighter's numbers on the quick tab: what is asked for, and the stats that follow from it."""

from collections.abc import Callable, Iterator
from functools import partial

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import ATTACKER, CannotFollow, QuickTab, wording
from jeongsan.calculator.quick.inputs import Fighter
from jeongsan.calculator.quick.own_rules import Change, ask_stacks, changed, within
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, DecimalNumber, Field, Number
from jeongsan.formula.ratios import Ratio
from jeongsan.own_rules import words as own
from jeongsan.systems.custom.declarations import Stat
from jeongsan.systems.custom.quick.public import PublicRules
from jeongsan.wording import Term, Text, squash

_NONE = Term("(none)", "(없음)")
_WITHOUT_CONDITIONS = Text(
    "As it is now, without what conditions do to it.", "상태의 효과를 빼고, 지금의 값을 적습니다."
)
_WITH_CONDITIONS = Text(
    "With all that conditions do to it, as [status] shows it.",
    "[상태]에 나오는 대로, 상태의 효과까지 반영한 값을 적습니다.",
)
_NOW = Text("{stat} now", "현재 {stat}")
_AS_THE_TURN_BEGAN = Text("In their own turn, as it was when the turn began.", "자기 턴에는 턴을 시작할 때의 값입니다.")
_CARRIED = Text("How many they carry.", "가지고 있는 개수.")
_WORD = Text("As in the roster.", "명단에 적은 대로.")


def fighters_to_pick(book: Calculator, public: PublicRules) -> Iterator[Fighter]:
    """The runners, with those of their stats that no rule changes for good. The rest is asked for."""
    stats, changing = public.rulebook.stats, _assigned(public)
    fixed = [each.name for each in stats.numbers if each.name not in changing and not _is_veiled(public, each.name)]
    for row in book.campaign.roster:
        held = {str(column): row[column] or _NONE for column in stats.choices}
        yield {**{key: row.get(key) for key in (terms.NAME, terms.ALIASES, *fixed)}, **held}


def _assigned(public: PublicRules) -> set[str]:
    """The stats that some rule may set, which for a reply is any that its changes mention."""
    in_replies = squash(" ".join(str(reply[own.CHANGES] or "") for reply in public.campaign.replies))
    mentioned = {each.name for each in public.rulebook.stats.numbers if squash(each.name) in in_replies}
    return {*mentioned, *(name for action in public.rulebook.actions.values() for name in action.assigned)}


def _is_veiled(public: PublicRules, stat: Term) -> bool:
    """Whether a condition changes a stat in a way that can't be shown."""
    computed = public.rulebook.computed_stats.get(stat)
    changes = computed.changes if computed else ()
    return any(condition in public.hidden or not public.allows(change) for condition, change in changes)


class FighterNumbers:
    """`sums` has each name by which a formula reads one side. Any other can't be followed."""

    def __init__(self, tab: QuickTab, side: int, public: PublicRules, turn: Ratio) -> None:
        self.tab, self.side, self.public = tab, side, public
        self.sums = sums = tab.sums(wording.SIDES[side], with_settings=False).let(turn=turn)
        rulebook, stats = public.rulebook, public.rulebook.stats
        self._has_decimals = any(
            row[each.name].denominator > 1 for row in public.campaign.roster for each in stats.numbers
        )
        self._changing = _assigned(public)
        self._basic = {stat.name: self._ask_stat(stat) for stat in stats.numbers if stat.name not in public.hidden}
        self._ask_words()
        most = {row[terms.NAME]: row[own.STACKS] for row in public.campaign.skills}
        self._most_stacks = {name: most[name] for name in public.conditions}
        sums.given |= {name: ask_stacks(tab, side, name, limit) for name, limit in self._most_stacks.items()}
        sums.given |= self._basic | {name: partial(self._computed, name) for name in rulebook.computed_stats}

        # A cost is paid, and an item used up, before the formulas are read under some turns, and after under others.
        paid = [each for each in public.actions if each.effect == terms.DAMAGE and side == ATTACKER]
        used_up = {each.name for each in public.actions if each.effect == terms.DAMAGE or each.answers}
        for item in public.items:
            if item not in used_up:
                sums.given[item] = tab.ask(side, Field(Term(item), Number(), _CARRIED))
        for current, maximum, _ in stats.pools:
            if current == terms.HP or not any(each.cost for each in paid):
                sums.given[current] = tab.ask(side, Field(current, Number(), _AS_THE_TURN_BEGAN))
            sums.given[maximum] = tab.ask(side, Field(maximum, Number(1), _WORD))

    def _ask_stat(self, stat: Stat) -> Ratio:
        is_counter = stat.name in self.public.rulebook.stats.counters
        is_veiled = _is_veiled(self.public, stat.name)
        has_decimals = (self._has_decimals and not is_counter) or is_veiled
        kind = (DecimalNumber if has_decimals else Number)(stat.low, stat.high, ("%",))
        if is_veiled:
            key = Term(*(_NOW(stat=stat.name).say(language) for language in ("en", "ko")))
            return self.tab.ask(self.side, Field(key, kind, _WITH_CONDITIONS))
        starts_at_0 = is_counter and not any(row[stat.name] for row in self.public.campaign.roster)
        is_always_0 = starts_at_0 and stat.name not in self._changing
        return self.tab.ask(self.side, Field(stat.name, kind, _WITHOUT_CONDITIONS, "0" if is_always_0 else ""))

    def _ask_words(self) -> None:
        stats = self.public.rulebook.stats
        for column in stats.choices:
            options = [*self.public.options(column), _NONE]
            place = self.tab.ask(self.side, Field(column, Choice(*options), _WORD))
            for lookup in (each for each in stats.lookups if each.column == column):
                numbers = [lookup.table.get(each, 0) for each in options]
                value = self._basic[lookup.name] = self.tab.entry(self.sums.label(lookup.name), numbers, place.top)
                if lookup.name is terms.CLASS:
                    self.tab.cells.as_words[value.top] = self.tab.input_of(place).used

    def _computed(self, name: Term) -> Ratio:
        """A stat that is derived, or that conditions change."""
        formula, changes, limit = self.public.rulebook.computed_stats[name]
        if _is_veiled(self.public, name):
            if name not in self._basic or all(stat.name != name for stat in self.public.rulebook.stats.numbers):
                raise CannotFollow
            return self._basic[name]  # it is asked for as it is now
        if formula and self.public.allows(formula):
            value = self.sums.row(self.sums.label(name), formula, tree=within(formula.tree, limit))
        elif not formula and name in self._basic:
            value = self._basic[name]
        else:
            raise CannotFollow
        for condition, change in changes:
            stacks = self.sums[condition], self._most_stacks[condition]
            value = changed(self.sums, name, value, Change(condition, change, *stacks, limit))
        return value

    def as_given(self, prefix: str = "") -> dict[str, Callable[[], Ratio]]:
        """Every name, for an action's formulas to read."""
        return {prefix + name: partial(self.sums.__getitem__, name) for name in self.sums.given}

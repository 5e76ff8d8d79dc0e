"""Rules that name a secret, rewritten as they apply to fighters who have none.

A secret condition, item or counter is 0, nobody has an NPC's name, class or faction, and no zone is of a hidden kind.
"""

from collections.abc import Iterator
from contextlib import suppress

from jeongsan.calculator.discretion import npcs_words
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.edits import Cells
from jeongsan.engine.schema.kinds import split_lines, without_thousands
from jeongsan.fight.rules import class_key, without
from jeongsan.formula import Formula, FormulaError
from jeongsan.formula.change import split_change
from jeongsan.formula.grammar import quoted_words, tokens
from jeongsan.formula.settling import joined, settled, source_of
from jeongsan.formula.tree import Binary, Constant, Name, Node, is_test
from jeongsan.formula.word_table import WordTable
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import condition_rows, read_counters
from jeongsan.systems.custom import vocabulary
from jeongsan.systems.custom.declarations import read_lookups, split_named
from jeongsan.wording import fold, spells, squash

_TARGETS_HP = Name(f"{words.TARGET}.{terms.HP}")
_ONE_FORMULA = (
    *(words.SUCCESS, terms.AMOUNT, vocabulary.CRITICAL, words.INFLICTS_IF, vocabulary.COUNTER, terms.USES),
    *(words.PREFERS, words.TARGET_WEIGHT),
)
_FORMULA_SETTINGS = (
    *(terms.DEFAULT_HP, vocabulary.DEFAULT_POOL, vocabulary.SPEED, vocabulary.SPEED_TIES, vocabulary.DAMAGE),
    *(vocabulary.POINTS_PER_TURN, vocabulary.OUT_IF, vocabulary.WINS_IF, vocabulary.DECIDED_BY),
)


class Lacking:
    """What `campaign` has and its `public` form hasn't."""

    def __init__(self, campaign: Campaign, public: Campaign) -> None:
        self._numbers = set(_countable(campaign)) - set(_countable(public))
        self.counted_as_0: list[str] = []  # those that the rules read so far have named
        columns = {terms.NAME: terms.NAME, terms.FACTION: terms.FACTION, terms.CLASS: class_key(campaign) or ""}
        self._npcs_words = {key: set(map(fold, npcs_words(campaign, column))) for key, column in columns.items()}
        self._npcs = set(map(squash, npcs_words(campaign, terms.NAME)))
        rows = (*campaign.skills, *campaign.items)
        self._borrowed_from = {squash(row.get(words.LIKE) or "") for row in rows}
        kinds = {fold(row.get(terms.KIND) or "") for row in campaign.map}
        hidden = kinds - {"", *map(fold, campaign.settings[fields.PUBLIC_KINDS.key])}
        self._kinds = hidden if hidden != kinds else set()  # or else nobody could stand on ordinary ground

    def lacks(self, name: str) -> bool:
        """Whether a name in a formula is a secret number, and not an NPC's own."""
        first, *_ = path = name.split(".")
        return squash(path[-1]) in self._numbers and (len(path) == 1 or squash(first) not in self._npcs)

    def setting(self, key: str, text: str) -> str:
        if key == vocabulary.DERIVED:
            return "\n".join(map(self._named, split_lines(text)))
        return source_of(tree) if key in _FORMULA_SETTINGS and (tree := self._settled(text)) else text

    def can_use(self, cells: Cells) -> bool:
        """Whether a row's `requires` can hold."""
        return all(self.can_hold(line.partition(":")[0]) for line in split_lines(cells.get(words.REQUIRES, "")))

    def can_hold(self, test: str) -> bool:
        return self._settled(test) != Constant(0)

    def row(self, name: str, cells: Cells) -> Cells:
        """A row of the skills or items. One that still names a secret then can't be read."""
        by_line = {
            words.REQUIRES: self._requirement,
            words.CHANGES: self._change,
            words.FORMULAS: self._assignment if cells.get(terms.EFFECT) == words.CONDITION else self._named,
        }
        rewritten = {key: self._formula(text) if key in _ONE_FORMULA else text for key, text in cells.items()}
        for key in by_line.keys() & cells.keys():
            if (lines := list(map(by_line[key], typed := split_lines(cells[key])))) != typed:
                rewritten[key] = "\n".join(lines)
        if not self.can_hold(cells.get(words.INFLICTS_IF, "")):
            is_linked = words.LIKE in cells or squash(name) in self._borrowed_from  # and so shares those cells
            return rewritten if is_linked else without(rewritten, words.INFLICTS, words.INFLICTS_IF)
        return rewritten

    # A line of a cell.

    def _requirement(self, line: str) -> str:
        """Its refusal goes with the secret, of which it may well speak."""
        test = line.partition(":")[0]
        return line if (new := self._formula(test)) == test else new

    def _change(self, line: str) -> str:
        *tests, change = line.split(":")
        parts = split_change(change)
        only_removes = parts and self.lacks(parts.name) and parts.new_value == "0"
        if only_removes or not all(map(self.can_hold, tests)):
            return idle_change(line)
        return ":".join([*map(self._formula, tests), self._assignment(change)])

    def _assignment(self, line: str) -> str:
        change = split_change(line)
        if not change or (new := self._formula(change.new_value)) == change.new_value:
            return line
        return f"{change.name} = {new}"

    def _named(self, line: str) -> str:
        name, formula = split_named(line) or ("", "")
        return line if (new := self._formula(formula)) == formula else f"{name} = {new}"

    # A formula.

    def _formula(self, text: str) -> str:
        """If it named the target, it still does, since that decides whom it is worked out for, and how often."""
        if not (tree := self._settled(text)):
            return text
        if _names_target(text) and not _names_target(source_of(tree)):
            if is_test(_parsed(text)) or is_test(tree):  # which mustn't look as if it always held
                tree = joined("!=", tree, joined("-", _TARGETS_HP, _TARGETS_HP))
            else:
                tree = joined("+", tree, joined("*", Constant(0), _TARGETS_HP))
        return source_of(tree)

    def _settled(self, text: str) -> Node | None:
        """None if the text names no secret, or is no formula."""
        with suppress(FormulaError):
            if (tree := settled(original := _parsed(text), self._value_of)) != original:
                return tree
        return None

    def _value_of(self, node: Node) -> int | None:
        match node:
            case Name(key) if self.lacks(key):
                self.counted_as_0.append(key.rpartition(".")[2])
                return 0
            case Binary("=" | "!=" as sign, Name(key), Constant(_, word)) | Binary(
                "=" | "!=" as sign, Constant(_, word), Name(key)
            ) if self._is_never(key, fold(word)):
                return int(sign == "!=")
        return None

    def _is_never(self, name: str, word: str) -> bool:
        whose, _, what = name.rpartition(".")
        if spells(what, terms.KIND):
            return word in self._kinds
        is_a_fighter = not whose or spells(whose, words.TARGET) or spells(whose, words.SELF)
        return is_a_fighter and any(spells(what, key) and word in theirs for key, theirs in self._npcs_words.items())


def _parsed(text: str) -> Node:
    return Formula(without_thousands(text), None, WordTable(quoted_words(text))).tree


def idle_change(line: str) -> str:
    """A line of `changes` that is never made, to stand in the place of one.

    A blank cell would borrow that of the row that it is `like`, and a row must name its target to have one.
    """
    hp = _TARGETS_HP.key if _names_target(line) else terms.HP
    return f"0: {hp} = {hp}"


def _names_target(text: str) -> bool:
    names = (token.text for token in tokens(text, with_words=True) if token.kind == "name")
    return any(spells(name.partition(".")[0], words.TARGET) for name in names)


def _countable(campaign: Campaign) -> Iterator[str]:
    """The names that are 0 for whoever hasn't the thing: conditions, their tags, items, counters and lookups."""
    names = [row[terms.NAME] for row in (*condition_rows(campaign), *campaign.items)]
    names += [tag for row in condition_rows(campaign) for tag in row.get(words.TAGS) or ()]
    names += [each.name for each in read_counters(campaign.settings.get(words.COUNTERS))]
    names += [each.name for each in read_lookups(campaign.settings.get(vocabulary.LOOKUPS) or "")]
    return map(squash, names)

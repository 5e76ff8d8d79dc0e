"""Which of an organiser's names and formulas a file for runners may show. Whatever isn't listed here, it may not."""

from collections.abc import Container

from jeongsan.calculator import Calculator
from jeongsan.calculator.discretion import clues, npcs_words, public_classes
from jeongsan.engine.schema import terms
from jeongsan.formula import Formula
from jeongsan.formula.grammar import quoted_words
from jeongsan.own_rules import words as own
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.checking import rulebook_of
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.wording import Term, fold

_OF_THE_BLOW = (words.INCOMING, words.BLOCKED, words.IS_CRITICAL)


class PublicRules:
    def __init__(self, book: Calculator) -> None:
        self.campaign = campaign = book.whole_campaign
        self.rulebook = rulebook = rulebook_of(campaign)
        of_npcs = (each.name for each in rulebook.stats.lookups if not self.options(each.column))
        self.hidden = book.hidden | clues(campaign, book.hidden) | set(of_npcs)
        self.conditions = [name for name in rulebook.conditions if name not in self.hidden]
        self.items = [row[terms.NAME] for row in campaign.items if row[terms.NAME] not in self.hidden]
        self._names = {*rulebook.stats.names(), *self.conditions, *self.items, own.DISTANCE} - self.hidden
        self._classes = set(map(fold, public_classes(campaign)))

    @property
    def actions(self) -> list[OwnAction]:
        """Those that a runner may choose in a battle."""
        actions = (each for each in self.rulebook.actions.values() if each.name not in self.hidden)
        return [each for each in actions if not each.rule.when and each.usable != words.OUTSIDE]

    def allows(self, formula: Formula, results: Container[str] = ()) -> bool:
        """Whether a formula names only the two fighters' public numbers, runners' classes, and the `results`."""
        names = (name.removeprefix(words.TARGET) for name in formula.names)
        knows_names = all(name in self._names or name in results or name in _OF_THE_BLOW for name in names)
        return knows_names and self.allows_words(formula)

    def allows_words(self, formula: Formula) -> bool:
        """Whether a formula quotes only runners' classes."""
        return self._classes.issuperset(map(fold, quoted_words(formula.source)))

    def options(self, column: Term) -> list[Term]:
        """The words that a column of the roster may hold, without those that only NPCs have."""
        of_npcs = npcs_words(self.campaign, column)
        return [each for each in self.rulebook.stats.choices[column] if each not in of_npcs]

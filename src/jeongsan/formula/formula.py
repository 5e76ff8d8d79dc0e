"""A parsed formula, with its total, its working and its bounds."""

from collections.abc import Callable, Container, Iterable, Mapping
from copy import copy
from functools import cached_property
from math import floor
from random import random

from jeongsan.formula import grammar
from jeongsan.formula.arithmetic import Exact, simplest
from jeongsan.formula.bounds import Bounds, MayDivideByZero, bounds
from jeongsan.formula.evaluator import DieFaces, Evaluator, NameValues, evaluator, look_up
from jeongsan.formula.tree import (
    Constant,
    Dice,
    FormulaError,
    FunctionCall,
    Name,
    Node,
    children,
    is_a_question,
    is_test,
    is_whole,
    renamed,
    walk,
    with_children,
)
from jeongsan.formula.word_table import WordTable
from jeongsan.formula.working import Explain, WorkingPiece, Writer, equation, pieces, with_rounding, with_texts, writer
from jeongsan.wording import Language, Text, clean, digits, say, spelling_index, squash

_MAY_DIVIDE_BY_ZERO = Text(
    "This can divide by zero. Write the divisor as max(1, ...).",
    "0으로 나누게 될 수 있습니다. 나누는 수를 max(1, ...)로 감싸 주세요.",
)
DIVIDED_BY_ZERO = Text("The formula divides by zero.", "수식에서 0으로 나누게 됩니다.")
_NO_VALUES: NameValues = {}


class Formula:
    """A formula that may use `names`, or any name if that is None, and may quote `words`.

    All its dice are always rolled, left to right, even in a branch not taken, so their number never varies.
    """

    def __init__(self, source: str, names: Iterable[str] | None = (), words: WordTable | None = None) -> None:
        self.source, self._brief = clean(source), False
        self._known = None if names is None else tuple(names)
        self.tree = grammar.parse(self.source, self._known, words)
        self._show = words.show if words else digits
        nodes = list(walk(self.tree))
        self.names = tuple(dict.fromkeys(node.key for node in nodes if isinstance(node, Name)))
        self.sides = tuple(node.sides for node in nodes if isinstance(node, Dice) for _ in range(node.number))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and (self.source, self.names) == (other.source, other.names)

    def __hash__(self) -> int:
        return hash(self.source)

    def __repr__(self) -> str:
        return f"Formula({self.source!r})"

    def __str__(self) -> str:
        return self.source

    @property
    def is_typed(self) -> bool:
        """Whether it was typed in a table. Only those formulas are limited to known names."""
        return self._known is not None

    def renamed(self, rename: Callable[[str], str]) -> "Formula":
        """A copy with other names, or numbers, in place of its names. Its `source` stays as it was typed."""
        return self._with_tree(renamed(self.tree, rename))

    def rounded_down(self) -> "Formula":
        """A copy that gives a whole number to whatever reads it, if its names are whole."""
        return self if is_whole(self.tree) else self._with_tree(FunctionCall("floor", (self.tree,), implied=True))

    def asks_for(self, name: str) -> bool:
        """Whether it tests that a name is a certain number or word, as `value = 4821` does."""
        return any(is_a_question(node, name) for node in walk(self.tree))

    def hiding_answers(self, name: str) -> "Formula":
        """A copy whose working has `?` for each number or word that it `asks_for`."""

        def hidden(node: Node) -> Node:
            parts = [hidden(each) for each in children(node)]
            if is_a_question(node, name):
                parts = [each._replace(shown="?") if isinstance(each, Constant) else each for each in parts]
            return with_children(node, parts)

        return self._with_tree(hidden(self.tree)) if self.asks_for(name) else self

    def with_brief_working(self) -> "Formula":
        """A copy whose working leaves out what changes nothing, such as `- 0` and `× 1`."""
        other = self._with_tree(self.tree)
        other._brief = True
        return other

    def _with_tree(self, tree: Node) -> "Formula":
        other = copy(self)
        for cached in ("_evaluator", "_writer"):
            vars(other).pop(cached, None)
        other.tree = tree
        other.names = tuple(dict.fromkeys(node.key for node in walk(tree) if isinstance(node, Name)))
        return other

    def fresh_faces(self) -> list[int]:
        """Rolls its dice at random, for a one-off roll. A campaign's dice are typed or seeded instead."""
        return [floor(random() * sides) + 1 for sides in self.sides]

    def exact(self, values: NameValues, faces: DieFaces = ()) -> Exact:
        """The formula's value, given the value of each name and the face of each die."""
        return simplest(self._evaluator(values, faces))

    def total(self, values: NameValues, faces: DieFaces = ()) -> int:
        """The value rounded down, for where it is finally used."""
        return floor(self._evaluator(values, faces))

    def holds(self, values: NameValues, faces: DieFaces = ()) -> bool:
        """Whether the formula is true as a test, which any number but 0 is."""
        return bool(self._evaluator(values, faces))

    def steps(self, values: NameValues, faces: DieFaces = (), explain: Explain | None = None) -> str:
        """The left side of the working."""
        return self._plain_equals(self._writer(values, faces, explain))

    def steps_showing(self, texts: Mapping[str, str], values: NameValues, faces: DieFaces = ()) -> str:
        """As `steps`, with these texts in place of some names' numbers."""
        write = writer(with_texts(self.outline(), texts), look_up, self._show)
        return self._plain_equals(write(values, faces, None))

    def _plain_equals(self, steps: str) -> str:
        """A test is shown with no total, so its `==` can be a plain `=`."""
        return steps.replace("==", "=") if "==" in steps and is_test(self.tree) else steps

    def working(self, values: NameValues = _NO_VALUES, faces: DieFaces = ()) -> str:
        """How its `total` comes about: `8+15 + 5×4 = 43`, `5 × 1.5 = 7.5 → 7`, or just a number."""
        exact = self.exact(values, faces)
        return with_rounding(self.equation(exact, values, faces), exact)

    def equation(self, result: Exact, values: NameValues, faces: DieFaces = ()) -> str:
        """The working of a result that isn't rounded here."""
        return equation(self._writer(values, faces, None), result, self._show)

    def outline(self, steps: Container[str] = ()) -> list[WorkingPiece]:
        """Its working, before the numbers are put in. `steps` has the names of the named formulas."""
        return pieces(self.tree, steps, self._brief)

    def bounds(self, names: Mapping[str, Bounds]) -> Bounds:
        """The least and greatest total, given each name's. Raises `FormulaError` if it can divide by zero."""
        try:
            return bounds(self.tree, names)
        except MayDivideByZero as danger:
            raise FormulaError(_MAY_DIVIDE_BY_ZERO, self.source, danger.position) from None

    def spelt(self, language: Language) -> str:
        """The source, with its names in that language."""
        known, source = spelling_index(self._known or ()), self.source
        for token in reversed(grammar.tokens(source)):
            if token.kind == "name" and squash(token.text) in known:
                name = say(known[squash(token.text)], language).replace(" ", "_")
                source = source[: token.start] + name + source[token.end :]
        return source

    @cached_property
    def _evaluator(self) -> Evaluator:
        return evaluator(self.tree)

    @cached_property
    def _writer(self) -> Writer[NameValues]:
        return writer(self.outline(), look_up, self._show)

"""The engine's named formulas as rows of the quick tab, each labelled with its name and its rule."""

from collections.abc import Callable, Mapping, Sequence

from jeongsan.battle.combat import Source
from jeongsan.calculator.battle.expressions import literal
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.cells import LONGEST_PART, TOKEN, RowGroup, TabCells
from jeongsan.engine.play.settings import setting_value
from jeongsan.formula import Formula
from jeongsan.formula.built_in import parsed
from jeongsan.formula.evaluator import evaluator
from jeongsan.formula.grammar import tokens
from jeongsan.formula.ratios import Ratio, constant
from jeongsan.formula.spreadsheet import SheetWriter
from jeongsan.formula.tree import Binary, Constant, Dice, FunctionCall, Name, Node, Unary, walk
from jeongsan.formula.working import Branch, Value, WorkingPiece
from jeongsan.wording import Term, Text, say

# A cell, a fixed number, a formula, or a function that makes the cell when it is first needed.
Given = Ratio | int | str | Formula | Callable[[], Ratio]


class CannotFollow(Exception):
    """A formula reads something that the tab doesn't have, so its number can't be shown."""


class Sums:
    """`sums[name]` is the cell of a name: one that is `given`, or else a setting or a named formula of the `rules`."""

    def __init__(
        self, cells: TabCells, rules: Mapping[str, object], labels: Mapping[str, Term], title: object = ""
    ) -> None:
        self.cells, self.rules, self.labels, self.title = cells, rules, labels, title
        self.given: dict[str, Given] = {}
        self.faces: dict[str, Sequence[str]] = {}  # the cells of the dice in each named formula
        self.gate = ""  # a cell that must be a number for any of these rows to be one
        self._known: dict[str, Ratio] = {}

    def let(self, /, **given: Given) -> "Sums":
        self.given |= given
        return self

    def __getitem__(self, name: str) -> Ratio:
        if name not in self._known:
            self._known[name] = self._find(name)
        return self._known[name]

    def _find(self, name: str) -> Ratio:
        if formula := self._formula(name):
            return self.row(self.label(name), formula, self.faces.get(name, ()))
        match self.given.get(name):
            case Ratio() as cell:
                return cell
            case int() as number:
                return Ratio(f"{number:d}")
            case make if callable(make):
                return make()
        if name.partition(".")[0] not in self.rules:
            raise CannotFollow
        return Ratio(self.cells.put(RowGroup.GIVEN, self._word(name), int(setting_value(self.rules, name))))

    def _formula(self, name: str) -> Formula | None:
        if name in self.given:
            given = self.given[name]
            return parsed(given) if isinstance(given, str | Formula) else None
        rule = self.rules[name] if name in self.rules else None  # noqa: SIM401, so that the read is noted
        return rule if isinstance(rule, Formula) else None

    def if_followed(self, name: str) -> Ratio | None:
        try:
            return self[name]
        except CannotFollow:
            return None

    def row(self, label: object, source: Source, faces: Sequence[str] = (), tree: Node | None = None) -> Ratio:
        """A row for a formula, or for a `tree` that is made of it. One that only picks a name needs none."""
        formula, writer, lazily = parsed(source), _RowWriter(self, label, faces), tree is None
        tree = self._pruned(tree or formula.tree)
        if isinstance(tree, Name) and not self.gate:
            return self[tree.key]
        described = f"{say(label, self.cells.language)} = {self._spelt(formula)}"
        if writer.is_whole(tree):
            text, needs = writer.lazily(tree) if lazily else [writer.at_once(tree)] * 2
            return Ratio(self.cells.step(described, text, [self.gate, *faces, needs]))
        exact = writer.exact(tree)
        return self.cells.fraction(described, exact, [self.gate, *faces, *exact])

    def whole(self, name: str) -> str:
        """The cell of a name, rounded down."""
        top, bottom = self[name]
        return top if bottom == "1" else self.cells.step(f"floor({self.label(name)})", f"INT({top}/{bottom})")

    def label(self, name: str) -> str:
        word = self._word(name)
        return say(wording.TITLED(title=self.title, what=word), self.cells.language) if self.title else word

    def _word(self, name: str) -> str:
        return say(self.labels.get(name, name), self.cells.language)

    def _spelt(self, formula: Formula) -> str:
        if formula.is_typed:
            return formula.spelt(self.cells.language)
        source = formula.source
        for token in reversed(tokens(source)):
            if token.kind == "name":
                source = source[: token.start] + self._word(token.text).replace(" ", "_") + source[token.end :]
        return source

    def decides(self, test: Node) -> bool | None:
        """Whether a test holds, if it reads only fixed numbers."""
        values = {each.key: self.given.get(each.key) for each in walk(test) if isinstance(each, Name)}
        fixed = {name: value for name, value in values.items() if isinstance(value, int)}
        if len(fixed) < len(values) or any(isinstance(each, Dice) for each in walk(test)):
            return None
        return bool(evaluator(test)(fixed, ()))

    def _pruned(self, node: Node) -> Node:
        """The tree without the branches that are never taken, whose names may have no meaning here."""
        match node:
            case FunctionCall("if", (test, then, otherwise)) if (holds := self.decides(test)) is not None:
                return self._pruned(then if holds else otherwise)
            case FunctionCall(_, arguments):
                return node._replace(arguments=tuple(map(self._pruned, arguments)))
            case Unary(_, operand):
                return node._replace(operand=self._pruned(operand))
            case Binary(_, left, right):
                return node._replace(left=self._pruned(left), right=self._pruned(right))
        return node

    # Workings.

    def working(self, name: str) -> str:
        """The cell of a text such as `8+15 + 5×4 = 43`."""
        value, label = self[name], wording.IN_WORDS(what=self.label(name))
        steps = self.cells.text(label, self._steps(name, label, value.top), value.top)
        return self.cells.text(label, f'IF({steps}={digits(value)}&"",{steps},{steps}&" = "&{digits(value)})', steps)

    def _steps(self, name: str, label: Text, once: str) -> str:
        formula = self._formula(name)
        if formula is None:
            return f'{digits(self[name])}&""'
        writer = _RowWriter(self, self.label(name), self.faces.get(name, ()))

        def written(outline: Sequence[WorkingPiece]) -> str:
            return self.cells.joined(label, map(piece, _with_texts_joined(outline)), once)

        def piece(each: WorkingPiece) -> str:
            match each:
                case Branch(test, then, otherwise) if (holds := self.decides(test)) is not None:
                    return written(then if holds else otherwise)
                case Branch(test, then, otherwise):
                    return f"IF({writer.condition(test)},{written(then)},{written(otherwise)})"
                case Value(Name(key), alone=True):
                    return self._steps(key, label, once)
                case Value(node):
                    number = writer.exact(node)
                    return self.cells.as_words.get(number.top) or digits(number)
            return literal(str(each))

        return written(formula.outline(self.rules)) + '&""'


def digits(number: Ratio) -> str:
    """A number for a text, to two decimal places at most."""
    return number.top if number.bottom == "1" else f"(TRUNC({number.top}*100/{number.bottom})/100)"


def _with_texts_joined(outline: Sequence[WorkingPiece]) -> list[WorkingPiece]:
    pieces: list[WorkingPiece] = []
    for each in outline:
        if pieces and isinstance(each, str) and isinstance(last := pieces[-1], str):
            pieces[-1] = last + each
        else:
            pieces.append(each)
    return pieces


class _RowWriter(SheetWriter):
    """Writes one row's formula, and gives each long part of it a row of its own."""

    def __init__(self, sums: Sums, label: object, faces: Sequence[str]) -> None:
        super().__init__(sums.__getitem__, faces)
        self.cells, self.label = sums.cells, label
        self._tests: set[str] = set()  # the formulas that give TRUE or FALSE, which a row must hold as 1 or 0

    def shared(self, formula: str) -> str:
        if constant(formula) is not None or TOKEN.fullmatch(formula):
            return formula
        if len(formula) <= LONGEST_PART / 2:
            return f"({formula})"
        return f"({self.checked(f'IF({formula},1,0)')}=1)" if formula in self._tests else self.checked(formula)

    def comparison(self, sign: str, left: Ratio, right: Ratio) -> str:
        self._tests.add(test := super().comparison(sign, left, right))
        return test

    def best_of(self, faces: Sequence[str], dice: Dice) -> str:
        return self._part(super().best_of(faces, dice), dice)

    def checked(self, formula: str) -> str:
        """The tab checks the size of every row."""
        return self.cells.part_of_fraction(self.label, formula)

    def whole(self, node: Node, above: int = 0) -> str:
        formula = super().whole(node, above)
        is_product = isinstance(node, Binary) and node.operator == "*" and not any(map(_is_small, node[1:3]))
        return self._part(formula, node) if is_product or len(formula) > LONGEST_PART else formula

    def condition(self, node: Node) -> str:
        self._tests.add(test := super().condition(node))
        return f"{self._part(f'IF({test},1,0)', node)}=1" if len(test) > LONGEST_PART else test

    def _part(self, formula: str, node: Node, label: Text = wording.PART) -> str:
        rolled = [each for each in walk(node) if isinstance(each, Dice)]
        faces = [face for each in rolled for face in self.faces[each.first : each.first + each.number]]
        return self.cells.step(label(what=self.label), formula, [formula, *faces])

    def lazily(self, node: Node) -> tuple[str, str]:
        """A whole formula, and the part of it that must be known. An `if` doesn't wait for a branch not taken."""
        match node:
            case FunctionCall("if", (test, then, otherwise)):
                condition = self.condition(test)
                branches = self._branch(then, wording.IF_SO), self._branch(otherwise, wording.OTHERWISE)
                return f"IF({condition},{','.join(branches)})", condition
        formula = self.at_once(node)
        return formula, formula

    def at_once(self, node: Node) -> str:
        """A whole formula that is a row's own, and so needs no other row however long it is."""
        return super().whole(node)

    def _branch(self, node: Node, label: Text) -> str:
        formula = self.at_once(node)
        return formula if isinstance(node, Name | Constant) else self._part(formula, node, label)


def _is_small(factor: object) -> bool:
    """Whether a product with this factor is sure to be exact."""
    return isinstance(factor, Constant) and -1000 <= factor.value <= 1000

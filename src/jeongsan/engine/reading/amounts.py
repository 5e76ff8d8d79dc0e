"""One change of an `adjust` row, as it is typed: a plain value, a share of the maximum, or a formula."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from jeongsan.engine.play.events import Adjustment, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.refusal import Reason, as_bad_value, read_value
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema.kinds import SIGNED, Field, Number, Word, Words
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.change import ADDING_SIGNS
from jeongsan.formula.formula import DIVIDED_BY_ZERO
from jeongsan.formula.shares import check_shares
from jeongsan.wording import Complaint, Term, Text, digits

_SHARE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?) ?%")
_PLAIN_NUMBER = re.compile(r"[+−-]?[0-9,. ]*%?")

NOT_A_CHANGE = Reason(
    "bad_value",
    "Write the change in the value column, like hp -10, hp +5 or hp = 30.",
    "값 칸에 hp -10, hp +5, hp = 30처럼 적어 주세요.",
    key="amounts.not_a_change",
)
NOT_A_NUMBER = Reason(
    "bad_value",
    "Set {field} with =, not + or -.",
    "{field:은/는} +, - 대신 =로 정해 주세요.",
    key="amounts.not_a_number",
)
_NO_MAXIMUM = Reason(
    "bad_value",
    "{field} has no maximum to take {share}% of. For a share of what it is now, write {sign}{field} * {share}%.",
    "{field}에는 최대치가 없습니다. 지금 값의 {share}%라면 {sign}{field} * {share}%로 적어 주세요.",
    key="amounts.no_maximum",
)
_NEEDS_BRACKETS = Reason(
    "bad_value",
    "-{amount} can be read in two ways. To take all of it away, write -({amount}); if not, write +(-{amount}).",
    "-{amount:은/는} 두 가지로 읽힙니다. 전부 빼려면 -({amount}), 아니라면 +(-{amount})처럼 적어 주세요.",
    key="amounts.needs_brackets",
)
_ROLLED = Text("dice {dice}: {working}", "다이스 {dice}: {working}", key="amounts.rolled")
_OF_MAXIMUM = Text("{sign}{share}% of {maximum}", "{maximum}의 {sign}{share}%", key="amounts.of_maximum")


class RequestedChange(NamedTuple):
    """One change that an `adjust` row asks for. `text` follows the sign, and with no `sign` the field is set to it."""

    subject: Subject
    field: Field
    sign: str
    text: str
    formula: Formula | None = None
    share: Exact | None = None  # per cent of the pool's maximum

    @property
    def sides(self) -> Sequence[int]:
        return self.formula.sides if self.formula else ()

    def adjustment(self, game: Game, faces: Sequence[int] = ()) -> Adjustment:
        """Works out the field's new value, from the game as it now stands."""
        subject, field, kind = self.subject, self.field, self.field.kind
        old = game.value_of(subject, field.key)
        if self.formula is None and self.share is None and not self.sign:
            return Adjustment(subject, field, old, _value(game, field, self.text))
        if not isinstance(kind, Number):
            raise NOT_A_NUMBER(field=field.key)
        with as_bad_value():
            new, working = self._amount(game, kind, faces)
            if self.sign:
                new = (old or 0) + (new if self.sign == "+" else -new)
            if not _maximum(game, subject, field):  # a pool is clamped later, where anything else is refused
                new = kind.within(new)
        return Adjustment(subject, field, old, new, working)

    def _amount(self, game: Game, kind: Number, faces: Sequence[int]) -> tuple[Exact, Text | str]:
        """The number that `text` comes to, and its working."""
        if self.share is not None:
            maximum = game.value_of(self.subject, _maximum(game, self.subject, self.field))
            return maximum * self.share // 100, _OF_MAXIMUM(sign=self.sign, share=self.share, maximum=maximum)
        if self.formula is None:
            return read_value(kind.signed(), self.text), ""
        values = {name: game.value_of(self.subject, name) or 0 for name in self.formula.names}
        try:
            exact = self.formula.exact(values, faces)
        except ZeroDivisionError:
            raise Complaint(DIVIDED_BY_ZERO) from None
        total, working = SIGNED.within(kind.rounded(exact)), self.formula.equation(exact, values, faces)
        if total != exact:
            working = f"{working} → {digits(total)}"
        if not faces:
            return total, "" if working == digits(total) else working
        if working == digits(total):
            working = f"{self.formula} = {working}"
        return total, _ROLLED(dice=list(faces), working=working)


def with_arithmetic(game: Game, change: RequestedChange, names: Sequence[Term]) -> RequestedChange:
    """The change, with its share or formula read, if it has one. A formula may use `names`."""
    kind, text = change.field.kind, change.text
    if not isinstance(kind, Number) or text in ("", "-"):
        return change
    if (share := _SHARE.fullmatch(text)) and not kind.is_a_percentage:
        if not _maximum(game, change.subject, change.field):
            raise _NO_MAXIMUM(field=change.field.key, share=share[1], sign=change.sign)
        return change._replace(share=Fraction(share[1]))
    if _PLAIN_NUMBER.fullmatch(text) or _is_a_number(kind, text):
        return change
    with as_bad_value():
        formula = Formula(text, names)
        check_shares(formula)
    if change.sign not in ("", "+") and _is_a_sum(text):
        raise _NEEDS_BRACKETS(amount=text)
    return change._replace(formula=formula)


def _is_a_number(kind: Number, text: str) -> bool:
    try:
        kind.signed().read(text)
    except Complaint:
        return False
    return True


def _is_a_sum(text: str) -> bool:
    """Whether it has + or - outside brackets. Dice bots read `-1d6+2` as 2 less damage, and players as 2 more."""
    depth = 0
    for letter in text:
        if letter == "(":
            depth += 1
        elif letter == ")":
            depth -= 1
        elif letter in ADDING_SIGNS and not depth:
            return True
    return False


def _maximum(game: Game, subject: Subject, field: Field) -> str:
    """The key of the field's maximum, if it is a pool."""
    pools = game.system.pools if isinstance(subject, Character) else ()
    return next((pool.maximum for pool in pools if pool.current == field.key), "")


def _value(game: Game, field: Field, text: str) -> object:
    """Reads the plain value that a field is set to. Nothing, or `-`, clears it."""
    if text in ("", "-"):
        if field.key in game.never_blank or field.required:
            raise NOT_A_CHANGE()
        return field.read("")
    if isinstance(field.kind, Word) and not isinstance(field.kind, Words) and field.kind.among:
        return game.named_value(field, text)
    return read_value(field.kind, text)

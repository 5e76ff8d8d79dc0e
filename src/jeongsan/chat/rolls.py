"""Rolls that are asked for by themselves, such as [2d6], and the dice that an organiser pastes."""

import re
import secrets

from jeongsan.chat import wording
from jeongsan.engine.play.settings import within_limit
from jeongsan.engine.reading.dice_replies import pasted_dice, without_dice
from jeongsan.engine.reading.message import bracketed
from jeongsan.formula import Formula
from jeongsan.formula.formula import DIVIDED_BY_ZERO
from jeongsan.formula.tree import COMPARISONS, Binary
from jeongsan.wording import Complaint, Text, fold

_WORD = r"(?:roll|dice|주사위|다이스)"
_HEADING = re.compile(rf"\s*{_WORD}\s*[/:]?\s*", re.IGNORECASE)
_START = re.compile(rf"\s*(?:{_WORD}\s*(?:/|$)|(?:{_WORD}[\s:]*)?\(?[0-9]*d[0-9%])", re.IGNORECASE)
_COINS = {
    fold(mark.join(sides)): sides
    for sides in (("T", "F"), ("Y", "N"), ("O", "X"), ("참", "거짓"))
    for mark in ("/", "")
}
_NOTATION = re.compile(r"[0-9][db][0-9]", re.IGNORECASE)
_PLAIN = re.compile(r"[0-9]{0,3}d[0-9]{1,7}(?: ?[-+] ?[0-9]{1,9})?", re.IGNORECASE)
_UNSUMMED = re.compile(r"(?<=[0-9])b(?=[0-9])", re.IGNORECASE)  # BCDice's 2B6 is 2d6, with the faces left unadded
_SIGN_OF_DICE = re.compile(rf"(?<![a-z])[db][0-9]|[🎲⟵]|{_WORD}|\bdie\b", re.IGNORECASE)


def starts_as_a_roll(text: str) -> bool:
    return bool(_START.match(text)) or fold(text) in _COINS


def has_notation(text: str) -> bool:
    return bool(_NOTATION.search(text))


def is_plain_roll(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text))


def might_be_dice(text: str) -> bool:
    """Whether any reader, today's or a later one, could take the text for a die."""
    return bool(_SIGN_OF_DICE.search(text)) and any(map(str.isdigit, text))


def roll(typed: str) -> Text:
    """Toss a coin, or roll a formula with fresh dice, which have nothing to do with the seed."""
    if sides := _COINS.get(fold(typed)):
        return wording.ROLLED(formula="/".join(sides), working=secrets.choice(sides))
    heading = _HEADING.match(typed)
    if not (source := typed[heading.end() if heading else 0 :].strip()):
        raise Complaint(wording.NO_FORMULA)
    try:
        formula = Formula(_UNSUMMED.sub("d", source))
        faces = list(formula.fresh_faces())
        within_limit(formula.total({}, faces), formula)
    except ZeroDivisionError:
        raise Complaint(wording.CANNOT_ROLL(text=typed[:60], why=DIVIDED_BY_ZERO)) from None
    except Complaint as complaint:
        raise Complaint(wording.CANNOT_ROLL(text=typed[:60], why=complaint.text)) from None
    working = formula.working(faces=faces)
    if isinstance(formula.tree, Binary) and formula.tree.operator in COMPARISONS:
        outcome = wording.SUCCESS if formula.holds({}, faces) else wording.FAILURE
        return wording.COMPARED(formula=formula.source, working=working.rpartition(" = ")[0], outcome=outcome)
    return wording.ROLLED(formula=formula.source, working=working)


def organisers_dice(text: str) -> str:
    """The dice bot's reply in an organiser's message, as the log reads it; blank if there is none."""
    text = _UNSUMMED.sub("d", text)
    rest = without_dice(text)
    for bracket in bracketed(rest):
        rest = rest.replace(bracket[0], " ")
    if has_notation(rest):
        raise Complaint(wording.UNCLEAR_DICE)
    if not (rolled := pasted_dice(text)):
        return ""
    faces = ", ".join(map(str, rolled.faces))
    if not all(rolled.sides):
        return f"dice: {faces}"
    return f"[{'+'.join(f'1d{sides}' for sides in rolled.sides)}] {faces}"

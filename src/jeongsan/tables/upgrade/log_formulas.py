"""Reading the formulas in a log as formats 1 and 2 read them: those of `adjust` rows, and the bonus of a check."""

import re
from functools import cached_property

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.reading.message import bracketed
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import DecimalNumber, Field, Formulas, Number
from jeongsan.engine.schema.setup import Row
from jeongsan.formula.change import ADDING_SIGNS, split_change
from jeongsan.tables import log
from jeongsan.tables.upgrade.divisions import is_new
from jeongsan.tables.upgrade.rewrites import Rewrite
from jeongsan.tables.upgrade.rounding import Rounding
from jeongsan.wording import Complaint, Term, Text, squash

_ARITHMETIC = re.compile(r"[/÷%(]|\.[0-9]")
_WHOLE_SHARE = re.compile(r"[0-9]{1,4} ?%|0\.[0-9]{1,2}")
_DECIMAL = re.compile(r"[+−-]?[0-9]*\.[0-9]+")

_NOT_READ = Text(
    "The format that this row was written in has no decimals, percentages in formulas, or rounding.",
    "이 행을 적을 때의 형식에서는 소수, 수식 안의 %, 올림과 내림을 쓸 수 없습니다.",
)
_KEPT = Text("{why} So the row stays refused.", "{why} 그래서 그대로 거부합니다.")


class _WasRefused(Exception):
    """The text, which is its argument, could not be read."""


class LogFormulas:
    """Writes out the rounding in a row's formula, or keeps the row refused if only today's format can read that."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def upgrade(self, typed: Row) -> tuple[Row, Rewrite | None]:
        """A ready row as today's format must get it, and what that changes."""
        pasted = [part.strip() for group in bracketed(typed.action) for part in group[1].split("/")[2:]]
        value = typed.value or next(iter(pasted), "")
        if typed.fault or not _ARITHMETIC.search(value):
            return typed, None
        rounding = Rounding()
        try:
            new = self._rounded(self._unplayed.actions.verb_in(typed.action), value, rounding)
        except _WasRefused as refused:
            return self._kept_refused(typed, refused.args[0])
        if new == value:
            return typed, None
        row = typed._replace(value=typed.value and new, action=typed.action.replace(value, new), as_typed=typed)
        texts = {terms.VALUE: (typed.value, row.value), terms.ACTION: (typed.action, row.action)}
        cells = {key: text for key, (old, text) in texts.items() if text != old}
        note = f"{terms.VALUE.say(self._campaign.language)}: {value}"
        return row, Rewrite(typed, cells, note, [(next(iter(cells)), rounding.reason(new))])

    @cached_property
    def _unplayed(self) -> Replay:
        return Replay(self._campaign)

    def _rounded(self, verb: str | None, value: str, rounding: Rounding) -> str:
        if verb == "check" and self._campaign.system.key == "alshard":
            if is_new(value):
                raise _WasRefused(value)
            return rounding.formula(value, is_final=True)
        if verb != terms.ADJUST:
            return value
        return ";".join(self._rounded_change(each, rounding) for each in value.split(";"))

    def _rounded_change(self, text: str, rounding: Rounding) -> str:
        change = split_change(text, ADDING_SIGNS)
        field = self._fields.get(squash(change.name)) if change else None
        if not change or not field or not change.amount:
            return text
        kind, amount = field.kind, change.amount
        if isinstance(kind, Number):
            if _is_plain(kind, amount):
                return text
            new = rounding.formula(amount, is_final=not isinstance(kind, DecimalNumber))
        elif isinstance(kind, Formulas) or field.key == "damage":
            if field.key == "rampage_threshold" and _WHOLE_SHARE.fullmatch(amount):
                return text
            new = rounding.of_field(field, amount)
        else:
            return text
        if is_new(amount):
            raise _WasRefused(amount)
        return new.join(text.rsplit(amount, 1))

    @cached_property
    def _fields(self) -> dict[str, Field]:
        """Every field that can be adjusted, by its spellings."""
        system = self._unplayed.game.system
        tables = (system.tables.get(key, ()) for key in (terms.MAP, terms.ROSTER))
        groups = (system.settings, system.faction_fields, *tables, system.character_fields or ())
        fields = (field for group in groups for field in group if not field.fixed)
        return {squash(spelling): field for field in fields for spelling in field.key.spellings}

    def _kept_refused(self, typed: Row, unread: str) -> tuple[Row, Rewrite]:
        """Keep the row refused, with the code that any unreadable formula would get: another fault may come first."""
        spoilt = typed._replace(value=typed.value.replace(unread, "?"), action=typed.action.replace(unread, "?"))
        code = self._unplayed.try_row(spoilt).code or "bad_value"
        why = _NOT_READ.say(self._campaign.language)
        cells: dict[Term, str] = {log.KEPT_REFUSED: f"{code}: {why}"}
        reason = terms.VALUE if typed.value else terms.ACTION, _KEPT(why=_NOT_READ)
        return log.kept_refused(typed, code, why)._replace(as_typed=typed), Rewrite(typed, cells, "", [reason])


def _is_plain(kind: Number, text: str) -> bool:
    """Whether it is a number or a share that is read today as it always was, or is refused as it always was."""
    if _DECIMAL.fullmatch(text) and not isinstance(kind, DecimalNumber):
        return True
    try:
        Number(-(10**30), 10**30, (*kind.units, "%")).read(text)
    except Complaint:
        return False
    return True

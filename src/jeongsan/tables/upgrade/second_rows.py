"""Marking each row of format 1 or 2 that today's own rules would settle otherwise.

Those formats played a row as today's does under every waiver, except that a setback refused it. So each row is tried
that way. It keeps the waivers that made a difference to it or, if it was refused, stays refused.
"""

from collections.abc import Sequence

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.words import COUNTERS
from jeongsan.parts.shop import Shop
from jeongsan.tables import log
from jeongsan.tables.table import Table
from jeongsan.tables.upgrade.old_log import OldLogReader
from jeongsan.tables.upgrade.rewrites import Rewrite, combined
from jeongsan.tables.upgrade.second_commands import SecondFormatCommands
from jeongsan.wording import Term, Text, say

_AS_IT_WAS = tuple(waiver for waiver in waivers.ALL if waiver != waivers.NO_TIMERS)
_NEVER_RETURNED = "endless_landing"  # the code of a row that got no ruling at all, so that there is none to keep

_KEPT = Text("This row was refused ({code}), so it stays refused.", "거부되었던 행이라({code}) 그대로 거부합니다.")
_AS_PROSE = Text(
    "A word in brackets here was no command in format 2, so it is read without its brackets.",
    "대괄호 안의 낱말 하나가 형식 2에서는 명령이 아니었으므로 대괄호를 빼고 읽었습니다.",
)
_NO_TURNS = Text(
    "When this row was written, a battle could not be given its own turns ({turns}).",
    "이 행을 적을 때는 전투마다 턴 방식({turns})을 정할 수 없었습니다.",
)
_WAIVED = Text(
    "So that its ruling stays as it was, this row has the waivers: {waivers}.",
    "판정이 바뀌지 않도록 이 행에는 다음 예외를 적용했습니다: {waivers}.",
)


class SecondFormatReader(OldLogReader):
    def __init__(self, table: Table, campaign: Campaign) -> None:
        super().__init__(table, campaign)
        self._replay = Replay(campaign)
        self._commands = SecondFormatCommands(self._replay.game)

    def upgrade(self, typed: Row) -> tuple[Row, Rewrite | None]:
        replay = self._replay
        if refusal := self._commands.refusal(typed):
            row, rewrite = _refused(replay, typed, refusal.code, refusal.text)
            if _must_be_played(replay):
                replay.play(row)
            return row, rewrite
        row = typed._replace(action=self._commands.as_prose(typed.action))
        if _must_be_played(replay) or _adjusts_a_setting(replay, row):
            row, rewrite = play_as_it_was(replay, row)
        else:
            row, rewrite = _marked(replay, row, [waivers.NO_SHOP] if replay.actions.has_a_shop_verb(row.action) else [])
        if row.action == typed.action:
            return row, rewrite
        note = f"{terms.ACTION.say(replay.game.language)}: {typed.action}"
        as_prose = Rewrite(typed, {terms.ACTION: row.action}, note, [(terms.ACTION, _AS_PROSE)])
        return row, combined(as_prose, rewrite)


def _must_be_played(replay: Replay) -> bool:
    """Whether a row's waivers can depend on the rows above it."""
    return replay.game.has_own_rules or replay.game.find_part(Shop) is not None


def _adjusts_a_setting(replay: Replay, row: Row) -> bool:
    return not row.actor and not row.target and replay.actions.verb_in(row.action) == terms.ADJUST


def play_as_it_was(replay: Replay, row: Row) -> tuple[Row, Rewrite | None]:
    """Play a ready row, and give it as today's format must get it."""
    if not (_must_be_played(replay) or _adjusts_a_setting(replay, row) or replay.actions.has_a_shop_verb(row.action)):
        replay.play(row)
        return row, None
    with Transaction() as changes:
        old = replay.play(row._replace(waivers=_AS_IT_WAS))
        refusal = old.setbacks[0] if old.setbacks else _refusal_of_turns(replay, old)
        if not refusal and not (old.code and old.waived):  # it has been played just as it will be
            return _marked(replay, row, old.waived)
        changes.undo()
    refusal = refusal or old.refusal
    assert refusal
    if refusal.code == _NEVER_RETURNED:
        marked = _marked(replay, row, [waiver for waiver in old.waived if waiver != waivers.AT_ONCE])
    else:
        marked = _refused(replay, row, refusal.code, refusal.text)
    replay.play(marked[0])
    return marked


def _refusal_of_turns(replay: Replay, ruling: Ruling) -> Refusal | None:
    """The refusal of a `battle` row that names a turn order. Its value could only hold zones and counters then."""
    turns = None if ruling.row.actor else ruling.facts.get("turns")
    if turns is None or replay.game.system.key != "custom":
        return None
    has_counters = any(each.holder == terms.BATTLE for each in read_counters(replay.game.settings[COUNTERS]))
    return Refusal("bad_value" if has_counters or replay.game.board else "bad_form", _NO_TURNS(turns=turns))


def _refused(replay: Replay, row: Row, code: str, text: Text) -> tuple[Row, Rewrite | None]:
    """Keep a row refused. It still fires its timers, unless they were what refused it."""
    why = text.say(replay.game.language)
    kept = log.kept_refused(row, code, why)
    timers = replay.try_row(kept._replace(waivers=_AS_IT_WAS))
    needed = [waivers.NO_TIMERS] if timers.setbacks else timers.waived
    if replay.try_row(row._replace(waivers=tuple(needed))).code == code:
        return _marked(replay, row, needed)
    kept, waived = _marked(replay, kept, needed)
    cells = {log.KEPT_REFUSED: f"{code}: {why}", **(waived.cells if waived else {})}
    return kept, Rewrite(row, cells, "", [(terms.ACTION, _KEPT(code=code))])


def _marked(replay: Replay, row: Row, needed: Sequence[Term]) -> tuple[Row, Rewrite | None]:
    if not needed:
        return row, None
    cells = {log.WAIVERS: say(list(needed), replay.game.language)}
    return row._replace(waivers=tuple(needed)), Rewrite(row, cells, "", [(terms.ACTION, _WAIVED(waivers=needed))])

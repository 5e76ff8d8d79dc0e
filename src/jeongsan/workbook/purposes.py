"""What the optional columns and settings are for. A workbook keeps those of one purpose together.

One that is listed nowhere goes under `OTHERS`, so a new column or table needs no change here to be supplied.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.sheet import styles
from jeongsan.wording import Text


class Purpose(NamedTuple):
    title: Text
    keys: str = ""  # English, with spaces between, and the most useful first
    colour: str = styles.GREY  # of its columns' headers


_TEAL, _PLUM, _RUST, _OLIVE = "2B6F77", "66548F", "9C5238", "54743A"
_BLUE, _ROSE, _BROWN = "3A629E", "94506F", "7D6334"

OTHERS = Purpose(Text("More", "그 밖에"))
_OF_ACTIONS = (
    Purpose(Text("Shop", "상점"), "description stock sell_price", _BROWN),
    Purpose(Text("Dice", "판정"), "success formulas critical like", _BLUE),
    Purpose(Text("Who has it", "소유"), "owner", _TEAL),
    Purpose(Text("Requirements", "사용 조건"), "requires usable secret", _BROWN),
    Purpose(Text("Targets", "대상"), "targets area self prefers target_weight reactions", _PLUM),
    Purpose(Text("Costs and limits", "소모와 제한"), "cost cooldown uses daily points shares", _RUST),
    Purpose(Text("Further effects", "추가 효과"), "changes inflicts inflicts_if counter", _OLIVE),
    Purpose(Text("Timing", "시점"), "when lands", _ROSE),
    Purpose(Text("For a condition", "상태 전용"), "duration skips stacks tags", _BROWN),
    Purpose(Text("Messages", "메시지"), "on_success on_failure on_critical"),
)
_PURPOSES: Mapping[str, Sequence[Purpose]] = {
    terms.SKILLS: _OF_ACTIONS,
    terms.ITEMS: _OF_ACTIONS,
    terms.ROSTER: (
        Purpose(Text("Role", "구분"), "class npc portrait", _TEAL),
        Purpose(Text("At the start", "시작할 때"), "items money zone", _OLIVE),
    ),
    terms.REPLIES: (
        Purpose(Text("Limits", "제한"), "stock uses", _RUST),
        Purpose(Text("A check", "판정"), "success on_success on_failure", _BLUE),
        Purpose(Text("Timing", "시점"), "when", _ROSE),
    ),
    terms.MAP: (Purpose(Text("Conquest", "점령"), "owner worth price bought", _RUST),),
    terms.SETTINGS: (
        Purpose(
            Text("More rules", "추가 규칙"),
            "team_turns speed_ties points_per_turn out_if wins_if hp_bands classes counters roster_requires "
            "wins_game_if",
        ),
        Purpose(Text("Time", "시간"), "hours_start hours_end turn_minutes battle_minutes battle_rounds decided_by"),
        Purpose(Text("Money", "돈"), "purse currency"),
        Purpose(
            Text("Map and conquest", "지도와 점령"),
            "grid diagonals positions meetings move_range move_minutes zone_capacity conquest zone_price buys_per_day",
        ),
        Purpose(Text("Pictures", "그림"), "picture_title faction_colours public_kinds"),
        Purpose(Text("The chat bot", "채팅 봇"), "chat_organisers chat_public chat_post_limit chat_watch time_zone"),
    ),
}


def by_purpose(table: str, fields: Iterable[Field]) -> dict[Purpose, list[Field]]:
    """The fields under each purpose that has any, in the order in which they are shown."""
    left = {str(field.key): field for field in fields}
    groups = {each: [left.pop(key) for key in each.keys.split() if key in left] for each in _PURPOSES.get(table, ())}
    groups[OTHERS] = list(left.values())
    return {purpose: members for purpose, members in groups.items() if members}

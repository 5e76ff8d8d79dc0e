"""The names that each format added. In an earlier campaign, a tab or a column of such a name is its author's own.

A name that a later release adds is listed here under that release's format.
"""

from collections.abc import Mapping
from typing import NamedTuple

from jeongsan.wording import Term

TABS, VERBS = "tabs", "verbs"
_EVERY_SYSTEM = "*"

_OWN_RULE_SETTINGS = "counters roster_requires wins_game_if"
_OWN_RULE_COLUMNS = "requires changes when targets prefers daily usable stacks tags"
_BUILT_IN_SKILLS = f"{_OWN_RULE_COLUMNS} inflicts formulas duration skips"
_CHANCE_COLUMNS = "success inflicts_if cooldown like secret target_weight"
_CUSTOM_COLUMNS = "secret target_weight shares"
_BATTLE_SETTINGS = "team_turns speed_ties battle_minutes battle_rounds decided_by diagonals"

# By format, system and place: the English keys, with spaces between. A place is a table, `faction`, TABS or VERBS.
_ADDED: Mapping[int, Mapping[str, Mapping[str, str]]] = {
    2: {
        _EVERY_SYSTEM: {
            TABS: "wording",
            VERBS: "status",
            "settings": "pasted_dice seed_salt picture_title faction_colours public_kinds "
            "chat_organisers chat_public chat_post_limit time_zone",
            "roster": "aliases account",
            "faction": "score",
        },
        "wizard": {TABS: "items", "settings": _OWN_RULE_SETTINGS, "skills": _BUILT_IN_SKILLS},
        "sentinel": {
            TABS: "items",
            VERBS: "pair duel",
            "settings": f"{_OWN_RULE_SETTINGS} rampage_counts",
            "skills": _BUILT_IN_SKILLS,
        },
        "custom": {
            TABS: "map items",
            "settings": f"{_OWN_RULE_SETTINGS} points_per_turn out_if wins_if hp_bands hours_start hours_end "
            "turn_minutes purse conquest zone_price buys_per_day grid positions meetings move_range move_minutes "
            "zone_capacity",
            "skills": f"{_OWN_RULE_COLUMNS} points lands",
        },
    },
    3: {
        _EVERY_SYSTEM: {
            TABS: "replies",
            VERBS: "sell shop inventory help enrol retire",
            "log": "kept_refused waivers",
            "settings": "chat_watch currency hide_npcs",
            "roster": "portrait timestamp",
            "items": "stock sell_price description",
        },
        "wizard": {"settings": "classes", "roster": "class npc", "skills": _CHANCE_COLUMNS, "items": _CHANCE_COLUMNS},
        "gauge": {"roster": "npc"},
        "sentinel": {"settings": "classes", "roster": "class", "skills": _CHANCE_COLUMNS, "items": _CHANCE_COLUMNS},
        "custom": {
            "settings": f"{_BATTLE_SETTINGS} classes",
            "roster": "class npc",
            "skills": _CUSTOM_COLUMNS,
            "items": _CUSTOM_COLUMNS,
        },
    },
}

# A message's key in an earlier campaign's own wording, and its key today.
RENAMED_MESSAGES: Mapping[str, str] = {
    "custom.cautions.of_parts.map.owner": "custom.cautions.needs_conquest",
    "custom.cautions.of_parts.map.worth": "custom.cautions.needs_conquest",
    "turns.endless": "turns.nobody_acts",
    "effects.declared.endless": "turns.nobody_acts",
    "custom.cooling": "skills.cooling",
    "effects.part.daily": "effects.preconditions.daily",
    "effects.part.unmet": "effects.preconditions.unmet",
    "effects.part.not_a_target": "effects.targets.not_a_target",
    "effects.part.picked": "effects.targets.picked",
    "effects.part.too_many_targets": "effects.targets.too_many_targets",
}


class Additions(NamedTuple):
    """What a system has gained since a format."""

    system: str
    format: int

    def has(self, place: str, key: Term) -> bool:
        if key.ko == key:  # the organiser's own stat, which has no Korean label, and may be called anything
            return False
        later = [systems for format, systems in _ADDED.items() if format > self.format]
        places = [systems.get(system, {}) for systems in later for system in (_EVERY_SYSTEM, self.system)]
        return any(key in each.get(place, "").split() for each in places)

"""A character, with what they carry and the boosts that a round puts on them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.systems.alshard import refusals, words
from jeongsan.systems.alshard.notation import Armor
from jeongsan.systems.alshard.powers import Gear, Power
from jeongsan.systems.alshard.tables import OWN_NUMBERS
from jeongsan.wording import Term

_SEVERAL = re.compile(r"(.+?)(?<!\s)\s*+[xX×*(]?\s*+([0-9]{1,3})\s*+개?\)?")


@dataclass(eq=False, kw_only=True)
class AlshardFighter(Character):
    npc: bool
    mp: int
    max_mp: int
    ammo: int
    initiative: int
    hit: int
    evade: int
    magic: int
    resist: int
    attack: int
    body: int
    critical: int | None  # None follows the setting
    fumble: int | None
    damage_type: str | None
    range: int
    armor: Armor
    position: int
    items: tuple[str, ...]
    boosts: tuple[tuple[Term, int], ...] = ()
    broken: bool = False
    just_fell: bool = False  # no minor or major action has come since

    @property
    def status(self) -> Term:
        if self.broken:
            return words.BROKEN if self.hp else terms.DEAD
        return terms.ACTIVE if self.hp else terms.DOWN

    @property
    def down(self) -> bool:
        return not self.hp and not self.broken

    @property
    def may_break(self) -> bool:
        return self.just_fell and self.body > 0

    def boost(self, stat: str) -> int:
        return sum(amount for each, amount in self.boosts if each == stat) if self.boosts else 0

    def set_boosts(self, boosts: tuple[tuple[Term, int], ...] = ()) -> None:
        """Replace the boosts. Each is also added into its stat, where formulas read it."""
        for sign, changed in ((-1, self.boosts), (1, boosts)):
            for stat, amount in changed:
                if stat in words.PLAIN_STATS:
                    setattr(self, stat, getattr(self, stat) + sign * amount)
        self.boosts = boosts

    def thresholds(self, settings: Mapping[str, Any]) -> dict[str, int]:
        """The dice at which a check is a critical, and a fumble."""
        critical = settings["default_critical"] if self.critical is None else self.critical
        fumble = settings["default_fumble"] if self.fumble is None else self.fumble
        return {"critical_at": critical + self.boost(words.CRITICAL), "fumble_at": fumble + self.boost(words.FUMBLE)}

    def numbers(self) -> dict[str, int]:
        return {field.key: getattr(self, field.key) for field in OWN_NUMBERS}

    def armor_against(self, damage_type: str | None) -> int:
        return self.armor.against(damage_type) + self.boost(words.ARMOR)

    def distance_to(self, other: "AlshardFighter") -> int:
        return abs(self.position - other.position)

    def check_has(self, power: Power) -> None:
        power.check_owner(self.name)
        if power.is_item and power.name not in self.items:
            raise refusals.NOT_CARRIED(name=self.name, item=power.name, items=some(dict.fromkeys(self.items)) or "-")

    def use_up(self, item: str) -> None:
        place = self.items.index(item)
        self.items = self.items[:place] + self.items[place + 1 :]


def unpacked(listed: Iterable[str], known: Names[Gear]) -> tuple[str, ...]:
    """A list of items with one entry for each: `Potion x2` is two. Known ones are spelt as in the items table."""
    carried: list[str] = []
    for entry in listed:
        several = None if known.matches(entry) else _SEVERAL.fullmatch(entry)
        name, count = (several[1], int(several[2])) if several else (entry, 1)
        matches = known.matches(name)
        carried += [matches[0].name] * count if len(matches) == 1 else [entry]
    return tuple(carried)

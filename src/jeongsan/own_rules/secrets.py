"""Which of the numbers that a rule reads are secret from a runner. A row that reads one can't be refused freely."""

from collections.abc import Iterable

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.own_rules import words
from jeongsan.own_rules.lexicon import Quantity, Reference
from jeongsan.own_rules.quantities import Quantities
from jeongsan.own_rules.use import Use
from jeongsan.parts.zone_sales import BOUGHT
from jeongsan.wording import Term, fold

_KNOWN_TO_ALL = (
    *(terms.NAME, terms.FACTION, terms.CLASS, terms.TURN),
    *(words.VALUE, words.HOUR, words.MINUTE, words.SKILL_COUNT),
)
_WHEREABOUTS = (terms.ZONE, terms.ROW, terms.COL, words.DISTANCE, words.VALUE_DISTANCE)
_NUMBERS = ("field", "system", "counter")  # the sources of what a battle doesn't show of a boss
_ANNOUNCED = (terms.OWNER, BOUGHT.key, terms.SCORE, words.ZONES)  # public, but in some wars only as the night closes


class Secrets:
    """A runner knows their own faction, what their battle shows, and what is announced to all.

    No answer here depends on the value of a secret, or the answer would itself give that away.
    """

    def __init__(self, quantities: Quantities) -> None:
        self.game, self.quantities = quantities.game, quantities

    def among(
        self, names: Iterable[Reference], use: Use, target: Character | None, viewer: Character | None = None
    ) -> bool:
        """Whether any of the names is kept from the `viewer`, who is the rule's user unless another is given."""
        return any(self._is_secret(name, use, target, viewer or use.actor) for name in names)

    def has_secret_name(self, quantity: Quantity) -> bool:
        """Whether it counts an item or a condition that is marked `secret`."""
        row = self.game.skill_or_item(quantity.key) if quantity.source in ("item", "condition") else None
        return bool(row and row.secret)

    def of_bosses(self, names: Iterable[str], use: Use, target: Character | None) -> dict[str, str]:
        """Those of a formula's names that read a boss's numbers, each with what runners are shown instead."""
        if not self.game.npcs:
            return {}
        used, hidden = self.quantities.lexicon.used, {}
        for key in filter(used.__contains__, names):
            holders = self.quantities.holders(use, target, used[key])
            if any(isinstance(each, Character) and self.game.is_boss(each) for each in holders):
                hidden[key] = UNKNOWN
        return hidden

    def _is_secret(self, name: Reference, use: Use, target: Character | None, viewer: Character) -> bool:
        quantity = name.quantity
        if quantity.source == "worked out" and quantity.key in _KNOWN_TO_ALL and name.via != terms.ZONE:
            return False
        if name.who in (words.ENEMIES, words.EVERYONE) and not use.battle:
            return True  # only those standing are counted
        if name.of_target:
            name = name._replace(who=words.TARGET)
        if name.via == terms.ZONE:
            on_it = self.quantities.holders(use, target, name._replace(via=None))
            if any(isinstance(each, Character) and not self._can_place(each, use, viewer) for each in on_it):
                return True
        for holder in self.quantities.holders(use, target, name):
            if isinstance(holder, Character) and self._of_character(holder, quantity, use, viewer):
                return True
            if isinstance(holder, Faction) and self._of_faction(holder, quantity, viewer):
                return True
            if isinstance(holder, Zone) and self._of_zone(holder, quantity, use, viewer):
                return True
        return False

    def _of_character(self, character: Character, quantity: Quantity, use: Use, viewer: Character) -> bool:
        if quantity.source in _NUMBERS and self.game.is_boss(character) and viewer.name not in self.game.npcs:
            return True
        if character.faction == viewer.faction:
            return False
        if _fights_in(character, use):
            return quantity.source == "item" or quantity.key == terms.MONEY or self._tells_a_choice(quantity, use)
        if quantity.source == "worked out" and quantity.key in _WHEREABOUTS:
            return not self._can_place(character, use, viewer)
        return True

    def _tells_a_choice(self, quantity: Quantity, use: Use) -> bool:
        """Whether it is a pool from which actions that are declared in secret have been paid for."""
        is_collected = use.battle is not None and use.battle.turns.order in (Order.TOGETHER, Order.DECLARED)
        return is_collected and any(quantity.key == pool.current != terms.HP for pool in self.game.system.pools)

    def _of_faction(self, faction: Faction, quantity: Quantity, viewer: Character) -> bool:
        return self._news_waits() if quantity.key in _ANNOUNCED else faction.name != viewer.faction

    def _of_zone(self, zone: Zone, quantity: Quantity, use: Use, viewer: Character) -> bool:
        if quantity.key is words.ENEMIES_THERE:
            return not all(self._can_place(each, use, viewer) for each in self.game.characters.values())
        if quantity.key == terms.KIND:
            return not use.battle and zone.name != viewer.zone and self._has_unlisted_kinds()
        return quantity.key in _ANNOUNCED and self._news_waits()

    def _can_place(self, character: Character, use: Use, viewer: Character) -> bool:
        """Whether the viewer knows where the character is."""
        return character.faction == viewer.faction or _fights_in(character, use) or self.game.is_on_show(character)

    def _news_waits(self) -> bool:
        return any(part.announced() for part in self.game.hooks)

    def _has_unlisted_kinds(self) -> bool:
        """An organiser's own kind of zone may be `trap`, so it is secret unless `public_kinds` lists it."""
        public = set(map(fold, self.game.settings.get(fields.PUBLIC_KINDS.key) or ()))
        own = (zone.kind for zone in self.game.board if zone.kind and not isinstance(zone.kind, Term))
        return any(fold(kind) not in public for kind in own)


def _fights_in(character: Character, use: Use) -> bool:
    return use.battle is not None and character.name in use.battle.entrants

"""Reads the numbers that a rule's formulas see."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms
from jeongsan.formula.arithmetic import Exact, simplest
from jeongsan.own_rules import words
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.own_rules.lexicon import FAR, Lexicon, Quantity, Reference
from jeongsan.own_rules.rule import OwnMessage
from jeongsan.own_rules.use import Use
from jeongsan.parts.inventory import Inventory
from jeongsan.wording import Text

Holder = Character | Faction | Zone | Battle


class Quantities(State):
    """Reads the number of any name in a rule. A system extends `own` for those that only it can work out."""

    def __init__(self, game: Game, lexicon: Lexicon) -> None:
        self.game, self.lexicon = game, lexicon
        self.conditions, self.inventory = game.part(OwnConditions), game.find_part(Inventory)
        self.counters = Counter[tuple[Holder, str]]()

    def own(self, use: Use, character: Character, key: str) -> Exact:
        """A character's number as formulas see it, with whatever conditions do to it."""
        return simplest(self.game.value_of(character, key) or 0)

    def unsettled(self, character: Character) -> Iterable[Use]:
        """The uses in the character's battle whose changes are still to be made."""
        return ()

    def company(self, use: Use) -> list[Character]:
        """The characters in the use's battle or, outside one, everyone."""
        return self.game.characters_in(use.battle) if use.battle else list(self.game.characters.values())

    def holders(self, use: Use, target: Character | None, name: Reference) -> Sequence[Holder]:
        game, actor = self.game, use.actor
        match name.who:
            case terms.BATTLE:
                return [use.battle] if use.battle else []
            case words.VALUE:
                return use.zones
            case terms.MAP:
                return [game.board[name.called or ""]]
            case terms.FACTION:
                return [game.factions[name.called]] if name.called in game.factions else []
            case terms.ROSTER:
                characters = [game.characters[name.called]] if name.called and name.called in game.characters else []
            case words.SELF:
                characters = [actor]
            case words.TARGET:
                characters = [target] if target else []
            case _:
                characters = [each for each in self.company(use) if each.standing and is_of(name.who, actor, each)]
        if name.via == terms.FACTION:
            return list(dict.fromkeys(game.factions[each.faction] for each in characters))
        if name.via == terms.ZONE and name.who == words.SELF and use.zone:
            return [use.zone]
        if name.via == terms.ZONE:
            return list(dict.fromkeys(game.board[each.zone] for each in characters if each.zone))
        return characters

    def read(self, use: Use, holder: Holder, quantity: Quantity) -> Exact:
        if isinstance(holder, Character) and quantity.source in ("field", "system"):
            return self.own(use, holder, quantity.key)
        return self.stored(use, holder, quantity)

    def stored(self, use: Use, holder: Any, quantity: Quantity) -> Exact:
        """What a change starts from: a stat without what conditions do to it."""
        key = quantity.key
        match quantity.source:
            case "field":
                return simplest(self.game.value_of(holder, key) or 0)
            case "system":
                return self.own(use, holder, key)
            case "counter":
                return self.counters[holder, key]
            case "condition":
                return self.conditions.stacks(holder, key)
            case "tag":
                return len(self.conditions.tagged(holder, key))
            case "item":
                return self.inventory.of(holder).get(key, 0) if self.inventory else 0
        if key is terms.CLASS and isinstance(holder, Character):
            return self.lexicon.word_table.number_of(self.game.class_of(holder)) or 0
        if key == terms.FACTION and isinstance(holder, Character):
            return self.lexicon.word_table.number_of(holder.home_faction) or 0
        if quantity.is_word:
            return use.value if key == words.VALUE else self.lexicon.word_table.number_of(getattr(holder, key)) or 0
        if isinstance(holder, Faction):
            return self._of_faction(holder, key)
        if key in (words.ENEMIES_THERE, words.ALLIES_THERE):
            there = [each for each in self.game.characters.values() if each.standing and each.zone == holder.name]
            return sum(is_of(key, use.actor, each) for each in there)
        if key in (terms.ROW, terms.COL, words.DISTANCE, words.VALUE_DISTANCE):
            return self._of_place(use, holder if isinstance(holder, Zone) else self._zone_of(holder), key)
        return holder.turn if isinstance(holder, Battle) else self._of_character(use, holder, key)

    def _of_character(self, use: Use, character: Character, key: str) -> int:
        match key:
            case terms.TURN:
                return use.battle.turn if use.battle else 0
            case terms.STANDING:
                return int(character.standing)
            case terms.IN_BATTLE:
                return int(character in self.game.fighting)
            case words.PLACE:
                side = [each for each in self.company(use) if each.faction == character.faction]
                return side.index(character) + 1 if character in side else 0
            case words.SKILL_COUNT:
                return sum(character.name in skill.owners for skill in self.game.skills.values())
        return 0 if use.time is None else use.time.hour if key == words.HOUR else use.time.minute

    def _of_faction(self, faction: Faction, key: str) -> int:
        if key == terms.SCORE:
            return self.game.scores().get(faction.name, 0)
        if key == words.ZONES:
            return sum(zone.owner == faction.name for zone in self.game.board)
        return sum(member.standing for member in self.game.members(faction.name))

    def _of_place(self, use: Use, zone: Zone | None, key: str) -> int:
        if key in (terms.ROW, terms.COL):
            return (zone and getattr(zone, key)) or 0
        starts = use.zones if key == words.VALUE_DISTANCE else [self._zone_of(use.actor)]
        steps = [self.game.board.steps(start.name, zone.name) for start in starts if start and zone]
        return min((each for each in steps if each is not None), default=FAR)

    def _zone_of(self, character: Character) -> Zone | None:
        return self.game.board[character.zone] if character.zone else None


class UseValues(dict[str, Exact]):
    """Each name's number, read when a formula first asks for it. One of several characters is their sum."""

    __slots__ = ("quantities", "target", "use")

    def __init__(
        self, quantities: Quantities, use: Use, target: Character | None, known: Mapping[str, Exact] | None = None
    ) -> None:
        super().__init__(use.given)
        self.update(known or ())
        self.quantities, self.use, self.target = quantities, use, target

    def __missing__(self, key: str) -> Exact:
        name = self.quantities.lexicon.used[key]
        if name.of_target and name.who == words.SELF:  # `distance` is the target's
            name = name._replace(who=words.TARGET)
        holders = self.quantities.holders(self.use, self.target, name)
        self[key] = number = sum(self.quantities.read(self.use, holder, name.quantity) for holder in holders)
        return number

    def say(self, message: OwnMessage) -> Text:
        lexicon, use = self.quantities.lexicon, self.use
        numbers = {name: lexicon.word_table.show(self[name]) for name in message.names}
        nothing = {name: "-" for name in numbers if not self[name] and lexicon.is_word(name)}
        parties = {"actor": use.actor.name, "target": self.target and self.target.name, "action": use.rule.name}
        return message.text(**{**numbers, **nothing, **parties})


def is_of(side: str, actor: Character, other: Character) -> bool:
    """Whether the other is among the actor's allies, enemies and so on."""
    if side in (words.ALLIES, words.ENEMIES):
        return (other.faction == actor.faction) == (side == words.ALLIES)
    return other is actor or side == words.EVERYONE

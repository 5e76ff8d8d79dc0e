"""Setting a name to a number, and telling those who may know."""

from collections.abc import Sequence
from math import floor
from typing import Any

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Adjustment, Damaged, Healed
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.schema import terms
from jeongsan.engine.telling import sayings
from jeongsan.engine.telling.audience import Hearers
from jeongsan.engine.telling.withheld import UNKNOWN, Withheld
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules.lexicon import Lexicon, Quantity
from jeongsan.own_rules.quantities import Holder, Quantities
from jeongsan.own_rules.use import Use
from jeongsan.parts.movement import Movement
from jeongsan.parts.occupancy import Occupancy
from jeongsan.parts.purse import Purse
from jeongsan.parts.territory import Territory
from jeongsan.wording import Text

_CHANGED = Text(
    "{name}: {what} {old} → {new}{working}.", "{name}: {what} {old} → {new}{working}.", key="effects.changing.changed"
)
_WORKING = Text(" ({working})", "({working})", key="effects.changing.working")
_OFF_THE_MAP = Text("{name} leaves the map.", "{name:이/가} 지도에서 벗어났습니다.", key="effects.changing.off_the_map")
_GIVEN_UP = Text(
    "Nobody holds zone {zone} now.", "{zone} 구역은 이제 주인이 없습니다.", key="effects.changing.given_up"
)
_BY_RULE = Text("{name}", "{name}", key="effects.changing.by_rule")
_THIS_BATTLE = Text("This battle", "전투", key="effects.changing.this_battle")
_NO_SUCH_ZONE = Reason(
    "out_of_reach",
    "There is no zone there to go to.",
    "그쪽에는 이동할 구역이 없습니다.",
    key="effects.changing.no_such_zone",
)
_NO_SUCH_FACTION = Reason(
    "bad_value", "'{name}' is not a faction.", "'{name}' 진영은 없습니다.", key="effects.changing.no_such_faction"
)


class Changing(Quantities):
    """Sets the numbers that `Quantities` reads. A system may extend `arrive` and the `set_` methods."""

    def __init__(self, game: Game, lexicon: Lexicon) -> None:
        super().__init__(game, lexicon)
        self.purse, self.territory = game.find_part(Purse), game.find_part(Territory)
        self.occupancy, self.movement = game.find_part(Occupancy), game.find_part(Movement)

    def set_own(self, use: Use, character: Character, key: str, new: int) -> None:
        raise NotImplementedError

    def set_field(self, play: Play, change: Adjustment) -> None:
        self.game.change(play, change)

    def set_hp(self, play: Play, character: Character, change: Adjustment, to: Hearers) -> None:
        self.game.change(play, change)
        play.emit(hp_event(character, change), to=to)

    def arrive(self, play: Play, character: Character, zone: Zone | None, line: Text) -> None:
        """Move a character to a zone. In a battle that is only a step on the field; outside, enemies may meet."""
        if zone and self.movement:
            self.movement.check_entry(play, character, zone)
        if battle := self.game.battle_of(character):
            play.tell(line, to=battle)
        if zone and self.movement and not battle and character.standing:
            play.tell(line, to=character)
            self.movement.arrive(play, character, zone, moving=True)
        elif self.occupancy:
            self.occupancy.place(play, character, zone, None if battle else line)

    def hearers(self, use: Use, target: Character | None, holder: Holder) -> Hearers:
        """Who is told of a change. Outside a battle, an enemy's numbers are told only to one who targeted them."""
        if isinstance(holder, Faction):
            return self.game.members(holder.name)
        if not isinstance(holder, Character):
            return use.battle or self.game.members(use.actor.faction)
        if use.battle and holder.name in use.battle.witnesses:
            return use.battle
        told = not use.rule.when and (holder is target or holder.faction == use.actor.faction)
        return self.game.battle_of(holder) or list(dict.fromkeys([use.actor, holder] if told else [holder]))

    def change(
        self,
        play: Play,
        use: Use,
        holder: Any,
        quantity: Quantity,
        new: Exact,
        working: str | None,
        to: Hearers,
        quiet: bool,
        reads_a_boss: bool = False,
    ) -> None:
        """Set one number, kept within its range, and tell of it unless it is `quiet`.

        Runners aren't shown a working that `reads_a_boss`.
        """

        def tell(name: Text | str, what: str) -> None:
            was, now = (self.lexicon.word_table.word_or_number(each) for each in (old, new))
            line = _CHANGED(name=name, what=what, old=was, new=now, working=working and _WORKING(working=working))
            if isinstance(holder, Character) and self.game.is_boss(holder):
                after = f"{UNKNOWN}{floor(new - old):+}" if key == terms.HP else UNKNOWN  # runners may know the harm
                line = Withheld(line, old=UNKNOWN, new=after, working=None)
            play.tell(Withheld(line, working=None) if reads_a_boss else line, to=to)

        key, old = quantity.key, self.stored(use, holder, quantity)
        if quantity.is_word:
            self._change_word(play, holder, self.lexicon.word_table.show(new) if new else None, to)
            return
        if quantity.source in ("condition", "tag"):
            if working:
                tell(holder.name, key)
            if quantity.source == "condition":
                self.conditions.set_stacks(play, holder, key, floor(new), to)
            else:
                self.conditions.end(play, holder, self.conditions.tagged(holder, key)[max(floor(new), 0) :], to)
            return
        new = min(max(new, quantity.bounds[0]), quantity.bounds[1])
        if isinstance(holder, Character) and quantity.field:
            new = self.game.within_pool(holder, key, new)
        if new == old and not working:
            return
        if isinstance(holder, Character) and (key == terms.MONEY or quantity.source == "item"):
            to = holder
        if not quiet:
            tell(_THIS_BATTLE if isinstance(holder, Battle) else holder.name, quantity.label)
        if new != old:
            self._store(play, use, holder, quantity, old, new, to)

    def _store(self, play: Play, use: Use, holder: Any, quantity: Quantity, old: Any, new: Any, to: Hearers) -> None:
        """Put a new value wherever that kind of number is kept. Only a stat's can have a fraction."""
        key = quantity.key
        if quantity.source == "counter":
            self.counters[holder, key] = new
        elif quantity.source == "item" and self.inventory:
            self.inventory.add(holder, key, new - old)
        elif quantity.field is None:
            self.set_own(use, holder, key, new)
        elif self.purse and self.purse.keeps(holder, key):
            self.purse.pay(play, holder, new - old, _BY_RULE(name=use.rule.name))
        elif key == terms.HP:
            self.set_hp(play, holder, Adjustment(holder, quantity.field, old, new), to)
        else:
            self.set_field(play, Adjustment(holder, quantity.field, old, new))

    def _change_word(self, play: Play, holder: Character | Zone, word: str | None, to: Hearers) -> None:
        """Set a character's zone, or a zone's owner."""
        if isinstance(holder, Character):
            zones: Sequence[Zone] = self.game.board.names.matches(word) if word else ()
            if word and not zones:
                raise _NO_SUCH_ZONE()
            if zones and zones[0].name != holder.zone:
                self.arrive(play, holder, zones[0], sayings.MOVES(name=holder.name, zone=zones[0].label))
            elif not zones and holder.zone:
                self.arrive(play, holder, None, _OFF_THE_MAP(name=holder.name))
        elif word is None:
            holder.owner = None
            play.tell(_GIVEN_UP(zone=holder.label), to=to)
        elif not (factions := self.game.faction_names.matches(word)):
            raise _NO_SUCH_FACTION(name=word)
        elif self.territory:
            self.territory.take(play, holder, factions[0].name, to)
        else:
            holder.owner = factions[0].name


def hp_event(character: Character, change: Adjustment) -> Damaged | Healed:
    """The event for a change of HP. It names no dealer, since a change is no attack."""
    lost = change.old - change.new
    return Damaged(character, lost) if lost > 0 else Healed(character, -lost)

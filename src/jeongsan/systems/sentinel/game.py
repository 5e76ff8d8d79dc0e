"""The game's pairs, and what its battles and its map both do with them."""

from collections.abc import Sequence

from jeongsan.engine.play import refusal
from jeongsan.engine.play.events import Adjustment, Fell, Moved
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit
from jeongsan.engine.schema.setup import Setup
from jeongsan.systems.sentinel import tables, wording
from jeongsan.systems.sentinel.combat import COMBAT, MAY_RAMPAGE
from jeongsan.systems.sentinel.pairs import Member, Pair, PairBattle, pairs_of, read_members
from jeongsan.systems.sentinel.referee import SentinelReferee


class Sentinel(Game[Member, PairBattle]):
    group_columns = (terms.FACTION, tables.PAIR)

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, read_members(setup.roster))
        self.pairs = pairs_of(self.characters.values())
        self.apart: dict[Character, Pair] = {}  # who fights as what, while one of their pair is in a duel
        self.index_pairs()

    @property
    def referee(self) -> SentinelReferee:
        return self.part(SentinelReferee)

    # Who acts.

    def index_pairs(self) -> None:
        """Call when the pairs have changed. During a duel, a pair's name means whichever of it is fighting."""
        members = self.characters.values()
        by_pair = [
            (member.pair, fighter)
            for member in members
            if (fighter := self.fighter_of(member)).side or member not in self.apart
        ]
        by_member = [(member.name, self.fighter_of(member)) for member in members]
        others = [(name, self.fighter_of(member)) for name, member in self.names.others]
        self.pair_names: Names[Pair] = Names(self.names.where, [*by_pair, *by_member], others)
        self.pair_names.absent = self.names.absent
        self.fighter_names = self.pair_names

    def regroup(self) -> None:
        """Form the pairs again from those present. One that keeps its members or its name keeps its state."""
        super().regroup()
        by_members = {tuple(pair.members): pair for pair in reversed(self.pairs.values())}
        pairs = pairs_of(self.characters.values())
        for name, pair in pairs.items():
            earlier = by_members.get(tuple(pair.members)) or self.pairs.get(name)
            if earlier and earlier.name == name and earlier.members == pair.members:
                pairs[name] = earlier
                continue
            senior = next((each for each in pair.members if earlier and each in earlier.members), pair.members[0])
            for member in pair.members:  # whoever joins a pair joins it where it is
                member.zone, member.faction = senior.zone, senior.faction
            if earlier and earlier not in pairs.values():
                earlier.set_members(name, pair.members)
                pairs[name] = earlier
        self.pairs = pairs
        self.index_pairs()

    def roster_names(self) -> Names[tuple[Character, ...]]:
        """The roster's names, and each pair's, which means both its members."""
        names = super().roster_names()
        pairs = [(name, tuple(pair.members)) for name, pair in pairs_of(self.roster.values()).items()]
        members = [(name, (member,)) for name, member in self.roster.items()]
        return Names(names.where, [*members, *(pair for pair in pairs if pair[0] not in self.roster)], names.others)

    def is_engaged(self, character: Character) -> bool:
        return self._is_engaged_pair(self.roster[character.name].pair)

    def _is_engaged_pair(self, name: str) -> bool:
        return name in self.pairs and any(map(super().is_engaged, self.pairs[name].members))

    def disturbs_a_battle(self, edit: Edit, name: str) -> bool:
        joined = edit.now if edit.column == tables.PAIR else edit.cells.get(tables.PAIR, "")
        return super().disturbs_a_battle(edit, name) or self._is_engaged_pair(joined or name)

    def fighter_of(self, character: Character) -> Pair:
        member = self.characters[character.name]
        if member in self.absent:
            return Pair(member.name, [member])
        return self.apart.get(character) or self.pairs[member.pair]

    def owner_names(self, character: Character) -> tuple[str, ...]:
        return *super().owner_names(character), self.characters[character.name].pair

    def check_free(self, pair: Pair) -> None:
        """Refuse the row if the pair is in a battle, or either member is in a duel."""
        if self.battle_with(pair):
            raise refusal.IN_BATTLE(name=pair.name)
        for member in self.pairs[pair.members[0].pair].members:
            self.check_outside_battle(member)

    def battle_with(self, pair: Pair) -> PairBattle | None:
        """The pair's battle. A fallen member stays in it, so either member will do to look it up."""
        return self.fighting.get(pair.members[0])

    def battles_named(self, listed: str) -> list[PairBattle]:
        return list(dict.fromkeys(self.running_battle(pair.members[0]) for pair in self.pair_names.find_all(listed)))

    def acting_pair(self, play: Play) -> Pair:
        if not play.actor:
            raise refusal.NO_ACTOR()
        pair = self.pair_names.find(play.actor)
        if not pair.standing:
            raise wording.NOBODY_STANDS(pair=pair.name)
        return pair

    def skill_user(self, play: Play, skill: Skill) -> Member:
        """The actor or, if that names a pair, its first standing member who owns the skill."""
        pair = self.acting_pair(play)
        named = [] if play.actor in self.pairs else [m for m in self.names.matches(play.actor) if m in pair.members]
        owners = [member for member in named or pair.members if skill.belongs_to(*self.owner_names(member))]
        if not owners:
            skill.check_owner(named[0].name if named else pair.name)
        return next((member for member in owners if member.standing), owners[0])

    def move(self, play: Play, pair: Pair, zone: str | None) -> None:
        """Move both members, even a fallen one."""
        pair.fled, pair.investigations = False, 0
        for member in pair.members:
            member.zone = zone
            play.emit(Moved(member, self.board[zone] if zone else None), pair.members)

    # The organiser.

    def adjustable(self, name: str) -> Sequence[Sequence[Member]]:
        """A member, or a pair and so both of its members."""
        members = self.names.matches(name)
        named = dict.fromkeys(self.pairs[each.members[0].pair] for each in self.pair_names.matches(name))
        pairs = [pair for pair in named if not set(members) & set(pair.members)]
        return [*([member] for member in members), *(pair.members for pair in pairs)]

    @on(Adjustment)
    def follow_adjustment(self, play: Play, adjustment: Adjustment) -> None:
        member, key = adjustment.subject, adjustment.field.key
        if not isinstance(member, Member):
            self.referee.apply_to(play, MAY_RAMPAGE, *self.fighters())
            return
        pair = self.pairs[member.pair]
        if key == terms.ZONE:
            self.move(play, pair, member.zone)
        if key in (terms.FACTION, tables.IMPRINTED):
            for partner in pair.members:
                setattr(partner, key, adjustment.new)
        pair = self.fighter_of(member)
        scene = self.referee.scene_of(play, pair, **{"adjusting.wp": key == tables.WP})
        scene.named = member
        if key == terms.HP and adjustment.old and not member.hp:
            play.emit(Fell(member), scene.hearers)
        self.referee.apply(COMBAT.adjusted, scene, pair)

    def describe(self, character: Character) -> Description:
        return {tables.PAIR: self.characters[character.name].pair, **super().describe(character)}

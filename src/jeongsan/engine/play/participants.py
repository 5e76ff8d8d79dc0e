"""The base of a `Game` that knows who is in it: its characters and factions, and the names that find them."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, cast

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Fighter
from jeongsan.engine.play.hooks import Hooks
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.roster import HAS_RETIRED, NOT_ENROLLED, Present, Roster
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.reading.names import Names, named, other_names
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.type_defaults import TypeVar
from jeongsan.wording import Term, Text

C = TypeVar("C", bound=Character, covariant=True, default=Character)


class Participants(Hooks, Generic[C]):
    character: ClassVar[type[Character]] = Character
    group_columns: ClassVar[tuple[Term, ...]] = (terms.FACTION,)  # of the roster: those that name a group

    def __init__(self, setup: Setup, characters: Iterable[C] | None = None) -> None:
        self.setup, self.system = setup, setup.system
        if characters is None:
            characters = cast(Iterable[C], map(self.character.of, setup.roster))
        self.roster = Roster({character.name: character for character in characters})  # the absent too
        self.absent: dict[Character, Description | None] = {}  # the retired as they left; None for those yet to enrol
        self._index_characters()
        self.index_npcs()
        self.factions: dict[str, Faction] = {}

    # Who is present.

    def _index_characters(self) -> None:
        columns, where = self.system.tables[terms.ROSTER], Text("the roster", "명단")
        rows = self.setup.roster
        self._others = [(name, self.roster[row[terms.NAME]]) for row in rows for name in other_names(row, columns)]
        self.characters = Present(self.roster, self.absent)
        present = [(name, each) for name, each in self._others if each not in self.absent]
        self.names: Names[C] = Names(where, self.characters.items(), present)
        if self.absent:
            spellings = [pair for pair in (*self.roster.items(), *self._others) if not pair[1].npc]  # a boss is secret
            self.names.absent = Names(
                where, ((n, self.absence_refusal(each)) for n, each in spellings if each in self.absent)
            )
        self.fighter_names: Names[Fighter] = self.names

    def index_npcs(self) -> None:
        """Find those whom scoreboards and runners' files leave out, and whose messages the organisers get."""
        are_hidden = self.setup.settings.get(fields.HIDE_NPCS.key, True)
        self.npcs = frozenset(name for name, each in self.roster.items() if each.npc and are_hidden)

    def roster_names(self) -> Names[tuple[Character, ...]]:
        """Whom each name means to `enrol` and `retire`, which may name the absent."""
        entries = [(name, (each,)) for name, each in self.roster.items()]
        return Names(self.names.where, entries, [(name, (each,)) for name, each in self._others])

    def absence_refusal(self, character: Character) -> Refusal:
        """The refusal of a row that names somebody absent."""
        return (HAS_RETIRED if self.absent[character] else NOT_ENROLLED)(name=character.name)

    def regroup(self) -> None:
        self.index_npcs()
        if self.absent or len(self.characters) != len(self.roster):
            self._index_characters()

    # Factions.

    def add_factions(self, names: Iterable[str]) -> None:
        self.factions |= {name: Faction(name) for name in names if name not in self.factions}
        self.faction_names = named(Text("the factions", "진영"), self.factions.values())

    def members(self, faction: str) -> list[C]:
        return [character for character in self.characters.values() if character.faction == faction]

    def scored_factions(self) -> list[str]:
        """The factions that keep a score: all but those that have only NPCs."""
        if not self.npcs:
            return list(self.factions)
        of_runners = {each.faction for name, each in self.characters.items() if name not in self.npcs}
        of_staff = {self.characters[name].faction for name in self.npcs} - of_runners
        return [name for name in self.factions if name not in of_staff]

    # Fighters, and the owners of skills.

    def fighter_of(self, character: Character) -> Fighter:
        """What a character fights as. A system in which several act as one says so here, and in `fighter_names`."""
        return character

    def fighters(self) -> list[Fighter]:
        """Everyone on the roster, as they would fight."""
        return list(dict.fromkeys(map(self.fighter_of, self.characters.values())))

    def acts_as(self, character: Character) -> str:
        """The name under which a character is due."""
        return self.fighter_of(character).name

    def in_roster_order(self, names: Iterable[str]) -> list[str]:
        wanted = set(names)
        return [fighter.name for fighter in self.fighters() if fighter.name in wanted]

    def owner_names(self, character: Character) -> tuple[str, ...]:
        """The names by which a skill's `owner` may mean this character."""
        return tuple(filter(None, (character.name, self.class_of(character))))

    def class_of(self, character: Character) -> str | None:
        return character.character_class

    # Finding characters.

    def characters_named(self, actor: str) -> Sequence[Character]:
        """The characters who act under this name. Nobody, if the name isn't known for certain."""
        fighters = self.fighter_names.matches(actor)
        return fighters[0].members if len(fighters) == 1 else ()

    def adjustable(self, name: str) -> Sequence[Sequence[C]]:
        """What a name could mean in the roster: each a character, or a group that it names."""
        return [[character] for character in self.names.matches(name)]

    def characters_meant(self, name: str) -> list[C]:
        """Everyone whom a name could mean."""
        return [character for group in self.adjustable(name) for character in group]

    def called(self, names: Iterable[str]) -> list[C]:
        """The characters with exactly these names."""
        return [self.characters[name] for name in names]

    def own(self, characters: Iterable[Character]) -> list[C]:
        """The same characters, with the system's own type."""
        return [self.characters[character.name] for character in characters]

    def actor(self, play: Play) -> C:
        if not play.actor:
            raise refusal.NO_ACTOR()
        return self.names.find(play.actor)

    def standing_actor(self, play: Play) -> C:
        actor = self.actor(play)
        if not actor.standing:
            raise refusal.CANNOT_ACT(name=actor.name, status=actor.status)
        return actor

    def skill_user(self, play: Play, skill: Skill) -> C:
        """The character who uses the row's skill, which must be theirs."""
        user = self.standing_actor(play)
        skill.check_owner(*self.owner_names(user))
        return user

"""The base of a `Game` that knows which battles are running, and who is in each."""

from collections.abc import Iterable, Sequence
from typing import Generic, cast

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import BattleEnded, BattleOpened
from jeongsan.engine.play.journal import History
from jeongsan.engine.play.participants import C, Participants
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.telling import sayings
from jeongsan.engine.telling.withheld import without_numbers
from jeongsan.engine.type_defaults import TypeVar
from jeongsan.wording import Text

B = TypeVar("B", bound=Battle, covariant=True, default=Battle)


class RunningBattles(Participants[C], Generic[C, B]):
    def __init__(self, setup: Setup, characters: Iterable[C] | None = None) -> None:
        super().__init__(setup, characters)
        self.battles: list[B] = []
        self.opening_rows = History[int]()  # the number of the row that opened each battle so far
        self.fighting: dict[Character, B] = {}
        self.left: list[B] = []  # the battles that somebody has left in this row

    # Who is in which.

    def battle_of(self, character: Character) -> B | None:
        return self.fighting.get(character)

    def battle_on(self, zone: Zone) -> B | None:
        return next((battle for battle in self.battles if battle.place() == zone.name), None)

    def running_battle(self, character: Character) -> B:
        battle = self.fighting.get(character)
        if battle is None:
            raise refusal.NOT_IN_BATTLE(name=character.name)
        return battle

    def battles_named(self, listed: str) -> list[B]:
        return list(dict.fromkeys(map(self.running_battle, self.names.find_all(listed))))

    def is_engaged(self, character: Character) -> bool:
        """Whether they are or were in a battle that is still running, where the fallen may yet be raised."""
        return any(character.name in battle.entrants for battle in self.battles)

    def characters_in(self, battle: Battle) -> list[C]:
        """The members of its fighters. Those who have left, or have yet to join, are not among them."""
        fighters = set(battle.names())
        return [each for each in self.called(battle.witnesses) if self.acts_as(each) in fighters]

    def check_outside_battle(self, character: Character) -> None:
        if character in self.fighting:
            raise refusal.IN_BATTLE(name=character.name)

    def free_actor(self, play: Play) -> C:
        """The row's actor, who must be standing and in no battle."""
        actor = self.standing_actor(play)
        self.check_outside_battle(actor)
        return actor

    def listed_fighters(self, play: Play) -> list[C]:
        """The characters that a `battle` row lists, who must be standing, free, and of more than one faction."""
        listed = self.names.find_all(play.target)
        for character in listed:
            self.check_outside_battle(character)
            if not character.standing:
                raise refusal.CANNOT_ACT(name=character.name, status=character.status)
        if len({character.faction for character in listed}) < 2:
            raise refusal.ONE_FACTION()
        return listed

    # Bosses.

    def is_boss(self, character: Character) -> bool:
        """Whether their numbers are kept from runners: they are an NPC, and no runner fights on their side."""
        if character.name not in self.npcs:
            return False
        fighter, battle = self.fighter_of(character), self.fighting.get(character)
        around = self.called(battle.entrants) if battle else fighter.members
        return all(each.name in self.npcs for each in around if self.fighter_of(each).faction == fighter.faction)

    def discreet(self, line: Text, about: Character, /, **instead: object) -> Text:
        """A line that tells of a character's numbers, which are withheld if they are a boss."""
        return without_numbers(line, **instead) if self.is_boss(about) else line

    # Beginning and ending.

    def begin(self, play: Play, battle: Battle, fighters: Sequence[Character], line: Text | None = None) -> None:
        self.opening_rows.append(play.row.number)
        battle.number = len(self.opening_rows)
        self.battles = [*self.battles, cast(B, battle)]
        self.join(battle, fighters)
        play.emit(BattleOpened(battle, tuple(fighters), line=line), to=battle)

    def join(self, battle: Battle, characters: Sequence[Character]) -> None:
        self.fighting.update(dict.fromkeys(characters, cast(B, battle)))
        names = [character.name for character in characters]
        battle.witnesses = tuple(dict.fromkeys([*battle.witnesses, *names]))
        battle.entrants = tuple(dict.fromkeys([*battle.entrants, *names]))
        newcomers = battle.entrants[len(battle.entrants_sides) :]
        battle.entrants_sides += tuple(self.roster[name].faction for name in newcomers)

    def leave(self, character: Character) -> None:
        """Take a character out of their battle. They hear the rest of it until the next row calls `forget_leavers`."""
        self.left.append(self.fighting.pop(character))

    def forget_leavers(self) -> None:
        """Take whoever left a battle in the last row out of its audience."""
        while self.left:
            battle = self.left.pop()
            still = (name for name in battle.witnesses if self.fighting.get(self.characters[name]) is battle)
            battle.witnesses = tuple(still)

    def disband(self, play: Play, battle: Battle, winner: str | None = None, line: Text | None = None) -> None:
        """End a battle. The list of battles is replaced, as in `begin`, so that a loop over it is undisturbed."""
        self.battles = [other for other in self.battles if other is not battle]
        self.fighting = {fighter: other for fighter, other in self.fighting.items() if other is not battle}
        play.emit(BattleEnded(battle, winner, line=line), to=battle)

    def end_battle(self, play: Play, battle: Battle) -> None:
        """Cut a battle short, with no winner. An unsettled turn is dropped."""
        self.disband(play, battle, line=sayings.ENDED(names=refusal.some(battle.names())))

    def end_battles(self, play: Play, battles: Sequence[Battle]) -> None:
        """Cut short all the battles that one row ends. A system that decides them by dice rolls those here."""
        for battle in battles:
            self.end_battle(play, battle)

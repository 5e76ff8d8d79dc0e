"""The `cooldown` of a skill or item, in a system whose battles are declared."""

from jeongsan.engine.play.events import BattleEnded, TurnBegan
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import COOLING, Skill
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.own_rules import words


class Cooldowns(Part):
    """Cooldowns are counted in the user's own turns, and end with the battle."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._left: dict[tuple[Character, str], int] = {}  # how many of their turns must begin before the next use

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return any(row[words.COOLDOWN] for row in (*setup.skills, *setup.items))

    def check_ready(self, user: Character, skill: Skill) -> None:
        if turns := self._left.get((user, skill.name)):
            raise COOLING(name=user.name, skill=skill.name, turns=turns)

    def start(self, user: Character, skill: Skill) -> None:
        if turns := skill.details[words.COOLDOWN]:
            self._left[user, skill.name] = turns + 1

    @on(TurnBegan)
    def count_down(self, play: Play, event: TurnBegan) -> None:
        for (user, skill), turns in self._left.items():
            if turns and user in event.fighters:
                self._left[user, skill] = turns - 1

    @on(BattleEnded)
    def end_with_battle(self, play: Play, event: BattleEnded) -> None:
        self._left = {key: turns for key, turns in self._left.items() if key[0] in self.game.fighting}

    def of_character(self, character: Character) -> Description:
        lost = {skill: turns - 1 for (user, skill), turns in self._left.items() if user is character and turns > 1}
        return {words.COOLDOWNS: TurnsLeft(lost)}

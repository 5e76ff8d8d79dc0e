"""Who goes first, where turns go by speed."""

from collections.abc import Callable, Sequence

from jeongsan.engine.play.play import Play
from jeongsan.engine.schema.orders import BY_SPEED
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules.targets import ranked
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.battle import CustomBattle, CustomFighter
from jeongsan.systems.custom.game import Custom
from jeongsan.wording import Text

_MOST_ROLLS = 10  # for one tie, which then goes as listed

_SPEED = Text("{name}'s speed: {working}.", "{name}의 속도: {working}.", key="custom.speed")
_TIE = Text("{name} rolls for the tie: {working}.", "{name}의 동점 판정: {working}.", key="custom.initiative.tie")


class Initiative:
    def __init__(self, game: Custom) -> None:
        self.game = game

    def formula(self, battle: CustomBattle) -> Formula | None:
        """The setting `speed`, if this battle's turns go by it."""
        speed: Formula | None = self.game.settings[words.SPEED]
        return speed if battle.turns.order in BY_SPEED else None

    def sides(self, battle: CustomBattle) -> tuple[int, ...]:
        """The dice that each fighter rolls on entering it."""
        speed = self.formula(battle)
        return speed.sides if speed else ()

    def tell(self, play: Play, battle: CustomBattle, fighters: Sequence[CustomFighter]) -> None:
        if speed := self.formula(battle):
            for fighter in fighters:
                numbers, rolled = self.game.numbers_of(fighter, 1), fighter.in_battle.initiative
                working = speed.equation(speed.exact(numbers, rolled), numbers, rolled)
                play.tell(
                    self.game.discreet(_SPEED(name=fighter.name, working=working), fighter, working=UNKNOWN), to=battle
                )

    def line_up(self, battle: CustomBattle, fighters: Sequence[CustomFighter]) -> list[CustomFighter]:
        """The fighters, fastest first. Ties go by the setting `speed_ties`, and then as listed."""
        speed, ties = self.formula(battle), self.game.settings[words.SPEED_TIES]

        def rank(fighter: CustomFighter) -> list[Exact]:
            assert speed
            numbers = self.game.numbers_of(fighter, battle.turn)
            tie_breaks = (ties.exact(numbers),) if ties and not ties.sides else fighter.in_battle.tie_breaks
            return [-speed.exact(numbers, fighter.in_battle.initiative), *(-each for each in tie_breaks)]

        return sorted(fighters, key=rank) if speed else list(fighters)

    def roll_for_ties(self, play: Play, battle: CustomBattle, turn: int) -> None:
        """Those who tie in the round `turn` roll until they differ. What they roll holds for the battle."""
        speed, ties = self.formula(battle), self.game.settings[words.SPEED_TIES]
        if not (speed and ties and ties.sides):
            return
        numbers = {fighter: self.game.numbers_of(fighter, turn) for fighter in battle.fighters}

        def separate(tied: Sequence[CustomFighter], rolls: int) -> None:
            for fighter in tied:
                if len(fighter.in_battle.tie_breaks) == rolls:
                    faces = play.roll_more(*ties.sides)
                    fighter.in_battle.tie_breaks += (result := ties.exact(numbers[fighter], faces),)
                    working = ties.equation(result, numbers[fighter], faces)
                    play.tell(
                        self.game.discreet(_TIE(name=fighter.name, working=working), fighter, working=UNKNOWN),
                        to=battle,
                    )
            if rolls + 1 < _MOST_ROLLS:
                for still_tied in _ties(tied, lambda each: each.in_battle.tie_breaks[rolls]):
                    separate(still_tied, rolls + 1)

        for tied in _ties(battle.fighters, lambda each: speed.exact(numbers[each], each.in_battle.initiative)):
            separate(tied, 0)


def _ties(fighters: Sequence[CustomFighter], worth: Callable[[CustomFighter], Exact]) -> list[list[CustomFighter]]:
    """Each group of several who are worth the same, from the highest down."""
    return [group for group in ranked(fighters, worth) if len(group) > 1]

"""What the organiser's conditions do each turn, and the sentence that describes a fighter's HP."""

from collections.abc import Iterable, Sequence
from math import floor

from jeongsan.engine.play.events import Adjustment, Damaged, Healed
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.telling.audience import Hearers
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import CustomBattle, CustomFighter, in_battle_of
from jeongsan.systems.custom.declarations import read_bands
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.procedure import clamped
from jeongsan.wording import Text


class FighterConditions(OwnConditions):
    game: Custom

    def __init__(self, game: Custom) -> None:
        super().__init__(game)
        game.conditions = self

    def stacks(self, character: Character, name: str) -> int:
        return 0 if name in in_battle_of(character).delayed else super().stacks(character, name)

    def is_in_turn(self, character: Character) -> bool:
        """Somebody whose declared action is still to be played in its order has this turn ahead of them."""
        fight, in_battle = self.game.battle_of(character), in_battle_of(character)
        if fight and fight.turns.order is Order.DECLARED and any(each.actor is character for each in fight.declared):
            return False
        return in_battle.begun > in_battle.finished

    def begin_turn(self, fighters: Iterable[Character]) -> None:
        """Nothing to note, since `InBattle` counts each fighter's turns."""

    def end_turn(self, play: Play, fighters: Sequence[Character]) -> None:
        for in_battle in map(in_battle_of, fighters):
            in_battle.finished, in_battle.seen = in_battle.begun, {}
        super().end_turn(play, fighters)

    def put(self, play: Play, subject: Character, key: str, value: int | None) -> None:
        """Its battle moves on, since whoever was due may no longer be able to act."""
        super().put(play, subject, key, value)
        if fight := self.game.battle_of(subject):
            fight.must_carry_on = True

    def ending_line(self, character: Character, name: str) -> Text | None:
        fight = self.game.battle_of(character)
        return None if fight and fight.decided else super().ending_line(character, name)

    def inflict_by_action(self, play: Play, fighter: CustomFighter, name: str, to: Hearers, delayed: bool) -> None:
        """Inflict a condition. A `delayed` one begins with their next turn, unless it is in force already."""
        in_battle, delayed = fighter.in_battle, delayed and not self.stacks(fighter, name)
        self.inflict(play, fighter, name, to)
        in_battle.delayed = (*(each for each in in_battle.delayed if each != name), *([name] if delayed else ()))

    def tick(self, play: Play, fight: CustomBattle, fighter: CustomFighter) -> None:
        """Apply what a fighter's conditions do to them as their turn begins."""
        in_force, ticks = self.game.conditions_of(fighter), {}
        numbers = self.game.numbers_of(fighter, fight.turn) if in_force else {}
        for condition in in_force:
            tick = floor(clamped(condition.tick.exact(numbers) * numbers[condition.name])) if condition.tick else 0
            if tick:
                ticks[condition.name] = tick
            if condition.message:
                who = dict.fromkeys(("name", "actor", "target"), fighter.name)
                said = condition.message(**who, action=condition.name, amount=abs(tick), damage=max(tick, 0))
                play.tell(said, to=fight)
        if not ticks:
            return
        old, lost = fighter.hp, sum(ticks.values())
        fighter.hp = self.settings.given(hp=old, max_hp=fighter.max_hp, tick=lost)["hp_ticked"]
        listed = [f"{name} {-tick:+}" for name, tick in ticks.items()]
        line = self.game.discreet(wording.TICKS(name=fighter.name, ticks=listed, old=old, new=fighter.hp), fighter)
        play.emit(Damaged(fighter, lost, line=line) if lost > 0 else Healed(fighter, -lost, line=line), to=fight)


class Bands(Part):
    game: Custom

    def __init__(self, game: Custom) -> None:
        super().__init__(game)
        self._bands = tuple(read_bands(self.settings[words.HP_BANDS]))
        self._said: dict[Character, str | None] = {each: self._sentence(each) for each in game.characters.values()}

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        before = old.find_part(Bands)
        if not before or before._bands != self._bands:
            self._said = {each: self._sentence(each) for each in self.game.roster.values()}

    @on(Damaged, Healed, Adjustment)
    def tell_of_a_new_band(self, play: Play, event: Damaged | Healed | Adjustment) -> None:
        fighter = event.subject if isinstance(event, Adjustment) else event.character
        if isinstance(fighter, CustomFighter) and (sentence := self._sentence(fighter)) != self._said[fighter]:
            self._said[fighter] = sentence
            line = wording.BODY(name=fighter.name, sentence=sentence) if sentence else None
            play.tell(line, to=self.game.battle_of(fighter) or fighter)

    def of_character(self, character: Character) -> Description:
        return {words.BODY: self._sentence(character)}

    def _sentence(self, character: Character) -> str | None:
        return next((sentence for least, sentence in self._bands if character.hp >= least), None)

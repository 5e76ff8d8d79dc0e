"""What all the parts need: the fighters, their skills and items, who hears of them, and the declared rules' scene."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from jeongsan.battle.combat import Action
from jeongsan.battle.referee import Referee, Scene
from jeongsan.engine.play.events import Adjustment, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.names import named
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field
from jeongsan.engine.schema.setup import Setup
from jeongsan.engine.telling.audience import Hearers
from jeongsan.parts.inventory import ItemCount, count_of
from jeongsan.systems.alshard import refusals, words
from jeongsan.systems.alshard.battle import AlshardBattle
from jeongsan.systems.alshard.combat import COMBAT
from jeongsan.systems.alshard.fighter import AlshardFighter, unpacked
from jeongsan.systems.alshard.powers import Gear, Power
from jeongsan.wording import Text


class Alshard(Game[AlshardFighter, AlshardBattle]):
    character = AlshardFighter

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        skills, items = list(map(Power, setup.skills)), list(map(Gear, setup.items))
        self.skills, self.items = {each.name: each for each in skills}, {each.name: each for each in items}
        self.item_names = named(Text("the items", "아이템"), items)
        for fighter in self.characters.values():
            fighter.items, fighter.just_fell = unpacked(fighter.items, self.item_names), not fighter.hp

    @property
    def referee(self) -> Referee:
        return self.part(Referee)

    def standing_actor(self, play: Play) -> AlshardFighter:
        actor = self.actor(play)
        if not actor.standing and actor in self.fighting:
            raise refusals.CANNOT_ACT(name=actor.name, status=actor.status, expected=self.fighting[actor].expected())
        return actor if actor.standing else super().standing_actor(play)

    def around(self, fighter: AlshardFighter, targets: Sequence[AlshardFighter] = ()) -> Hearers:
        """Who hears of what a fighter does: their battle or, outside one, only those whom it touches."""
        return self.fighting.get(fighter) or dict.fromkeys([fighter, *targets])

    def scene(
        self,
        play: Play,
        actor: AlshardFighter,
        power: Power | None = None,
        targets: Sequence[AlshardFighter] = (),
        **numbers: int,
    ) -> Scene:
        battle = self.fighting.get(actor)
        if power:
            numbers |= power.costs
        numbers["uses_skill"] = power is not None
        scene = self.referee.scene(play, battle, actor, **numbers)
        scene.hearers, scene.variables = self.around(actor, targets), battle and battle.attack
        scene.skill, scene.targets = power, targets
        return scene

    def roll_check(self, action: Action, scene: Scene) -> None:
        assert isinstance(scene.actor, AlshardFighter)
        scene.numbers |= scene.actor.thresholds(self.settings)
        self.referee.begin(action, scene)

    # What a fighter carries: a list with an entry for each item.

    def describe_to_owner(self, character: Character) -> Description:
        return self.describe(character) | {words.CARRIED: dict(Counter(self.characters[character.name].items))}

    def counted_things(self) -> Sequence[Field]:
        return [count_of(name, most=999) for name in self.items]

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(subject, AlshardFighter) and (key == words.CARRIED or isinstance(key, ItemCount))

    def get(self, subject: AlshardFighter, key: str) -> Any:
        return subject.items.count(key) if isinstance(key, ItemCount) else subject.items

    def put(self, play: Play, subject: AlshardFighter, key: str, value: Any) -> None:
        if not isinstance(key, ItemCount):
            subject.items = unpacked(value, self.item_names)
        else:
            subject.items = (*(each for each in subject.items if each != key), *[str(key)] * (value or 0))

    def after_edit(self, character: Character, key: str, was: Any, now: Any) -> tuple[str, ...]:
        before, after = (Counter(unpacked(listed, self.item_names)) for listed in (was, now))
        return tuple((Counter(self.characters[character.name].items) + after - before).elements())

    def value_of(self, subject: Subject, key: str) -> Any:
        """A field's value, without boosts."""
        value = super().value_of(subject, key)
        if value is None and isinstance(subject, AlshardFighter) and key in (words.CRITICAL, words.FUMBLE):
            return self.settings[f"default_{key}"]
        return value - subject.boost(key) if isinstance(subject, AlshardFighter) and key in words.PLAIN_STATS else value

    def change(self, play: Play, adjustment: Adjustment) -> None:
        fighter, key = adjustment.subject, adjustment.field.key
        if not isinstance(fighter, AlshardFighter) or self.keeps(fighter, key):
            super().change(play, adjustment)
        else:
            scene, boosts = self.scene(play, fighter, stood=fighter.standing), fighter.boosts
            fighter.set_boosts()
            super().change(play, adjustment)
            fighter.set_boosts(boosts)
            if key == terms.HP:
                self.referee.apply(COMBAT.adjusted, scene, fighter)

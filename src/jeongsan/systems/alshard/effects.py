"""Using a skill or an item: its cost, its targets, and what it does to them."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.battle.combat import Stage
from jeongsan.battle.referee import Scene
from jeongsan.engine.play.battle import names_of
from jeongsan.engine.play.hooks import USE, on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.skills import USED_UP, Skill, Uses
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.alshard import refusals, tables, wording, words
from jeongsan.systems.alshard.attacks import Attacks, modifier_of
from jeongsan.systems.alshard.battle import AttackUnderWay
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import Power
from jeongsan.systems.alshard.rounds import Afflictions, Rounds, SceneEnded

_IN_AN_ATTACK = (words.CRITICAL, words.FUMBLE, terms.GUARD)


class PowerUse(NamedTuple):
    """The use of a skill or item that has passed its checks."""

    user: AlshardFighter
    power: Power
    targets: Sequence[AlshardFighter]
    numbers: dict[str, int]  # its modifier and, once it is declared, its amount


class Powers(Part):
    game: Alshard

    def __init__(self, game: Alshard) -> None:
        super().__init__(game)
        self.rounds, self.attacks, self.conditions = game.part(Rounds), game.part(Attacks), game.part(Afflictions)
        self.blessing_uses, self._scene_uses = Uses(), Uses()

    @plays(USE)
    def use(self, play: Play) -> None:
        power, actor = play.skill, self.game.standing_actor(play)
        assert isinstance(power, Power)
        if power.effect in tables.EQUIPMENT:
            raise refusals.EQUIP_IT(item=power.name)
        if power.timing == words.SETUP:
            self.game.running_battle(actor)
        with self.rounds.action(play, actor):
            if power.is_attack:
                self._check_usable(play, actor, power)
                self.attacks.launch(play, actor, power)
                self._spend(play, actor, power)
            else:
                use = self.prepare(play, actor, power)
                with play.among(self.game.around(actor, use.targets)):
                    self.apply(play, self.declare(play, use))

    def prepare(self, play: Play, actor: AlshardFighter, power: Power) -> PowerUse:
        self._check_usable(play, actor, power)
        targets = [] if power.effect == words.NONE else self._targets(play, actor, power)
        if not power.action.dice:
            unused.no_value(self.game, play)
        return PowerUse(actor, power, targets, {"modifier": modifier_of(play) if power.action.dice else 0})

    def declare(self, play: Play, use: PowerUse) -> PowerUse:
        """Roll a use's amount, announce it, and pay its cost."""
        scene = self.game.scene(play, use.user, use.power, use.targets, **use.numbers)
        self.game.referee.begin(use.power.action, scene)
        if use.power.is_blessing and use.targets and not use.power.action.dice:
            play.tell(wording.AIMED(targets=some(names_of(use.targets))))
        self._spend(play, use.user, use.power)
        return use._replace(numbers=scene.numbers)

    # What it takes.

    def allowance(self, power: Power) -> int | None:
        """How often a power may be used, or None for no limit. An item is limited by how many are carried instead."""
        limit: int | None = self.settings["blessing_uses"] if power.is_blessing and not power.is_item else None
        return limit if power.uses is None else power.uses

    @on(SceneEnded)
    def renew_uses(self, play: Play, event: SceneEnded) -> None:
        self._scene_uses.clear()

    def _uses(self, actor: AlshardFighter, power: Power) -> Uses:
        battle = self.game.fighting.get(actor)
        return self.blessing_uses if power.is_blessing else battle.uses if battle else self._scene_uses

    def _check_usable(self, play: Play, actor: AlshardFighter, power: Power) -> None:
        actor.check_has(power)
        allowed = self.allowance(power)
        if allowed is not None and self._uses(actor, power)[actor.name, power.name] >= allowed:
            raise USED_UP(name=actor.name, skill=power.name, uses=allowed)
        if power.cost:
            self.game.referee.check_guards(power.action, self.game.scene(play, actor, power), Stage.ACTION)

    def _spend(self, play: Play, actor: AlshardFighter, power: Power) -> None:
        self._uses(actor, power).spend(actor.name, power)
        if power.is_item:
            actor.use_up(power.name)
            left = wording.ITEMS_LEFT(item=power.name, count=actor.items.count(power.name))
            play.tell(self.game.discreet(left, actor, count=UNKNOWN))

    # Whom it reaches.

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        if not isinstance(action, Power):
            return None
        return (
            [] if action.area or action.effect == words.NONE else names_of(self._present(self.game.names.find(actor)))
        )

    def _targets(self, play: Play, actor: AlshardFighter, power: Power) -> list[AlshardFighter]:
        battle, legal = self.game.fighting.get(actor), self._legal(actor, power)
        if power.effect in _IN_AN_ATTACK and not (battle and battle.attack):
            raise refusals.NO_ATTACK(skill=power.name)
        for named in self.game.names.matches(play.target):
            if power.effect == terms.HEAL and named.down and named in self._present(actor):
                raise refusals.HEALING_THE_DOWN(name=named.name)
        if power.effect in (terms.HEAL, words.CURE, words.BOOST) and not power.area:
            likely = [actor]
        else:
            hostile = power.effect in (terms.DAMAGE, words.FUMBLE)
            likely = [each for each in legal if (each.faction != actor.faction) == hostile]
        return self.attacks.targets(play, actor, legal, likely, power.range, power.area)

    def _present(self, actor: AlshardFighter) -> list[AlshardFighter]:
        """Those whom the actor can reach: the fighters of their battle or, outside one, everybody who is in none."""
        battle = self.game.fighting.get(actor)
        if battle:
            return list(battle.fighters)
        return [each for each in self.game.characters.values() if each not in self.game.fighting]

    def _legal(self, actor: AlshardFighter, power: Power) -> list[AlshardFighter]:
        battle, present = self.game.fighting.get(actor), self._present(actor)
        if power.effect == words.REVIVE:
            return [each for each in present if each.down]
        if power.effect in _IN_AN_ATTACK:
            attack = battle.attack if battle else None
            present = [] if not attack else attack.defenders if power.effect == terms.GUARD else attack.checkers
        return [each for each in present if each.hp and (power.effect != terms.DAMAGE or each.faction != actor.faction)]

    # What it does.

    def apply(self, play: Play, use: PowerUse) -> bool:
        """Apply a use to its targets. Returns False if none of them is a legal one any longer."""
        legal = self._legal(use.user, use.power)
        targets = [each for each in use.targets if each in legal]
        if use.targets and not targets:
            play.tell(wording.FIZZLES(skill=use.power.name, targets=some(names_of(use.targets))))
            return False
        scene = self.game.scene(play, use.user, use.power, use.targets, **use.numbers)
        for target in targets:
            self.game.referee.reach(use.power.action, scene, target)
            self._affect(scene, use.power, target)
        return True

    def _affect(self, scene: Scene, power: Power, target: AlshardFighter) -> None:
        """Apply to one target the effects that `combat` doesn't declare: conditions, boosts and blessings."""
        play, attack = scene.play, scene.variables if isinstance(scene.variables, AttackUnderWay) else None
        match power.effect:
            case terms.DAMAGE:
                self.conditions.inflict(play, target, power)
            case words.CURE:
                wanted = [status.name for status in power.statuses] or self.conditions.of(target)
                self.conditions.cure(play, target, self.conditions.matching(target, *wanted))
            case words.BOOST:
                boosts = tuple((stat, self.game.referee.value("power", scene, target)) for stat in power.boosted)
                target.set_boosts(target.boosts + boosts)
                line = wording.BOOSTED(name=target.name, boosts=[wording.boost(*each) for each in boosts])
                play.tell(self.game.discreet(line, target, boosts=[wording.boost(stat) for stat in power.boosted]))
            case words.CRITICAL | words.FUMBLE if attack:
                attack.verdicts[target], attack.blessed = power.effect, True
                attack.attack_critical = attack.verdicts[attack.attacker] == words.CRITICAL
                play.tell(wording.FORCED(name=target.name, verdict=power.effect))
            case terms.GUARD if attack:
                attack.guarded.append(target)
                play.tell(wording.GUARDED(name=target.name))

"""A check on its own, and the three rows of an attack. What each rolls and does is declared in `combat`."""

from collections.abc import Sequence
from functools import lru_cache

from jeongsan.battle.combat import Action
from jeongsan.engine.play import refusal
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import read_value
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import SIGNED, Formulas
from jeongsan.formula import Formula
from jeongsan.systems.alshard import combat, refusals, tables, wording, words
from jeongsan.systems.alshard.battle import AlshardBattle, AttackUnderWay
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import Power
from jeongsan.systems.alshard.rounds import Afflictions, Rounds


@lru_cache(maxsize=256)
def _bonus(typed: str) -> Formula:
    """A number, or a formula over the actor's own stats."""
    bonus: Formula = read_value(Formulas(*tables.OWN_NUMBERS), typed)
    return bonus


def modifier_of(play: Play) -> int:
    modifier: int = read_value(SIGNED, play.value) if play.value else 0
    return modifier


class Attacks(Part):
    game: Alshard

    def __init__(self, game: Alshard) -> None:
        super().__init__(game)
        self.rounds, self.conditions = game.part(Rounds), game.part(Afflictions)

    @plays(words.CHECK)
    def check_alone(self, play: Play) -> None:
        actor = self.game.standing_actor(play)
        difficulty = read_value(SIGNED, play.target) if play.target else 0
        bonus = self.settings.given(**actor.numbers()).total(_bonus(play.value)) if play.value else 0
        scene = self.game.scene(play, actor, difficulty=difficulty, has_difficulty=bool(play.target), bonus=bonus)
        self.game.roll_check(combat.CHECK, scene)

    @plays(terms.ATTACK)
    def attack(self, play: Play) -> None:
        actor = self.game.standing_actor(play)
        with self.rounds.action(play, actor):
            self.launch(play, actor, None)

    def launch(self, play: Play, actor: AlshardFighter, power: Power | None) -> None:
        battle = self.game.running_battle(actor)
        if battle.attack:
            raise refusals.ATTACK_UNDER_WAY(expected=battle.expected())
        reach = (power.range or 0) if power else max(actor.range, 0)
        enemies = battle.enemies(actor)
        defenders = self.targets(play, actor, enemies, enemies, reach, area=bool(power and power.area))
        battle.attack = AttackUnderWay(actor, power, (power or actor).damage_type, defenders)
        scene = self.game.scene(play, actor, power, defenders, modifier=modifier_of(play))
        self.game.roll_check(power.action if power else combat.ATTACK, scene)
        if battle.attack.verdicts[actor] == words.FUMBLE:
            battle.attack = None

    def targets(
        self,
        play: Play,
        actor: AlshardFighter,
        legal: list[AlshardFighter],
        likely: list[AlshardFighter],
        reach: int | None,
        area: bool,
    ) -> list[AlshardFighter]:
        """The targets in reach. Any of `legal` may be named; a blank target, or an area, means those of `likely`."""
        if play.target:
            chosen = _in_reach(actor, [self.game.names.choose(play.target, legal)], reach)
            if not area:
                return chosen
        near = _in_reach(actor, likely or ([] if area else legal), reach)
        return near if area else [self.game.names.choose("", near)]

    @plays(terms.DEFEND)
    def defend(self, play: Play) -> None:
        actor, battle = self._fighting(play)
        if not battle.attack or actor not in battle.attack.unanswered:
            raise refusals.NOT_ATTACKED(name=actor.name, expected=battle.expected())
        modifier = self._modifier_about(play, [battle.attack.attacker, actor])
        self._answer(play, battle.attack, actor, combat.DEFEND, modifier)

    @plays(terms.PASS)
    def pass_or_take_the_hit(self, play: Play) -> None:
        actor, battle = self._fighting(play)
        if battle.attack and actor in battle.attack.unanswered:
            self._answer(play, battle.attack, actor, combat.TAKE_THE_HIT)
            return
        with self.rounds.action(play, actor):
            self.game.referee.begin(combat.PASS, self.game.scene(play, actor))

    def _answer(
        self, play: Play, attack: AttackUnderWay, defender: AlshardFighter, action: Action, modifier: int = 0
    ) -> None:
        attack.totals[defender], verdict = None, attack.verdicts.get(defender)
        forced = (verdict == words.CRITICAL) - (verdict == words.FUMBLE)
        self.game.roll_check(action, self.game.scene(play, defender, attack.power, modifier=modifier, forced=forced))
        self.rounds.carry_on(play, self.game.fighting[defender])

    @plays(terms.DAMAGE)
    def deal_damage(self, play: Play) -> None:
        actor, battle = self._fighting(play)
        attack = battle.attack
        if not attack or attack.attacker is not actor or attack.unanswered:
            raise refusals.NO_HIT(name=actor.name, expected=battle.expected())
        scene = self.game.scene(play, actor, attack.power, modifier=self._modifier_about(play, attack.hit), under_way=1)
        self.game.referee.begin(combat.DAMAGE, scene)
        for defender in attack.hit:
            if defender in attack.guarded:
                play.tell(wording.GUARDED(name=defender.name), battle)
                self.game.referee.happened(scene, "damaged", defender, {"amount": 0})
            else:
                scene.numbers["armor_against"] = defender.armor_against(attack.damage_type)
                self.game.referee.reach(combat.DAMAGE, scene, defender)
            if attack.power:
                with play.among(battle):
                    self.conditions.inflict(play, defender, attack.power)
        battle.attack = None
        self.rounds.carry_on(play, battle)

    def _fighting(self, play: Play) -> tuple[AlshardFighter, AlshardBattle]:
        actor = self.game.standing_actor(play)
        return actor, self.game.running_battle(actor)

    def _modifier_about(self, play: Play, concerned: Sequence[AlshardFighter]) -> int:
        """The modifier of a row that needs no target, as in `[defend/+2]`. A name must be one of `concerned`."""
        known = self.game.names
        if play.target and not play.value and not known.matches(play.target) and play.target[-1].isdecimal():
            play.target, play.value = "", play.target
        if play.target:
            known.choose(play.target, concerned)
        return modifier_of(play)


def _in_reach(actor: AlshardFighter, others: list[AlshardFighter], reach: int | None) -> list[AlshardFighter]:
    if not others:
        raise refusal.NOBODY_TO_TARGET()
    near = [other for other in others if reach is None or actor.distance_to(other) <= reach]
    if not near:
        other = min(others, key=actor.distance_to)
        where = {"distance": actor.distance_to(other), "position": other.position}
        raise refusals.OUT_OF_RANGE(name=actor.name, target=other.name, range=reach, **where)
    return near

"""The round: taking actions in turn, conditions and their cleanup, and the break."""

from collections.abc import Iterator
from contextlib import contextmanager

from jeongsan.battle.combat import Stage
from jeongsan.engine.play.battle import names_of
from jeongsan.engine.play.events import Adjustment, BattleEnded, Event, RoundBegan, RoundEnded, TurnBegan
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.parts.conditions import Condition, Conditions
from jeongsan.systems.alshard import combat, refusals, wording, words
from jeongsan.systems.alshard.battle import AlshardBattle
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import Power
from jeongsan.wording import Term, fold

_TIMINGS: dict[str | None, Term] = {
    **dict.fromkeys((words.MOVE, words.EQUIP, words.RECOVER), words.MINOR),
    **dict.fromkeys((words.DASH, words.DISENGAGE, terms.ATTACK, terms.PASS), words.MAJOR),
}
_DECIDE_WHO_IS_DUE = (terms.HP, terms.NPC, words.INITIATIVE, words.BODY)


class SceneEnded(Event):
    pass


def _timing_of(play: Play) -> Term | None:
    """Setup, minor or major; None for a row that spends no action."""
    timing = play.action.timing if isinstance(play.action, Power) else _TIMINGS.get(play.verb)
    return None if timing in (words.AUTO, words.BLESSING) else timing


class Afflictions(Conditions):
    """Conditions. A `Condition.unit` here says what ends one: a minor action, a cleanup, or only a cure."""

    def matching(self, fighter: AlshardFighter, *names: str) -> list[str]:
        """Which of these conditions the fighter has, however the names are spelt."""
        return [held for name in names for held in self.of(fighter) if fold(held) == fold(name)]

    def inflict(self, play: Play, target: AlshardFighter, power: Power) -> None:
        if target.status == terms.DEAD:
            return
        for name, strength in power.statuses:
            if target.broken:
                play.tell(wording.IMMUNE(name=target.name, condition=name))
                continue
            if strength is None and name == words.POISON:
                strength = self.settings["default_poison"]
            self.remove(target, self.matching(target, name))
            self.give(target, Condition(name, power.recovery, strength=strength))
            play.tell(wording.AFFLICTED(name=target.name, condition=wording.condition(name, strength)))

    def cure(self, play: Play, fighter: AlshardFighter, names: list[str]) -> None:
        self.remove(fighter, names)
        play.tell((wording.SHEDS if names else wording.NOTHING_CURED)(name=fighter.name, conditions=names))

    def poison_damage(self, fighter: AlshardFighter) -> int:
        poison = self.of(fighter).get(words.POISON)
        return self.settings.given(poison=poison.strength or 0)["poison_damage"] if poison and fighter.hp else 0


class Rounds(Part):
    game: Alshard

    def __init__(self, game: Alshard) -> None:
        super().__init__(game)
        self.conditions = game.part(Afflictions)

    @plays(terms.BATTLE)
    def open_battle(self, play: Play) -> None:
        listed = set(self.game.listed_fighters(play))
        battle = AlshardBattle([each for each in self.game.characters.values() if each in listed])
        self.game.join(battle, battle.fighters)  # an NPC who fights beside a runner is no boss
        order = [
            self.game.discreet(wording.IN_ORDER(name=each.name, initiative=each.initiative), each, initiative=UNKNOWN)
            for each in battle.order()
        ]
        self.game.begin(play, battle, battle.fighters, wording.OPENS(order=order))
        play.emit(RoundBegan(battle), to=battle)
        play.note(order=names_of(battle.order()))
        play.prompt(battle.expected(), battle)

    @on(BattleEnded)
    def raise_the_down(self, play: Play, event: BattleEnded) -> None:
        for fighter in (self.game.characters[name] for name in event.battle.names()):
            fighter.set_boosts()
            self.game.referee.apply(combat.AFTER_BATTLE, self.game.referee.scene(play, event.battle), fighter)

    # Actions.

    @contextmanager
    def action(self, play: Play, actor: AlshardFighter) -> Iterator[None]:
        """Around the body of an action: checks its moment first, and spends it after. Outside battle, any will do."""
        battle, timing = self.game.fighting.get(actor), _timing_of(play)
        if not (battle and timing):
            with play.among(battle or actor):
                yield
            self.carry_on(play, battle)
            return
        fallen = [each for each in battle.fighters if each.just_fell and timing != words.SETUP]
        cleanup_waited = battle.turns_are_over
        try:
            if cleanup_waited:
                self._clean_up(play, battle)
            battle.check_moment(actor, timing)
            if timing != words.SETUP and actor is not battle.mid_turn:
                play.emit(TurnBegan(battle, (actor,)), to=battle)
            with play.among(battle):
                yield
        except Refusal as refusal:
            if cleanup_waited:  # the refusal undoes it, and so has to say that it was counted
                raise Refusal(refusal.code, refusals.AFTER_CLEANUP(why=refusal.text)) from None
            raise
        battle.spend(actor, timing)
        for each in fallen:
            each.just_fell = False
        self.carry_on(play, battle)

    def carry_on(self, play: Play, battle: AlshardBattle | None) -> None:
        """Advance the battle until it needs a row, and say which."""
        if battle:
            self.advance(play, battle)
            play.prompt(battle.expected(), battle)

    def advance(self, play: Play, battle: AlshardBattle) -> None:
        battle.judge_attack(play, self.settings)
        if battle.turns_are_over and all(each in battle.acted for each in battle.breakers()):
            self._clean_up(play, battle)

    @on(Adjustment)
    def follow_adjustment(self, play: Play, event: Adjustment) -> None:
        """A fighter's numbers or a setting may decide an attack. A battle is prompted only if it may have moved."""
        subject, battles = event.subject, self.game.battles
        if isinstance(subject, AlshardFighter):
            battles = [each for each in battles if each is self.game.fighting.get(subject)]
        for battle in battles:
            happened = len(play.events)
            self.advance(play, battle)
            if len(play.events) > happened or event.field.key in _DECIDE_WHO_IS_DUE:
                play.prompt(battle.expected(), battle)

    # Cleanup.

    def clean_up_if_fatal(self, play: Play) -> None:
        """Run a waiting cleanup, as a timer, if it fells the actor. Within their row, the refusal would undo it."""
        for actor in self.game.own(self.game.characters_named(play.actor)):
            battle = self.game.battle_of(actor)
            if (
                _timing_of(play)
                and battle
                and battle.turns_are_over
                and 0 < actor.hp <= self.conditions.poison_damage(actor)
            ):
                self._clean_up(play, battle)
                play.prompt(battle.expected(), battle)

    def _clean_up(self, play: Play, battle: AlshardBattle) -> None:
        poisoned = {each: damage for each in battle.fighters if (damage := self.conditions.poison_damage(each)) > 0}
        with play.among(battle):
            play.emit(RoundEnded(battle, line=wording.CLEANUP(round=battle.turn)))
            for fighter, damage in poisoned.items():
                self.game.referee.apply(combat.POISON, self.game.scene(play, fighter, poisoned=damage), fighter)
            for fighter in battle.fighters:
                if fighter.boosts:
                    fighter.set_boosts()
                if self.conditions.of(fighter) and (ended := self.conditions.let_pass(fighter, words.CLEANUP)):
                    play.tell(wording.SHEDS(name=fighter.name, conditions=ended))
            battle.open_round(battle.turn + 1)
            play.emit(RoundBegan(battle))

    # The break.

    @plays(words.BREAK)
    def stand_broken(self, play: Play) -> None:
        actor = self.game.actor(play)
        scene = self.game.scene(play, actor, may_return=actor.just_fell)
        self.game.referee.check_guards(combat.BREAK, scene, Stage.ACTION)
        self.game.referee.begin(combat.BREAK, scene)
        actor.just_fell = False
        self.conditions.clear(actor)
        self.carry_on(play, self.game.fighting.get(actor))

    @plays(words.SCENE)
    def end_scene(self, play: Play) -> None:
        play.emit(SceneEnded(line=wording.SCENE_ENDS), to=PUBLIC)
        for fighter in self.game.characters.values():
            if fighter.status == words.BROKEN:
                fighter.broken = False
                play.tell(wording.BREAK_ENDS(name=fighter.name), to=self.game.around(fighter))
            if fighter not in self.game.fighting:
                fighter.set_boosts()
                self.conditions.clear(fighter)

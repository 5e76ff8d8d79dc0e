"""The actions that take no dice: moving, equipping and recovering."""

from collections.abc import Sequence
from contextlib import suppress

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import names_of
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal, read_value, some
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.reading import unused
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.alshard import refusals, tables, wording, words
from jeongsan.systems.alshard.battle import AlshardBattle
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.notation import Armor, ArmorAmount, condition_named
from jeongsan.systems.alshard.rounds import Afflictions, Rounds

_RANGES: dict[str | None, str] = {
    words.MOVE: "move_range",
    words.DASH: "dash_range",
    words.DISENGAGE: "disengage_range",
}


class PlainActions(Part):
    game: Alshard

    def __init__(self, game: Alshard) -> None:
        super().__init__(game)
        self.rounds, self.conditions = game.part(Rounds), game.part(Afflictions)

    @plays(words.MOVE, words.DASH, words.DISENGAGE)
    def move(self, play: Play) -> None:
        actor = self.game.standing_actor(play)
        with self.rounds.action(play, actor):
            battle = self.game.running_battle(actor)
            engaged = names_of(battle.engaged_with(actor))
            if bool(engaged) != (play.verb == words.DISENGAGE):
                raise (refusals.ENGAGED if engaged else refusals.NOT_ENGAGED)(name=actor.name, enemies=some(engaged))
            start, goal = actor.position, self._goal(play, battle)
            reach = self._reach(play.verb, actor.initiative)
            if abs(goal - start) > reach:
                limits = {"reach": reach, "low": start - reach, "high": start + reach}
                raise refusals.TOO_FAR(name=actor.name, move=play.verb, distance=abs(goal - start), **limits)
            on_the_way = [e.position for e in battle.enemies(actor) if min(start, goal) < e.position < max(start, goal)]
            actor.position = end = min([goal, *on_the_way], key=lambda each: abs(each - start))
            said = wording.STAYS if end == start else wording.MOVES[play.verb]
            play.tell(said(name=actor.name, old=start, new=end), position=end)
            if engaged := names_of(battle.engaged_with(actor)):
                play.tell((wording.STOPPED if on_the_way else wording.ENGAGES)(enemies=some(engaged)))

    def _reach(self, move: str | None, initiative: int) -> int:
        return max(self.settings.given(initiative=initiative)[_RANGES[move]], 0)

    def _goal(self, play: Play, battle: AlshardBattle) -> int:
        """The position to move to: the value, or else the target, which may also name someone to go to."""
        if not play.value and not play.target:
            raise refusals.NO_POSITION()
        if not play.value and self.game.names.matches(play.target):
            return self.game.names.choose(play.target, battle.fighters).position
        if play.value and play.target != play.value:
            unused.no_target(self.game, play)
        goal: int = read_value(tables.PLACE, play.value or play.target)
        return goal

    @plays(words.EQUIP)
    def equip(self, play: Play) -> None:
        known = self.game.item_names
        actor = self.game.standing_actor(play)
        with self.rounds.action(play, actor):
            carried = (item for name in dict.fromkeys(actor.items) for item in known.matches(name))
            equipment = [item for item in carried if item.effect in tables.EQUIPMENT]
            if play.target:
                actor.check_has(known.find(play.target))
            if not equipment:
                raise refusals.NO_EQUIPMENT(name=actor.name)
            item = known.choose(play.target, equipment)
            item.check_owner(actor.name)
            amount = self.settings.given(**actor.numbers()).total(item.amount)
            if item.effect == words.WEAPON:
                reach, actor.damage_type = item.range or 0, item.damage_type
                actor.attack, actor.range = amount + actor.boost(words.ATTACK), reach + actor.boost(words.RANGE)
                line = wording.WIELDS(name=actor.name, item=item.name, attack=amount, range=reach)
            else:
                actor.armor = item.amount.armor if isinstance(item.amount, ArmorAmount) else Armor(amount)
                line = wording.WEARS(name=actor.name, item=item.name, armor=str(actor.armor))
            play.tell(self.game.discreet(line, actor, attack=UNKNOWN, range=UNKNOWN, armor=UNKNOWN))

    @plays(words.RECOVER)
    def recover(self, play: Play) -> None:
        actor = self.game.standing_actor(play)
        with self.rounds.action(play, actor):
            choices = [name for name, each in self.conditions.of(actor).items() if each.unit == words.MINOR]
            if not choices:
                raise refusals.NOTHING_TO_RECOVER(name=actor.name)
            typed = play.value if actor in self.game.names.matches(play.target) else play.target or play.value
            if typed != play.value:
                unused.no_value(self.game, play)
            if not typed and len(choices) > 1:
                raise refusal.WHICH_TARGET(choices=choices)
            meant = self.conditions.matching(actor, condition_named(typed)) if typed else choices
            if not meant or meant[0] not in choices:
                raise refusal.BAD_TARGET(name=typed, choices=choices)
            self.conditions.cure(play, actor, meant)

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        """A move offers whoever stands elsewhere, and the furthest position each way, with and without boosts."""
        fighter, verb = self.game.names.find(actor), action.key if isinstance(action, Verb) else None
        if verb == words.RECOVER:
            return list(self.conditions.of(fighter))
        if verb not in _RANGES or not (battle := self.game.fighting.get(fighter)):
            return None
        ends: set[int] = set()
        with suppress(Refusal):
            reaches = [
                self._reach(verb, each)
                for each in (fighter.initiative - fighter.boost(words.INITIATIVE), fighter.initiative)
            ]
            ends = {fighter.position + way * reach for reach in reaches for way in (-1, 1)}
        return [*(each.name for each in battle.fighters if fighter.distance_to(each)), *map(str, sorted(ends))]

"""An organiser's own rules in a system whose battles are declared.

The system still plays its skills' damage, guard and healing. `DeclaredActions` calls the steps here, which add
preconditions, changes, conditions and items to those. A campaign with no own rules goes without this part.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import NamedTuple

from jeongsan import limits
from jeongsan.battle.declared_battles import DeclaredBattles
from jeongsan.battle.own_skills.tables import boosts_of, check_rows, has_own_rules
from jeongsan.battle.own_skills.use import OwnUse, aim_of, only_changes
from jeongsan.battle.referee import Scene
from jeongsan.battle.turns import ENDLESS
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal, some
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.engine.schema.verbs import Verb
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import words
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.script import cell_sources
from jeongsan.own_rules.use import Use
from jeongsan.wording import Text

_BOOSTED = Text(
    "{condition}: {what} {old} → {new}.", "{condition}: {what} {old} → {new}.", key="effects.declared.boosted"
)
_STOPPED = Text(
    "{name} can't act ({conditions}).",
    "{name:은/는} {conditions} 상태라 행동할 수 없습니다.",
    key="effects.declared.stopped",
)
_NOT_BY_HAND = Reason(
    "not_an_action",
    "{name} happens by itself, and can't be used.",
    "{name:은/는} 직접 쓸 수 있는 행동이 아닙니다.",
    key="effects.declared.not_by_hand",
)
_STAYS = Text(
    "{name} stays where they are. {why}", "{name:은/는} 이동하지 못했습니다. {why}", key="effects.declared.stays"
)
_RESTLESS = Reason(
    "endless_battle",
    "Own rules keep moving characters on, so the last moves were not made. The organiser should check them.",
    "규칙에 따른 이동이 끝없이 이어져 마지막 이동은 처리하지 않았습니다. 총괄이 규칙을 확인해야 합니다.",
    key="effects.declared.restless",
)


class Journey(NamedTuple):
    """A change of zone, with the line that tells of it."""

    character: Character
    zone: Zone | None
    line: Text


class _Stalled(Refusal):
    """Settling would never end. `battle` is one in which nobody can act, if that is the cause."""

    def __init__(self, battle: Battle | None) -> None:
        super().__init__(_RESTLESS.code, _RESTLESS.text)
        self.battle = battle


class _Verdict(NamedTuple):
    """One of the changes `win`, `lose`, `draw` and `leave`."""

    use: Use
    word: str


class OwnSkills(OwnRules):
    """The own rules of a declared battle's skills and items. List it after the system's own parts."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.battles = game.part(DeclaredBattles)
        self.conditions, self._boosts = self.quantities.conditions, boosts_of(game.setup)
        for table_row, sources in cell_sources(game.setup):
            skill = game.skills.get(table_row[terms.NAME]) or game.items[table_row[terms.NAME]]
            skill.amount = sources.get(terms.AMOUNT, table_row)[terms.AMOUNT]
        # Changes that take somebody out of a battle wait for the end of the row, since a settlement may be under way.
        self.postponed: tuple[Journey | _Verdict, ...] = ()

    @classmethod
    def is_wanted(cls, setup: Setup) -> bool:
        return has_own_rules(setup)

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        return list(check_rows(setup)) or super().check(setup)

    # Steps of an action.

    def check_action(self, play: Play) -> None:
        """Refuse the verb of somebody whom a condition stops. `begin_use` does so for a skill."""
        if isinstance(play.action, Verb) and play.action.runner and (stopping := self._stopping(play.actor)):
            raise refusal.CANNOT_ACT(name=self.game.acts_as(self.game.characters_named(play.actor)[0]), status=stopping)

    def begin_use(self, play: Play) -> OwnUse:
        """The use of the row's skill or item, unless its own rules refuse it."""
        rule = self.script.rules.get(play.skill.name)
        if rule is None or rule.when:
            raise _NOT_BY_HAND(name=play.skill.name)
        return OwnUse(self, play, self.game.skill_user(play, play.skill))

    def boost(self, scene: Scene, fighter: Fighter, declared: Mapping[str, int]) -> None:
        """Change the `attack` or `defence` that has just been declared, by each condition in the order of the table."""
        referee, totals = self.battles.referee, dict[str, Exact](declared)
        standing = [member for member in fighter.members if member.standing]
        for condition, total, formula in self._boosts:
            stacks = max((self.conditions.stacks(member, condition) for member in standing), default=0)
            if stacks and total in totals:
                new = old = totals[total]
                for _ in range(stacks):
                    new = min(max(0, formula.exact({total: new})), limits.NUMBER)
                totals[total], scene.numbers["boost"] = new, floor(new) - floor(old)
                referee.take_effect(referee.combat.boosts[total], scene)
                line = _BOOSTED(condition=condition, what=total, old=old, new=new)
                scene.play.tell(line, scene.battle, **{str(total): floor(new)})

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        if isinstance(action, Verb) or not only_changes(action):
            return None
        is_aimed = aim_of(action, self.script.rules[action.name]) and not action.area
        return list(self.game.characters) if is_aimed else ()

    # After a row or a timer.

    def decide(self, play: Play, use: Use, verdict: str) -> None:
        self.postponed += (_Verdict(use, verdict),)

    def settle(self, play: Play) -> None:
        """Make the postponed changes, and pass for whoever is due but stopped, until every battle waits for a row."""
        while True:
            try:
                with play.all_or_nothing(with_dice=True):
                    self._settle_battles(play)
            except _Stalled as stalled:
                self._give_up(play, stalled)
            else:
                super().settle(play)
                return

    def _settle_battles(self, play: Play) -> None:
        for _ in range(limits.ROUNDS_IN_A_ROW):
            postponed, self.postponed = self.postponed, ()
            for change in postponed:
                if isinstance(change, Journey):
                    self._try_to_travel(play, change)
                else:
                    self._give_verdict(play, change)
            moved = self.battles.carry_all_on(play)
            if due := self._stopped_and_due(play):
                self._pass_for(play, *due)
            elif not (moved or self.postponed):
                return
        raise _Stalled(due[0] if due else None)

    def _give_up(self, play: Play, stalled: _Stalled) -> None:
        """End the battle that stalled. If the postponed changes were the cause instead, drop those."""
        if stalled.battle in self.game.battles:
            self.battles.give_up(play, stalled.battle, ENDLESS(names=some(stalled.battle.names())))
            return
        play.setbacks.append(stalled)
        play.notify(stalled.text)
        if not self.postponed:
            for battle in self.game.battles:
                self.game.end_battle(play, battle)
        self.postponed = ()

    def _try_to_travel(self, play: Play, journey: Journey) -> None:
        """Make a postponed move. If it can't be made, a runner's row is refused unless it already stands."""
        try:
            with play.all_or_nothing():
                self.travel(play, journey)
        except Refusal as why:
            if play.actor and play.time == play.noticed:
                play.refuse_unless_it_stands(why)
            else:
                play.setbacks.append(why)
            play.tell(_STAYS(name=journey.character.name, why=why.text), to=journey.character)

    def travel(self, play: Play, journey: Journey) -> None:
        """Make a postponed change of zone. Out of a battle, it is a flight that can't fail."""
        raise NotImplementedError

    def _give_verdict(self, play: Play, verdict: _Verdict) -> None:
        use, battle = verdict.use, verdict.use.battle
        if battle is None or battle not in self.game.battles:
            return
        if verdict.word == words.DRAW:
            self.game.end_battle(play, battle)
            return
        for character in self.quantities.company(use):
            is_ally = character.faction == use.actor.faction
            goes: dict[str, bool] = {words.LEAVE: character is use.actor, words.LOSE: is_ally, words.WIN: not is_ally}
            if goes[verdict.word] and self.game.battle_of(character) is battle:
                self.battles.withdraw(play, battle, character)

    # Those who can't act.

    def _stopping(self, actor: str) -> list[str]:
        """The conditions that stop an actor. Several who fight as one go on while any of them can."""
        each = [
            self.conditions.stopping(character) for character in self.game.characters_named(actor) if character.standing
        ]
        return each[0] if each and all(each) else []

    def _stopped_and_due(self, play: Play) -> tuple[Battle, str] | None:
        hours = self.battles.hours
        if hours and play.time and not hours.running_at(play.time):
            return None
        return next(((each, name) for each in self.game.battles for name in each.due() if self._stopping(name)), None)

    def _pass_for(self, play: Play, battle: Battle, name: str) -> None:
        play.tell(_STOPPED(name=name, conditions=self._stopping(name)), to=battle)
        passing = play.aside(f"{play.row.id} {name} {battle.turn}")
        passing.actor, passing.target, passing.value = name, "", ""
        passing.take(self.game.system.verb(terms.PASS))
        self.game.handlers[terms.PASS](passing)

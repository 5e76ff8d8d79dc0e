"""One use of a skill or item that has own rules, in a system whose battles are declared."""

from collections.abc import Sequence

from jeongsan.battle.own_skills.cooldowns import Cooldowns
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Fighter
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import Item, Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms, waivers
from jeongsan.formula import Formula
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import Targeting
from jeongsan.own_rules.part import USES, USES_ITEM, OwnRules
from jeongsan.own_rules.quantities import UseValues
from jeongsan.own_rules.rule import OwnRule
from jeongsan.wording import Text

_FAILS = Text("{name}'s {action} fails.", "{name}의 {action:이/가} 실패했습니다.", key="effects.declared.fails")


def only_changes(skill: Skill) -> bool:
    """Whether the system has no rule for it, so that its own rules choose its targets and do all that it does."""
    return isinstance(skill, Item) or skill.effect == words.OTHER


def aim_of(skill: Skill, rule: OwnRule) -> Targeting | None:
    """Whom a skill that only makes changes may target. None if it takes no target."""
    if rule.aim or skill.effect == terms.HEAL:
        return rule.aim or Targeting((words.ALLIES,))
    return Targeting((words.EVERYONE,)) if rule.needs_target else None


class OwnUse:
    """The own rules' share of each step of an action. Making one refuses the row unless the skill can be used now."""

    def __init__(self, own_rules: OwnRules, play: Play, user: Character) -> None:
        self._own_rules, self._game, self._play = own_rules, own_rules.game, play
        self.skill, self.user, self.battle = play.skill, user, own_rules.game.battle_of(user)
        rule = own_rules.script.rules[self.skill.name]
        if self.skill.effect != terms.MOVE:
            self._check_place()
        if rule.takes_value and not play.value and only_changes(self.skill) and not (rule.aim or rule.needs_target):
            play.target, play.value = "", play.target  # [Blink/5]
        self._cooldowns = self._game.find_part(Cooldowns) if self.battle else None
        if self._cooldowns:
            self._cooldowns.check_ready(user, self.skill)
        self._use = own_rules.begin(play, self.skill.name, user, play.value)
        self._targets: Sequence[Character] | None = None  # None if the system chooses them
        self._allowed: Sequence[Character] = ()  # of the system's targets, those who meet its preconditions
        self._missed: set[Character] = set()  # those on whom its `success` has failed
        self._success_faces: Sequence[int] = ()
        self._inflicting_faces: Sequence[int] = ()
        if only_changes(self.skill):
            self._targets, play.target = self._choose_targets(), ""

    def _check_place(self) -> None:
        rule = self._own_rules.script.rules[self.skill.name]
        is_daily_life = self.skill.has_replies and only_changes(self.skill) and not aim_of(self.skill, rule)
        usual = words.ANYWHERE if isinstance(self.skill, Item) else words.OUTSIDE if is_daily_life else terms.BATTLE
        usable = self.skill.details[words.USABLE] or usual
        if usable == words.OUTSIDE:
            self._game.check_outside_battle(self.user)
        elif usable == terms.BATTLE and not self.battle:
            raise refusal.NOT_IN_BATTLE(name=self._game.acts_as(self.user))

    def _choose_targets(self) -> Sequence[Character]:
        """The targets of a skill that only makes changes. The name of a pair means both its members."""
        play, use, skill, targets = self._play, self._use, self.skill, self._own_rules.targets
        if (aim := aim_of(skill, use.rule)) is None:
            unused.no_target(self._game, play)
            return [self.user]
        candidates, groups = targets.candidates(use, aim), self._game.adjustable(play.target) if play.target else ()
        if len(groups) == 1 and len(groups[0]) > 1:
            play.target = ""
            return targets.choose(play, use, aim, [each for each in candidates if each in groups[0]], area=True)
        is_for_oneself = skill.effect == terms.HEAL and not (play.target or skill.area or use.rule.picks_target)
        if is_for_oneself and self.user in candidates:
            candidates = [self.user]
        return targets.choose(play, use, aim, candidates, skill.area)

    def pay(self, aimed_at: Sequence[Character]) -> None:
        """Count it against its limit for the day, and start its cooldown. `aimed_at` are the system's targets."""
        if self._targets is None:
            self._allowed = self._check_targets(aimed_at)
        self._own_rules.commit(self._play, self._use, self._targets or aimed_at, only_changes(self.skill), {})
        self._own_rules.preconditions.spend(self._use)
        if self._cooldowns:
            self._cooldowns.start(self.user, self.skill)

    def _check_targets(self, aimed_at: Sequence[Character]) -> Sequence[Character]:
        """Those who meet its preconditions. They are tested before any die, on which a refusal must not depend."""
        play, use, preconditions = self._play, self._use, self._own_rules.preconditions
        standing = self._standing(aimed_at)
        allowed = self._own_rules.targets.reached(use, standing)
        if not allowed and not play.waives(waivers.REQUIRES_LAST):
            possible = [each for each in standing if not preconditions.unmet_openly(use, each)]
            preconditions.check(play, use, (possible or standing)[0])
        return allowed

    def _standing(self, aimed_at: Sequence[Character]) -> list[Character]:
        return [each for each in aimed_at if each.standing] or [self.user]

    @property
    def is_foiled(self) -> bool:
        """Whether a precondition that reads a secret has failed, so that it is paid for and does nothing."""
        return self._use.foiled is not None

    @property
    def has_dice(self) -> bool:
        """Whether its `success` or `inflicts_if` rolls any. Those follow the system's own."""
        rule = self._use.rule
        return any(test and test.sides for test in (rule.success, rule.inflicts_if))

    def roll(self) -> None:
        """Take the dice of its `success` and `inflicts_if`, once for all its targets."""
        rule, draw = self._use.rule, self._play.draw
        self._success_faces = draw(*rule.success.sides) if rule.success else ()
        self._inflicting_faces = draw(*rule.inflicts_if.sides) if rule.inflicts_if else ()

    def works_on(self, aimed_at: Sequence[Fighter]) -> list[Fighter]:
        """Test its `success` against each target, which for a skill with none is the user. Gives those that pass."""
        success, passed = self._use.rule.success, list[Fighter]()
        if self.is_foiled:
            return passed
        for target in self._targets or aimed_at or [self.user]:
            tested = next((member for member in target.members if member.standing), target.members[0])
            if not success or self._passes(success, tested, self._success_faces):
                passed.append(target)
            else:
                self._missed.update(target.members)
        if not passed and success:
            self._play.tell(_FAILS(name=self.user.name, action=self.skill.name), to=self.battle)
        return passed

    def _passes(self, test: Formula, target: Character, faces: Sequence[int]) -> bool:
        return self._own_rules.passes(self._play, test, UseValues(self._own_rules.quantities, self._use, target), faces)

    def announce(self) -> None:
        """Say that it is used, where the system has no words of its own for that."""
        if only_changes(self.skill) and not self.is_foiled:
            said = USES_ITEM if isinstance(self.skill, Item) else USES
            self._play.tell(said(name=self.user.name, action=self.skill.name), to=self.battle)

    def reached(self, aimed_at: Sequence[Character]) -> Sequence[Character]:
        """Whom its changes reach, given the system's targets. An area passes over those who fail a precondition."""
        if self.is_foiled:
            return ()
        if self._targets is not None:
            return self._targets
        standing = self._standing(aimed_at)
        allowed_now = self._own_rules.targets.reached(self._use, standing)
        if allowed_now == self._allowed or not self._play.waives(waivers.REQUIRES_LAST):
            allowed_now = list(self._allowed)
        if not allowed_now and (why := self._own_rules.preconditions.unmet(self._use, standing[0])):
            raise why
        return allowed_now

    def make_changes(self, targets: Sequence[Character], works: bool = True) -> None:
        """Use up an item, and give each target its healing, conditions and changes."""
        play, use, skill, quantities = self._play, self._use, self.skill, self._own_rules.quantities
        is_item = isinstance(skill, Item)
        if is_item and quantities.inventory:
            quantities.inventory.take(self.user, skill.name)
        faces = play.roll_more(*skill.amount.sides) if is_item else ()
        for target in targets:
            hearers = quantities.hearers(use, target, target)
            succeeded, inflicts_if = works and target not in self._missed, use.rule.inflicts_if
            if succeeded and is_item and skill.effect == terms.HEAL:
                self._heal(target, faces)
            if succeeded and (not inflicts_if or self._passes(inflicts_if, target, self._inflicting_faces)):
                for condition in skill.details[words.INFLICTS]:
                    quantities.conditions.inflict(play, target, condition, hearers)
            self._own_rules.make_changes(play, use, target, succeeded)

    def _heal(self, target: Character, faces: Sequence[int]) -> None:
        amount, quantities = self.skill.amount, self._own_rules.quantities
        numbers, hp = self._game.settings.given(hp=target.hp, max_hp=target.max_hp), quantities.lexicon.find(terms.HP)
        assert hp
        new = target.hp + max(0, numbers.total(amount, faces))
        working, to = amount.working(numbers, faces), quantities.hearers(self._use, target, target)
        quantities.change(self._play, self._use, target, hp.quantity, new, f"+{working}", to, quiet=False)

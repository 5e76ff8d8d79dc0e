"""A fight in which all start engaged. Nobody breaks, so a side that has all fallen has lost."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from jeongsan.battle.combat import Action
from jeongsan.battle.counting import TOO_MANY_CASES, Inexact, distribution_of, never
from jeongsan.battle.duel import Duels, Entrant, Prompt
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.formula.built_in import parsed
from jeongsan.formula.distribution import Distribution, certain, mixture
from jeongsan.systems.alshard import combat, tables, words
from jeongsan.systems.alshard.battle import AlshardBattle, Check, hits, judged
from jeongsan.systems.alshard.blessings import Blessings
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.game import Alshard
from jeongsan.wording import Text

_MOST_TOTALS = 200  # that a check's dice may have, since every attack total is tried against every defence total

_NO_CRITICAL = Text(
    "{name} never rolls a critical: the dice can't reach {dice}.",
    "{name}에게는 크리티컬이 나오지 않습니다. 다이스가 {dice}에 닿지 않습니다.",
)
_NO_FUMBLE = Text("Nobody can ever fumble.", "펌블은 아무에게도 나오지 않습니다.")
_NO_BREAK = Text(
    "Nobody can break: it needs a body above 0.", "아무도 브레이크할 수 없습니다. 체력 기본 수치가 0보다 커야 합니다."
)


class RoundDuels(Duels):
    game: Alshard
    ignored_columns = (*Duels.ignored_columns, words.BODY, words.RANGE, words.POSITION)
    after_damage = (("hp", "hp_hurt"),)
    out = "not hp_hurt"

    def carried(self, game: Game, character: Character) -> Sequence[Skill]:
        """Weapons and armour are left as the roster has them."""
        assert isinstance(character, AlshardFighter)
        items = [game.items[name] for name in dict.fromkeys(character.items) if name in game.items]
        return [item for item in items if item.effect not in tables.EQUIPMENT]

    def roster_changes(self) -> dict[str, object]:
        return {words.POSITION: 0}

    def prompt(self, game: Game, battle: Battle) -> Prompt | None:
        assert isinstance(battle, AlshardBattle)
        if game.part(Blessings).declared:  # they take effect at the next row of any other kind
            return Prompt("", terms.TICK, "sequel")
        if not battle.attack:
            return super().prompt(game, battle)
        if unanswered := battle.attack.unanswered:
            return Prompt(unanswered[0].name, terms.DEFEND, "answer")
        return Prompt(battle.attack.attacker.name, terms.DAMAGE, "sequel")

    def is_over(self, game: Game, battle: Battle) -> bool:
        """Whether only one side stands. The battle itself stays open then, since the fallen could still break."""
        assert isinstance(battle, AlshardBattle)
        return len({fighter.faction for fighter in battle.fighters if fighter.hp}) < 2

    def blow(self, attacker: Entrant, defender: Entrant) -> Distribution:
        striker, target = self.game.characters[attacker.name], self.game.characters[defender.name]
        checks = product(self._checks(striker, combat.ATTACK).items(), self._checks(target, combat.DEFEND).items())
        cases = Counter[bool | None]()  # by whether the hit is a critical; None is a miss
        for (own, weight), (answer, other_weight) in checks:
            cases[own[1] == words.CRITICAL if hits(self.settings, own, answer) else None] += weight * other_weight
        return mixture(
            (certain(0) if critical is None else self._hit_damage(striker, target, critical), weight)
            for critical, weight in cases.items()
        )

    def vitals(self, entrant: Entrant) -> dict[str, int]:
        return {"hp": self.game.characters[entrant.name].hp}

    def _checks(self, fighter: AlshardFighter, action: Action) -> Counter[Check]:
        """Each total and verdict that a fighter's check can have, with its weight."""
        dice, checks = distribution_of(self.settings, combat.CHECK_ROLL.formula), Counter[Check]()
        if len(dice) > _MOST_TOTALS:
            raise Inexact(TOO_MANY_CASES)
        for total, weight in dice.weights.items():
            checks[self._check(fighter, action, total)] += weight
        return checks

    def _check(self, fighter: AlshardFighter, action: Action, dice: int) -> Check:
        stat = self.settings.given(**fighter.numbers(), magical=0).total(parsed(action.steps["stat"]))
        return judged(self.settings.given(dice=dice, stat=stat, modifier=0, **fighter.thresholds(self.settings)))

    def _hit_damage(self, striker: AlshardFighter, target: AlshardFighter, critical: bool) -> Distribution:
        """The damage of a hit, after armour."""
        rules = self.settings
        rolled = distribution_of(
            rules,
            "damage_total",
            **striker.numbers(),
            modifier=0,
            uses_skill=0,
            amount=0,
            dice=distribution_of(rules, combat.WEAPON_ROLL.formula),
            critical_bonus=distribution_of(rules, combat.CRITICAL_ROLL.formula) if critical else 0,
        )
        return distribution_of(rules, "hurt", rolled=rolled, armor=target.armor_against(striker.damage_type))

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        rules, fighters = self.settings, [self.game.characters[entrant.name] for entrant in entrants]
        if not any(fighter.body > 0 for fighter in fighters):
            yield _NO_BREAK
        try:
            dice = distribution_of(rules, combat.CHECK_ROLL.formula)
        except Inexact:
            return
        for fighter in fighters:
            if never(rules, "is_critical", dice=dice, **(thresholds := fighter.thresholds(rules))):
                yield _NO_CRITICAL(name=fighter.name, dice=thresholds["critical_at"])
        if all(never(rules, "is_fumble", dice=dice, **fighter.thresholds(rules)) for fighter in fighters):
            yield _NO_FUMBLE


DUELS = RoundDuels

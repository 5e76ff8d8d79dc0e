"""A duel of two wizards. A defence takes the place of an attack and is never asked for, so both attack every turn."""

from collections.abc import Iterator, Sequence

from jeongsan.battle.counting import ActionTotal, Exchange, Inexact, dice_of, never
from jeongsan.battle.duel import Duels, Entrant, cannot_fight
from jeongsan.engine.schema import terms
from jeongsan.systems.wizard import tables
from jeongsan.systems.wizard.combat import ATTACK, FLEE
from jeongsan.systems.wizard.game import WizardWar
from jeongsan.wording import Text

_FOLLOWS_HP = Text("the attack changes with the attacker's HP", "공격값이 공격자의 HP에 따라 달라집니다")
_NO_FLIGHT = Text(
    "Flight never succeeds: it needs {needed} on a d{sides}.",
    "도주는 성공하지 않습니다. d{sides}에서 {needed} 이상이 나와야 합니다.",
)
_NO_PURCHASE = Text(
    "No zone can be bought: one costs {price}, and the whole roster has {money}.",
    "구역을 살 수 없습니다. 가격은 {price}인데 명단 전체의 소지금은 {money}입니다.",
)
_NO_USES = Text("{skill} can never be used: it has 0 uses.", "{skill:은/는} 쓸 수 없습니다. 횟수가 0입니다.")


class WizardDuels(Duels):
    game: WizardWar
    together = True
    ignored_columns = (*Duels.ignored_columns, tables.MONEY)
    after_damage = (("hp", "hp_after"),)
    out = "not hp_after"

    def unfit(self, entrant: Entrant) -> Text | None:
        if self.game.characters[entrant.name].noncombatant:
            return cannot_fight(entrant, tables.NONCOMBATANT)
        return super().unfit(entrant)

    def exchange(self, attacker: Entrant, defender: Entrant) -> Exchange:
        if terms.HP in self.settings["attack"].names:
            raise Inexact(_FOLLOWS_HP)
        power = ActionTotal(ATTACK, "power", (("max_hp", self.game.characters[attacker.name].max_hp),))
        return Exchange(power, None, "hurt", (("attacked", 1),))

    def vitals(self, entrant: Entrant) -> dict[str, int]:
        wizard = self.game.characters[entrant.name]
        return {"hp": wizard.hp, "max_hp": wizard.max_hp, "healing": 0}

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        rules, money = self.settings, sum(wizard.money for wizard in self.game.characters.values())
        if never(rules, "flight", **dice_of(FLEE, rules.given())):
            yield _NO_FLIGHT(needed=rules["flee_target"], sides=rules["flee_sides"])
        if self.game.board and money < rules["zone_price"]:
            yield _NO_PURCHASE(price=f"{rules['zone_price']:,}", money=f"{money:,}")
        yield from (_NO_USES(skill=skill.name) for skill in self.game.skills.values() if skill.uses == 0)


DUELS = WizardDuels

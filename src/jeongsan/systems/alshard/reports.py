"""What the results show: the round, the order, who is engaged with whom, and what a battle is waiting for."""

from collections.abc import Iterator, Sequence

from jeongsan.engine.play.battle import Battle, names_of
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.state import Character, Description, Report
from jeongsan.engine.schema import terms
from jeongsan.systems.alshard import wording, words
from jeongsan.systems.alshard.battle import AlshardBattle
from jeongsan.systems.alshard.blessings import Blessings
from jeongsan.systems.alshard.effects import Powers
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import Power
from jeongsan.systems.alshard.rounds import Afflictions
from jeongsan.wording import Term, Text

_ROUND = Term("round", "라운드")
_PHASE = Term("phase", "프로세스")
_ORDER = Term("order", "행동_순서")
_ENGAGED = Term("engaged", "인게이지")
_MAY_BREAK = Term("may_break", "브레이크_가능")
_WAITING = Term("waiting", "기다리는_것")
_BLESSINGS = Term("blessings", "가호")
_PROGRESS = Term("this_round", "이번_라운드")
_BOOSTS = Term("boosts", "강화")
_USED, _LEFT, _DECLARED = Term("used", "사용"), Term("left", "남은_횟수"), Term("declared", "적용_대기")

_PENDING = Text(
    "Blessings ({blessings}) take effect before the next row. {expected}",
    "가호({blessings})가 다음 행동 직전에 적용됩니다. {expected}",
    key="alshard.reports.pending",
)
_NOW, _DONE, _TO_COME = Text("▶ now", "▶ 지금"), Text("has acted", "행동 종료"), Text("to come", "미행동")
_BREAKING = Text("may break", "브레이크 가능", key="alshard.reports.breaking")


class Reports(Part):
    game: Alshard

    def of_character(self, character: Character) -> Description:
        fighter = self.game.characters[character.name]
        battle = self.game.fighting.get(fighter)
        return {
            words.AMMO: fighter.ammo,
            words.POSITION: fighter.position,
            _ENGAGED: names_of(battle.engaged_with(fighter)) if battle else [],
            words.CARRIED: list(fighter.items),
        }

    def of_battle(self, battle: Battle) -> Description:
        assert isinstance(battle, AlshardBattle)
        engagements: dict[int, list[str]] = {}
        for fighter in filter(battle.engaged_with, battle.fighters):
            engagements.setdefault(fighter.position, []).append(fighter.name)
        pending = [use.power.name for use in self.game.part(Blessings).declared if use.user in battle.fighters]
        waiting = _PENDING(blessings=pending, expected=battle.expected()) if pending else battle.expected()
        return {
            _ROUND: battle.turn,
            _PHASE: battle.phase,
            _ORDER: [each.name for each in battle.order() if each.hp],
            _ENGAGED: [f"{position} m ({', '.join(there)})" for position, there in sorted(engagements.items())],
            _MAY_BREAK: names_of(battle.breakers()),
            _WAITING: Term(waiting.say("en"), waiting.say("ko")),  # a term, since the JSON is English in any campaign
        }

    def own_reports(self) -> list[Report]:
        order = (terms.BATTLE, _ROUND, terms.NAME, words.INITIATIVE, _PROGRESS, words.POSITION, _ENGAGED, terms.HP)
        return [
            Report(_ORDER, (*order, terms.CONDITIONS, _BOOSTS), list(self._order_rows())),
            Report(_BLESSINGS, (terms.NAME, words.BLESSING, _USED, _LEFT, _DECLARED), list(self._blessing_rows())),
        ]

    def _order_rows(self) -> Iterator[Sequence[object]]:
        conditions = self.game.part(Afflictions)
        for number, battle in enumerate(self.game.battles, 1):
            for each in battle.order():
                yield (
                    *(number, battle.turn, each.name, each.initiative, _progress(battle, each)),
                    *(each.position, names_of(battle.engaged_with(each)), each.hp),
                    [wording.condition(name, held.strength) for name, held in conditions.of(each).items()],
                    [wording.boost(*boost) for boost in each.boosts],
                )

    def _blessing_rows(self) -> Iterator[Sequence[object]]:
        """The rows of the blessings table. One that is anyone's is listed only for those who have used it."""
        powers, declared = self.game.part(Powers), self.game.part(Blessings).declared
        for power in (each for each in self.game.skills.values() if isinstance(each, Power) and each.is_blessing):
            for name in power.owners or [user for user, used in powers.blessing_uses if used == power.name]:
                used = powers.blessing_uses[name, power.name]
                pending = any(use.user.name == name and use.power is power for use in declared)
                yield name, power.name, used, max((powers.allowance(power) or 0) - used, 0), pending


def _progress(battle: AlshardBattle, fighter: AlshardFighter) -> Text | Term:
    if not fighter.hp:
        return _BREAKING if fighter.may_break else fighter.status
    if fighter is (battle.attack.attacker if battle.attack else battle.up()):
        return _NOW
    return _DONE if fighter in battle.acted else _TO_COME

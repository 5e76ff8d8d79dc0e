"""A fight of the party against enemies. It is always simulated, since the stream's draws aren't independent dice."""

from collections.abc import Iterator, Sequence

from jeongsan.battle.duel import Duels, Entrant, Side
from jeongsan.engine.play.dice import seeded_face
from jeongsan.engine.play.game import Game
from jeongsan.engine.schema import terms
from jeongsan.systems.gauge import blows, stream, tables
from jeongsan.systems.gauge.battle import GaugeFighter
from jeongsan.systems.gauge.draws import Draws
from jeongsan.systems.gauge.game import Gauge
from jeongsan.wording import Text

_ONE_SIDE = Text(
    "{first} and {second} are both on the {side} side. The two sides have their own formulas, so name one of each.",
    "{first:과/와} {second:은/는} 둘 다 {side}입니다. 파티와 적은 수식이 서로 다르니 한 명씩 적어 주세요.",
)
_MIXED = Text(
    "{first} and {second} can't fight on one side: one is of the party, and the other an enemy.",
    "{first:과/와} {second:은/는} 파티와 적이라 한편이 될 수 없습니다.",
)
_NEVER_DUE = Text("{name} never gets a turn: their ap is 0.", "{name}에게는 차례가 오지 않습니다. 행동력이 0입니다.")
_NO_CRITICAL = Text(
    "A critical never comes up: everyone's rate is 0.", "치명타는 나오지 않습니다. 모두의 치명타 확률이 0입니다."
)
_NO_COUNTER = Text(
    "{name} never counters: row {row} of the table is all 0.",
    "{name:은/는} 반격하지 않습니다. 반격 표의 {row}번 줄이 모두 0입니다.",
)
_TOO_DEAR = Text(
    "{skill} can never be used: it costs {cost} SG, and nobody can hold more than {most}.",
    "{skill:은/는} 쓸 수 없습니다. SG {cost:이/가} 드는데 SG의 상한은 {most}입니다.",
)
_NO_STATUS = Text(
    "{skill} never inflicts {status}: its chance is 0.", "{skill}의 {status:은/는} 걸리지 않습니다. 확률이 0입니다."
)


class GaugeDuels(Duels):
    game: Gauge
    counters_unasked = True
    ignored_columns = (
        terms.NAME,
        *(each.key for each in (*tables.WINNINGS, tables.DROP, tables.DROP_CHANCE)),
    )

    def mismatch(self, first: Side, second: Side) -> Text | None:
        for leader, *others in (first, second):
            if strays := [each for each in others if self.faction_of(each) != self.faction_of(leader)]:
                return _MIXED(first=leader.name, second=strays[0].name)
        if why := super().mismatch(first, second):
            return why
        if (side := self.faction_of(first[0])) == self.faction_of(second[0]):
            return _ONE_SIDE(first=first[0].name, second=second[0].name, side=side)
        return None

    def roster_changes(self) -> dict[str, object]:
        return {}

    def load_dice(self, game: Game, row_id: str) -> None:
        game.part(Draws).state = seeded_face("", row_id, 0, stream.STATES) - 1

    def waits_for(self, first: Entrant, passes: int) -> bool:
        return bool(self.game.characters[first.name].ap)

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        rules, fighters = self.settings, [self.game.characters[entrant.name] for entrant in entrants]
        for fighter in fighters:
            if not fighter.ap:
                yield _NEVER_DUE(name=fighter.name)
            if fighter.counter and not any(blows.counter_rate(rules, fighter.counter, r) for r in tables.RELATIONS):
                yield _NO_COUNTER(name=fighter.name, row=fighter.counter)
        if not any(
            self._can_crit(one, other) for one in fighters for other in fighters if one.in_party != other.in_party
        ):
            yield _NO_CRITICAL
        for skill in self.game.skills.values():
            if skill.details[terms.COST] > rules["max_sg"]:
                yield _TOO_DEAR(skill=skill.name, cost=skill.details[terms.COST], most=rules["max_sg"])
            elif skill.details["status"] and not skill.details["chance"]:
                yield _NO_STATUS(skill=skill.name, status=skill.details["status"])

    def _can_crit(self, attacker: GaugeFighter, target: GaugeFighter) -> bool:
        blow = blows.blow_between(self.settings, attacker, target, 0)
        blow["critical_roll"] = 0
        return bool(blow["is_critical"])


DUELS = GaugeDuels

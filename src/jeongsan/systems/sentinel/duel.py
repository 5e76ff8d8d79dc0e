"""A duel of two pairs."""

from collections.abc import Iterator, Sequence

from jeongsan.battle.counting import ActionTotal, Exchange, Inexact, never
from jeongsan.battle.duel import Duels, Entrant
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.formula.distribution import Distribution, die
from jeongsan.systems.sentinel import tables
from jeongsan.systems.sentinel.combat import ATTACK, DEFEND
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.systems.sentinel.pairs import Member, Pair
from jeongsan.wording import Text

_PAIR_NUMBERS = ("sentinel_stands", "guide_stands", "sentinel_mod", "guide_mod", "rampaging", "duelling")

_UNEQUAL = Text("one of {pair} can fall before the other", "{pair} 페어의 한 사람이 먼저 쓰러질 수 있습니다")
_RAMPAGE = Text("{name} can rampage", "{name:이/가} 폭주할 수 있습니다")
_NO_RAMPAGE = Text(
    "Rampage never starts: no sentinel's WP can reach the threshold.",
    "폭주는 일어나지 않습니다. WP가 폭주 기준에 닿을 수 있는 센티넬이 없습니다.",
)
_NO_FLIGHT = Text("Flight never succeeds, whatever the dice.", "도주는 어떤 눈이 나와도 성공하지 않습니다.")
_NO_GUIDING = Text(
    "Emergency guiding never works, whatever the die.", "긴급 가이딩은 어떤 눈이 나와도 성공하지 않습니다."
)
_TOO_DEAR = Text(
    "{skill} can never be used: it costs {cost} WP, more than any owner's maximum.",
    "{skill:은/는} 쓸 수 없습니다. 소모 WP {cost:이/가} 어느 소유자의 최대 WP보다도 큽니다.",
)
_TOO_HARD = Text(
    "{skill} never works: no owner's dice can reach its target.",
    "{skill:은/는} 성공하지 않습니다. 어느 소유자의 다이스도 목표치에 닿지 않습니다.",
)


class PairDuels(Duels):
    game: Sentinel
    ignored_columns = (*Duels.ignored_columns, tables.PAIR, "level")
    first_strike_dice = (1, 1)  # tied initiative keeps the listed order
    other_verbs = (tables.GUIDE,)
    after_damage = (("hp", "hp_after"),)
    out = "not hp_after"

    def entrants(self) -> list[Entrant]:
        return [Entrant(name, tuple(member.name for member in pair.members)) for name, pair in self.game.pairs.items()]

    def exchange(self, attacker: Entrant, defender: Entrant) -> Exchange:
        ours, theirs = (tuple(self._numbers(self.game.pairs[each.name]).items()) for each in (attacker, defender))
        return Exchange(ActionTotal(ATTACK, "strike", ours), ActionTotal(DEFEND, "defence", theirs), "hurt")

    def vitals(self, entrant: Entrant) -> dict[str, int]:
        pair = self.game.pairs[entrant.name]
        standing = pair.standing
        if len({member.hp for member in standing}) > 1:
            raise Inexact(_UNEQUAL(pair=pair.name))
        if (sentinel := pair.sentinel) in standing and self._rampages(sentinel, self._lowest_wp(pair, sentinel)):
            raise Inexact(_RAMPAGE(name=sentinel.name))
        return {"hp": standing[0].hp, "max_hp": standing[0].max_hp, "stands": 1, "healing": 0}

    def _numbers(self, pair: Pair) -> dict[str, int]:
        return {name: self.game.referee.value_for(name, pair) for name in _PAIR_NUMBERS}

    def _lowest_wp(self, pair: Pair, member: Member) -> int:
        """The lowest WP that a member can reach: 0 if plain fighting costs them any, or else what they have."""
        paid = self.settings.given(**self._numbers(pair), wp=member.wp, skill_cost=0, stands=1, npc=member.npc)[
            "wp_after"
        ]
        return member.wp if paid == member.wp else 0

    def _rampages(self, sentinel: Member, wp: int) -> bool:
        return bool(self.settings.given(npc=sentinel.npc, wp=wp, max_wp=sentinel.max_wp)["rampages"])

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        rules, face = self.settings, die(self.settings["die_sides"])
        if not any(self._rampages(pair.sentinel, 0) for pair in self.game.pairs.values() if pair.sentinel):
            yield _NO_RAMPAGE
        rolls = (face, face), (face, 0), (0, face)
        if all(never(rules, "flight", sentinel_die=first, guide_die=second) for first, second in rolls):
            yield _NO_FLIGHT
        if never(rules, "guided", guide_die=face):
            yield _NO_GUIDING
        for skill in self.game.skills.values():
            yield from self._unusable_skill(skill, face)

    def _unusable_skill(self, skill: Skill, face: Distribution) -> Iterator[Text]:
        owners = [
            member for member in self.game.characters.values() if skill.belongs_to(*self.game.owner_names(member))
        ]
        rolls = {(member.level, len(self.game.pairs[member.pair].members) > 1) for member in owners}
        if all(member.max_wp < skill.details[terms.COST] for member in owners):
            yield _TOO_DEAR(skill=skill.name, cost=skill.details[terms.COST])
        elif skill.effect != terms.MOVE and all(
            never(self.settings, "skill_works", level=level, sentinel_die=face, guide_die=face if paired else 0)
            for level, paired in rolls
        ):
            yield _TOO_HARD(skill=skill.name)


DUELS = PairDuels

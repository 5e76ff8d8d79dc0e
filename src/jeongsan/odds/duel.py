"""The odds of one duel or raid: exact where they can be, and otherwise simulated."""

from collections.abc import Iterable
from dataclasses import dataclass

from jeongsan.battle.counting import Inexact
from jeongsan.battle.duel import Duels, Entrant
from jeongsan.engine.play.campaign import Campaign
from jeongsan.odds.arena import Match
from jeongsan.odds.boss import BossHP, boss_hp
from jeongsan.odds.exact import Solver
from jeongsan.odds.outcome import Odds, SkillShare, Usage, lengths_json, skill_shares
from jeongsan.odds.simulation import SimulationOptions, plans_for, simulate
from jeongsan.odds.workers import Workers, duels_of
from jeongsan.wording import Complaint, Language, Text

EVEN = 0.5  # the party's chance that a boss's HP is found for, unless another is asked for
_FIGHTS_BEFORE_A_SEARCH = 100  # for a boss's HP, in a duel whose odds are exact

_ON_REQUEST = Text("that was asked for", "시뮬레이션을 요청했습니다")
_PARTY = Text("a side is a party", "여럿이 함께 싸웁니다")
_CHOICES = Text("{name} has skills or items to choose from", "{name:이/가} 스킬이나 아이템을 골라 씁니다")

_PLAIN = Text("Everyone only makes plain attacks and defends.", "모두 일반 공격과 방어만 합니다.")
_TACTICS = Text(
    "Each fighter uses the skill, reaction or item that did best in practice fights, or else attacks and defends "
    "plainly. They heal at half HP or less, save nothing for later, and never flee. The ranges don't cover these "
    "choices, which another seed may change.",
    "각자 연습 전투에서 가장 효과가 좋았던 스킬·반응·아이템을 쓰고, 그런 것이 없으면 일반 공격과 방어를 합니다. "
    "회복은 HP가 절반 이하일 때 하고, 자원은 아끼지 않으며, 도주하지 않습니다. "
    "이 선택은 시드에 따라 달라질 수 있고, 그 차이는 신뢰구간에 들어 있지 않습니다.",
)
_TARGETS = Text(
    "{policy} Unless a rule picks the target, a party attacks the weakest enemy, and an NPC or a loner picks by lot.",
    "{policy} 대상을 정하는 규칙이 없으면 파티는 HP가 가장 낮은 적을, NPC나 혼자인 쪽은 무작위로 노립니다.",
)


@dataclass(frozen=True)
class Duel:
    """Two sides and their odds. With more than one on a side, it is a raid."""

    match: Match
    odds: Odds
    policy: Text  # how the fighters choose
    together: bool  # all attack in each turn, so its length is in turns and not in actions
    boss: BossHP | None = None

    @property
    def first(self) -> str:
        return ", ".join(each.name for each in self.match.first)

    @property
    def second(self) -> str:
        return ", ".join(each.name for each in self.match.second)

    @property
    def falls(self) -> dict[str, float]:
        return {each.name: self.odds.falls.get(each.name, 0.0) for each in self.match.entrants}

    @property
    def skills(self) -> list[tuple[str, SkillShare]]:
        """Each entrant's actions. A share is of their side's damage."""
        found = []
        for side in self.match.sides:
            usages = {each.name: self._usages(each.name) for each in side}
            dealt = {name: sum(usage.damage for _, usage in own) for name, own in usages.items()}
            for name, own in usages.items():
                part = dealt[name] / (sum(dealt.values()) or 1)
                found += [(name, each._replace(share=each.share * part)) for each in skill_shares(own)]
        return found

    def _usages(self, name: str) -> list[tuple[str, Usage]]:
        return [(action, usage) for (user, action), usage in self.odds.usage.items() if user == name]

    def to_json(self, language: Language) -> dict[str, object]:
        odds, keys = self.odds, ("first", "second")
        falls = {name: {"chance": each, "interval": list(odds.interval(each))} for name, each in self.falls.items()}
        return {
            "names": {"first": self.first, "second": self.second},
            "sides": {key: [each.name for each in side] for key, side in zip(keys, self.match.sides, strict=True)},
            **odds.to_json(language),
            "policy": self.policy.say(language),
            "skills": [{"fighter": name, **each.to_json()} for name, each in self.skills],
            "rounds": odds.sample and lengths_json(odds.mean_rounds, odds.rounds),
            "falls": odds.sample and falls,
            "boss": self.boss and self.boss.to_json(),
        }


def duel(
    campaign: Campaign, first: str, second: str, options: SimulationOptions | None = None, chance: float | None = None
) -> Duel:
    """The odds of two sides, each a list of names and factions. All start as the roster has them.

    A raid also gets the boss's HP at which the party would win with this `chance`. A duel does so only if one is given.
    """
    duels, options = duels_of(campaign), options or SimulationOptions()
    match = Match(duels.side(first), duels.side(second))
    for objection in (*map(duels.unfit, match.entrants), duels.mismatch(*match.sides)):
        if objection:
            raise Complaint(objection)
    if chance is None and not match.is_duel:
        chance = EVEN
    odds, boss = exact_odds(duels, Solver(duels), match, options, lengths=True), None
    with Workers(duels, options.cores) as workers:
        if isinstance(odds, Text) or chance:
            plans = plans_for(workers, match, options) if isinstance(odds, Text) else {}
            fights = options.fights if isinstance(odds, Text) else _FIGHTS_BEFORE_A_SEARCH
            tally = simulate(workers, match, plans, options._replace(fights=fights).during(0.1, 0.8 if chance else 1))
            if chance and tally.lengths:
                boss = boss_hp(workers, match, plans, tally, chance, options.during(0.8, 1))
            if isinstance(odds, Text):
                odds = Odds.of(tally, options.seed, odds)
    policy = policy_of(duels, [] if odds.exact else match.entrants, options)
    options.progress(1)
    return Duel(match, odds, policy if match.is_duel else _TARGETS(policy=policy), duels.together, boss)


def exact_odds(duels: Duels, solver: Solver, match: Match, options: SimulationOptions, lengths: bool) -> Odds | Text:
    """The exact odds, or else the reason why they must be simulated."""
    if options.always:
        return _ON_REQUEST
    if not match.is_duel:
        return _PARTY
    for entrant in match.entrants:
        if not options.plain and duels.has_choices(entrant):
            return _CHOICES(name=entrant.name)
    try:
        duels.check_countable()
        return solver.odds(match.first[0], match.second[0], lengths)
    except Inexact as inexact:
        return inexact.text


def policy_of(duels: Duels, simulated: Iterable[Entrant], options: SimulationOptions) -> Text:
    """The line that says how these entrants choose what to do."""
    return _TACTICS if not options.plain and any(map(duels.has_moves, simulated)) else _PLAIN

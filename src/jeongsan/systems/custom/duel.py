"""A duel under an organiser's own rules. A plain attack or defence is the first usable one in the skills table."""

from collections.abc import Iterator, Sequence

from jeongsan.battle.counting import Inexact, never
from jeongsan.battle.duel import OWN_RULES, Duels, Entrant, Prompt, Side
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.formula.distribution import Distribution, certain
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.attack_odds import attack_damage, changing_names
from jeongsan.systems.custom.battle import CustomBattle
from jeongsan.systems.custom.commands import CustomActions
from jeongsan.systems.custom.followed import is_plain
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.procedure import NamedNumbers, with_target
from jeongsan.systems.custom.rulebook import OwnAction
from jeongsan.wording import Term, Text

_NOT_PLAIN = Text(
    "{move} has a cost, a limit, a condition or a counter", "{move}에 소모나 제한, 상태 부여, 반격이 있습니다"
)
_ORDER_CHANGES = Text("the order of turns can change", "행동 순서가 도중에 바뀔 수 있습니다")
_TOO_DEAR = Text(
    "{move} can never be used: it costs {cost}, more than any owner's maximum.",
    "{move:은/는} 쓸 수 없습니다. 소모 {cost:이/가} 어느 소유자의 최대치보다도 큽니다.",
)
_NO_USES = Text("{move} can never be used: it has 0 uses.", "{move:은/는} 쓸 수 없습니다. 횟수가 0입니다.")
_ANSWERS_NOTHING = Text(
    "{move} can never be used: no attack takes it as an answer.",
    "{move:은/는} 쓸 수 없습니다. 이 반응을 받는 공격이 없습니다.",
)
_NEVER_INFLICTED = Text("Nothing ever inflicts {name}.", "{name:을/를} 부여하는 행동이 없습니다.")
_NEVER = {
    words.IS_SUCCESS: Text(
        "{move} never succeeds, for anyone who has it.", "{move:은/는} 누가 써도 성공하지 않습니다."
    ),
    words.IS_CRITICAL: Text(
        "{move} is never a critical, for anyone who has it.", "{move:은/는} 누가 써도 치명타가 나지 않습니다."
    ),
    words.IS_INFLICTED: Text(
        "{move} never inflicts its condition, for anyone who has it.",
        "{move:은/는} 누가 써도 상태를 부여하지 못합니다.",
    ),
}


class CustomDuels(Duels):
    game: Custom
    after_damage = (("hp", "hp_hurt"),)
    out = "not hp_hurt"

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.rulebook = self.game.rulebook
        self.together = self.rulebook.together
        self._is_plain = is_plain(campaign)

    def actions_of(self, game: Game, entrant: Entrant) -> list[tuple[int, Skill]]:
        actions = self.rulebook.actions
        owned = [actions[each.name] for _, each in super().actions_of(game, entrant) if each.name in actions]
        return [(0, action) for action in owned if action.usable != words.OUTSIDE]

    def has_choices(self, entrant: Entrant) -> bool:
        actions = [self.rulebook.actions[action.name] for _, action in self.actions_of(self.game, entrant)]
        attacks = [each for each in actions if each.effect == terms.DAMAGE and not each.is_item]
        answers = [each for each in actions if each.answers and not each.is_item]
        return len(actions) > len(attacks[:1]) + len(answers[:1])

    def plain_attack(self, entrant: Entrant) -> str:
        return next((each.name for each in self._moves_of(entrant) if each.effect == terms.DAMAGE), terms.PASS)

    def roster_changes(self) -> dict[str, object]:
        """On a map, all stand on one zone, so that every attack is within reach."""
        return {terms.ZONE: next(iter(self.game.board.zones), None)}

    def take_sides(self, game: Game, sides: Sequence[Side]) -> None:
        """Also takes everyone else off the map, where a rule could count them."""
        super().take_sides(game, sides)
        fighting = {entrant.name for side in sides for entrant in side}
        for character in game.characters.values():
            if character.zone and character.name not in fighting:
                character.zone = None

    def prompt(self, game: Game, battle: Battle) -> Prompt | None:
        assert isinstance(battle, CustomBattle)
        if not (due := battle.due()):
            return None
        return Prompt(due[0], game.part(CustomActions).plain_action(due[0]), "answer" if battle.unanswered else "turn")

    def check_countable(self) -> None:
        if not self._is_plain:
            raise Inexact(OWN_RULES)

    def blow(self, attacker: Entrant, defender: Entrant) -> Distribution:
        action = _first_if_plain([each for each in self._moves_of(attacker) if each.effect == terms.DAMAGE])
        if action is None:
            return certain(0)
        reaction = _first_if_plain([each for each in action.reactions if each in self._moves_of(defender)])
        own, other = self._numbers(attacker), self._numbers(defender)
        return attack_damage(self.settings, self.rulebook, action, reaction, own, other)

    def vitals(self, entrant: Entrant) -> dict[str, int]:
        if (speed := self.settings[words.SPEED]) and changing_names(self.rulebook) & set(speed.names):
            raise Inexact(_ORDER_CHANGES)
        return {"hp": self.game.characters[entrant.name].hp, "shield": 0}

    def _moves_of(self, entrant: Entrant) -> list[OwnAction]:
        names = self.game.owner_names(self.game.characters[entrant.name])
        return [move for move in self.rulebook.actions.values() if move.belongs_to(*names)]

    def _numbers(self, entrant: Entrant) -> NamedNumbers:
        return self.game.numbers_of(self.game.characters[entrant.name], turn=1)

    # Rules that can never fire.

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        moves, pool = list(self.rulebook.actions.values()), self.rulebook.stats.pool
        for move in moves:
            users = [self._numbers(each) for each in self.entrants() if move in self._moves_of(each)]
            if not users:
                continue
            if move.uses == 0:
                yield _NO_USES(move=move.name)
            elif pool and pool.maximum in self._fixed_stats() and all(user[pool.maximum] < move.cost for user in users):
                yield _TOO_DEAR(move=move.name, cost=move.cost)
            elif move.answers and not any(move in attack.reactions for attack in moves):
                yield _ANSWERS_NOTHING(move=move.name)
            else:
                yield from (said(move=move.name) for test, said in _NEVER.items() if self._never(move, test, users))
        inflicted = {name for move in moves for name in move.inflicts}
        inflicted |= {name.quantity.key for move in moves if move.rule.changes for name in move.rule.names}
        yield from (_NEVER_INFLICTED(name=name) for name in self.rulebook.conditions if name not in inflicted)

    def _never(self, move: OwnAction, test: Term, users: Sequence[NamedNumbers]) -> bool:
        """Whether a move's test always fails, for every user. Only a test of dice and fixed stats can be judged."""
        formulas = move.procedure.formulas
        if test not in formulas:
            return False
        used: set[str] = {test}
        for name in reversed(move.procedure.order):
            if name in used:
                used.update(formulas[name].names)
        needs = sorted(used.difference(formulas))
        if not all(name.removeprefix(words.TARGET) in self._fixed_stats() for name in needs):
            return False
        targets = [self._numbers(entrant) for entrant in self.entrants()]
        meetings = (with_target(user, target) for user in users for target in targets)
        cases = {tuple(numbers[name] for name in needs) for numbers in meetings}
        trees = {str(name): formula.tree for name, formula in formulas.items()}
        return all(never(self.settings, test, **trees, **dict(zip(needs, case, strict=True))) for case in cases)

    def _fixed_stats(self) -> set[str]:
        """The numbers of a fighter that no condition, pool or change affects."""
        stats = self.rulebook.stats
        fixed: set[str] = {*stats.basic_ranges(), *(pool.maximum for pool in stats.pools)}
        assigned = {name for action in self.rulebook.actions.values() for name in action.assigned}
        fixed -= assigned | {name for name, stat in self.rulebook.computed_stats.items() if stat.changes}
        for name, stat in self.rulebook.computed_stats.items():
            if stat.formula and not stat.changes and name not in assigned and fixed >= set(stat.formula.names):
                fixed.add(name)
        return fixed


def _first_if_plain(moves: Sequence[OwnAction]) -> OwnAction | None:
    """The first move, which a duel uses every time. Raises `Inexact` if it has a cost, a limit or a further effect."""
    if not moves:
        return None
    move = moves[0]
    counters = words.COUNTER_AMOUNT in move.procedure.formulas
    if move.cost or move.cooldown or move.uses is not None or move.inflicts or move.on_self or counters:
        raise Inexact(_NOT_PLAIN(move=move.name))
    return move


DUELS = CustomDuels

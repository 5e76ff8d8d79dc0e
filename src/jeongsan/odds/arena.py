"""One fight, played row by row through the engine, and then undone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, NamedTuple

from jeongsan.battle.duel import Duels, Entrant, Prompt, Side, changed
from jeongsan.engine.play import refusal
from jeongsan.engine.play.dice import seeded_face
from jeongsan.engine.play.events import BattleEnded
from jeongsan.engine.play.journal import State, Transaction
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.preconditions import UNMET
from jeongsan.parts.conditions import Conditions
from jeongsan.wording import Complaint, Text

_REFUSED = Text(
    "The fight of {first} against {second} can't be played. {why}",
    "{first} 대 {second}의 전투를 진행할 수 없습니다. {why}",
)
_BROKEN_RULE = ("too_large", "endless_battle")  # refusals that mustn't be hidden by a pass
_SPENT = ("used_up", "not_owned", "not_carried")  # refusals that hold for the rest of a fight
_OF_THE_TARGET = ("bad_target", UNMET)  # refusals that another target may mend
_REFUSAL_COST = 0.5  # of a refused row, where one that is played costs 1


class Match(NamedTuple):
    """Who fights whom."""

    first: Side
    second: Side
    hp: tuple[Entrant, int] | None = None  # one who starts with another maximum than the roster's

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.first, self.second

    @property
    def entrants(self) -> Side:
        return *self.first, *self.second

    @property
    def is_duel(self) -> bool:
        return len(self.entrants) == 2


class FightMove(NamedTuple):
    """An action, and the kind of target that it is used on."""

    action: str
    on: Literal["enemy", "ally", "fallen"] = "enemy"  # "enemy" is also for an action that needs no target named
    member: int | None = None  # which of an entrant's members uses it


class Patience(NamedTuple):
    """When a fight is given up."""

    stalled_rows: int  # after this many rows in which the fighters' total HP has reached no new low
    rows: int  # or when it is this long


class Arena:
    """One game in which all of a campaign's fights are played."""

    def __init__(self, duels: Duels) -> None:
        staged = duels.staged()
        seed = next(each for each in staged.system.settings if each.key == terms.SEED).read("1")
        settings = changed(staged.settings, {terms.BLANK_DICE: terms.ROLL, terms.SEED: seed})
        self.duels, self.replay = duels, Replay(replace(staged, settings=settings))
        self.game = self.replay.game
        self.conditions = self.game.find_part(Conditions)
        self.rows = 0.0  # the work done so far. Effort is limited by this and never by time, so a seed decides the odds
        own_rules = self.game.find_part(OwnRules)
        rules = own_rules.script.rules.items() if own_rules else ()
        self.most_targets = {name: rule.aim.most for name, rule in rules if rule.aim}

    @contextmanager
    def fight(self, match: Match, dice: str) -> Iterator["Fight"]:
        """A fight that has just opened. The text `dice` decides its rolls."""
        with Transaction() as changes:
            yield Fight(self, match, dice)
            changes.undo()


class Fight(State):
    """A fight under way. It is in the journal, so a `Transaction` takes its rows back from it and the game alike."""

    is_over = False
    winner: int | None = None  # the side: 0 or 1
    last_action = ""  # of the latest turn

    def __init__(self, arena: Arena, match: Match, dice: str) -> None:
        self.arena, self.match, self.dice = arena, match, dice
        self.game = game = arena.game
        self.side_of = {entrant.name: place for place, side in enumerate(match.sides) for entrant in side}
        self.members = {each.name: tuple(game.characters[name] for name in each.members) for each in match.entrants}
        self._rows_sent: Counter[tuple[int, str, str]] = Counter()  # by turn, actor and kind of prompt
        self._spent: dict[tuple[str, FightMove], bool] = {}
        self._needs_target: dict[tuple[str, str], bool] = {}
        self._passes: int | None = 0 if match.is_duel else None  # by the second; None once the first has acted

        arena.duels.take_sides(game, match.sides)
        if match.hp:
            boss, hp = match.hp
            for name in boss.members:
                self._order(terms.ADJUST, name, f"{terms.MAX_HP} = {hp}")
                self._order(terms.ADJUST, name, f"{terms.HP} = {hp}")
        self._factions = tuple(self.members[side[0].name][0].faction for side in match.sides)
        dice_typed = arena.duels.first_strike_dice if match.is_duel else None
        self.opening = self._order(terms.BATTLE, "\n".join(self.side_of), dice=dice_typed)
        ended = [event.battle for event, _ in self.opening.events if isinstance(event, BattleEnded)]
        self.battle = (game.battles or ended)[0]
        self._judge(self.opening)

    def _order(self, action: str, target: str, value: str = "", dice: tuple[int, ...] | None = None) -> Ruling:
        """Play an organiser's row."""
        ruling = self._send(Row(1, f"{self.dice} {action} {target} {value}", None, "", action, target, value, dice))
        if ruling.code:
            raise self._unplayable(ruling)
        return ruling

    # How it stands.

    def prompt(self) -> Prompt | None:
        """The row that is needed next, or None if the fight is over or nobody will ever be due."""
        return None if self.is_over else self.arena.duels.prompt(self.game, self.battle)

    def prompts(self, patience: Patience) -> Iterator[Prompt]:
        """Each prompt, for the caller to answer, until the fight is over or is given up."""
        characters = [each for members in self.members.values() for each in members]
        lowest, lowest_at = None, 0
        for row in range(patience.rows):
            hp = sum([each.hp for each in characters])
            if lowest is None or hp < lowest:
                lowest, lowest_at = hp, row
            if row - lowest_at >= patience.stalled_rows or not (prompt := self.prompt()):
                return
            yield prompt

    def hp_of(self, name: str) -> int:
        """An entrant's HP. Those who are out of the fight have none."""
        if self.is_over:
            lost = self.winner is not None and self.winner != self.side_of[name]
            return 0 if lost else sum(each.hp for each in self.members[name] if each.standing)
        return sum(each.hp for each in self.members[name] if each.standing and each in self.game.fighting)

    def max_hp_of(self, name: str) -> int:
        return sum(each.max_hp for each in self.members[name])

    def in_pools(self, name: str) -> int:
        """What an entrant has to spend: the total of their pools other than HP."""
        pools = [pool.current for pool in self.game.system.pools if pool.current != terms.HP]
        return sum(each.value(pool) for each in self.members[name] for pool in pools)

    def health(self, name: str) -> float:
        """The share of their HP that the most hurt of an entrant's standing members has."""
        return min((each.hp / max(each.max_hp, 1) for each in self.members[name] if each.standing), default=0)

    def conditions_of(self, name: str) -> list[str]:
        conditions = self.arena.conditions
        return [held for each in self.members[name] for held in conditions.of(each)] if conditions else []

    def allies(self, actor: str) -> list[str]:
        """Those of the actor's side who are still in, with the most hurt first. The actor is one."""
        side = self.match.sides[self.side_of[actor]]
        if len(side) == 1:
            return [actor]
        return sorted((each.name for each in side if self.hp_of(each.name)), key=self.health)

    def enemies(self, actor: str) -> list[str]:
        """The actor's enemies, with their target first: a party's is the weakest, and an NPC or a loner draws lots."""
        place = self.side_of[actor]
        own, others = self.match.sides[place], self.match.sides[1 - place]
        if len(others) == 1:
            return [others[0].name]
        names = [each.name for each in others if self.hp_of(each.name)]
        if len(own) > 1 and not any(self.arena.duels.is_npc(each) for each in own if each.name == actor):
            return sorted(names, key=self.hp_of)
        lot = seeded_face(self.dice, f"{self.battle.turn} {actor}", 0, max(len(names), 1)) - 1
        return names[lot:] + names[:lot]

    def rows_sent(self, prompt: Prompt) -> int:
        """How many such rows the actor has sent in this turn."""
        return self._rows_sent[self.battle.turn, prompt.actor, prompt.kind]

    def must_wait(self, prompt: Prompt) -> bool:
        """Whether the actor must pass, so that the first of a duel strikes first."""
        if self._passes is None or prompt.kind != "turn":
            return False
        first = self.match.first[0]
        return first.name not in self.battle.due() and self.arena.duels.waits_for(first, self._passes)

    # Playing a row.

    def play(self, prompt: Prompt, moves: Sequence[FightMove] = ()) -> Ruling:
        """Play the first of these moves that the rules accept, or else the plain one, or else pass."""
        if self.must_wait(prompt):
            passes, ruling = self._passes or 0, self._pass(prompt)
            self._passes = passes + 1
            return ruling
        for move in moves:
            if accepted := self.attempt(prompt, move):
                return accepted
        ruling = self._aimed(prompt, FightMove(prompt.plain))
        if ruling.code in _BROKEN_RULE:
            raise self._unplayable(ruling)
        return self._pass(prompt) if ruling.code else ruling

    def attempt(self, prompt: Prompt, move: FightMove) -> Ruling | None:
        """Play a move, if the rules accept it."""
        if (prompt.actor, move) in self._spent or not self._targets(prompt.actor, move):
            return None
        ruling = self._aimed(prompt, move)
        if ruling.code in _SPENT:
            self._spent[prompt.actor, move] = True
        return None if ruling.code else ruling

    def _targets(self, actor: str, move: FightMove) -> list[str]:
        if move.on == "fallen":
            return [each.name for each in self.match.sides[self.side_of[actor]] if not self.hp_of(each.name)]
        return self.allies(actor) if move.on == "ally" else self.enemies(actor)

    def _aimed(self, prompt: Prompt, move: FightMove) -> Ruling:
        """Try a move on each target in turn. An enemy is named only if the rules don't choose one themselves."""
        if move.on == "enemy" and (prompt.actor, move.action) not in self._needs_target:
            ruling = self._try(prompt, move, "")
            if ruling.code != refusal.WHICH_TARGET.code:
                return ruling
            self._needs_target[prompt.actor, move.action] = True
        names, most = self._targets(prompt.actor, move), self.arena.most_targets.get(move.action, 1)
        for target in dict.fromkeys(["\n".join(names[:most]), *names]):
            ruling = self._try(prompt, move, target)
            if ruling.code not in _OF_THE_TARGET:
                break
        return ruling

    def _try(self, prompt: Prompt, move: FightMove, target: str) -> Ruling:
        """Play a row. If it is refused, nothing is left of it, so that its id and dice serve the next attempt."""
        with Transaction() as changes:
            ruling = self._act(prompt, move, target)
            if ruling.code:
                changes.undo()
        return ruling

    def _pass(self, prompt: Prompt) -> Ruling:
        """A pass may be refused because a timer has just moved the battle on. Any other refusal leaves it stuck."""
        ruling = self._act(prompt, FightMove(terms.PASS), "")
        if ruling.code:
            self._judge(ruling)
            if self.prompt() == prompt:
                raise self._unplayable(ruling)
        return ruling

    def _act(self, prompt: Prompt, move: FightMove, target: str) -> Ruling:
        # The id depends on the turn and not on the rows above, so that two ways to play a fight get the same dice.
        moment = self.battle.turn, prompt.actor, prompt.kind
        self._rows_sent[moment] += 1
        row_id = f"{self.dice} {moment[0]} {prompt.actor} {prompt.kind} {self._rows_sent[moment]}"
        actor = prompt.actor if move.member is None else self.members[prompt.actor][move.member].name
        ruling = self._send(Row(1, row_id, None, actor, move.action, target))
        if not ruling.code:
            if prompt.kind == "turn":
                self.last_action, self._passes = move.action, None
            self._judge(ruling)
        return ruling

    def _send(self, row: Row) -> Ruling:
        self.arena.duels.load_dice(self.game, row.id)
        ruling = self.arena.replay.play(row)
        self.arena.rows += _REFUSAL_COST if ruling.code else 1
        return ruling

    def _judge(self, ruling: Ruling) -> None:
        """Note the result, if this row ended the fight. Unless the rules name a winner, it is whoever still stands."""
        if not self.arena.duels.is_over(self.game, self.battle):
            return
        named = [event.winner for event, _ in ruling.events if isinstance(event, BattleEnded) and event.winner]
        standing = {self.side_of[name] for name, members in self.members.items() if _stand(members)}
        self.is_over = True
        if (faction := named[0] if named else self.game.winner) in self._factions:
            self.winner = self._factions.index(faction)
        elif len(standing) == 1:
            self.winner = standing.pop()

    def _unplayable(self, ruling: Ruling) -> Complaint:
        first, second = ([each.name for each in side] for side in self.match.sides)
        return Complaint(_REFUSED(first=first, second=second, why=ruling.events[-1][0].line))


def _stand(members: Sequence[Character]) -> bool:
    return any(each.standing for each in members)

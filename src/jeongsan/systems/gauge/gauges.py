"""The ticks that fill the gauges and decide who acts, and the order that they would give from here."""

from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import BattleEnded, Fell, TurnBegan
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.state import Description, Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.gauge import draws, stream, tables, wording
from jeongsan.systems.gauge.battle import GaugeBattle, GaugeFighter
from jeongsan.systems.gauge.conditions import TimedConditions
from jeongsan.systems.gauge.game import Gauge
from jeongsan.wording import Term, Text

_FEW_TICKS = 100
_TURNS_AHEAD = 12
_GAUGE = attrgetter("gauge")

_ORDER = Term("order", "행동_순서")
_HEADERS = (terms.BATTLE, terms.TURN, tables.TICK, terms.NAME, terms.FACTION, tables.GAUGE.key, terms.NOTE)
_NOW = Text("due now", "지금 차례", key="gauge.gauges.now")
_ESTIMATE = Text(
    "estimate: a broken clock is taken at its ap", "예상: 고장난 시계는 행동력대로 계산", key="gauge.gauges.estimate"
)


class ComingTurn(NamedTuple):
    number: int
    tick: int
    name: str
    faction: str
    gauge: int


class Gauges(Part):
    game: Gauge

    def __init__(self, game: Gauge) -> None:
        super().__init__(game)
        self.draws, self.conditions = game.part(draws.Draws), game.part(TimedConditions)

    def end_turn(self, play: Play, battle: GaugeBattle, actor: GaugeFighter) -> None:
        actor.gauge -= self.settings["threshold"]
        actor.came_due = False
        battle.turn += 1
        self.find_actor(play, battle)

    def find_actor(self, play: Play, battle: GaugeBattle) -> None:
        """Runs ticks until somebody is due and has survived their poison. `actor` is None if nobody ever will be."""
        threshold = self.settings["threshold"]
        while not battle.winner:
            ready = [each for each in battle.fighters if each.gauge >= threshold and self.conditions.can_act(each)]
            if ready:
                chosen = max(reversed(ready), key=_GAUGE)  # a tie goes to the last listed
                if not chosen.came_due:  # an `adjust` can make them due twice for one action
                    self._begin_turn(play, battle, chosen)
                if chosen.hp:
                    battle.actor = chosen
                    return
            elif any(member.hp and (member.ap or member.gauge >= threshold) for member in battle.fighters):
                self._run_ticks(play, battle)  # every condition ends in time, so that fighter will come due
            else:
                break
        battle.actor = None

    def _begin_turn(self, play: Play, battle: GaugeBattle, fighter: GaugeFighter) -> None:
        fighter.came_due = True
        play.emit(TurnBegan(battle, (fighter,)), to=battle)
        if tables.POISON in self.conditions.of(fighter):
            poison = self.settings.given(max_hp=fighter.max_hp)
            line = wording.POISON_HURTS(name=fighter.name, working=poison.working("poison_damage"))
            battle.tell(play, self.game.discreet(line, fighter, working=UNKNOWN))
            self.game.hurt(play, fighter, poison["poison_hurt"])

    @on(Fell)
    def lose_turn(self, play: Play, event: Fell) -> None:
        self.game.characters[event.character.name].came_due = False

    @on(BattleEnded)
    def drop_turns(self, play: Play, event: BattleEnded) -> None:
        for name in event.battle.names():
            self.game.characters[name].came_due = False

    # Ticks.

    def _run_ticks(self, play: Play, battle: GaugeBattle) -> None:
        """Runs every tick up to the next full gauge or ended condition in one step, since no growth changes sooner."""
        standing = [member for member in battle.fighters if member.hp]
        afflicted = list(filter(self.conditions.of, standing))
        waits = [condition.left for member in afflicted for condition in self.conditions.of(member).values()]
        clocks, steady = [], []
        for member in standing:
            if not (member.ap and self.conditions.can_act(member)):
                continue
            if tables.BROKEN_CLOCK in member.equipment:
                clocks.append(member)
            elif growth := self._growth(member, member.ap):
                steady.append((member, growth))
                waits.append(-((member.gauge - self.settings["threshold"]) // growth))  # rounded up
        ticks = self._run_clocks(play, clocks, min(waits, default=None)) if clocks else min(waits)
        battle.ticks += ticks
        for member, growth in steady:
            member.gauge += growth * ticks
        for member in standing:
            if member.sg < self.settings["max_sg"]:
                member.sg = min(member.sg + ticks * self._sg_growth(member), self.settings["max_sg"])
        for member in afflicted:
            if ended := self.conditions.let_pass(member, tables.TICK, ticks):
                battle.tell(play, wording.WEARS_OFF(name=member.name, conditions=ended))

    def _run_clocks(self, play: Play, wearers: Sequence[GaugeFighter], most: int | None) -> int:
        """Fills the gauges of broken clocks' wearers, until one is full or `most` ticks pass. Returns the ticks."""
        moduli = [(wearer, wearer.ap * self.settings["clock_factor"]) for wearer in wearers]
        # Poison can round even the best draw down to nothing, and may last for a billion ticks.
        stuck = not any(self._growth(wearer, min(modulus - 1, stream.RAND_MAX)) for wearer, modulus in moduli)
        if stuck and most and most > _FEW_TICKS:
            self.draws.skip(tables.BROKEN_CLOCK, most * len(wearers))
            return most
        ticks, full = 0, False
        while not full and ticks != most:
            ticks += 1
            for wearer, modulus in moduli:
                pace = self.draws.from_stream(play, tables.BROKEN_CLOCK, wearer.name, modulus)
                wearer.gauge += self._growth(wearer, pace)
                full = full or wearer.gauge >= self.settings["threshold"]
        return ticks

    def _growth(self, fighter: GaugeFighter, pace: int) -> int:
        """What a gauge gains in a tick, where `pace` is the fighter's `ap` or the broken clock's draw."""
        return self.settings.given(pace=pace)["slowed"] if tables.POISON in self.conditions.of(fighter) else pace

    def _sg_growth(self, fighter: GaugeFighter) -> int:
        growth: int = self.settings["sg_growth"]
        if tables.ANGRY_SCARF in fighter.equipment:
            growth += self.settings["scarf_sg"]
        if tables.BLOOD_SHIELD in fighter.equipment:
            growth += self.settings["shield_sg"]
        return growth

    # Looking ahead.

    def coming_turns(self, battle: GaugeBattle) -> list[ComingTurn]:
        """The next turns, found by having everyone pass and then undoing it.

        Broken clocks are taken off first, so that the answer gives nothing of the stream away.
        """
        play, turns = Play(Row(0), self.settings, self.game.listeners), list[ComingTurn]()
        with Transaction() as changes:
            for member in battle.fighters:
                member.equipment = tuple(each for each in member.equipment if each != tables.BROKEN_CLOCK)
            with suppress(Refusal):  # an edited formula may overflow, which the row that gets there will report
                while (actor := battle.actor) and len(turns) < _TURNS_AHEAD:
                    turns.append(ComingTurn(battle.turn, battle.ticks, actor.name, actor.faction, actor.gauge))
                    self.end_turn(play, battle, actor)
            changes.undo()
        return turns

    def of_battle(self, battle: Battle) -> Description:
        assert isinstance(battle, GaugeBattle)
        return {tables.TICK: battle.ticks, _ORDER: [turn.name for turn in self.coming_turns(battle)]}

    def own_reports(self) -> list[Report]:
        rows = []
        for number, battle in enumerate(self.game.battles, 1):
            clocked = any(each.hp and each.ap and tables.BROKEN_CLOCK in each.equipment for each in battle.fighters)
            for turn in self.coming_turns(battle):
                estimate = _ESTIMATE if clocked and turn.tick > battle.ticks else None
                rows.append((number, *turn, _NOW if turn.number == battle.turn else estimate))
        return [Report(_ORDER, _HEADERS, rows)]

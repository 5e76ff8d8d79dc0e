"""A battle's rows: opening it, each fighter's action, and saying what comes next."""

from functools import lru_cache

from jeongsan.engine.play import refusal
from jeongsan.engine.play.events import Adjustment, Facts, Healed
from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import read_value
from jeongsan.engine.play.skills import CANNOT_AFFORD, Skill
from jeongsan.engine.reading import unused
from jeongsan.engine.schema import terms
from jeongsan.engine.telling import sayings
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.gauge import draws, tables, wording
from jeongsan.systems.gauge.battle import GaugeBattle, GaugeFighter
from jeongsan.systems.gauge.blows import Blows, relation_between
from jeongsan.systems.gauge.game import Gauge
from jeongsan.systems.gauge.gauges import Gauges
from jeongsan.wording import Text, nearest, suggestion

_NEVER_DRAW = (terms.TICK, terms.END, terms.FINISH)


class BattleRows(Part):
    game: Gauge

    def __init__(self, game: Gauge) -> None:
        super().__init__(game)
        self.draws, self.gauges, self.blows = game.part(draws.Draws), game.part(Gauges), game.part(Blows)

    @plays(terms.BATTLE)
    def open_battle(self, play: Play) -> None:
        listed, modulus = set(self.game.listed_fighters(play)), self.settings["start_modulus"]
        battle = GaugeBattle(fighter for fighter in self.game.characters.values() if fighter in listed)
        for member in battle.fighters:
            member.gauge = 0 if member.in_party else self.draws.for_row(play, draws.START, member.name, modulus)
            for word in member.equipment:
                if hint := _misspelt_gear(word):
                    play.notify(wording.NO_EFFECT(name=member.name, word=word, hint=hint))
        gauges = self.game.listed(battle.fighters, tables.GAUGE.key)
        self.game.begin(play, battle, battle.fighters, wording.OPENS(gauges=gauges))
        self.gauges.find_actor(play, battle)
        self.announce(play, battle)

    def after_row(self, play: Play) -> None:
        if play.verb == terms.ADJUST:
            self._follow_adjustments(play)
        if play.verb not in _NEVER_DRAW:
            self.draws.close(play)

    def _follow_adjustments(self, play: Play) -> None:
        """Finds who is due again, in an adjusted fighter's own battle or, after a setting changed, in every battle."""
        subjects = {event.subject for event, _ in play.events if isinstance(event, Adjustment)}
        for battle in self.game.battles:
            if None in subjects or not subjects.isdisjoint(battle.fighters):
                before = battle.actor, battle.ticks
                self.gauges.find_actor(play, battle)
                if battle.winner or (battle.actor, battle.ticks) != before:
                    self.announce(play, battle)

    def announce(self, play: Play, battle: GaugeBattle) -> None:
        """Say who is due or, if a side is down, end the battle."""
        if actor := battle.actor:
            line = wording.NEXT_TURN(
                name=actor.name, gauge=actor.gauge, sg=actor.sg, turn=battle.turn, tick=battle.ticks
            )
            play.prompt(self.game.discreet(line, actor, gauge=UNKNOWN, sg=UNKNOWN), battle)
        elif winner := battle.winner:
            play.note(winner=winner)
            self.game.disband(
                play, battle, winner, wording.PARTY_WINS if winner == tables.PARTY else wording.PARTY_FALLS
            )
        else:
            play.prompt(wording.STALLED, battle)

    # A fighter's action.

    @plays(terms.ATTACK)
    def attack(self, play: Play) -> None:
        actor, battle = self._due(play)
        play.note(**self._attack(play, actor, self.game.names.choose(play.target, battle.opponents(actor))))
        self._end_turn(play, battle, actor)

    @plays(terms.PASS)
    def pass_turn(self, play: Play) -> None:
        actor, battle = self._due(play)
        play.tell(sayings.PASSES(name=actor.name), to=battle)
        self._end_turn(play, battle, actor)

    @plays(USE)
    def use_skill(self, play: Play) -> None:
        actor, battle = self._due(play)
        skill, heals = play.skill, play.skill.effect == terms.HEAL
        self._pay(play, battle, actor, skill)
        possible = battle.allies(actor) if heals else battle.opponents(actor)
        if heals:
            unused.no_value(self.game, play)
        if skill.area:
            unused.no_target(self.game, play, [each.name for each in possible])
        targets = possible if skill.area else [self.game.names.choose(play.target, possible)]
        apply = self._heal if heals else self._attack
        outcomes = []
        for target in targets:
            if actor.standing:  # a counter may fell the user part-way through an area
                outcomes.append(apply(play, actor, target, skill))
        if skill.area:
            play.note(targets=outcomes)
        else:
            play.note(**outcomes[0])
        self._end_turn(play, battle, actor)

    def _due(self, play: Play) -> tuple[GaugeFighter, GaugeBattle]:
        """The row's actor, whose turn it must be, and their battle."""
        actor = self.game.standing_actor(play)
        battle = self.game.running_battle(actor)
        if not battle.actor:
            raise wording.NOBODY_DUE()
        if actor is not battle.actor:
            raise refusal.NOT_DUE(name=actor.name, due=battle.due())
        return actor, battle

    def _end_turn(self, play: Play, battle: GaugeBattle, actor: GaugeFighter) -> None:
        self.gauges.end_turn(play, battle, actor)
        self.announce(play, battle)

    def _pay(self, play: Play, battle: GaugeBattle, user: GaugeFighter, skill: Skill) -> None:
        cost = skill.details[terms.COST]
        skill.check_owner(user.name)
        battle.uses.check(user.name, skill)
        if cost > user.sg:
            raise CANNOT_AFFORD(cost=cost, pool="SG", name=user.name, has=user.sg)
        said = wording.USES if cost else wording.USES_FREELY
        line = said(name=user.name, skill=skill.name, old=user.sg, new=user.sg - cost)
        play.tell(self.game.discreet(line, user), to=battle)
        battle.uses.spend(user.name, skill)
        user.sg -= cost

    def _attack(self, play: Play, attacker: GaugeFighter, target: GaugeFighter, skill: Skill | None = None) -> Facts:
        typed = read_value(tables.RELATION.kind, play.value) if play.value else None
        relation = relation_between(self.settings, attacker, target) if typed is None else typed
        return self.blows.attack(play, attacker, target, relation, skill)

    def _heal(self, play: Play, user: GaugeFighter, target: GaugeFighter, skill: Skill) -> Facts:
        """Heals one target. Healing draws nothing, so its status lands only if its chance is certain."""
        battle, status, certain = self.game.fighting[target], skill.details["status"], self.settings["status_modulus"]
        heal, old = self.settings.given(**user.stats()), target.hp
        heal["amount"] = heal.total(skill.amount)
        target.hp = min(old + heal["healing"], target.max_hp)
        line = wording.HEALED(name=target.name, working=skill.amount.working(heal), old=old, new=target.hp)
        battle.emit(play, Healed(target, target.hp - old), self.game.discreet(line, target))
        if heal["healing"] != heal["amount"]:
            battle.tell(play, wording.CAPPED(amount=heal["healing"]))
        if status and skill.details["chance"] < certain:
            play.notify(wording.UNCERTAIN_STATUS(skill=skill.name, status=status, certain=certain))
            status = None
        if status:
            self.blows.afflict(play, target, status, skill.details["duration"])
        return {"target": target.name, "healing": heal["healing"], "status": status}


@lru_cache(maxsize=1024)
def _misspelt_gear(word: str) -> Text | None:
    """A hint, if a word nearly names equipment that has an effect. Any other equipment may be listed freely."""
    return suggestion(word, tables.GEAR) if word not in tables.GEAR and nearest(word, tables.GEAR, 0.8) else None

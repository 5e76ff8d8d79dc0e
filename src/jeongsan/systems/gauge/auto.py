"""The `auto` row, which plays a battle on by itself: each fighter attacks the first standing opponent."""

from jeongsan.engine.play.events import Facts
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import read_value, some
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Number
from jeongsan.systems.gauge import tables, wording
from jeongsan.systems.gauge.battle import GaugeBattle
from jeongsan.systems.gauge.blows import Blows, relation_between
from jeongsan.systems.gauge.combat import BattleRows
from jeongsan.systems.gauge.draws import Draws
from jeongsan.systems.gauge.game import Gauge
from jeongsan.systems.gauge.gauges import Gauges
from jeongsan.wording import Text

_ACTIONS = Number(units=("회", "번"))
# So that the message fits in a row of a sheet, a few actions are told with their working, and more in a line each.
_TOLD_IN_FULL, _TOLD_IN_BRIEF = 3, 15
_MOST_EFFORT = 4_000_000  # the most work for one row, in fighters looked at: 10,000 actions among some 350
_DRAW_EFFORT = 8  # a draw takes as long as looking at this many fighters


class Auto(Part):
    game: Gauge

    def __init__(self, game: Gauge) -> None:
        super().__init__(game)
        self.draws, self.gauges, self.blows = game.part(Draws), game.part(Gauges), game.part(Blows)

    @plays(tables.AUTO)
    def play_on(self, play: Play) -> None:
        battle = self._one_battle(play)
        wanted = read_value(_ACTIONS, play.value) if play.value else None
        most = self.settings["auto_limit"] if wanted is None else min(wanted, self.settings["auto_limit"])
        battle.told_in_full = most <= _TOLD_IN_FULL
        count = self._act(play, battle, most)
        battle.told_in_full = True
        if count > _TOLD_IN_BRIEF:
            play.tell(wording.AUTO_UNTOLD(count=_TOLD_IN_BRIEF), to=battle)
        hp = self.game.listed(battle.fighters, terms.HP)
        play.tell(wording.AUTO_PLAYED(count=count, hp=hp), to=battle, actions=count)
        if battle.actor and count != wanted:
            play.notify(wording.AUTO_STOPS)
        self.game.part(BattleRows).announce(play, battle)

    def _one_battle(self, play: Play) -> GaugeBattle:
        battles = self.game.battles_named(play.target) if play.target else self.game.battles
        if not battles:
            raise wording.NO_BATTLE()
        if len(battles) > 1:
            raise wording.WHICH_BATTLE(choices=some(battle.fighters[0].name for battle in battles))
        return battles[0]

    def _act(self, play: Play, battle: GaugeBattle, most: int) -> int:
        """Plays up to `most` actions, and returns how many. A crowded battle stops early, so that no row takes long."""
        count = 0
        while (actor := battle.actor) and count < most:
            if count * len(battle.fighters) + self.draws.count * _DRAW_EFFORT >= _MOST_EFFORT:
                break
            target = battle.opponents(actor)[0]
            blow = self.blows.attack(play, actor, target, relation_between(self.settings, actor, target))
            self.gauges.end_turn(play, battle, actor)
            count += 1
            if not battle.told_in_full and count <= _TOLD_IN_BRIEF:
                more = blow["counter"] and wording.BRIEF_COUNTER(outcome=_outcome(blow["counter"]))
                play.tell(wording.BRIEF(name=actor.name, target=target.name, outcome=_outcome(blow), more=more), battle)
        return count


def _outcome(blow: Facts) -> Text:
    if not blow["hit"]:
        return wording.BRIEF_MISS
    return (wording.BRIEF_CRITICAL if blow["critical"] else wording.BRIEF_HIT)(damage=blow["damage"])

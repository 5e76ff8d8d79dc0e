"""What several systems say in the same words."""

from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import numbered
from jeongsan.engine.reading.clock import clock_face
from jeongsan.wording import Text

PASSES = Text("{name} passes.", "{name:이/가} 차례를 넘깁니다.", key="sayings.passes")
NO_DEFENCE = Text("{name} doesn't defend.", "{name:은/는} 방어하지 않습니다.", key="sayings.no_defence")
FALLS = Text("{name} is down.", "{name:이/가} 쓰러졌습니다.", key="sayings.falls")
DIES = Text("{name} is dead.", "{name:이/가} 사망했습니다.", key="sayings.dies")
MOVES = Text("{name} moves to zone {zone}.", "{name:이/가} {zone} 구역으로 이동합니다.", key="sayings.moves")
ENDED = Text("The battle of {names} is over.", "{names}의 전투가 끝났습니다.", key="sayings.ended")

ZONE = Text("zone {zone}", "{zone} 구역", key="sayings.zone")
_DUE = Text("Turn {turn}: {names} to act{by}.", "{turn}턴: {names}의 차례입니다{by}.", key="sayings.due")
_BY = Text(" before {time}", "({time} 전까지)", key="sayings.by")


def whereabouts(battle: Battle) -> object:
    """Its zone or, off the map, its fighters."""
    return ZONE(zone=numbered(zone)) if (zone := battle.place()) else battle.names()


def due_line(battle: Battle, wording: Text = _DUE) -> Text:
    by = battle.deadline and _BY(time=clock_face(battle.deadline))
    return wording(turn=battle.turn, names=list(battle.due()), by=by)

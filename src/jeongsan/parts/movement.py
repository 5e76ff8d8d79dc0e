"""Moving over the map by steps, with a wait between moves. Enemies who come together have `Met`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from jeongsan.engine.play import refusal
from jeongsan.engine.play.board import Zone, numbered
from jeongsan.engine.play.events import HoursOpened, Met, Reinforced, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.reading.clock import clock_face
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import Problem, TableRow
from jeongsan.engine.schema.verbs import Verb
from jeongsan.parts.hours import Hours
from jeongsan.parts.occupancy import Occupancy
from jeongsan.wording import Term, Text

MOVE_RANGE = fields.number(
    Term("move_range", "이동_거리"), 1, "assumed", "Most steps in a move.", "한 번에 이동하는 최대 칸 수.", 1
)
MOVE_MINUTES = fields.number(
    Term("move_minutes", "이동_간격"),
    0,
    "assumed",
    "Minutes from one move to the next.",
    "다음 이동까지 기다리는 시간(분).",
    high=fields.MOST_MINUTES,
)
ZONE_CAPACITY = fields.number(
    Term("zone_capacity", "구역_정원"),
    0,
    "assumed",
    "Most characters of one faction on a zone. 0 is no limit.",
    "한 구역에 들어가는 진영별 최대 인원. 0이면 제한이 없습니다.",
)
PLACE = Verb(
    Term("place", "배치", "시작 위치"),
    Text("Picks a starting zone, outside the hours.", "전투 시간 밖에서 시작 위치를 정합니다."),
    aim="zone",
    together=True,
    runner=True,
)
MOVE = Verb(
    terms.MOVE,
    Text("Goes to the target zone, like [move/16].", "대상 구역으로 갑니다. 예: [이동/16]."),
    aim="zone",
    together=True,
    runner=True,
)
NEXT_MOVE = Term("next_move", "다음_이동")

_PLACED = Text("{name} starts on zone {zone}.", "{name:이/가} {zone} 구역에서 시작합니다.", key="movement.placed")
_MOVES = Text(
    "{name} moves to zone {zone}.{then}", "{name:이/가} {zone} 구역으로 이동합니다.{then}", key="movement.moves"
)
_NEXT_AT = Text(" Next move from {time}.", " 다음 이동은 {time}부터 가능합니다.", key="movement.next_at")
_LAST_MOVE = Text(" That is the last move of the night.", " 오늘의 마지막 이동입니다.", key="movement.last_move")
_ALREADY_PLACED = Reason(
    "already_placed",
    "Play has begun, so {name} has to move from zone {zone}, like [move/16].",
    "이미 시작한 뒤라 시작 위치를 바꿀 수 없습니다. {name:은/는} {zone} 구역에서 [이동/구역] 양식으로 이동해 주세요.",
    key="movement.already_placed",
)
_NOT_PLACED = Reason(
    "not_placed",
    "{name} is on no zone yet. Pick a starting one, like [place/16].",
    "{name:은/는} 아직 시작 위치가 없습니다. 먼저 [배치/구역] 양식으로 정해 주세요.",
    key="movement.not_placed",
)
_TOO_SOON = Reason(
    "too_soon",
    "Moves are {minutes} minutes apart. {name} can move again at {time}.",
    "이동은 {minutes}분에 한 번입니다. {name:은/는} {time}부터 다시 이동할 수 있습니다.",
    key="movement.too_soon",
)
_NO_MORE_MOVES = Reason(
    "too_soon",
    "Moves are {minutes} minutes apart. {name} could move again at {time}, but battle hours end first.",
    "이동은 {minutes}분에 한 번입니다. {name}의 다음 이동은 {time}부터인데, 그때는 전투 시간이 끝난 뒤입니다.",
    key="movement.no_more_moves",
)
_OUT_OF_REACH = Reason(
    "out_of_reach",
    "Zone {zone} is more than {steps} steps from zone {start}. {name} can go to: {choices}.",
    "한 번에 {steps}칸까지만 이동할 수 있어 {start} 구역에서 {zone} 구역으로는 갈 수 없습니다. "
    "{name:이/가} 갈 수 있는 구역: {choices}.",
    key="movement.out_of_reach",
)
_ALREADY_THERE = Reason(
    "out_of_reach",
    "{name} is on zone {zone} already, and can go to: {choices}.",
    "{name:은/는} 이미 {zone} 구역에 있습니다. 갈 수 있는 구역: {choices}.",
    key="movement.already_there",
)
_ZONE_FULL = Reason(
    "zone_full",
    "Zone {zone} holds {most} of each faction, and has {names} already. Choose another zone.",
    "{zone} 구역에는 이미 {names:이/가} 있습니다(진영마다 {most}명까지). 다른 구역을 골라 주세요.",
    key="movement.zone_full",
)
_CROWDED = Text(
    "Zone {zone} holds only {most} of each faction. Start {name} on another.",
    "{zone} 구역에는 진영마다 {most}명까지만 있을 수 있습니다. {name}의 구역을 바꿔 주세요.",
    key="movement.crowded",
)


class Movement(Part):
    own_settings = (MOVE_RANGE, MOVE_MINUTES, ZONE_CAPACITY)
    columns = {terms.MAP: (fields.LINKS,)}
    verbs = (PLACE, MOVE)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.occupancy, self.hours = game.part(Occupancy), game.find_part(Hours)
        self._last_move: dict[Character, datetime | None] = {}

    # What a system may change.

    def mover(self, play: Play) -> Character:
        mover: Character = self.game.standing_actor(play)
        return mover

    def is_peaceful(self, zone: Zone) -> bool:
        return False

    def check_entry(self, play: Play, character: Character, zone: Zone) -> None:
        present, most = self.occupancy.present(zone.name), self.settings[ZONE_CAPACITY.key]
        allies = [other.name for other in present if other.faction == character.faction and other is not character]
        if most and len(allies) >= most:
            raise _ZONE_FULL(zone=zone.label, names=allies, most=most)

    # The verbs.

    @plays(PLACE.key)
    def place(self, play: Play) -> None:
        mover = self.mover(play)
        self.game.check_outside_battle(mover)
        if self._under_way and mover.zone is not None:
            raise _ALREADY_PLACED(name=mover.name, zone=numbered(mover.zone))
        zone = self.game.board.choose(play.target, list(self.game.board.zones))
        self.arrive(play, mover, zone, _PLACED(name=mover.name, zone=zone.label))

    @plays(MOVE.key)
    def move(self, play: Play) -> None:
        mover, board, steps = self.mover(play), self.game.board, self.settings[MOVE_RANGE.key]
        if self.hours:
            self.hours.check_open(play)
        self.game.check_outside_battle(mover)
        if mover.zone is None:
            board.find(play.target)  # with no map, that is the better reason
            raise _NOT_PLACED(name=mover.name)
        if play.time and (rested := self.next_move(mover)) and play.time < rested:
            reason = _NO_MORE_MOVES if self._is_after_hours(rested) else _TOO_SOON
            raise reason(name=mover.name, time=clock_face(rested), minutes=self.settings[MOVE_MINUTES.key])
        reach = board.within(mover.zone, steps)
        zone = board.choose(play.target, reach)
        if zone.name not in reach:
            reason, choices = _ALREADY_THERE if zone.name == mover.zone else _OUT_OF_REACH, refusal.some(reach) or "-"
            raise reason(name=mover.name, zone=zone.label, start=numbered(mover.zone), steps=steps, choices=choices)
        self._last_move[mover] = play.time
        line = _MOVES(name=mover.name, zone=zone.label, then=self._when_next(mover))
        self.arrive(play, mover, zone, line, moving=True)

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        zone = self.game.characters_named(actor)[0].zone
        moves = isinstance(action, Verb) and action.key == terms.MOVE
        return self.game.board.within(zone, self.settings[MOVE_RANGE.key]) if moves and zone else None

    # Arriving.

    def arrive(
        self, play: Play, character: Character, zone: Zone, line: Text | None = None, moving: bool = False
    ) -> None:
        """Put a character on a zone, and meet whoever is there.

        Those who move together all arrive before a battle opens.
        """
        self.check_entry(play, character, zone)
        self.occupancy.place(play, character, zone, line)
        if battle := self.game.battle_on(zone):
            play.emit(Reinforced(battle, character))
        elif play.more_actors and (moving or self._under_way):
            play.last_steps += (partial(self._meet, play, zone),)
        elif moving or self._under_way:
            self._meet(play, zone)

    @on(HoursOpened)
    def meet_everywhere(self, play: Play, event: HoursOpened) -> None:
        for zone in self.game.board:
            self._meet(play, zone)

    def _meet(self, play: Play, zone: Zone) -> None:
        free = [each for each in self.occupancy.present(zone.name) if each not in self.game.fighting]
        if len({each.faction for each in free}) > 1 and not self.is_peaceful(zone) and not self.game.battle_on(zone):
            play.emit(Met(zone, free))

    # The organiser's `adjust` of a character's zone.

    def keeps(self, subject: Subject, key: str) -> bool:
        return isinstance(subject, Character) and key == terms.ZONE

    def put(self, play: Play, subject: Character, key: str, value: str | None) -> None:
        self.game.check_outside_battle(subject)
        zone = self.game.board[value] if value else None
        if zone and self.occupancy.counts(subject):
            self.arrive(play, subject, zone)
        else:
            self.occupancy.place(play, subject, zone)

    # The wait.

    def next_move(self, character: Character) -> datetime | None:
        last = self._last_move.get(character)
        return last and last + timedelta(minutes=self.settings[MOVE_MINUTES.key])

    def of_character(self, character: Character) -> Description:
        last = self._last_move.get(character) if character.standing else None
        tonight = last and (not self.hours or self.hours.running_at(last))
        return {NEXT_MOVE: self.next_move(character) if tonight else None}

    def _when_next(self, character: Character) -> Text | None:
        if not (rested := self.next_move(character)) or not self.settings[MOVE_MINUTES.key]:
            return None
        return _LAST_MOVE if self._is_after_hours(rested) else _NEXT_AT(time=clock_face(rested))

    def _is_after_hours(self, moment: datetime) -> bool:
        return self.hours is not None and self.hours.hours_over_by(moment)

    @property
    def _under_way(self) -> bool:
        return not self.hours or self.hours.opened is not None


def check_crowding(roster: Sequence[TableRow], most: int) -> Iterator[Problem]:
    """Report each zone that these roster rows would fill past its capacity. It serves a system's `check`."""
    crowds = Counter[tuple[str, str]]()
    for table_row in roster:
        if most and (zone := table_row[terms.ZONE]):
            crowds[zone, table_row[terms.FACTION]] += 1
            if crowds[zone, table_row[terms.FACTION]] > most:
                yield table_row.problem(
                    terms.ZONE, _CROWDED(zone=numbered(zone), most=most, name=table_row[terms.NAME])
                )

"""A time limit on each turn. It emits `TimedOut`, and the order of turns decides what becomes of those who are late."""

from datetime import datetime, timedelta

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.events import Adjustment, BattleEnded, HoursOpened, TimedOut, TurnBegan
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import on, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import fields, terms, waivers
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.sayings import due_line, whereabouts
from jeongsan.parts.hours import Hours
from jeongsan.wording import Term, Text

TURN_MINUTES = fields.number(
    Term("turn_minutes", "제한_시간"),
    0,
    "assumed",
    "Minutes that a side has to act. 0 is no limit.",
    "한 진영이 행동을 보내야 하는 시간(분). 0이면 제한이 없습니다.",
    high=fields.MOST_MINUTES,
)
EXTEND = Verb(
    Term("extend", "연장"),
    Text("Restarts the time limit of the target's battle.", "대상이 있는 전투의 제한 시간을 다시 셉니다."),
    subjects="battles",
)

_TIME_UP = Text(
    "Time is up ({where}). Passed: {names}.",
    "{where}: 제한 시간이 지나 {names}의 차례가 넘어갑니다.",
    key="deadlines.time_up",
)
_EXTENDED = Text(
    "The time limit starts again ({where}).",
    "{where}: 제한 시간을 연장해 지금부터 다시 셉니다.",
    key="deadlines.extended",
)
_TOO_LATE = Reason(
    "too_late",
    "Too late: the {minutes} minutes ran out, and {name} was passed. {next}",
    "제한 시간 {minutes}분이 지나 이 행동은 처리하지 않았습니다. {next}",
    key="deadlines.too_late",
)
_SEND_LATER = Text("Send an action when next due.", "다음 차례에 다시 보내 주세요.", key="deadlines.send_later")
_SEND_NOW = Text(
    "{name} is due again now, and the clock is running: send an action.",
    "지금 다시 {name}의 차례이니 제한 시간 안에 행동을 보내 주세요.",
    key="deadlines.send_now",
)
_MINUTE = timedelta(minutes=1)


class Deadlines(Part):
    own_settings = (TURN_MINUTES,)
    verbs = (EXTEND,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hours = game.find_part(Hours)
        self._since: dict[Battle, datetime | None] = {}  # when its minutes began
        self._late: Row | None = None  # the last row whose own timer passed its actor

    def is_battle_action(self, play: Play) -> bool:
        """Whether the row acts in a battle. Only such a row, or a `tick`, makes that battle's time run out."""
        return play.verb in (terms.ATTACK, terms.DEFEND, terms.FLEE, terms.PASS) or isinstance(play.action, Skill)

    def restart(self, play: Play, battle: Battle) -> None:
        """Start a battle's minutes afresh. After a timer they run from the row that fired it, when runners are told."""
        is_noticed_late = play.noticed != play.time and bool(self.settings[TURN_MINUTES.key])
        self._since[battle] = play.time if is_noticed_late and play.waives(waivers.CLOCK_RUNS) else play.noticed
        self._set(battle)

    def restart_for_others(self, play: Play, battle: Battle) -> None:
        """Give their full minutes to fighters who have had to wait for somebody else."""
        would_move = battle.deadline and self._since.get(battle) != play.noticed
        if would_move and not play.waives(waivers.CLOCK_RUNS):
            self.restart(play, battle)

    def check_in_time(self, play: Play) -> None:
        if play.row is self._late:
            actor = self.game.characters_named(play.actor)[0]
            name, battle = self.game.acts_as(actor), self.game.battle_of(actor)
            then = _SEND_NOW(name=name) if battle and name in battle.due() else _SEND_LATER
            raise _TOO_LATE(name=name, minutes=self.settings[TURN_MINUTES.key], next=then)

    def fire_timers(self, play: Play) -> None:
        game = self.game
        if play.verb == terms.TICK and not play.actor:
            for battle in game.battles:
                self._run_out(play, battle)
        elif game.battles and self.is_battle_action(play):
            for actor in game.characters_named(play.actor)[:1]:
                name, own = game.acts_as(actor), game.battle_of(actor)
                if own and self._is_up(own, play.time) and name in own.names():
                    self._late = play.row if name in own.due() else None
                    self._run_out(play, own)

    def next_timer(self, now: datetime) -> datetime | None:
        running = [each.deadline for each in self.game.battles if each.deadline and self._is_up(each, each.deadline)]
        return min(running, default=None)

    @plays(EXTEND.key)
    def extend(self, play: Play) -> None:
        battles = self.game.battles
        if not play.target and len(battles) != 1:
            choices = refusal.some(battle.place() or battle.names()[0] for battle in battles)
            raise refusal.WHICH_TARGET(choices=choices) if choices else refusal.NOBODY_TO_TARGET()
        for battle in self.game.battles_named(play.target) if play.target else battles:
            self.restart(play, battle)
            play.tell(_EXTENDED(where=whereabouts(battle)), to=battle)
            play.prompt(due_line(battle), battle)

    @on(TurnBegan)
    def start_minutes(self, play: Play, event: TurnBegan) -> None:
        self.restart(play, event.battle)

    @on(HoursOpened, Adjustment)
    def set_afresh(self, play: Play, event: HoursOpened | Adjustment) -> None:
        for battle in self.game.battles:
            self._set(battle)

    @on(BattleEnded)
    def forget(self, play: Play, event: BattleEnded) -> None:
        self._since.pop(event.battle, None)

    def _set(self, battle: Battle) -> None:
        """Work out a battle's deadline. Its minutes run only while the hours are open."""
        start, minutes = self._since.get(battle), self.settings[TURN_MINUTES.key]
        if self.hours:
            start = (opened := self.hours.opened) and max(opened, start or opened)
        if (deadline := start + minutes * _MINUTE if start and minutes else None) != battle.deadline:
            battle.deadline = deadline

    def _is_up(self, battle: Battle, now: datetime | None) -> bool:
        if not now or not battle.deadline or now < battle.deadline or self.game.finished:
            return False
        return not self.hours or self.hours.running_at(now)

    def _run_out(self, play: Play, battle: Battle) -> None:
        if self._is_up(battle, play.time):
            due = battle.due()
            late = [character for name in due for character in self.game.characters_named(name)]
            play.emit(TimedOut(battle, late, line=_TIME_UP(where=whereabouts(battle), names=due)), to=battle)

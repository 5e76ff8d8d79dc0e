"""What the organiser is asked about before a row is played."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from jeongsan.chat import permissions
from jeongsan.engine.play.dice import MISTAKES, NOT_DICE
from jeongsan.engine.play.events import BattleEnded, Fell, Finished, HoursClosed, TimedOut
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.play import Step
from jeongsan.engine.play.refusal import some
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.reading.dice_replies import pasted_dice
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.wall_clock import LEEWAY
from jeongsan.wording import Complaint, Text

_STAFF_VALUE = Text(
    "This message gives {action} the value '{value}', which is for an organiser to decide, not a runner.",
    "이 메시지에 적힌 {action}의 '{value}' 값은 러너가 아니라 총괄이 정하는 값입니다.",
)
_OWN_DICE = Text(
    "This message holds dice: {faces}. Use them only if you saw a dice bot roll them.",
    "이 메시지에는 다이스 눈이 적혀 있습니다: {faces}. 다이스봇이 굴린 것을 확인했을 때만 그대로 써 주세요.",
)
_FINISHES = Text("This ends the campaign, and all play.", "커뮤가 끝나 더는 진행할 수 없게 됩니다.")
_ENDS_BATTLES = Text("Battles that this ends: {count}.", "전투 {count}개가 끝납니다.")
_CLOSES_THE_NIGHT = Text("This closes the night's battle hours.", "전투 시간이 마감됩니다.")
_TOO_LATE = Text(
    "At that time the turn had run out. To accept the message anyway, cancel and leave its time blank.",
    "그 시각에는 이미 제한 시간이 지나 차례가 넘어갑니다. 그래도 받아 주려면 취소하고 보낸 시각을 비워 주세요.",
)
_FELLS = Text("This makes {names} fall.", "다음 캐릭터가 쓰러집니다: {names}")
_IN_THE_FUTURE = Text(
    "{time} hasn't come yet. A row at that time can fire the timers that are due until then.",
    "아직 오지 않은 시각입니다({time}). 이대로 두면 그때까지의 타이머가 미리 처리될 수 있습니다.",
)


def of_staff_values(game: Game, actor: str, action: str) -> Iterator[Text]:
    """A caution for each value in a runner's message that the bot would leave to the organisers."""
    for step in _runners_steps(game, actor, action):
        try:
            permissions.check(step, game)
        except permissions.ForStaff as asked:
            yield _STAFF_VALUE(action=asked.action, value=asked.value)
        except Complaint:  # the engine refuses it too, or it is a harmless spelling that the bot wouldn't store
            pass


def of_own_dice(game: Game, actor: str, action: str) -> Iterator[Text]:
    """A caution if a runner's message would choose its own dice."""
    if game.settings[terms.PASTED_DICE] == terms.USE and _runners_steps(game, actor, action):
        with suppress(Complaint):
            if rolled := pasted_dice(action):
                yield _OWN_DICE(faces=rolled.faces)


def rolls_dice(game: Game) -> bool:
    """Whether a row with no dice has them rolled."""
    return bool(game.settings[terms.SEED]) and game.settings[terms.BLANK_DICE] != terms.REFUSE


def of_wrong_dice(ruling: Ruling | None) -> Iterator[Text]:
    """A caution if a row would be refused for its dice, which the organiser may have mistyped or left out."""
    if ruling and ruling.refusal and ruling.code in {*MISTAKES, NOT_DICE.code}:
        yield ruling.refusal.text


def of_lateness(ruling: Ruling | None) -> Iterator[Text]:
    """For while the timers are stopped, when a runner may not have been told that their time was running."""
    if ruling and any(isinstance(event, TimedOut) for event, _ in ruling.events):
        yield _TOO_LATE


def of_a_later_time(row: Row, now: datetime) -> Iterator[Text]:
    if row.time and row.time > now + timedelta(seconds=LEEWAY):
        yield _IN_THE_FUTURE(time=stamp(row.time))


def _runners_steps(game: Game, actor: str, action: str) -> list[Step]:
    """Nothing for the organisers' own rows and their NPCs', or for a message that will be refused unread."""
    if not actor or any(each.npc for each in game.characters_named(actor)):
        return []
    try:
        return ActionReader(game).steps_in(action, actor)
    except Complaint:
        return []


def of_endings(rulings: Sequence[Ruling], battles_meant: int) -> Iterator[Text]:
    """A caution if somebody would fall, or the night, the campaign or more battles than were meant would end."""
    events = [event for ruling in rulings for event, _ in ruling.events]
    kinds = list(map(type, events))
    if Finished in kinds:
        yield _FINISHES
    elif HoursClosed in kinds:
        yield _CLOSES_THE_NIGHT
    if (count := kinds.count(BattleEnded)) > battles_meant:
        yield _ENDS_BATTLES(count=count)
    if fallen := [event.character.name for event in events if isinstance(event, Fell)]:
        yield _FELLS(names=some(fallen))

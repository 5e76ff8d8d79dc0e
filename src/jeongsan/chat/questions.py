"""What organisers may ask the bot: who is due, what was refused, and how somebody stands. None adds a row."""

from collections.abc import Iterator

from jeongsan.chat.community import Community
from jeongsan.chat.ledger import LedgerState, RefusedCommand
from jeongsan.engine.play.refusal import some
from jeongsan.engine.reading.clock import clock_face, stamp
from jeongsan.engine.telling.status import status_lines
from jeongsan.reports.views import row_label
from jeongsan.wording import Complaint, Term, Text, abridged, say

DUE, REFUSED, WHO = Term("due", "차례"), Term("refused", "거부", "거부_내역"), Term("who", "조회")
QUESTIONS = (DUE, REFUSED, WHO)

_MOST_REFUSALS, _MOST_REMEMBERED, _MOST_NAMES = 5, 30, 20
_LONGEST_REASON = 160

_NO_BATTLE = Text("No battle is running, so nobody is due.", "진행 중인 전투가 없어 차례인 사람이 없습니다.")
_BATTLE = Text("{fighters}{zone}, turn {turn}: {due}{deadline}", "{fighters}{zone} {turn}턴: {due}{deadline}")
_IN_ZONE = Text(" (zone {zone})", " ({zone} 구역)")
_WAITING, _UNTIL = Text("waiting for {names}", "{names} 차례"), Text(", before {time}", "({time} 전까지)")
_NOBODY = Text("nobody is due", "기다리는 사람 없음")
_NONE_REFUSED = Text("Nothing has been refused.", "거부된 명령이 없습니다.")
_LATEST = Text("The latest refusals, newest first:", "최근에 거부된 명령입니다(최신순).")
_ROW = Text("• {who} {action} (id {id}{time}): {why}", "• {who} {action} (번호 {id}{time}): {why}")
_NO_ROW = Text("• {who} (no row, {time}): {why}", "• {who} (기록에 없음, {time}): {why}")
_ORGANISER = Text("An organiser", "총괄")
_WHOM = Text("Name somebody, as in [who/{name}].", "[조회/{name}]처럼 이름을 적어 주세요.")


def answer(question: Term, argument: str, community: Community, state: LedgerState, now: float) -> str:
    if question is DUE:
        lines = list(_due(community)) or [_NO_BATTLE]
    elif question is REFUSED:
        refusals = _refusals(argument, community, state)
        lines = [_LATEST, *refusals] if refusals else [_NONE_REFUSED]
    else:
        lines = list(_standing(argument, community, now))
    return "\n".join(line.say(community.language) for line in lines)


def remember_refusal(state: LedgerState, sender: str, time: float, why: Text) -> None:
    """Keep the reason for a command that got no row, since the log won't show it."""
    refused = RefusedCommand(sender, time, _brief(why.say(state.language)))
    state.refused = [*state.refused, refused][-_MOST_REMEMBERED:]


def _due(community: Community) -> Iterator[Text]:
    for battle in community.game.battles:
        yield _BATTLE(
            fighters=" vs ".join(
                say(some((each.name for each in battle.side(faction)), 3), community.language)
                for faction in battle.factions_left
            ),
            zone=_IN_ZONE(zone=battle.place()) if battle.zone else None,
            turn=battle.turn,
            due=_WAITING(names=some(battle.due(), _MOST_NAMES)) if battle.due() else _NOBODY,
            deadline=_UNTIL(time=clock_face(battle.deadline)) if battle.deadline else None,
        )


def _refusals(listed: str, community: Community, state: LedgerState) -> list[Text]:
    """The latest refusals of rows and of commands that got none: everybody's, or those characters'."""
    asked = {each.name for each in community.characters_in(listed)}
    found: list[tuple[float, Text]] = []
    for ruling in reversed(community.result.refused):
        if len(found) < _MOST_REFUSALS and (not asked or asked.intersection(ruling.actors)):
            row = ruling.row
            action = "/".join(filter(None, [row.action, row.target]))
            time = f", {stamp(row.time)}" if row.time else ""
            why = _brief(ruling.refusal.text.say(community.language) if ruling.refusal else ruling.text)
            line = _ROW(who=row.actor or _ORGANISER, action=_brief(action), id=row_label(ruling), time=time, why=why)
            found.append((community.seconds(row.time), line))
    for each in reversed(state.refused):
        names = community.characters_of(each.sender)
        if not asked or asked.intersection(names):
            found.append((each.time, _NO_ROW(who=names or each.sender, time=community.stamp(each.time), why=each.why)))
    return [line for _, line in sorted(found, key=lambda pair: -pair[0])[:_MOST_REFUSALS]]


def _standing(names: str, community: Community, now: float) -> Iterator[Text]:
    game = community.game
    if not names:
        raise Complaint(_WHOM(name=next(iter(game.characters), "")))
    for character in community.characters_in(names)[:_MOST_NAMES]:
        *standing, _what_they_may_do = status_lines(game, [character], [], community.local(now))
        yield from standing


def _brief(text: str) -> str:
    return abridged(" ".join(text.split()), _LONGEST_REASON)

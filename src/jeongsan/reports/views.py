"""A result as the tables that organisers look at. Every front end shows these, so none knows any system."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.state import Description, Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.colours import colours_of
from jeongsan.engine.schema.fields import COLOURS
from jeongsan.engine.telling.audience import ORGANISERS, Audience
from jeongsan.engine.telling.plain import Plain, heading, plain
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.wording import Language, Term, Text, say

RULINGS = Term("rulings", "판정")
OUTBOX = Term("outbox", "보낼_메시지")
STATUS = Term("status", "현황")
BATTLES = Term("battles", "전투")
ZONES = Term("zones", "구역")
SCORE = Term("score", "점수")
MAP = Term("board", "전황도")
HP_BAR = Term("hp_bar", "HP_막대")
NOTICES = Term("notices", "총괄_알림")
OUTCOME = Term("outcome", "결과")
HERE = Term("here", "위치한_캐릭터")
WINNER = Term("winner", "승자")
TO = Term("to", "받는_사람")
MESSAGE = Term("message", "메시지")
ACCOUNTS = Term("accounts", "계정")

_ASKED = (terms.ROW, terms.ID, terms.TIME, terms.ACTOR, terms.ACTION, terms.TARGET)
RULING_HEADERS = (*_ASKED, OUTCOME, terms.RULING, terms.DICE, NOTICES)

BAR_LENGTH = 10
OUTBOX_LENGTH = 200  # messages
_IN_BATTLE = Text("⚔ turn {turn}", "⚔ {turn}턴")
_FOR_ORGANISERS = Text("[Organisers only] {notice}", "[총괄 전용] {notice}")
_REFUSED = Text("✗ {text}", "✗ {text}")
_AND_OLDER = Text(
    "Older messages are left out. The rulings have every row.",
    "더 오래된 메시지는 생략했습니다. 모든 행은 판정 탭에 있습니다.",
)


class Tile(NamedTuple):
    """A zone as it is drawn."""

    row: int
    col: int
    name: str
    owner: str | None
    lines: list[str]


class MapView(NamedTuple):
    """A map as a workbook or the terminal draws it."""

    grid: str
    tiles: list[Tile]
    fills: dict[str, str]  # each faction's colour

    def is_shifted(self, row: int) -> bool:
        """Whether a row is drawn half a tile to the right."""
        return self.grid == "hex" and row % 2 == 0


def reports(result: Result) -> list[Report]:
    """Every table of a result. Which there are depends on the system alone."""
    return [rulings(result), outbox(result), *state_reports(result)]


def state_reports(result: Result) -> list[Report]:
    on_the_map = [zones(result)] if terms.MAP in result.campaign.system.tables else []
    return [status(result), battles(result), *on_the_map, score(result), *result.game.reports()]


def rulings(result: Result) -> Report:
    return Report(RULINGS, RULING_HEADERS, list(map(ruling_cells, result.rulings)))


def ruling_cells(ruling: Ruling) -> tuple[object, ...]:
    row = ruling.row.as_typed or ruling.row
    asked = (row.number, row.id, row.time, row.actor, row.action, row.target)
    return (*asked, ruling.status, ruling.text, _faces(ruling.dice), "\n".join(ruling.notices))


def ruling_line(ruling: Ruling, language: Language) -> str:
    """A ruling in the one cell beside its log row."""
    return line_of(ruling.status, ruling.text, ruling.notices, language)


def line_of(status: str, text: str, notices: Iterable[str], language: Language) -> str:
    text = _REFUSED(text=text).say(language) if status == terms.REFUSED else text
    return "\n".join([text, *(_FOR_ORGANISERS(notice=notice).say(language) for notice in notices)])


def outbox(result: Result) -> Report:
    """The latest messages to send, newest first. Older rows are never put into words, which would be slow."""
    newest = ((ruling, message) for ruling in reversed(result.rulings) for message in ruling.messages)
    rows: list[Sequence[object]] = [
        (row_label(ruling), to, text, " ".join(accounts(result, to)))
        for ruling, (to, text) in islice(newest, OUTBOX_LENGTH)
    ]
    if next(newest, None):
        rows.append(("…", ORGANISERS, _AND_OLDER, ""))
    return Report(OUTBOX, (terms.ID, TO, MESSAGE, ACCOUNTS), rows)


def accounts(result: Result, to: Audience) -> list[str]:
    """The chat accounts of a message's recipients, each once, with its @."""
    typed = (
        () if isinstance(to, Term) else (result.game.roster[name].account for name in to if name in result.game.roster)
    )
    return list(dict.fromkeys("@" + account.removeprefix("@") for account in typed if account))


def row_label(ruling: Ruling) -> str:
    return ruling.row.id or f"({ruling.row.number})"


def status(result: Result) -> Report:
    game, due = result.game, set(result.due)
    described = []
    for name, description in game.describe_everyone().items():
        character = game.roster[name]
        row: Description = {terms.NAME: name}
        for key, value in description.items():
            row[key] = value
            if key == terms.MAX_HP:
                row[HP_BAR] = hp_bar(character.hp, character.max_hp)
        described.append(row | {terms.DUE: character in game.fighting and game.acts_as(character) in due})
    return report_of(STATUS, described, terms.NAME)


def battles(result: Result) -> Report:
    described = map(result.game.describe_battle, result.game.battles)
    return report_of(BATTLES, described, terms.ZONE, terms.FIGHTERS, terms.TURN, terms.DUE, terms.DEADLINE)


def zones(result: Result) -> Report:
    game, here = result.game, _who_is_where(result)
    described = ({terms.ZONE: z.name, **game.describe_zone(z), HERE: here.get(z.name)} for z in game.board)
    return report_of(ZONES, described, terms.ZONE, terms.OWNER)


def score(result: Result) -> Report:
    game = result.game
    described = (
        {terms.FACTION: name, **game.describe_faction(game.factions[name]), WINNER: name == game.winner}
        for name in game.scored_factions()
    )
    return report_of(SCORE, described, terms.FACTION, terms.SCORE)


def picture(result: Result) -> MapView:
    """The organisers' map, secrets and all."""
    game, here = result.game, _who_is_where(result)
    turns = {battle.place(): battle.turn for battle in game.battles}

    def lines(zone: Zone) -> list[str]:
        battle = [_IN_BATTLE(turn=turns[zone.name])] if zone.name in turns else []
        shown = [game.zone_marks(zone), battle, here.get(zone.name)]
        return [say(each, result.language) for each in shown if each]

    tiles = [Tile(row, col, zone.name, zone.owner, lines(zone)) for (row, col), zone in game.board.squares.items()]
    return MapView(game.board.grid, tiles, faction_colours(game))


def faction_colours(game: Game) -> dict[str, str]:
    """The one colour of each faction, in pictures, workbooks and the terminal."""
    return colours_of(list(game.factions), game.settings.get(COLOURS.key) or ())


def report_of(title: Term, described: Iterable[Mapping[Term, object]], *always: Term) -> Report:
    rows = list(described)
    headers = list(dict.fromkeys([*always, *(key for row in rows for key in row)]))
    return Report(title, headers, [[row.get(key) for key in headers] for row in rows])


def hp_bar(hp: int, max_hp: int) -> str:
    """An HP bar in text, which every route can show. It is empty only at 0 HP, and full only at the maximum."""
    filled = BAR_LENGTH if hp >= max_hp else min(-(-hp * BAR_LENGTH // max_hp), BAR_LENGTH - 1)
    return "■" * filled + "□" * (BAR_LENGTH - filled)


def plain_rows(report: Report, language: Language) -> list[list[Plain]]:
    """The header and the rows, as text and numbers."""
    header: list[Plain] = [heading(key, language) for key in report.headers]
    return [header, *([plain(value, language) for value in row] for row in report.rows)]


def _faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def _who_is_where(result: Result) -> dict[str, list[str]]:
    here: dict[str, list[str]] = {}
    for character in result.game.characters.values():
        if character.zone is not None:
            here.setdefault(character.zone, []).append(character.name if character.hp else f"{character.name}†")
    return here

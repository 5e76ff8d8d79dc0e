"""The commands and their flags. Each names the function that runs it, which is imported only then."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from jeongsan.systems import NAMES
from jeongsan.wording import LANGUAGES

_NEGATIVE = re.compile(r"-[^-h]")
_CAMPAIGN = "an .xlsx or .xlsm file, a campaign's folder, or a Google Sheet's URL"
_SYSTEM_OR_CAMPAIGN = f"a system ({', '.join(NAMES.options)}), a sample such as custom-crews, or {_CAMPAIGN}"
_KEY = "for Google Sheets: a service account's key, or an OAuth client (default: in gspread's folder)"
_LONGEST_PAUSE = 60  # seconds; the sheet promises a heartbeat each minute


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(
            f'{message}\n명령을 위의 모양대로 적어 주세요. 띄어쓰기가 든 이름은 "우리 커뮤.xlsx"처럼 감쌉니다.'
        )


def parse(arguments: Sequence[str]) -> Namespace:
    """Parse a command line, in which flags may stand anywhere among the other arguments."""
    top, commands = _parsers()
    if not arguments:
        top.exit(2, top.format_help())
    if arguments[0] not in commands:
        return top.parse_args(arguments)
    name, *rest = arguments
    if name == "roll":  # a leading space keeps a formula such as -7/2 from being taken for a flag
        rest = [f" {each}" if _NEGATIVE.match(each) else each for each in rest]
    return commands[name].parse_intermixed_args(rest)


def _parsers() -> tuple[ArgumentParser, Mapping[str, ArgumentParser]]:
    top = _Parser(
        prog="jeongsan", description="Settles dice battles and conquest wars. 다이스 전투와 점령전을 정산합니다."
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: str, help: str) -> ArgumentParser:
        added = commands.add_parser(name, help=help, description=help)
        added.set_defaults(run=run)
        return added

    desk = command("open", "desk:open_desk", "open the desk in the browser / 브라우저에서 데스크 열기")
    desk.add_argument("campaign", nargs="?", metavar="CAMPAIGN", help=_CAMPAIGN)
    desk.add_argument("--port", type=int, default=0, metavar="N", help="on this computer (default: any free one)")
    desk.add_argument("--no-browser", action="store_true", help="only print the address")

    demo = command("demo", "demo:demo", "settle every sample and write its workbooks / 예제 둘러보기")
    demo.add_argument("--out", type=Path, default="jeongsan-demo", metavar="FOLDER", help="(default: %(default)s)")

    new = command("new", "workbooks:new", "make a campaign, or copy one / 커뮤 만들기")
    new.add_argument("campaign", metavar="SYSTEM|CAMPAIGN", help=_SYSTEM_OR_CAMPAIGN)
    new.add_argument(
        "--out",
        required=True,
        metavar="FOLDER|FILE|URL",
        help="a new folder for the desk, an .xlsx, an .xlsm with the Excel functions, or an empty Google Sheet's URL",
    )
    new.add_argument("--season", action="store_true", help="with an empty log and a fresh seed / 새 시즌 시작하기")
    new.add_argument("--wording", action="store_true", help="add a tab of every message, to reword / 문구 탭 넣기")
    new.add_argument("--force", action="store_true", help="replace FILE if it exists")

    calculator = command("calculator", "workbooks:calculator", "write the runners' calculator / 러너용 계산기 만들기")
    calculator.add_argument("campaign", metavar="SYSTEM|CAMPAIGN", help=_SYSTEM_OR_CAMPAIGN)
    calculator.add_argument("--out", required=True, metavar="FILE", help="an .xlsx, or an .html for the fight page")
    calculator.add_argument("--roster", action="store_true", help="include the characters and skills, of every faction")

    resolve = command("resolve", "resolve:resolve", "settle the log / 기록 정산하기")
    resolve.add_argument("campaign", metavar="CAMPAIGN", help=_CAMPAIGN)
    resolve.add_argument("--out", metavar="FILE", help="also write the results to a new workbook")
    resolve.add_argument("--strict", action="store_true", help="exit with 1 if a row was refused")

    publish = command("publish", "publish:publish", "write what runners may know / 공개용 파일 만들기")
    publish.add_argument("campaign", metavar="CAMPAIGN", help=_CAMPAIGN)
    publish.add_argument("--out", required=True, metavar="FILE", help="an .xlsx, a .png, or a folder for every picture")
    readers = publish.add_mutually_exclusive_group()
    readers.add_argument("--for", dest="faction", metavar="FACTION", help="add what this faction alone may know")
    readers.add_argument("--organisers", "--organizers", action="store_true", help="a picture with every secret")
    readers.add_argument("--reveal", action="store_true", help="after finish: the seed, and every die rolled from it")
    readers.add_argument("--public", action="store_true", help="with --card: a card that is safe to post in public")
    publish.add_argument("--card", metavar="NAME", help="a picture of one character, for their own faction")
    publish.add_argument("--portraits", type=Path, metavar="FOLDER", help="where they are, if not with the campaign")

    history = command("history", "history:history", "list or backdate the edits of the tables / 표의 수정 이력 보기")
    history.add_argument("campaign", metavar="CAMPAIGN", help=_CAMPAIGN)
    change = history.add_mutually_exclusive_group()
    change.add_argument("--backdate", metavar="N|all", help="make an edit count from the start / 소급하기")
    change.add_argument("--undo", metavar="N|all", help="take a backdating back / 소급 취소하기")
    change.add_argument("--reset", action="store_true", help="forget the record, and start it from today's tables")

    verify = command("verify", "verify:verify", "check the dice in a reveal / 공개된 다이스 검증하기")
    verify.add_argument("file", metavar="FILE", help="what publish --reveal wrote")
    verify.add_argument("--fingerprint", action="append", default=[], metavar="HEX", help="as posted on the first day")

    roll = command("roll", "roll:roll", "roll a formula / 다이스 굴리기")
    roll.add_argument("formula", metavar="FORMULA", help="such as 2d20kh1+5")
    roll.add_argument("--dice", metavar="FACES", help='faces already rolled, such as "8 20"; ? rolls that one')

    odds = command("odds", "odds:odds", "the odds of a duel, a raid or the whole roster / 승률 계산하기")
    odds.add_argument("campaign", metavar="CAMPAIGN", help=_SYSTEM_OR_CAMPAIGN)
    odds.add_argument("first", nargs="?", metavar="FIRST", help='a name, a faction, or a list such as "A, B, C"')
    odds.add_argument("second", nargs="?", metavar="SECOND")
    odds.add_argument("--out", metavar="FILE", help="also write a workbook with a heat map and charts")
    odds.add_argument("--fights", type=int, metavar="N", help="how many to simulate, where the odds can't be exact")
    odds.add_argument("--seed", help="of the simulation")
    odds.add_argument("--plain", action="store_true", help="plain attacks and defences only")
    odds.add_argument("--draws", action="store_true", help="only the random tables among the replies")
    odds.add_argument("--chance", metavar="PERCENT", help="the party's, to find the boss's HP for (default 50)")
    odds.add_argument("--simulate", action="store_true", help="even where the odds could be exact")

    sync = command("sync", "sync:sync", "keep a Google Sheet settled, live / 구글 시트 실시간 정산")
    sync.add_argument("campaign", metavar="URL")
    chat = command("chat", "chat:chat", "read commands from Mastodon, and answer them / 마스토돈 자동 응답")
    chat.add_argument("campaign", metavar="CAMPAIGN", help="a Google Sheet's URL, or a campaign's folder")
    chat.add_argument("--mastodon", required=True, metavar="SERVER_URL")
    for each in (sync, chat):
        each.add_argument("--once", action="store_true", help="settle once and exit, for a scheduler")
        each.add_argument("--every", type=_seconds, default=5, metavar="SECONDS", help="between polls (default 5)")
        each.add_argument(
            "--public", action="append", default=[], metavar="URL", help="a spreadsheet for what everyone may know"
        )
        each.add_argument(
            "--for",
            dest="factions",
            action="append",
            default=[],
            nargs=2,
            metavar=("FACTION", "URL"),
            help="a spreadsheet for what this faction may know; give it once for each",
        )

    prepare = command("prepare", "sync:prepare", "add the ruling column to a converted workbook / 변환한 시트 준비하기")
    prepare.add_argument("campaign", metavar="URL")

    doctor = command("doctor", "doctor:doctor", "check the set-up / 설정 점검하기")
    doctor.add_argument("campaign", nargs="?", metavar="CAMPAIGN", help=_CAMPAIGN)
    doctor.add_argument("--mastodon", metavar="SERVER_URL", help="check the set-up of chat")
    for each in (chat, doctor):
        each.add_argument("--token-file", type=Path, metavar="FILE", help="instead of JEONGSAN_MASTODON_TOKEN")

    for each in (demo, new, calculator, verify, odds, doctor):
        each.add_argument("--lang", choices=LANGUAGES, help="Korean or English")
    for each in (resolve, history, roll, odds):
        each.add_argument("--json", action="store_true", help="print JSON, for a program to read")
    for each in (new, calculator, resolve, publish, history, odds, sync, chat, prepare, doctor):
        each.add_argument("--key", type=Path, metavar="FILE", help=_KEY)
    return top, commands.choices


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _LONGEST_PAUSE:
        raise ArgumentTypeError(f"give a whole number from 1 to {_LONGEST_PAUSE}")
    return int(text)

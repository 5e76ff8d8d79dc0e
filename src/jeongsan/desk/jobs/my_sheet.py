"""Carrying over `my-sheet.txt`, in which earlier launchers kept a Sheet, its runners' sheets and its bot's server."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jeongsan.chat.mastodon import server_url
from jeongsan.desk.campaign import place_id
from jeongsan.desk.desk import Desk
from jeongsan.gsheets import is_url
from jeongsan.gsheets.connection import sheet_url
from jeongsan.tables.csv_folder import decoded
from jeongsan.wording import Complaint, Term, Text, spells

_PUBLIC, _MASTODON = Term("public", "공개"), Term("mastodon", "마스토돈")

_CARRIED_OVER = Text(
    "The Sheet in {path} is now on the desk. Change its runners' sheets and its bot on the Connect screen.",
    "{path} 파일에 적혀 있던 시트를 데스크로 옮겼습니다. 러너용 시트와 봇은 이제 연결 화면에서 바꿉니다.",
)
_BAD_LINE = Text(
    "Line {number} of {path} can't be understood, so its sync or bot hasn't been started. The first line is the "
    "campaign's URL. Each other is 'public' or a faction or 'mastodon', a space, and a URL. Mend it and start Jeongsan "
    "again, or delete it and use the Connect screen.",
    "{path} 파일의 {number}번째 줄을 읽을 수 없어 동기화나 봇을 시작하지 않았습니다. 첫 줄에는 커뮤 시트의 주소를, "
    "다음 줄부터는 '공개'나 진영 이름, '마스토돈' 뒤에 한 칸 띄고 주소를 적습니다. 파일을 고치고 정산을 다시 켜거나, "
    "파일을 지우고 연결 화면에서 설정해 주세요.",
)


class _MySheet(NamedTuple):
    place: str
    runners_sheets: list[tuple[str, str]]
    server: str


def carry_over(path: Path, desk: Desk) -> Text | None:
    """Remember what the file says as a job that was left running, and say so. The same content is taken only once."""
    place, runners_sheets, server = _read(path)
    digest = place_id(repr((place, runners_sheets, server)))
    if digest == desk.preferences.get("carried_over", ""):
        return None
    name, job = desk.connections.of(place).name or path.name, "bot" if server else "sync"
    desk.recent.add(place, name, "sheet")
    with suppress(Complaint):  # the job says what is wrong, or waits for Google
        name = desk.open(place).name
    desk.connections.change(place, name=name, runners_sheets=runners_sheets, server=server, token_file="", job=job)
    desk.preferences.set("carried_over", digest)
    return _CARRIED_OVER(path=path.name)


def _read(path: Path) -> _MySheet:
    """A bad line isn't quoted, in case it holds a token."""
    lines = enumerate(str(decoded(path.read_bytes(), path.name)).splitlines(), 1)
    (number, first), *others = [(number, line) for number, line in lines if line.strip()] or [(1, "")]
    runners_sheets, server = [], ""
    try:
        place = sheet_url(first)
        for number, line in others:  # noqa: B007, since the complaint names it
            name, url = line.strip().rsplit(maxsplit=1)
            if not spells(name, _MASTODON):
                runners_sheets.append(("" if spells(name, _PUBLIC) else name, sheet_url(url)))
            elif is_url(url):
                server = server or server_url(url)
            else:
                raise ValueError
    except (Complaint, ValueError):
        raise Complaint(_BAD_LINE(path=str(path), number=number)) from None
    return _MySheet(place, runners_sheets, server)

"""The sample `custom-season`, played for its week through the bot."""

import csv
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from jeongsan import load_campaign
from jeongsan.tables.bundled import SAMPLES

from .room import HEADER, SETTINGS

SEASON = SAMPLES / "custom-season"
ACCOUNTS = {"하늘": "sky", "바다": "sea", "노을": "dusk"}


@pytest.fixture
def season(folder):
    tables = {path.stem: path.read_text(encoding="utf-8") for path in SEASON.glob("*.csv")}
    folder.server.sign_up(*ACCOUNTS.values())
    wait_until(folder, datetime(2027, 3, 1, 19, 0))
    return folder.open(**tables | {"log": HEADER, "map": ""})


def wait_until(room, time):
    room.clock.sleep(max(time.replace(tzinfo=ZoneInfo("Asia/Seoul")).timestamp() - room.clock.now(), 0))


def said(posts):
    return "\n".join(post.text for post in posts)


def test_the_days_before_the_raid(season):
    """The dice differ from the sample's, since each row is named after its post."""
    wait_until(season, datetime(2027, 3, 1, 20, 1))
    season.run()
    assert "등불 학원에 오신 것을 환영합니다" in said(season.server.posts)
    heard = {}
    for row in load_campaign(SEASON).log:
        if row.actor in ACCOUNTS and row.time.day < 7:
            wait_until(season, row.time)
            heard[row.id] = said(season.ask(ACCOUNTS[row.actor], f"(두리번) {row.action}"))
        elif row.action == "조정":
            season.ask("gm", f"[{row.action}/{row.target}/{row.value}]")
    assert all(heard.values())
    assert "[출석]" in heard["2"]
    assert "[조사/키워드]" in heard["2"]
    assert "하늘의 잔액은 80닢입니다" in heard["7"]
    assert "눈에 띄는 것은 없었다" in heard["9"]
    assert re.findall(r"^(\d+)\. ", heard["15"], re.MULTILINE) == [str(n) for n in range(1, 11)]
    assert "바다의 잔액은 110닢입니다" in heard["24"]
    assert "재고가 3개뿐" in heard["29"]


def test_no_answer_gives_a_keyword_away(season):
    with (SEASON / "replies.csv").open(encoding="utf-8", newline="") as file:
        keywords = {word for row in csv.DictReader(file) for word in row["키워드"].split(", ") if word}
    guesses = ["조사/도서곤", "조사/3층 복도?", "조사/;;", "도서곤", "조사 우뭄", "조샤/우뭄", "도움말", "상태", "상점"]
    answers = [said(season.ask("sea", f"[{guess}]")) for guess in guesses]
    assert "눈에 띄는 것은 없었다" in answers[1]
    assert [word for word in keywords if word in "".join(answers)] == []


def test_a_reply_is_read_from_a_google_sheet_and_edited_there(sheet):
    sheet.open(settings=SETTINGS.replace("format,2", "format,3"), replies="command,keyword,text\nlook,desk,Dust; ink.")
    assert "Dust; ink." in said(sheet.ask("ann", "[look/desk]"))
    sheet.type_cell("replies", 2, "text", "A letter.")
    assert "A letter." in said(sheet.ask("ann", "[look/desk]"))
    assert [row["text"] for row in sheet.result()["rows"]] == ["Dust; ink.", "A letter."]

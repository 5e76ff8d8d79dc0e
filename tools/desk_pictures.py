"""Redraw the desk's pictures in docs/images from the real desk, in Chromium: python -m tools.desk_pictures"""

import csv
import io
import shutil
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from threading import Thread
from unittest.mock import patch
from zoneinfo import ZoneInfo

from PIL import Image
from playwright.sync_api import sync_playwright

from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.desk import Desk
from jeongsan.engine.schema import terms
from jeongsan.gsheets.connection import Clock
from jeongsan.tables.bundled import SAMPLES, template
from jeongsan.wording import LANGUAGES, Text
from jeongsan.workbook.files import write_folder
from tests.support.browser import QUIET
from tests.support.guide import Guide
from tests.support.night import RUNNERS, write_night
from tests.support.spreadsheets import type_into

IMAGES = Path(__file__).parent.parent / "docs" / "images"
NOW = datetime(2026, 3, 14, 22, 40, tzinfo=ZoneInfo("Asia/Seoul"))
SCALE = 1.5
WAR, ACADEMY = Text("Castle War", "고성 점령전"), Text("Moon Academy", "달빛 학원")
TYPO = Text("magik + 2d6", "마럭 + 2d6")
RELAYED = [("로완", "카이"), ("테오", "레이븐"), ("아델", "카이"), ("세실", "실비아")]  # who attacks whom
TYPING = Text(
    "He steadies his wand, and steps in. [attack/Demian]", "지팡이를 고쳐 쥐고 한 걸음 내딛는다. [공격/데미안]"
)
IN_ENGLISH = {name: account.split("_")[0].title() for name, account in RUNNERS.items()} | {
    "한국어": "en",
    "베스페르": "Vesper",
    "블랙아이": "Blackeye",
    "공격": "attack",
    "공걱": "atack",
    "상태": "status",
    "연장": "extend",
}


def translate(folder):
    """The night in English: its names, its commands, and the skills as the English sample has them."""

    def skills(sample):
        with (SAMPLES / sample / "skills.csv").open(encoding="utf-8-sig") as file:
            return [row[0] for row in csv.reader(file)][1:]

    words = dict(zip(skills("wizard"), skills("en/wizard"), strict=True)) | IN_ENGLISH
    for path in folder.glob("*.csv"):
        text = path.read_text(encoding="utf-8")
        for korean, english in words.items():
            text = text.replace(korean, english)
        path.write_text(text, encoding="utf-8")


@contextmanager
def on_the_desk(browser, folder, language, height):
    desk = Desk(folder.parent / "home")
    desk.open(str(folder))
    server = DeskServer(desk)
    Thread(target=server.run, daemon=True).start()
    page = browser.new_page(viewport={"width": 1280, "height": height}, device_scale_factor=SCALE, locale=language)
    page.goto(server.url)
    try:
        yield page
    finally:
        page.close()
        server.close()
        desk.close()


def save(part, name, language):
    time.sleep(1)  # for the screen to finish drawing
    picture = Image.open(io.BytesIO(part.screenshot())).convert("RGB")
    path = IMAGES / f"{name}{'.ko' * (language == 'ko')}.png"
    picture.save(path, optimize=True)


def relay(page, actor, action, dice=""):
    page.locator(".composer .extras input").last.evaluate("(input, dice) => input.value = dice", dice)
    page.locator(".composer textarea").fill(action)
    page.keyboard.press("Enter")
    page.keyboard.type(actor)
    page.keyboard.press("Enter")
    page.locator(".latest", has_text=action[action.index("[") :]).wait_for()


def night(browser, scratch, language):
    """The README's picture: 24 runners in five battles."""
    folder = write_night(scratch / WAR.say(language), now=NOW.replace(tzinfo=None))
    if language == "en":
        translate(folder)
    with on_the_desk(browser, folder, language, height=700) as page:
        for attacker, target in RELAYED:
            words = [IN_ENGLISH[each] if language == "en" else each for each in (attacker, "공격", target)]
            relay(page, words[0], f"[{words[1]}/{words[2]}]", dice="4")
        page.locator(".composer textarea").fill(TYPING.say(language))
        save(page, "desk", language)


def guide_pictures(browser, scratch, language):
    guide, folder = Guide(language), scratch / ACADEMY.say(language)
    write_folder(template("custom", language), folder)
    guide.write_rules(workbook := folder / f"{folder.name}.xlsx")
    (rin, kai, _), (bolt, _, amount, *_) = guide.names, guide.records("skills")[0].items()

    def retype(table, name, header, value):
        type_into(workbook, table.say(language), name, header, value)

    with on_the_desk(browser, folder, language, height=516) as page:
        page.locator("nav a[href='#rules']").click()
        retype(terms.SKILLS, bolt[1], amount[0], TYPO.say(language))
        save(page.locator(".card", has_text="C2"), "guide-problem", language)
        retype(terms.SKILLS, bolt[1], *amount)
        page.get_by_text("C2").wait_for(state="detached")

        page.locator("nav a[href='#tonight']").click()
        page.get_by_role("button", name=Text("Open a battle", "전투 열기").say(language)).first.click()
        page.keyboard.type(f"{rin}, {kai}\n")
        page.locator(".latest").wait_for()
        for cells in guide.messages()[:2]:
            page.locator(".latest").get_by_role("checkbox").click()
            relay(page, **cells)
        save(page, "guide-night", language)

        retype(terms.ROSTER, rin, guide.stat, 8)
        page.set_viewport_size({"width": 1280, "height": 800})
        page.locator("nav a[href='#rules']").click()
        page.locator(".edits li button").click()
        page.get_by_role("dialog").get_by_text("17 - 2").wait_for()
        save(page.get_by_role("dialog"), "guide-backdate", language)


def main():
    stopped = patch("jeongsan.gsheets.connection.WALL_CLOCK", Clock(NOW.timestamp, time.sleep))
    with stopped, tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for language in LANGUAGES:
            night(browser, Path(scratch), language)
            guide_pictures(browser, Path(scratch), language)


if __name__ == "__main__":
    main()

"""Redraw docs/images/fight-page.png and its Korean twin from the real page: python -m tools.fight_picture

It needs Chromium, and JEONGSAN_PYODIDE as .ci/run sets it.
"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from jeongsan import load_campaign
from jeongsan.fight.page.html import fight_page
from jeongsan.tables.bundled import SAMPLES
from tests.support.browser import QUIET
from tests.support.fight_page import PHONE, serve_pyodide, settled

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SCALE, GAP = 2, 24
ROWS = ["14 9", "17 12", "6 8", "11 19", "4 7"]  # the dice of the opening, and of two attacks and their defences


def type_dice(page, faces):
    for box, face in zip(page.locator(".fight-dice input").all(), faces.split(), strict=True):
        box.fill(face)


def tap(page, selector):
    page.locator(selector).first.click()
    settled(page)


def screens(browser, sample, scratch):
    """Choosing the fighters, typing an attack's dice, and a ruling."""
    campaign = load_campaign(sample)
    (path := scratch / "page.html").write_bytes(fight_page(campaign, roster=True).content)
    page = browser.new_page(viewport=PHONE, device_scale_factor=SCALE, is_mobile=True, has_touch=True)
    serve_pyodide(page.context)
    page.goto(path.as_uri())
    page.locator("#loading").wait_for(state="hidden", timeout=300_000)
    leaders = {row["faction"]: row["name"] for row in reversed(campaign.roster) if not row["npc"]}
    for place, faction in enumerate(list(dict.fromkeys(row["faction"] for row in campaign.roster))[:2]):
        page.locator(".fight-add select").nth(place).select_option(leaders[faction])
    page.evaluate("document.activeElement.blur()")
    yield page.screenshot()
    for number, faces in enumerate(ROWS):
        tap(page, ".fight-choices.actions button" if number else ".fight-turn .primary")
        type_dice(page, faces)
        if faces == ROWS[-2]:
            yield page.screenshot()
        tap(page, ".fight-turn .fight-buttons .primary")
    yield page.screenshot()


def side_by_side(pictures):
    width, height = (SCALE * each for each in PHONE.values())
    whole = Image.new("RGB", (len(pictures) * (width + GAP) + GAP, height + 2 * GAP), "#C9C6BC")
    for place, picture in enumerate(pictures):
        whole.paste(Image.open(io.BytesIO(picture)), (GAP + place * (width + GAP), GAP))
    return whole.quantize(128, dither=Image.Dither.NONE)


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for name, sample in {"fight-page.png": "en/sentinel", "fight-page.ko.png": "sentinel"}.items():
            side_by_side(list(screens(browser, SAMPLES / sample, Path(scratch)))).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    main()

"""The fight page in Chromium, at a phone's size, on the real Pyodide."""

import base64
import hashlib
import json
import os
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from jeongsan import load_campaign
from jeongsan.fight.page import pyodide
from jeongsan.fight.page.html import fight_page
from tests.fight.fights import SAMPLES, has_a_map, line_up, lines_of, resolved
from tests.fight.test_fights import fight_with, game, link_of
from tests.fight.test_file import contents_of
from tests.support.campaigns import ROOT
from tests.support.fight_page import (
    PHONE,
    STARTED,
    choose_fighters,
    give_dice,
    npm_package,
    package_server,
    redirect_pyodide,
    saved_fight,
    serve_pyodide,
    settled,
    shown_lines,
    tap,
    tap_a_row,
)

pytestmark = pytest.mark.skipif(
    not npm_package() and not os.environ.get("JEONGSAN_NEVER_SKIP"), reason="JEONGSAN_PYODIDE names no npm package"
)

MOST_ROWS = 20  # before somebody is hurt
NO_SPINNER = """
    const still = new CSSStyleSheet();
    still.replaceSync("*, ::before, ::after { animation: none !important }");
    document.adoptedStyleSheets = [still];
"""  # which would be drawn for as long as the engine takes to start
PLAIN_HTTP = "http://fights.invalid/page.html"  # answered by the test, and no secure context


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    (path := tmp_path_factory.mktemp("page") / "전투.html").write_bytes(fight_page(game(), roster=True).content)
    return path


@pytest.fixture(scope="module")
def package():
    with package_server() as address:
        yield address


def phone(new_page, **options):
    page = new_page(**PHONE, has_touch=True, **options)
    page.set_default_timeout(STARTED)
    page.add_init_script(NO_SPINNER)
    return page


def serve_on_plain_http(page, path):
    page.context.route(PLAIN_HTTP, lambda route: route.fulfill(path=path, content_type="text/html"))


def assert_fits_a_phone(page):
    """Nothing of the next row has to be scrolled to, and a thumb can hit it."""
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    boxes = page.locator(".fight-turn :is(button, input), .fight-bar button, .fight-row:last-of-type button")
    for left, top, right, bottom in boxes.evaluate_all(
        "all => all.map(each => each.getBoundingClientRect()).map(box => [box.left, box.top, box.right, box.bottom])"
    ):
        assert min(right - left, bottom - top) >= 44 and bottom <= PHONE["height"] and right <= PHONE["width"]


def test_the_hashes_are_those_of_the_package():
    for name, (size, digest) in pyodide.FILES.items():
        content = (npm_package() / name).read_bytes()
        assert (len(content), base64.b64encode(hashlib.sha256(content).digest()).decode()) == (size, digest)
    assert json.loads((npm_package() / "package.json").read_text())["version"] == pyodide.VERSION
    assert json.loads((npm_package() / "pyodide-lock.json").read_text())["info"] == pyodide.LOCK["info"]
    own_address = pyodide.FOLDERS[0].replace(pyodide.VERSION, "|").split("|")
    assert all(part in (npm_package() / "pyodide.mjs").read_text() for part in own_address)


@pytest.mark.slow
@pytest.mark.parametrize("name", SAMPLES)
def test_a_samples_fight_is_tapped_through_and_matches_resolve(name, new_page, package, tmp_path):
    campaign, random = replace(load_campaign(ROOT / "samples" / name), log=()), Random(name)
    (path := tmp_path / "page.html").write_bytes(fight_page(campaign, roster=True).content)
    form, page = contents_of(path.read_bytes())["form"], phone(new_page, bypass_csp=True)
    redirect_pyodide(page.context, package)
    page.goto(path.as_uri())
    settled(page)
    sides = line_up(campaign, form, size=1)
    if has_a_map(form):  # within reach of each other
        sides[1][0]["cells"]["zone"] = sides[0][0]["cells"]["zone"]
    choose_fighters(page, form, sides)
    tap(page, "전투 시작")
    give_dice(page, random)
    assert_fits_a_phone(page)
    at_first = hp_on(page).all_inner_texts()
    if name == "custom-grid-raid":  # where the rival has no attack, and random steps would soon be out of reach
        tap(page, "베기")
    while hp_on(page).all_inner_texts() == at_first:
        assert len(shown_lines(page)) < MOST_ROWS and tap_a_row(page, random)
    result = resolved(campaign, fight := saved_fight(page), has_a_map(form), for_runners=True)
    assert shown_lines(page) == lines_of(result)
    hp = [str(result.game.characters[each["name"]].hp) for side in fight["sides"] for each in side]
    assert hp_on(page).all_inner_texts() == hp


def hp_on(page):
    return page.locator(".fight-name + .pool b")


def strike(page, *faces):
    tap(page, "Strike")
    for place, face in enumerate(faces):
        page.locator(".fight-dice input").nth(place).fill(face)
        if place:
            page.keyboard.press("Enter")
            settled(page)


def open_link(page, code):
    page.evaluate("code => (location.hash = `fight=${code}`)", code)


@pytest.mark.slow
def test_two_runners_fight_by_link(new_page, duel):
    ann = phone(new_page)
    asked = serve_pyodide(ann.context)
    ann.goto(duel.as_uri())
    settled(ann)
    form = contents_of(duel.read_bytes())["form"]
    choose_fighters(ann, form, [[{"name": "Ann", "cells": {"hp": "25"}}], [{"name": "Bo"}]])
    tap(ann, "Start the fight")
    assert sorted(asked) == sorted(pyodide.FOLDERS[0] + name for name in pyodide.FILES)

    strike(ann, "21", "5")
    expect(ann.locator(".fight-turn .notice")).to_contain_text("can't show 21")
    tap(ann, "Cancel")
    strike(ann, "10", "5", "2")  # 5 + 3 to Bo, and 2 from his thorns
    expect(hp_on(ann)).to_have_text(["23", "42"])
    ann.locator(".fight-copy").last.click()
    assert "42" in ann.evaluate("navigator.clipboard.readText()")

    tap(ann, "Adjust")
    ann.get_by_label("Who").select_option("Bo")
    ann.get_by_label("Amount").fill("10")
    ann.keyboard.press("Enter")
    expect(hp_on(ann)).to_have_text(["23", "32"])
    ann.reload()
    expect(hp_on(ann)).to_have_text(["23", "32"], timeout=STARTED)
    tap(ann, "Link")
    link = ann.evaluate("navigator.clipboard.readText()")
    assert link.startswith("#fight=")  # and not the file's own address
    tap(ann, "Undo")
    expect(hp_on(ann)).to_have_text(["23", "42"])

    # Bo's page is on plain http, with no clipboard, and the first address of the CDN is down.
    bo = phone(new_page)
    serve_pyodide(bo.context, lambda url, content: None if url.startswith(pyodide.FOLDERS[0]) else content)
    serve_on_plain_http(bo, duel)
    bo.add_init_script("document.execCommand = () => false")
    bo.goto(PLAIN_HTTP + link)
    expect(hp_on(bo)).to_have_text(["23", "32"], timeout=STARTED)
    expect(bo.locator(".fight-entered")).to_contain_text("HP 25 (roster: -)")
    expect(bo.locator(".fight-marks")).to_contain_text("Adjusted ×1")
    tap(bo, "pass")
    tap(bo, "Link")
    back = bo.locator("dialog textarea").input_value()
    assert back.startswith(f"{PLAIN_HTTP}#fight=")

    tap(ann, "pass")  # so her copy has gone another way
    tap(ann, "Menu")
    tap(ann, "Paste a fight's link")
    ann.locator("dialog input").fill(f"Your turn! {back} :)")
    ann.keyboard.press("Enter")
    expect(ann.locator(".fight-rows")).to_contain_text("From row 3, it differs from your copy.")
    expect(hp_on(ann)).to_have_text(["23", "32"])

    open_link(ann, "AAAA")
    expect(ann.locator("dialog")).to_contain_text("isn't a whole fight")
    tap(ann, "Close")
    expect(hp_on(ann)).to_have_text(["23", "32"])
    name = '<img src=x onerror="window.hacked=1">'
    open_link(ann, link_of(fight_with({"name": name, "cells": {"faction": "<b>", "str": "1"}}, mark="other")))
    expect(ann.locator(".fight-name b").first).to_have_text(name)
    expect(ann.locator(".fight-rows")).to_contain_text("made under other rules")
    assert ann.locator("img").count() == 0

    tap(ann, "Menu")
    tap(ann, "Earlier fights")
    ann.locator("dialog button", has_text="rows: 3").click()
    expect(hp_on(ann)).to_have_text(["23", "42"])


def tampered(name):
    return lambda url, content: content[:-1] + b"#" if url.endswith(name) else content


@pytest.mark.parametrize(
    ("alter", "said"),
    [
        (tampered("/pyodide.mjs"), "arrived altered"),
        pytest.param(tampered("/python_stdlib.zip"), "arrived altered", marks=pytest.mark.slow),
        (lambda url, content: None, "Check that you are online"),
    ],
    ids=["loader", "library", "offline"],
)
def test_it_says_why_it_cannot_load_and_runs_nothing(new_page, duel, alter, said):
    page = phone(new_page)
    serve_pyodide(page.context, alter)
    page.goto(duel.as_uri())
    expect(page.locator("#loading")).to_contain_text(said, timeout=STARTED)
    expect(page.get_by_role("heading", name="Who fights?")).to_be_visible()
    assert page.workers == []


@pytest.mark.slow
def test_a_tampered_file_is_not_run_on_plain_http_either(new_page, duel):
    page = phone(new_page)
    serve_pyodide(page.context, tampered("/pyodide.asm.mjs"))
    serve_on_plain_http(page, duel)
    page.goto(PLAIN_HTTP)
    expect(page.locator("#loading .notice")).to_be_visible(timeout=STARTED)
    assert page.workers == []


def test_it_can_send_nothing(new_page, duel):
    page = phone(new_page)
    asked = serve_pyodide(page.context, lambda url, content: None)
    page.goto(duel.as_uri())
    expect(page.locator("#loading .notice")).to_be_visible(timeout=STARTED)
    elsewhere = [PLAIN_HTTP, pyodide.FOLDERS[0] + "other.js"]
    violations = page.evaluate(
        """urls => new Promise(done => {
            const seen = [];
            addEventListener("securitypolicyviolation", e => seen.push(e.effectiveDirective) === 3 && done(seen));
            urls.forEach(url => fetch(url).catch(() => {}));
            new Image().src = urls[0];
        })""",
        elsewhere,
    )
    assert sorted(violations) == ["connect-src", "connect-src", "img-src"] and elsewhere[1] not in asked


def test_it_says_so_with_scripts_off_and_in_an_old_browser(new_page, duel):
    page = phone(new_page, java_script_enabled=False)
    page.goto(duel.as_uri())
    expect(page.get_by_text("needs JavaScript")).to_be_visible()
    page = phone(new_page)
    page.add_init_script("delete window.WebAssembly")
    page.goto(duel.as_uri())
    expect(page.get_by_text("too old")).to_be_visible()
    expect(page.get_by_text("needs JavaScript")).to_be_hidden()

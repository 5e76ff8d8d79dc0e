"""Chromium, driven by Playwright. One browser serves all the tests of a process."""

import os
import shutil
from pathlib import Path

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Nothing but loopback can be reached. To intercept each request instead would double the cost of a page.
_CUT_OFF = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# Each window would load pages of the browser's own. This list replaces Playwright's, so its last line is from that.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,PaintHolding"
)
_FRUGAL = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNWANTED}"]
_UNOPTIMISED = "--js-flags=--liftoff-only"  # a short test would not repay the optimising of WebAssembly
_COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"]
_ON_A_MAC = ["Google Chrome", "Chromium", "Microsoft Edge"]
_ON_WINDOWS = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"]


def find_browser(playwrights_own):
    """Chromium, Chrome or Edge, wherever it is usually installed, or else what `playwright install` fetched."""
    windows = filter(None, map(os.environ.get, ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]))
    places = [
        *_COMMANDS,
        *(f"{home}/Applications/{app}.app/Contents/MacOS/{app}" for home in ("", Path.home()) for app in _ON_A_MAC),
        *(f"{folder}/{program}" for folder in windows for program in _ON_WINDOWS),
        playwrights_own,
    ]
    return next(filter(None, map(shutil.which, places)), None)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # a busy machine runs other tests meanwhile
    with sync_playwright() as playwright:
        path = find_browser(playwright.chromium.executable_path)
        if path is None and not os.environ.get("JEONGSAN_NEVER_SKIP"):
            pytest.skip("no Chromium, Chrome or Edge")
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *_CUT_OFF, *_FRUGAL, _UNOPTIMISED])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens pages, in Korean unless told otherwise. A script's error, or a request to elsewhere, fails the test."""
    contexts, faults = [], []

    def note_if_elsewhere(request):
        if request.failure == "net::ERR_NAME_NOT_RESOLVED":
            faults.append(f"asked for {request.url}")

    def new_page(width=1280, height=800, locale="ko-KR", **options):
        context = browser.new_context(viewport={"width": width, "height": height}, locale=locale, **options)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("requestfailed", note_if_elsewhere)
        context.on("weberror", lambda error: faults.append(error.error))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []

"""The fight page in Chromium. The CDN's addresses are answered from Pyodide's npm package, so nothing goes out."""

import os
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from jeongsan.fight.page import pyodide

PHONE = {"width": 390, "height": 700}
STARTED = 300_000  # milliseconds for the engine to start, on a slow and busy machine
_TYPES = {"mjs": "text/javascript", "wasm": "application/wasm", "zip": "application/zip", "json": "application/json"}


def npm_package():
    """The unpacked package that JEONGSAN_PYODIDE names, or None."""
    folder = os.environ.get("JEONGSAN_PYODIDE")
    return Path(folder) if folder else None


def serve_pyodide(context, alter=lambda url, content: content):
    """Answer the page's requests, and give the list that notes them. `alter` may change a file, or give None."""
    asked = []

    def answer(route):
        asked.append(url := route.request.url)
        content = alter(url, (npm_package() / url.rpartition("/")[2]).read_bytes())
        if content is None:
            route.abort()
        else:
            kind = _TYPES[url.rpartition(".")[2]]
            route.fulfill(body=content, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    for folder in pyodide.FOLDERS:
        context.route(f"{folder}*", answer)
    return asked


class _PackageFiles(SimpleHTTPRequestHandler):
    def __init__(self, *request):
        super().__init__(*request, directory=npm_package())

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *line):
        pass


@contextmanager
def package_server():
    """The address of a local server of the package's files."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _PackageFiles) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def redirect_pyodide(context, address):
    """Much quicker than `serve_pyodide`, whose bytes go through Playwright. The context must have `bypass_csp`."""

    def answer(route):
        location = address + route.request.url.rpartition("/")[2]
        route.fulfill(status=302, headers={"Location": location, "Access-Control-Allow-Origin": "*"})

    context.route(f"{pyodide.FOLDERS[0]}*", answer)


def settled(page):
    """Wait until the screen has had its answer."""
    page.locator(".fight:not([aria-busy])").wait_for(timeout=STARTED)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settled(page)


def choose_fighters(page, form, sides):
    """Pick each from the roster or enter them, and answer what the screen then asks."""
    listed = {each["name"] for each in form["roster"]}
    for place, side in enumerate(sides):
        card = page.locator(".fight-sides section").nth(place)
        for each in side:
            if each["name"] not in listed:
                card.locator(".fight-add button").click()
                page.locator("dialog input").first.fill(each["name"])
            elif not card.locator(".fight-listed b").get_by_text(each["name"], exact=True).count():
                card.locator("select").select_option(each["name"])
            if each.get("cells"):
                if not page.locator("dialog").count():
                    card.locator(".fight-listed b").get_by_text(each["name"], exact=True).click()
                _answer(page.locator("dialog"), each["cells"])


def _answer(dialog, cells):
    for key, text in cells.items():
        box = dialog.locator(f'[name="{key}"]')
        if not box.is_visible():
            continue
        if box.evaluate("box => box.type") == "checkbox":
            box.set_checked(text == "yes")
        elif box.evaluate("box => box.tagName") == "SELECT":
            box.select_option(text or "\0")
        else:
            box.fill(text)
    dialog.locator("button.primary").click()
    dialog.wait_for(state="detached")


def give_dice(page, random, rolled=0.25):
    """Type each die that the screen asks for, or at some point have the rest rolled."""
    while page.locator(".fight-dice").count():
        if random.random() < rolled:
            page.locator(".fight-turn .fight-buttons button").first.click()
        else:
            for box in page.locator(".fight-dice input").all():
                if not box.input_value():
                    box.fill(str(random.randint(*(int(box.get_attribute(f"data-{end}")) for end in ("low", "high")))))
            page.locator(".fight-turn .fight-buttons .primary").click()
        settled(page)
        assert not page.locator(".fight-turn .notice").is_visible(), page.locator(".fight-turn .notice").inner_text()


def tap_a_row(page, random):
    """Tap some action but the last, which is a pass, and whatever it then asks for. False if there is none."""
    actions = page.locator(".fight-choices.actions button")
    if not (count := actions.count()):
        return False
    actions.nth(random.randrange(max(count - 1, 1))).click()
    settled(page)
    for step in ("targets", "values"):
        if count := (choices := page.locator(f".fight-choices.{step} button:not(.primary)")).count():
            choices.nth(random.randrange(count)).click()
            settled(page)
            if (done := page.locator(".fight-choices.targets .primary")).count():
                done.click()
                settled(page)
    give_dice(page, random)
    return True


def shown_lines(page):
    return page.locator(".fight-ruling").evaluate_all(
        "all => all.map(row => [...row.children].map(p => p.textContent))"
    )


def saved_fight(page):
    return page.evaluate("history.state.state.fight")

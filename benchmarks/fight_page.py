"""How long the fight page takes to show its first ruling, beside the start of Pyodide alone."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.measuring import Figure
from jeongsan.fight.page import pyodide
from jeongsan.fight.page.html import fight_page
from jeongsan.fight.page.public import public_part
from jeongsan.tables.bundled import SAMPLES
from jeongsan.workbook.files import load_campaign
from tests.fight.fights import asker, line_up
from tests.support.browser import QUIET
from tests.support.fight_page import PHONE, npm_package, serve_pyodide

RUNS = 3
SAMPLE_OF = {"sentinel": "sentinel", "custom": "custom-party"}  # the latter system is the largest by far

_PYODIDE_ALONE = f"""<script type="module">
import {{ loadPyodide }} from "{pyodide.FOLDERS[0]}pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
document.body.append(Object.assign(document.createElement("p"), {{ className: "fight-row" }}));
</script>"""
_NOTE_WHEN_SHOWN = """new MutationObserver(() => {
  if (document.querySelector(".fight-row")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
_SINCE_THE_LAST_FILE = """shownAt - Math.max(...performance.getEntriesByType("resource")
  .filter((each) => each.name.startsWith("https:")).map((each) => each.responseEnd))"""


def measure() -> Iterator[Figure]:
    if not npm_package():
        raise SystemExit("Set JEONGSAN_PYODIDE to Pyodide's unpacked npm package, as .ci/run does.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (alone := Path(folder, "alone.html")).write_text(_PYODIDE_ALONE)
        urls = {"": alone.as_uri()} | {system: _link(Path(folder), name) for system, name in SAMPLE_OF.items()}
        runs: dict[str, list[float]] = {system: [] for system in urls}
        for _ in range(RUNS):
            for system, url in urls.items():
                with playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET) as browser:
                    runs[system].append(_seconds(browser, url))
    yield "Baseline: Pyodide alone", min(runs[""]), "s"
    for system in SAMPLE_OF:
        yield f"The page, to its first ruling, in {system}", min(runs[system]), "s"
        yield "Ratio", min(runs[system]) / min(runs[""]), "×"


def _link(folder: Path, sample: str) -> str:
    """A link to a sample's page, with a fight that has just been opened."""
    campaign = load_campaign(SAMPLES / sample)
    (path := folder / f"{sample}.html").write_bytes(fight_page(campaign, roster=True).content)
    ask = asker(public_part(campaign, None, with_roster=True).rules)
    view = ask("play", fight={"sides": line_up(campaign, ask("form"))}, row={"action": "battle"}, roll=True)
    return f"{path.as_uri()}#fight={view['link']}"


def _seconds(browser: Browser, url: str) -> float:
    page = browser.new_page(viewport=PHONE)
    serve_pyodide(page.context)
    page.add_init_script(_NOTE_WHEN_SHOWN)
    page.goto(url, timeout=0)
    page.locator(".fight-row").first.wait_for(state="attached", timeout=300_000)
    return page.evaluate(_SINCE_THE_LAST_FILE) / 1000

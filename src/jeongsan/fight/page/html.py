"""Putting the fight page together."""

import base64
import hashlib
import json
import re
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from jeongsan import limits, pages
from jeongsan.calculator.discretion import unmarked_npcs
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import fields
from jeongsan.fight.page import pyodide
from jeongsan.fight.page.engine_zip import ENTRY, engine_zip
from jeongsan.fight.page.public import public_part
from jeongsan.fight.questions import Questions
from jeongsan.fight.views import form_view
from jeongsan.wording import Complaint, Language, Text

_STATIC = Path(__file__).parent / "static"
_STYLES = (pages.FOLDER / "base.css", pages.FOLDER / "fight/fight.css", _STATIC / "page.css")
_IMPORT = re.compile(r'(?<=from ")\.[^"]*(?=";)')

_TITLE = Text("{title}: fight", "{title} 전투 계산기")
_NO_SCRIPTS = Text(
    "This page needs JavaScript, which isn't running here. "
    "If this is a preview in a chat app or a file viewer, open the page's link in a browser.",
    "이 페이지는 자바스크립트가 필요한데 여기서는 실행되지 않고 있습니다. "
    "채팅 앱이나 파일 앱의 미리 보기라면 브라우저에서 링크로 열어 주세요.",
)
_OLD_BROWSER = Text(
    "This browser is too old for the fight page. Update it, or open the page in a recent Chrome, Safari or Firefox.",
    "브라우저가 오래되어 전투 페이지를 열 수 없습니다. 업데이트하거나 최신 크롬, 사파리, 파이어폭스에서 열어 주세요.",
)
_TELLS_RUNNERS = Text("The page tells runners: {cautions}", "페이지에 다음 안내가 표시됩니다: {cautions}")
_TOO_LARGE = Text(
    "The fight page would be over {megabytes} MB. Make it without the roster, or with fewer skills.",
    "전투 페이지가 {megabytes} MB를 넘습니다. 명단을 빼거나 스킬을 줄여서 만들어 주세요.",
)


class FightPage(NamedTuple):
    content: bytes
    notes: list[Text]  # for the organisers alone: what it lacks


def fight_page(campaign: Campaign, language: Language | None = None, roster: bool = False) -> FightPage:
    """The runners' page, with the campaign's public rules and, if `roster`, its characters and their own skills."""
    rules, uncounted = public_part(campaign, language, roster)
    engine = base64.b64encode(engine_zip(str(campaign.system.key))).decode()
    rules = rules._replace(mark=_digest(rules.to_text() + engine)[:12])
    contents = {
        "rules": rules.to_text(),
        "form": form_view(Questions(rules), rules.language),
        "engine": engine,
        "entry": ENTRY,
        "worker": _data_url((_STATIC / "worker.js").read_text(encoding="utf-8")),
        "pyodide": {"folders": pyodide.FOLDERS, "files": pyodide.FILES, "lock": pyodide.LOCK},
    }
    inline = {
        "styles": "\n".join(path.read_text(encoding="utf-8") for path in _STYLES),
        "import_map": _as_json({"imports": _modules(_STATIC / "main.js", {})}),
        "check": (_STATIC / "check.js").read_text(encoding="utf-8"),
    }
    title = _TITLE(title=campaign.settings[fields.TITLE.key] or campaign.system.title)
    texts = {"title": title, "no_scripts": _NO_SCRIPTS, "old_browser": _OLD_BROWSER}
    html = Template((_STATIC / "page.html").read_text(encoding="utf-8")).substitute(
        {name: escape(text.say(rules.language)) for name, text in texts.items()},
        language=rules.language,
        policy=_policy(inline),
        contents=_as_json(contents),
        **inline,
    )
    if len(content := html.encode()) > limits.PAGE_BYTES:
        raise Complaint(_TOO_LARGE(megabytes=limits.PAGE_BYTES // 10**6))
    notes = [_TELLS_RUNNERS(cautions=" ".join(rules.cautions)) if rules.cautions else None, uncounted]
    notes.append(unmarked_npcs(campaign) if roster else None)
    return FightPage(content, [each for each in notes if each])


def _policy(inline: dict[str, str]) -> str:
    """The page may fetch Pyodide's files, and can make no other request."""
    styles, import_map, check = (f"'sha256-{_digest(text)}'" for text in inline.values())
    files = " ".join(folder + name for folder in pyodide.FOLDERS for name in pyodide.FILES)
    return (
        f"default-src 'none'; connect-src {files}; script-src {import_map} {check} data: 'wasm-unsafe-eval'; "
        f"worker-src data:; style-src {styles}; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _modules(path: Path, found: dict[str, str]) -> dict[str, str]:
    """A script and all that it imports, for an import map. Each is imported by its bare file name."""

    def bare(imported: re.Match[str]) -> str:
        other = (path.parent / imported[0]).resolve()
        if other.name not in found:
            _modules(other, found)
        return other.name

    found[path.name] = _data_url(_IMPORT.sub(bare, path.read_text(encoding="utf-8")))
    return found


def _data_url(script: str) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script.encode()).decode()


def _as_json(value: object) -> str:
    """With no `<`, so that nobody's text can end the element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

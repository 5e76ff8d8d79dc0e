"""A fight through `jeongsan chat`, on a server that has the accounts in `ACCOUNTS`. It checks what each of them got."""

import html
import re
import time
from pathlib import Path

import requests

import jeongsan
from jeongsan.chat.wording import PLEASE_FOLLOW
from jeongsan.cli import main

ACCOUNTS = ("bot", "gm", "sky", "sea", "other")
_NAMES = {"하늘": "sky", "바다": "sea", "구경꾼": "other"}
_PATIENCE = 90  # seconds
_TABLES = {
    "settings": "key,value\nsystem,wizard\nformat,2\nseed,rehearsal\ndefault_hp,5\nchat_organisers,@gm\n"
    "hours_start,00:00\nhours_end,00:00\n",
    "roster": "name,faction,account\n하늘,북,@sky\n바다,남,@sea\n구경꾼,남,@other\n",
    "log": "id,time,actor,action,target\n",
}


def fight(url: str, tokens: dict[str, str], folder: Path, bot: str) -> dict:
    """`bot` is how a post mentions it. Gives the campaign's result."""
    for name, text in _TABLES.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    (token := folder / "token.txt").write_text(tokens["bot"])

    def call(account: str, method: str, path: str, **options: object) -> list:
        headers = {"Authorization": f"Bearer {tokens[account]}"}
        reply = requests.request(method, f"{url}/api/v1/{path}", headers=headers, timeout=20, **options)
        reply.raise_for_status()
        return reply.json()

    def settled() -> dict:
        assert main(["chat", str(folder), "--mastodon", url, "--token-file", str(token), "--once"]) == 0
        return jeongsan.resolve(jeongsan.load_campaign(folder)).to_json()

    def soon(check):
        until = time.monotonic() + _PATIENCE
        while not (found := check()):
            assert time.monotonic() < until, "the server delivered nothing, or the wrong thing"
            time.sleep(1)
        return found

    def command(account: str, text: str, before: dict) -> dict:
        call(account, "POST", "statuses", json={"status": f"{bot} {text}", "visibility": "direct"})
        return soon(lambda: len((result := settled())["rows"]) > len(before["rows"]) and result)

    def has_all(name: str) -> bool:
        posts = [each["status"] for each in call(_NAMES[name], "GET", "notifications") if each["type"] == "mention"]
        got = [re.sub(r"@[\w@.]+", "", html.unescape(re.sub("<br ?/?>|</p>", " ", each["content"]))) for each in posts]
        due = [each["text"] for row in result["rows"] for each in row["messages"] if name in each["to"]]
        letters = [_letters(re.sub(r"@[a-z@.0-9]+", "", re.sub("<[a-z/][^>]*>", "", each))) for each in got]
        letters = [each for each in letters if each != _letters(PLEASE_FOLLOW.say("ko"))]
        return sorted(letters) == sorted(map(_letters, due))

    result = command("gm", "[전투/하늘, 바다]", settled())
    while result["due"]:
        result = command(_NAMES[result["due"][0]], "지팡이를 든다. [공격]", result)
    assert {row["status"] for row in result["rows"]} == {"ok"}
    soon(lambda: all(map(has_all, _NAMES)))
    return result


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))

"""Check the desk of the installed wheel: its page and every script arrive, a sample opens, and it quits.

    python tools/installed_desk.py EMPTY_FOLDER

The folder stands in for the user's home, and nothing of the checkout is imported.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

SOURCE = Path(__file__).resolve().parent.parent / "src" / "jeongsan"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def ask(url, body=None):
    data = None if body is None else json.dumps(body).encode()
    return build_opener(ProxyHandler({})).open(Request(url, data, {"Content-Type": "application/json"}), timeout=60)


def check(url):
    assert b"static/main.js" in ask(url).read()
    files = [
        (file.relative_to(folder.parent).as_posix(), file)
        for folder in (SOURCE / "desk" / "static", SOURCE / "pages")
        for file in folder.rglob("*")
        if file.suffix in TYPES
    ]
    for name, file in files:
        answer = ask(url + name)
        assert (answer.headers.get_content_type(), answer.read()) == (TYPES[file.suffix], file.read_bytes()), name
    ask(url + "api/start/sample", {"game": "custom-duel"})
    assert json.load(ask(url + "api/pulse"))["campaign"]["problems"] == []
    print(f"The installed desk serves its page and {len(files)} files, and opens a sample.")


def main(home):
    home.mkdir(parents=True, exist_ok=True)
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "PYTHONPATH"))}
    environment |= {"HOME": str(home), "APPDATA": str(home)}
    command = [sys.executable, "-m", "jeongsan", "open", "--no-browser"]
    with subprocess.Popen(command, cwd=home, env=environment, stdout=subprocess.PIPE, text=True) as desk:
        try:
            check(url := desk.stdout.readline().strip())
            ask(url + "api/quit", {})
            assert desk.wait(30) == 0
        finally:
            desk.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

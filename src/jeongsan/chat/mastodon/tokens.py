"""Finding the bot's access token."""

import os
from pathlib import Path

from jeongsan.gsheets import signin
from jeongsan.wording import Complaint, Text

TOKEN_VARIABLE, TOKEN_FILE = "JEONGSAN_MASTODON_TOKEN", "mastodon-token.txt"

NO_TOKEN = Text(
    "There is no token. Put the bot's access token in {variable}, or in the file {path}.",
    "토큰이 없습니다. 봇의 액세스 토큰을 {variable} 환경 변수나 {path} 파일에 넣어 주세요.",
)
NO_TOKEN_FILE = Text("The file after --token-file can't be read.", "--token-file에 적은 파일을 읽을 수 없습니다.")


def stored_token(file: Path | None = None) -> str:
    """The token in this file, or else in the usual places. A file's name is not repeated, in case it is the token."""
    usual = signin.key_folder() / TOKEN_FILE
    if not file and (found := os.environ.get(TOKEN_VARIABLE, "").strip()):
        return found
    try:
        return (file or usual).read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError:
        raise Complaint(NO_TOKEN_FILE if file else NO_TOKEN(variable=TOKEN_VARIABLE, path=str(usual))) from None

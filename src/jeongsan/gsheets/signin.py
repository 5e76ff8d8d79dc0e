"""Finding credentials: the file given, or else one in gspread's usual places."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from google.auth.credentials import Credentials
from google.oauth2.credentials import Credentials as UserCredentials
from google.oauth2.service_account import Credentials as ServiceCredentials
from gspread.auth import get_config_dir, local_server_flow
from oauthlib.oauth2 import OAuth2Error  # type: ignore[import-untyped]

from jeongsan.wording import Complaint, Text

SERVICE_ACCOUNT, _SIGNED_IN, _OAUTH_CLIENT = "service_account.json", "authorized_user.json", "credentials.json"
_SCOPES = ["https://www.googleapis.com/auth/spreadsheets"]

NO_KEY = Text(
    "There is no Google key. Give a service account's JSON key (see docs/google-sheets.md) on the desk's Connect "
    "screen, or save it as {path}",
    "구글 키가 없습니다. 서비스 계정의 JSON 키(docs/ko/google-sheets.md 참고)를 데스크의 연결 화면에서 등록하거나 "
    "{path} 파일로 저장해 주세요.",
)
_UNREADABLE = Text("The key {path} can't be read ({reason}).", "{path} 키 파일을 읽을 수 없습니다({reason}).")
_NOT_A_KEY = Text(
    "{path} is not a Google key, or is damaged. Download a new JSON key for the service account.",
    "{path} 파일은 구글 키가 아니거나 손상되었습니다. 서비스 계정의 JSON 키를 새로 내려받아 주세요.",
)
_NOT_A_SERVICE_ACCOUNT = Text(
    "That file is not a service account's key. Choose the .json file that Google downloaded under Keys > Add key.",
    "서비스 계정의 키 파일이 아닙니다. [키 > 키 추가]에서 내려받은 .json 파일을 골라 주세요.",
)
_DECLINED = Text(
    "Signing in didn't finish ({reason}). Try again, and allow access to spreadsheets.",
    "로그인이 끝나지 않았습니다({reason}). 다시 실행해 스프레드시트 접근을 허용해 주세요.",
)


class GoogleAccount(NamedTuple):
    credentials: Credentials
    file: Path
    address: str | None  # of a service account; a person's sign-in doesn't tell theirs


def key_folder() -> Path:
    return get_config_dir()


def usual_key() -> Path | None:
    places = (key_folder() / name for name in (SERVICE_ACCOUNT, _SIGNED_IN, _OAUTH_CLIENT))
    return next((place for place in places if place.is_file()), None)


def sign_in(key: Path | None = None) -> GoogleAccount:
    """Load a service account's key, a saved sign-in, or an OAuth client, which opens the browser once."""
    file = key or usual_key()
    if file is None:
        raise Complaint(NO_KEY(path=str(key_folder() / SERVICE_ACCOUNT)))
    try:
        return _account(file, json.loads(file.read_bytes()))
    except OSError as error:
        raise Complaint(_UNREADABLE(path=str(file), reason=error.strerror)) from None
    except OAuth2Error as error:
        raise Complaint(_DECLINED(reason=error.error)) from None
    except (ValueError, TypeError, AttributeError):
        raise Complaint(_NOT_A_KEY(path=str(file))) from None


def save_key(content: bytes, name: str) -> Path:
    """Save a key in gspread's folder, readable by this user alone."""
    path = key_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.chmod(0o600)  # in case it was there already
    path.write_bytes(content)
    return path


def keep_service_account(content: bytes) -> None:
    """Make this the usual key. Another that was there is renamed and kept, since Google gives each key only once."""
    path = key_folder() / SERVICE_ACCOUNT
    try:
        key = json.loads(content)
        is_usable = key["type"] == "service_account" and _account(path, key).address
    except (ValueError, TypeError, AttributeError, KeyError):
        is_usable = False
    if not is_usable:
        raise Complaint(_NOT_A_SERVICE_ACCOUNT)
    if path.is_file() and (old := path.read_bytes()) != content:
        save_key(old, f"service_account.{sha256(old).hexdigest()[:8]}.json")
    save_key(content, SERVICE_ACCOUNT)


def _account(file: Path, content: dict[str, object]) -> GoogleAccount:
    if content.get("type") == "service_account":
        service = ServiceCredentials.from_service_account_info(content, scopes=_SCOPES)  # type: ignore[no-untyped-call]
        return GoogleAccount(service, file, service.service_account_email)
    if "installed" not in content:
        return GoogleAccount(UserCredentials.from_authorized_user_info(content), file, None)  # type: ignore[no-untyped-call]
    saved = key_folder() / _SIGNED_IN
    if not saved.is_file():
        save_key(local_server_flow(content, _SCOPES).to_json("token").encode(), _SIGNED_IN)  # type: ignore[no-untyped-call]
    return _account(saved, json.loads(saved.read_bytes()))

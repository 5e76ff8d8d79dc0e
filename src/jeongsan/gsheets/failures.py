"""Telling a temporary failure from one that somebody must put right."""

from google.auth.exceptions import RefreshError
from gspread.exceptions import APIError
from requests import Timeout

from jeongsan.gsheets.signin import GoogleAccount
from jeongsan.wording import Complaint, Text

_REFUSALS_OF_A_KEY = ("invalid_grant", "invalid_scope", "_client", "access_denied", "Reauthentication")

_BUSY = Text("Google's limit on requests has been reached.", "구글의 요청 한도에 걸렸습니다.")
_BROKEN = Text("Google answered with an error ({code}).", "구글에서 오류({code})가 돌아왔습니다.")
_SILENT = Text("Google didn't answer in time.", "구글이 제때 응답하지 않았습니다.")
_UNREACHABLE = Text(
    "Google can't be reached. Check the internet connection.", "구글에 연결할 수 없습니다. 인터넷 연결을 확인해 주세요."
)
_REJECTED = Text(
    "Google rejected a request for {url}: {message}", "구글이 {url} 시트에 대한 요청을 거부했습니다: {message}"
)
_KEY_REFUSED = Text(
    "Google refuses the key {path}. Check that this computer's clock is right. If it is, the key was deleted: "
    "download a new one to take its place.",
    "구글이 {path} 키를 받아 주지 않습니다. 컴퓨터의 시계가 맞는지 확인하고, 맞다면 삭제된 키이니 새 키를 "
    "내려받아 바꿔 주세요.",
)
_SIGN_IN_AGAIN = Text(
    "The saved sign-in no longer works. Delete {path} and sign in again.",
    "저장된 로그인을 더 쓸 수 없습니다. {path} 파일을 지우고 다시 로그인해 주세요.",
)
_API_OFF = Text(
    "The Google Sheets API is switched off for this key's project. Enable it, wait a minute, and try again. "
    "Google says: {message}",
    "이 키의 프로젝트에서 Google Sheets API가 꺼져 있습니다. '사용'으로 바꾸고 1분쯤 뒤에 다시 해 주세요. "
    "구글의 안내: {message}",
)
_NOT_SHARED = Text(
    "{url} is not shared with {address} as an editor. Open it, press Share, add that address, and choose Editor.",
    "{url} 시트가 {address}에 편집자로 공유되어 있지 않습니다. 시트의 [공유]에서 그 주소를 '편집자'로 추가해 주세요.",
)
_YOUR_ACCOUNT = Text("the Google account that you signed in with", "로그인한 구글 계정")
_NOT_FOUND = Text(
    "There is no spreadsheet at {url}. Open it, and copy the whole address from the browser.",
    "{url} 주소에 스프레드시트가 없습니다. 시트를 열고 브라우저의 주소를 통째로 복사해 주세요.",
)
_STILL_XLSX = Text(
    "{url} is an Excel file kept in Drive. Open it, choose File > Save as Google Sheets, and use the new one's URL.",
    "{url} 파일은 드라이브에 올려 둔 엑셀 파일입니다. 열어서 [파일 > Google Sheets로 저장]을 누르고, 새로 생긴 시트의 "
    "주소를 써 주세요.",
)
_LOCKED = Text(
    "A tab of {url} is protected against this account. Use the same key as the first sync did, or have the owner "
    "add this account under Data > Protect sheets and ranges.",
    "{url} 시트의 탭이 보호되어 있어 이 계정으로는 쓸 수 없습니다. 처음 동기화할 때와 같은 키를 쓰거나, 소유자가 "
    "[데이터 > 시트 및 범위 보호]에서 이 계정을 추가해 주세요.",
)


class TemporaryFailure(Complaint):
    """A failure that is worth retrying. A write may have been applied all the same, so the next try reads first."""


class Rejected(TemporaryFailure):
    """A request that Google refused. A retry helps only if a tab was just renamed, or a second copy wrote first."""


def explained(error: Exception, account: GoogleAccount, url: str) -> Complaint:
    """The complaint for an error that a call to Google raised."""
    if isinstance(error, APIError):
        return _from_the_api(error, account, url)
    if isinstance(error, RefreshError) and any(word in str(error) for word in _REFUSALS_OF_A_KEY):
        return Complaint((_KEY_REFUSED if account.address else _SIGN_IN_AGAIN)(path=str(account.file)))
    return TemporaryFailure(_SILENT if isinstance(error, Timeout) else _UNREACHABLE)


def _from_the_api(error: APIError, account: GoogleAccount, url: str) -> Complaint:
    status, details, message = error.response.status_code, str(error.error), error.error.get("message")
    is_a_web_page = error.code == -1
    if status == 429 or "RATE_LIMIT_EXCEEDED" in details:
        return TemporaryFailure(_BUSY)
    if status >= 500 or status in (408, 409) or is_a_web_page:
        return TemporaryFailure(_BROKEN(code=status))
    if "SERVICE_DISABLED" in details:
        return Complaint(_API_OFF(message=message))
    if "SCOPE_INSUFFICIENT" in details:
        return Complaint(_SIGN_IN_AGAIN(path=str(account.file)))
    if status == 403:
        return Complaint(_NOT_SHARED(url=url, address=account.address or _YOUR_ACCOUNT))
    if status == 404:
        return Complaint(_NOT_FOUND(url=url))
    if "not supported for this document" in details:
        return Complaint(_STILL_XLSX(url=url))
    if "protected cell" in details:
        return Complaint(_LOCKED(url=url))
    return Rejected(_REJECTED(url=url, message=message))

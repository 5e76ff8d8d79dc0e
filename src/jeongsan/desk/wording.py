"""The desk's own words for the few messages that tell a terminal's user what to type."""

from jeongsan.chat import wording as chat
from jeongsan.chat.mastodon import tokens
from jeongsan.gsheets import job, lookup, set_up, signin
from jeongsan.odds import telling
from jeongsan.pictures import portraits
from jeongsan.reports import cards
from jeongsan.session import backdating, history, record_text
from jeongsan.tables import upgrade
from jeongsan.tables.upgrade import rounding
from jeongsan.wording import LANGUAGES, Language, Text, in_own_words

_GIVE_THE_TOKEN = Text(
    "The bot's token isn't on this computer. Open its campaign, and paste the token on the Connect screen.",
    "이 컴퓨터에 봇의 토큰이 없습니다. 그 커뮤를 열고 연결 화면에 토큰을 붙여 넣어 주세요.",
)
_AT_THE_DESK = {
    tokens.NO_TOKEN: _GIVE_THE_TOKEN,
    tokens.NO_TOKEN_FILE: _GIVE_THE_TOKEN,
    chat.SECOND_COPY: Text(
        "Another bot is serving this folder. This one takes over if that stops.",
        "이 폴더에서 다른 봇이 실행 중입니다. 그쪽이 멈추면 이어받습니다.",
    ),
    signin.NO_KEY: Text(
        "There is no Google key yet. Give one on the Connect screen.",
        "아직 구글 키가 없습니다. 연결 화면에서 키를 등록해 주세요.",
    ),
    job.NO_CAMPAIGN: Text(
        "That Sheet has no settings tab, so it isn't a campaign. On the Connect screen, choose what to put in it.",
        "그 시트에는 설정 탭이 없어 커뮤 시트가 아닙니다. 연결 화면에서 넣을 내용을 골라 주세요.",
    ),
    set_up.NOT_EMPTY: Text(
        "These tabs of the Sheet hold something, and are never replaced: {tabs}. Use a new, empty Sheet, or choose "
        "“It is a campaign already”.",
        "시트의 다음 탭에 내용이 있어 덮어쓰지 않습니다: {tabs}. 비어 있는 새 시트를 쓰거나 ‘이미 커뮤가 든 시트’를 "
        "골라 주세요.",
    ),
    lookup.NOT_PREPARED: Text(
        "Rulings don't appear beside the log yet. Press “Prepare the Sheet” on the Connect screen.",
        "아직 기록 옆에 판정이 나오지 않습니다. 연결 화면에서 ‘시트 다시 준비’를 눌러 주세요.",
    ),
    lookup.OUT_OF_DATE: Text(
        "The log's columns or a hidden tab have changed, so what is shown beside a row may be out of date. Press "
        "“Prepare the Sheet” on the Connect screen.",
        "기록 탭의 열이나 숨겨진 탭이 바뀌어 행 옆의 판정이 최신이 아닐 수 있습니다. 연결 화면에서 ‘시트 다시 준비’를 "
        "눌러 주세요.",
    ),
    record_text.START_AFRESH: Text(
        "Or start it afresh on the Rules screen, which settles every row again under today's tables.",
        "또는 규칙 화면에서 이력을 새로 시작하면 모든 행을 지금의 표로 다시 정산합니다.",
    ),
    history.BY_COMMAND: Text("backdate it on the Rules screen.", "규칙 화면에서 소급해 주세요."),
    upgrade.HOW_TO_COPY: Text("save a “Copy as one workbook”, under Publish.", "배포 화면의 ‘엑셀 파일 하나로 복사’"),
    rounding.WITH_NEW: Text("by “Copy as one workbook”, under Publish", "배포 화면의 ‘엑셀 파일 하나로 복사’로"),
    portraits.NO_FOLDER: Text(
        "A Google Sheet has no folder to hold portraits.", "구글 시트에는 초상화를 둘 폴더가 없습니다."
    ),
    cards.OF_STAFF: Text(
        "{name} is an NPC, whose numbers are for the organisers only.",
        "{name:은/는} NPC여서 수치는 총괄만 볼 수 있습니다.",
    ),
    backdating.NEEDS_ANOTHER: Text(
        "The tables of an earlier day couldn't be read with this edit alone. Tick the edits that belong together. "
        "{problem}",
        "이 수정만 옮기면 이전 시점의 표를 읽을 수 없습니다. 함께 고친 수정을 같이 체크해 주세요. {problem}",
    ),
    telling.MORE_FIGHTS: Text("more fights narrow them", "전투 횟수를 늘리면 좁아집니다"),
    telling.MORE_FIGHTS_EACH: Text("more fights narrow them", "전투 횟수를 늘리면 좁아집니다"),
}


def _desk_language(language: Language) -> Language:
    templates = {(text.en, text.ko): own.ko if language == "ko" else own.en for text, own in _AT_THE_DESK.items()}
    return in_own_words(language, templates)


DESK_LANGUAGES = {language: _desk_language(language) for language in LANGUAGES}

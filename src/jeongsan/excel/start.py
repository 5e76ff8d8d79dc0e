"""The first tab of an .xlsm: the few clicks that only a person can make."""

from jeongsan.engine.schema import terms
from jeongsan.excel.doctor import IMPORT, TRUST, UNBLOCK
from jeongsan.excel.live import START, live_name
from jeongsan.sheet import Column, Sheet, styles
from jeongsan.tables.tabs import HOW_TO, PRODUCT_MARK
from jeongsan.wording import Language, Text

_TITLE = Text("Connect Excel to Jeongsan, once", "엑셀과 정산 연결하기(처음 한 번)")
_NEEDS = Text(
    "This needs Excel on Windows, on a computer where Jeongsan is installed. Elsewhere, jeongsan resolve settles "
    "this same file.",
    "정산이 설치된 컴퓨터의 Windows용 엑셀이 필요합니다. 다른 곳에서는 이 파일을 그대로 jeongsan resolve로 정산하세요.",
)
_STEPS = (
    (
        Text("1. Unblock", "1. 차단 해제"),
        Text("Only if you downloaded this file: {fix}", "내려받은 파일일 때만 필요합니다. {fix}")(fix=UNBLOCK),
    ),
    (
        Text("2. Macros", "2. 매크로"),
        Text(
            "In the yellow bar, press Enable Editing and then Enable Content.",
            "위쪽 노란 줄에서 '편집 사용'과 '콘텐츠 사용'을 누르세요.",
        ),
    ),
    (Text("3. Trust", "3. 보안 설정"), TRUST),
    (Text("4. Import", "4. 함수 가져오기"), IMPORT),
    (
        Text("Then", "그다음"),
        Text(
            "Type in the {log} tab: the ruling appears beside each row, and the {mark} tabs follow. "
            "The {how_to} tab explains the rest.",
            "{log} 탭에 적으면 그 행 옆에 판정이 나오고, {mark} 탭들이 따라 바뀝니다. 나머지는 {how_to} 탭을 보세요.",
        )(log=terms.LOG, mark=PRODUCT_MARK, how_to=HOW_TO),
    ),
    (
        Text("If it fails", "안 될 때"),
        Text(
            "This names the fix: jeongsan doctor FILE.xlsm",
            "다음 명령이 해결 방법을 알려 줍니다: jeongsan doctor 파일.xlsm",
        ),
    ),
)


def start_sheet(language: Language) -> Sheet:
    sheet = Sheet(live_name(START, language), styles.RED)
    sheet.gridlines, sheet.columns = False, {1: Column(18), 2: Column(82)}
    sheet.paragraph(1, _TITLE.say(language), styles.TITLE, 2)
    sheet.paragraph(2, _NEEDS.say(language), styles.HINT, 2)
    for row, (label, text) in enumerate(_STEPS, 3):
        sheet.put(row, 1, label.say(language), styles.LABEL._replace(bold=True))
        sheet.put(row, 2, text.say(language), styles.BODY)
        sheet.fit(row, text.say(language), sheet.columns[2].width)
    return sheet

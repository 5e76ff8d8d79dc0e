"""The first tab of a campaign workbook."""

from collections.abc import Iterator, Mapping, Sequence

from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.sheet import Column, Sheet, styles
from jeongsan.tables.tabs import HOW_TO
from jeongsan.wording import Language, Term, Text
from jeongsan.workbook.supplied import SuppliedTable

BASES = {"rulebook": Term("rulebook", "룰북"), "ruling": Term("ruling", "해석"), "assumed": Term("assumed", "가정")}

LOG_HELP = {
    terms.ID: Text(
        "Decides the dice left blank. Give an inserted row a new one.",
        "자동으로 굴리는 눈은 이 번호에 따라 정해집니다. 끼워 넣은 행에는 새 번호를 주세요.",
    ),
    terms.TIME: Text(
        "Like 22:05. Give the date on each night's first row: 2026-03-01 22:05.",
        "22:05처럼. 그날 첫 행에는 날짜도: 2026-03-01 22:05.",
    ),
    terms.ACTOR: Text("Who acts. Blank for the organiser's actions.", "행동하는 캐릭터. 총괄의 행동이면 비웁니다."),
    terms.ACTION: Text(
        "An action or skill, or the runner's whole message with [action/target] in it.",
        "행동이나 스킬. [행동/대상]이 든 메시지를 통째로 붙여 넣어도 됩니다.",
    ),
    terms.TARGET: Text("May be blank when only one is possible.", "가능한 대상이 하나뿐이면 비워도 됩니다."),
    terms.VALUE: Text("For the actions that need one.", "값이 필요한 행동에만 적습니다."),
    terms.DICE: Text(
        "The faces, like 8 20. Blank rolls them all, and ? rolls one.",
        "나온 눈을 8 20처럼. 비우면 전부, ?는 그 하나만 굴립니다.",
    ),
    terms.READY: Text("A row does nothing until this is ticked.", "여기에 표시해야 그 행이 정산됩니다."),
    terms.NOTE: Text("Yours. It is never read.", "자유 메모. 정산에 쓰이지 않습니다."),
}

_TITLE = Text("Jeongsan: {system}", "정산: {system}")
_STEPS = (
    (
        Text("1. Set up", "1. 준비"),
        Text(
            "Replace the examples in the other tabs with your own. Select a header to see what it is for. In the "
            "settings, a yellow mark means that the rulebook doesn't give that value: check it.",
            "각 탭의 예시를 커뮤에 맞게 고칩니다. 머리글을 누르면 설명이 나옵니다. 설정의 노란 표시(가정, 해석)는 "
            "룰북에 없는 값이니 꼭 확인하세요.",
        ),
    ),
    (
        Text("2. Play", "2. 진행"),
        Text(
            "Type one action on each row of the log, then tick ready.",
            "기록 탭에 한 행에 하나씩 행동을 적고 확정에 표시합니다.",
        ),
    ),
    (
        Text("3. Settle", "3. 정산"),
        Text(
            "Save, and run: jeongsan resolve FILE.xlsx --out results.xlsx\n"
            "In Google Sheets with sync, or Excel with the functions, the ruling appears beside its row.",
            "저장한 뒤 실행합니다: jeongsan resolve 파일.xlsx --out 결과.xlsx\n"
            "구글 시트(sync)나 엑셀 함수로 쓸 때는 판정이 행 옆에 바로 나옵니다.",
        ),
    ),
    (
        Text("Mistakes", "고치기"),
        Text(
            "Edit or delete the row: everything is settled again from the top. An edit of any other tab counts from "
            "the next row, once rulings have been given. For a typo, jeongsan history can backdate it.",
            "행을 고치거나 지우면 처음부터 다시 정산합니다. 판정이 나온 뒤에 다른 탭을 고치면 다음 행부터 적용됩니다. "
            "오타였다면 jeongsan history로 소급할 수 있습니다.",
        ),
    ),
    (
        Text("Secrets", "비밀"),
        Text(
            "This file holds the seed, positions and traps. Give runners only what calculator and publish write.",
            "이 파일에는 시드, 위치, 함정이 들어 있습니다. 러너에게는 calculator나 publish로 만든 파일만 주세요.",
        ),
    ),
)
_FOLDER_STEPS = (
    _STEPS[0],
    (
        Text("2. Play", "2. 진행"),
        Text(
            "Start Jeongsan, and open this folder on the desk. Paste each runner's message there, or let the bot take "
            "them. This workbook can stay open: each save is read at once.",
            "정산을 실행해 데스크에서 이 폴더를 엽니다. 러너의 메시지는 데스크에 붙여 넣거나 봇에게 맡깁니다. "
            "이 파일은 열어 둔 채로 써도 되고, 저장할 때마다 바로 반영됩니다.",
        ),
    ),
    (
        Text("The log", "기록"),
        Text(
            "It is log.csv, beside this file, so don't add a log tab here. Keep the whole folder together, with no "
            "second copy of this workbook in it.",
            "기록은 이 파일 옆의 log.csv에 쌓이므로 여기에 기록 탭을 만들지 마세요. 옮길 때는 폴더째 옮기고, "
            "이 파일의 사본은 폴더 밖에 둡니다.",
        ),
    ),
    (
        Text("Mistakes", "고치기"),
        Text(
            "Correct or delete a row on the desk, which first shows what would change. An edit here counts from the "
            "next row, once rulings have been given. For a typo, the desk's Rules screen can backdate it.",
            "행은 데스크에서 무엇이 바뀌는지 보고 고치거나 지웁니다. 판정이 나온 뒤에 이 파일을 고치면 다음 행부터 "
            "적용됩니다. 오타였다면 데스크의 규칙 화면에서 소급할 수 있습니다.",
        ),
    ),
    (
        Text("Secrets", "비밀"),
        Text(
            "This folder holds the seed, positions and traps. Give runners only what the desk makes for them.",
            "이 폴더에는 시드, 위치, 함정이 들어 있습니다. 러너에게는 데스크에서 러너용으로 만든 파일만 주세요.",
        ),
    ),
)
_MORE_COLUMNS = Text("When you need more", "더 필요할 때")
_FOLDS = (
    Text("Folded columns", "접힌 열"),
    Text(
        "Columns with one colour serve one purpose, and unused ones are folded away. Click the + above a header to "
        "open them. Any may stay empty.",
        "머리글 색이 같은 열은 쓰임새가 같고, 쓰지 않는 열은 접혀 있습니다. 머리글 위의 +를 누르면 펼쳐집니다. "
        "모두 비워 두어도 됩니다.",
    ),
)
_EMPTY_TABS = Text("Empty tabs", "빈 탭")
_CHANGE_NOTHING = Text(
    "These change nothing until they have a row: {tabs}.", "행을 적기 전에는 아무 영향이 없습니다: {tabs}."
)
_LISTED = Text("In the skills: {columns}.", "스킬 탭의 열: {columns}.")
_LOG_COLUMNS = Text("The log's columns", "기록 탭의 열")
_RUNNERS, _ORGANISERS = (
    Text("Runners' actions", "러너의 행동"),
    Text("Organisers' actions (actor blank)", "총괄의 행동(캐릭터 칸은 비움)"),
)


def log_help(system: System) -> dict[Term, Text]:
    return {**LOG_HELP, **system.log_help}


def _more_columns(system: System, tables: Mapping[Term, SuppliedTable]) -> Iterator[tuple[Text, Text]]:
    """How to reach what is folded or empty, and where each of the skills' optional columns is."""
    if any(column.folded for table in tables.values() for column in table.columns):
        yield _FOLDS
    if waiting := [key for key in tables if key not in system.tables]:
        yield _EMPTY_TABS, _CHANGE_NOTHING(tabs=waiting)
    if terms.SKILLS not in tables:
        return
    keys: dict[Text, list[Term]] = {}
    for field, purpose, _ in tables[terms.SKILLS].columns:
        if purpose:
            keys.setdefault(purpose.title, []).append(field.key)
    yield from ((title, _LISTED(columns=columns)) for title, columns in keys.items())


def how_to_sheet(system: System, tables: Mapping[Term, SuppliedTable], language: Language, log_beside: bool) -> Sheet:
    sheet = Sheet(HOW_TO.say(language), styles.NAVY)
    sheet.gridlines, sheet.columns = False, {1: Column(20), 2: Column(84)}
    sheet.paragraph(1, _TITLE(system=system.title).say(language), styles.TITLE, 2)
    sections: list[tuple[Text | None, Sequence[tuple[Text | Term, Text]]]] = [
        (None, _FOLDER_STEPS if log_beside else _STEPS),
        (_MORE_COLUMNS, list(_more_columns(system, tables))),
        (_LOG_COLUMNS, () if log_beside else tuple(log_help(system).items())),
        (_RUNNERS, [(verb.key, verb.help) for verb in system.verbs if not verb.organiser]),
        (_ORGANISERS, [(verb.key, verb.help) for verb in system.verbs if verb.organiser]),
    ]
    row = 1
    for title, lines in sections:
        if title and lines:
            sheet.paragraph(row := row + 2, title.say(language), styles.HEADING, 2)
        for label, text in lines:
            sheet.put(row := row + 1, 1, label.say(language), styles.LABEL._replace(bold=True))
            sheet.put(row, 2, text.say(language), styles.BODY)
            sheet.fit(row, text.say(language), sheet.columns[2].width)
    return sheet

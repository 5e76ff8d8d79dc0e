"""A form that is linked to the campaign's Sheet fills the roster."""

from tests.support.campaigns import write_folder

from .desk import DUEL, beside, play

TAB = "설문지 응답 시트1"


def test_a_linked_forms_tab_is_the_roster_and_a_second_submission_is_reported(desk, tmp_path):
    book = desk.set_up(write_folder(tmp_path / "c", **DUEL | {"log": "id,actor,action"}))
    for _ in range(3):
        book.delete_row("roster", 2)
    book.add_tab(TAB)
    rows = [
        ["타임스탬프", "캐릭터 이름", "계정 (@ 포함)", "진영", "역할", "hp (1~100)"],
        [46082.5, "Ann", "@ann", "North", "sentinel", 40],
        [46082.6, "Bo", "@bo", "South", "sentinel", 50],
        [46083.1, "Anna", "@ann", "North", "sentinel", 60],
    ]
    for number, row in enumerate(rows, 1):
        book.type_row(f"'{TAB}'!A{number}", row)
    play(book, 2, "Ann", "status")
    desk.sync(book)
    assert "Anna" in beside(book, 2) and "60" in beside(book, 2)
    shown = [str(cell) for title in book.tabs() if title.startswith("▶") for row in book.rows(title) for cell in row]
    assert any("@ann submitted 2 times" in cell for cell in shown)

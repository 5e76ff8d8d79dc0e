"""A calculator as it is shipped, in LibreOffice, which calculates only what it takes an edit to bear on."""

import pytest

from jeongsan.tables.bundled import template
from tests.support.battle_tab import InLibreOffice, Runner
from tests.support.libreoffice import Typist

EDITS = [
    [("insert row", "battle", 9, 1)],
    [("delete row", "battle", 9, 1)],
    [("insert row", "battle", 9, 1), ("delete row", "battle", 11, 1)],
    [("insert column", "battle", 1, 4)],
    [("insert row", "roster", 6, 1)],
]


@pytest.mark.slow
def test_typed_names_and_errors_are_right_at_once_and_a_moved_row_is_pointed_out(tmp_path):
    runner, typist, screens = Runner(template("wizard", "en"), False, rows=6), Typist(tmp_path), []
    book = InLibreOffice(typist, runner)
    errors = {row: book.type([row]) for row in ("21", "x", "1 2", ("Ben", "", "", "1"), ("", "", "Cy", "1"))}
    skills = [{"name": "Bolt", "effect": "damage", "amount": "d6+1"}]
    renamed = InLibreOffice(typist, runner).type(
        ["5", ("", "Bolt", "", "3")], roster=[{"name": "A"}, {"name": "B"}], skills=skills
    )
    for edits in EDITS:
        book = InLibreOffice(typist, runner)
        before = book.type(["5", "3", "1", "2"])
        for edit in edits:
            typist.do(*edit)
        screens.append((edits[0][1], before, book.look(4)))
    typist.run()
    assert renamed().hp == {"A": 46, "B": 45}
    assert [screen().outcome(1) for screen in errors.values()] == [
        *("⚠ dice: no such face", "⚠ dice: unreadable", "⚠ dice: too many", "⚠ who: not due", "⚠ target: not possible")
    ]
    for tab, before, after in screens:
        assert before().hp == {"Ada": 46, "Ben": 43}
        assert after().line.startswith(f"⚠ A row or column was inserted, deleted or moved on the {tab} tab")
        assert after().status == after().pinned == [] and not after().outcome(1).startswith("Ada")

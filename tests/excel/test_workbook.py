"""The generated .xlsm: its own formulas, its stored results, and its wiring."""

import zipfile
from functools import cache
from importlib.resources import files

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.engine.telling.plain import heading
from jeongsan.excel import live, workbook
from jeongsan.excel.workbook import write_xlsm
from jeongsan.reports import views
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import samples, template
from jeongsan.workbook import campaign as layout
from tests.excel.engine import Opened, trimmed
from tests.support.campaigns import campaign_of
from tests.support.spreadsheets import convert

RULING = 10
DUEL = {
    "settings": "key,value\nsystem,sentinel\nlanguage,en\nseed,s",
    "roster": "name,faction,role,grade\nAra,North,sentinel,A\nBom,South,sentinel,B",
    "log": 'id,actor,action,target,dice,paid\n1,,battle,"Ara, Bom",20 1,yes\n2,Ara,attack,,18\n3,Bom,defend,,3',
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Fewer spare rows: the same formulas, several times quicker."""

    @cache
    def make(campaign):
        path = tmp_path_factory.mktemp("xlsm") / "campaign.xlsm"
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(layout, "SPARE_LOG_ROWS", 5)
            patch.setattr(live, "SPARE_RULINGS", 5)
            patch.setattr(live, "SPARE_ROWS", 3)
            patch.setattr(live, "SPARE_ENTRIES", 3)
            write_xlsm(campaign, path)
        return path

    return make


@pytest.fixture(scope="module")
def duel(made):
    return made(campaign_of(**DUEL))


def lines_of(result):
    return {ruling.row.number: views.ruling_line(ruling, result.language) for ruling in result.rulings}


def filled(column):
    return {row: line for row, line in column.items() if line}


def type_row(book, row, *cells):
    for column, value in enumerate(cells, 1):
        book["log"].cell(row, column, value)
    book["log"].cell(row, RULING, book["log"].cell(2, RULING).value)


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
@pytest.mark.slow
def test_a_samples_formulas_and_stored_results_are_those_of_resolve(sample, made):
    result = resolve(campaign := load_campaign(sample))
    language, path = result.language, made(campaign)
    opened, stored = Opened(path), load_workbook(path, data_only=True)
    log = {"ko": "기록", "en": "log"}[language]
    again = resolve(load_campaign(path))
    assert [ruling.text for ruling in again.rulings] == [ruling.text for ruling in result.rulings]
    assert again.to_json()["characters"] == result.to_json()["characters"]
    assert filled(opened.column(log, RULING)) == lines_of(again)
    assert filled({cell.row: cell.value for cell in stored[log]["J"][1:]}) == lines_of(again)
    for report in views.reports(result)[1:]:
        if report.title != "zones" or "map" in campaign.system.tables:
            tab, expected = "▶ " + heading(report.title, language), views.plain_rows(report, language)
            assert opened.rows(tab, top=2) == trimmed(expected)
            assert trimmed(stored[tab].iter_rows(min_row=2, values_only=True)) == trimmed(expected)


@pytest.mark.parametrize("system", NAMES.options)
def test_a_template_starts_with_its_roster_on_the_status_tab(system, made):
    campaign = template(system, "en")
    stored = load_workbook(made(campaign), data_only=True)
    assert stored.sheetnames[0] == "▶ start"
    names = [name for (name,) in stored["▶ status"].iter_rows(min_row=3, max_col=1, values_only=True) if name]
    assert names == [record["name"] for record in campaign.roster]


def test_a_row_inserted_in_the_log_gets_its_own_ruling(duel):
    def insert(book):
        book["log"].insert_rows(4)
        type_row(book, 4, "9", None, None, "adjust", "Bom", "hp = 40", None, "yes")

    opened = Opened(duel, insert)
    rulings, (header, _, bom) = opened.column("log", RULING), opened.rows("▶ status", top=2)
    damage = (18 + 5 * 5) - (3 + 2 * 4)
    assert "100 → 40" in rulings[4]
    assert f"40 → {40 - damage}" in rulings[5]
    assert bom[header.index("hp")] == 40 - damage


def test_the_log_is_a_table_that_fills_in_the_formula_and_has_no_array(duel):
    log = load_workbook(duel)["log"]
    (table,) = log.tables.values()
    assert not log.array_formulae
    assert table.autoFilter is None
    assert [column.name for column in table.tableColumns] == [cell.value for cell in log[1]]
    assert [cell.value for cell in log[1]][-3:] == ["note", "ruling", "paid"]
    assert table.ref == f"A1:K{log.max_row}"
    assert {cell.value for cell in log["J"][1:]} == {"=" + table.tableColumns[9].calculatedColumnFormula.attr_text}
    assert {cell.number_format for cell in log["J"]} == {"General"}


def test_in_fixed_arrays_nothing_is_repeated_and_no_error_shows(duel):
    def end(book):
        type_row(book, 5, "4", None, None, "end", None, None, None, "yes")

    spilt, fixed = Opened(duel, end), Opened(duel, end).as_fixed_arrays()
    assert fixed.column("log", RULING) == spilt.column("log", RULING)
    assert len(filled(fixed.column("log", RULING))) == 4
    assert fixed.rows("▶ battles", top=2) == [["zone", "fighters", "turn", "due", "deadline"]]
    for tab in ("▶ status", "▶ battles", "▶ score", "▶ warnings"):
        assert fixed.rows(tab) == spilt.rows(tab)


def test_a_table_of_one_column_is_not_repeated_across_its_tab(made):
    spilt = Opened(path := made(template("wizard", "en")))
    assert spilt.rows("▶ announcement", top=2)[0] == ["announcement"]
    assert Opened(path).as_fixed_arrays().rows("▶ announcement") == spilt.rows("▶ announcement")


def test_a_long_ruling_is_whole_beside_its_row(made):
    roster = DUEL["roster"].replace("Ara", "가" * 300).replace("Bom", "😀" * 200)
    log = f'id,action,target,dice\n1,battle,"{"가" * 300}, {"😀" * 200}",20 1\n2,end'
    campaign = campaign_of(settings=DUEL["settings"], roster=roster, log=log)
    expected = lines_of(resolve(campaign))
    assert len(expected[2]) > 3 * 255
    assert filled(Opened(made(campaign)).as_fixed_arrays().column("log", RULING)) == expected


def test_a_column_that_the_settings_add_later_is_read(made):
    def add_a_stat(book):
        next(row for row in book["settings"] if row[0].value == "stats")[1].value = "luck"
        column = book["roster"].max_column + 1
        book["roster"].cell(1, column, "luck")
        book["roster"].cell(2, column, "much")

    path = made(campaign_of(settings="key,value\nsystem,custom\nlanguage,en", roster="name,faction\nAra,North"))
    assert "'much'" in Opened(path, add_a_stat).rows("▶ status")[0][0]


def test_a_broken_table_is_told_beside_each_row_and_on_each_tab(duel):
    opened = Opened(duel, lambda book: book["settings"].append(["sede", "1"])).as_fixed_arrays()
    (said,) = set(filled(opened.column("log", RULING)).values())
    assert said.startswith("✗ settings!A")
    assert "'seed'" in said
    assert opened.rows("▶ status") == opened.rows("▶ score") == [[said]]
    assert "'sede'" in opened.rows("▶ warnings", top=3)[0][1]


def test_a_complaint_from_xlwings_itself_is_shown_once(duel):
    opened = Opened(duel).as_fixed_arrays(instead="Could not activate Python COM server")
    assert opened.rows("▶ status") == [["Could not activate Python COM server"]]


def test_it_says_when_it_has_run_out_of_room(duel):
    def outgrow(book):
        type_row(book, 15, "99", None, None, "end", None, None, None, "yes")
        for row in range(4, 8):
            for column, value in enumerate([f"extra{row}", "North", None, "sentinel", "A"], 1):
                book["roster"].cell(row, column, value)

    opened = Opened(duel, outgrow)
    assert "jeongsan new" in opened.column("log", RULING)[15]
    assert "jeongsan new" in opened.rows("▶ status")[0][0]
    assert "jeongsan new" not in opened.rows("▶ score")[0][0]


def test_without_the_functions_it_points_to_the_first_tab_and_still_resolves(duel, tmp_path):
    load_workbook(duel).save(bare := tmp_path / "bare.xlsx")
    (saved,) = convert([bare], tmp_path / "saved")
    book = load_workbook(saved, data_only=True)
    assert "'▶ start'" in book["log"]["J2"].value
    assert trimmed(book["▶ status"].values) == [[book["log"]["J2"].value]]
    assert resolve(load_campaign(saved)).to_json() == resolve(campaign_of(**DUEL)).to_json()


def test_it_holds_the_installed_xlwings_macros_and_their_settings(duel):
    with zipfile.ZipFile(duel) as ours, zipfile.ZipFile(files("xlwings") / "quickstart_standalone.xlsm") as theirs:
        assert ours.read("xl/vbaProject.bin") == theirs.read("xl/vbaProject.bin")
        assert b"macroEnabled" in ours.read("[Content_Types].xml")
        assert b"vbaProject.bin" in ours.read("xl/_rels/workbook.xml.rels")
    book = load_workbook(duel)
    settings = dict(book["xlwings.conf"].values)
    assert settings["UDF MODULES"] == "jeongsan.excel"
    assert settings["ADD_WORKBOOK_TO_PYTHONPATH"] == "false"
    assert all(settings.values())
    assert [tab.sheet_properties.codeName for tab in book.worksheets[:2]] == ["Sheet1", "Sheet2"]


def test_making_it_leaves_no_archive_open_to_print_a_traceback_when_it_is_collected(made, monkeypatch):
    books = []
    monkeypatch.setattr(workbook, "load_workbook", lambda *a, **k: books.append(load_workbook(*a, **k)) or books[0])
    made(campaign_of(**DUEL))
    assert books[0].vba_archive.fp is None


def test_making_it_again_from_itself_repeats_nothing(duel, made):
    first, second = load_workbook(duel), load_workbook(made(load_campaign(duel, own_tabs=True)))
    assert second.sheetnames == first.sheetnames
    assert list(second["log"].values)[:4] == list(first["log"].values)[:4]


def test_text_that_looks_like_a_formula_or_markup_stays_text(made):
    name = '=1&"<b>"'
    path = made(campaign_of(settings=DUEL["settings"], roster='name,role,grade\n"=1&""<b>""",sentinel,A'))
    assert load_workbook(path, data_only=True)["▶ status"]["A3"].value == name
    assert Opened(path).rows("▶ status", top=3)[0][0] == name


def test_a_column_of_own_rules_that_is_added_by_hand_is_read(made):
    def add_a_skill(book):
        skills = book["skills"]
        skills["A2"], skills["C2"], skills["D2"] = "Bolt", "damage", 5
        free = skills.max_column + 1
        skills.cell(1, free).value, skills.cell(2, free).value = "requires", "hp < 10: Only when desperate."
        type_row(book, 5, "4", None, "Bom", "Bolt", None, None, "20", "yes")

    campaign = campaign_of(**DUEL | {"settings": DUEL["settings"] + "\nformat,2"})
    assert "Only when desperate." in Opened(made(campaign), add_a_skill).column("log", RULING)[5]

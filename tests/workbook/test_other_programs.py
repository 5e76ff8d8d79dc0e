"""A workbook as Excel, HanCell and other programs store it. Each file is put together here, from its XML."""

import re
from datetime import datetime, time
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest

from jeongsan import CampaignError, load_campaign, resolve, write_campaign
from jeongsan.tables.cells import Percentage
from jeongsan.workbook.reader import read_workbook
from tests.support.campaigns import write_folder

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MC = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
SETTINGS = [["key", "value"], ["system", "custom"], ["language", "en"], ["seed", "night"]]
ROSTER = [["name", "faction", "hp"], ["Ann", "North", "500"], ["Bo", "South", "500"]]
SKILLS = [["name", "effect", "amount"], ["Hit", "damage", "d100"]]
START = [["id", "actor", "action", "target", "value"], ["0", "", "battle", "Ann, Bo"]]
LOG = [*START, ["1", "Ann", "Hit", "Bo"], ["2", "Bo", "Hit", "Ann"]]


def relationships(*links):
    listed = (f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(links))
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(listed)}</Relationships>'


def parts_of(tabs, formats=(0,), styles="", book="", strings=()):
    """`tabs` has each tab's rows as XML. `formats` are the cell styles: a number format's id, or the XML of one."""
    sheets = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(tabs))
    formats = "".join(f'<xf numFmtId="{each}"/>' if isinstance(each, int) else each for each in formats)
    links = [("worksheet", f"sheet{n}.xml") for n in range(len(tabs))]
    return {
        "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": relationships(*links, ("styles", "styles.xml"), ("sharedStrings", "texts.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{sheets}</sheets>{book}</workbook>',
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}" {MC}>{styles}<cellXfs>{formats}</cellXfs></styleSheet>',
        "xl/texts.xml": f'<sst xmlns="{MAIN}">{"".join(f"<si>{each}</si>" for each in strings)}</sst>',
        **{
            f"xl/sheet{n}.xml": f'<worksheet xmlns="{MAIN}"><sheetData>{rows}</sheetData></worksheet>'
            for n, rows in enumerate(tabs.values())
        },
    }


@pytest.fixture
def saved(tmp_path):
    def save(parts):
        with ZipFile(path := tmp_path / "book.xlsx", "w") as file:
            for name, xml in parts.items():
                file.writestr(name, xml)
        return path

    return save


def texts(is_shared=True, **tables):
    """The parts of a workbook whose cells store exactly these texts."""
    strings = []

    def cell(text):
        strings.append(f'<t xml:space="preserve">{escape(text)}</t>')
        return (
            f'<c t="s"><v>{len(strings) - 1}</v></c>' if is_shared else f'<c t="inlineStr"><is>{strings[-1]}</is></c>'
        )

    tables = {"settings": SETTINGS, "roster": ROSTER, "skills": SKILLS, "log": LOG} | tables
    tabs = {name: "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) for name, rows in tables.items()}
    return parts_of(tabs, strings=strings)


def rolls(path):
    return [ruling.rolls for ruling in resolve(load_campaign(path)).rulings]


@pytest.mark.parametrize("is_shared", [True, False])
def test_a_windows_line_break_is_a_line_break(is_shared, saved):
    roster = [*ROSTER, ["Cy", "North_x000D_\n", "5"]]
    settings = [*SETTINGS, ["pasted_dice", "use"], ["format", "2"]]
    skills = [SKILLS[0], ["Hit", "damage", "d6_x000D_\n+ 1"]]
    log = [*START, ["1", "Ann", "[Hit/Bo]_x000D_\n(1D6) ＞ 4_x000d_\n"]]
    campaign = load_campaign(saved(texts(is_shared, settings=settings, roster=roster, skills=skills, log=log)))
    assert [each["faction"] for each in campaign.roster] == ["North", "South", "North"]
    assert campaign.log[1].dice == (4,)
    assert "495" in resolve(campaign).rulings[1].text


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("a_x005F_x000D_b", "a_x000D_b"),
        ("_xD83C__xDFB2_", "🎲"),
        ("_xCCB4_", "체"),
        ("_x00G0_ x005F_", "_x00G0_ x005F_"),
    ],
)
def test_escapes_are_read_once(stored, text, saved):
    assert read_workbook(saved(texts(log=[[stored]])))["log"] == [[text]]


@pytest.mark.parametrize(
    ("is_shared", "stored", "as_released"),
    [
        (True, "night_x000D_\n", "night_x000D_"),
        (False, "night_x000D_\n", "night_x000D_"),
        (True, "a_x005F_x0041_", "a_x0041_"),
        (False, "a_x005F_x0041_", "a_x005F_x0041_"),
        (False, "a_x0041_", "a_x0041_"),
    ],
)
@pytest.mark.parametrize("place", ["seed", "id", "adjust"])
def test_a_stored_seed_or_id_keeps_its_dice_and_so_does_a_copy(place, is_shared, stored, as_released, saved, tmp_path):
    def tables(text):
        if place == "seed":
            return {"settings": [*SETTINGS[:-1], ["seed", text]], "roster": ROSTER, "skills": SKILLS, "log": LOG}
        first = [text, *LOG[2][1:]] if place == "id" else ["9", "", "adjust", "", f"seed = {text}"]
        return {"settings": SETTINGS, "roster": ROSTER, "skills": SKILLS, "log": [*START, first, LOG[2]]}

    as_csv = {name: "\n".join(map(";".join, rows)) for name, rows in tables(as_released).items()}
    expected = rolls(write_folder(tmp_path, **as_csv))
    assert any(as_released in roll[:2] for each in expected for roll in each)
    path = saved(texts(is_shared, **tables(stored)))
    write_campaign(load_campaign(path), copy := tmp_path / "copy.xlsx")
    assert rolls(path) == rolls(copy) == expected


ROW = '<row r="1"><c r="A1" s="1"><v>1</v></c><c r="B1" s="2"><v>1</v></c><c r="C1" s="3"><v>46085.5</v></c></row>'
VALUES = [[1, Percentage(1), datetime(2026, 3, 4, 12)]]


@pytest.mark.parametrize("fallback", ['<mc:Fallback><xf numFmtId="0"/></mc:Fallback>', "<mc:Fallback/>", ""])
def test_a_style_that_hancell_wraps_counts_once(fallback, saved):
    choice = '<mc:Choice Requires="hs"><xf numFmtId="0"/></mc:Choice>'
    wrapped = f"<mc:AlternateContent>{choice}{fallback}</mc:AlternateContent>"
    assert read_workbook(saved(parts_of({"log": ROW}, [0, wrapped, 9, 22])))["log"] == VALUES


@pytest.mark.parametrize(
    "oddity",
    [
        {"styles": '<cellStyles><cellStyle xfId="0"/></cellStyles>'},
        {"styles": "<fills><fill/></fills>"},
        {"styles": "<fills><fill><patternFill><extLst/></patternFill></fill></fills>"},
        {"styles": '<fonts><font><family val="34"/></font></fonts>'},
        {"book": '<definedNames><definedName name="_xlnm.Print_Titles">#N/A</definedName></definedNames>'},
    ],
)
def test_nothing_that_holds_no_value_stops_a_read(oddity, saved):
    assert read_workbook(saved(parts_of({"log": ROW}, [0, 0, 9, 22], **oddity)))["log"] == VALUES


def strict(parts):
    purl = "http://purl.oclc.org/ooxml"
    return {
        name: xml.replace(MAIN, f"{purl}/spreadsheetml/main")
        .replace(LINKS, f"{purl}/officeDocument/relationships")
        .replace('s="3"><v>46085.5', 's="3" t="d"><v>2026-03-04T12:00:00')
        for name, xml in parts.items()
    }


def prefixed(parts):
    def with_prefix(xml):
        return re.sub(r"<(/?)(\w+[ />])", r"<\1x:\2", xml).replace(f'xmlns="{MAIN}"', f'xmlns:x="{MAIN}"')

    return {name: xml if name.endswith(".rels") else with_prefix(xml) for name, xml in parts.items()}


def styles_at(part, target):
    def move(parts):
        parts[part] = parts.pop("xl/styles.xml")
        return {name: xml.replace('"styles.xml"', f'"{target}"') for name, xml in parts.items()}

    return move


@pytest.mark.parametrize(
    "change",
    [
        strict,
        prefixed,
        styles_at("styles.xml", "/styles.xml"),
        styles_at("looks/my styles.xml", "../looks/my%20styles.xml"),
        styles_at("XL\\Styles.xml", "styles.xml"),
    ],
)
def test_another_dialect_or_layout_reads_alike(change, saved):
    assert read_workbook(saved(change(parts_of({"log": ROW}, [0, 0, 9, 22]))))["log"] == VALUES


@pytest.mark.parametrize("change", [dict, prefixed])
def test_a_cell_or_row_with_no_address_follows_the_one_before_even_an_empty_one(change, saved):
    rows = (
        '<row r="2"><c><v>1</v></c><c r="B2" s="0"/><c r="C2" s="0"/><c><v>80</v></c><c/><c><v>9</v></c></row>'
        '<row r="4"/><row r="5"><c r="A5" s="0"/></row><row><c r="B6"><v>2</v></c><extLst/></row>'
    )
    grid = read_workbook(saved(change(parts_of({"log": rows}))))["log"]
    assert grid == [[], [1, None, None, 80, None, 9], [], [], [], [None, 2]]


@pytest.mark.parametrize("number_format", [14, *range(27, 37), *range(50, 59)])
def test_a_number_that_became_a_date_is_refused_in_any_built_in_format(number_format, saved):
    parts = texts()
    parts["xl/styles.xml"] = parts_of({}, [0, number_format])["xl/styles.xml"]
    parts["xl/sheet1.xml"] = re.sub(
        r'<c t="s"><v>\d+</v></c>(?=</row></sh)', '<c s="1"><v>46085</v></c>', parts["xl/sheet1.xml"]
    )
    with pytest.raises(CampaignError, match="roster!C3: The spreadsheet turned this cell into a date"):
        load_campaign(saved(parts))


def test_a_time_in_a_korean_format_is_a_time(saved):
    parts = parts_of({"log": '<row><c s="1"><v>0.75</v></c></row>'}, [0, 32])
    assert read_workbook(saved(parts))["log"] == [[time(18)]]


def test_a_formatted_text_is_whole_and_has_no_phonetic_guide(saved):
    string = "<r><rPr><b/></rPr><t>서</t></r><r><t>하</t></r><rPh><t>seoha</t></rPh>"
    parts = parts_of({"log": '<row><c t="s"><v>0</v></c></row>'}, strings=[string])
    assert read_workbook(saved(parts))["log"] == [["서하"]]

"""Rows that are in a table without being one of its things."""

import pytest

from jeongsan import CampaignError, load_campaign
from jeongsan.engine.schema.kinds import Flag
from jeongsan.systems import NAMES
from jeongsan.tables import bundled
from jeongsan.tables.reader import read_campaign
from tests.support.campaigns import campaign_of, write_folder

SYSTEMS = list(map(str, NAMES.options))


def tabs_of(system):
    """The system's template, as a dict for each row."""
    template = bundled.template(system, "en")
    return template, {
        table: [dict(zip(typed.header, row, strict=False)) for row in typed.rows]
        for table, typed in template.typed.items()
    }


def read(tabs):
    grids = {}
    for table, rows in tabs.items():
        header = list(dict.fromkeys(key for row in rows for key in row))
        grids[table] = [header, *([row.get(key) for key in header] for row in rows)]
    return read_campaign(grids)


@pytest.mark.parametrize("unticked", [False, "FALSE", "no", "X"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_row_of_unticked_boxes_is_spare_in_every_table(system, unticked):
    template, tabs = tabs_of(system)
    for table, fields in template.system.tables.items():
        boxes = {field.key: unticked for field in fields if isinstance(field.kind, Flag)}
        tabs[table] = [*tabs.get(table, ()), {field.key: "-" for field in fields} | boxes]
    campaign = read(tabs)
    assert campaign.warnings == []
    for table in template.system.tables:
        assert getattr(campaign, table) == getattr(template, table)


def alshard(roster, log="action"):
    campaign = campaign_of(
        settings="key,value\nsystem,alshard\nlanguage,en", roster=f"name,faction,max_hp,hp\n{roster}", log=log
    )
    return [each["name"] for each in campaign.roster], [warning.say("en") for warning in campaign.warnings]


@pytest.mark.parametrize("label", ["Total", "TOTAL:", "합계", "합 계", "총 2명", "North total", "소계", "Grand Total"])
def test_a_total_is_skipped_with_a_warning(label):
    names, [warning] = alshard(f"A,N,30\nB,S,30\n{label},,60,#VALUE!")
    assert names == ["A", "B"]
    assert warning.startswith(f"roster!A4: '{label}' looks like a total")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_total_is_skipped_in_every_table(system):
    template, tabs = tabs_of(system)
    for table, fields in template.system.tables.items():
        tabs[table] = [*tabs.get(table, ()), {field.key: None for field in fields} | {fields[0].key: "합계", "n": 3}]
    campaign = read(tabs)
    assert sum("looks like a total" in each.say("en") for each in campaign.warnings) == len(template.system.tables)
    for table in template.system.tables:
        assert getattr(campaign, table) == getattr(template, table)


@pytest.mark.parametrize(
    ("row", "log"),
    [("Total,S,30", "action"), ("Total,,30", 'action,target\nbattle,"A, total"'), ("Total Eclipse,,30", "action")],
    ids=["with a faction", "in the log", "another name"],
)
def test_a_character_is_not_taken_for_a_total(row, log):
    assert alshard(f"A,N,30\n{row}", log) == (["A", row.split(",")[0]], [])


@pytest.mark.parametrize("rows", [",,50", ",,0", ",N,#N/A", ",,50,50\n,,60,60", ",,none yet\n,,none yet"])
def test_a_formula_filled_down_past_the_last_name_is_skipped_with_a_warning(rows):
    names, [warning] = alshard(f"A,N,30\n{rows}")
    assert names == ["A"]
    assert warning.startswith("roster!A3: Rows with no 'name' are skipped: 3")


def test_a_forgotten_name_is_still_an_error():
    with pytest.raises(CampaignError, match="roster!A3: 'name' can't be blank"):
        alshard("A,N,30\n,S,30,20")


@pytest.mark.parametrize(
    "roster",
    [
        "```csv\nname,faction\nAnn,North\nBo,South\n```\n",
        "```\r\nname,faction\r\nAnn,North\r\nBo,South\r\n``` \r\n\r\n",
        "```\nname,faction\nAnn,North\nBo,South```\n",
        "~~~\nname\tfaction\nAnn\tNorth\nBo\tSouth\n~~~",
        "name,faction\nAnn,North\n```\n```csv\nBo,South\n```",
        "| name | faction |\n|---|:---:|\n| Ann | North |\n| Bo | South |\n",
    ],
)
def test_the_marks_of_a_table_pasted_from_markdown_are_not_its_rows(tmp_path, roster):
    settings, zones = "key,value\nsystem,wizard", "```csv\nzone,row,col\n1,1,1\n```"
    campaign = load_campaign(write_folder(tmp_path, settings=settings, roster=roster, map=zones))
    assert [(row["name"], row["faction"]) for row in campaign.roster] == [("Ann", "North"), ("Bo", "South")]
    assert [row["zone"] for row in campaign.map] == ["1"]


def test_fenced_settings_are_read():
    assert campaign_of(settings="```csv\nkey,value\nsystem,wizard\n```", roster="name,faction\nAnn,N\nBo,S").roster

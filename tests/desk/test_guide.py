"""The organiser's guide can be followed on the desk, in both languages."""

import re
from uuid import uuid4

import pytest

from jeongsan.engine.schema import terms
from tests.support.campaigns import ROOT
from tests.support.guide import PAGES, Guide
from tests.support.spreadsheets import type_into

pytestmark = pytest.mark.parametrize("language", PAGES)


def test_the_guides_cells_and_messages_give_the_rulings_that_it_prints(language, desk, client, documents):
    def post(path, **body):
        response = client.post(f"/api/{path}", json={"ticket": uuid4().hex} | body)
        assert response.status_code == 200, response.json
        return response.json

    def edit(table, name, header, value):
        type_into(workbook, table.say(language), name, header, value)
        desk.campaign.refresh()

    guide, workbook = Guide(language), documents / "Moon" / "Moon.xlsx"
    post("start/new", game="custom", language=language, name="Moon", folder=str(documents))
    guide.write_rules(workbook)
    desk.campaign.refresh()
    checks = client.get("/api/rules/checks").json
    assert (checks["problems"]["first"], checks["warnings"]["first"]) == ([], [])

    rin, kai, mio = guide.names
    post("tonight/order", cells={"action": "battle", "target": f"{rin}, {kai}"})
    rows = [post("tonight/send", cells=cells)["row"] for cells in guide.messages()]
    assert [row["status"] for row in rows] == ["ok"] * 3
    assert [each["clipboard"] for each in rows[1]["messages"]] == [guide.examples["ruling"]]
    post("tonight/mark", keys=client.get("/api/tonight/now").json["unsent"]["keys"], isSent=True)

    edit(terms.ROSTER, rin, guide.stat, 8)
    (_, potion), _, (price, _), _ = guide.records("items")[0].items()
    edit(terms.ITEMS, potion, price, 40)
    [typo] = (each for each in client.get("/api/rules/edits").json["listed"] if rin in each["what"])
    assert post("rules/backdate", numbers=[typo["number"]], undo=False, preview=False)["changeCount"] == 2
    _, wards = client.get("/api/tonight/now").json["unsent"]["rows"]
    assert guide.examples["backdated"] in wards["messages"][0]["clipboard"]

    post("tonight/order", cells={"action": "adjust", "target": "everyone", "value": "hp +10%"})
    with desk.campaign.settled() as result:
        state = {name: result.game.describe(each) for name, each in result.game.characters.items()}
    assert (state[kai]["hp"], state[mio]["money"]) == (15 + 3, 50 - 30)


def test_what_the_guide_puts_in_bold_is_a_label_of_the_desk(language):
    source = ROOT / "src" / "jeongsan"
    files = [*source.glob("desk/**/*.js"), *source.glob("desk/screens/**/*.py")]
    labels = {label for file in files for label in re.findall(r'"([^"\n]+)"', file.read_text(encoding="utf-8"))}
    labels |= {verb.say(language).capitalize() for verb in (terms.ADJUST, terms.END)}
    assert set(re.findall(r"\*\*(.+?)\*\*", Guide(language).text)) - labels == set()

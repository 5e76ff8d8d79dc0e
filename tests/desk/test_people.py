import re

import pytest
from playwright.sync_api import expect

from tests.support.campaigns import write_folder
from tests.support.editing import add_rows, retype

ODD = "<b>Bo & #1?"


def test_people_are_found_and_their_money_is_traced_as_the_campaign_goes_on(tmp_path, desk, url, new_page):
    folder = write_folder(
        tmp_path / "shop",
        settings="key,value\nsystem,custom\nlanguage,en\nformat,3\npurse,personal\n",
        roster=f"name,faction,class,money,items,npc\nAnn,North,Knight,0,Key,\n{ODD},North,Mage,100,,\nOgre,Lair,,0,,yes\n",
        skills="name,effect,amount\nHit,damage,3\n",
        items="name,effect,amount,price,secret\nPotion,heal,5,2,\nKey,,,,yes\n",
        log="id,actor,action,target\n",
    )
    add_rows(folder, *(f"{number},{ODD},buy,Potion" for number in range(1, 21)))
    desk.open(str(folder))
    page = new_page(locale="en-US")
    page.goto(f"{url}#people")
    expect(page.locator(".person h3")).to_have_text(["Ann", ODD, "Ogre"])
    expect(page.locator(".person.secret")).to_contain_text("NPC")
    expect(page.locator(".chip.secret")).to_have_text("Secret: Key")
    page.get_by_label("Grouping").select_option("class")
    expect(page.locator(".group h2")).to_contain_text(["Knight", "Mage", "No class"])

    search = page.get_by_role("searchbox")
    search.fill("potion")
    retype(folder / "roster.csv", "Mage,100", "Mage,130")
    expect(page.locator(".person .facts b")).to_have_text(["90"])
    expect(search).to_be_focused()

    page.get_by_role("link", name=ODD).click()
    expect(page.locator(".totals tbody tr").first.locator("td")).to_have_text(["money", "100", "30", "40", "90"])
    expect(page.locator(".changes li").first).to_contain_text("A table was edited")
    page.get_by_role("button", name="Older").click()
    expect(page.locator(".changes li").last).to_contain_text("At the start")
    page.get_by_role("button", name="Potion").click()
    expect(page.locator(".changes .effect small")).to_have_text([f"→ {count}" for count in range(20, 0, -1)])
    page.get_by_role("link", name="Everyone").click()
    expect(search).to_have_value("potion")


@pytest.mark.parametrize("sample", ["wizard", "chess", "sentinel", "alshard", "gauge", "custom-conquest"])
def test_everyone_is_shown_in_every_system(sample, open_sample, desk, client):
    open_sample(sample)
    with desk.campaign.settled() as result:
        described = result.to_json()["characters"]
    people = client.get("/api/people/").json["people"]
    shown = {each["name"]: (each["bars"][0]["value"], each["money"] and each["money"]["amount"]) for each in people}
    assert shown == {name: (each["hp"], each.get("money")) for name, each in described.items()}


def test_somebody_retired_keeps_what_they_had(tmp_path, desk, client):
    folder = write_folder(
        tmp_path / "left",
        settings="key,value\nsystem,custom\nlanguage,en\nformat,3\npurse,personal\nstats,atk\n",
        roster="name,faction,class,money,atk\nAnn,North,Knight,7,1\nBo,South,,0,1\nCy,South,,9,1\n",
        skills="name,effect,amount\nHit,damage,3\n",
        log="id,actor,action,target\n1,,retire,Ann\n2,,enrol,Cy\n",
    )
    desk.open(str(folder))
    ann = client.get("/api/people/").json["people"][0]
    assert (ann["isOut"], ann["status"], ann["class"], ann["money"]["amount"]) == (True, ["retired"], "Knight", 7)
    (start,) = client.get("/api/people/history?name=Cy").json["listed"]
    assert (start["cause"], start["row"], start["amount"]) == ("start", 3, 9)
    assert client.get("/api/people/history?name=Nobody").json["listed"] == []


def test_a_ledger_plays_only_new_rows_and_is_the_same_as_one_traced_afresh(tmp_path, desk, client, monkeypatch):
    folder = write_folder(
        tmp_path / "long",
        settings="key,value\nsystem,custom\nlanguage,en\nformat,3\npurse,personal\n",
        roster="name,faction,money\nAnn,North,50\nBo,South,0\n",
        skills="name,effect,amount\nHit,damage,3\n",
        log="id,actor,action,target,value\n1,Ann,give,Bo,1\n",
    )
    desk.open(str(folder))

    def balances():
        desk.campaign.refresh()
        return [each["balance"] for each in client.get("/api/people/history?name=Ann").json["listed"]]

    assert balances() == [49, 50]
    with monkeypatch.context() as patch:
        patch.setattr("jeongsan.reports.holdings.Replay", None)
        add_rows(folder, "2,Ann,give,Bo,2")
        assert balances() == [47, 49, 50]
    retype(folder / "log.csv", "Bo,1", "Bo,10")
    assert balances() == [38, 40, 50]
    for money in (60, 65):
        retype(folder / "roster.csv", re.search(r"North,\d+", (folder / "roster.csv").read_text())[0], f"North,{money}")
        assert balances() == [money - 12, 38, 40, 50]
    add_rows(folder, "3,,enrol,Ann,")
    assert balances()[0] == 65

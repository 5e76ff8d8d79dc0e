"""Trying a fight on the Rules screen. tests/fight has the screen's own tests."""

from playwright.sync_api import expect

from tests.support.campaigns import write_folder

SETTINGS = "key,value\nsystem,custom\nlanguage,en\nseed,s\n"
ROSTER = "name,faction,npc,max_hp\nAnn,North,,30\nOgre,Lair,yes,90\n"
SKILLS = "name,effect,amount,secret,reactions\nHit,damage,d6 + {bonus},,none\nNova,damage,40,yes,none\n"


def test_a_fight_is_tried_from_the_keyboard_with_secrets_and_follows_a_save(desk, url, new_page, tmp_path):
    folder = write_folder(tmp_path / "game", settings=SETTINGS, roster=ROSTER, skills=SKILLS.format(bonus=1))
    desk.open(str(folder))
    page = new_page(locale="en-US")
    page.goto(f"{url}#rules/fight")
    for place, name in enumerate(["Ann", "Ogre"]):
        page.locator(".fight-add select").nth(place).select_option(name)
    page.get_by_role("button", name="Start the fight").press("Enter")
    expect(page.locator(".fight-choices button")).to_have_text(["Hit", "Novasecret", "pass"])
    expect(page.locator(".fight-marks")).to_contain_text("Staff only")

    for key in ("Tab", "Tab", "Enter"):  # past "Type it"
        page.keyboard.press(key)
    expect(page.get_by_label("amount d6")).to_be_focused()
    page.keyboard.type("4\n")
    hp = page.locator(".fight-name + .pool b")
    expect(hp).to_have_text(["30", "85"])

    write_folder(folder, skills=SKILLS.format(bonus="oops"))
    expect(page.get_by_text("The tables can't be read just now")).to_be_visible()
    expect(hp.first).to_be_hidden()
    write_folder(folder, skills=SKILLS.format(bonus=10))
    expect(hp.first).to_be_visible()
    expect(hp).to_have_text(["30", "76"])
    page.reload()
    expect(hp).to_have_text(["30", "76"])
    page.get_by_role("button", name="Undo").click()
    expect(hp).to_have_text(["30", "90"])
    with desk.campaign.settled() as result:
        assert not result.rulings

"""The header and the banners round every screen."""

import re
import threading

from playwright.sync_api import expect

from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.desk import Desk


def test_the_switches_outlast_the_desk_and_a_page_says_when_it_has_stopped(desk, url, new_page):
    page = new_page(width=390)
    page.goto(url + "#people")
    expect(page.get_by_text("열려 있는 커뮤가 없습니다")).to_be_visible()
    page.get_by_role("button", name="English").press("Enter")
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("link", name="Go to Start").press("Enter")
    expect(page.locator("nav a[aria-current]")).to_have_text("Start")

    other = page.context.new_page()
    other.goto(url)
    other.get_by_role("button", name="Quit").click()
    other.get_by_role("dialog").get_by_role("button", name="Quit").click()
    expect(other.get_by_text("The desk is closed")).to_be_visible()
    expect(page.locator("#alerts")).to_contain_text("The desk has stopped")

    later = DeskServer(Desk(desk.home))
    threading.Thread(target=later.run, daemon=True).start()
    try:
        page.goto(later.url)
        expect(page.locator("nav a[aria-current]")).to_have_text("Start")
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    finally:
        later.close()


def test_a_tab_stays_with_its_campaign_and_a_broken_one_points_to_rules(open_sample, desk, url, new_page):
    duel = open_sample("custom-duel")
    page = new_page()
    page.goto(url)
    name, alerts = page.locator("#top .campaign"), page.locator("#alerts")
    expect(page.locator("nav a[aria-current]")).to_have_text("진행")

    open_sample("custom-raid")
    expect(alerts).to_contain_text("다른 탭에서 연 커뮤: custom-raid")
    expect(name).to_have_text("custom-duel")
    refusal = page.evaluate("import('./static/api.js').then(api => api.get('connect/settings')).catch(e => e.message)")
    assert "아무것도 처리하지 않았습니다" in refusal
    alerts.get_by_role("button", name="다시 열기").click()
    expect(alerts).to_be_empty()
    assert desk.campaign.name == "custom-duel"

    with (duel / "settings.csv").open("a", encoding="utf-8") as settings:
        settings.write("blank_dice,<b>maybe</b>\n")
    expect(alerts).to_contain_text(re.compile("읽을 수 없습니다.*settings!B.*<b>maybe</b>", re.DOTALL))
    alerts.get_by_role("button", name="규칙에서 보기").click()
    expect(page.locator("nav a[aria-current]")).to_have_text("규칙")

    desk.open(str(duel.with_name("custom-raid")))
    alerts.get_by_role("button", name="‘custom-raid’ 보기").click()
    expect(name).to_have_text("custom-raid")

"""The Tonight screen, in a browser."""

import re
import threading

import pytest
from playwright.sync_api import expect

from jeongsan import load_campaign
from jeongsan.desk.access.server import DeskServer
from jeongsan.desk.desk import Desk
from jeongsan.tables.bundled import template
from jeongsan.workbook.files import write_campaign
from jeongsan.workbook.live_files import bots_lock
from tests.support.campaigns import write_folder
from tests.support.night import BOSS


@pytest.fixture
def show_night(open_night, url, new_page):
    """Opens a night on the desk, and gives a page that shows it."""

    def show_night(system="wizard", **options):
        open_night(system)
        page = new_page(**options)
        page.goto(url)
        expect(page.get_by_label("메시지", exact=True)).to_be_focused()
        return page

    return show_night


@pytest.fixture
def rows(tmp_path):
    return lambda: list(load_campaign(tmp_path / "night").log)


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def relay(page, sender, message):
    """By the keyboard alone."""
    page.evaluate("text => navigator.clipboard.writeText(text)", message)
    page.keyboard.press("ControlOrMeta+v")
    page.keyboard.press("Enter")
    page.keyboard.type(sender)
    page.keyboard.press("Enter")


def test_messages_are_relayed_by_keyboard_beside_a_chat_and_another_tab_agrees(show_night, new_page, url, rows):
    page, other = show_night(width=390), new_page()
    other.goto(url)
    latest, before = page.locator(".latest"), len(rows())

    relay(page, "ㄹㅇ", "<b>방패</b>를 든다.\n[방어]")
    expect(latest).to_contain_text("로완이 방어합니다")
    expect(other.locator(".outbox")).to_contain_text("로완이 방어합니다")
    assert [(row.actor, row.action) for row in rows()[before - 1 : -1]] == [("로완", "<b>방패</b>를 든다.\n[방어]")]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(latest.locator(".message .badge.secret")).to_have_text("비공개")

    button(latest, "복사").dblclick()
    expect(other.locator(".outbox")).to_contain_text("보낼 메시지가 없습니다")
    mentions, text = clipboard(page).split("\n")[:2]
    assert sorted(mentions.split()) == ["@adel_v", "@kai_b", "@morgan_b", "@rowan_v"]
    assert text.startswith("로완이 방어합니다")
    latest.get_by_label("보냄").click()
    expect(button(other, "복사")).to_have_count(1)

    relay(page, "@gwen", "[공걱/아델]")
    expect(latest).to_contain_text("거부")
    page.keyboard.press("Alt+c")  # the oldest
    expect(other.locator(".outbox")).not_to_contain_text("로완이 방어합니다")
    assert "로완이 방어합니다" in clipboard(page)
    button(other, "모두 보냄 처리").click()
    expect(latest.get_by_label("보냄")).to_be_checked()
    button(other, "되돌리기").click()
    expect(latest.get_by_label("보냄")).not_to_be_checked()

    relay(page, "필리", "임무를 마쳤다! [미션/성공]")
    expect(page.get_by_role("dialog")).to_contain_text("총괄이 정하는 값")
    page.keyboard.press("Enter")  # one Enter too many plays nothing
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(rows()) == before + 2
    button(page, "판정").click()
    button(page, "그대로 처리").click()
    expect(latest).to_contain_text("오필리아")


def test_a_sender_is_found_by_any_few_letters_and_composing_sends_nothing(show_night, rows):
    page = show_night()
    sender, before = page.get_by_role("combobox", name="보낸 사람"), len(rows())
    for typed, names in {
        "ㅎㄴ": ["하늘", "한나"],
        "한": ["하늘", "한나"],  # on the way to either
        "뎀": ["데미안"],
        "실ㅂ": ["실비아"],
        "싧": ["실비아"],
        "ㄹ": ["로완", "루카스", "레이븐"],  # those who are due come first
        "@HECT": ["헥터"],
        "ㅊㄱ": ["총괄"],
    }.items():
        sender.fill(typed)
        assert page.locator("#senders b").all_inner_texts()[: len(names)] == names, typed

    sender.fill("")
    page.keyboard.type("ㅇㄷ,ㄹㅇ")
    page.keyboard.press("Tab")
    expect(sender).to_have_value("아델, 로완")
    sender.fill("ㅎㄴ")
    page.get_by_role("option", name="한나").click()
    expect(sender).to_have_value("한나")

    page.get_by_label("메시지", exact=True).fill("[상태]")
    sender.fill("")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "헥", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.press("Enter")
    keyboard.send("Input.insertText", {"text": "헥"})
    expect(sender).to_have_value("헥")
    page.get_by_text("보낸 시각·다이스").click()
    page.get_by_label("보낸 시각 (22:05)").fill("아까")
    button(page, "판정").click()
    expect(page.locator(".composer").get_by_role("alert")).to_contain_text("시각을 읽을 수 없습니다")
    assert len(rows()) == before
    page.get_by_label("보낸 시각 (22:05)").fill("")
    button(page, "판정").dblclick()
    expect(page.locator(".latest")).to_contain_text("헥터")
    assert len(rows()) == before + 1


def test_a_message_whose_answer_was_lost_is_kept_and_played_once(show_night, desk, new_page, rows):
    page = show_night()
    before = len(rows())
    page.route("**/tonight/send", lambda route: (route.fetch(), route.abort()))
    relay(page, "로완", "[방어]")
    expect(page.locator(".composer").get_by_role("alert")).to_contain_text("응답하지 않습니다")
    page.reload()
    expect(page.get_by_label("메시지", exact=True)).to_have_value("[방어]")

    place, restarted = desk.campaign.place, Desk(desk.home)
    page.close()
    desk.close()
    restarted.open(place)
    server = DeskServer(restarted)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        page = new_page()
        page.goto(server.url)
        expect(page.get_by_role("combobox", name="보낸 사람")).to_have_value("로완")
        expect(page.locator(".outbox")).to_contain_text("로완이 방어합니다")
        button(page, "판정").click()
        expect(page.locator(".latest")).to_contain_text("로완이 방어합니다")
        assert len(rows()) == before + 1
    finally:
        server.close()
        restarted.close()


def test_battles_are_watched_and_run_by_forms_and_timers(show_night, open_night, rows):
    page = show_night("custom")
    battles, dialog, orders = page.locator(".battle"), page.get_by_role("dialog"), page.locator(".orders")
    clock = battles.first.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"0:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())
    expect(battles.filter(has_text="총괄 전용")).to_have_count(5)  # runners don't see one another's cooldowns

    button(page, "타이머 멈춤").click()
    expect(clock).to_contain_class("paused")
    button(page, "시간을 다시 주고 계속").click()
    expect(clock).not_to_contain_class("paused")
    open_night.seconds += 70
    expect(page.locator(".outbox")).to_contain_text("제한 시간이 지나 아델의 차례가 넘어갑니다")

    button(orders, "조정").click()
    button(dialog, "루카스").click()
    expect(dialog).to_contain_text("지금 값: 70")
    dialog.get_by_label("값", exact=True).fill("-25")
    page.keyboard.press("Enter")
    expect(page.locator(".fighter", has_text="루카스")).to_contain_text("45 / 70")

    before = len(rows())
    button(page, "전투 열기").click()
    button(dialog, "그웬").click()
    button(dialog, "도윤").click()
    button(dialog, "전투 열기").click()
    expect(dialog.get_by_role("alert")).to_contain_text("진영")
    expect(dialog.get_by_label("대상")).to_have_value("그웬, 도윤")
    assert len(rows()) == before
    button(dialog, "취소").click()

    button(battles.filter(has_text=BOSS), "종료").click()
    button(dialog, "종료").click()
    expect(battles).to_have_count(4)
    for order, news in (("하차", "도윤이 하차했습니다"), ("합류", "도윤이 합류했습니다")):
        button(orders, order).click()
        button(dialog, "도윤").click()
        button(dialog, order).click()
        expect(page.locator(".latest")).to_contain_text(news)
    button(orders, "엔딩").click()
    button(dialog, "엔딩").click()
    button(page, "그대로 처리").click()
    expect(page.locator(".notices")).to_contain_text("커뮤가 끝났습니다")


def test_fighters_stay_in_the_order_picked_and_a_large_hp_leaves_room_for_a_name(desk, url, new_page, tmp_path):
    tables = {"settings": "key,value\nsystem,custom\nformat,3\nseed,1", "skills": "name,effect,amount\nHit,damage,1"}
    desk.open(str(write_folder(tmp_path / "odd", roster='name,max_hp\nAnn,1200000\n"Mary, Queen",9\nBo,9', **tables)))
    page = new_page(width=390)
    page.goto(url)
    page.locator(".empty button").click()
    dialog = page.get_by_role("dialog")
    for name in ("Ann", "Mary, Queen", "Bo"):
        button(dialog, name).click()
    expect(dialog.get_by_label("대상")).to_have_value("Ann, Mary, Queen, Bo")
    button(dialog, "전투 열기").click()
    expect(page.locator(".latest")).to_be_visible()
    page.locator(".tabs button").nth(1).click()
    assert page.locator(".fighter.due .who", has_text="Ann").bounding_box()["height"] < 30


def test_what_was_chosen_to_adjust_outlasts_a_change_of_target(show_night):
    page = show_night()
    dialog = page.get_by_role("dialog")
    button(page, "조정").click()
    button(dialog, "한나").click()
    expect(dialog).to_contain_text("지금 값: 50")
    dialog.get_by_label("항목").select_option("갈레온")
    dialog.get_by_label("방식").select_option("+")
    dialog.get_by_label("값", exact=True).fill("30")
    button(dialog, "한나").click()
    expect(dialog.get_by_label("항목")).to_have_value("")
    button(dialog, "도윤").click()
    expect(dialog).to_contain_text("지금 값: 2810")
    button(dialog, "조정").click()
    expect(page.locator(".latest")).to_contain_text("2810 → 2840")


def test_an_organiser_who_comes_back_late_is_asked_for_the_times_and_then_goes_on(show_night, open_night):
    page = show_night()
    open_night.seconds += 1200
    page.reload()
    expect(page.locator(".notices")).to_contain_text("2026-03-14 22:40부터 타이머가 밀려")
    assert page.evaluate("document.documentElement.scrollHeight") == 800
    page.get_by_label("보낸 시각 (22:05)").fill("22:40")
    page.get_by_label("메시지", exact=True).focus()
    relay(page, "로완", "[방어]")
    expect(page.locator(".latest")).to_contain_text("로완이 방어합니다")
    button(page, "시간을 다시 주고 계속").click()
    expect(page.get_by_role("timer").filter(has_text="시간 초과")).to_have_count(0)
    expect(page.locator(".outbox")).not_to_contain_text("넘어갑니다")


def test_the_log_is_searched_and_changed_with_each_effect_shown_first(show_night, rows):
    page = show_night("chess")
    log, dialog, before = page.locator(".log"), page.get_by_role("dialog"), rows()

    def act_on_the_oldest(search, action):
        log.get_by_label("기록 검색").fill(search)
        expect(log.locator("summary")).to_have_count(sum(search in f"{row.action} {row.target}" for row in rows()))
        oldest = log.locator("details").last
        expect(oldest).to_contain_text(search)
        if oldest.get_attribute("open") is None:
            oldest.locator("summary").click()
        button(oldest, action).click()

    expect(log.locator("summary")).to_have_count(20)
    button(log, "이전 →").click()
    expect(log.locator("summary").first).not_to_contain_text("확정 대기")
    button(log, "확정 대기 1").click()
    expect(log.locator("summary")).to_have_count(1)
    log.locator("summary").click()
    button(log, "확정").click()
    button(dialog, "확정").click()
    expect(page.locator(".outbox")).to_contain_text("@doyun_b")
    log.get_by_label("보여 줄 행").select_option("")

    act_on_the_oldest("아델, 카이", "앞에 끼워 넣기")
    dialog.get_by_label("행동").fill("[조정/카이/hp = 77]")
    button(dialog, "바뀌는 판정 보기").dblclick()
    expect(dialog.locator(".ruling-changes")).to_contain_text("77")
    expect(dialog).to_contain_text("총괄 전용")
    assert len(rows()) == len(before)
    button(dialog, "앞에 끼워 넣기").click()
    expect(page.locator(".outbox .message", has_text="정정(").first).to_contain_text("@kai_b")

    act_on_the_oldest("hp = 77", "고치기")
    dialog.get_by_label("행동").fill("[조정/카이/hp = 77; 최대_HP = 88]")
    button(dialog, "바뀌는 판정 보기").click()
    button(dialog, "고치기").click()
    expect(page.locator(".fighter", has_text="카이")).to_contain_text("/ 88")

    act_on_the_oldest("hp = 77", "삭제")
    button(dialog, "삭제").click()
    expect(page.locator(".outbox .message")).to_have_count(1)  # all is as it was told, but for 도윤's
    assert [row.action for row in rows()] == [row.action for row in before]


def test_rows_that_an_older_copy_wiped_are_put_back_and_a_bot_takes_over(show_night, tmp_path, rows):
    page, log = show_night("chess"), tmp_path / "night" / "log.csv"
    older = log.read_bytes()
    relay(page, "그웬", "[도움말]")
    expect(page.locator(".latest")).to_contain_text("@gwen_b")
    log.write_bytes(older)
    button(page, "되살리기").click()
    expect(page.locator(".outbox")).to_have_text(re.compile("보낼 메시지 1"))
    assert rows()[-2].action == "[도움말]"

    button(page, "모두 보냄 처리").click()
    with bots_lock(log.parent):
        expect(page.locator(".outbox")).to_contain_text("봇이 메시지를 전달하고 있어")
        relay(page, "도윤", "[도움말]")
        expect(page.locator(".latest")).to_contain_text("@doyun_b")
        expect(page.locator(".latest").get_by_label("보냄")).to_be_checked()


def test_a_newcomer_goes_from_a_workbook_to_a_first_ruling_by_clicks_alone(desk, url, new_page, tmp_path):
    write_campaign(template("custom", "en"), book := tmp_path / "mine.xlsx")
    saved = book.read_bytes()
    desk.open(str(book))
    page = new_page(locale="en-US")
    page.goto(url)
    expect(page.locator(".notices")).to_contain_text("can't be changed here")
    expect(page.locator(".composer")).to_be_hidden()
    button(page, "Make a folder of it").click()

    expect(page.locator(".notices")).to_contain_text("Get a first ruling")
    page.locator(".empty button").click()
    for side in (0, 1):
        page.locator(".targets .row").nth(side).locator("button").click()
    button(page.get_by_role("dialog"), "Open a battle").click()
    expect(page.locator(".suggestions button")).to_have_count(1)
    page.locator(".suggestions button").click()
    button(page, "Attack").click()
    button(page, "Settle").click()
    expect(page.locator(".latest")).to_contain_text("'s Attack →")
    assert (len(load_campaign(tmp_path / "mine").log), book.read_bytes()) == (2, saved)

"""The Tonight screen's routes. `test_tonight_page.py` has the page itself."""

import csv
import re
from uuid import uuid4

import pytest

from jeongsan import limits
from jeongsan.workbook.files import write_campaign
from tests.support.campaigns import campaign_of, write_folder
from tests.support.night import BOSS, RUNNERS, SYSTEMS


class Tonight:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder

    def get(self, path, **query):
        response = self.client.get(f"/api/tonight/{path}", query_string=query)
        assert response.status_code == 200, response.json
        return response.json

    def post(self, path, **body):
        return self.client.post(f"/api/tonight/{path}", json={"ticket": uuid4().hex} | body).json

    def send(self, actor, action, **more):
        return self.post("send", cells={"actor": actor, "action": action} | more.pop("cells", {}), **more)

    def order(self, action, target="", value="", **more):
        return self.post("order", cells={"action": action, "target": target, "value": value}, **more)

    def count(self):
        with (self.folder / "log.csv").open(encoding="utf-8-sig", newline="") as file:
            return len(list(csv.DictReader(file)))

    def fighter(self, name):
        sides = (side for battle in self.get("now")["battles"] for side in battle["sides"])
        return next(each for side in sides for each in side["fighters"] if each["name"] == name)


@pytest.fixture
def night(open_night, client):
    return lambda system="wizard": Tonight(client, open_night(system))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_night_is_run_in_any_system_from_what_the_screen_offers(night, system):
    tonight = night(system)
    now = tonight.get("now")
    assert (len(now["battles"]), now["pendingCount"], now["unsent"]["keys"]) == (5, 1, [])

    due = next(each["name"] for each in now["people"] if each["isDue"])
    options = tonight.get("options", actor=due)["options"]
    option = next(each for each in options if each["action"] in ("공격", "방어", "피해"))
    command = "/".join([option["action"], *(choices[0] for choices in option["parts"])])
    row = tonight.send(due, f"달려든다.\n[{command}]")["row"]
    assert row["status"] == "ok"
    assert any(f"@{RUNNERS[due]}" in each["clipboard"] for each in row["messages"])
    assert tonight.get("now")["unsent"]["keys"] == [each["key"] for each in row["messages"]]

    for order in now["orders"]:
        assert tonight.get("targets", verb=order["key"])["groups"]
    hp = tonight.get("fields", target="세실")["fields"][0]
    assert tonight.order("조정", "세실", f"{hp['word']} = 7")["row"]["status"] == "ok"
    assert tonight.fighter("세실")["pools"][0]["value"] == 7

    assert tonight.order("종료", tonight.get("targets", verb="end")["groups"][0]["choices"][0]["name"])["row"]
    free = [group["choices"][-1]["name"] for group in tonight.get("targets", verb="battle")["groups"]]
    assert tonight.order("하차", "그웬")["row"]["status"] == "ok"
    assert "그웬" in [each["name"] for each in tonight.get("targets", verb="enrol")["groups"][0]["choices"]]
    assert tonight.order("합류", "그웬")["row"]["status"] == "ok"
    if system not in ("wizard", "chess"):  # there, fighters must share a zone
        assert tonight.order("전투", ", ".join(free))["row"]["status"] == "ok"
        assert len(tonight.get("now")["battles"]) == 5


@pytest.mark.parametrize(
    ("system", "message", "value"),
    [
        ("wizard", "해냈습니다! [미션/성공]", "성공"),
        ("chess", "[조사//상세]", "상세"),
        ("alshard", "[공격/카이/+20]", "+20"),
        ("gauge", "［공격／카이／4］", "4"),
    ],
)
def test_a_value_that_is_the_organisers_is_played_only_once_confirmed(night, system, message, value):
    tonight = night(system)
    before = tonight.count()
    [caution] = tonight.send("아델", message)["question"]["cautions"]
    assert f"'{value}'" in caution
    assert tonight.count() == before
    assert tonight.send("아델", message, isConfirmed=True)["row"]


def test_an_order_in_a_runners_message_is_refused(night):
    tonight = night()
    hp = tonight.fighter("카이")["pools"][0]["value"]
    for sender in ("아델", ""):
        assert tonight.send(sender, "이겼다! [조정/카이/hp = 0]")["row"]["status"] == "refused"
    assert tonight.fighter("카이")["pools"][0]["value"] == hp


def test_dice_in_a_runners_message_are_asked_about_and_a_bosss_are_not(night):
    tonight = night("custom")
    assert tonight.send("아델", "[공격/카이] 다이스 6")["question"]["withoutDice"] == "[공격/카이]"
    assert tonight.send("아델", "[공격/카이] 다이스 6", trustsDice=True)["row"]
    assert tonight.send(BOSS, "[공격/하늘] 다이스 6")["row"]


def test_a_message_that_came_in_time_goes_above_the_tick_once_its_effect_is_seen(night, open_night, desk):
    tonight = night()
    open_night.seconds += 70
    desk.campaign.keep_up()
    [timed_out] = tonight.get("now")["unsent"]["rows"]
    assert "로완의 차례가 넘어갑니다" in timed_out["text"]
    in_time = {"cells": {"time": "22:40", "dice": "6"}}
    assert tonight.send("로완", "[방어]", **in_time)["question"]["changes"][0]["before"] == timed_out["line"]
    row = tonight.send("로완", "[방어]", isConfirmed=True, **in_time)["row"]
    assert (row["status"], row["dice"], row["number"]) == ("ok", "6", timed_out["number"])


def test_while_timers_wait_a_message_that_would_be_too_late_is_asked_about(night, open_night):
    tonight = night()
    open_night.seconds += 1200
    assert "제한 시간이 지나" in tonight.send("로완", "[방어]", cells={"time": "22:50"})["question"]["cautions"][0]
    assert tonight.send("로완", "[방어]")["row"]["status"] == "ok"


def test_going_on_after_the_hours_have_closed_first_shows_the_battles_that_end(night, open_night):
    tonight = night()
    open_night.seconds += 12 * 3600
    before, question = tonight.count(), tonight.post("resume", extend=True)["question"]
    assert question["cautions"] == ["전투 시간이 마감됩니다.", "전투 5개가 끝납니다."]
    assert "16번 구역의 전투가 끝났습니다" in question["ruling"]
    assert (tonight.count(), len(tonight.get("now")["battles"])) == (before, 5)
    tonight.post("resume", extend=True, isConfirmed=True)
    assert (tonight.count(), tonight.get("now")["battles"]) == (before + 1, [])


def test_a_workbook_keeps_its_unsent_messages_when_it_becomes_a_folder(desk, client, tmp_path):
    tables = {"settings": "key,value\nsystem,wizard\nformat,3\nseed,1", "roster": "name,faction\nAnn,a\nBob,b"}
    book, log = tmp_path / "mine.xlsx", "actor,action\nAnn,status"
    write_campaign(campaign_of(**tables, log=log), book)
    desk.open(str(book))
    book.unlink()
    write_campaign(campaign_of(**tables, log=f"{log}\nBob,status"), book)
    desk.campaign.refresh()
    tonight = Tonight(client, None)
    for is_a_folder in (False, True):
        now = tonight.get("now")
        assert (now["canChangeLog"], [row["actor"] for row in now["unsent"]["rows"]]) == (is_a_folder, ["Bob"])
        tonight.post("folder")
    assert desk.campaign.place == str(tmp_path / "mine")


def test_a_form_leaves_no_row_if_refused_and_one_if_sent_twice(night):
    tonight = night()
    before = tonight.count()
    assert "전투 중" in tonight.order("전투", "아델, 카이")["message"]
    assert tonight.count() == before
    first, again = (tonight.order("종료", "아델", ticket="same")["row"] for _ in range(2))
    assert first["id"] == again["id"]
    assert tonight.count() == before + 1


def test_a_message_sent_again_never_gets_another_rows_ruling(night):
    tonight = night("chess")
    first = tonight.send("그웬", "[도움말]", ticket="same")["row"]
    tonight.post("change", kind="delete", row=first["number"], mark=first["mark"], cells={})
    assert tonight.send("도윤", "[도움말]")["row"]["number"] == first["number"]
    assert "이미 입력한" in tonight.send("그웬", "[도움말]", ticket="same")["message"]


@pytest.mark.parametrize(("system", "language", "word"), [("custom", "en", "round"), ("alshard", "ko", "라운드")])
def test_a_card_counts_turns_in_the_word_of_the_systems_rulings(night, system, language, word):
    now = night(system).client.get("/api/tonight/now", headers={"Accept-Language": language}).json
    assert all(word in battle["turn"] for battle in now["battles"])
    opening = now["orders"][0]
    assert opening["takesValue"] == bool(opening["valueHelp"])


def test_a_pair_is_offered_as_a_sender_and_can_act(night):
    tonight = night("sentinel")
    pair = next(each for each in tonight.get("now")["people"] if each["isDue"] and each["name"].endswith(" 조"))
    assert pair["name"].split()[0] in pair["detail"]
    assert tonight.get("options", actor=pair["name"])["options"]
    assert tonight.send(pair["name"], "[패스]")["row"]["status"] == "ok"


def test_an_order_that_ends_everything_or_reaches_back_is_asked_about(night):
    tonight = night("custom")
    before = tonight.count()
    assert "5개" in tonight.order("종료")["question"]["cautions"][0]
    assert "커뮤가 끝" in tonight.order("엔딩")["question"]["cautions"][0]
    assert tonight.order("합류", "아델")["question"]["changeCount"] > 0  # she would have been absent until now
    assert tonight.count() == before
    assert tonight.order("엔딩", isConfirmed=True)["row"]
    assert tonight.get("now")["isFinished"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_order_that_makes_somebody_fall_is_asked_about(night, system):
    tonight = night(system)
    if system == "chess":
        assert tonight.order("조정", "세실", "HP - 9999")["row"]  # her pawn dies instead
    before = tonight.count()
    assert "쓰러집니다: 세실" in tonight.order("조정", "세실", "HP - 9999")["question"]["cautions"][-1]
    assert tonight.count() == before


@pytest.mark.parametrize(("dice", "words"), [("9", "나올 수 없"), ("4 2", "2개가 적혀"), ("넷", "읽을 수 없")])
def test_dice_that_the_organiser_mistyped_leave_no_refusal_for_the_runner(night, dice, words):
    tonight = night()
    before = tonight.count()
    assert words in tonight.send("로완", "[공격/카이]", cells={"dice": dice})["question"]["cautions"][0]
    assert tonight.count() == before
    assert tonight.send("로완", "[공격/카이]", cells={"dice": "(1D6) ＞ 4"})["row"]["dice"] == "4"


def test_a_correction_that_dates_a_row_after_now_is_asked_about(night):
    tonight = night()
    row = tonight.send("로완", "[방어]")["row"]
    correction = {"kind": "correct", "row": row["number"], "mark": row["mark"]}
    assert row["day"] == "2026-03-14"
    assert tonight.post("preview", cells={"time": "2026-03-14 22:40"}, **correction)["cautions"] == []
    [caution] = tonight.post("preview", cells={"time": "2026-03-15 22:40"}, **correction)["cautions"]
    assert "아직 오지 않은" in caution


def test_a_battle_keeps_its_number_when_an_earlier_one_ends(night):
    tonight = night("custom")
    first, *others = sorted(tonight.get("now")["battles"], key=lambda battle: battle["title"])
    tonight.order("종료", first["target"])
    assert {each["title"] for each in tonight.get("now")["battles"]} == {each["title"] for each in others}


@pytest.mark.parametrize(
    ("target", "word", "value"),
    [
        ("", "제한_시간", "7"),
        ("", "시드", ""),
        ("도윤", "갈레온", "2810"),
        ("아델, 도윤", "HP", ""),
        ("전원", "HP", ""),
    ],
)
def test_the_form_shows_what_it_would_change_but_never_the_seed(night, target, word, value):
    fields = night().get("fields", target=target)["fields"]
    assert {each["word"]: each["now"] for each in fields}[word] == value


def test_the_log_comes_a_page_at_a_time_and_finds_a_person_by_any_name(night):
    tonight = night()
    numbers, page = [], {"hasOlder": True}
    while page["hasOlder"]:
        page = tonight.get("log", before=numbers[-1] if numbers else "")
        assert 0 < len(page["rows"]) <= 20
        numbers += [row["number"] for row in page["rows"]]
    assert numbers == list(range(tonight.count() + 1, 1, -1))
    assert [row["actor"] for row in tonight.get("log", only="refused")["rows"]] == ["그웬", "그웬"]
    assert [row["actor"] for row in tonight.get("log", search="@doyun_b")["rows"]] == ["도윤"]
    assert tonight.get("log", search="필리")["rows"] == tonight.get("log", search="오필리아")["rows"] != []


def test_a_mention_that_a_runner_wrote_is_not_copied_as_one(night):
    [message] = night().send("그웬", "[이동/@stranger]")["row"]["messages"]
    assert "stranger" in message["clipboard"]
    assert re.findall(r"@\w+", message["clipboard"]) == ["@gwen_b"]


def test_a_bosss_numbers_are_in_a_note_and_in_nothing_to_send(night):
    tonight = night("custom")
    row = tonight.order("조정", BOSS, "HP = 321")["row"]
    correction = {"kind": "correct", "row": row["number"], "mark": row["mark"], "cells": {"value": "HP = 123"}}
    assert "123" in tonight.post("preview", **correction)["ruling"]
    assert "321" in row["notes"]
    assert row["messages"]
    assert not any("321" in each["clipboard"] for each in row["messages"])


@pytest.mark.parametrize("more", ["", "\nseed,1\nblank_dice,refuse"], ids=["no seed", "told not to"])
def test_where_no_dice_are_rolled_a_message_waits_for_them_instead_of_being_refused(desk, client, tmp_path, more):
    tables = {"settings": f"key,value\nsystem,custom\nlanguage,en\nformat,3{more}", "roster": "name\nAnn\nBob"}
    log = 'actor,action,target\n,battle,"Ann, Bob"'
    folder = write_folder(tmp_path / "by hand", skills="name,effect,amount\nHit,damage,d6 + d6", log=log, **tables)
    desk.open(str(folder))
    tonight = Tonight(client, folder)
    assert "d6" in tonight.send("Ann", "[Hit]")["question"]["cautions"][0]
    assert (tonight.count(), tonight.get("now")["rollsDice"]) == (1, False)
    assert tonight.send("Ann", "[Hit]", cells={"dice": "4 2"})["row"]["status"] == "ok"
    assert "방금 바뀌었습니다" in tonight.post("mark", keys=["9" * 5000], isSent=True)["message"]


def test_a_warning_of_a_row_is_listed(desk, client, tmp_path):
    log = "time,actor,action\n2026-03-01 22:30,,tick\n20:00,,tick"
    tables = {"settings": "key,value\nsystem,wizard\nformat,3\nseed,1", "roster": "name,faction\nAnn,a\nBob,b"}
    desk.open(str(write_folder(tmp_path / "slip", log=log, **tables)))
    assert any("20:00" in each["text"] for each in Tonight(client, None).get("now")["warnings"])


@pytest.mark.parametrize(
    "body",
    [
        {"cells": {"actor": "아델", "action": "가" * (limits.CELL_LENGTH + 1)}},
        {"cells": {"actor": "아델", "action": " "}},
        {"cells": {"actor": None, "action": "[상태]"}},
        {"cells": {"actor": "아델", "action": "[상태]", "time": "아까"}},
        {"cells": {"actor": "아델", "action": "[상태]"}, "ticket": ""},
    ],
)
def test_what_cannot_be_a_row_is_refused_with_a_message(night, body):
    tonight = night("chess")
    before = tonight.count()
    response = tonight.client.post("/api/tonight/send", json={"ticket": "t"} | body)
    assert (response.status_code, tonight.count()) == (400, before)
    assert response.json["message"]

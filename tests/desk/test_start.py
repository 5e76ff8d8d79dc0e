"""The Start screen."""

import shutil
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from jeongsan import load_campaign, resolve
from jeongsan.desk import files
from jeongsan.desk.screens.start.games import GAMES
from jeongsan.desk.screens.start.in_play import in_play
from jeongsan.session.wall_clock import local_time, time_zone
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import SAMPLES, samples
from jeongsan.wording import Complaint

EN = {"Accept-Language": "en"}


def test_from_nothing_to_a_sample_a_new_campaign_and_back(desk, url, new_page, documents, tmp_path):
    bundled = {path: path.stat().st_mtime_ns for path in SAMPLES.rglob("*")}
    page = new_page()
    page.goto(url)
    name, dialog = page.locator("#top .campaign"), page.get_by_role("dialog").last
    page.get_by_role("button", name="예제 둘러보기").click()
    expect(name).to_have_text("마법사 예제")
    expect(page.locator("nav a[aria-current]")).to_have_text("진행")
    assert desk.campaign.place == str(documents / "Jeongsan" / "마법사 예제")
    assert desk.campaign.timers.status().state == "running"
    assert bundled == {path: path.stat().st_mtime_ns for path in SAMPLES.rglob("*")}

    (documents / "우리 것").mkdir()
    name.click()
    page.get_by_role("region", name="일대일 결투").get_by_role("button", name="만들기").click()
    dialog.get_by_label("커뮤 이름", exact=True).fill("1/2기")
    dialog.get_by_label("언어").select_option("English")
    dialog.get_by_role("button", name="바꾸기").click()
    dialog.get_by_role("button", name="위로").click()
    dialog.get_by_role("button", name="우리 것").click()
    expect(dialog.get_by_label("경로")).to_have_value(str(documents / "우리 것"))
    dialog.get_by_role("button", name="이 폴더 선택").click()
    dialog.get_by_role("button", name="만들기").click()
    expect(dialog.get_by_role("alert")).to_contain_text("'/' 글자는 쓸 수 없습니다")
    dialog.get_by_label("커뮤 이름", exact=True).fill("시즌 1.5")
    page.keyboard.press("Enter")
    expect(name).to_have_text("시즌 1.5")
    made = load_campaign(documents / "우리 것" / "시즌 1.5")
    assert (made.language, made.log) == ("en", [])
    assert made.settings["seed"] != load_campaign(SAMPLES / "en" / "custom-duel").settings["seed"]

    workbook = shutil.copy(desk.campaign.workbook, documents / "우리 것" / "혼자.XLSX")
    name.click()
    page.get_by_role("button", name="폴더나 엑셀 파일 고르기").click()
    dialog.get_by_role("button", name="혼자.XLSX").click()
    expect(name).to_have_text("혼자")
    assert (desk.campaign.kind, desk.campaign.workbook) == ("workbook", workbook)

    name.click()
    expect(page.locator(".recent b")).to_have_text(["혼자", "시즌 1.5", "마법사 예제"])
    page.get_by_role("button", name="목록에서 빼기: 시즌 1.5").click()
    expect(page.locator(".recent b")).to_have_text(["혼자", "마법사 예제"])
    page.locator(".recent .place").last.click()
    expect(name).to_have_text("마법사 예제")


def test_every_system_and_sample_is_on_offer():
    assert set(GAMES) == {*NAMES.options, *(each.name for each in samples("en"))}


@pytest.mark.parametrize(
    ("sample", "time"),
    [
        *((each, "14:07") for each in samples("en")),
        (SAMPLES / "custom-conquest", "00:06"),  # midnight would fall in its battle
        (SAMPLES / "custom-crews", "22:00"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_sample_in_play_has_just_stopped_in_a_battle_with_its_own_rulings(sample, time):
    moment = datetime.fromisoformat(f"2031-06-05 {time}+09:00").timestamp()
    result = resolve(in_play(sample, moment))
    now = local_time(moment, time_zone(result.campaign))
    whole = resolve(load_campaign(sample))
    assert result.due and any(each.hp < each.max_hp for each in result.game.characters.values())
    assert [each.status for each in result.rulings] == [each.status for each in whole.rulings[: len(result.rulings)]]
    assert timedelta(0) <= now - (result.campaign.log[-1].time or now) < timedelta(minutes=1)


def test_a_name_never_leads_out_of_the_chosen_folder_or_over_anything(client, tmp_path):
    chosen = tmp_path / "chosen"
    (chosen / "Ours").mkdir(parents=True)
    for name in ("", " ", "..", "../out", "a\\b", "C:out", "nul", "COM1.txt", "end.", "x" * 61, "a\0", "Ours"):
        asked = {"game": "custom", "language": "en", "name": name, "folder": str(chosen)}
        assert client.post("/api/start/new", json=asked).status_code == 400, name
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["Ours", "chosen"]


def test_what_cannot_be_opened_says_why_and_leaves_the_open_campaign(client, desk, open_sample, tmp_path):
    folder = open_sample("custom-duel")
    (tmp_path / "photos").mkdir()
    (tmp_path / "setup.exe").touch()
    for place, said in (
        (str(tmp_path / "gone"), "no file or folder"),
        (str(tmp_path / "photos"), "holds no campaign"),
        (str(tmp_path / "setup.exe"), "not an .xlsx"),
        ("https://example.invalid/a", "not a Google Sheet's URL"),
        (f"https://docs.google.com/spreadsheets/d/{'a' * 30}", "Connect screen"),
    ):
        assert said in client.post("/api/start/open", json={"place": place}, headers=EN).json["message"]
    assert "Sheet's URL" in client.post("/api/start/open-sheet", json={"url": "our sheet"}, headers=EN).json["message"]
    was_open = desk.campaign
    assert client.post("/api/start/open", json={"place": f' "{folder}/" '}).status_code == 200
    assert desk.campaign is was_open and not any((tmp_path / "photos").iterdir())


def test_the_chooser_lists_folders_and_only_the_files_asked_for(client, tmp_path):
    for name in ("b.xlsx", "A.xlsx", "~$A.xlsx", "key.json", ".hidden.xlsx"):
        (tmp_path / name).touch()
    (tmp_path / "inner").mkdir()
    listed = client.get("/api/folder", query_string={"path": tmp_path / "b.xlsx", "suffixes": ".xlsx"}).json
    assert [each["name"] for each in listed["folders"] + listed["files"]] == ["inner", "A.xlsx", "b.xlsx"]


def test_a_file_that_no_program_opens_is_said_to_be_so(tmp_path, monkeypatch):
    monkeypatch.setattr("click.launch", lambda path: 1)
    with pytest.raises(Complaint, match="no program that opens"):
        files.open_in_system(tmp_path)

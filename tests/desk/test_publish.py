import html
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect

from jeongsan import Session, load_campaign, resolve
from jeongsan.audit.verify import verify
from jeongsan.desk.screens.publish import pictures
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.fight.page.html import fight_page
from jeongsan.pictures import map_picture
from jeongsan.tables.bundled import template
from jeongsan.workbook.files import write_campaign
from jeongsan.workbook.files import write_folder as write_desk_folder
from jeongsan.workbook.reader import read_workbook
from tests.support import markers
from tests.support.campaigns import write_folder
from tests.support.editing import add_rows, retype

SEED = "a-seed-that-is-long-enough"
PATIENTLY = {"timeout": 60_000}


@pytest.fixture
def war(tmp_path):
    """하늘 has hit 바다 once. The boss has 4321 HP."""
    return write_folder(
        tmp_path / "성 전쟁",
        settings=f"key,value\nsystem,custom\nformat,3\nturns,sides\nstats,힘\nseed,{SEED}\n",
        roster="name,faction,max_hp,힘,npc,portrait\n하늘,북,20,6,,faces/sky.png\n바다,남,20,4,,\n용,둥지,4321,9,O,\n",
        skills="name,effect,amount\n베기,damage,힘 + d2\n",
        log='id,actor,action,target\n1,,battle,"하늘, 바다"\n2,하늘,베기,바다\n',
    )


def saved_by(page, button):
    with page.expect_download(**PATIENTLY) as saved:
        button.click()
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def test_pictures_files_and_a_battles_log_are_previewed_copied_and_saved(war, desk, url, new_page, tmp_path):
    desk.open(str(war))
    page = new_page()
    page.goto(f"{url}#publish")
    button = lambda name: page.get_by_role("button", name=name, exact=True)  # noqa: E731
    expect(page.locator(".band b")).to_have_text("전체 공개")
    expect(page.locator(".stage img")).to_be_visible(**PATIENTLY)
    assert saved_by(page, button("저장"))[0] == "현황.png"

    button("북 전용").click()
    expect(page.locator(".options").last.get_by_role("button")).to_have_text(["지도·현황", "하늘"])
    button("하늘").click()
    expect(page.locator(".band.secret b")).to_have_text("북 진영 전용")
    expect(page.locator(".preview .notice")).to_contain_text("faces/sky.png", **PATIENTLY)
    button("대체 텍스트 복사").click()
    expect(page.locator("#toasts")).to_contain_text("대체 텍스트를 복사")
    assert "HP 20/20" in page.evaluate("navigator.clipboard.readText()")
    button("그림 복사").click()
    expect(page.locator("#toasts")).to_contain_text("복사했습니다: 카드 하늘 (북 전용).png")
    assert page.evaluate("navigator.clipboard.read().then(([item]) => item.types)") == ["image/png"]
    name, content = saved_by(page, button("모두 저장(.zip)"))
    assert name == "성 전쟁 그림 (북 전용).zip"
    inside = zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert inside == ["현황 (북 전용).png", "카드 하늘 (북 전용).png", "대체 텍스트 (북 전용).txt"]

    page.get_by_role("link", name="전투 로그").click()
    expect(page.locator(".battles li")).to_contain_text(["진행 중"])
    with page.expect_popup() as popup:
        page.get_by_role("link", name="미리 보기").click()
    expect(popup.value.locator("article h3")).to_have_text(["하늘"])
    expect(popup.value.locator("body")).to_have_css("max-width", "720px")  # the desk's own policy would block that
    popup.value.close()
    name, content = saved_by(page, button("저장(.html)"))
    assert (name, "하늘의 베기 → 바다" in content.decode()) == ("전투 로그 1 하늘 vs 바다.html", True)

    page.get_by_role("link", name="파일").click()
    button("지문 복사").click()
    expect(page.locator("#toasts")).to_contain_text("지문을 복사")
    assert page.evaluate("navigator.clipboard.readText()") == f"시드 지문 {fingerprint(SEED)}"
    page.get_by_label("명단 포함").check()
    assert saved_by(page, button("엑셀 계산기(.xlsx)"))[0] == "성 전쟁 계산기 명단 포함.xlsx"
    expect(page.locator(".notes .notice")).to_contain_text("전투 탭이 없습니다. 수식으로는 '턴_방식'")
    name, content = saved_by(page, button("전투 페이지(.html)"))
    assert name == "성 전쟁 전투 페이지 명단 포함.html"
    assert content == fight_page(load_campaign(war), roster=True).content
    assert saved_by(page, button("백업 저장"))[0].endswith(" (총괄 전용).zip")
    expect(button("시드 공개 파일 저장")).to_be_disabled()
    add_rows(war, "3,,finish,")
    (reveal := tmp_path / "reveal.xlsx").write_bytes(saved_by(page, button("시드 공개 파일 저장"))[1])
    verdict = verify(read_workbook(reveal, own_tabs=True))
    assert (verdict.dice, verdict.faults) == (1, [])

    page.get_by_role("link", name="그림").click()
    expect(page.locator(".band b")).to_have_text("전체 공개")


def about(response):
    return json.loads(response.headers["X-About-File"])


def test_a_picture_is_for_everyone_unless_others_are_named(war, desk, client):
    desk.open(str(war))
    assert client.get("/api/publish/picture").data == map_picture(resolve(load_campaign(war))).png
    assert "4321" not in about(client.get("/api/publish/picture?card=용"))["alt"]
    assert "4321" in about(client.get("/api/publish/picture?card=용&organisers=true"))["alt"]
    assert client.get("/api/publish/picture?card=바다&faction=북").status_code == 400
    assert "--" not in client.get("/api/publish/picture?card=용&faction=둥지").json["message"]
    assert [each["name"] for each in client.get("/api/publish/choices").json["factions"]] == ["북", "남"]
    inside = zipfile.ZipFile(io.BytesIO(client.get("/api/publish/pictures").data)).namelist()
    assert inside == ["현황.png", "카드 하늘.png", "카드 바다.png", "대체 텍스트.txt"]


def test_the_campaign_can_be_used_while_a_picture_is_drawn(war, desk, client, monkeypatch):
    desk.open(str(war))
    draw, answers = pictures.picture_of, []

    def draw_while_another_tab_asks(*arguments):
        with ThreadPoolExecutor(1) as other_tab:
            answers.append(other_tab.submit(client.application.test_client().get, "/api/people/").result(30))
        return draw(*arguments)

    monkeypatch.setattr(pictures, "picture_of", draw_while_another_tab_asks)
    assert client.get("/api/publish/picture").status_code == 200
    assert [each.status_code for each in answers] == [200]


def test_a_calculator_has_the_roster_only_if_asked_and_the_results_have_everything(war, desk, client):
    desk.open(str(war))

    def names_in(path):
        text = markers.text_of(io.BytesIO(client.get(f"/api/publish/{path}").data))
        return [name for name in ("하늘", ">용<") if name in html.unescape(text)]

    assert (names_in("calculator"), names_in("calculator?roster=true")) == ([], ["하늘"])
    assert names_in("results") == ["하늘", ">용<"]


def test_the_standings_are_for_everyone_or_for_one_faction(war, desk, client):
    desk.open(str(war))
    for query, name in {"": "성 전쟁 현황표.xlsx", "faction=북": "성 전쟁 현황표 (북 전용).xlsx"}.items():
        response = client.get(f"/api/publish/standings?{query}")
        tabs = openpyxl.load_workbook(io.BytesIO(response.data)).sheetnames
        assert (about(response)["name"], "우리 진영" in tabs) == (name, bool(query))
    assert client.get("/api/publish/reveal").status_code == 400


def settled(desk):
    desk.campaign.refresh()
    with desk.campaign.settled() as result:
        return result.to_json()


@pytest.mark.parametrize("form", ["csv", "folder", "workbook"])
def test_a_backup_restores_the_campaign_with_its_record_and_holds_no_key(form, war, desk, client, tmp_path):
    desk.open(str(war))
    retype(war / "roster.csv", "하늘,북,20,6", "하늘,북,20,15")  # without the record, this would reach row 2
    before, place = settled(desk), war
    if form == "folder":
        write_desk_folder(desk.campaign.with_own_tabs(), place := tmp_path / "desk")
    elif form == "workbook":
        (tmp_path / "alone").mkdir()
        write_campaign(desk.campaign.with_own_tabs(), place := tmp_path / "alone" / "war.xlsx")
    folder = place if place.is_dir() else place.parent
    (folder / "faces").mkdir()
    Image.new("RGB", (4, 4)).save(folder / "faces" / "sky.png")
    for name in ("service_account.json", "token.txt", "accessKeys.csv", "faces/token.txt"):
        (folder / name).write_text("hunter2")
    desk.open(str(place))

    with zipfile.ZipFile(io.BytesIO(client.get("/api/publish/backup").data)) as backup:
        assert not any(b"hunter2" in backup.read(name) for name in backup.namelist())
        backup.extractall(restored := tmp_path / "restored")
    desk.open(str(restored if place.is_dir() else restored / place.name))
    assert before["characters"]["바다"]["hp"] in (12, 13)
    assert (settled(desk)["rows"], settled(desk)["characters"]) == (before["rows"], before["characters"])
    assert about(client.get("/api/publish/picture?card=하늘"))["notes"] == []


def test_the_next_season_has_the_same_roster_and_no_log_and_another_seed(war, desk, client, tmp_path):
    desk.open(str(war))
    saved = client.get("/api/publish/season", headers={"Accept-Language": "en"})
    (path := tmp_path / json.loads(saved.headers["X-About-File"])["name"]).write_bytes(saved.data)
    assert (path.stem, desk.open(str(path)).name) == ("성 전쟁 next season (organisers only)", "성 전쟁 next season")
    last, fresh = load_campaign(war), load_campaign(path)
    assert [row["name"] for row in fresh.roster] == [row["name"] for row in last.roster]
    assert last.log and not fresh.log
    assert fresh.settings["seed"] != last.settings["seed"]


def test_the_wording_tab_rewords_a_ruling_once_it_is_copied_in(desk, client, tmp_path):
    write_desk_folder(template("custom", "en"), folder := tmp_path / "ours")
    desk.open(str(folder))
    [given] = openpyxl.load_workbook(io.BytesIO(client.get("/api/publish/wording").data))
    tab = (book := openpyxl.load_workbook(folder / "ours.xlsx")).create_sheet(given.title)
    for key, stock, own in given.values:
        tab.append([key, stock, "Draw your wands!" if stock.startswith("A battle begins") else own])
    book.save(folder / "ours.xlsx")
    assert "Draw your wands!" in Session(load_campaign(folder)).play(action="battle", target="Sky, Sea")["text"]


def test_a_backup_is_made_of_tables_that_cannot_be_read_but_a_calculator_is_not(war, desk, client):
    retype(war / "roster.csv", "20,6", "20,여섯")
    desk.open(str(war))
    backup = zipfile.ZipFile(io.BytesIO(client.get("/api/publish/backup").data))
    assert backup.read("roster.csv") == (war / "roster.csv").read_bytes()
    assert "roster!D2" in client.get("/api/publish/calculator").json["message"]


def test_a_portrait_that_is_no_picture_stays_out_of_a_backup(war, desk, client):
    retype(war / "roster.csv", "faces/sky.png", "token.txt")
    (war / "token.txt").write_text("hunter2")
    desk.open(str(war))
    assert "token.txt" not in zipfile.ZipFile(io.BytesIO(client.get("/api/publish/backup").data)).namelist()


def test_battles_are_listed_newest_first_a_page_at_a_time(war, desk, client):
    add_rows(
        war, *(row for n in range(11) for row in (f"e{n},,end,", f'b{n},,battle,"하늘, {"용" if n == 3 else "바다"}"'))
    )
    desk.open(str(war))

    def numbers(query):
        return [each["number"] for each in client.get(f"/api/publish/battles/?{query}").json["listed"]]

    assert (numbers("page=1"), numbers("page=2"), numbers("who=용")) == (list(range(12, 2, -1)), [2, 1], [5])
    assert client.get("/api/publish/battles/13/file").status_code == 400

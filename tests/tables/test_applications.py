"""A Google Form's response sheet, as it comes, is a roster."""

from datetime import datetime

import pytest
from openpyxl import Workbook

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.engine.schema.edits import edits_between, plain_tables
from jeongsan.engine.schema.setup import CampaignError
from tests.support.campaigns import campaign_of, write_folder

TAB = "설문지 응답 시트1"
SETTINGS = 'key,value\nsystem,custom\nlanguage,en\nstats,"근력, 민첩"'
SKILLS = "name,effect,amount\n공격,damage,근력"
HEADER = "타임스탬프,1. 캐릭터 이름,오너 이름,마스토돈 계정 (@ 포함),진영,근력 (1~10),스탯 [민첩]\n"
FIRST = "2026. 3. 1 오전 9:00:00,하늘,김,@sky,북부,5,3\n2026. 3. 1 오전 11:30:00,바다,이,@sea,남부,4,4\n"
AGAIN = "2026. 3. 1 오후 1:05:00,하늘,김,Sky,북부,7,2\n"


def read(responses, settings=SETTINGS, tab=TAB, **others):
    return campaign_of(settings=settings, skills=SKILLS, **{tab: responses}, **others)


def stats(campaign):
    return {row["name"]: (row["근력"], row["민첩"]) for row in campaign.roster}


def warnings(campaign):
    return [each.say("en") for each in campaign.warnings]


@pytest.mark.parametrize(
    "tab", [TAB, "Form Responses 1", "Form_Responses", "양식 응답 2", f"신청서(응답) - {TAB} (1)", "명단", "roster"]
)
def test_the_sheet_is_read_as_it_comes(tab):
    campaign = read(HEADER + FIRST, tab=tab)
    assert stats(campaign) == {"하늘": (5, 3), "바다": (4, 4)}
    assert [row["account"] for row in campaign.roster] == ["@sky", "@sea"]
    assert warnings(campaign) == []


@pytest.mark.parametrize(
    "questions",
    [
        "캐릭터명,이름,계정을 적어주세요,진영을 골라 주세요.,근력을 입력해 주세요 (1~10),민첩 수치",
        "★ 캐릭터 이름,근력을 선택한 이유,▶ 계정,[필수] 진영,① 근력,스탯: 민첩",
        "What is your character's name?,Name,Please enter your account,Choose your faction,근력 [1-10],민첩 1-10",
        "이름은 무엇인가요?,민첩을 적어 주세요,계정,진영은?,근력,민첩 (1~10)",
    ],
)
def test_a_question_may_be_a_sentence_and_the_plainest_for_a_column_counts(questions):
    [row] = read(f"타임스탬프,{questions}\n2026-03-01 9:00,하늘,김,@sky,북부,5,3").roster
    assert [row[key] for key in ("name", "account", "faction", "근력", "민첩")] == ["하늘", "@sky", "북부", 5, 3]


def test_a_submission_may_correct_the_account_of_an_earlier_one():
    header = "타임스탬프,이메일 주소,이름,계정,진영,근력,민첩\n"
    rows = "2026-03-01 9:00,a@example.org,하늘,@skyy,북부,1,1\n2026-03-01 9:05,a@example.org,하늘,@sky,북부,5,3\n"
    campaign = read(f"{header}{rows}2026-03-01 9:10,a@example.org,바다,@sea,북부,4,4")
    assert stats(campaign) == {"하늘": (5, 3), "바다": (4, 4)} and campaign.roster[0]["account"] == "@sky"


def test_a_total_below_the_responses_is_skipped():
    campaign = read(HEADER + FIRST + "합계,,,,,9,7")
    assert list(stats(campaign)) == ["하늘", "바다"] and "looks like a total" in warnings(campaign)[0]


def test_the_later_submission_counts_and_staff_are_told():
    campaign = read(HEADER + FIRST + AGAIN)
    assert stats(campaign) == {"바다": (4, 4), "하늘": (7, 2)}
    [warning] = warnings(campaign)
    assert warning.startswith(f"{TAB}!B4: Sky submitted 2 times.") and "Not read: row 2." in warning


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2026. 3. 1 오후 1:05:00", "2026. 3. 1 오전 9:00:00"),
        ("2026. 3. 1 오전 1:00:00", "2026. 3. 1 오전 12:30:00"),
        ("2026/03/01 1:05:00 오후 GMT+9", "2026/03/01 9:00:00 오전 GMT+9"),
        ("2026/03/01 1:05:00 PM EST", "2026/03/01 9:00:00 AM EST"),
        ("3/13/2026 9:00:00", "3/4/2026 10:00:00"),
        ("02/04/2026 9:00:00", "13/03/2026 10:00:00"),
        ("3/4/2026 10:00:00", "3/4/2026 9:00:00"),
        ("46082.75", "46082.5"),
    ],
)
def test_the_timestamp_decides_in_a_sheet_that_was_sorted(later, earlier):
    assert stats(read(f"{HEADER}{later},하늘,,@sky,북부,7,2\n{earlier},하늘,,@sky,북부,5,3")) == {"하늘": (7, 2)}


@pytest.mark.parametrize(("first", "second"), [("3/4/2026 9:00", "4/3/2026 9:00"), ("2026-03-01 9:00",) * 2])
def test_where_timestamps_leave_a_doubt_the_order_of_arrival_decides(first, second):
    assert stats(read(f"{HEADER}{first},하늘,,@sky,북부,5,3\n{second},하늘,,@sky,북부,7,2")) == {"하늘": (7, 2)}


def test_an_unreadable_timestamp_matters_only_where_it_must_decide():
    assert stats(read(f"{HEADER}어제,하늘,,@sky,북부,5,3")) == {"하늘": (5, 3)}
    with pytest.raises(CampaignError, match=f"{TAB}!A3: Rows 2, 3 are from one account"):
        read(f"{HEADER}어제,하늘,,@sky,북부,5,3\n{AGAIN}")


def test_a_later_submission_under_another_name_is_an_edit_of_the_same_character():
    log = 'action,target\nbattle,"하늘, 바다"'
    after = read(HEADER + FIRST + AGAIN.replace("하늘", "창공"), log=log)
    edits = edits_between(plain_tables(read(HEADER + FIRST)), plain_tables(after))
    assert {(edit.name, edit.column, edit.was, edit.now) for edit in edits} == {
        ("창공", "name", "하늘", "창공"),
        ("창공", "근력", "5", "7"),
        ("창공", "민첩", "3", "2"),
        ("창공", "aliases", "", "하늘"),
    }
    assert resolve(after).rulings[0].status == "ok"


def test_a_name_that_was_given_up_may_be_taken():
    taken = "2026. 3. 2 오전 9:00:00,하늘,,@new,남부,1,1"
    campaign = read(HEADER + FIRST + AGAIN.replace("하늘", "창공") + taken)
    assert stats(campaign) == {"바다": (4, 4), "창공": (7, 2), "하늘": (1, 1)}


def test_rows_that_staff_add_have_no_timestamp_and_may_share_an_account():
    campaign = read(HEADER + FIRST + ",용,,@sky,적,50,1\n,박쥐,,@sky,적,2,9")
    assert (list(stats(campaign)), warnings(campaign)) == (["하늘", "바다", "용", "박쥐"], [])


def test_with_no_account_the_forms_own_email_column_tells_who_submitted():
    header = 'Timestamp,Email Address,Character\'s name *,faction,근력: 1-10,"민첩\n(1~10)"\n'
    rows = "3/1/2026 9:00:00,a@example.org,Ann,N,1,1\n3/1/2026 9:05:00,a@example.org,Ann,N,2,2"
    assert stats(read(header + rows)) == {"Ann": (2, 2)}


def test_an_answer_outside_its_questions_range_is_pointed_out():
    assert warnings(read(HEADER + FIRST.replace("북부,5", "북부,50"))) == [
        f"{TAB}!F2: 하늘 answered 50, but the question asks for 1 to 10. It is used as it stands."
    ]


def test_two_questions_for_one_column_are_not_guessed_between():
    with pytest.raises(CampaignError, match="The column 'name' is also in"):
        read("타임스탬프,이름 (한글),이름 (영문),근력,민첩\n2026-03-01 9:00,하늘,Sky,1,1")


def test_a_roster_with_anybody_in_it_comes_before_the_responses():
    campaign = read(HEADER + FIRST, roster="name,faction,근력,민첩\nAnn,N,1,1")
    assert list(stats(campaign)) == ["Ann"]
    assert "These responses aren't read" in warnings(campaign)[0] and TAB in campaign.own_tabs
    assert list(stats(read(HEADER + FIRST, roster="name,faction,근력,민첩"))) == ["하늘", "바다"]


def test_an_older_campaign_reads_as_it_did(tmp_path):
    roster = "타임스탬프,name,account,faction,근력,민첩\n2026-03-01,Ann,@a,N,1,1\n2026-03-02,Bo,@a,S,2,2"
    tables = {"settings": SETTINGS + "\nformat,2", "skills": SKILLS, "roster": roster, TAB: HEADER + FIRST}
    folder = write_folder(tmp_path / "old", **tables)
    assert main(["new", str(folder), "--out", str(tmp_path / "new.xlsx")]) == 0
    assert not any("responses" in each for each in warnings(load_campaign(folder)))
    assert list(stats(load_campaign(folder))) == list(stats(load_campaign(tmp_path / "new.xlsx"))) == ["Ann", "Bo"]


def test_a_downloaded_csv_and_its_copy_which_keeps_every_submission(tmp_path):
    responses = (HEADER + FIRST + AGAIN).replace(",", ";")
    folder = write_folder(tmp_path / "c", settings=SETTINGS, skills=SKILLS, **{f"신청서(응답) - {TAB}": responses})
    assert main(["new", str(folder), "--out", str(tmp_path / "copy.xlsx")]) == 0
    copy = load_campaign(tmp_path / "copy.xlsx", own_tabs=True)
    assert stats(load_campaign(folder)) == stats(copy) == {"바다": (4, 4), "하늘": (7, 2)}
    assert [row[1] for row in copy.own_tabs["submissions (own)"][1:]] == ["하늘", "바다", "하늘"]


def test_a_workbook_whose_timestamps_are_dates(tmp_path):
    book = Workbook()
    tabs = {
        "settings": [("key", "value"), ("system", "custom"), ("stats", "근력, 민첩")],
        "skills": [line.split(",") for line in SKILLS.splitlines()],
        "Form Responses 1": [
            ("Timestamp", "Name", "Account", "Faction", "근력 (1~10)", "민첩 (1~10)"),
            (datetime(2026, 3, 2, 9), "Ann", "@a", "N", 7.0, 2.0),
            (datetime(2026, 3, 1, 21, 5, 7, 123000), "Ann", "@a", "N", 5.0, 3.0),
        ],
    }
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "c.xlsx")
    assert stats(load_campaign(tmp_path / "c.xlsx")) == {"Ann": (7, 2)}

"""What the organisers see of a battle under way."""

from jeongsan import resolve
from jeongsan.reports import views
from tests.support.campaigns import campaign_of

ROSTER = """name,faction,initiative,body,position
Rin,Questers,8,12,0
Sera,Questers,9,9,-5
Ogre,Abyss,2,,0
Imp,Abyss,1,,7
"""
SKILLS = """name,owner,timing,effect,amount,status
Spit,,auto,damage,0,poison 2
Haste,,setup,boost,2,initiative
Aim,"Rin, Ogre",blessing,critical,,
Hush,,blessing,none,,
"""
LOG = """actor,action,target,value,dice
,battle,"Rin, Sera, Ogre, Imp",,
Rin,Haste,,,
Ogre,Spit,,,3 3
Rin,pass,,,
Ogre,damage,,,
Rin,pass,,,
Sera,pass,,,
Ogre,attack,,,3 3
,adjust,Sera,hp = 0,
Ogre,Aim,,,
Imp,Hush,,,
"""


def result_in(language):
    settings = f"key,value\nsystem,alshard\nlanguage,{language}"
    return resolve(campaign_of(settings=settings, roster=ROSTER, skills=SKILLS, log=LOG))


def table(title, language):
    [report] = [report for report in views.reports(result_in(language)) if report.title == title]
    return views.plain_rows(report, language)[1:]


def test_the_order_shows_each_fighter_s_place_in_the_round():
    assert table("order", "en") == [
        [1, 1, "Rin", 10, "has acted", 0, "Ogre", 30, "poison 2", "initiative +2"],
        [1, 1, "Sera", 9, "may break", -5, "", 0, "", ""],
        [1, 1, "Ogre", 2, "▶ now", 0, "Rin", 30, "", ""],
        [1, 1, "Imp", 1, "to come", 7, "", 30, "", ""],
    ]


def test_the_blessings_show_their_uses_and_which_are_waiting():
    assert table("blessings", "en") == [
        ["Rin", "Aim", 0, 1, ""],
        ["Ogre", "Aim", 1, 0, "✓"],
        ["Imp", "Hush", 1, 0, "✓"],
    ]


def test_what_the_battle_waits_for_is_korean_in_the_view_and_english_in_the_json():
    [battle] = table("battles", "ko")
    assert "가호(Aim, Hush)가 다음 행동 직전에 적용됩니다. Rin은 방어하거나 패스해 주세요." in battle[-1]
    assert result_in("ko").to_json()["battles"] == result_in("en").to_json()["battles"]

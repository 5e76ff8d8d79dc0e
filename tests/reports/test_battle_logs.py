import re
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

from jeongsan import Session, load_campaign, resolve
from jeongsan.chat.watching import commentary
from jeongsan.desk.screens.publish.battle_page import page_of
from jeongsan.reports.battle_logs import battle_numbers, heading_of, log_of, played_battle, played_battles
from jeongsan.reports.onlookers import Onlookers
from tests.support import markers
from tests.support.campaigns import ROOT, campaign_of, csv_of, write_folder
from tests.support.editing import add_rows, give_rulings, retype

RULES = {
    "settings": "key,value\nsystem,custom\nlanguage,en\nformat,3\nturns,sides\nstats,atk\n",
    "skills": "name,effect,amount,secret\nHit,damage,atk,\nWhisper,damage,1,yes\n",
}
HEADER = "id,time,actor,action,target,value\n"


def lines_of(log):
    return {turn: [(each.actor, each.lines) for each in passages] for turn, passages in log.turns.items()}


def test_a_log_has_its_own_battles_turns_and_outcome_and_nothing_of_another():
    rows = ['1,22:00,,battle,"Ann, Bo",', '2,22:01,,battle,"Cy, Di",', "3,22:02,Ann,Hit,Bo,", "4,22:03,Cy,Hit,Di,"]
    rows += ["5,22:04,Bo,status,,", "6,22:05,Bo,Hit,Nobody,", "7,22:06,Bo,Hit,Ann,", "8,22:07,Ann,Hit,Bo,"]
    rows += ["9,22:08,,adjust,Bo,faction North"]
    roster = "name,faction,max_hp,atk\nAnn,North,20,6\nBo,South,10,4\nCy,North,20,1\nDi,South,20,1\n"
    result = resolve(campaign_of(**RULES, roster=roster, log=HEADER + "\n".join(rows)))
    first, second = played_battles(result).values()
    log = log_of(first, result)

    assert [(side.name, side.fighters, side.won) for side in log.heading.sides] == [
        ("North", ["Ann"], True),
        ("South", ["Bo"], False),  # as he fought, though he has changed sides since
    ]
    assert (f"{log.heading.began:%H:%M}", f"{log.heading.ended:%H:%M}", log.heading.turns) == ("22:00", "22:07", 2)
    assert {turn: [actor for actor, _ in own] for turn, own in lines_of(log).items()} == {
        1: ["", "Ann", "Bo"],
        2: ["Ann"],
    }
    text = str(log)
    assert re.findall(r"HP (\d+) → (\d+)", text) == [("10", "4"), ("20", "16"), ("4", "0")]
    assert not re.search("Cy|Di\\b|Nobody", text)
    assert (heading_of(second, result).is_running, heading_of(second, result).ended) == (True, None)


def test_edits_in_mid_battle_neither_split_its_log_nor_unmask_its_secrets(tmp_path):
    roster = "name,aliases,faction,max_hp,atk,npc\nAnn,,North,50,6,\nOgre,,Lair,4321,7,yes\n"
    folder = write_folder(tmp_path / "raid", **RULES, roster=roster, log=HEADER)
    add_rows(folder, '1,22:00,,battle,"Ann, Ogre",', "2,22:01,Ann,Whisper,Ogre,", "3,22:02,Ogre,Hit,Ann,")
    give_rulings(folder)
    retype(folder / "skills.csv", "Hit,damage,atk", "Hit,damage,atk + 1")
    add_rows(folder, "4,22:03,Ann,Hit,Ogre,", "5,22:04,,end,,")
    give_rulings(folder)
    retype(folder / "roster.csv", "Ogre,", "Troll,Ogre")
    retype(folder / "skills.csv", "Whisper,damage,1,yes\n", "")
    result = give_rulings(folder)

    assert "Whisper" in result.rulings[1].text
    (played,) = played_battles(result).values()
    log = log_of(played, result)
    assert lines_of(log)[1][1:] == [
        ("Ann", ["Ogre takes 1 damage."]),
        ("Ogre", ["Ogre's Hit → Ann", "Ann takes 7 damage."]),
    ]
    assert lines_of(log)[2] == [("Ann", ["Ann's Hit → Ogre", "Ogre takes 7 damage."])]


def fight_with_the_boss(system):
    """The result of a fight, in a campaign that has a marker in every secret, with whatever is most secret used."""
    tables = markers.tables_of(system)
    tables["settings"] = re.sub(r"(out_if|wins_game_if),.*\n", "", tables["settings"])  # they would end it at once
    tables["roster"] = tables["roster"].replace("zqsZoneA", "zqsZoneB").replace("910017", "0")
    rows = [{"id": "open", "actor": "", "action": "battle", "target": "zqrAnn, zqsBoss"}]
    session = Session(campaign_of(**tables | {"log": csv_of(rows)}))
    wishes = ["Snipe", "zqsWhisper", "zqsCrush", "Hex"]
    for number in range(10):
        for actor in session.to_json()["due"][:1]:
            options = {each["action"]: each["targets"] for each in session.options(actor)}
            usual = ["damage", "attack", "Hit", "defend", "pass"]
            action = next(each for each in [*wishes[number : number + 1], *usual] if each in options)
            rows.append({"id": f"r{number}", "actor": actor, "action": action, "target": "".join(options[action][-1:])})
            session.play(**rows[-1])
    return resolve(campaign_of(**tables | {"log": csv_of(rows)}))


@pytest.mark.parametrize("system", ["wizard", "sentinel", "alshard", "custom"])
def test_no_planted_secret_is_on_the_page(system):
    """Its fighters have met the boss, so they know its name, its side, its open skills and what each attack did."""
    result = fight_with_the_boss(system)
    known = {"zqsBoss", "zqsBossPair", "zqsLair", "zqsCrush", "zqsWrath"}
    told = [event.line.say("en") for ruling in result.rulings for event, _ in ruling.events if event.line]
    assert set(markers.leaks(str(told), with_roster=True)) - known

    pages = "".join(page_of(log_of(each, result)) for each in played_battles(result).values())
    pages, blows = re.subn(r"takes \d+ damage", "", pages)
    assert blows
    assert set(markers.leaks(pages, with_roster=True)) <= known


def test_an_own_rules_share_of_a_bosss_hp_is_not_told():
    skills = "name,effect,amount,targets,changes\nHit,damage,atk,,\nHalve,other,,enemy,target.hp = target.hp / 2\n"
    roster = "name,faction,max_hp,atk,npc\nAnn,North,50,6,\nOgre,Lair,8642,7,yes\n"
    log = f'{HEADER}1,,,battle,"Ann, Ogre",\n2,,Ann,Halve,Ogre,\n'
    result = resolve(campaign_of(**RULES | {"skills": skills}, roster=roster, log=log))
    assert result.game.characters["Ogre"].hp == 4321
    page = page_of(log_of(played_battles(result)[1], result))
    assert "Ogre takes damage." in page
    assert "4321" not in page


def test_a_zones_name_is_left_out_but_not_the_words_that_happen_to_hold_it():
    result = resolve(
        campaign_of(
            settings="key,value\nsystem,custom\nformat,3\nturns,sides\n",
            map="zone,row,col\n정원,1,1\n공,1,2\n",
            roster="name,faction,zone\n정원사,북,정원\n바다,남,정원\n",
            skills="name,effect,amount,on_success\n공격,damage,3,정원의 흙이 튄다.\n",
            log=f'{HEADER}1,,,battle,"정원사, 바다",\n2,,정원사,공격,바다,\n',
        )
    )
    assert "정원의 흙" in result.rulings[1].text
    text = str(log_of(played_battles(result)[1], result).turns)
    assert "정원사의 공격 → 바다" in text
    assert "정원" not in text.replace("정원사", "")


def test_peoples_text_stays_text_and_the_page_needs_nothing():
    name = "<script>x</script>&amp;"
    roster = f'name,faction,max_hp,atk\n{name},"<img src=x>",20,6\nBo,South,10,4\n'
    settings = RULES["settings"] + "picture_title,</title><b>War\n"
    log = f'{HEADER}1,,,battle,"{name}, Bo",\n'
    result = resolve(campaign_of(**RULES | {"settings": settings}, roster=roster, log=log))
    tags, texts = [], []
    reader = HTMLParser()
    reader.handle_starttag, reader.handle_data = (
        lambda tag, attributes: tags.append((tag, dict(attributes))),
        texts.append,
    )
    reader.feed(page_of(log_of(played_battles(result)[1], result)))

    assert {name, "<img src=x>", "</title><b>War"} <= set(texts)
    assert not {tag for tag, _ in tags} & {"script", "img", "b", "a"}
    assert [each.get("href") or each["src"] for _, each in tags if each.keys() & {"href", "src"}] == ["data:,"]


@pytest.mark.parametrize("sample", ["wizard", "chess", "sentinel", "alshard", "gauge", "custom-duel"])
def test_every_battle_of_every_system_has_a_log_without_its_prompts(sample):
    result = resolve(load_campaign(ROOT / "samples" / sample))
    played = played_battles(result)
    logs = [log_of(each, result) for each in played.values()]
    assert list(played) == battle_numbers(result) == list(range(1, len(played) + 1))
    assert [played_battle(result, number) for number in played] == list(played.values())
    assert sum(log.heading.is_running for log in logs) == len(result.game.battles)
    assert len(logs[0].turns) > 1
    assert not re.search("차례입니다|자동 굴림|구역:|해 주세요", "".join(map(page_of, logs)))


@pytest.mark.parametrize(
    ("said", "is_shown"),
    [
        ("Fire falls on zone 7.", False),
        ("Zone #7 burns.", False),
        ("7번 구역에 불이 붙는다.", False),
        ("7구역에 불이 붙는다.", False),
        ("Fire falls on the old library.", False),
        ("북쪽탑에 불이 붙는다.", False),
        ("Fire falls on {zone}.", False),
        ("Fire falls on {target.zone}.", False),
        ("Fire falls 7 times.", True),
        ("Fire falls on zone 17.", True),
        ("Fire falls on a cold library.", True),
    ],
)
def test_an_organisers_own_message_tells_onlookers_no_zone(said, is_shown):
    campaign = campaign_of(
        settings=RULES["settings"],
        skills=csv_of([{"name": "Fire", "effect": "damage", "amount": "1", "changes": f"say {said}"}]),
        roster="name,faction,zone,atk\nAnn,North,7,1\nBo,South,A,1",
        map="zone\n7\nA\nOld Library\n북쪽 탑",
        log=HEADER + '1,22:00,,battle,"Ann, Bo",\n2,22:01,Ann,Fire,Bo,',
    )
    result = resolve(campaign)
    heard = said.format_map({"zone": 7, "target": SimpleNamespace(zone="A")})
    assert heard in result.rulings[-1].text
    [(_, shown, _)] = commentary(result.rulings[-1], Onlookers(result))
    assert (heard in shown) == is_shown

"""A boss's numbers reach the organisers, and nothing that a runner is sent."""

import re

import pytest

from jeongsan import resolve
from tests.support.campaigns import campaign_of, csv_of

# Every number of the ogre's starts with 77, and no other does.
SECRET = re.compile(r"77[0-9]")
OGRE = {"name": "Ogre", "faction": "Wild", "npc": "yes", "hp": 7790, "mp": 7780, "might": 771, "armour": 772}
SETTINGS = {
    "system": "custom",
    "language": "en",
    "seed": "s",
    "stats": "might, armour",
    "pool": "MP",
    "counters": "rage",
}
HIT = {"name": "Hit", "effect": "damage", "amount": "5"}
BURN = {"name": "Burn", "effect": "condition", "amount": "3", "duration": "2"}
SEE = "Ann,status,,\n"
ANN_HITS, OGRE_HITS = "Ann,Hit,Ogre,\n", "Ann,pass,,\nOgre,Hit,Ann,\n"
ANN_USES, OGRE_USES = "Ann,Own,Ogre,\n", "Ann,pass,,\nOgre,Own,,\n"


def fight(log, own=None, more=(), roster=(), **settings):
    """Ann against the ogre. `own` has the cells of a skill called Own."""
    skills = [HIT, *([{"name": "Own", "effect": "other", **own}] if own else []), *more]
    campaign = campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in (SETTINGS | settings).items()]),
        roster=csv_of([{"name": "Ann", "faction": "North", "might": 2}, OGRE, *roster]),
        skills=csv_of(skills),
        log=numbered(f',battle,"{", ".join(["Ann", "Ogre", *(each["name"] for each in roster)])}",\n{log}'),
    )
    return played(campaign)


def numbered(log):
    return "id,actor,action,target,value\n" + "".join(f"{n},{row}\n" for n, row in enumerate(log.splitlines(), 1))


def played(campaign):
    """All that runners are sent, by the bot or by hand, and all that the events say."""
    rulings = resolve(campaign).rulings
    assert [each.text for each in rulings if each.code] == []
    sent = [text for each in rulings for to, text in each.messages if to != "organisers"]
    sent += [each.text for each in rulings if each.row.actor != "Ogre"]
    sent += [notice for each in rulings for notice in each.notices if notice.startswith("Send to")]
    in_full = [event.line.say("en") for each in rulings for event, _ in each.events if event.line]
    return "\n".join(sent), "\n".join(in_full)


CASES = {
    "a hit": ((ANN_HITS,), {}, "Ogre: damage 5, HP ? → ?."),
    "status": ((SEE,), {}, "Ann HP 100, Ogre HP ?"),
    "an adjustment": ((",adjust,Ogre,hp - 0.1%",), {}, "Ogre: hp ? → ?."),
    "its attack": ((OGRE_USES, {"effect": "damage", "amount": "might - 761"}), {}, "Own → Ann: amount 10."),
    "its named formula": ((OGRE_USES, {"formulas": "power = might"}), {}, "Own: power ?."),
    "its test": ((OGRE_USES, {"success": "d20 + 779 >= hp"}), {}, "failure (needed ?)"),
    "its cost": ((OGRE_USES, {"cost": 1}), {}, "Ogre: MP ? → ?."),
    "its healing": ((OGRE_USES, {"effect": "heal", "amount": 1}), {}, "Ogre: HP ? → ?."),
    "its shield": ((OGRE_USES + ANN_HITS, {"effect": "shield", "amount": 1}), {}, "Ogre: damage 5, HP ? → ?."),
    "its counter": ((OGRE_USES, {"changes": "rage + might"}), {}, "Ogre: rage ? → ?."),
    "its change": ((OGRE_USES, {"targets": "enemy", "changes": "target.hp - might % 10"}), {}, "Ann: HP 100 → 99."),
    "its chance": ((OGRE_USES, {"changes": "d20 > might: say Roar"}), {}, "Own: ?, which doesn't hold."),
    "a test of it": ((ANN_USES, {"success": "might + 1 >= target.armour"}), {}, "failure (needed 2 + 1 ≥ ?)"),
    "a formula of it": (
        (ANN_USES, {"formulas": "hide = target.armour", "success": "might >= hide"}),
        {},
        "hide ?, failure (needed 2 ≥ ?)",
    ),
    "a test that names it": (("Ann,Own,,", {"success": "might >= Ogre.hp"}), {}, "failure (needed 2 ≥ ?)"),
    "a change to it": ((ANN_USES, {"changes": "target.hp - 2 * 3"}), {}, "Ogre: HP ? → ?-6."),
    "a change from it": ((ANN_USES, {"changes": "hp - target.armour % 10"}), {}, "Ann: HP 100 → 98."),
    "a condition": ((ANN_USES, {"effect": "debuff", "inflicts": "Burn"}, [BURN]), {}, "Ogre: Burn -3, HP ? → ?."),
    "damage to it": ((ANN_HITS,), {"damage": "incoming - target.armour"}, "Ogre takes no damage (-767)."),
    "damage by it": ((OGRE_HITS,), {"damage": "incoming + might % 10"}, "Ann: damage 6, HP 100 → 94."),
    "a lot by its HP": (
        ("Ann,Own,,", {"targets": "anyone", "target_weight": "target.might", "changes": "hp - 1"}),
        {},
        "Own draws its target: ? on a d? (?).",
    ),
    "speed": (("",), {"turns": "speed", "speed": "might"}, "Ogre's speed: ?."),
    "a limit": (("Ann,pass,,\nOgre,pass,,",), {"battle_rounds": 1}, "North 100, Wild ?."),
}


@pytest.mark.parametrize("case", CASES)
def test_runners_are_told_none_of_its_numbers(case):
    arguments, settings, expected = CASES[case]
    sent, in_full = fight(*arguments, **settings)
    assert expected in sent
    assert SECRET.search(in_full)
    assert not SECRET.search(sent), sent


@pytest.mark.parametrize("system", ["custom", "wizard"])
@pytest.mark.parametrize("test", ["target.hp < 50", "Ogre.hp < 50", "enemies.hp < 50", "target.rage >= 1"])
def test_a_precondition_on_its_numbers_can_only_be_tried(system, test):
    def heard(hp, rage):
        campaign = campaign_of(
            settings=f"key,value\nsystem,{system}\nlanguage,en\nseed,s\ncounters,rage",
            roster="name,faction,npc\nAnn,North,\nOgre,Wild,yes",
            skills=f"name,effect,amount,requires\nExecute,damage,5,{test}",
            log=numbered(
                f',adjust,Ogre,hp = {hp}\n,adjust,Ogre,rage = {rage}\n,battle,"Ann, Ogre",\n{SEE}'
                "Ann,Execute,Ogre,\nAnn,Execute,Ogre,"
            ),
        )
        return resolve(campaign).rulings[3:]

    (status, tried, again), (weak_status, hit, _) = heard(50, 0), heard(49, 1)
    assert status.text == weak_status.text
    assert (tried.code, hit.code, again.code) == (None, None, "not_due")
    assert (tried.facts["failed"], hit.facts.get("failed")) == (["requirement_unmet"], None)
    assert "Ann's Execute has no effect." in dict(tried.messages)["organisers"]


def test_a_chain_that_hurts_it_stands_whether_or_not_it_falls():
    sent, _ = fight("Ann,[Hit/Ogre] [Hit/Ann],,", points_per_turn=2)
    assert "Hit was not played, but what came before it stands." in sent


def test_nor_are_they_in_wizard():
    sent, in_full = played(
        campaign_of(
            settings="key,value\nsystem,wizard\nlanguage,en\nseed,s",
            roster="name,faction,npc,hp\nAnn,North,,\nOgre,South,yes,7790",
            skills="name,effect,amount\nBolt,damage,5\nCrush,damage,771 - 770",
            log=numbered(',battle,"Ann, Ogre",\nAnn,Bolt,Ogre,\nOgre,Crush,Ann,\nAnn,status,,'),
        )
    )
    assert "7790 → 7785" in in_full
    assert "Ann HP 50 → 49" in sent
    assert not SECRET.search(sent), sent


BUILT_IN = {
    "sentinel": {
        "roster": "name,faction,npc,hp,wp,level,grade\nAnn,North,,,,,A\nOgre,Wild,yes,7790,7780,773,SS",
        "skills": "name,owner,effect,amount,cost\nCrush,Ogre,damage,771 - 770,774\nMend,Ogre,heal,776 - 775,",
        "log": ',battle,"Ann, Ogre",,20 1\nAnn,attack,,,20\nOgre,pass,,,\nOgre,Crush,,,\nAnn,pass,,,\nAnn,pass,,,\n'
        "Ogre,Mend,,,\nAnn,status,,,\n,adjust,Ogre,hp - 1,",
        "shown": "Ogre takes 45 damage (45).\nOgre HP ? → ?.",
    },
    "alshard": {
        "roster": "name,faction,npc,hp,mp,initiative,hit,evade,attack,armor,body,items\nAnn,North,,90,,,,,,,,\n"
        'Ogre,Wild,yes,7790,7780,771,-772,-773,-774,775,7760,"Club, Mail, Tonic x777"',
        "skills": "name,owner,effect,amount,cost,status,timing\nRage,Ogre,boost,778,mp 779,magic,auto",
        "items": "name,effect,amount,timing\nClub,weapon,-771,\nMail,armor,772,\nTonic,heal,773,auto",
        "log": ',battle,"Ann, Ogre",,\nOgre,Rage,,,\nOgre,Tonic,,,\nOgre,equip,Club,,\nOgre,attack,,+800,6 6\n'
        "Ann,pass,,,\nOgre,damage,,+800,1 1\nAnn,status,,,\n,adjust,Ogre,hp = 0,\nOgre,break,,,",
        "shown": "Attack check: dice ?, total 40.",
    },
    "gauge": {
        "roster": "name,faction,hp,ap,defence,evade,power,hit,counter,drop,drop_chance\nAnn,party,900,20,,,,,,,\n"
        "Ogre,enemy,7790,10,771,772,773,774,1,Tusk,999",
        "skills": "name,owner,amount,status,chance,duration\nVenom,Ann,100,poison,100,50",
        "log": ',battle,"Ann, Ogre",,5\nAnn,Venom,,,0 99 0 0 0 0 99 0\nOgre,attack,,,0 99 0\nAnn,status,,,\n,auto,,1,',
        "shown": "The poison works on Ogre (?).\nOgre takes ? damage. HP ? → ?.",
    },
}


def built_in(system, more_settings=""):
    tables = BUILT_IN[system] | {"settings": f"key,value\nsystem,{system}\nlanguage,en\nseed,1\n{more_settings}"}
    tables["log"] = numbered(tables["log"]).replace("value\n", "value,dice\n", 1)
    return campaign_of(**{name: text for name, text in tables.items() if name != "shown"})


@pytest.mark.parametrize("system", BUILT_IN)
def test_nor_in_the_other_systems_that_have_npcs(system):
    sent, in_full = played(built_in(system))
    assert BUILT_IN[system]["shown"] in sent
    assert "7790" in in_full
    assert not SECRET.search(sent), sent


@pytest.mark.parametrize("setting", ["hide_npcs,no", "format,1", "format,2"])
@pytest.mark.parametrize("system", BUILT_IN)
def test_a_setting_shows_them_and_so_does_an_earlier_format(system, setting):
    rulings = resolve(built_in(system, setting)).rulings
    assert "7790" in "".join(text for each in rulings for to, text in each.messages if to == ("Ann", "Ogre"))


def test_ticking_npc_in_mid_battle_hides_them_from_the_next_row():
    log = ',battle,"Ann, Ogre",\nAnn,status,,\n,adjust,Ogre,npc = yes\nAnn,status,,'
    roster = "name,faction,hp\nAnn,North,\nOgre,Wild,7790"
    campaign = campaign_of(settings="key,value\nsystem,alshard\nlanguage,en", roster=roster, log=numbered(log))
    _, before, _, after = resolve(campaign).rulings
    assert "Ogre HP 7790" in before.text
    assert "Ogre HP ?" in after.text


def test_a_runners_partner_is_no_boss_outside_battle():
    campaign = campaign_of(
        settings="key,value\nsystem,sentinel\nlanguage,en",
        roster="name,pair,role,npc,zone\nAnn,Sky,search,,1\nBo,Sky,sentinel,yes,1",
        map="zone,secret,amount\n1,trap,7",
        log="id,actor,action,dice\n1,Ann,investigate,1",
    )
    assert "Bo HP 100 → 93" in resolve(campaign).rulings[0].text


def test_the_organisers_are_told_them():
    campaign = campaign_of(
        settings="key,value\nsystem,custom\nlanguage,en\nstats,might",
        roster="name,faction,npc,hp,might\nAnn,North,,,2\nOgre,Wild,yes,7790,771",
        skills="name,effect,amount\nHit,damage,might % 10",
        log=numbered(f',battle,"Ann, Ogre",\n{ANN_HITS}Ogre,Hit,Ann,\nOgre,status,,'),
    )
    _, hit, hit_back, status = resolve(campaign).rulings
    assert "HP 7790 → 7788" in dict(hit.messages)["organisers"]
    assert "amount 771 % 10 = 1" in hit_back.text
    assert "Ogre HP 7788" in status.text


def test_an_npc_who_fights_beside_a_runner_is_no_boss():
    sent, _ = fight(ANN_HITS, roster=[{"name": "Bo", "faction": "Wild"}])
    assert "HP 7790 → 7785" in sent


def test_an_organiser_can_show_its_hp_by_a_trigger():
    sent, _ = fight(ANN_HITS, {"owner": "Ogre", "when": "hurt", "changes": "say {name} has {hp} HP left."})
    assert "Ogre has 7785 HP left." in sent

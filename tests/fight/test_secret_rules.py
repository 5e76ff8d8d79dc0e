"""Public rules that name a secret give the whole campaign's numbers for runners who have none, or there is no page."""

from random import Random

import pytest

from jeongsan.engine.schema.setup import CampaignError
from jeongsan.fight.page.public import public_part
from jeongsan.formula import Formula
from jeongsan.formula.settling import settled, source_of
from jeongsan.formula.tree import Name
from tests.fight.fights import asker, resolved, tap_through
from tests.support.campaigns import campaign_of, csv_of
from tests.support.markers import leaks

ROSTER = [
    {"name": "Ann", "faction": "North", "class": "Knight", "atk": 3, "grade": "A"},
    {"name": "Bo", "faction": "South", "class": "Mage", "atk": 2},
    {"name": "Cy", "faction": "South", "class": "Mage", "atk": 1},
    {"name": "zqsBoss", "faction": "zqsLair", "class": "zqsDragon", "grade": "zqsRank", "age": "zqsOld", "npc": "yes"},
]
SIDES = [[{"name": "Ann"}], [{"name": "Bo"}, {"name": "Cy"}]]
SETTINGS = {"system": "custom", "language": "en", "stats": "atk", "counters": "zqsClue", "purse": "personal"}
SETTINGS |= {"lookups": "grade: A=2, zqsRank=910001; age: zqsOld=910002"}
SECRETS = [
    {"name": "zqsCurse", "effect": "condition", "duration": 2, "secret": "yes", "tags": "zqsEvil"},
    {"name": "zqsFind", "effect": "other", "changes": "zqsClue + 1", "secret": "yes"},
]
HIT = {"name": "Hit", "effect": "damage", "amount": "atk + grade + d6"}
GUARD = {"name": "Guard", "effect": "guard", "amount": "d4"}
THORNS = {"name": "Thorns", "effect": "other", "when": "attacked", "changes": "target.hp - 2"}
HIDDEN = THORNS | {"name": "zqsThorns", "secret": "yes"}
MAP = "zone,row,col,kind\nA,1,1,\nB,1,2,zqsPit\n"


def game(*skills, **settings):
    rows = {row["name"]: row for row in (HIT, GUARD, *skills, *SECRETS)}
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in (SETTINGS | settings).items()]),
        roster=csv_of(ROSTER),
        skills=csv_of(list(rows.values())),
        items="name,effect,secret\nzqsRelic,,yes\n",
        map=MAP,
    )


FOLLOWED = {
    "damage, a condition": (
        [],
        {"damage": "incoming * target.taken - blocked", "derived": "taken = 3 + zqsCurse * 910003"},
    ),
    "damage, a secret lookup": ([], {"damage": "incoming * 2 - blocked - target.age * 910003"}),
    "damage, a class": ([], {"damage": 'if(target.class = "zqsDragon", 910003, incoming * 2) - blocked'}),
    "a derived stat": ([HIT | {"amount": "power + d6"}], {"derived": "power = 4 * atk + min(zqsRelic, 1) * 910003"}),
    "HP": ([], {"default_hp": 'if(class != "zqsDragon", 40, 910003)'}),
    "speed": ([], {"turns": "speed", "speed": "10 - atk + 910003 * age"}),
    "out_if": ([], {"out_if": 'hp < 95 or (name = "zqsBoss" and zqsBoss.hp < 910003)'}),
    "a tag": ([HIT | {"amount": "d6 * (100% + 50% * zqsEvil) + 1.5 * atk"}], {}),
    "idle dice": ([HIT | {"amount": "if(zqsCurse, 910003 + d20, d4) + zqsRelic * 2d8kh1 + d6"}], {}),
    "dice for each target": ([HIT | {"amount": "d20 + target.zqsCurse * 910003", "area": "yes"}], {}),
    "named formulas": ([HIT | {"formulas": "roll: d20 - zqsCurse; more = 3", "amount": "roll + more"}], {}),
    "tests": ([HIT | {"success": "zqsRelic > 0 or d6 > 2", "critical": "zqsRelic > 0 and d6 > 1"}], {}),
    "requires": ([HIT | {"requires": "not target.zqsCurse: zqsRefusal; not zqsCurse and hp > 0"}], {}),
    "changes": ([HIT | {"changes": "hp - zqsCurse * 910003 - 3; zqsRelic: hp + 910004; target.zqsCurse = 0"}], {}),
    "inflicts": ([HIT | {"inflicts": "zqsCurse", "inflicts_if": 'target.faction = "zqsLair"'}], {}),
    "a row that is like another": (
        [
            HIT | {"requires": "hp > 99", "changes": "hp - 9"},
            {"name": "Jab", "effect": "damage", "like": "Hit", "requires": "not zqsCurse", "changes": "zqsCurse = 0"},
        ],
        {},
    ),
    "the only mention of the target": (
        [
            {"name": "Taint", "effect": "other", "inflicts": "Weak", "changes": "target.zqsCurse = 0"},
            {"name": "Weak", "effect": "condition", "duration": 2, "amount": "5"},
        ],
        {},
    ),
    "in Korean": ([HIT | {"amount": '만약(대상.직업 = "zqsDragon" 또는 대상.zqsCurse, 910003, d6)'}], {}),
    "a zone": ([HIT | {"amount": 'd6 + if(zone.kind = "zqsPit", 910003, 7)'}], {}),
    "a reaction": ([GUARD | {"amount": "d4 + 910003 * zqsRelic"}], {}),
    "a condition": (
        [HIT | {"inflicts": "Weak"}, {"name": "Weak", "effect": "condition", "duration": 2, "amount": "2 + zqsCurse"}],
        {},
    ),
    "a trigger": ([THORNS | {"changes": "target.hp - 2 - zqsCurse; reveal zqsWhisper"}], {}),
    "a trigger of the war": ([THORNS | {"changes": "faction.score + 1; target.hp - 2"}], {"conquest": "battle"}),
    "a secret trigger that needs a secret": ([HIDDEN | {"requires": "zqsRelic"}], {}),
    "a secret trigger of an NPC": ([HIDDEN | {"owner": "zqsDragon"}], {}),
    "a secret trigger after a secret": ([HIDDEN | {"when": "zqsCurse ends", "changes": "hp - 9"}], {}),
    "a secret trigger that only speaks": ([HIDDEN | {"changes": "say zqsOmen"}], {}),
    "a secret prize": ([HIDDEN | {"when": "victory", "changes": "zqsRelic + 1"}], {}),
}


@pytest.mark.parametrize("case", FOLLOWED)
def test_the_numbers_are_the_whole_campaigns(case):
    campaign = game(*FOLLOWED[case][0], **FOLLOWED[case][1])
    rules = public_part(campaign, None, with_roster=True).rules
    assert leaks(rules.to_text(), True) == []
    assert list(rules.rows("skills")) == [row["name"] for row in campaign.skills if "zqs" not in row["name"]]
    view, refusals = tap_through(Random(1), asker(rules), SIDES, rows=10)
    result = resolved(campaign, view["fight"], on_the_map=False)
    assert not refusals and not result.refused
    assert [[face for face, _ in row["dice"]] for row in view["rows"]] == [list(each.dice) for each in result.rulings]
    shown = {each["name"]: each["pools"][0][1:] for side in view["sides"] for each in side}
    characters = result.game.characters
    assert shown == {name: [characters[name].hp, characters[name].max_hp] for name in shown}
    assert any(hp < most for hp, most in shown.values())


@pytest.mark.parametrize(
    ("skills", "settings", "cell", "said"),
    [
        ([], {"out_if": "hp < zqsBoss.hp / 2"}, "settings!B8", "every fight needs"),
        ([THORNS | {"changes": "target.hp - zqsBoss.atk"}], {}, "skills!A4", "every fight needs"),
        ([THORNS | {"inflicts": "zqsCurse"}], {}, "skills!A4", "every fight needs"),
        ([GUARD | {"amount": "zqsBoss.atk"}], {}, "skills!A3", "every fight needs"),
        ([HIDDEN], {}, "skills!F4", "would fire"),
        ([HIDDEN | {"owner": "Mage"}], {}, "skills!F4", "would fire"),
        ([HIDDEN | {"changes": "zqsClue + 1"}], {}, "skills!F4", "would fire"),
    ],
)
def test_no_page_is_made_without_a_rule_that_every_fight_meets(skills, settings, cell, said):
    with pytest.raises(CampaignError) as raised:
        public_part(game(*skills, **settings), None, with_roster=True)
    [problem] = raised.value.problems
    assert problem.where == cell and said in problem.text.say("en")


@pytest.mark.parametrize(
    "cells", [{"inflicts": "zqsCurse"}, {"requires": "zqsRelic: zqsRefusal"}, {"amount": "zqsBoss.atk"}]
)
def test_an_action_that_cannot_do_without_a_secret_is_not_offered(cells):
    rules = public_part(game(HIT | {"name": "Hex"} | cells), None, with_roster=True).rules
    assert list(rules.rows("skills")) == ["Hit", "Guard"] and rules.cautions[1] == "Not in this page: Hex."


VEIL = {"name": "zqsVeil", "effect": "guard", "amount": "910003"}


@pytest.mark.parametrize("listed", ["", "zqsVeil"])
@pytest.mark.parametrize(
    ("cells", "with_roster"),
    [({"secret": "yes"}, True), ({"secret": "yes", "owner": "Cy"}, True), ({"owner": "Bo"}, False)],
)
def test_an_attack_waits_for_a_reaction_that_the_page_lacks(cells, with_roster, listed):
    campaign = campaign_of(
        settings="key,value\nsystem,custom\nlanguage,en",
        roster="name\nAnn\nBo\nCy",
        skills=csv_of([{"name": "Hit", "effect": "damage", "amount": "5", "reactions": listed}, VEIL | cells]),
    )
    rules, uncounted = public_part(campaign, None, with_roster)
    assert leaks(rules.to_text(), True) == [] and "will differ" in rules.cautions[0]
    assert "zqsVeil" in uncounted.say("en")
    ask, parry = asker(rules), {"name": "Parry", "effect": "guard", "amount": "3"}
    sides = [[{"name": "Ann"}], [{"name": "Bo", "own_skills": [parry]}]]
    view = ask("play", fight={"sides": sides}, row={"action": "battle"})
    view = ask("play", fight=view["fight"], row={"actor": "Ann", "action": "Hit"})
    assert [each["action"] for each in view["actors"][0]["options"]] == ["Parry", "pass"]
    assert view["rows"][-1]["copy"].endswith("Bo answers with: Parry, pass.")
    answers = {
        each: ask("play", fight=view["fight"], row={"actor": "Bo", "action": each}) for each in ("Parry", "pass")
    }
    hp = [each["sides"][1][0]["pools"][0][1] for each in (view, *answers.values())]
    assert hp == [100, 100 - (5 - 3), 100 - 5]
    assert "no reaction" in ask("play", fight=view["fight"], row={"actor": "Bo", "action": "defend"})["problem"]


def test_the_organisers_are_told_which_secrets_the_page_cannot_count():
    campaign = game(HIDDEN | {"owner": "Bo"}, HIT | {"amount": "d6 + zqsRelic"}, THORNS | {"owner": "zqsBoss"})
    assert ": zqsThorns, zqsCurse, zqsRelic. " in public_part(campaign, None, True).uncounted.say("en")


@pytest.mark.parametrize("system", ["wizard", "sentinel"])
def test_a_secret_boost_gets_a_caution(system):
    skills = "name,effect,formulas,duration,secret\nzqsRage,condition,attack + 9,2,yes"
    campaign = campaign_of(settings=f"key,value\nsystem,{system}", roster="name,faction\nAnn,North", skills=skills)
    assert public_part(campaign, "en", True).rules.cautions[0].startswith("Some rules aren't public")


FORMS = [f"({{}} {sign} {{}})" for sign in "+ - * > = and or".split()]
FORMS += "({}/max(1,{})); ({} % max(1,{})); (-{}); (not {}); if({},{},{}); min({},{}); floor({})".split("; ")


def random_source(random, depth):
    if not depth:
        return random.choice(["secret", "secret", "a", "b", "0", "3", "1.5", "(50%)", "d6", "2d4kl1"])
    return random.choice(FORMS).format(*(random_source(random, random.randrange(depth)) for _ in range(3)))


def test_a_settled_formula_gives_the_same_number_from_the_same_dice():
    random = Random(26)
    for _ in range(1500):
        whole = Formula(random_source(random, 4), None)
        shorter = Formula(source_of(settled(whole.tree, {Name("secret"): 0}.get)), None)
        values, faces = {"a": random.randint(-3, 3), "b": 2}, [random.randint(1, sides) for sides in whole.sides]
        assert shorter.sides == whole.sides, whole
        assert shorter.exact(values, faces) == whole.exact(values | {"secret": 0}, faces), whole

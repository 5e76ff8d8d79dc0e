"""Mistakes in an organiser's rules are reported before play, each with its cell."""

import pytest

from jeongsan import CampaignError
from tests.support.campaigns import campaign_of, csv_of

COLUMNS = dict.fromkeys(["name", "effect", "formulas", "success", "amount", "on_success"], "")
HIT = {"name": "Hit", "effect": "damage", "amount": "might"}
SLOW = {"name": "Slow", "effect": "condition", "duration": 1}


def campaign(skills, language="en", **settings):
    rows = {**settings, "system": "custom", "language": language}
    rows.setdefault("stats", "might, luck 1~9")
    return campaign_of(
        settings=csv_of([{"key": key, "value": value} for key, value in rows.items()]),
        roster="name,might,luck\nAnn,1,1",
        skills=csv_of([COLUMNS | row for row in skills]),
    )


@pytest.mark.parametrize(
    ("settings", "skills", "where", "words"),
    [
        ({}, [HIT | {"amount": "migth + 1"}], "skills!E2", "Did you mean 'might'"),
        ({}, [HIT | {"formulas": "a = b + 1; b = a"}], "skills!C2", "need each other"),
        ({}, [HIT | {"amount": "amount + 1"}], "skills!E2", "amount → amount"),
        ({}, [HIT | {"amount": "100 / target.might"}], "skills!E2", "divide by zero"),
        ({}, [HIT | {"formulas": "roll = d6 - 1", "amount": "6 % roll"}], "skills!E2", "divide by zero"),
        ({}, [HIT | {"formulas": "d20"}], "skills!C2", "name = formula"),
        ({}, [HIT | {"formulas": "luck = d20"}], "skills!C2", "two meanings"),
        ({}, [HIT | {"formulas": "damage = d20"}], "skills!C2", "already has a meaning"),
        ({}, [HIT | {"critical": "30"}], "skills!G2", "write d100 <= 30"),
        ({}, [HIT | {"critical": "15%"}], "skills!G2", "write d100 <= 15"),
        ({}, [HIT | {"critical": "0.2"}], "skills!G2", "write d100 <= 20"),
        ({}, [HIT | {"critical": "d100 <= 15% and luck > 2"}], "skills!G2", "write d100 <= 15"),
        ({}, [HIT | {"critical": "d100"}], "skills!G2", "write d100 <= 30"),
        ({}, [HIT | {"critical": "might"}], "skills!G2", "write d100 <= might"),
        ({}, [HIT | {"critical": "d20 = 20 or luck"}], "skills!G2", "a comparison is needed"),
        ({}, [HIT | {"formulas": "눈 = d12", "critical": "눈 = 11 또는 12"}], "skills!G2", "12 by itself"),
        ({}, [HIT | {"amount": "if(luck = 1 or 2, 9, 3)"}], "skills!E2", "2 by itself"),
        ({}, [HIT | {"success": "70"}, HIT | {"name": "Big", "like": "Hit"}], "skills!D2", "write d100 <= 70"),
        ({}, [HIT | {"success": "d20 <= 30"}], "skills!D2", "always true"),
        ({}, [HIT | {"success": "d6 = 6 or d6 + luck >= 2 and luck != 0"}], "skills!D2", "always true"),
        ({}, [HIT | {"inflicts": "Slow", "inflicts_if": "25"}, SLOW], "skills!H2", "write d100 <= 25"),
        ({}, [HIT, {"name": "Duck", "effect": "dodge", "success": "d100"}], "skills!D3", "write d100 <= 30"),
        ({}, [HIT | {"amount": "might + 3% + d6"}], "skills!E2", "3% of what?"),
        ({}, [HIT | {"amount": ""}], "skills!E2", "needs 'amount'"),
        ({}, [HIT | {"on_success": "{actr} hits"}], "skills!F2", "Did you mean 'actor'"),
        ({}, [HIT | {"on_success": "{actor hits"}], "skills!F2", "brace"),
        ({}, [HIT | {"on_success": "{actor.__class__}"}], "skills!F2", "can't be put in"),
        ({}, [HIT | {"on_success": "{actor:>9}"}], "skills!F2", "not a Korean particle"),
        ({}, [HIT | {"counter": "3"}], "skills!G2", "means nothing"),
        ({}, [HIT | {"cost": 3}], "skills!G2", "second pool"),
        ({}, [HIT | {"inflicts": "Hit"}], "skills!G2", "not a condition"),
        ({}, [HIT | {"like": "Hit"}], "skills!G2", "row above"),
        ({}, [HIT | {"reactions": "Hit"}], "skills!G2", "not in the reactions"),
        ({}, [HIT | {"amount": "x"}, {"name": "Big", "effect": "damage", "like": "Hit"}], "skills!E2", "'x'"),
        ({}, [SLOW | {"formulas": "hp - 1"}], "skills!C2", "doesn't change a stat"),
        ({}, [SLOW | {"formulas": "might = -1"}], "skills!C2", "write might -1"),
        ({"lookups": "step(luck): 0=1, 9999999999=2"}, [HIT], "settings!B2", "out of range"),
        ({}, [SLOW | {"amount": "d6"}], "skills!E2", "Dice can't be rolled here"),
        ({}, [SLOW | {"duration": ""}], "skills!G2", "needs 'duration'"),
        ({}, [SLOW | {"name": "Luck"}], "skills!A2", "two meanings"),
        ({"derived": "x = luck"}, [SLOW | {"formulas": "x - 1"}, HIT | {"amount": "9 / x"}], "skills!E3", "by zero"),
        ({"derived": "x = might"}, [SLOW | {"formulas": "might + x"}], "", "need each other"),
        (
            {},
            [
                HIT,
                HIT | {"name": "Aim", "formulas": "aim = d6"},
                {"name": "Duck", "effect": "dodge", "success": "aim > 3"},
            ],
            "skills!C2",
            "which Hit doesn't work out",
        ),
        ({"derived": "a = b; b = a"}, [HIT], "settings!B2", "need each other"),
        ({"derived": "a = 1 / might"}, [HIT], "settings!B2", "divide by zero"),
        ({"derived": "might = 1"}, [HIT], "settings!B2", "two meanings"),
        ({"damage": "incoming / blocked"}, [HIT], "settings!B2", "divide by zero"),
        ({"damage": "incoming - armour"}, [HIT], "settings!B2", "not a name known"),
        ({"default_hp": "100 / might"}, [HIT], "settings!B2", "divide by zero"),
        ({"stats": "might, luck, d6"}, [HIT], "settings!B2", "can't be a name"),
        ({"stats": "might, luck 9~1"}, [HIT], "settings!B2", "least first"),
        ({"lookups": "S=5"}, [HIT], "settings!B2", "like grade: S=5"),
        ({"lookups": "a(g): S=5; b(g): A=1"}, [HIT], "settings!B2", "the same words"),
        ({"lookups": "step(mite): 0=1, 5=2"}, [HIT], "settings!B2", "'mite'"),
        ({"pool": "HP"}, [HIT], "settings!B2", "already has a meaning"),
        ({"pool": "Luck"}, [HIT], "settings!B2", "two meanings"),
        ({"turns": "speed"}, [HIT], "settings!B2", "need the setting 'speed'"),
        ({"speed": "luck"}, [HIT], "settings!B2", "does nothing"),
        ({"order": "heal, damage"}, [HIT], "settings!B2", "List each of these once"),
    ],
)
def test_a_mistake_is_reported_once_at_its_cell(settings, skills, where, words):
    with pytest.raises(CampaignError) as caught:
        campaign(skills, **settings)
    [problem] = caught.value.problems
    assert problem.where.startswith(where)
    assert words in problem.say("en")
    assert problem.say("ko") != problem.say("en")


@pytest.mark.parametrize("amount", ["100 / luck", "9 / (100 + might)", "if(might > 0, 9 / might, 0)", "9 / d6"])
def test_a_divisor_that_cant_be_zero_is_accepted(amount):
    assert campaign([HIT | {"amount": amount}]).skills[0]["amount"] == amount


@pytest.mark.parametrize(
    "test",
    ["1", "0", "Slow", "not might", "d6 % 2", "d20 <= 19", "d6 != 3", "d100 <= accuracy", "luck > 0 and d6 > 1"],
)
def test_a_real_test_or_a_deliberate_always_is_accepted(test):
    skills = [HIT | {"formulas": "accuracy = 100", "success": test}, SLOW]
    assert campaign(skills).skills[0]["success"] == test

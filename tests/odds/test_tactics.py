"""What fighters choose to do. Most of these fights have no luck in them, so the right play can be worked out."""

import pytest

from jeongsan.odds.duel import duel
from jeongsan.odds.simulation import SimulationOptions
from tests.odds.campaigns import campaign, pairs, tables
from tests.support.campaigns import campaign_of, csv_of

HIT = {"name": "Hit", "effect": "damage", "amount": 10}


def own(name, effect="damage", **cells):
    return {"name": name, "effect": effect, "owner": "A", **cells}


def custom(*skills, hp=(50, 70), **settings):
    """With plain attacks A needs 7 blows and B 5."""
    roster = [{"hp": each, "max_hp": each} for each in hp]
    return campaign("custom", *roster, skills=[HIT, *skills], **{"stats": ""} | settings)


def odds_of(played, fights=4, first="A", second="B", **options):
    return duel(played, first, second, SimulationOptions(fights, **options)).odds


def uses(odds, action, name="A"):
    return odds.usage[name, action].uses if (name, action) in odds.usage else 0


def test_a_mage_casts_until_her_mana_is_gone():
    """Two spells and a blow make B's 70, in her third turn. B would need five."""
    played = custom(own("Fire", amount=30, cost=50), pool="MP")
    odds = odds_of(played)
    assert (odds.first, odds.turns, uses(odds, "Fire"), uses(odds, "Hit")) == (1, {5: 1}, 2, 1)
    assert odds_of(played, plain=True).second == 1


@pytest.mark.parametrize(("hp", "casts"), [((50, 90), (0, 3)), ((10, 40), (1, 0))], ids=["a long fight", "one turn"])
def test_a_mage_casts_the_cheaper_spell_only_if_her_mana_must_last(hp, casts):
    """Her 100 MP buy one Nova of 40, or three Sparks of 25. With Nova, 90 HP would take her six turns, one too many."""
    played = custom(own("Nova", amount=40, cost=100), own("Spark", amount=25, cost=33), hp=hp, pool="MP")
    odds = odds_of(played)
    assert (odds.first, (uses(odds, "Nova"), uses(odds, "Spark"))) == (1, casts)


def test_a_heal_waits_until_half_hp():
    """A is at 20 after three rounds. One heal of 30 gives the three more turns that she needs."""
    odds = odds_of(custom(own("Mend", "heal", amount=40, uses=1)))
    assert (odds.first, uses(odds, "Mend"), odds.turns) == (1, 1, {15: 1})


def test_a_potion_is_drunk_when_it_is_needed():
    game = tables("custom", {"hp": 50, "max_hp": 50, "items": "Potion"}, {"hp": 70}, skills=[HIT], stats="")
    odds = odds_of(campaign_of(**game, items=csv_of([{"name": "Potion", "effect": "other", "changes": "hp + 40"}])))
    assert (odds.first, uses(odds, "Potion")) == (1, 1)


@pytest.mark.parametrize(
    "trap",
    [
        own("Trap", "heal", amount=9),
        own("Trap", amount=9),
        own("Trap", amount=12, changes="hp - 15"),
        own("Trap", "flee"),
        own("Trap", amount="if(d10 = 1, 50, 0)"),
    ],
    ids=["a heal below the enemy's blow", "a weaker attack", "too dear in HP", "flight", "a long shot"],
)
def test_what_is_worse_than_a_plain_attack_is_left_alone(trap):
    odds = odds_of(custom(trap, hp=(50, 50)))
    assert (odds.first, uses(odds, "Trap")) == (1, 0)


def test_a_price_that_comes_long_afterwards_is_noticed():
    """Doom looks good for five rounds. It kills its user in the eighth, where plain blows win in the tenth."""
    price = {"name": "Price", "effect": "other", "when": "turn end", "requires": "doomed and turn = 8"}
    doom = own("Doom", amount=12, changes="doomed = 1")
    played = custom(doom, price | {"changes": "hp = 0"}, hp=(100, 100), counters="doomed")
    assert odds_of(played).first == 1


def test_poison_is_given_once_and_counts_for_its_skill():
    """Four blows and four ticks bring B's 65 down just in time. Five blows wouldn't, and nor would a second sting."""
    poison = {"name": "Poisoned", "effect": "condition", "amount": 6, "duration": 4}
    odds = odds_of(custom(own("Sting", amount=1, inflicts="Poisoned"), poison, hp=(50, 65)))
    assert (odds.first, odds.usage["A", "Sting"]) == (1, (1, 25))


def test_a_move_is_made_for_what_it_unlocks():
    charged = {"name": "Charged", "effect": "condition", "duration": 2}
    charge = own("Charge", "other", inflicts="Charged", targets="self")
    odds = odds_of(custom(charge, own("Blast", amount=40, requires="Charged", cooldown=1), charged))
    assert (odds.first, uses(odds, "Blast") > 0) == (1, True)


def test_the_better_reaction_is_chosen_and_its_counter_is_its_own():
    weak, strong = own("Flinch", "guard", amount=1), own("Riposte", "guard", amount=4, counter=3)
    odds = odds_of(custom(weak, strong))
    assert (odds.first, uses(odds, "Flinch")) == (1, 0)
    assert odds.usage["A", "Riposte"].damage == 3 * uses(odds, "Riposte") > 0
    assert odds.blows[0].weights.keys() == {10}


def test_nobody_sees_the_dice_that_they_will_get():
    """The gamble kills one time in four, and does nothing otherwise. Foresight would make every use a kill."""
    odds = odds_of(custom(own("Gamble", amount="if(d4 = 1, 999, 0)")), fights=200)
    assert 0.5 < odds.first < 1 - 0.75**5 + 0.09
    assert odds.usage["A", "Gamble"].damage / uses(odds, "Gamble") == pytest.approx(999 / 4, rel=0.2)


@pytest.mark.parametrize("turns", ["alternate", "together"])
def test_damage_by_changes_is_part_of_the_attack(turns):
    played = campaign("custom", *[{"hp": 45}] * 2, skills=[HIT | {"changes": "target.hp - 5"}], stats="", turns=turns)
    assert [blow.weights.keys() for blow in odds_of(played).blows] == [{15}, {15}]


@pytest.mark.parametrize(
    "reactions", [[], [{"name": "Brace", "effect": "guard", "amount": 0}]], ids=["bare", "answered"]
)
def test_a_trigger_on_being_attacked_counts_for_no_action(reactions):
    """A is attacked five times, and falls at the last."""
    odds = odds_of(custom(own("Thorns", "other", when="attacked", changes="target.hp - 1"), *reactions))
    assert {action: each.damage for (name, action), each in odds.usage.items() if name == "A" and each.damage} == {
        "Hit": 50,
        "": 4,
    }


GAUGE = {"faction": "party", "ap": 10, "hp": 30, "attack": 5, "power": 1}, {"faction": "enemy", "ap": 10, "hp": 900}
SURE = {"party_hit": 101, "enemy_hit": 101, "enemy_damage": 10}
CURSE = own("Nova", "other", changes="target.hp - 200", targets="enemy")


@pytest.mark.parametrize(
    "played",
    [
        lambda: campaign("wizard", {"hp": 9}, {}, skills=[own("Nova", amount=50)]),
        lambda: campaign("wizard", {"hp": 9}, {}, skills=[CURSE]),
        lambda: pairs({"hp": 5}, skills=[own("Nova", amount=500)], skill_target=1),
        lambda: pairs({"hp": 5}, skills=[CURSE], skill_target=1),
        lambda: campaign("gauge", *GAUGE, skills=[own("Nova", amount=9000)], **SURE),
        lambda: campaign("alshard", {"hp": 5}, {"hp": 99}, skills=[own("Nova", amount=99, timing="blessing")]),
    ],
    ids=["wizard", "wizard's own rule", "sentinel", "sentinel's own rule", "gauge", "alshard's blessing"],
)
def test_skills_are_used_in_every_system(played):
    odds = odds_of(played(), fights=10)
    assert (odds.first, odds_of(played(), fights=10, plain=True).first < 0.2) == (1, True)
    assert odds.usage["A", "Nova"].damage >= 50


def test_a_trigger_fires_in_a_built_in_system():
    """Each deals 1 a turn, and B's mirror sends it back, so A falls in the fifth."""
    mirror = {"name": "Mirror", "effect": "other", "owner": "B", "when": "attacked", "changes": "target.hp - damage"}
    odds = odds_of(campaign("wizard", {"hp": 10}, {"hp": 6}, skills=[mirror], attack=1), plain=True)
    assert (odds.second, odds.turns) == (1, {5: 1})

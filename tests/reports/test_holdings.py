from collections import Counter

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.reports.holdings import HoldingsTrail, Whose, has_own_funds, holdings_in
from tests.support.campaigns import ROOT, write_folder
from tests.support.editing import add_rows, give_rulings, retype


def shop(folder, purse="personal"):
    return write_folder(
        folder,
        settings=f"key,value\nsystem,custom\nlanguage,en\nformat,3\npurse,{purse}\n",
        roster="name,aliases,faction,money,items\nAnn,,North,100,Potion 2\nBo,,South,5,\n",
        skills="name,effect,amount\nHit,damage,3\n",
        items="name,effect,amount,price\nPotion,heal,5,30\n",
        log="id,actor,action,target,value\n",
    )


def listed(whose, result):
    changes = HoldingsTrail(whose, result.campaign).changes
    return [(each.cause, each.row and each.row.id, each.thing, each.amount, each.balance) for each in changes]


def test_the_start_each_row_and_each_dated_edit_are_told_apart_through_a_rename(tmp_path):
    folder = shop(tmp_path / "shop")
    add_rows(folder, "1,Ann,buy,Potion,", "2,Ann,buy,Potion,9", "3,Ann,give,Bo,Potion")
    give_rulings(folder)
    retype(folder / "roster.csv", "Ann,,North,100", "Ann,,North,150")
    add_rows(folder, "4,Bo,give,Ann,5")
    give_rulings(folder)
    retype(folder / "roster.csv", "Ann,,North", "Anna,Ann,North")
    add_rows(folder, "5,,adjust,Anna,money -25")
    give_rulings(folder)
    retype(folder / "roster.csv", "Bo,,South,5,", "Bo,,South,5,\nAnn,,South,7,")
    retype(folder / "roster.csv", "Anna,Ann,", "Anna,,")
    result = give_rulings(folder)

    assert listed(Whose("Anna"), result) == [
        ("start", None, None, 100, 100),
        ("start", None, "Potion", 2, 2),
        ("row", "1", None, -30, 70),
        ("row", "1", "Potion", 1, 3),
        ("row", "3", "Potion", -1, 2),
        ("edit", "3", None, 50, 120),
        ("row", "4", None, 5, 125),
        ("row", "5", None, -25, 100),
    ]
    assert listed(Whose("Ann"), result) == [("start", "5", None, 7, 7)]  # a newcomer, who has only the name


def test_somebody_who_began_with_nothing_gains_it_by_the_edit(tmp_path):
    folder = shop(tmp_path / "shop")
    retype(folder / "roster.csv", "Bo,,South,5", "Bo,,South,0")
    add_rows(folder, "1,Ann,buy,Potion,")
    give_rulings(folder)
    retype(folder / "roster.csv", "Bo,,South,0", "Bo,,South,8")
    assert listed(Whose("Bo"), give_rulings(folder)) == [("edit", "1", None, 8, 8)]


def test_a_factions_purse_is_followed_through_its_rename(tmp_path):
    folder = shop(tmp_path / "shop", purse="faction")
    write_folder(folder, roster="name,faction\nAnn,North\nBo,South\n")
    add_rows(folder, "1,,adjust,North,money +40")
    give_rulings(folder)
    retype(folder / "roster.csv", "North", "East")
    add_rows(folder, "2,Ann,buy,Potion,")
    result = give_rulings(folder)
    assert listed(Whose("East", is_faction=True), result) == [("row", "1", None, 40, 40), ("row", "2", None, -30, 10)]
    assert listed(Whose("Ann"), result) == [("row", "2", "Potion", 1, 1)]


@pytest.mark.parametrize("sample", ["wizard", "chess", "alshard", "gauge", "custom-season"])
def test_the_changes_add_up_to_what_everyone_has(sample):
    result = resolve(load_campaign(ROOT / "samples" / sample))
    game, counted = result.game, 0
    described = {Whose(name): each for name, each in list(game.describe_everyone().items())[:4]}
    if has_own_funds(game):
        described |= {Whose(str(name), True): game.describe_faction(each) for name, each in game.factions.items()}
    for whose, description in described.items():
        totals = {}
        for change in HoldingsTrail(whose, result.campaign).changes:
            totals[change.thing] = totals.get(change.thing, 0) + change.amount
            assert change.balance == totals[change.thing]
            counted += 1
        assert +Counter(totals) == +Counter(holdings_in(description))
    assert counted

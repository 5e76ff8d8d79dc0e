"""The second pool is kept by the organiser's name for it, whatever else a character has of that name."""

import pytest

from jeongsan import resolve
from tests.support.campaigns import campaign_of


@pytest.mark.parametrize("pool", ["mp", "guard", "stats", "members", "value"])
def test_a_pool_of_any_name_is_paid_from_and_adjusted(pool):
    campaign = campaign_of(
        settings=f"key,value\nsystem,custom\npool,{pool}\ndefault_pool,20",
        roster="name,faction\nAnn,Red\nBob,Blue",
        skills="name,effect,amount,cost\nHit,damage,5,8",
        log=f'actor,action,target,value\n,battle,"Ann, Bob",\nAnn,Hit,Bob,\n,adjust,Bob,max_{pool} = 15',
    )
    characters = resolve(campaign).to_json()["characters"]
    assert [(each[pool], each[f"max_{pool}"]) for each in characters.values()] == [(12, 20), (15, 15)]

"""A character's other names."""

import pytest

from jeongsan import resolve
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import template
from tests.support.campaigns import campaign_of

SETTINGS = "key,value\nsystem,wizard\nlanguage,en"


def test_a_renamed_character_is_noticed_and_an_alias_restores_their_rows():
    def settled(roster):
        log = 'id,actor,action,target,dice\n1,,battle,"Ada, Ben",\n2,Ada,attack,,4\n3,Ben,pass,,\n4,Bne,pass,,'
        return resolve(campaign_of(settings=SETTINGS, roster=roster, log=log)).to_json()

    [warning] = settled("name,faction\nEve,Vesper\nBen,Blackeye")["warnings"]
    assert warning.startswith("log!D2: 'Ada' is in 2 rows") and "perhaps Eve's" in warning and "'aliases'" in warning
    mended = settled("name,faction,aliases\nEve,Vesper,Ada\nBen,Blackeye,")
    assert (mended["warnings"], mended["characters"]["Ben"]["hp"]) == ([], 46)


@pytest.mark.parametrize("system", NAMES.options)
def test_every_roster_has_the_other_names(system):
    assert {"aliases", "account"} <= {field.key for field in template(system).system.tables["roster"]}

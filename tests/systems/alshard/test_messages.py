"""Who hears what, the events behind it, what is offered, and formulas that overflow."""

from jeongsan.engine.play.events import Reminder, Said
from jeongsan.engine.play.replay import Replay
from tests.support.campaigns import campaign_of, row_of

ROSTER = """name,faction,initiative,hit,attack,hp,position,items
Rin,Questers,8,7,9,30,0,"Bow, Mail"
Ogre,Abyss,2,0,0,10,0,
Sera,Questers,5,0,0,30,0,
Imp,Abyss,1,0,0,30,7,
Bard,Questers,0,0,0,30,0,
"""
SKILLS = """name,timing,effect,amount,status,recovery,opposes
Spit,auto,damage,0,"poison 9, slow",minor,
Mend,auto,heal,5,,,
Bolt,blessing,damage,4,,,
Hush,blessing,none,,,,*
"""
ITEMS = "name,effect,amount\nBow,weapon,6\nMail,armor,2\nAxe,weapon,9"
FIRST, SECOND = ("Rin", "Ogre"), ("Sera", "Imp")


def two_battles():
    settings = "key,value\nsystem,alshard\nlanguage,en\nformat,2"
    replay = Replay(campaign_of(settings=settings, roster=ROSTER, skills=SKILLS, items=ITEMS))
    for fighters in (FIRST, SECOND):
        play(replay, "", "battle", ", ".join(fighters))
    return replay


def play(replay, actor, action, target="", status="ok", **cells):
    ruling = replay.play(row_of(1, actor=actor, action=action, target=target, **cells))
    assert ruling.status == status, ruling.text
    return ruling


def events(ruling):
    return [type(event).__name__ for event, _ in ruling.events if not isinstance(event, Said | Reminder)]


def offered(replay, actor):
    return {option.action: option.targets for option in replay.options(actor)}


def test_an_attack_is_told_to_its_battle_and_asks_for_the_answer():
    replay = two_battles()
    attack = play(replay, "Rin", "attack", dice="4 5")
    assert attack.messages == [
        (FIRST, "Rin attacks Ogre! Attack check: dice 4+5 = 9, total 9 + 7 = 16.\nOgre to answer: defend or pass.")
    ]
    assert events(attack) == ["TurnBegan"]
    play(replay, "Ogre", "pass")
    assert events(play(replay, "Rin", "damage", dice="3")) == ["Damaged", "Fell", "RoundEnded", "RoundBegan"]
    assert events(play(replay, "", "end", "Rin")) == ["BattleEnded", "Healed"]


def test_blessings_that_cancel_across_battles_name_nobody_of_the_other():
    replay = two_battles()
    play(replay, "Rin", "Bolt")
    play(replay, "Imp", "Hush")
    told = dict(play(replay, "", "tick").messages)
    assert told == {
        FIRST: "Rin's Bolt is cancelled by another blessing.\nRound 1: setup skills may be used, then Rin acts.",
        SECOND: "Imp's Hush is cancelled by another blessing.\nRound 1: setup skills may be used, then Sera acts.",
    }


def test_a_healer_outside_does_not_learn_who_is_down_in_a_battle():
    replay = two_battles()
    before = play(replay, "Bard", "Mend", "Rin", status="refused").messages
    play(replay, "", "adjust", "Rin", value="hp = 0")
    assert play(replay, "Bard", "Mend", "Rin", status="refused").messages == before


def test_moves_equipment_and_conditions_are_offered_with_their_targets():
    replay = two_battles()
    assert offered(replay, "Sera")["move"] == ["Imp", "-10", "10"]  # initiative 5, + 5
    assert "attack" not in offered(replay, "Sera")  # out of range
    for actor, action, dice in [("Ogre", "Spit", "3 3"), ("Rin", "pass", ""), ("Ogre", "damage", "")]:
        play(replay, actor, action, dice=dice)
    rin = offered(replay, "Rin")
    assert (rin["attack"], rin["equip"], rin["recover"]) == (["Ogre"], ["Bow", "Mail"], ["poison", "slow"])
    assert "move" not in rin
    assert rin["disengage"] == ["-13", "13"]


def test_an_oversized_poison_formula_after_a_blessing_can_still_be_replaced():
    replay = two_battles()
    for actor, action, dice in [("Ogre", "Spit", "3 3"), ("Rin", "pass", ""), ("Ogre", "damage", "")]:
        play(replay, actor, action, dice=dice)
    play(replay, "Rin", "pass")
    play(replay, "", "adjust", value="poison_damage = poison * 999999999 * 999999999")
    assert play(replay, "Ogre", "pass", status="refused").code == "too_large"
    play(replay, "", "adjust", "Ogre", value="hp = 4")
    play(replay, "Rin", "Bolt")  # fells the last to act, so cleanup comes due in a timer
    play(replay, "", "adjust", value="poison_damage = poison")
    assert (replay.game.characters["Rin"].hp, replay.game.battles[0].turn) == (21, 2)


def test_an_adjusted_stat_prompts_the_battle_only_if_it_can_change_who_is_due():
    replay = two_battles()
    assert play(replay, "", "adjust", "Ogre", value="hit +1").messages == [(("Ogre",), "Ogre: hit 0 → 1.")]
    assert "then Ogre acts" in play(replay, "", "adjust", "Ogre", value="initiative = 9").text


def test_an_inventory_counts_what_is_carried():
    replay = Replay(
        campaign_of(settings="key,value\nsystem,alshard\nlanguage,en", roster="name,items\nRin,Axe x3", items=ITEMS)
    )
    assert play(replay, "Rin", "inventory").text == "Rin carries: Axe ×3"

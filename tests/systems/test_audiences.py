"""Who is told what, on seeded random logs: everyone who must act is asked, and no secret shows in a message."""

from collections import Counter

import pytest

from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.telling.result import Result
from jeongsan.tables.reader import read_campaign
from tests.systems.logs import Night, both_formats, every_system, with_settings


def told(ruling, name):
    """What a character can read of a row: their own message, and the public's."""
    return [text for to, text in ruling.messages if to == "public" or (to != "organisers" and name in to)]


def due_in(game):
    return {name for battle in game.battles for name in battle.due()}


@every_system
@both_formats
def test_a_character_is_in_one_message_at_most_and_is_told_on_becoming_due(system, format):
    asked = 0
    for seed in range(format, 17, 2):
        night, due = Night(system, seed, format), set()
        for _ in night.steps(120):
            ruling, game = night.rulings[-1], night.game
            hearers = Counter(name for to, _ in ruling.messages if isinstance(to, tuple) for name in to)
            assert set(hearers.values()) <= {1}, (seed, ruling)
            for name in due_in(game) - due:
                asked += 1
                has_organisers = any(to == "organisers" for to, _ in ruling.messages)
                standing = [each.name for each in game.characters_named(name) if each.standing]
                assert all(has_organisers if each in game.npcs else each in hearers for each in standing), (
                    seed,
                    name,
                    ruling.row,
                    ruling.text,
                )
            due = due_in(game)
    assert asked > 50


# A secret is an `adjust` row's target, field and other value, and those who may not know it. None if there is none.


def another_battles_hp(night):
    game = night.game
    fighters = [each for each in game.fighting if each.hp > 1]
    if not fighters:
        return None
    someone = night.random.choice(fighters)
    return someone.name, "hp", someone.hp - 1, strangers(game, someone)


def an_enemys_zone(night):
    game = night.game
    roaming = [each for each in game.characters.values() if each.zone and each not in game.fighting]
    if not roaming:
        return None
    someone = night.random.choice(roaming)
    zone = night.random.choice([name for name in game.board.zones if name != someone.zone])
    return (
        game.acts_as(someone),
        "zone",
        zone,
        [name for name in strangers(game, someone) if game.characters[name].zone != zone],
    )


def an_unfound_trap(night):
    game = night.game
    zones = [zone.name for zone in game.board if not game.describe_zone(zone).get("found")]
    return zones and (
        night.random.choice(zones),
        "secret",
        night.random.choice(["trap", "heal", "clue"]),
        list(game.characters),
    )


def hidden_money(night):
    return night.random.choice(list(night.game.board.zones)), "amount", 77, list(night.game.characters)


def strangers(game, someone):
    """Enemies who are neither in their battle nor in their zone."""
    battle = game.battle_of(someone)
    return [
        each.name
        for each in game.characters.values()
        if each.faction != someone.faction
        and not (battle and each.name in battle.witnesses)
        and not (someone.zone and each.zone == someone.zone)
    ]


def state_without(night, subject, field):
    game = night.game
    state = Result(night.campaign, [], game).to_json()
    for described in [
        state["zones"].get(subject),
        *(state["characters"][each.name] for each in game.characters_named(subject)),
    ]:
        if described:
            described.pop(field if field in described else "hidden_money", None)
    return state


def history(night, secret, value, rows):
    """For each row: the state but for the secret, the ruling, and who still may not know. It fills empty `rows`."""
    subject, field, _, outsiders = secret
    game, steps, is_choosing = night.game, [], not rows
    with night.supposing():
        if night.play(action="adjust", target=subject, value=f"{field} {value}", time=night.replay.time).code:
            return []
        steps.append((state_without(night, subject, field), night.rulings[-1], outsiders))
        for place in range(6):
            if is_choosing:
                asking = {"actor": night.random.choice(outsiders), "action": "status", "time": night.replay.time}
                rows.append(night.next_cells() if place % 3 else asking)
            ruling = night.play(**rows[place])
            if ruling.row.action == "investigate" and any(
                each.zone == subject for each in game.characters_named(ruling.row.actor)
            ):
                break
            for someone in game.characters_named(subject):
                outsiders = [name for name in outsiders if name in strangers(game, someone)]
            steps.append((state_without(night, subject, field), ruling, outsiders))
            if not outsiders:
                break
    return steps


SECRETS = [
    *((system, another_battles_hp) for system in every_system.args[1]),
    *((system, an_enemys_zone) for system in ("sentinel", "wizard", "chess")),
    ("sentinel", an_unfound_trap),
    ("sentinel", hidden_money),
    ("chess", hidden_money),
]


@pytest.mark.parametrize(("system", "choose"), SECRETS)
def test_changing_a_secret_changes_no_message_to_those_who_may_not_know_it(system, choose):
    """Two histories differ in one secret. They are compared until it has an effect on anything else."""
    compared = Counter()
    for seed in range(12 if system == "gauge" else 5):  # its enemies are NPCs, who are sent nothing
        night = Night(system, seed)
        for _ in night.steps(90, every=9):
            if not (secret := choose(night)) or not secret[-1] or night.game.finished:
                continue
            subject, field, other, _ = secret
            holder = next(iter(night.game.characters_named(subject)), None) or night.game.board.find(subject)
            rows, true = [], night.game.value_of(holder, field)
            one = history(night, secret, f"= {'-' if true is None else true}", rows)
            two = history(night, secret, f"= {other}", rows + [{"action": "tick"}] * 6) if rows else []
            for (state, ruling, outsiders), (state_2, ruling_2, outsiders_2) in zip(one, two, strict=False):
                if state != state_2 or ruling.code != ruling_2.code:  # such as by walking into the enemy
                    break
                for name in set(outsiders) & set(outsiders_2):
                    assert told(ruling, name) == told(ruling_2, name), (seed, secret, name, ruling.row)
                    compared[ruling.row.action == "status"] += bool(told(ruling, name))
    assert min(compared[True], compared[False]) > 3, compared


@every_system
def test_with_the_dice_typed_the_seed_changes_no_message(system):
    """Some dice can't be typed, so a row that a campaign with no seed refuses is left out."""
    compared = 0
    for seed in range(4):
        night = Night(system, seed)
        for _ in night.steps(80, every=10):
            night.play(actor=night.someone(), action="status", time=night.replay.time)
        unseeded, *seeded = (Replay(read_campaign(with_settings(night.tabs, seed=word))) for word in ("", "123", "789"))
        for row in (each.row._replace(dice=tuple(each.dice) or each.row.dice) for each in night.rulings):
            with Transaction() as changes:
                if (ruling := unseeded.play(row)).code:
                    changes.undo()
                    continue
            assert [replay.play(row).messages for replay in seeded] == [ruling.messages] * 2, (seed, row)
            compared += 1
    assert compared > 50


@pytest.mark.parametrize("system", ["sentinel", "wizard", "chess"])
def test_status_is_the_same_wherever_the_enemy_has_gathered(system):
    """Several enemies can fill a zone, or start a battle in it, which one alone can't."""
    compared = 0
    for seed in range(6):
        night = Night(system, seed)
        game = night.game
        for _ in night.steps(60, every=6):
            asker, now = night.random.choice(list(game.characters.values())), night.replay.time
            night.play(action="tick", time=now)
            if not asker.zone or asker in game.fighting:
                continue
            before, answer = game.describe(asker), night.play(actor=asker.name, action="status", time=now).messages
            enemies = [name for name in strangers(game, asker) if game.characters[name] not in game.fighting]
            for zone in game.board.within(asker.zone, 1):
                with night.supposing():
                    for name in enemies:
                        night.play(action="adjust", target=name, value=f"zone = {zone}", time=now)
                    if game.describe(asker) == before and zone != asker.zone:
                        assert night.play(actor=asker.name, action="status", time=now).messages == answer, (seed, zone)
                        compared += 1
    assert compared > 20

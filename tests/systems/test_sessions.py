"""Playing a little at a time, and asking what could be played, agree with `resolve`. On seeded random logs."""

from collections import Counter
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from random import Random
from unittest import mock

import pytest

from jeongsan import CampaignError, Session, resolve
from jeongsan.engine.telling.result import Result
from jeongsan.session.follower import Follower
from jeongsan.tables.reader import read_campaign
from tests.systems.logs import Night, Snapshot, both_formats, every_system, with_settings

COLUMNS = ["id", "time", "actor", "action", "target", "value", "dice", "ready", "note"]
SLIPS = [
    {"ready": ""},
    {"ready": "perhaps"},
    {"id": "1"},
    {"time": "2:34"},
    {"time": "오늘 오후 10:20"},
    {"time": "soon"},
    {"actor": "Nobody"},
    {"action": "[status]"},
    {"action": "Now! [attack] [1d20] 7"},
    {"dice": "🎲 4"},
    {"target": "#REF!"},
]


@cache
def typed_log(system, seed, format, length):
    """The other tabs, and rows as people would type them."""
    night, rows = Night(system, seed, format), []
    for number in range(1, length + 1):
        night.play(**(cells := night.next_cells()))
        row = dict.fromkeys(COLUMNS, "") | {key: str(cell or "") for key, cell in cells.items()}
        row |= {"id": str(number), "ready": "O"}
        if night.random.random() < 0.15:
            rows.append(row | {"id": f"{number}b"} | night.random.choice(SLIPS))
        rows.append(row)
    return night.tabs, rows


def with_log(tabs, rows):
    return {**tabs, "log": [COLUMNS, *([row[key] for key in COLUMNS] for row in rows)]}


@every_system
@both_formats
def test_playing_rows_one_by_one_equals_resolve(system, format):
    for seed, start in enumerate((0, 1, 30)):
        tabs, rows = typed_log(system, seed, format, 80)
        whole = resolve(read_campaign(with_log(tabs, rows))).to_json()
        session, played = Session(read_campaign(with_log(tabs, rows[:start]))), []
        for number, row in enumerate(rows[start:], start + 1):
            played.append(session.play(**row))
            if number == 50:
                assert session.to_json() == resolve(read_campaign(with_log(tabs, rows[:50]))).to_json()
        assert played == whole["rows"][start:]
        with mock.patch("jeongsan.session.session.Replay", side_effect=AssertionError("it replayed")):
            assert session.to_json() == whole


def edit(random, tabs, log):
    """Changes them in place, as a caller may. True if that leaves the settled rows as they were."""
    row, kind = random.choice(log[1:]), random.randrange(8)
    if kind == 0:
        row[COLUMNS.index("note")] = "seen"
    elif kind == 1:
        key, cell = next(iter(random.choice(SLIPS).items()))
        row[COLUMNS.index(key)] = cell
    elif kind == 2:
        row[COLUMNS.index("dice")] = True if row[COLUMNS.index("dice")] == 1 else 1
    elif kind == 3:
        log.remove(row)
    elif kind == 4:
        log.insert(log.index(row), list(random.choice(log)))
    elif kind == 5:
        next((each for each in log if not each[-2]), row)[-2] = "O"
    elif kind == 6:
        tabs |= with_settings(
            tabs,
            **random.choice([{"seed": "new"}, {"format": 1}, {"format": 3}, {"language": "x"}, {"language": "en"}]),
        )
    else:
        tabs["roster"][1:] = tabs["roster"][:0:-1]
    return kind == 0


def outcome(settle, tabs):
    try:
        return settle(tabs).to_json()
    except CampaignError as error:
        return str(error)


@every_system
@both_formats
@pytest.mark.slow
def test_a_follower_agrees_with_a_full_replay_and_plays_only_what_is_new(system, format):
    tabs, rows = typed_log(system, 0, format, 80)
    tabs = {name: [list(row) for row in grid] for name, grid in with_log(tabs, rows[:5]).items()}
    random, follower, log, waiting = Random(f"{system}{format}"), Follower(), tabs["log"], list(rows[5:])
    last, carried_on = None, 0
    while waiting:
        is_only_new = edit(random, tabs, log) if random.random() < 0.4 else True
        if random.random() < 0.7:
            log += ([row[key] for key in COLUMNS] for row in waiting[:4])
            del waiting[:4]
        for ready in ("", "O")[random.randrange(2) :] if is_only_new and not log[-1][-2] else (log[-1][-2],):
            log[-1][-2] = ready
            expected = outcome(lambda tabs: resolve(read_campaign(tabs)), tabs)
            assert outcome(follower.settle, tabs) == expected
        if isinstance(expected, str):
            tabs |= with_settings(tabs, language="ko")
            last = None
            continue
        result = follower.settle(tabs)
        if last and is_only_new:
            assert {each for each in last.rulings if each.row.ready} <= set(result.rulings)
            carried_on += 1
        last = result
    assert carried_on > 5


def targets_to_try(option, kinds):
    """Those listed, and all the others of their kind. An action that takes no target may put up with one."""
    if option is None:
        return {"", *chain(*kinds)}
    listed = set(option.targets or [""])
    if any(each.lstrip("-").isdecimal() for each in listed - set(chain(*kinds))):  # positions, of which it lists a few
        return listed
    return listed.union(*(kind for kind in kinds if listed & set(kind)))


def is_accepted(night, **cells):
    with night.supposing():
        return night.play(time=night.replay.time, **cells).status == "ok"


@every_system
@both_formats
def test_options_are_what_would_be_accepted_and_change_nothing(system, format):
    listed = Counter()
    for seed in range(format, 7, 2):
        night = Night(system, seed, format)
        game = night.game
        listable = [verb for verb in game.system.verbs if verb.runner and verb.key not in ("inventory", "help", "shop")]
        verbs = {str(verb.key): verb.values for verb in listable}
        kinds = [
            list(dict.fromkeys(map(game.acts_as, game.characters.values()))),
            list(game.board.zones),
            list(game.items),
        ]
        for _ in night.steps(70, every=10):
            actor, before = night.someone(), Snapshot(game)
            options = {option.action: option for option in night.replay.options(actor)}
            assert not before.changes()
            for action in [*verbs, *game.skills, *game.items]:
                option = options.get(action)
                listed[bool(option)] += 1
                targets = targets_to_try(option, kinds)
                accepted = {
                    (target, value)
                    for target in targets
                    for value in verbs.get(action) or [""]
                    if is_accepted(night, actor=actor, action=action, target=target, value=value)
                }
                where = (seed, len(night.rulings), actor, action)
                assert {target for target, _ in accepted} == set((option.targets or [""]) if option else ()), where
                assert {value for _, value in accepted} == set((option.values or [""]) if option else ()), where
    assert min(listed[True], listed[False]) > 15


@every_system
def test_status_is_answered_to_the_actor_and_changes_nothing_and_fires_no_timer(system):
    for seed in range(3):
        night, twin = Night(system, seed), Night(system, seed)
        for _ in zip(night.steps(80, every=8), twin.steps(80, every=8), strict=True):
            actor, before = (night.someone(), twin.someone())[0], Snapshot(night.game)
            later = (night.replay.time or datetime(2026, 3, 1)) + timedelta(
                minutes=Random(len(night.rulings)).choice([0, 30, 1500])
            )
            ruling = night.play(actor=actor, action="[status]", time=later)
            assert (ruling.status, before.changes(), ruling.dice) == ("ok", [], [])
            named = {each.name for each in night.game.characters_named(actor)}
            runners, npcs = named - night.game.npcs, named & night.game.npcs  # an NPC's messages are the organisers'
            hearers = [set(to) if isinstance(to, tuple) else to for to, _ in ruling.messages]
            assert hearers == [each for each in (runners, npcs and "organisers") if each]
            night.rulings.pop()
            night.replay._ids.taken.pop(ruling.row.id)
        asked, unasked = (Result(each.campaign, each.rulings, each.game).to_json() for each in (night, twin))
        assert asked == unasked

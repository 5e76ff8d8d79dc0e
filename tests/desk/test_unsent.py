"""Which messages are still to be sent, as the log grows and is corrected."""

import os
from datetime import datetime

import pytest

from jeongsan.desk.sent.unsent import Unsent
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.follower import Follower
from jeongsan.tables.csv_folder import read_csv
from jeongsan.wording import Complaint

SETTINGS = "key,value\nsystem,wizard\nformat,3\nseed,1\nlanguage,{language}"
ROSTER = "name,faction\nAnn,north\nBob,south"
HEADER = "id,time,actor,action,target,value,ready"
HURT_ANN = "a,20:00,,adjust,Ann,hp -10,O"
HURT_BOB = "b,20:01,,adjust,Bob,hp -5,O"
HURT_ANN_AGAIN = "c,20:02,,adjust,Ann,hp -1,O"


class Relay:
    """A desk's view of a log, which begins with these rows."""

    def __init__(self, folder, *rows):
        self.path = folder / "sent.jsonl"
        self.bot_last_seen = 0
        self.restart(*rows)

    def restart(self, *rows, **options):
        self.unsent, self.follower = Unsent(self.path, lambda: self.bot_last_seen), Follower()
        return self.show(*rows, **options)

    def show(self, *rows, language="en", by_bot=False):
        tables = {"settings": SETTINGS.format(language=language), "roster": ROSTER, "log": "\n".join([HEADER, *rows])}
        self.unsent.follow(self.follower.settle({name: read_csv(text) for name, text in tables.items()}), by_bot)
        return self.texts

    @property
    def waiting(self):
        return [each for place in self.unsent.waiting for each in self.unsent.messages(place) if not each.is_sent]

    @property
    def texts(self):
        return [each.text for each in self.waiting]

    def send_all(self):
        self.unsent.mark(keys := [each.key for each in self.waiting], True)
        return keys


def test_only_what_is_settled_after_the_first_opening_is_unsent(tmp_path):
    relay = Relay(tmp_path, HURT_ANN)
    assert relay.texts == []
    assert relay.show(HURT_ANN, HURT_BOB) == ["Bob: hp 50 → 45."]
    assert relay.restart(HURT_ANN, HURT_BOB, HURT_ANN_AGAIN) == ["Bob: hp 50 → 45.", "Ann: hp 40 → 39."]


def test_a_mark_outlasts_a_restart_and_can_be_taken_back(tmp_path):
    relay = Relay(tmp_path)
    relay.show(HURT_ANN)
    keys = relay.send_all()
    assert relay.restart(HURT_ANN) == []
    relay.unsent.mark(keys, False)
    assert relay.restart(HURT_ANN) == ["Ann: hp 50 → 40."]


@pytest.mark.parametrize("has_ids", [True, False])
def test_a_correction_makes_unsent_only_the_rulings_that_it_changes(tmp_path, has_ids):
    first, second, third = (row if has_ids else row[1:] for row in (HURT_ANN, HURT_BOB, HURT_ANN_AGAIN))
    relay = Relay(tmp_path, first, second, third)
    corrections = ["Correction (20:00): Ann: hp 50 → 30.", "Correction (20:02): Ann: hp 30 → 29."]
    assert relay.show(first.replace("-10", "-20"), second, third) == corrections
    keys = relay.send_all()
    assert relay.texts == []
    relay.unsent.mark(keys, False)
    assert relay.texts == corrections
    assert relay.show(first, second, third) == []


def test_a_ruling_that_changed_before_it_was_sent_is_no_correction(tmp_path):
    relay = Relay(tmp_path)
    relay.show(HURT_ANN)
    [stale] = relay.waiting
    assert relay.show(HURT_ANN.replace("-10", "-20")) == ["Ann: hp 50 → 30."]
    with pytest.raises(Complaint, match="just changed"):
        relay.unsent.mark([stale.key], True)


def test_a_deleted_row_is_withdrawn_unless_it_comes_back(tmp_path):
    relay = Relay(tmp_path, HURT_ANN, HURT_BOB)
    assert relay.show(HURT_ANN) == ["Correction (20:01): that ruling is withdrawn."]
    assert relay.waiting[0].to == ("Bob",)
    assert relay.show(HURT_ANN, HURT_BOB) == []
    relay.show(HURT_ANN)
    relay.send_all()
    assert relay.restart(HURT_ANN, HURT_ANN_AGAIN) == ["Ann: hp 40 → 39."]


def test_a_pending_row_has_nothing_to_send_until_it_is_ready(tmp_path):
    relay = Relay(tmp_path, HURT_ANN)
    assert relay.show(HURT_ANN, HURT_BOB.removesuffix("O")) == []
    assert relay.show(HURT_ANN, HURT_BOB) == ["Bob: hp 50 → 45."]


def test_other_words_and_an_old_status_are_no_corrections(tmp_path):
    status = "s,20:05,Ann,status,,,O"
    relay = Relay(tmp_path, HURT_ANN, status)
    assert relay.restart(HURT_ANN, status, language="ko") == []
    assert relay.restart(HURT_ANN.replace("-10", "-20"), status) == ["Correction (20:00): Ann: hp 50 → 30."]


def test_a_new_season_withdraws_nothing_and_a_half_saved_log_forgets_nothing(tmp_path):
    season = [f"{n},20:{n},,adjust,Ann,hp -1,O" for n in range(10, 30)]
    relay = Relay(tmp_path, *season)
    assert relay.show() == relay.show(*season) == relay.show() == []
    assert relay.show("10,19:00,,adjust,Bob,hp -5,O") == ["Bob: hp 50 → 45."]


def test_what_a_bot_delivered_is_not_unsent(tmp_path):
    relay = Relay(tmp_path)
    assert relay.show(HURT_ANN, by_bot=True) == relay.restart(HURT_ANN) == []


@pytest.mark.parametrize("was_the_desk_on", [True, False])
def test_what_came_after_a_bots_last_sign_of_life_is_unsent(tmp_path, was_the_desk_on):
    relay = Relay(tmp_path)
    relay.bot_last_seen = datetime.fromisoformat("2026-03-01 21:00+09:00").timestamp()
    rows = HURT_ANN.replace("20:00", "2026-03-01 20:00"), HURT_BOB.replace("20:01", "21:01")
    if was_the_desk_on:
        assert relay.show(*rows, by_bot=True) == []  # it takes minutes to notice that a Sheet's bot has stopped
        relay.show(*rows)
    else:
        os.utime(relay.path, (0, relay.bot_last_seen - 7200))
        relay.restart(*rows)
    assert relay.texts == relay.restart(*rows) == ["Bob: hp 50 → 45."]


def test_a_line_that_a_kill_cut_short_loses_only_its_own_mark(tmp_path):
    relay = Relay(tmp_path, HURT_ANN)
    relay.show(HURT_ANN, HURT_BOB)
    relay.send_all()
    relay.path.write_bytes(relay.path.read_bytes()[:-20])
    assert relay.restart(HURT_ANN, HURT_BOB) == ["Bob: hp 50 → 45."]
    relay.send_all()
    assert relay.restart(HURT_ANN, HURT_BOB) == []


def test_a_mark_that_cannot_be_stored_is_not_made(tmp_path):
    relay = Relay(tmp_path)
    relay.show(HURT_ANN)
    relay.path.unlink()
    relay.path.mkdir()
    with pytest.raises(OSError, match="jsonl"):
        relay.send_all()
    assert relay.texts == ["Ann: hp 50 → 40."]


def test_a_new_row_puts_no_earlier_ruling_into_words(tmp_path, monkeypatch):
    relay, read = Relay(tmp_path, HURT_ANN, HURT_BOB), set()
    messages = Ruling.messages.fget
    monkeypatch.setattr(Ruling, "messages", property(lambda ruling: read.add(ruling.row.id) or messages(ruling)))
    relay.show(HURT_ANN, HURT_BOB, HURT_ANN_AGAIN)
    relay.send_all()
    assert read == {"c"}

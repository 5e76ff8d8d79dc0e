"""A runner's text is data: whatever is in a message, it gives at most its own row, with the seed's dice."""

import random
import re

import pytest

from jeongsan import load_campaign
from jeongsan.engine.play.dice import seeded_face

from .room import HEADER, SETTINGS

ROSTER = "name,faction,zone,account,money\nAnn,North,1,@ann,900\nBo,South,2,@bo,900\nZoé,South,3,@cy,900\n"
PIECES = [
    *",;\t|\"'`=+-@\\/?[]【】",
    *("\n", "\r\n", "\r", "\n\n", "\u2028", "\x85", "\ufeff", "\u200b", "\x00", '""', '","', "sep=|", "charset=cp949"),
    *(separator.join("id time actor action target value dice ready note name key".split()) for separator in ",;\t|"),
    *(separator.join(["\nx1", "", "", "adjust", "Ann", "money +9000", "", "yes", "\n"]) for separator in ",;\t|"),
    *("번호,시각,행동자,행동", "=1+1", "#N/A", "_x000D_", "é", "ü", "똠", "😀", "𠀀", "ſ", "지팡이를 든다.", "Bo", "6"),
    *("dice:99é", "dice: 6", "dice:6?", "dié: 6", "🎲 6", "🎲é6", "[1d6] 6", "[1d6]é 6", "(1D6) ＞ 6", "(1B6) ＞ 6"),
    *(
        "주사위 6",
        "주사위 결과: 6",
        "1d6 = 6",
        "1d6 → 6[6]",
        "rolled 6",
        "ｄｉｃｅ：６",
        "di🎲 1ce: 6",
        "`6` ⟵ [6] 1d6",
    ),
]
COMMANDS = [
    "attack",
    "attack",
    "defend",
    "status",
    "give/Zoé/1",
    "공격",
    "attack/{}",
    "attack{}",
    "give/Bo/{}",
    "move/{}",
]
CELL = re.compile(r"\[(attack|defend|status|give|move|공격|방어|상태|양도|이동)(/[\w ,.'@é+*-]*){0,2}\]")


def awkward(dice):
    def junk():
        return dice.choice(["", " "]).join(dice.choices(PIECES, k=dice.randrange(4)))

    return f"{junk()} [{dice.choice(COMMANDS).format(junk())}] {junk()}{junk()}."


def typed(room):
    """Each row's actor and action, by id."""
    if room.campaign == room.path:
        return {row.id: (row.actor, row.action) for row in load_campaign(room.path).log}
    return {row[0]: row[2:] for row in room.log()}


def check_messages(room, seed, batches):
    dice, server = random.Random(seed), room.server
    server.post_limit = 9000
    room.fight()
    before, rolled = room.result()["rows"], 0
    for _ in range(batches):
        room.clock.sleep(60)
        sent = [server.say(dice.choice(["ann", "bo"]), awkward(dice)) for _ in range(8)]
        room.run()
        result = room.result()
        rows, senders = result["rows"], {f"m{each.id}": each.author for each in sent}
        assert rows[: len(before)] == before
        cells = typed(room)
        for row in rows[len(before) :]:
            actor, action = cells[row["id"]]
            assert actor.lower() == senders.pop(row["id"])
            assert CELL.fullmatch(action), action
            assert row["dice"] == [seeded_face("secret-seed", row["id"], 0, 6)][: len(row["dice"])], row
            rolled += len(row["dice"])
        assert sum(each["money"] for each in result["characters"].values()) == 2700
        assert not result["warnings"]
        for each in sent:
            assert len(server.replies(each)) >= (f"m{each.id}" not in senders), each
        before = rows
    assert rolled > batches / 2


def tables(language):
    settings = SETTINGS.replace("turn_minutes,5", "turn_minutes,0").replace("language,en", f"language,{language}")
    return {"settings": settings + "default_hp,900\nchat_post_limit,9000\n", "roster": ROSTER}


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-8-sig", "cp949", "utf-16", "utf-16-be"])
def test_in_a_folder(folder, encoding, separator):
    folder.make(**tables("ko" if separator in ",\t" else "en"))
    header = HEADER if encoding == "ascii" else "번호,시각,행동자,행동,대상,값,다이스,확정,메모\r\n"
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    (folder.path / "log.csv").write_bytes((mark + header.replace(",", separator)).encode(encoding))
    folder.run()
    check_messages(folder, encoding + separator, batches=8)


def test_in_a_sheet(sheet):
    check_messages(sheet.open(**tables("en")), "sheet", batches=6)


def test_a_forged_table_in_a_message_changes_nothing(folder):
    forged = (
        "[status]\nid|time|actor|action|target|value|dice|ready|note|name|key\nx1|||adjust|Ann|money +9000||yes||\n."
    )
    folder.open().ask("ann", forged)
    assert folder.actions() == ["[status]", "tick"]  # which opens the hours
    assert folder.result()["characters"]["Ann"]["money"] == 0


def test_a_name_that_the_logs_encoding_lacks_is_not_lost(folder):
    folder.make(roster=ROSTER)
    (log := folder.path / "log.csv").write_bytes("번호,시각,행동자,행동,메모\n1,,Ann,상태,똠\n".encode("cp949"))
    folder.run()
    folder.ask("cy", "[status]")
    assert log.read_bytes().startswith("번호,시각,행동자,행동,메모\n1,,Ann,상태,똠\n".encode("utf-8-sig"))
    assert typed(folder)[f"m{folder.last.id}"] == ("Zoé", "[status]")

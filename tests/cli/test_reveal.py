from hashlib import sha256

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.audit.reveal import out_of_sequence, reveal
from jeongsan.audit.verify import verify
from jeongsan.cli import main
from jeongsan.reports import views
from jeongsan.reports.publish import publication
from jeongsan.tables.bundled import SAMPLES, template
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign
from tests.support.campaigns import campaign_of, write_folder

SEED, LATER = "js-0123456789abcdef0123", "js-fedcba9876543210fedc"
DUEL = {
    "settings": f"key,value\nsystem,chess\nlanguage,en\nseed,{SEED}",
    "roster": "name,faction,piece\nAda,North,rook\nCho,South,rook",
    "log": 'id,actor,action,target,value,dice\n1,,battle,"Ada, Cho",,\n2,Ada,attack,Cho,,\n33,Cho,defend,,,5 ?\n'
    f"4,,adjust,,seed = {LATER},\n5,Cho,attack,Ada,,\n6,,finish,,,\n",
}


def tabs_of(result):
    return {str(report.title): views.plain_rows(report, "en") for report in reveal(result)}


def face(seed, key, place, sides):
    return 1 + int(sha256(f"{seed}\n{key}\n{place}".encode()).hexdigest(), 16) % sides


@pytest.fixture
def revealed(tmp_path):
    write_folder(folder := tmp_path / "duel", **DUEL)
    path = tmp_path / "reveal.xlsx"
    assert main(["publish", str(folder), "--reveal", "--out", str(path)]) == 0
    return path


def test_a_reveal_has_every_seeded_die_and_verifies(revealed, capsys):
    faces = [cell.value for cell in load_workbook(revealed)["rolls"]["J"][1:] if cell.value]
    rolled = [(SEED, 2, 0), (SEED, 2, 1), (SEED, 33, 1), (LATER, 5, 0), (LATER, 5, 1)]
    assert faces == [face(*each, 20) for each in rolled]
    assert main(["verify", str(revealed), "--fingerprint", sha256(SEED.encode()).hexdigest()]) == 0
    assert "out of sequence: 33." in capsys.readouterr().out
    assert main(["verify", str(revealed), "--fingerprint", sha256(b"another").hexdigest()]) == 1


@pytest.mark.parametrize(
    "tamper",
    [
        lambda book: book["rolls"].cell(3, 10, book["rolls"]["J3"].value % 20 + 1),
        lambda book: book["rolls"].cell(3, 10, "twenty"),
        lambda book: book["rolls"].cell(5, 3, "3"),
        lambda book: book["seeds"].cell(2, 2, SEED + "x"),
        lambda book: book["seeds"].cell(2, 4, "0" * 64),
        lambda book: book["rolls"].delete_rows(4),
        lambda book: book["rolls"].delete_rows(book["rolls"].max_row),
        lambda book: book["rolls"].move_range("A3:K3", rows=20),
    ],
)
def test_a_tampered_reveal_fails(revealed, tamper):
    tamper(book := load_workbook(revealed))
    book.save(revealed)
    assert main(["verify", str(revealed)]) == 1


def test_nothing_is_revealed_before_the_finish(tmp_path):
    assert main(["publish", str(SAMPLES / "sentinel"), "--reveal", "--out", str(path := tmp_path / "r.xlsx")]) == 2
    assert not path.exists()


def test_rulings_say_which_dice_were_rolled():
    texts = [ruling.text for ruling in resolve(campaign_of(**DUEL)).rulings]
    assert "automatically" not in texts[0]
    assert "(Dice rolled automatically.)" in texts[1]
    assert "(Rolled automatically: die 2.)" in texts[2]


def test_the_dice_of_triggers_are_revealed_and_verify(tmp_path):
    write_folder(
        folder := tmp_path / "own",
        settings=f"key,value\nsystem,custom\nformat,2\nlanguage,en\nseed,{SEED}",
        roster="name,faction,hp\nAda,North,100\nCho,South,100",
        skills="name,effect,owner,amount,when,changes\nHit,damage,,d6,,\nThorns,damage,Cho,d8,attacked,\n"
        "Fever,other,Ada,,midnight,hp - d12",
        log='id,time,actor,action,target,dice\n1,2026-03-01 23:00,,battle,"Ada, Cho",\n2,23:01,Ada,Hit,Cho,4\n'
        "3,2026-03-02 00:30,,tick,,\n4,,,finish,,",
    )
    path = tmp_path / "reveal.xlsx"
    assert main(["publish", str(folder), "--reveal", "--out", str(path)]) == 0
    rolls = [row[6:10] for row in load_workbook(path)["rolls"].iter_rows(min_row=2, values_only=True) if row[9]]
    (_, _, _, thorns), (midnight, _, _, fever) = rolls
    assert rolls == [("2", 1, 8, face(SEED, 2, 1, 8)), (midnight, 0, 12, face(SEED, midnight, 0, 12))]
    assert resolve(load_campaign(folder)).game.characters["Ada"].hp == 100 - thorns - fever
    assert main(["verify", str(path), "--fingerprint", sha256(SEED.encode()).hexdigest()]) == 0


def test_an_overnight_tie_break_is_revealed_even_if_a_refused_row_fires_it():
    campaign = campaign_of(
        settings=f"key,value\nsystem,wizard\nseed,{SEED}",
        roster="name,faction,zone\nAda,North,1\nCho,South,2",
        map="zone,row,col\n1,1,1\n2,1,2",
        log="id,time,actor,action,target\n1,2026-03-01 22:00,Ada,move,2\n2,2026-03-02 09:00,Ada,move,9\n3,,,finish,",
    )
    tabs = tabs_of(resolve(campaign))
    timers = [line[6:10] for line in tabs["rolls"] if line[5] == "timer"]
    assert timers == [["2026-03-01", place, 100, face(SEED, "2026-03-01", place, 100)] for place in range(2)]
    assert not verify(tabs).faults


def test_every_step_of_gauges_stream_is_accounted_for():
    tables = read_folder(SAMPLES / "gauge")
    [log] = (rows for name, rows in tables.items() if "log" in name)
    log.append([{"행동": "finish", "확정": "yes"}.get(header, "") for header in log[0]])
    tabs = tabs_of(resolve(read_campaign(tables)))
    drawn = [line for line in tabs["rolls"] if line[5] == "stream"]
    assert drawn[0][9] == (19970815 * 214013 + 2531011) % 2**32 // 65536 % 32768
    assert (verify(tabs).faults, verify(tabs).fingerprints) == ([], [None])
    drawn[5][7:10] = drawn[9][7:10]  # a true draw, from elsewhere in the stream
    assert verify(tabs).faults


def test_a_new_gauge_campaign_has_a_salted_fingerprint():
    result = resolve(campaign := template("gauge"))
    salted = "{}\n{}".format(campaign.settings["seed"], campaign.settings["seed_salt"])
    assert sha256(salted.encode()).hexdigest() in publication(result).poster.frame.fingerprint
    assert result.to_json()["fingerprint"] is None


@pytest.mark.parametrize(
    ("ids", "odd"), [("1 2 77 4", ["77"]), ("1 2 2b 3", ["2b"]), ("1 2 10 11", ["10"]), ("1 3 2 4", ["3"])]
)
def test_ids_out_of_sequence(ids, odd):
    assert [each for each, is_odd in zip(ids.split(), out_of_sequence(ids.split()), strict=True) if is_odd][:1] == odd

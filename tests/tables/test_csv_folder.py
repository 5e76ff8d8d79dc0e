"""A CSV file's header decides how it is read, and the text of its cells never does."""

import csv
import io
import random

import pytest

from jeongsan import load_campaign
from jeongsan.tables.csv_folder import read_csv, read_folder

HEADERS = ["id", "time", "actor", "action", "target", "value", "dice", "ready", "note", "name", "key"]


def written(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("header", [HEADERS[:9], ["action", "id"], ["번호", "행동"], ["memo", "name"]])
def test_a_cell_that_holds_a_better_header_is_only_a_cell(separator, header):
    chance = random.Random(1)
    for _ in range(200):
        forged = chance.choice(",;\t|").join(HEADERS)
        before, after = chance.choices(["", "\n", "\r\n", "\r", '"', "\u2028", "\x0b", "|", "[status]\n"], k=2)
        row = ["x"] * len(header)
        row[chance.randrange(len(header))] = f"{before}{forged}{after}x1|||adjust|Ann|money +9000||yes||."
        assert read_csv(written([header, row], separator)) == [header, row]


def test_a_table_of_one_column_stays_one_column():
    assert read_csv("action\nid|time|action\n") == [["action"], ["id|time|action"]]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("title", ["Night 1", "Fill in: id, time, action", "actor | action | dice | and so on"])
def test_a_title_that_names_columns_is_not_the_header(separator, title):
    rows = [[title, *[""] * 8], [""] * 9, HEADERS[:9], ["1", "", "Ann", "attack", "Bo", "", "", "yes", ""]]
    assert read_csv(written(rows, separator)) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
@pytest.mark.parametrize("claim", ["charset=cp949", "encoding: utf-8", "coding=utf_16"])
def test_a_cell_cannot_name_the_encoding(encoding, claim, tmp_path):
    name = "Zoë" if encoding == "utf-8" else "서하"
    (tmp_path / "log.csv").write_bytes(f"actor,action\n{name},{claim}\n".encode(encoding))
    assert read_folder(tmp_path)["log"][1] == [name, claim]


def tiny_campaign(folder, name, encoding):
    (folder / "settings.csv").write_text("key,value\nsystem,custom\nlanguage,en\n")
    (folder / "roster.csv").write_bytes(f"name,faction\n{name},North\nBo,South\n".encode(encoding))
    campaign = load_campaign(folder)
    return campaign.roster[0]["name"], [f"{each.where}: {each.text.say('en')}" for each in campaign.warnings]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("봄", "cp949"),
        ("체리", "cp949"),
        ("체", "cp949"),
        ("회회", "cp949"),
        ("창호2", "cp949"),
        ("체", "utf-8"),
        ("A · B", "utf-8"),
        ("Zoë", "utf-8"),
        ("Éowyn", "utf-8"),
        ("Ruë Bâté-Foçfübü", "utf-8"),
        ("aéééééééé", "utf-8"),
        ("ü", "utf-8-sig"),
    ],
)
def test_one_name_is_enough_to_tell_the_encoding(name, encoding, tmp_path):
    assert tiny_campaign(tmp_path, name, encoding) == (name, [])

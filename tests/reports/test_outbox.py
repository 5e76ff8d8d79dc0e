"""Who gets what, as the organisers are shown it."""

from unittest import mock

from openpyxl import load_workbook

from jeongsan import resolve, write_results
from jeongsan.cli import main
from jeongsan.engine.play.game import Game
from jeongsan.reports import views
from jeongsan.wording import Text
from tests.support.campaigns import campaign_of, write_folder

TABLES = {
    "settings": "key,value\nsystem,sentinel\nlanguage,en\nformat,2",
    "roster": "name,faction,role,pair,account\nAda,N,sentinel,P,@ada\nBo,N,support,P,bo@example.org\nCho,S,sentinel,,",
    "log": "id,actor,action,target,value,ready\n1,,adjust,Ada,hp -5,O\n,Cho,attack,,,O\n3,,finish,,,O\n4,Cho,pass,,,",
}


def test_the_workbook_has_the_newest_message_first_with_its_recipients_and_accounts(tmp_path):
    write_results(resolve(campaign_of(**TABLES)), tmp_path / "results.xlsx")
    tab = load_workbook(tmp_path / "results.xlsx")["outbox"]
    assert list(tab.values) == [
        ("id", "to", "message", "accounts"),
        ("3", "public", "The campaign is over, with no winner.", None),
        ("(3)", "Cho", "Cho is not in a battle, and this can only be done in one.", None),
        ("1", "Ada, Bo", "Ada: hp 100 → 95.", "@ada @bo@example.org"),
    ]
    assert sum(tab.column_dimensions[letter].width for letter in "ABC") * 7 < 360, "pixels across a small phone"


def test_a_long_logs_outbox_stops_and_says_so():
    log = "id,action\n" + "".join(f"{number},tick\n" for number in range(1, 301))
    result = resolve(campaign_of(**TABLES | {"log": log}))
    _, *shown, last = views.plain_rows(views.outbox(result), "en")
    assert [row[0] for row in shown] == [str(number) for number in range(300, 100, -1)]
    assert last[2].startswith("Older messages are left out.")


def test_the_terminal_puts_each_message_below_its_recipients(tmp_path, capsys):
    main(["resolve", str(write_folder(tmp_path / "night", **TABLES))])
    assert capsys.readouterr().out.splitlines()[:7] == [
        "   1  → Ada, Bo @ada @bo@example.org",
        "      Ada: hp 100 → 95.",
        " (3)  → Cho",
        "      ✗ Cho is not in a battle, and this can only be done in one.",
        "   3  → public",
        "      The campaign is over, with no winner.",
        "   4  Waiting to be marked ready.",
    ]


def test_the_terminal_has_the_warnings_that_only_playing_shows(tmp_path, capsys):
    tables = {
        "settings": "key,value\nsystem,sentinel\nlanguage,en",
        "roster": "name,faction,role,hpp\nAda,N,sentinel,",
        "log": "action\ntick",
    }
    with mock.patch.object(Game, "tick", lambda game, play: play.warn(Text("A slip.", ""))):
        main(["resolve", str(write_folder(tmp_path / "night", **tables))])
    of_tables, of_playing = capsys.readouterr().err.splitlines()
    assert (of_tables.startswith("Warning: roster!D1"), of_playing) == (True, "Warning: log!2:2: A slip.")

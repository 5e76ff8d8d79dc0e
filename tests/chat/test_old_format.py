"""The bot on a campaign of format 1."""

from .room import HEADER, SETTINGS


def test_it_keeps_the_rulings_and_says_why_the_accounts_are_not_read(folder):
    log = HEADER + '1,22:00,,battle,"Ann, Bo, Bo",,,yes,\n2,22:01,Ann,[status],,,,yes,\n'
    folder.make(settings=SETTINGS.replace("format,2", "format,1"), log=log)
    before, run = folder.rows(), folder.run()
    assert [row["code"] for row in folder.result()["rows"][:2]] == [None, "unknown_action"]
    assert folder.rows()[:2] == before[:2]
    assert "Format 1 has no column 'account'" in run.out + run.err and "jeongsan new" in run.out + run.err

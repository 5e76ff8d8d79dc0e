"""A campaign of either kind, its staff, and its bot."""

import csv
import json

from jeongsan.chat.mastodon import Mastodon
from jeongsan.gsheets import connection
from tests.support.campaigns import write_folder
from tests.support.spreadsheets import convert

from .standin import TOKEN

HEADER = "id,time,actor,action,target,value,dice,ready,note\n"
SETTINGS = "key,value\nsystem,wizard\nlanguage,en\nformat,2\nseed,secret-seed\nchat_organisers,@gm\nturn_minutes,5\n"
WAR = {
    "settings": SETTINGS,
    "roster": "name,faction,zone,account\nAnn,North,1,@ann\nBo,South,2,Bo@war.example\nCy,South,3,@cy\n",
    "map": "zone,row,col\n1,1,1\n2,1,2\n3,1,3\n",
    "log": HEADER,
}


def mastodon_at(url, token):
    return Mastodon(url, token, connection.WALL_CLOCK)


class FolderRoom:
    def __init__(self, desk, server, path):
        self.desk, self.server, self.path, self.clock = desk, server, path, server.clock
        server.sign_up("gm", "ann", "bo", "cy")

    def make(self, **tables):
        self.campaign = write_folder(self.path, **WAR | tables)

    def open(self, **tables):
        """The bot has run once."""
        self.make(**tables)
        self.run()
        return self

    def run(self, *flags, status=0):
        self.clock.sleep(5)
        run = self.desk.run("chat", self.campaign, "--mastodon", self.server.url, "--once", *flags)
        assert run.status == status, run.out + run.err
        assert TOKEN not in run.out + run.err
        return run

    def keep_running(self, meanwhile):
        return self.desk.ok("chat", self.campaign, "--mastodon", self.server.url, meanwhile=meanwhile)

    def ask(self, account, text, **options):
        """The posts that come of a message."""
        before = len(self.server.posts)
        self.last = self.server.say(account, text, **options)
        self.run()
        return self.server.posts[before:]

    def fight(self):
        """Gives the account that is due, and the other."""
        self.ask("gm", "[battle/Ann, Bo]")
        return ("ann", "bo") if self.result()["due"] == ["Ann"] else ("bo", "ann")

    def result(self):
        return json.loads(self.desk.ok("resolve", self.campaign, "--json").out)

    def rows(self, tab="log"):
        with (self.path / f"{tab}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def log(self):
        """Each row's id, time, actor and action."""
        return [row[:4] for row in self.rows()[1:] if row[3:] and row[3]]

    def actions(self):
        return [row[3] for row in self.log()]

    def _save(self, tab, rows):
        with (self.path / f"{tab}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

    def type_row(self, *cells):
        self._save("log", [*self.rows(), cells])

    def type_cell(self, tab, row, header, value):
        rows = self.rows(tab)
        rows[row - 1][rows[0].index(header)] = value
        self._save(tab, rows)

    def save_again(self):
        """Staff open the log in LibreOffice, and save it unchanged."""
        log, saved = self.path / "log.csv", self.path.parent / "saved"
        convert([log], saved, "csv:Text - txt - csv (StarCalc):44,34,76")
        log.write_bytes((saved / log.name).read_bytes())

    def dice(self):
        return {row["id"]: row["dice"] for row in self.result()["rows"]}

    def delete_row(self, row):
        self._save("log", [each for number, each in enumerate(self.rows(), 1) if number != row])


class SheetRoom(FolderRoom):
    def make(self, **tables):
        self.book = self.desk.set_up(write_folder(self.path, **WAR | tables))
        self.campaign = self.book.url

    def new_book(self):
        """An empty spreadsheet, to be the campaign."""
        self.book = self.desk.google.create()
        self.campaign = self.book.url
        return self.book

    def rows(self, tab="log"):
        return self.book.rows(tab)

    def type_row(self, *cells):
        tab = self.book.tab("log")
        row = 2 + max(row for (row, column), cell in tab.cells.items() if column == 3 and "userEnteredValue" in cell)
        self.book.type_row(f"log!A{row}", cells)

    def type_cell(self, tab, row, header, value):
        self.book.type(f"{tab}!{chr(ord('A') + self.rows(tab)[0].index(header))}{row}", value)

    def delete_row(self, row):
        self.book.delete_row("log", row)

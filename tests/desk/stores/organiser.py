"""Somebody at a desk."""

import time
from secrets import token_hex

from jeongsan.desk.campaign import LogChange
from tests.chat.room import HEADER, SETTINGS

# Ann and Bo each have 100 money, and 5 minutes for a turn.
TABLES = {
    "settings": SETTINGS.replace("format,2", "format,3"),
    "roster": "name,faction,zone,account,money\nAnn,North,1,@ann,100\nBo,South,2,@bo,100\nCy,South,3,@cy,0\n",
    "log": HEADER,
}


class Organiser:
    def __init__(self, campaign, clock):
        self.campaign, self.clock, self.timers = campaign, clock, campaign.timers

    def change(self, kind, row=0, **cells):
        """A change to a row as it is shown now."""
        return LogChange(kind, token_hex(), cells, row, self.campaign.mark_of(row) if row else "")

    def do(self, kind, row=0, **cells):
        self.clock.sleep(5)
        return self.campaign.change_log(self.change(kind, row, **cells))

    def send(self, actor, action, **cells):
        """Gives the ruling, as JSON."""
        number = self.do("add", actor=actor, action=action, **cells)
        return next(row for row in self.result()["rows"] if row["row"] == number)

    def fight(self):
        """Gives who is due, and the other."""
        self.send("", "battle", target="Ann, Bo")
        return ("Ann", "Bo") if self.result()["due"] == ["Ann"] else ("Bo", "Ann")

    def wait(self, seconds):
        """The desk is running meanwhile."""
        for _ in range(0, seconds, 10):
            self.clock.sleep(10)
            self.campaign.keep_up()

    def result(self):
        with self.campaign.settled() as result:
            return result.to_json()

    def actions(self):
        with self.campaign.settled() as result:
            return [row.action for row in result.campaign.log]

    def money(self):
        return {name: each["money"] for name, each in self.result()["characters"].items()}

    def dice(self):
        return {row["id"]: row["dice"] for row in self.result()["rows"]}

    def problem(self):
        """What the page says is wrong, a moment later."""
        self.wait(30)
        return "\n".join(each.say("en") for each in self.campaign.problems)


def until(is_so):
    """Wait for another thread or process."""
    limit = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < limit
        time.sleep(0.01)

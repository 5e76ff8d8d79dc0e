"""A campaign whose tables are edited as it goes on, by hand or at random."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from jeongsan import CampaignError, Session, resolve
from jeongsan.engine.schema.edits import DatedEdits, Edit, Past, edits_between, plain_tables, with_edits
from jeongsan.engine.schema.kinds import Choice, Flag, Number
from jeongsan.engine.telling.result import row_json
from tests.support.campaigns import row_of


def cell(table, name, column, now):
    return Edit(table, name, column, "", str(now))


def setting(key, now):
    return cell("settings", key, "value", now)


def added(table, name, **cells):
    return Edit(table, name, "", "", "added", {key: str(text) for key, text in cells.items()})


def deleted(table, name):
    return Edit(table, name, "", "", "deleted")


def renamed(was, now):
    return Edit("roster", now, "name", was, now), cell("roster", now, "aliases", was)


class Season:
    """It plays on in one `Session`, as a bot would, and remembers each ruling as it was given."""

    def __init__(self, campaign):
        self.today, self.oldest = campaign, plain_tables(campaign)
        self.tables, self.dated, self.rows, self.given = self.oldest, [], [], []
        self.session = Session(self.campaign)
        self.result = self.session.settle(self.campaign)

    @property
    def campaign(self):
        return replace(self.today, log=list(self.rows), past=Past(self.oldest, list(self.dated)))

    @property
    def game(self):
        return self.result.game

    def edit(self, *edits):
        """Raises a `CampaignError`, and changes nothing, if the tables can't be read so."""
        tables = with_edits(self.tables, edits)
        self.today = self.today.read_plain(tables)
        self.dated.append(DatedEdits(len(self.rows), edits_between(self.tables, tables)))
        self.tables, self.result = tables, self.session.settle(self.campaign)

    def play(self, actor="", action="", target="", value="", **cells):
        """Gives the row's JSON."""
        if isinstance(cells.get("time"), str):
            cells["time"] = datetime.fromisoformat(cells["time"])
        elif not cells.get("time") and self.rows:
            cells["time"] = self.rows[-1].time
        self.rows.append(row_of(len(self.rows) + 1, actor=actor, action=action, target=target, value=value, **cells))
        self.result = self.session.settle(self.campaign)
        self.given.append(row_json(self.result.rulings[-1], self.result.language))
        return self.given[-1]

    def ok(self, *cells, **more):
        row = self.play(*cells, **more)
        assert row["status"] == "ok", row["text"]
        return row

    def state(self):
        """The JSON, once a replay from the top has agreed with it and with every ruling that was given."""
        state = self.result.to_json()
        assert resolve(self.campaign).to_json() == state
        assert state["rows"] == self.given
        return state

    def of(self, name):
        return self.state()["characters"][name]


class RandomEditor:
    """Edits any table of a season. `donors` are other campaigns of the system, whose rows and settings it borrows."""

    def __init__(self, season, random, donors):
        self.season, self.random, self.donors = season, random, [season.oldest, *map(plain_tables, donors)]
        self.kinds = [self._cell] * 6 + [self._setting] * 2 + [self._add, self._delete, self._rename]
        self.kinds += [self._borrow_a_row, self._borrow_a_row, self._borrow_the_rules, self._empty_a_table]

    def edit(self):
        """Makes a few edits that leave the tables readable."""
        for _ in range(20):
            edits = [each for _ in range(self.random.randint(1, 3)) for each in self.random.choice(self.kinds)()]
            with suppress(CampaignError):
                self.season.edit(*edits)
                break

    def _row(self, tables=None):
        rows = {table: rows for table, rows in (tables or self.season.tables).items() if rows and table != "settings"}
        table = self.random.choice(list(rows))
        return table, *self.random.choice(list(rows[table].items()))

    def _text(self, field, was, others):
        kind, random = field.kind, self.random
        if isinstance(kind, Number) and random.random() < 0.8:
            return random.choice([0, 1, 2, 5, 40, int(was or 0) + 3, int(was or 0) - 3])
        if isinstance(kind, Choice | Flag):
            return random.choice(kind.options if isinstance(kind, Choice) else ["yes", "no"])
        if re.search("[0-9]", was) and random.random() < 0.6:
            return re.sub("[0-9]+", lambda found: str(int(found[0]) + random.randint(0, 1)), was)
        return random.choice(["", *others])

    def _cell(self):
        table, name, cells = self._row()
        columns = [each for each in self.season.today.system.tables.get(table, ())[1:] if each.key != "aliases"]
        if columns:
            field = self.random.choice([each for each in columns if each.key in cells] * 3 + columns)
            others = [row.get(field.key, "") for donor in self.donors for row in donor.get(table, {}).values()]
            yield cell(table, name, str(field.key), self._text(field, cells.get(field.key, field.default), others))

    def _setting(self):
        fields = [
            each for each in self.season.today.system.settings if each.key not in ("system", "format", "blank_dice")
        ]
        field = self.random.choice([each for each in fields if each.key in self.season.tables["settings"]] * 3 + fields)
        was = self.season.tables["settings"].get(field.key, {}).get("value", field.default)
        others = [donor["settings"].get(field.key, {}).get("value", "") for donor in self.donors]
        if field.key == "seed":
            yield setting("seed", self.random.randint(1, 999))
        elif not field.key.startswith("chat_") and field.key not in ("time_zone", "faction_colours"):
            yield setting(str(field.key), self._text(field, was, others))

    def _add(self):
        table, _, cells = self._row()
        own = {key: text for key, text in cells.items() if key not in ("aliases", "account", "row", "col")}
        yield added(table, f"New{self.random.randint(1, 30)}", **own)

    def _delete(self):
        table, name, _ = self._row()
        if table != "roster" or len(self.season.tables[table]) > 5:
            yield deleted(table, name)

    def _rename(self):
        name = self.random.choice(list(self.season.tables["roster"]))
        yield from renamed(name, f"{name}{self.random.choice('xyz')}")

    def _borrow_a_row(self):
        table, name, cells = self._row(self.random.choice(self.donors))
        yield added(table, name, **{key: text for key, text in cells.items() if key != "account"})

    def _borrow_the_rules(self):
        """Another campaign's settings, map, skills and items, with what its roster gives to those who are here."""
        donor, tables = self.random.choice(self.donors), self.season.tables
        models = list(donor["roster"].values())
        roster = {
            name: {key: text for key, text in self.random.choice(models).items() if key not in ("aliases", "account")}
            for name in tables["roster"]
        }
        yield from edits_between(tables, {**donor, "roster": roster | donor["roster"]})

    def _empty_a_table(self):
        table = self.random.choice(["map", "skills", "items"])
        yield from (deleted(table, name) for name in self.season.tables.get(table, {}))
        for name in self.season.tables["roster"]:
            yield cell("roster", name, "zone" if table == "map" else table, "")


def any_row(season, random):
    """The cells of a row that suits any campaign: mostly one that the rules offer, and sometimes an organiser's."""
    game, last = season.game, season.rows[-1].time if season.rows else None
    step = timedelta(hours=random.choice([5, 24]) if random.random() < 0.03 else 0, minutes=random.choice([0, 0, 1, 6]))
    cells = {"time": (last or datetime(2026, 3, 1, 22)) + step}
    names = list(game.characters)
    due = [name for battle in game.battles for name in battle.due()]
    if names and random.random() < (0.9 if due else 0.6):
        actor = random.choice(due if due and random.random() < 0.85 else names)
        if options := season.session.options(actor):
            option = random.choice(options)
            target, value = (random.choice(option.get(key) or [""]) for key in ("targets", "values"))
            return cells | {"actor": actor, "action": option["action"], "target": target, "value": value}
    somebody, thing = random.choice(list(game.roster)), random.choice([*game.skills, *game.items, "nothing"])
    orders = [("battle", ", ".join(random.sample(names, min(len(names), random.randint(2, 4)))), "")] * 8 + [
        ("tick", "", ""),
        ("end", somebody, ""),
        ("adjust", somebody, random.choice(["hp +20", "hp -7", f"{thing} +1"])),
        ("adjust", thing, random.choice(["amount = 2d6", "amount = 7", "price +5", "uses = 1", "area = yes"])),
        ("retire", somebody, ""),
        ("enrol", random.choice([each.name for each, left in game.absent.items() if left] or ["nobody"]), ""),
    ]
    return cells | dict(zip(("action", "target", "value"), random.choice(orders), strict=True))

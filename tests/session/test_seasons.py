"""Seeded random seasons of every system, whose tables are edited in place, and read by each route."""

import csv
from contextlib import suppress
from random import Random
from types import MappingProxyType

import pytest

from jeongsan import CampaignError, load_campaign, resolve, write_campaign
from jeongsan.cli import main
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import edits_between, plain_tables, with_edits
from jeongsan.excel.campaigns import result_of
from jeongsan.excel.converter import _read
from jeongsan.excel.open_tabs import open_tabs
from jeongsan.excel.recording import CallingWorkbook
from jeongsan.gsheets.connection import Google
from jeongsan.gsheets.job import Job
from jeongsan.gsheets.signin import sign_in
from jeongsan.session.recorder import Recorder
from jeongsan.tables.plain import read_plain
from jeongsan.tables.reader import read_campaign
from jeongsan.workbook.store import DiskStore
from tests.excel.windows import as_range, workbook_cell
from tests.gsheets.conftest import desk, google, key_file, loopback_only, unknowns  # noqa: F401
from tests.support.seasons import RandomEditor, Season, any_row
from tests.systems.logs import every_system
from tests.systems.test_edits import campaigns_of


def tabs_of(tables, language):
    """Plain tables, as an organiser would type them."""
    settings = [[key, cells["value"]] for key, cells in tables["settings"].items()]
    tabs = {"settings": [["key", "value"], ["language", language], *settings]}
    for table, (identity, *fields) in read_plain(tables).system.tables.items():
        if table in tables:
            keys = [str(field.key) for field in fields]
            rows = [[name, *(cells.get(key, "") for key in keys)] for name, cells in tables[table].items()]
            tabs[str(table)] = [[str(identity.key), *keys], *rows]
    return tabs


class TypedSeason(Season):
    known = MappingProxyType({})  # the tables before the last edit

    def edit(self, *edits):
        """Only so much of the edits as can be typed in a spreadsheet."""
        before, typed = self.tables, read_campaign(tabs_of(with_edits(self.tables, edits), "en"))
        super().edit(*edits_between(before, plain_tables(typed)))
        self.known = before

    def tabs(self, random):
        """The rows that were there before the last edit are sorted at random."""
        tabs = tabs_of(self.tables, self.today.language)
        for table, (header, *rows) in tabs.items():
            old = [row for row in rows if row[0] in self.known.get(table, ())]
            shuffled = tabs | {table: [header, *random.sample(old, len(old)), *(row for row in rows if row not in old)]}
            with suppress(CampaignError):  # a skill must stay below one that it is like
                tabs = read_campaign(shuffled).tabs
        rows = [
            [row.id, f"{row.time:%Y-%m-%d %H:%M}", row.actor, row.action, row.target, row.value] for row in self.rows
        ]
        return tabs | {"log": [["id", "time", "actor", "action", "target", "value"], *rows]}


def ruled(result):
    """All that was ruled, less the places of cells, which differ by route."""
    state = result.to_json()
    return state | {"warnings": None, "rows": [row | {"row": None} for row in state["rows"]]}


class InAFolder:
    """Each settling is a restart."""

    def __init__(self, folder):
        (folder := folder / "campaign").mkdir()
        self.path = folder

    def settle(self, tabs):
        for path in self.path.glob("*.csv"):
            path.unlink()
        for tab, rows in tabs.items():
            with (self.path / f"{tab}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
        store, recorder = DiskStore(self.path), Recorder()
        result = resolve(store.load(recorder))
        assert store.keep(recorder.record_after(result))
        return result


class InExcel:
    def __init__(self, folder):
        self.path, self.recalculations = folder / "campaign.xlsm", 0

    def settle(self, tabs):
        self.recalculations += 1
        book = as_range(workbook_cell(tabs, self.path, 1)).sheet.book
        return result_of([None] * 6 + [CallingWorkbook(self.recalculations, self.path, lambda: open_tabs(book, _read))])


class InASheet:
    """One job, which keeps running."""

    def __init__(self, standin):
        self.book, self.clock = standin.create(), standin.clock
        self.job = Job(Google(sign_in(), pytest.fail).open(self.book.url), (), lambda text: None)

    def settle(self, tabs):
        for tab in set(map(str, terms.TABLES)) & set(self.book.tabs()) - {"log"}:
            self.book.delete_tab(tab)
        for tab, rows in tabs.items():
            if tab not in self.book.tabs():
                self.book.add_tab(tab, rows=len(rows) + 60, columns=len(rows[0]))
            for number, row in enumerate(rows, 1):
                self.book.type_row(f"{tab}!A{number}", [f"'{cell}" if cell else "" for cell in row])
        self.clock.sleep(10)
        return self.job.once()


def play(system, seed, routes, rounds=6):
    """The engine's own season, in which each edit is dated by hand, says what every route must give."""
    random, campaigns = Random(seed), campaigns_of(system)
    season = TypedSeason(campaigns[seed % len(campaigns)])
    editor = RandomEditor(season, random, campaigns)
    for _ in range(rounds):
        if season.rows:
            editor.edit()
        for _ in range(random.randint(2, 8)):
            season.play(**any_row(season, random))
        tabs = season.tabs(random)
        for route in routes:
            assert ruled(route.settle(tabs)) == ruled(season.result), (seed, type(route).__name__)
    season.state()  # no ruling has changed since it was given
    return season, tabs


def check_files(system, seed, folder):
    in_a_folder = InAFolder(folder)
    season, tabs = play(system, seed, [in_a_folder, InExcel(folder)])
    write_campaign(load_campaign(in_a_folder.path), copy := folder / "copy.xlsx")
    assert ruled(resolve(load_campaign(copy))) == ruled(season.result)
    if main(["history", str(copy), "--backdate", "all"]) == 0:  # the edits may have come to nothing
        assert ruled(resolve(load_campaign(copy))) == ruled(resolve(read_campaign(tabs)))
        assert main(["history", str(copy), "--undo", "all"]) == 0
        assert ruled(resolve(load_campaign(copy))) == ruled(season.result)
    else:
        assert load_campaign(copy).past.edits == []


@every_system
def test_a_restart_excel_and_a_copy_agree_and_backdating_all_is_a_fresh_replay(system, tmp_path):
    check_files(system, 0, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 9))
@every_system
def test_they_agree_in_more_seasons(system, seed, tmp_path):
    check_files(system, seed, tmp_path)


@every_system
def test_a_sheet_agrees_too(system, desk):  # noqa: F811
    play(system, 1, [InASheet(desk.google)], rounds=3)

"""Reading a campaign's folder: CSV files alone or, with no settings among them, a workbook and the log beside it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.tables import log
from jeongsan.tables.cells import Grid
from jeongsan.tables.csv_folder import csv_files, read_folder
from jeongsan.tables.log_file import LOG_FILE
from jeongsan.tables.tabs import has_rows, is_empty, table_named, unchecked_table
from jeongsan.wording import Term, Text, clean

_SUFFIXES = (".xlsx", ".xlsm")
_LOCK_FILES = ("~$", ".")  # Excel's, and LibreOffice's

_TWO_WORKBOOKS = Text(
    "More than one workbook here could be the campaign's tables: {names}. Keep one, and move the rest out of the "
    "folder.",
    "커뮤의 표로 보이는 파일이 여러 개입니다: {names}. 하나만 남기고 나머지는 폴더 밖으로 옮겨 주세요.",
)
_LOG_TAB = Text(
    "This folder's log is {file}, so the rows of this tab would never be played. Enter them on the desk or in that "
    "file, and then delete the tab. If {workbook} is only a backup, put the workbook of the tables back.",
    "이 폴더의 기록은 {file} 파일이라 이 탭에 적은 행은 정산되지 않습니다. 행을 데스크나 그 파일에 옮겨 적고 탭을 "
    "지워 주세요. {workbook} 파일이 백업이라면 표가 든 원래 파일을 되돌려 주세요.",
)
_TABLE_TWICE = Text(
    "{workbook} has the {table} table too. Delete that tab, or move this file out of the folder.",
    "{workbook} 파일에도 {table} 표가 있습니다. 그 탭을 지우거나 이 파일을 폴더 밖으로 옮겨 주세요.",
)

Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp:
    """What saving a workbook changes. It isn't opened to find out, which could get in Excel's way."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def workbooks_in(folder: Path) -> list[Path]:
    """The workbooks that might hold the folder's tables. There are none if its settings are a CSV file."""
    if csv_named(folder, terms.SETTINGS):
        return []
    named = (path for path in folder.iterdir() if path.suffix.lower() in _SUFFIXES)
    return sorted(path for path in named if not path.name.startswith(_LOCK_FILES) and path.is_file())


def csv_named(folder: Path, table: Term) -> Path | None:
    return next((path for path in csv_files(folder) if table_named(clean(path.stem)) == table), None)


def tables_workbook(folder: Path) -> Path | None:
    """The workbook that holds the folder's tables. Results and calculators have no settings, and a backup has a log."""
    tables: dict[Path, set[Term | None]] = {}
    damage: list[Problem] = []
    for path in workbooks_in(folder):
        try:
            tables[path] = _tables_in(path, stamp_of(path))
        except CampaignError as error:
            damage += error.problems
    campaigns = [path for path in tables if terms.SETTINGS in tables[path]]
    found = [path for path in campaigns if terms.LOG not in tables[path]]
    if damage and not found:  # it may be half saved, so nothing else takes its place
        raise CampaignError(damage)
    found = found or campaigns
    if len(found) > 1:
        raise CampaignError([Problem(folder.name, _TWO_WORKBOOKS(names=[path.name for path in found]))])
    return found[0] if found else None


@lru_cache(maxsize=64)
def _tables_in(path: Path, stamp: Stamp) -> set[Term | None]:
    from jeongsan.workbook.reader import open_workbook

    with open_workbook(path) as book:
        return set(map(table_named, book.tabs))


def campaign_at(path: Path) -> Path:
    """The folder or workbook that somebody means by this path, since each keeps its record in its own place.

    A folder's workbook means the folder. A folder that only holds a workbook with its own log means that workbook.
    """
    with suppress(CampaignError, OSError):  # reading it will say what is wrong
        if path.is_dir():
            workbook = None if csv_named(path, terms.LOG) else tables_workbook(path)
            if workbook and _has_a_log(workbook):
                return workbook
        elif csv_named(path.parent, terms.LOG) and tables_workbook(path.parent) == path and not _has_a_log(path):
            return path.parent
    return path


def _has_a_log(workbook: Path) -> bool:
    return terms.LOG in _tables_in(workbook, stamp_of(workbook))


def read_tabs(folder: Path, own_tabs: bool = False) -> dict[str, Grid]:
    files, workbook = read_folder(folder, own_tabs), tables_workbook(folder)
    if workbook is None:
        return files
    from jeongsan.workbook.reader import read_workbook

    return together(files, workbook, read_workbook(workbook, own_tabs))


def together(files: Mapping[str, Grid], workbook: Path, its_tabs: Mapping[str, Grid]) -> dict[str, Grid]:
    """The tabs of a folder's CSV files and of its workbook. No table may be in both, and the log only in a file."""
    folder, tabs = workbook.parent, dict(its_tabs)
    for tab in list(tabs):
        table = table_named(tab)
        file = csv_named(folder, table) if table else None
        if table == terms.LOG and _has_actions(tabs[tab]):
            raise CampaignError([Problem(tab, _LOG_TAB(file=file.name if file else LOG_FILE, workbook=workbook.name))])
        if file and table != terms.LOG and has_rows(tabs[tab]):
            raise CampaignError([Problem(file.name, _TABLE_TWICE(workbook=workbook.name, table=table))])
        if file or table == terms.LOG:
            del tabs[tab]
    return {**files, **tabs}


def _has_actions(grid: Grid) -> bool:
    """Whether a log tab has more than a header and spare rows."""
    table = unchecked_table(terms.LOG, grid, log.ALL_COLUMNS, [terms.ACTION])
    if not table:
        return not is_empty(grid)
    return any(log.has_an_action(cells[table.columns[terms.ACTION]]) for _, cells in table.rows())

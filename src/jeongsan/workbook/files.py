"""Loading a campaign and writing its workbooks. Libraries are imported where they are needed, to start quickly."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.state import Report
from jeongsan.engine.telling.result import Result
from jeongsan.session.recorder import Recorder
from jeongsan.wording import Language, Text
from jeongsan.workbook.store import DiskStore

if TYPE_CHECKING:
    from jeongsan.sheet import Sheet


def load_campaign(path: str | PathLike[str], *, own_tabs: bool = False) -> Campaign:
    """Read an .xlsx or .xlsm file, or a campaign's folder, under its record. A `CampaignError` lists what is wrong.

    With `own_tabs`, the organiser's other tabs are read too, for `write_campaign` to copy.
    """
    return DiskStore(Path(path)).load(Recorder(), own_tabs)


def write_campaign(campaign: Campaign, path: str | PathLike[str], *, language: Language | None = None) -> None:
    """Write the organiser's workbook, holding this campaign and its record."""
    from jeongsan.workbook.campaign import campaign_sheets

    _write(campaign_sheets(campaign, language), path)


def write_folder(campaign: Campaign, path: str | PathLike[str], *, language: Language | None = None) -> None:
    """Make a new folder that the desk and the bot can run: a workbook of the tables, `log.csv` and the record."""
    from jeongsan.workbook.new_folder import make_folder

    make_folder(campaign, Path(path), language)


def write_calculator(
    campaign: Campaign, path: str | PathLike[str], *, language: Language | None = None, roster: bool = False
) -> Text | None:
    """Write the runners' calculator, with the campaign's rules and, if `roster`, its characters and skills.

    If it has no battle tab because of those rules, returns why. That is for the organisers, since it may name a secret.
    """
    from jeongsan.workbook.calculator import calculator_of

    book = calculator_of(campaign, language, roster)
    _write(book.sheets(), path)
    return book.why_no_battle_tab


def write_results(result: Result, path: str | PathLike[str], *, changes: Report | None = None) -> None:
    """Write the rulings and the state of play, for the organisers alone."""
    from jeongsan.workbook.results import result_sheets

    _write(result_sheets(result, changes), path)


def write_published(result: Result, path: str | PathLike[str], *, faction: str | None = None) -> None:
    """Write what everyone, or one faction, may know."""
    from jeongsan.workbook.results import published_sheets

    _write(published_sheets(result, faction), path)


def _write(sheets: "Sequence[Sheet]", path: str | PathLike[str]) -> None:
    from jeongsan.workbook.writer import write_sheets

    write_sheets(sheets, Path(path))

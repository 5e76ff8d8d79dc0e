"""What the desk holds between requests."""

from contextlib import suppress
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

from jeongsan.desk.campaign import OpenCampaign
from jeongsan.desk.home import Preferences
from jeongsan.desk.jobs.connections import Connections
from jeongsan.desk.jobs.running import Jobs
from jeongsan.desk.recent import Recent
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.gsheets import is_url
from jeongsan.gsheets.connection import sheet_url
from jeongsan.wording import Complaint, Text
from jeongsan.workbook.folder import campaign_at, csv_named, tables_workbook

_NO_CAMPAIGN_THERE = Text(
    "{path} holds no campaign. Choose the folder that has the rules workbook, or settings.csv, right inside it.",
    "{path} 폴더에는 커뮤가 없습니다. 규칙 파일이나 settings.csv가 바로 안에 들어 있는 폴더를 골라 주세요.",
)
_NO_WORKBOOK = Text(
    "{path} is not an .xlsx or .xlsm workbook. Save it as one or, for CSV files, choose their folder.",
    "{path} 파일은 .xlsx나 .xlsm이 아닙니다. .xlsx로 저장하거나, CSV 파일이라면 그 폴더를 골라 주세요.",
)


class Notice(NamedTuple):
    """Something that happened as the desk opened. Every page shows it, until it is dismissed."""

    text: Text
    is_bad: bool = False


def whole_place(place: str) -> str:
    """The one spelling of a path or a Sheet's URL, by which the desk remembers a campaign."""
    return sheet_url(place) if is_url(place) else str(campaign_at(Path(place).resolve()))


def _check_could_be_a_campaign(path: Path) -> None:
    """The desk keeps its files in a campaign's folder, and opens its workbook in whatever program runs that."""
    if path.is_file() and path.suffix.lower() not in (".xlsx", ".xlsm"):
        raise Complaint(_NO_WORKBOOK(path=str(path)))
    with suppress(CampaignError):  # its workbook is damaged, which the desk can help with
        if path.is_dir() and not csv_named(path, terms.SETTINGS) and not tables_workbook(path):
            raise Complaint(_NO_CAMPAIGN_THERE(path=str(path)))


class Desk:
    """`home` is the folder of the desk's own small files, such as its list of recent campaigns."""

    def __init__(self, home: Path) -> None:
        self.home, self.preferences = home, Preferences(home)
        self.campaign: OpenCampaign | None = None
        self.recent, self.connections = Recent(self.preferences), Connections(self.preferences)
        self.jobs = Jobs(self.connections)
        self.notices: list[Notice] = []
        self.has_quit = Event()
        self._lock = Lock()

    def open(self, place: str) -> OpenCampaign:
        """Open a folder, a workbook or a Google Sheet, in place of whatever was open."""
        if not is_url(place):
            _check_could_be_a_campaign(Path(place))
        campaign = OpenCampaign(whole_place(place), self.home)
        self._show(campaign)
        with suppress(OSError):  # a full disk mustn't keep anybody from looking at a campaign
            self.recent.add(campaign.place, campaign.name, campaign.kind)
        return campaign

    def close(self) -> None:
        self.jobs.close()
        self._show(None)

    def _show(self, campaign: OpenCampaign | None) -> None:
        with self._lock:
            before, self.campaign = self.campaign, campaign
        if before:
            before.close()

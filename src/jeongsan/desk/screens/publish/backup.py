"""A copy of a campaign's own files. They are picked by what they are, so no key or token that lies beside them is."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from jeongsan.desk.campaign import OpenCampaign
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.pictures.portraits import Portraits, folder_of
from jeongsan.reports.profiles import Profiles
from jeongsan.session.record_file import RecordFile
from jeongsan.tables.csv_folder import csv_files
from jeongsan.tables.tabs import record_number, table_named
from jeongsan.wording import Complaint, clean


def backup_of(campaign: OpenCampaign) -> bytes:
    """A .zip of the tables, the log, the record and the portraits, which opens as the campaign once it is unpacked."""
    place = Path(campaign.place).resolve()
    folder, typed_paths = folder_of(place), []
    with ExitStack() as lock:  # so that the log and the record are of one moment
        with suppress(CampaignError):
            result = lock.enter_context(campaign.settled())
            typed_paths = list(Profiles(result.game, result.campaign).portraits.values())
        files = {path.name: path.read_bytes() for path in _own_files(place, campaign.workbook) if path.is_file()}
    for typed in typed_paths:
        with suppress(Complaint):
            portrait = Portraits(folder).image_file(typed)
            files[portrait.relative_to(folder).as_posix()] = portrait.read_bytes()
    return zip_of(files)


def _own_files(place: Path, workbook: Path | None) -> Iterator[Path]:
    yield RecordFile(place).path
    if workbook:
        yield workbook
    if place.is_dir():
        for path in csv_files(place):
            tab = clean(path.stem)
            if table_named(tab) or record_number(tab):
                yield path


def zip_of(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()

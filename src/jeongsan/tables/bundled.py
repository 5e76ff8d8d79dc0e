"""The templates and samples that ship with Jeongsan."""

from dataclasses import replace
from pathlib import Path

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.system import long_seed
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import TableRow
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.systems import system_named
from jeongsan.tables.csv_folder import read_folder
from jeongsan.tables.reader import read_campaign
from jeongsan.tables.tabs import record_number
from jeongsan.wording import Language, squash

_PACKAGE = Path(__file__).parent.parent
# A wheel has them inside the package; a checkout has them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent
TEMPLATES, SAMPLES = _ROOT / "templates", _ROOT / "samples"


def template(system: str, language: Language = "ko") -> Campaign:
    """A system's starting tables, with a fresh seed."""
    return _without_log(TEMPLATES / system_named(system).key / language)


def samples(language: Language = "ko") -> list[Path]:
    """The samples' folders. The English ones are the same games with other names, less one about Korean prose."""
    folder = SAMPLES if language == "ko" else SAMPLES / language
    return sorted(settings.parent for settings in folder.glob("*/settings.csv"))


def is_bundled(folder: Path) -> bool:
    return any(folder.resolve().is_relative_to(each.resolve()) for each in (TEMPLATES, SAMPLES))


def sample_to_start_from(name: str, language: Language) -> Campaign | None:
    """A sample's rules, roster and map, with no log and a fresh seed."""
    folder = next((each for each in samples(language) if squash(each.name) == squash(name)), None)
    return _without_log(folder) if folder else None


def _without_log(folder: Path) -> Campaign:
    return _reseeded(read_campaign({tab: grid for tab, grid in read_folder(folder).items() if tab != terms.LOG}))


def new_season(campaign: Campaign) -> Campaign:
    """The same tables, for writing out, with an empty log, no record and a fresh seed. The log keeps its columns."""
    typed = {key: each._replace(rows=()) if key == terms.LOG else each for key, each in campaign.typed.items()}
    tabs = {title: grid for title, grid in campaign.tabs.items() if not record_number(title)}
    return replace(_reseeded(campaign), log=(), typed=typed, upgraded_log=None, tabs=tabs, refused={}, past=None)


def _reseeded(campaign: Campaign) -> Campaign:
    seed = next(field for field in campaign.system.settings if field.key == terms.SEED)
    fresh_seed = seed.read(campaign.system.fresh_seed())
    salt = None if fingerprint(fresh_seed) else long_seed()
    settings = {**campaign.settings, terms.SEED: fresh_seed, fields.SALT.key: salt}
    texts = {**campaign.settings.texts, terms.SEED: str(fresh_seed)}
    return replace(campaign, settings=TableRow(settings, campaign.settings.where, texts))

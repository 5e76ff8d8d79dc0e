"""A campaign's own wording. `python -m tests.wording.test_rewording` records new keys and fields."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jeongsan import CampaignError, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.session.changes import changes_since, entry_of
from jeongsan.systems import NAMES
from jeongsan.tables.rewording import fields_of, messages_of
from jeongsan.tables.upgrade.additions import RENAMED_MESSAGES
from tests.support.campaigns import ROOT, campaign_of, write_folder

KEYS = Path(__file__).with_name("keys.txt")
NIGHT = {
    "settings": "key,value\nsystem,wizard",
    "roster": "name,faction\n하늘,N\n바다,S",
    "log": 'id,actor,action,target,dice\n1,,battle,"하늘, 바다",\n2,하늘,attack,바다,5',
}
OWN = "key,own_wording\nwizard.attacks,{name}가 {targets}을 노린다!"


def current():
    return {key: set(fields_of(text)) for name in NAMES.options for key, text in messages_of(name).items()}


def recorded():
    return {
        key: set(fields.split()) for key, _, fields in (line.partition(":") for line in KEYS.read_text().splitlines())
    }


def test_a_recorded_key_keeps_working_with_all_its_fields():
    now = current()
    stored = {RENAMED_MESSAGES.get(key, key): fields for key, fields in recorded().items()}
    lost = [key for key, fields in stored.items() if key not in now or fields - now[key]]
    assert not lost, "stored campaigns may use these: keep their fields, and put a new name in RENAMED_MESSAGES"


def test_a_new_process_finds_every_message_though_an_older_download_left_modules_behind(tmp_path):
    package = shutil.copytree(ROOT / "src/jeongsan", tmp_path / "jeongsan")
    (package / "engine/replay.py").write_text("from jeongsan.engine import what_is_gone")
    program = (
        "import sys; from jeongsan.tables.rewording import messages_of; print(*messages_of(sys.argv[1]), sep='\\n')"
    )
    for system in NAMES.options:
        ran = subprocess.run([sys.executable, "-c", program, system], cwd=tmp_path, capture_output=True, text=True)
        others = set(NAMES.options) - {system}
        expected = {RENAMED_MESSAGES.get(key, key) for key in recorded()}
        assert {key for key in expected if key.partition(".")[0] not in others} <= set(ran.stdout.split()), ran.stderr


@pytest.mark.parametrize("name", ["copy.xlsx", "copy.xlsm"])
def test_own_wording_has_the_right_particles_and_survives_a_copy(name, tmp_path):
    folder = write_folder(tmp_path / "night", **NIGHT, wording=OWN)
    assert main(["new", str(folder), "--wording", "--out", str(tmp_path / name)]) == 0
    for campaign in map(load_campaign, (folder, tmp_path / name)):
        assert resolve(campaign).rulings[1].text.startswith("하늘이 바다를 노린다!")
        assert not campaign.warnings


def test_a_field_that_the_stock_message_hides_is_refused():
    with pytest.raises(CampaignError, match="wording!B2"):
        campaign_of(**NIGHT, wording="key,own_wording\ngame.changed_secretly,{subject}: {new}")


def test_rewording_is_no_change():
    before = resolve(campaign_of(**NIGHT))
    earlier = [entry_of(ruling, before.language) for ruling in before.rulings]
    assert changes_since(earlier, resolve(campaign_of(**NIGHT, wording=OWN))) == []


if __name__ == "__main__":
    keys = (recorded() if KEYS.exists() else {}) | current()
    KEYS.write_text("".join(f"{key}:{' '.join(sorted(keys[key]))}\n" for key in sorted(keys)))

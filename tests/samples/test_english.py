"""Each English sample is its Korean twin under other names, and any sample can start a campaign."""

import re
from dataclasses import replace

import pytest

from jeongsan import load_campaign, resolve
from jeongsan.cli import main
from jeongsan.tables.bundled import SAMPLES, samples


def numbers(folder):
    result = resolve(load_campaign(folder)).to_json()
    return [(row["code"], row["dice"]) for row in result["rows"]], [c["hp"] for c in result["characters"].values()]


def test_only_the_sample_of_korean_prose_has_no_twin():
    assert {each.name for each in samples()} ^ {each.name for each in samples("en")} == {"wizard-chat"}


@pytest.mark.parametrize("sample", samples("en"), ids=lambda sample: sample.name)
def test_a_twin_has_the_same_rulings_and_says_nothing_in_korean(sample):
    assert numbers(sample) == numbers(SAMPLES / sample.name)
    assert not re.findall("[가-힣]+", str(resolve(load_campaign(sample)).to_json()))


@pytest.mark.parametrize("language", ["ko", "en"])
@pytest.mark.parametrize("name", ["crews", "hospital", "dungeon", "grid-raid", "columns", "conquest", "season"])
def test_new_starts_from_a_sample_with_no_log_and_a_fresh_seed(name, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", f"custom-{name}", "--lang", language, "--out", "ours.xlsx"]) == 0
    ours = load_campaign("ours.xlsx")
    [sample] = (load_campaign(each) for each in samples(language) if each.name == f"custom-{name}")
    assert (list(ours.log), list(ours.warnings), ours.language) == ([], [], language)
    assert ours.settings["seed"] not in (None, sample.settings["seed"])
    ours.settings["seed"] = ours.settings.texts["seed"] = sample.settings["seed"]
    assert resolve(replace(ours, log=sample.log)).to_json() == resolve(sample).to_json()


def test_a_misspelt_sample_lists_them(capsys, tmp_path):
    assert main(["new", "custom-crew", "--lang", "en", "--out", str(tmp_path / "ours.xlsx")]) == 2
    assert "custom-crews" in capsys.readouterr().err

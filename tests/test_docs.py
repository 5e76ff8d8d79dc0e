"""The docs can't drift: generated parts are current, links lead somewhere, and examples run."""

import re
import shlex
import shutil

import pytest
from openpyxl import load_workbook

from jeongsan.cli import main
from jeongsan.systems import NAMES
from tests.support.campaigns import ROOT
from tools.refresh import refreshed

PAGES = sorted([*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")])


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def leads_somewhere(page, link):
    """A heading's anchor is its words in lower case, with hyphens between."""
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return anchor in (re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_is_up_to_date_and_its_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    assert text == refreshed(page), "run: python -m tools.refresh"
    links = re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"\s]+)', text)
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("name", [str(name) for name in NAMES.options])
def test_a_systems_korean_twin_has_the_same_rules_and_marks_the_same_ones(name):
    def rules(folder, *marks):
        text = (ROOT / folder / f"{name}.md").read_text(encoding="utf-8")
        numbered = re.findall(r"^(\d+)\. (.*(?:\n+ .*)*)", text, re.MULTILINE)
        return [(number, *(mark in rule for mark in marks)) for number, rule in numbered]

    english = rules("docs/systems", "ruling", "assumed")
    assert english and rules("docs/ko/systems", "해석", "가정") == english


@pytest.mark.parametrize("page", ["README.md", "README.ko.md"])
def test_the_readme_gives_the_two_commands_that_ci_runs(page):
    assert blocks(page, "sh") == [
        "python -m pip install . && python -m jeongsan demo\n",
        'python -m pip install ".[test]" && python -m pytest\n',
    ]
    script = (ROOT / ".ci" / "run").read_text(encoding="utf-8")
    assert all(part in script for part in ('".[test]"', "jeongsan demo", "python -m pytest"))


@pytest.mark.parametrize("page", ["docs/desk.md", "docs/ko/desk.md"])
def test_a_night_without_the_desk_can_be_followed(page, capsys):
    new, resolve = (shlex.split(block)[1:] for block in blocks(page, "sh"))
    assert main(new) == 0
    book = load_workbook(new[-1])
    [log] = (tab for tab in book if tab.title in ("log", "기록"))
    lines = re.findall(r"^\| (?:id|번호|\d) \|.*", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE)
    header, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    columns = {cell.value: cell.column for cell in log[1]}
    for number, row in enumerate(rows, 2):
        for name, cell in zip(header, row, strict=True):
            log.cell(number, columns[name], cell)
    book.save(new[-1])
    assert main(resolve) == 0
    printed = capsys.readouterr().out
    assert blocks(page, "text")[0].strip() in printed
    assert "✗" not in printed


def test_the_references_examples_run(capsys, tmp_path):
    [transcript], programs = blocks("docs/reference.md", "console"), blocks("docs/reference.md", "python")
    for command, output in re.findall(r"\$ jeongsan (.*)\n(.*\n)", transcript):
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, output)
    shutil.copytree(ROOT / "samples", "samples")
    for program in programs:
        exec(program, {})
    assert len(list(tmp_path.glob("*.xlsx"))) == 4


@pytest.mark.parametrize("page", ["docs/architecture.md", "docs/adding-a-system.md"])
def test_the_files_that_a_maintainers_page_cites_exist(page):
    cited = re.findall(r"`([a-z_]+(?:/[a-z_]+)*\.py|[a-z_]+(?:/[a-z_]+)+)`", (ROOT / page).read_text(encoding="utf-8"))
    paths = [path.as_posix() for folder in ("src", "tests") for path in (ROOT / folder).rglob("*")]
    missing = {name for name in cited if not any(path.endswith(f"/{name}") for path in paths)}
    assert cited and missing <= {"systems/relics.py"}  # which the reader is told to make

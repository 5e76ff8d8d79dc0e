"""The guide's example, typed into a new workbook as it says, does what it says in both languages."""

import re

import pytest
from openpyxl import load_workbook

from jeongsan import CampaignError, load_campaign, resolve, write_campaign
from jeongsan.engine.schema import terms
from jeongsan.systems.custom import vocabulary as words
from jeongsan.tables.bundled import template
from tests.support.battle_tab import Runner
from tests.support.campaigns import ROOT

GUIDES = {"en": ("own-rules.md", "strength", "strenth"), "ko": ("ko/own-rules.md", "힘", "힙")}


def examples(language):
    page = (ROOT / "docs" / GUIDES[language][0]).read_text(encoding="utf-8")
    blocks = re.findall(r"<!-- example: (\w+) -->\n(.*?)\n\n", page, re.DOTALL)
    return {name: text.strip("`\n").splitlines() for name, text in blocks}


def records(lines):
    header, _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def follow(language, path):
    write_campaign(template("custom", language), path)
    book, tables = load_workbook(path), examples(language)
    settings = dict(row.values() for row in records(tables["settings"]))
    settings |= dict.fromkeys((words.DERIVED.say(language), words.POOL.say(language)))
    for key, value, *_ in book[terms.SETTINGS.say(language)].iter_rows():
        value.value = settings.pop(key.value, value.value)
    assert not settings
    for table in (terms.ROSTER, terms.SKILLS, terms.LOG):
        tab = book[table.say(language)]
        rows = [row | {terms.READY.say(language): "O"} for row in records(tables[table])]
        for number, cells in enumerate(tab.iter_rows(min_row=2, max_row=20)):
            for header, cell in zip(tab[1], cells, strict=True):
                cell.value = rows[number].get(header.value) if number < len(rows) else None
    book.save(path)
    return book


@pytest.fixture(scope="module", params=GUIDES)
def followed(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("guide") / "ours.xlsx"
    return request.param, path, follow(request.param, path)


def test_the_example_gives_the_ruling_shown_and_the_calculator_agrees(followed):
    language, path, _ = followed
    campaign = load_campaign(path)
    said = "\n".join(ruling.text for ruling in resolve(campaign).rulings[1:])
    assert said.splitlines() == examples(language)["ruling"]

    runner = Runner(campaign, rows=2)
    assert runner.type(["9", ("", campaign.skills[1]["name"], "", "")]).state(2, 2)["hp"] == 35


def test_the_misspelling_gives_the_message_shown(followed, tmp_path):
    language, _, book = followed
    cell = book[terms.SKILLS.say(language)]["C2"]
    cell.value = cell.value.replace(*GUIDES[language][1:])
    book.save(path := tmp_path / "misspelt.xlsx")
    with pytest.raises(CampaignError, match=re.escape(examples(language)["mistake"][0])):
        load_campaign(path)

"""Ranges typed as people type give the result of the clean campaign."""

import pytest

from jeongsan import resolve
from jeongsan.reports.views import ruling_line
from jeongsan.tables.csv_folder import read_csv
from tests.excel.windows import cells, table
from tests.support.campaigns import campaign_of
from tests.tables.test_peoples_files import CLEAN, TYPINGS


@pytest.mark.parametrize("change", TYPINGS.values(), ids=TYPINGS)
def test_however_it_is_typed(change):
    ranges = [cells(read_csv(change(CLEAN[name]))) for name in ("settings", "roster", "log", "map")]
    header, *rulings = filter(None, map("".join, table("js_resolve", *ranges)))
    clean = resolve(campaign_of(**CLEAN)).rulings
    assert (header, rulings) == ("ruling", [ruling_line(each, "en") for each in clean])

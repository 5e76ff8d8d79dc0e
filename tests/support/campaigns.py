"""Campaigns written in a test, as CSV text."""

import csv
import io
from pathlib import Path

from jeongsan import resolve
from jeongsan.engine.play.dice import read_dice
from jeongsan.engine.schema.setup import Row
from jeongsan.tables.csv_folder import read_csv
from jeongsan.tables.reader import read_campaign

ROOT = Path(__file__).parent.parent.parent


def campaign_of(**tables):
    return read_campaign({name: read_csv(text) for name, text in tables.items() if text})


def settle(**tables):
    """The contract's JSON, with the rows by id."""
    result = resolve(campaign_of(**tables)).to_json()
    return result | {"rows": {row["id"]: row for row in result["rows"]}}


def csv_of(rows):
    """Dicts as CSV text."""
    writer = csv.DictWriter(text := io.StringIO(), list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_folder(folder, **tables):
    folder.mkdir(exist_ok=True)
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


def row_of(number, dice="", **cells):
    """A row to hand to a `Replay`."""
    return Row(number, **{"id": str(number), **cells}, dice=read_dice(dice) if dice else None)

"""Random format-1 logs, with what the first release made of them. Never record these again.

Wording may change and keys may be added; statuses, codes, dice, facts and the final state may not.
"""

import json
import lzma
from pathlib import Path

import pytest

from jeongsan import resolve
from tests.support.campaigns import campaign_of

RECORDED = sorted(Path(__file__).with_name("recorded").glob("*.json.xz"))


def narrowed(new, old):
    """`new`, without the keys that `old` lacks."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: narrowed(new[key], value) for key, value in old.items() if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(narrowed, new, old))
    return new


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.name.partition(".")[0])
def test_a_log_is_ruled_as_the_first_release_ruled_it(path):
    for number, case in enumerate(json.loads(lzma.decompress(path.read_bytes()))):
        old = case["result"]
        settings = case["tables"]["settings"].rstrip() + "\nformat,1"  # that release read a blank so
        new = narrowed(resolve(campaign_of(**case["tables"] | {"settings": settings})).to_json(), old)
        for row, old_row in zip(new["rows"], old["rows"], strict=True):
            assert row == old_row, f"log {number}"
        assert new == old, f"log {number}"

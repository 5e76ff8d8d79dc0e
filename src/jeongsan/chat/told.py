"""What the ledger keeps of each row that has been announced."""

import json
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, Ledger
from jeongsan.engine.reading.clock import stamp
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.audience import ORGANISERS
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.session.changes import entry_of
from jeongsan.session.row_marks import digest_of
from jeongsan.wording import Term

NO_ID = "#"  # starts the key of a row that has no id of its own, and is in no other key


class ToldRow(NamedTuple):
    """A row as it was announced. These fields are stored in this order."""

    content: str  # a digest of its cells
    heard: dict[str, str]  # a digest of what each character was told
    gist: str = ""  # a digest of what was ruled
    edition: str = ""  # a digest of the wording that it was put in
    cells: Sequence[str] = ()  # its time, action, actor, target, value and dice. The earliest ledgers lack them

    @classmethod
    def of(cls, ruling: Ruling | None, community: Community) -> "ToldRow":
        """The entry for a ruling or, given None, for a row that has been withdrawn."""
        if ruling is None:
            return cls("", {})
        entry, row = entry_of(ruling, community.language), ruling.row
        return cls(content_of(row), heard_of(ruling, community), entry.gist, entry.edition, _cells(row))

    @classmethod
    def read(cls, line: str) -> "ToldRow":
        return cls(*json.loads(line))

    @classmethod
    def find(cls, ledger: Ledger, key: str) -> "ToldRow | None":
        return cls.read(line) if (line := ledger.told.get(key)) else None

    def write(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @property
    def time(self) -> str:
        return self.cells[0] if self.cells else ""

    def is_reworded_as(self, new: "ToldRow") -> bool:
        return self.edition != new.edition and self.gist == new.gist and self.heard.keys() == new.heard.keys()


def key_of(id: str) -> str:
    return id if id.isalnum() else quote(id, safe="")


def key_without_id(row: Row, count: int = 0) -> str:
    """The key of a row with no id of its own. `count` is how many rows above it have the same cells."""
    return f"{NO_ID}{content_of(row)}{count}"


def content_of(row: Row) -> str:
    """A digest of a row's cells, without the time, which a blank cell takes from the row above."""
    return digest_of((row.actor, row.action, row.target, row.value, row.dice))


def heard_of(ruling: Ruling, community: Community) -> dict[str, str]:
    """A digest of what each character is told. A `[status]` has none, and is never corrected: it can be sent again."""
    if community.actions.verb_in(ruling.row.action) == terms.STATUS:
        return {}
    messages = [(to, digest_of(text)) for to, text in ruling.messages if to is not ORGANISERS]
    return {name: digest for to, digest in messages for name in ([EVERYONE] if isinstance(to, Term) else to)}


def _cells(row: Row) -> list[str]:
    if row.fault:  # a copy without the unreadable cell would be ruled otherwise
        return []
    dice = " ".join("?" if face is None else str(face) for face in row.dice or ())
    return [stamp(row.time) if row.time else "", row.action, row.actor, row.target, row.value, dice]

"""The tables that fights are played under, in a form that can be written into a page."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells, PlainTables, plain_tables
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import class_column
from jeongsan.tables.plain import Undated, read_plain
from jeongsan.wording import Language

Json = dict[str, Any]

# A fight rolls its own dice, decides no campaign, and takes fighters as they are today and not as they applied.
_SETTINGS_SET_ASIDE = (terms.SEED, terms.BLANK_DICE, words.WINS_GAME_IF, words.ROSTER_REQUIRES, "factions")
OF_CONQUEST = ("conquest", "zone_price", "buys_per_day")
_OF_CUSTOMS_MAP = ("grid", "diagonals", "positions", "meetings", "move_range", "move_minutes", "zone_capacity")
STAND_IN = "\N{WHITE CIRCLE}"  # begins the name of a roster row that is there only for its faction or class
UNLISTED_REACTION = f"{STAND_IN}reaction"  # a row in place of those that the page lacks, so that attacks still wait


class FightRules(NamedTuple):
    tables: PlainTables
    language: Language
    own_wording: Sequence[Sequence[str]] = ()  # each message's English and Korean, and the campaign's own template
    stand_ins: Sequence[Cells] = ()  # for factions and classes that the rules name and the roster doesn't have
    unknown: Sequence[str] = ()  # the roster's columns that were left out, so that each fighter is asked for them
    cautions: Sequence[str] = ()  # where a ruling may differ from the real one
    has_secrets: bool = False
    mark: str = ""  # tells these rules from others, for a fight that comes by link

    @classmethod
    def of(cls, campaign: Campaign, language: Language | None = None) -> Self:
        """The whole of today's tables, for the organisers. There is a map only if some rule can't do without one."""
        tables = without_settings(plain_tables(campaign), _SETTINGS_SET_ASIDE)
        own_wording = [[*stock, own] for stock, own in campaign.own_wording.items()]
        rules = cls(tables, language or campaign.language, own_wording, has_secrets=True)
        return rules.off_the_map() if rules.off_the_map().is_readable() else rules

    @classmethod
    def from_text(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_text(self) -> str:
        return json.dumps(self._asdict(), ensure_ascii=False, separators=(",", ":"))

    def rows(self, table: str) -> Mapping[str, Cells]:
        return self.tables.get(table, {})

    def with_rows(self, table: str, rows: Mapping[str, Cells]) -> Self:
        return self._replace(tables={**self.tables, table: rows})

    def off_the_map(self) -> Self:
        roster = {name: without(cells, terms.ZONE) for name, cells in self.rows(terms.ROSTER).items()}
        is_custom = self.rows(terms.SETTINGS)[terms.SYSTEM][terms.VALUE] == "custom"
        rules = self._replace(tables=without_settings(self.tables, (*OF_CONQUEST, *_OF_CUSTOMS_MAP * is_custom)))
        return rules.with_rows(terms.MAP, {}).with_rows(terms.ROSTER, roster)

    def read(self, seed: int = 1) -> Campaign:
        """A campaign of these tables with no log, or a `CampaignError`."""
        stand_ins = {f"{STAND_IN}{number}": cells for number, cells in enumerate(self.stand_ins, 1)}
        rules = self.with_rows(terms.ROSTER, {**self.rows(terms.ROSTER), **stand_ins})
        rules = rules.with_rows(terms.SETTINGS, {**self.rows(terms.SETTINGS), terms.SEED: {terms.VALUE: str(seed)}})
        own_wording = {(en, ko): own for en, ko, own in self.own_wording}
        return read_plain(rules.tables, undated=Undated({terms.LANGUAGE: self.language}, own_wording))

    def is_readable(self) -> bool:
        try:
            self.read()
        except CampaignError:
            return False
        return True


def class_key(campaign: Campaign) -> str | None:
    """The roster's column that holds each character's class, if it has one."""
    return class_column(campaign.system.tables[terms.ROSTER])


def without(cells: Cells, *keys: str) -> dict[str, str]:
    return {key: text for key, text in cells.items() if key not in keys}


def without_settings(tables: PlainTables, keys: Sequence[str]) -> PlainTables:
    return {**tables, terms.SETTINGS: {key: row for key, row in tables[terms.SETTINGS].items() if key not in keys}}

"""What a replay gives: a ruling for each row, and the game as it stands."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from json import JSONEncoder
from typing import Any

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.reading.clock import is_dated
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.colours import chosen
from jeongsan.engine.schema.setup import Problem
from jeongsan.engine.telling.fingerprint import fingerprint
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.wording import Language, Term, Text

_PLAIN = frozenset({type(None), int, bool, str})
_JSON_FORMAT = 1
_NO_SUCH_FACTION = Text(
    "'{name}' is not a faction, so its colour isn't used.",
    "'{name}' 진영이 없어 이 색은 쓰이지 않습니다.",
    key="result.no_such_faction",
)


@dataclass(frozen=True, eq=False)
class Result:
    campaign: Campaign
    rulings: Sequence[Ruling]
    game: Game
    unmade_edits: Sequence[Problem] = ()  # those that are not yet in force, and why

    @property
    def language(self) -> Language:
        return self.game.language

    @property
    def due(self) -> list[str]:
        return self.game.in_roster_order(name for battle in self.game.battles for name in battle.due())

    @property
    def refused(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings if ruling.status == terms.REFUSED]

    @property
    def counts(self) -> dict[str, int]:
        """How many rows are `ok`, `refused` and `pending`."""
        statuses = [ruling.status for ruling in self.rulings]
        return {str(status): statuses.count(status) for status in (terms.OK, terms.REFUSED, terms.PENDING)}

    @property
    def warnings(self) -> list[Problem]:
        """Those of the tables, and then those that only playing the log shows."""
        log = self.campaign.typed.get(terms.LOG)
        tab = log.tab if log else terms.LOG
        rows = ((ruling.row.number, text) for ruling in self.rulings for text in ruling.warnings)
        played = [Problem(f"{tab}!{number}:{number}", text) for number, text in rows]
        return [*self.campaign.warnings, *self.unmade_edits, *self._unused_colours(), *played]

    def _unused_colours(self) -> list[Problem]:
        settings, key = self.campaign.settings, fields.COLOURS.key
        unknown = [name for name in chosen(settings.get(key) or ()) if not self.game.faction_names.matches(name)]
        return [settings.problem(key, _NO_SUCH_FACTION(name=name)) for name in unknown]

    def to_json(self) -> dict[str, Any]:
        """The contract's result, with English keys and values whatever the language."""
        language = self.language
        return self._json_around([row_json(ruling, language) for ruling in self.rulings])

    def json_pieces(self) -> Iterator[str]:
        """`to_json` as text, a row at a time, since a long log's would take as much memory again as its rulings."""
        language, encode = self.language, JSONEncoder(ensure_ascii=False, check_circular=False).encode
        before, opening, after = encode(self._json_around([])).partition('"rows": [')
        yield before + opening
        for place, ruling in enumerate(self.rulings):
            yield (", " if place else "") + encode(row_json(ruling, language))
        yield after

    def _json_around(self, rows: Sequence[object]) -> dict[str, object]:
        game, language = self.game, self.language
        state = {
            "characters": game.describe_everyone(),
            "zones": {zone.name: game.describe_zone(zone) for zone in game.board},
            "factions": {name: game.describe_faction(faction) for name, faction in game.factions.items()},
            "battles": [game.describe_battle(battle) for battle in game.battles],
        }
        return {
            "format": _JSON_FORMAT,
            "rows": rows,
            **_json_object(state, language),
            "due": self.due,
            "finished": game.finished,
            "winner": game.winner,
            "fingerprint": fingerprint(game.settings[terms.SEED]),
            "warnings": [warning.say(language) for warning in self.warnings],
        }


def row_json(ruling: Ruling, language: Language) -> dict[str, Any]:
    text, notices, messages = ruling.render()
    return {
        "row": ruling.row.number,
        "id": ruling.row.id,
        "status": str(ruling.status),
        "code": ruling.code,
        "text": text,
        "dice": list(ruling.dice),
        "rolled": list(ruling.rolled),
        "facts": _json_object(ruling.facts, language),
        "notices": notices,
        "messages": [{"to": str(to) if isinstance(to, Term) else list(to), "text": said} for to, said in messages],
    }


def _json_object(values: Mapping[str, object], language: Language) -> dict[str, object]:
    return {str(key): _json(each, language) for key, each in values.items()}


def _json(value: object, language: Language) -> object:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, dict):
        return _json_object(value, language)
    if isinstance(value, list | tuple):
        return [_json(each, language) for each in value]
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, datetime):
        return value.isoformat() if is_dated(value) else value.time().isoformat()
    return value.say(language) if isinstance(value, Text) else str(value)

"""The log's rows as the page shows them, and the search among them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from jeongsan.chat.mastodon.entities import without_mentions
from jeongsan.desk.campaign import OpenCampaign
from jeongsan.desk.sent.unsent import Outgoing
from jeongsan.desk.stores.bookmark import Bookmark
from jeongsan.desk.web import Json, commands_in, said
from jeongsan.engine.reading.clock import is_dated
from jeongsan.engine.telling.audience import ORGANISERS, PUBLIC
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports.views import accounts, ruling_line
from jeongsan.wording import fold, say


class FlaggedRows:
    """The rows that are pending or have a warning, kept up at the cost of the new rows."""

    def __init__(self) -> None:
        self._bookmark = Bookmark()
        self._flagged: list[tuple[int, Ruling]] = []

    def of(self, result: Result) -> list[Ruling]:
        same = self._bookmark.move_on(result.rulings)
        self._flagged = [(index, each) for index, each in self._flagged if index < same]
        new = enumerate(result.rulings[same:], same)
        self._flagged += [(index, each) for index, each in new if each.warnings or not each.row.ready]
        return [each for _, each in self._flagged]


def ruling_numbered(result: Result, number: int) -> Ruling | None:
    index = _count_before(result.rulings, number)
    return next((each for each in result.rulings[index : index + 1] if each.row.number == number), None)


def newest_first(result: Result, among: Sequence[Ruling], before: int | None, search: str) -> Iterator[Ruling]:
    """The rulings above a row whose cells hold some words. A person is found under any of their names."""
    wanted, meant = fold(search), {each.name for each in result.game.characters_meant(search.strip())}
    words = [wanted, *map(fold, meant)]
    for index in reversed(range(len(among) if before is None else _count_before(among, before))):
        ruling = among[index]
        cells = fold(f"{ruling.row.actor} {typed_text(ruling)}")
        if meant.intersection(ruling.actors) or any(word in cells for word in words):
            yield ruling


def _count_before(rulings: Sequence[Ruling], number: int) -> int:
    return bisect_left(rulings, number, key=lambda each: each.row.number)


def typed_text(ruling: Ruling) -> str:
    row = ruling.row.as_typed or ruling.row
    return " · ".join(filter(None, (row.action, row.target, row.value)))


def row_json(campaign: OpenCampaign, result: Result, ruling: Ruling) -> Json:
    row, place, typed = ruling.row, campaign.unsent.place_of(ruling), typed_text(ruling)
    return {
        "number": row.number,
        "id": row.id,
        "mark": campaign.mark_of(row.number),
        "cells": campaign.cells_of(row.number),
        "place": place,
        "day": f"{row.time:%Y-%m-%d}" if row.time and is_dated(row.time) else "",
        "time": f"{row.time:%H:%M}" if row.time else "",
        "actor": say(ruling.actors, result.language) or row.actor,
        "typed": typed,
        "command": commands_in(typed),
        "dice": " ".join(map(str, ruling.dice)),
        "status": str(ruling.status),
        "text": ruling.text,
        "line": whole_line(ruling),
        "warnings": list(map(said, ruling.warnings)),
        "notes": _notes(ruling),
        "messages": [] if place is None else _messages_json(campaign, result, place),
    }


def whole_line(ruling: Ruling) -> str:
    """A ruling as one text, with a boss's numbers, which the lines for runners leave out."""
    line = ruling_line(ruling, ruling.language)
    return "\n".join([line, *(note for note in _notes(ruling).splitlines() if note not in line)])


def _notes(ruling: Ruling) -> str:
    """The organisers' own message, without the lines that they can read in the runners'."""
    told = {line for to, text in ruling.messages if to is not ORGANISERS for line in text.splitlines()}
    own = (line for to, text in ruling.messages if to is ORGANISERS for line in text.splitlines())
    return "\n".join(line for line in own if line not in told)


def place_json(campaign: OpenCampaign, result: Result, place: int) -> Json:
    """A row that has messages, which may be only withdrawals because the row itself is gone."""
    if ruling := campaign.unsent.ruling_at(place):
        return row_json(campaign, result, ruling)
    return {"place": place, "status": "gone", "warnings": [], "messages": _messages_json(campaign, result, place)}


def _messages_json(campaign: OpenCampaign, result: Result, place: int) -> list[Json]:
    return [_message_json(result, each) for each in campaign.unsent.messages(place)]


def _message_json(result: Result, message: Outgoing) -> Json:
    mentions = " ".join(accounts(result, message.to))
    text = without_mentions(message.text)  # a refusal may quote a runner
    return {
        "key": message.key,
        "to": said(message.to),
        "isPublic": message.to is PUBLIC,
        "mentions": mentions,
        "text": text,
        "clipboard": f"{mentions}\n{text}".lstrip(),
        "isSent": message.is_sent,
        "isCorrection": message.is_correction,
    }

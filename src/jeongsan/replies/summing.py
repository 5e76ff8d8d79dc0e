"""Shortening what several draws in one row tell, so that ten of them fit in one message."""

from collections.abc import Sequence

from jeongsan.engine.play.events import Event, Said
from jeongsan.engine.telling.audience import Audience
from jeongsan.engine.telling.withheld import Withheld
from jeongsan.wording import Text

Told = tuple[Event, Audience]

_OF_A_CHANGE = {"name", "what", "old", "new"}


def summed(events: Sequence[Told], without: Text | None = None) -> list[Told]:
    """The events, with one line at the end for each number that changed, and none of the lines that are `without`.

    A number whose change shows its working keeps every line, so that each can be checked.
    """
    runs: dict[tuple[object, ...], list[Text]] = {}
    for told in events:
        if (number := _number_changed(told)) and told[0].line:
            runs.setdefault(number, []).append(told[0].line)
    plain = {number: lines for number, lines in runs.items() if not any(line.fields.get("working") for line in lines)}
    kept = [told for told in events if _number_changed(told) not in plain and not _says(told[0], without)]
    audiences = {_number_changed(told): told[1] for told in events}
    for number, lines in plain.items():
        line = lines[0](**{**lines[0].fields, "new": lines[-1].fields["new"]})
        kept.append((Said({}, line=line), audiences[number]))
    return kept


def _number_changed(told: Told) -> tuple[object, ...] | None:
    event, audience = told
    if isinstance(event.line, Withheld):  # a sum of such lines would be told in full
        return None
    if isinstance(event, Said) and event.line and event.line.fields.keys() >= _OF_A_CHANGE:
        return event.line.fields["name"], event.line.fields["what"], audience
    return None


def _says(event: Event, message: Text | None) -> bool:
    return bool(message and event.line and event.line.en == message.en)

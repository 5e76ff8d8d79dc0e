"""Pictures to post, drawn from `reports.posters` and portraits alone. The same view gives the same bytes."""

from typing import NamedTuple

from jeongsan.engine.telling.result import Result
from jeongsan.pictures import alt_text
from jeongsan.pictures.card import draw_card
from jeongsan.pictures.portraits import Portraits
from jeongsan.pictures.poster import draw_poster
from jeongsan.reports import cards
from jeongsan.reports.album import Album, Readers
from jeongsan.reports.posters import Card, Poster


class Drawn(NamedTuple):
    """A picture, and its description for those who can't see it."""

    png: bytes
    alt: str  # at most `alt_text.LONGEST` characters


def picture_of(view: Poster | Card, portraits: Portraits | None = None) -> Drawn:
    """Draw a view. This is the slow part, and it needs nothing of the game."""
    if isinstance(view, Card):
        return Drawn(draw_card(view, portraits or Portraits()), alt_text.of_card(view))
    return Drawn(draw_poster(view, portraits or Portraits()), alt_text.of_poster(view))


def map_picture(
    result: Result, faction: str | None = None, *, organisers: bool = False, portraits: Portraits | None = None
) -> Drawn:
    """The score, with the map, a raid or the roster: for everyone, for one faction, or for the organisers."""
    return picture_of(Album(result, Readers(None if organisers else faction, organisers)).view(None), portraits)


def card_picture(
    result: Result,
    name: str,
    faction: str | None = None,
    *,
    organisers: bool = False,
    public: bool = False,
    portraits: Portraits | None = None,
) -> Drawn:
    """One character's card, with what their own faction, the organisers or the public may know."""
    card = cards.public_card(result, name) if public else cards.card(result, name, faction, organisers)
    return picture_of(card, portraits)

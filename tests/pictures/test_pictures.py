from hashlib import sha256
from io import BytesIO

import pytest
from PIL import Image

from jeongsan import CampaignError, Complaint, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.pictures import alt_text, card_picture, layout, lettering, map_picture
from jeongsan.pictures.canvas import Canvas
from jeongsan.pictures.portraits import Portraits
from jeongsan.pictures.zone_map import ZoneMap
from jeongsan.reports.cards import card
from jeongsan.reports.posters import Person, Place
from jeongsan.reports.publish import publication
from jeongsan.tables.bundled import SAMPLES
from tests.support.campaigns import campaign_of

SEED = "js-0123456789abcdef0123"


def war(system="chess", settings="", enemy="b", secret=7001, log="", kind=""):
    return resolve(
        campaign_of(
            settings=f"key,value\nsystem,{system}\nformat,2\nlanguage,en\nseed,{SEED}\n{settings}",
            roster=f"name,faction,piece,zone,hp\nAda,North,rook,a,50\nCho,South,rook,{enemy},{secret}",
            map=f"zone,row,col,amount,owner,kind\na,1,1,,North,\nb,1,2,{secret},,{kind}\nc,1,3,,,",
            log="id,time,actor,action,target\n" + log,
        )
    )


@pytest.mark.parametrize("system", ["chess", "wizard", "sentinel", "custom"])
def test_changing_a_secret_changes_no_byte(system):
    one, other = war(system), war(system, enemy="c", secret=7002)
    assert map_picture(one) == map_picture(other)
    assert map_picture(one, "North") == map_picture(other, "North")
    assert card_picture(one, "Ada") == card_picture(other, "Ada")
    assert card_picture(one, "Cho", public=True) == card_picture(other, "Cho", public=True)
    assert map_picture(one, organisers=True).png != map_picture(other, organisers=True).png


def test_the_as_of_time_does_not_tell_that_an_enemy_moved():
    result = war(log="1,2026-03-01 21:00,,tick,\n2,21:30,Cho,move,c")
    assert not result.refused
    times = [publication(result, faction).poster.frame.as_of for faction in (None, "North", "South")]
    assert times == ["As of 2026-03-01 21:00", "As of 2026-03-01 21:00", "As of 2026-03-01 21:30"]


def test_open_positions_are_shown_without_hp_and_own_kinds_only_if_listed():
    closed = publication(war("custom", kind="trap")).poster
    opened = publication(war("custom", "positions,open\npublic_kinds,Trap", kind="trap")).poster
    assert (closed.people, opened.places[1].kind) == ([], "trap")
    assert not any(place.kind for place in closed.places)
    assert [(person.zone, person.hp) for person in opened.people] == [("a", None), ("b", None)]


def test_a_card_is_for_its_own_faction_and_says_where_only_when_asked():
    assert "zone" not in dict(card(war(), "Ada").details)
    assert dict(card(war(), "Ada", "north").details)["zone"] == "a"
    with pytest.raises(Complaint, match="South"):
        card(war(), "Ada", "South")


def test_a_faction_is_drawn_in_its_colour():
    image = Image.open(BytesIO(map_picture(war(settings='faction_colours,"north = #123456, South: red"')).png))
    assert {colour: count for count, colour in image.getcolors(2**24)}[0x12, 0x34, 0x56] > 150 * 150
    assert "'Nroth' is not a faction" in war(settings="faction_colours,Nroth = red").warnings[-1].say("en")
    with pytest.raises(CampaignError, match="#3366CC"):
        war(settings="faction_colours,North = reddish")


def test_the_fingerprint_is_published_and_the_alt_text_gives_the_owners():
    published, digest = publication(war()), sha256(SEED.encode()).hexdigest()
    assert digest == war().to_json()["fingerprint"]
    assert digest in published.poster.frame.fingerprint
    assert (f"Seed fingerprint {digest}",) in published.reports[-1].rows
    assert map_picture(war()).alt.endswith("North: a\nNo owner: b, c")


def test_what_the_font_lacks():
    assert lettering.drawable("똠 靑龍 é 🌹 𝓐 ก") == "똠 靑龍 é A □"


def test_zones_never_overlap_and_a_far_island_is_brought_near():
    rows = "a,1,1,\nb,9000,9000,\n" + "".join(f"z{n},,,{f'z{n // 3}' if n else 'a'}\n" for n in range(30))
    result = resolve(
        campaign_of(
            settings="key,value\nsystem,wizard", roster="name,faction,zone\nAda,N,a", map="zone,row,col,links\n" + rows
        )
    )
    centres = list(layout.centres(publication(result).poster.places, "square").values())
    assert max(map(max, centres)) < 20
    assert all(max(abs(x - u), abs(y - v)) >= 1 for n, (x, y) in enumerate(centres) for u, v in centres[:n])


@pytest.mark.parametrize(("grid", "row", "col"), [("square", 1, 2), ("square", 1, 40), ("square", 9, 5), ("hex", 2, 1)])
def test_a_link_ends_on_its_own_tiles_and_not_between_two(grid, row, col, monkeypatch):
    places = [Place(f"{r} {c}", r, c, (), None, "", ()) for r in range(1, row + 1) for c in range(1, col + 1)]
    places[0] = places[0]._replace(links=(places[-1].name,))
    board, ends = ZoneMap(Canvas(Portraits()), publication(war()).poster._replace(places=places, grid=grid)), []
    monkeypatch.setattr(Canvas, "dot", lambda canvas, centre, radius, fill: ends.append(centre))
    board.draw()
    for end, place in zip(ends[:2], (places[0], places[-1]), strict=True):
        assert max(abs(a - b) for a, b in zip(end, board._centres[place.name], strict=True)) < board._size * 0.43


def test_a_badge_never_covers_the_owners_mark(monkeypatch):
    badges, emblems = [], []
    monkeypatch.setattr(Canvas, "badge", lambda canvas, centre, side, size: badges.append((*centre, size / 2)))
    monkeypatch.setattr(Canvas, "emblem", lambda canvas, centre, side, radius, ink: emblems.append((*centre, radius)))
    map_picture(war(enemy="a"), organisers=True)
    [(x, y, radius)] = emblems
    assert badges and all(max(abs(x - u), abs(y - v)) > radius + half for u, v, half in badges)


def test_the_alt_text_has_no_empty_brackets():
    poster = publication(war()).poster
    assert "Characters: Ada\n" in alt_text.of_poster(
        poster._replace(people=[Person("Ada", poster.sides[0], None, None)])
    )


def test_the_command_replaces_its_own_picture_but_nobody_elses(tmp_path):
    command = ["publish", str(SAMPLES / "sentinel"), "--out", str(path := tmp_path / "map.png")]
    assert main([*command, "--card", "서하"]) == main(command) == 0
    assert path.read_bytes() == map_picture(resolve(load_campaign(SAMPLES / "sentinel"))).png
    Image.new("RGB", (9, 9)).save(path)
    assert (main(command), Image.open(path).size) == (2, (9, 9))

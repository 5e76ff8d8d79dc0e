"""What there is to post without a map: cards, portraits, the roster and a raid."""

from io import BytesIO

import pytest
from openpyxl import load_workbook
from PIL import Image

from jeongsan import limits, load_campaign, resolve
from jeongsan.cli import main
from jeongsan.pictures import card_picture, map_picture
from jeongsan.pictures.portraits import Portraits
from jeongsan.reports.cards import card, public_card
from jeongsan.reports.publish import publication
from jeongsan.tables.bundled import SAMPLES
from tests.support.campaigns import campaign_of, write_folder

PINK = (255, 0, 200)
FIGHT = ',battle,"Ann, Bo, Dragon",\n'


def tables(log="", boss_hp=1000, boss_might=9, npc="yes", others="", portrait="ann.png"):
    return {
        "settings": "key,value\nsystem,custom\nlanguage,en\nseed,js-0123456789abcdef0123\nstats,might\ncounters,clues",
        "roster": f"name,faction,class,max_hp,might,npc,portrait\nAnn,Guild,Warrior,50,5,,{portrait}\n"
        f"Bo,Guild,Priest,40,2,,\nDragon,Abyss,,{boss_hp},{boss_might},{npc},\n{others}",
        "skills": "name,effect,amount\nhit,damage,might",
        "log": "actor,action,target,value\n" + log,
    }


def guild(*arguments, **options):
    result = resolve(campaign_of(**tables(*arguments, **options)))
    assert not result.refused
    return result


def has_pink(png):
    return PINK in {colour for _, colour in Image.open(BytesIO(png)).getcolors(2**24)}


def test_a_card_has_the_class_and_the_stats_as_they_are_now_but_no_counter():
    shown = card(guild(",adjust,Ann,might +2\n,adjust,Ann,class = Priest"), "Ann")
    assert (shown.profile.character_class, shown.stats) == ("Priest", [("might", "7")])


def test_a_rook_is_called_a_rook_and_its_pawn_is_no_badge():
    shown = card(resolve(load_campaign(SAMPLES / "chess")), "앨리스")
    assert (shown.profile.character_class, shown.status, shown.details, shown.stats) == ("룩", "", [("폰", "생존")], [])


def test_a_gauge_card_is_all_in_korean_and_gives_each_conditions_ticks():
    roster, log = "name,faction\n무승,파티\n들개,적", 'action,target,value\nadjust,들개,"conditions = 독 2, 수면 2"'
    result = resolve(campaign_of(settings="key,value\nsystem,gauge", roster=roster, log=log))
    shown = card(result, "들개", organisers=True)
    assert (shown.profile.side.name, shown.lists) == ("적", [("상태 이상", ["독", "수면"])])
    assert ("남은 틱", "2, 2") in shown.details


def test_where_positions_are_public_a_boss_is_on_the_map_only_while_it_fights():
    def on_the_map(log):
        own = tables(log)
        own["settings"] += "\npositions,open\nmeetings,no"
        own |= {
            "roster": "name,faction,npc,zone,might\nAnn,Guild,,1,1\nDragon,Abyss,yes,2,1",
            "map": "zone,row,col\n1,1,1\n2,1,2",
        }
        return {each.name: each.zone for each in publication(resolve(campaign_of(**own))).poster.people}

    assert (on_the_map(""), on_the_map(',battle,"Ann, Dragon",')) == ({"Ann": "1"}, {"Ann": "1", "Dragon": "2"})


def test_a_public_card_has_nothing_that_play_changes_and_no_npcs_stats():
    shown = public_card(guild(FIGHT + "Ann,hit,Dragon,\n,adjust,Ann,might +2\n,adjust,Ann,hp -9"), "Ann")
    assert (shown.frame.readers, shown.status, shown.bars, shown.lists, shown.details) == ("", "", [], [], [])
    assert shown.stats == [("might", "5")]
    assert public_card(guild(), "Dragon").stats == public_card(guild(npc=""), "Dragon").stats == []


def test_with_no_map_or_an_empty_one_the_roster_is_drawn_without_npcs():
    assert map_picture(guild()).alt.endswith("Guild: Ann(Warrior), Bo(Priest)")
    result = resolve(load_campaign(SAMPLES / "sentinel"))
    public, ours = publication(result).poster, publication(result, "센터").poster
    assert (public.places, len(public.roster), len(ours.places)) == ([], 8, 14)


@pytest.mark.parametrize("npc", ["yes", ""])
def test_a_raid_shows_the_party_and_none_of_the_bosss_numbers(npc):
    log = FIGHT + "Ann,hit,Dragon,\n,adjust,Bo,hp -15"
    drawn = map_picture(guild(log, npc=npc))
    assert drawn == map_picture(guild(log, 7777, 31, npc))
    assert drawn.alt.endswith("Dragon: Still strong\nAnn(Warrior, HP 50/50)\nBo(Priest, HP 25/40, Due)")


@pytest.mark.parametrize(("lost", "steps"), [(249, 4), (250, 3), (500, 2), (999, 1), (1000, 0)])
def test_the_bosss_gauge_has_four_steps_and_is_empty_only_when_it_falls(lost, steps):
    [boss] = publication(guild(f"{FIGHT},adjust,Dragon,hp -{lost}")).poster.raid.bosses
    assert boss.steps == steps


def test_a_raid_is_kept_from_a_rival_faction():
    result = guild(FIGHT, others="Cy,Rivals,,30,1,,")
    shown = [bool(publication(result, faction).poster.raid) for faction in (None, "Rivals", "Guild")]
    assert shown == [False, False, True]


@pytest.fixture
def folder(tmp_path):
    inside = tmp_path / "campaign"
    (inside / "art").mkdir(parents=True)
    for path in (inside / "ann.png", inside / "art" / "앤.webp", tmp_path / "outside.png"):
        Image.new("RGB", (30, 50), PINK).save(path, lossless=True)
    return inside


@pytest.mark.parametrize("path", ["ann.png", "./ann.png", "art/앤.webp", "art\\앤.webp"])
def test_a_portrait_is_drawn(folder, path):
    assert has_pink(card_picture(guild(portrait=path), "Ann", public=True, portraits=Portraits(folder)).png)


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("../outside.png", "inside the campaign's folder"),
        ("art\\..\\..\\outside.png", "inside the campaign's folder"),
        ("{outside}", "inside the campaign's folder"),
        ("link.png", "inside the campaign's folder"),
        ("C:\\pictures\\a.png", "inside the campaign's folder"),
        ("\\\\host.invalid\\share\\a.png", "inside the campaign's folder"),
        ("https://example.invalid/a.png", "Links to the web"),
        ("nobody.png", "no such file"),
        ("art", "no such file"),
        ("a" * 300, "no such file"),
        ("text.png", "isn't a PNG"),
        ("cut.png", "damaged"),
        ("other.bmp", "isn't a PNG"),
        ("wide.png", "at most"),
        ("heavy.png", "at most"),
    ],
)
def test_a_portrait_that_cannot_be_used_is_left_out_with_the_reason(folder, monkeypatch, path, why):
    monkeypatch.setattr(limits, "PORTRAIT_PIXELS", 2000)
    monkeypatch.setattr(limits, "PORTRAIT_BYTES", 9000)
    picture = (folder / "ann.png").read_bytes()
    for name, content in {"text": b"hello", "cut": picture[:60], "heavy": picture + bytes(9000)}.items():
        (folder / f"{name}.png").write_bytes(content)
    Image.new("RGB", (9, 9)).save(folder / "other.bmp")
    Image.new("RGB", (2001, 1)).save(folder / "wide.png")
    (folder / "link.png").symlink_to(outside := folder.parent / "outside.png")
    portraits = Portraits(folder)
    assert portraits.of("Ann", path.format(outside=outside)) is None
    [problem] = portraits.problems
    assert problem.say("en").startswith("Ann's portrait") and why in problem.say("en")


def test_one_command_draws_them_all_and_names_those_that_are_not_public(folder, tmp_path, capsys):
    write_folder(folder, **tables(others="../A:n,Guild,,9,1,,gone.png\n../A?n,Guild,,9,1,,"))
    out = tmp_path / "pictures"
    assert main(["publish", str(folder), "--out", str(out)]) == 0
    public = {"overview.png", "card Ann.png", "card Bo.png", "card .._A_n.png", "card .._A_n 2.png"}
    assert {each.name for each in out.iterdir()} == public
    assert has_pink((out / "card Ann.png").read_bytes()) and has_pink((out / "overview.png").read_bytes())
    printed = capsys.readouterr()
    assert "gone.png" in printed.err and "HP" not in printed.out and "Dragon" not in printed.out
    assert main(["publish", str(folder), "--organisers", "--out", str(out)]) == 0
    added = {each.name for each in out.iterdir()} - public
    assert len(added) == 6 and all(name.endswith("(organisers only).png") for name in added)


def test_nobody_elses_picture_in_the_folder_is_replaced(folder):
    write_folder(folder, **tables())
    (folder / "ann.png").rename(folder / "art" / "card Bo.png")
    assert main(["publish", str(folder), "--out", str(folder / "art")]) == 2
    assert not (folder / "art" / "overview.png").exists()


def test_the_published_workbook_opens_on_its_title_and_has_the_pictures_colours(tmp_path):
    assert main(["publish", str(SAMPLES / "chess"), "--out", str(tmp_path / "p.xlsx")]) == 0
    book = load_workbook(tmp_path / "p.xlsx")
    assert book.active["A1"].value == "전황도"
    for tab in (book.active, book.worksheets[2]):
        fills = {cell.value: cell.fill.fgColor.rgb[2:] for row in tab.iter_rows() for cell in row}
        assert (fills["하양"], fills["빨강"]) == ("F2F0EA", "D9453D")

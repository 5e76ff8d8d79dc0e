"""What a runner meets on a quick tab: its prompts and mistakes, the roster, what it won't show, and its size."""

import re
from functools import cache

import pytest
from openpyxl import load_workbook

from jeongsan import load_campaign, resolve
from jeongsan.formula import Formula
from jeongsan.sheet import Computed
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import samples, template
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.writer import write_sheets
from tests.support import markers
from tests.support.campaigns import campaign_of, csv_of
from tests.support.quick_tab import ATTACK_DICE, DEFENCE_DICE, QuickRunner

A, D = 0, 1
PAIRS = {("sentinel_grade", A): "A", ("guide", A): "support", ("guide_grade", A): "B"}
PAIRS |= {("sentinel_grade", D): "B", ("guide", D): "search", ("guide_grade", D): "C"}
EXCHANGE = PAIRS | {ATTACK_DICE: "8 15", DEFENCE_DICE: "3 4"}
PHONE_WIDTH, PHONE_HEIGHT = 360, 700  # pixels, beside the row numbers
LONGEST_FORMULA = 160


@cache
def ready_made(system):
    return QuickRunner(template(system, "en"))


def custom(skills, roster="name,atk\nAnn,3\nBo,4", with_roster=False, replies="", **settings):
    settings = [
        {"key": key, "value": value} for key, value in ({"system": "custom", "stats": "atk"} | settings).items()
    ]
    campaign = campaign_of(settings=csv_of(settings), roster=roster, skills=csv_of(skills), replies=replies)
    return QuickRunner(campaign, with_roster=with_roster)


HIT = {"name": "Hit", "effect": "damage", "amount": "atk + d6"}
TYPED = {("atk", A): 3, ATTACK_DICE: 4, ("hp", D): 20}


def test_an_exchange_gives_its_three_numbers_and_two_lines():
    screen = ready_made("sentinel").formualizer(EXCHANGE | {("name", D): "Sea", ("guide HP", D): 100})
    assert screen.tiles == [8 + 15 + 5 * 5 + 2 * 6, 3 + 4 + 2 * 4 + 5 * 3, 30]
    assert screen.lines == [
        "[attack/Sea] dice: 8 15 · attack 8+15 + 5×5 + 2×6 = 60",
        "[defend] dice: 3 4 · defence 3+4 + 2×4 + 5×3 = 30 · damage 60 - 30 = 30 · guide HP 100 → 70",
    ]


def test_the_attack_needs_nothing_of_the_defender():
    screen = ready_made("sentinel").formualizer({key: text for key, text in EXCHANGE.items() if key[1] != D})
    assert (screen.tiles, screen.status) == ([60, "", ""], "→ Fill in the defender's sentinel grade.")


@pytest.mark.parametrize("blank", [key for key in PAIRS if key[1] == A])
def test_a_blank_stat_is_asked_for_and_never_taken_as_the_lowest(blank):
    screen = ready_made("sentinel").formualizer(EXCHANGE | {blank: ""})
    assert (screen.tiles, screen.beside[blank]) == (["", 30, ""], "←")
    assert screen.status == f"→ Fill in the attacker's {blank[0].replace('_', ' ')}."


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ({ATTACK_DICE: "8 15 3"}, "⚠ attack dice: too many. To roll: d20 d20"),
        ({ATTACK_DICE: "8 21"}, "⚠ attack dice: wrong face or die. To roll: d20 d20"),
        ({ATTACK_DICE: "[2d6] 3, 5"}, "⚠ attack dice: wrong face or die. To roll: d20 d20"),
        ({ATTACK_DICE: "0 8"}, "⚠ attack dice: wrong face or die. To roll: d20 d20"),
        *(({ATTACK_DICE: each}, "⚠ attack dice: type only") for each in ("8 +2", "8 -2", "8.5 3", "eight", "8 1e1")),
        ({("sentinel", A): "rampage"}, "⚠ attack dice: too many. To roll: d20"),
        ({("action", D): "pass"}, "⚠ defence dice: too many. To roll: none"),
        ({("guide_grade", D): "Z"}, "⚠ defender's guide grade: choose from the list."),
        ({("guide_grade", D): "*"}, "⚠ defender's guide grade: choose from the list."),
        *(({("guide HP", D): each}, "⚠ defender's guide HP: type a whole") for each in ("7.5", "-1", "1/2", "1e2")),
        ({("sentinel", D): "out", ("guide", D): "out", DEFENCE_DICE: ""}, "⚠ defender: somebody must be standing."),
    ],
)
def test_a_mistake_is_named_and_hides_every_number(typed, status):
    screen = ready_made("sentinel").formualizer(EXCHANGE | typed)
    assert screen.status.startswith(status)
    assert (screen.tiles, screen.lines) == ([""] * 3, [""] * 2)


def test_too_few_dice_are_waited_for():
    screen = ready_made("sentinel").formualizer(EXCHANGE | {ATTACK_DICE: "[2d20] 12"})
    assert (screen.tiles, screen.lines[0], screen.status) == (["", 30, ""], "", "→ Type the attack dice: d20 d20")


@pytest.mark.parametrize("system", NAMES.options)
def test_as_shipped_it_is_the_first_tab_is_empty_and_asks_for_something(system, tmp_path):
    first = calculator_of(template(system, "en"), most_rows=1).sheets()[0]
    write_sheets([first], path := tmp_path / "calculator.xlsx")
    tab, runner = load_workbook(path, data_only=True).active, ready_made(system)
    screen = runner.screen(lambda *place: tab.cell(*place).value)
    assert (tab.title, screen) == ("quick", runner.formualizer({}))
    assert screen.status.startswith("→") and not any(isinstance(each, int) for each in screen.tiles)
    assert not any(screen.lines)
    assert [cell.value for cell in first.cells.values() if not cell.style.locked and cell.value] == []


def test_gauge_takes_ordinary_dice():
    stats = {"faction": "party", "relation": "front", "attack": 60, "power": 5, "hit": 0, "critical": 10, "element": 1}
    typed = {(key, A): value for key, value in stats.items()} | {("defence", D): 10, ("evade", D): 0, ("element", D): 2}
    runner = ready_made("gauge")
    assert runner.formualizer(typed).status == "→ Type the attack dice: d101 d100 d20"
    blow = 170 * ((14 + 90) * 110 // 100 + 25) // 100
    assert runner.formualizer(typed | {ATTACK_DICE: "41 67 14"}).tiles == [80, "hit", blow]
    assert runner.formualizer(typed | {ATTACK_DICE: "41 18467 6334"}).tiles == [80, "hit", blow]
    assert runner.formualizer(typed | {ATTACK_DICE: "101 100 14"}).tiles == [80, "critical", 2 * blow]
    assert runner.formualizer(typed | {ATTACK_DICE: "80 67 14"}).lines[0].startswith("[attack//0] dice: 80 ·")
    assert runner.formualizer(typed | {("strength", A): 150}).status.startswith("⚠ Clear strength")


@pytest.mark.parametrize("name", ["a*", "ab", "=1+1", "007", "늑대🐺", "늑대🦊", 'say "hi"', "x, y"])
def test_a_fighter_is_picked_by_any_name_and_what_is_typed_wins(name):
    names = ["a*", "ab", "=1+1", "007", "7", "늑대🐺", "늑대🦊", 'say "hi"', "x, y"]
    runner = custom([HIT], csv_of([{"name": each, "atk": n} for n, each in enumerate(names)]), with_roster=True)
    typed = {("name", A): name.upper(), ("name", D): name, ATTACK_DICE: 4}
    screen = runner.formualizer(typed)
    assert (screen.tiles[0], screen.beside["atk", A]) == (names.index(name) + 4, str(names.index(name)))
    assert screen.lines[0].startswith(f"[Hit/{name}] dice: 4")
    assert runner.formualizer(typed | {("atk", A): 50}).tiles[0] == 54
    assert runner.formualizer(typed | {("name", A): "stranger"}).status == "→ Fill in the attacker's atk."


def test_a_stat_that_play_changes_is_asked_for_even_with_the_roster():
    train = {"name": "Train", "effect": "other", "changes": "atk + 1"}
    screen = custom([HIT, train], with_roster=True).formualizer({("name", A): "Ann", ATTACK_DICE: 4})
    assert (screen.tiles[0], screen.status) == ("", "→ Fill in the attacker's atk.")


@pytest.mark.parametrize("language", ["ko", "en"])
def test_the_lines_of_custom_rules_are_read_back(language):
    tables = {
        "settings": f"key,value\nsystem,custom\nlanguage,{language}\nstats,atk\ndefault_hp,50",
        "roster": "name,atk\nAnn,3\nBo,4",
        "skills": "name,effect,amount,success\nHit,damage,atk * 1.5 + 3d6kh2,d20 > 5\nBlock,guard,d4,",
    }
    typed = {("name", D): "Bo", ("atk", A): 3, ATTACK_DICE: "9 2 6 5", DEFENCE_DICE: "3", ("hp", D): 50}
    screen = QuickRunner(campaign_of(**tables), language).formualizer(typed)
    log = [
        {"action": "battle", "target": "Ann, Bo"},
        *({"actor": n, "action": each} for n, each in zip(("Ann", "Bo"), screen.lines, strict=True)),
    ]
    assert screen.tiles == [15, 3, 12]
    assert resolve(campaign_of(**tables, log=csv_of(log))).game.characters["Bo"].hp == 50 - 12


@pytest.mark.parametrize(
    ("rule", "replies", "shows_hp"),
    [
        ({"name": "Cheer", "effect": "other", "when": "hurt", "changes": "say Ouch!"}, "", True),
        ({"name": "Rest", "effect": "heal", "when": "midnight", "amount": "5"}, "", True),
        ({"name": "Rest", "effect": "heal", "when": "round end", "amount": "5"}, "", False),
        ({"name": "Phoenix", "effect": "other", "when": "fall", "changes": "hp = 9", "secret": "yes"}, "", False),
        ({"name": "Echo", "effect": "other", "when": "hit", "changes": "use Hit"}, "", False),
        ({"name": "Burn", "effect": "condition", "amount": "2", "duration": 2}, "", False),
        ({"name": "Wave", "effect": "other"}, "command,text,changes,when\nwince,Ouch,hp - 1,attacked", False),
    ],
)
def test_the_hp_left_is_shown_only_where_nothing_else_can_change_it(rule, replies, shows_hp):
    runner = custom([HIT, rule], replies=replies)
    screen = runner.formualizer(runner.only_asked(TYPED))
    assert (screen.tiles[2], "HP 20 → 13" in screen.status) == (7, shows_hp)
    assert any("HP left isn't shown" in str(cell.value) for cell in runner.sheet.cells.values()) != shows_hp


def test_a_number_that_rests_on_a_secret_is_blank_and_the_others_are_shown(tmp_path):
    runner = QuickRunner(markers.marked("custom", tmp_path / "campaign"))
    typed = {("atk now", A): 5, ("rank", A): "A", ATTACK_DICE: 4, DEFENCE_DICE: 2}
    screen = runner.formualizer(typed)
    assert (screen.tiles, screen.why) == ([5 + 3 + 4, 2, 10], "")
    for action in ("Smite", "Hex"):
        screen = runner.formualizer(typed | {("action", A): action})
        assert screen.tiles == ["", 2, ""] and "fight page" in screen.why


def test_a_total_that_a_secret_condition_can_change_is_given_only_before_conditions(tmp_path):
    runner = QuickRunner(markers.marked("wizard", tmp_path / "campaign"))
    screen = runner.formualizer({ATTACK_DICE: 5, DEFENCE_DICE: 1, ("Brave", D): 1})
    assert screen.tiles == ["", 1 + 2, ""] and "fight page" in screen.why
    assert screen.lines[0] == "[attack] dice: 5 · attack before any conditions 5"


def test_numbers_too_large_for_a_spreadsheet_are_refused():
    runner = custom([HIT | {"amount": "(atk * atk * atk + d6) % 7"}])
    assert runner.formualizer(TYPED).tiles[0] == (27 + 4) % 7
    assert runner.formualizer(TYPED | {("atk", A): 999_999}).status.startswith("⚠ These numbers are too large")


def test_a_reaction_that_the_attack_does_not_allow_is_refused():
    guards = [{"name": name, "effect": "guard", "amount": amount} for name, amount in (("Block", 1), ("Parry", 2))]
    runner = custom([HIT | {"reactions": "Parry"}, HIT | {"name": "Kick"}, *guards])
    assert runner.formualizer(TYPED).tiles == [7, 2, 5]
    assert runner.formualizer(TYPED | {("action", D): "Block"}).status.startswith("⚠ That reaction")


def test_with_no_public_attack_it_says_so():
    assert "fight page" in custom([HIT | {"owner": "Ann"}]).formualizer({}).status


_UNTRANSLATED = re.compile(r"\b(?!(?:if|and|or|not|min|max|floor|clamp|kh)\b)[a-z_.]{2,}\b")


@pytest.mark.parametrize("sample", samples(), ids=lambda path: path.name)
def test_it_fits_a_phone_and_every_formula_is_short_and_labelled_in_korean(sample):
    runner = QuickRunner(load_campaign(sample), "ko", with_roster=True)
    sheet, form = runner.sheet, range(1, runner.layout.form_rows + 1)
    assert sum(sheet.heights[row] for row in form) * 4 / 3 <= PHONE_HEIGHT
    columns = {column for row, column in sheet.cells if row in form and not sheet.columns[column].hidden}
    assert sum(sheet.columns[column].width * 7 for column in columns) <= PHONE_WIDTH
    formulas = {place: cell.value.formula for place, cell in sheet.cells.items() if isinstance(cell.value, Computed)}
    assert max(map(len, formulas.values())) <= LONGEST_FORMULA
    assert "UNICODE" not in "".join(formulas.values())  # which Excel can't do with half an emoji
    labels = [sheet.cells[row, 1].value for row, _ in formulas if row not in form]
    assert all(labels) and sorted({word for label in labels for word in _UNTRANSLATED.findall(label)}) == []


@pytest.mark.parametrize("system", NAMES.options)
def test_rules_whose_formulas_read_nothing_still_have_a_tab(system):
    campaign = template(system, "en")
    constants = {key: 3 for key, value in campaign.settings.items() if isinstance(value, Formula)}
    settings = csv_of([{"key": key, "value": value} for key, value in (constants | {"system": system}).items()])
    runner = QuickRunner(
        campaign_of(
            settings=settings, roster="name,faction,piece\nAnn,party,rook", skills=csv_of([HIT | {"amount": 3}])
        )
    )
    assert not runner.formualizer({}).status.startswith("⚠")


def test_a_reaction_that_is_not_listed_is_not_taken_for_a_pass():
    hit, veil = {"name": "Hit", "effect": "damage", "amount": "5"}, {"name": "Veil", "effect": "guard", "amount": "3"}
    for cells in ({"secret": "yes"}, {"owner": "Bo"}):
        runner = custom([hit, veil | cells])
        screen = runner.formualizer({})
        assert screen.tiles == [5, "", ""] and "can't follow" in screen.why and "damage" not in "".join(screen.lines)
        assert runner.formualizer({("action", D): "pass"}).tiles == [5, 0, 5]


@pytest.mark.parametrize("dice", ["8+15", "8 + 15", "8-15", "🎲 8 15", "[2d20] 8, 15", "[2d20+2] 8 15"])
def test_dice_are_read_as_the_battle_tab_and_the_log_read_them(dice):
    screen = ready_made("sentinel").formualizer(EXCHANGE | {ATTACK_DICE: dice})
    assert screen.tiles[0] == ("" if "+2" in dice else 8 + 15 + 5 * 5 + 2 * 6)

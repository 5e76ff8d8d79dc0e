"""Redraw the pictures in docs/images from real workbooks: python -m tools.pictures"""

import shutil
import tempfile
from pathlib import Path

import jeongsan
from jeongsan.calculator import Calculator
from jeongsan.calculator.battle.tab import HEADER, WHO
from jeongsan.calculator.quick import add_quick
from jeongsan.pictures import card_picture, map_picture
from jeongsan.systems.chess.settings import PIECES
from jeongsan.systems.sentinel import quick as sentinel
from jeongsan.tables.bundled import SAMPLES, template
from jeongsan.wording import LANGUAGES
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.writer import write_sheets
from tools.render import render

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PHONE, SCREEN_DPI = (390, 700), 96
NAMES = {
    "en": (
        "Hilary Cletus",
        "Alice Liddell",
        "White Rabbit",
        "Dormouse",
        "Cheshire Cat",
        "March Hare",
        "Duchess",
        "Bill",
    ),
    "ko": (
        "힐러리 클리터스",
        "앨리스 리델",
        "하얀 토끼",
        "겨울잠쥐",
        "체셔 고양이",
        "삼월 토끼",
        "공작 부인",
        "도마뱀 빌",
    ),
}


def type_in(sheet, top, left, rows):
    for row, texts in enumerate(rows, top):
        for column, text in enumerate(texts, left):
            sheet.put(row, column, text, sheet.cells[row, column].style)


def calculator(language, scratch):
    """Four against four, just after the first turn is settled."""
    names, sides = NAMES[language], {"en": ("White", "Red"), "ko": ("백", "적")}[language]
    battle, roster, *_ = sheets = calculator_of(template("chess", language)).sheets()[1:]
    fighters = [(name, sides[n // 4], PIECES[n % 3].say(language)) for n, name in enumerate(names)]
    type_in(roster, min(row for (row, _), cell in roster.cells.items() if not cell.style.locked), 2, fighters)
    attacks = [("", "", names[n], dice) for n, dice in ((4, "8 15"), (4, "20 3"), (5, "11 9"), (5, "4 17"))]
    type_in(battle, HEADER + 1, WHO, [*attacks, ("", "", "", "6 12"), ("", "", "", "10 2")])
    write_sheets(sheets, path := scratch / "calculator.xlsx")
    picture = render(path, scratch, rows=HEADER + 11, dpi=SCREEN_DPI, most=PHONE)[0]
    shutil.copy(picture, IMAGES / f"calculator-battle{'.ko' * (language == 'ko')}.png")


def quick_tab(language, scratch):
    """An exchange between two pairs of the sample, picked by name."""
    campaign = jeongsan.load_campaign(SAMPLES / ("sentinel" if language == "ko" else "en/sentinel"))
    book = Calculator(campaign, language, with_roster=True)
    layout, (attacker, _, defender, *_) = add_quick(sentinel.quick_tab(book)), campaign.system.start(campaign).pairs
    typed = {("name", 0): attacker, ("name", 1): defender, ("sentinel HP", 1): "100", ("guide HP", 1): "80"}
    for key, text in (typed | {("attack dice", None): "8 15", ("defence dice", None): "3 4"}).items():
        type_in(layout.sheet, *layout.places[key], [[text]])
    write_sheets([layout.sheet], path := scratch / "quick.xlsx")
    picture = render(path, scratch, rows=layout.form_rows, dpi=SCREEN_DPI, most=PHONE)[0]
    shutil.copy(picture, IMAGES / f"calculator-quick{'.ko' * (language == 'ko')}.png")


def map_and_card():
    result = jeongsan.resolve(jeongsan.load_campaign(SAMPLES / "wizard"))
    (IMAGES / "map.png").write_bytes(map_picture(result).png)
    result = jeongsan.resolve(jeongsan.load_campaign(SAMPLES / "alshard"))
    (IMAGES / "raid.png").write_bytes(map_picture(result).png)
    (IMAGES / "card.png").write_bytes(card_picture(result, next(iter(result.game.characters))).png)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for each in LANGUAGES:
            calculator(each, Path(folder))
            quick_tab(each, Path(folder))
    map_and_card()

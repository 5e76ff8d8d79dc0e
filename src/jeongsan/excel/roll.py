"""`js_roll`. It is never random, since Excel recalculates whenever it likes."""

from jeongsan.engine.play.dice import check_faces, notation, read_dice, seeded_face
from jeongsan.engine.play.settings import within_limit
from jeongsan.excel.cells import for_excel, listed, one_cell
from jeongsan.excel.function import Argument, ExcelFunction
from jeongsan.formula import Formula
from jeongsan.tables.cells import text_of
from jeongsan.wording import Complaint, Text

_NO_SEED = Text(
    "Type the dice ({dice}), or give a seed to have them rolled.",
    "다이스({dice})를 적거나, 자동으로 굴리려면 시드를 지정해 주세요.",
)


def _roll(source: object, dice: object, seed: object) -> object:
    formula, typed, seed = Formula(text_of(one_cell(source))), listed(dice), text_of(one_cell(seed))
    faces = read_dice(typed) if typed else (None,) * len(formula.sides)
    check_faces(faces, formula.sides)
    if None in faces and not seed:
        raise Complaint(_NO_SEED(dice=notation(formula.sides)))
    rolled = [face or seeded_face(seed, "", place, formula.sides[place]) for place, face in enumerate(faces)]
    return for_excel(within_limit(formula.total({}, rolled), formula))


ROLL = ExcelFunction(
    "js_roll",
    Text(
        "The total of a dice formula. It never changes on recalculation.",
        "다이스 수식의 합계. 다시 계산해도 바뀌지 않습니다.",
    ),
    (
        Argument("formula", Text("Such as 2d6+3.", "2d6+3 같은 수식.")),
        Argument(
            "dice",
            Text("The faces, in one cell or several. ? rolls one.", "나온 눈(한 셀 또는 범위). ?는 굴립니다."),
            True,
        ),
        Argument(
            "seed",
            Text(
                "Decides the dice not typed. Give each roll its own.",
                "적지 않은 다이스를 정합니다. 굴림마다 다르게 주세요.",
            ),
            True,
        ),
    ),
    _roll,
    (("2d6+3", "4 5"), 12),
)

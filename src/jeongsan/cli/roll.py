"""`jeongsan roll`."""

from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.dice import check_faces, read_dice
from jeongsan.engine.play.settings import within_limit
from jeongsan.formula import Formula
from jeongsan.formula.formula import DIVIDED_BY_ZERO
from jeongsan.wording import Complaint, clean


def roll(call: Invocation) -> None:
    formula = Formula(call.options.formula)
    typed = read_dice(text) if (text := clean(call.options.dice or "")) else (None,) * len(formula.sides)
    check_faces(typed, formula.sides)
    faces = [face or fresh for face, fresh in zip(typed, formula.fresh_faces(), strict=True)]
    try:
        total = within_limit(formula.total({}, faces), formula)
    except ZeroDivisionError:
        raise Complaint(DIVIDED_BY_ZERO) from None
    working = formula.working(faces=faces)
    if call.options.json:
        call.print_json({"formula": formula.source, "total": total, "dice": faces, "working": working})
    else:
        print(f"{formula.source}: {working}")

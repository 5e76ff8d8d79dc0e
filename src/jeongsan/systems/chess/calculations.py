"""The `js_chess_` functions: the game's formulas one at a time, for people who build their own sheets."""

import re
from collections.abc import Callable

from jeongsan.battle.combat import Action
from jeongsan.battle.counting import roll_of
from jeongsan.engine.play.dice import check_faces
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.system import Arguments, Calculation, Compute
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Kind, Number
from jeongsan.systems.chess import settings, tables
from jeongsan.systems.chess.combat import ATTACK, DEFEND
from jeongsan.systems.chess.pieces import follows_its_line
from jeongsan.wording import Complaint, Term, Text

_SQUARE = re.compile(r"([a-z])\s*([0-9]{1,4})|(-?[0-9]{1,4})(?:\s*+,|\s)\s*+(-?[0-9]{1,4})")
_NOT_A_SQUARE = Text(
    "'{text}' is not a square. Write it like c3, or as its row and column: 3, 3.",
    "'{text}'에서 칸을 읽을 수 없습니다. c3처럼 적거나 행과 열을 3, 3처럼 적어 주세요.",
)


class _Square(Kind):
    """A row and a column."""

    def read(self, text: str) -> tuple[int, int]:
        found = _SQUARE.fullmatch(text.lower())
        if not found:
            raise Complaint(_NOT_A_SQUARE(text=text))
        letter, rank, row, col = found.groups()
        return (int(rank), ord(letter) - ord("a") + 1) if letter else (int(row), int(col))


class _Faces(Kind):
    def read(self, text: str) -> list[int]:
        return [Number(1).read(face) for face in text.replace(",", " ").split()]


def _square(key: Term) -> Field:
    return Field(key, _Square(), Text("Like c3, or row and column: 3, 3.", "c3, 또는 행과 열: 3, 3."), required=True)


def _required(key: Term, en: str, ko: str, low: int = 0) -> Field:
    return fields.given(key, en, ko, low)._replace(required=True)


_DICE = (
    _required(Term("first_die", "다이스_1"), "The first die.", "첫 번째 다이스.", 1),
    Field(
        Term("second_die", "다이스_2"),
        _Faces(),
        Text(
            "The second die; if more are rolled, the rest, like 6 4.", "두 번째 다이스. 더 굴린다면 나머지를 6 4처럼."
        ),
    ),
)
_HURT = _required(Term("hurt", "받은_피해"), "All the damage of one settlement.", "한 번의 정산에서 받은 피해 전부.")
_HP = _required(terms.HP, "HP before.", "바뀌기 전의 HP.")
_TAKEN = fields.given(
    Term("taken", "앞서_받은_피해"), "Damage taken earlier in this battle.", "이번 전투에서 앞서 받은 피해."
)._replace(default="0")


def _rolled(action: Action, settings: Settings, typed: Arguments) -> SettingValues:
    numbers, faces = settings.given(), [typed["first_die"], *(typed["second_die"] or ())]
    name, formula = roll_of(action, numbers.settings)
    check_faces(faces, formula.sides)
    numbers[name] = numbers.total(formula, faces)
    return numbers


def _total(action: Action, formula: str) -> Compute:
    def compute(rules: Settings, typed: Arguments) -> int:
        return rules.given(**_rolled(action, rules, typed), piece=settings.PIECES.index(typed[tables.PIECE]))[formula]

    return compute


def _after_hp_change(formula: str, shown: Callable[[int], object] = int) -> Compute:
    def compute(settings: Settings, typed: Arguments) -> object:
        max_hp = typed[terms.MAX_HP] or max(typed[terms.HP], settings[terms.DEFAULT_HP])
        return shown(settings.given(**{**typed, terms.MAX_HP: max_hp})[formula])

    return compute


def _legal_move(settings: Settings, typed: Arguments) -> bool:
    (row, col), (to_row, to_col) = typed["start"], typed["destination"]
    return follows_its_line(settings, typed[tables.PIECE], to_row - row, to_col - col)


def _investigation(settings: Settings, typed: Arguments) -> bool:
    check_faces([typed["die"]], [settings["investigate_sides"]])
    return bool(typed["die"] <= settings["investigate_chance"])


_ROLL = (tables.PIECE_COLUMN, *_DICE)
CALCULATIONS = (
    Calculation(
        "roll",
        Text("The die that is kept, before any bonus.", "보정을 더하기 전의, 채택한 다이스 값."),
        _DICE,
        ((8, 15), 15),
        lambda rules, typed: _rolled(ATTACK, rules, typed)["die"],
    ),
    Calculation(
        "attack", Text("An attack's total.", "공격 판정값."), _ROLL, (("rook", 8, 20), 27), _total(ATTACK, "attack")
    ),
    Calculation(
        "defence", Text("A defence's total.", "방어 판정값."), _ROLL, (("bishop", 6, 2), 13), _total(DEFEND, "defence")
    ),
    Calculation(
        "damage",
        Text("What one attack does.", "공격 하나가 주는 피해."),
        tuple(total._replace(required=True) for total in (settings.ATTACK_TOTAL, settings.DEFENCE_TOTAL)),
        ((27, 13), 14),
        lambda rules, typed: rules.given(**typed)["hit"],
    ),
    Calculation(
        "hp_after",
        Text("HP after damage, the pawn included.", "피해를 받은 뒤의 HP(폰 포함)."),
        (_HP, _HURT, tables.PAWN_FLAG, fields.MAX_HP),
        ((10, 14), 100),
        _after_hp_change("hp_after"),
    ),
    Calculation(
        "forced_return",
        Text("Whether damage sends one outside.", "강제귀환 여부."),
        (_HP, _HURT, tables.PAWN_FLAG, _TAKEN, fields.MAX_HP),
        ((100, 40), True),
        _after_hp_change("sent_outside", bool),
    ),
    Calculation(
        "heal",
        Text("HP after an item.", "아이템을 쓴 뒤의 HP."),
        (
            _HP._replace(kind=Number(1)),
            _required(Term("healing", "회복량"), "The item's amount.", "아이템의 수치."),
            fields.MAX_HP,
        ),
        ((86, 20), 100),
        _after_hp_change("hp_healed"),
    ),
    Calculation(
        "legal_move",
        Text("Whether a piece can make a move, on a board with no gaps.", "빈틈없는 판에서 그 행마가 가능한지."),
        (tables.PIECE_COLUMN, _square(Term("start", "출발")), _square(Term("destination", "도착"))),
        (("knight", "a1", "b3"), True),
        _legal_move,
    ),
    Calculation(
        "investigation",
        Text("Whether an investigation succeeds.", "조사 성공 여부."),
        (_required(settings.DIE.key, "The investigation die.", "조사 다이스.", 1),),
        ((50,), True),
        _investigation,
    ),
)

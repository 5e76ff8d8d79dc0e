"""The `js_sentinel_` functions: the game's formulas one at a time, for people who build their own sheets."""

from jeongsan.battle.combat import Action
from jeongsan.battle.counting import sides_of
from jeongsan.engine.play.dice import check_faces
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.system import Arguments, Calculation, Compute
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.kinds import Field, Flag, Number
from jeongsan.systems.sentinel import settings, tables
from jeongsan.systems.sentinel.combat import ATTACK, DEFEND, FLEE, GUIDE
from jeongsan.wording import Term, Text


def _grade(key: Term, required: bool = False) -> Field:
    grade = fields.choice(
        key, *tables.GRADES, en="F to SS; blank if absent.", ko="F~SS. 없으면 비웁니다.", required=True
    )
    return grade._replace(required=required)


_SENTINEL_DIE, _GUIDE_DIE = (die._replace(kind=Number(1)) for die in (settings.SENTINEL_DIE, settings.GUIDE_DIE))
_GUIDE_GRADE = Term("guide_grade", "가이드_등급")
_PAIR = (
    _SENTINEL_DIE._replace(help=Text("Blank if there is no sentinel.", "센티넬이 없으면 비웁니다.")),
    _GUIDE_DIE._replace(help=Text("Blank with no guide, or in rampage.", "가이드가 없거나 폭주 중이면 비웁니다.")),
    _grade(Term("sentinel_grade", "센티넬_등급")),
    _grade(_GUIDE_GRADE),
    fields.choice(
        tables.ROLE, tables.SEARCH, tables.SUPPORT, en="search (default) or support.", ko="탐색계(기본) 또는 보조계."
    ),
    Field(tables.IMPRINTED, Flag(), Text("Whether the pair is imprinted.", "각인 여부."), "no"),
    Field(tables.RAMPAGE, Flag(), Text("Whether the sentinel is in rampage.", "폭주 여부."), "no"),
)


def _rolled(settings: Settings, action: Action, typed: Arguments, **numbers: int) -> SettingValues:
    """An action's numbers, with the typed dice. Each member who rolls for it must have a die, and no other."""
    roll = settings.given(**numbers)
    sides = sides_of(action, roll)
    faces = {name: typed.get(name) or 0 for name in sides}
    needed = [each for each in sides.values() if each]
    check_faces([face for face in faces.values() if face], needed)
    check_faces([face for name, face in faces.items() if face and sides[name]], needed)
    roll.update(faces)
    return roll


def _total(action: Action, formula: str) -> Compute:
    def compute(settings: Settings, typed: Arguments) -> int:
        sentinel, guide = typed["sentinel_grade"], typed["guide_grade"]
        pair = {
            "sentinel_stands": bool(sentinel),
            "guide_stands": bool(guide),
            "sentinel_grade": tables.GRADES.index(sentinel or "F"),
            "guide_grade": tables.GRADES.index(guide or "F"),
            "support": typed["role"] == tables.SUPPORT,
        }
        return _rolled(settings, action, typed, **pair, bonded=typed["imprinted"], rampaging=typed["rampage"])[formula]

    return compute


def _succeeds(action: Action, formula: str) -> Compute:
    def compute(settings: Settings, typed: Arguments) -> bool:
        pair = {"sentinel_stands": 1, "guide_stands": bool(typed["guide_die"]), "rampaging": 0}
        return bool(_rolled(settings, action, typed, **pair, level=typed.get("level", 1))[formula])

    return compute


_DICE = (
    _SENTINEL_DIE._replace(required=True, help=Text("The first die.", "첫 번째 다이스.")),
    _GUIDE_DIE._replace(help=Text("The second, if two are rolled.", "둘이 굴렸다면 두 번째 다이스.")),
)
CALCULATIONS = (
    Calculation(
        "attack",
        Text("A pair's attack.", "페어의 공격력."),
        _PAIR,
        ((8, 15, "A", "B", "support"), 60),
        _total(ATTACK, "strike"),
    ),
    Calculation(
        "defence", Text("A pair's defence.", "페어의 방어력."), _PAIR, ((3, 4, "B", "C"), 30), _total(DEFEND, "defence")
    ),
    Calculation(
        "damage",
        Text("What each standing member takes.", "페어원이 각각 받는 피해."),
        tuple(total._replace(required=True) for total in (settings.ATTACK_TOTAL, settings.DEFENCE_TOTAL)),
        ((60, 30), 30),
        lambda rules, typed: rules.given(**typed)["hurt"],
    ),
    Calculation(
        "flight",
        Text("Whether a flight succeeds.", "도주 성공 여부."),
        _DICE,
        ((3, 5), True),
        _succeeds(FLEE, "flight"),
    ),
    Calculation(
        "skill",
        Text("Whether a skill works.", "스킬 성공 여부."),
        (*_DICE, settings.LEVEL._replace(default="1")),
        ((9, 9, 2), True),
        _succeeds(ATTACK, "skill_works"),
    ),
    Calculation(
        "guiding",
        Text("Whether emergency guiding works.", "긴급 가이딩 성공 여부."),
        (_GUIDE_DIE._replace(required=True, help=Text("The guide's die.", "가이드의 다이스.")),),
        ((20,), True),
        _succeeds(GUIDE, "guided"),
    ),
    Calculation(
        "investigate_chance",
        Text("The highest roll at which an investigation succeeds.", "조사가 성공하는 가장 높은 눈."),
        (_grade(_GUIDE_GRADE, required=True)._replace(help=Text("F to SS.", "F~SS.")),),
        (("C",), 60),
        lambda rules, typed: rules.given(guide_grade=tables.GRADES.index(typed["guide_grade"]))["investigate_chance"],
    ),
)

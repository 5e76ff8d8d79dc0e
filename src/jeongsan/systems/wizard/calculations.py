"""The `js_wizard_` functions: the game's formulas one at a time, for people who build their own sheets."""

from jeongsan.battle.combat import Action
from jeongsan.battle.counting import sides_of
from jeongsan.engine.play.dice import check_faces
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.system import Arguments, Calculation, Compute
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import MAX_HP, given
from jeongsan.engine.schema.kinds import Field
from jeongsan.formula.built_in import parsed
from jeongsan.systems.wizard import settings, tables
from jeongsan.systems.wizard.combat import ATTACK, DEFEND, FLEE
from jeongsan.wording import Term, Text


def _or_zero(key: Term, en: str, ko: str) -> Field:
    return given(key, f"{en} Blank is 0.", f"{ko} 비우면 0.")._replace(default="0")


_DIE = settings.DIE._replace(required=True)
_ROLL = (_DIE, settings.HP._replace(help=Text("Only if the formula uses it.", "수식에 쓰일 때만.")), MAX_HP)
_ATTACK = settings.ATTACK._replace(required=True)
_DEFENCE = _or_zero(settings.DEFENCE.key, "Their own defence.", "자신의 방어값.")
_TURN = (
    settings.HP._replace(required=True),
    _or_zero(settings.ATTACK.key, "The sum of the attacks aimed at them.", "자신이 받은 공격값의 합."),
    _DEFENCE,
    _or_zero(Term("healing", "회복량"), "The healing that they receive.", "받은 회복량."),
    MAX_HP,
)
_SCORE = (
    given(tables.ZONES, "Zones held, apart from strongholds.", "중요 거점을 뺀 보유 구역 수.")._replace(required=True),
    _or_zero(tables.STRONGHOLDS, "Strongholds held.", "보유한 중요 거점 수."),
    _or_zero(tables.SURVIVORS, "Survivors, apart from noncombatants.", "비전투 캐릭터를 뺀 생존자 수."),
)


def _fighter(settings: Settings, typed: Arguments) -> SettingValues:
    """The typed numbers, where a blank HP is full and a blank maximum is the default."""
    hp = typed.get(terms.HP)
    max_hp = typed.get(terms.MAX_HP) or max(hp or 0, settings["default_hp"])
    return settings.given(**{**typed, "hp": hp or max_hp, "max_hp": max_hp, "attacked": typed.get("attack", 0)})


def _rolled(action: Action, settings: Settings, typed: Arguments) -> SettingValues:
    roll = _fighter(settings, typed)
    check_faces([typed["die"]], list(sides_of(action, roll).values()))
    roll.update({name: roll.total(parsed(step)) for name, step in action.steps.items()})
    return roll


def _power(action: Action) -> Compute:
    return lambda rules, typed: _rolled(action, rules, typed)["power"]


def _flight(settings: Settings, typed: Arguments) -> bool:
    return bool(_rolled(FLEE, settings, typed)["flight"])


CALCULATIONS = (
    Calculation("attack", Text("A normal attack.", "일반 공격의 공격값."), _ROLL, ((4,), 4), _power(ATTACK)),
    Calculation("defence", Text("A normal defence.", "일반 방어의 방어값."), _ROLL, ((2,), 2), _power(DEFEND)),
    Calculation(
        "damage",
        Text("What a fighter takes in a turn.", "한 턴에 받는 피해."),
        (_ATTACK, _DEFENCE),
        ((9, 4), 5),
        lambda rules, typed: _fighter(rules, typed)["hurt"],
    ),
    Calculation(
        "exchange",
        Text("A fighter's HP once the turn is settled.", "턴을 정산한 뒤의 HP."),
        _TURN,
        ((50, 9, 4), 45),
        lambda rules, typed: _fighter(rules, typed)["hp_after"],
    ),
    Calculation("flight", Text("Whether a flight succeeds.", "도주 성공 여부."), (_DIE,), ((8,), True), _flight),
    Calculation("score", Text("A faction's score.", "진영의 점수."), _SCORE, ((5, 3, 10), 24)),
)

"""The `js_alshard_` functions: the game's formulas one at a time, for people who build their own sheets."""

from jeongsan.battle.combat import Roll
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.system import Arguments, Calculation, Compute
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import SIGNED, Field, Number, Word
from jeongsan.systems.alshard import combat, settings, words
from jeongsan.systems.alshard.battle import hits, judged, verdict_of
from jeongsan.systems.alshard.notation import Armors
from jeongsan.wording import Term, Text

_IMPOSSIBLE_SUM = Reason(
    "impossible_face",
    "{dice} can't come to {sum}. Write a sum from {low} to {high}.",
    "{dice}에서는 합 {sum:이/가} 나올 수 없습니다. {low}부터 {high}까지의 합을 적어 주세요.",
)


def _field(key: Term, en: str, ko: str) -> Field:
    return Field(key, SIGNED, Text(en, ko))


_DICE = settings.DICE._replace(required=True)
_STAT, _MODIFIER = (each._replace(default="0") for each in (settings.STAT, settings.MODIFIER))
_THRESHOLDS = [_field(key, "Blank is the default.", "비우면 기본값.") for key in (words.CRITICAL, words.FUMBLE)]
_CRITICAL_DIE = _field(Term("critical_die", "크리티컬_다이스"), "After a critical hit.", "크리티컬로 명중했을 때만.")
_ARMOR = (
    Field(words.ARMOR, Armors(), Text("3, or slash 3, fire 1.", "3 또는 참격 3, 화염 1."), "0"),
    Field(words.DAMAGE_TYPE, Word(), Text("Of the attack.", "공격의 속성.")),
)
_INITIATIVE = (settings.INITIATIVE._replace(required=True),)


def _checked_sum(settings: Settings, roll: Roll, typed: int) -> int:
    """The typed sum of a roll. It is refused if the dice can't come to it."""
    dice = settings[str(roll.formula)]
    low, high = dice.bounds({})
    if not low <= typed <= high:
        raise _IMPOSSIBLE_SUM(dice=dice.source, sum=typed, low=low, high=high)
    return typed


def _check(settings: Settings, typed: Arguments, side: str = "") -> SettingValues:
    check = settings.given(dice=_checked_sum(settings, combat.CHECK_ROLL, typed[f"{side}dice"]))
    check["stat"], check["modifier"] = typed[f"{side}stat"], typed.get("modifier", 0)
    for key in ("critical", "fumble"):
        check[f"{key}_at"] = settings[f"default_{key}"] if typed.get(side + key) is None else typed[side + key]
    return check


def _verdict(settings: Settings, typed: Arguments) -> Term:
    check = _check(settings, typed)
    verdict = verdict_of(check["is_critical"], check["is_fumble"])
    if verdict != words.NONE or typed["difficulty"] is None:
        return verdict
    check["difficulty"] = typed["difficulty"]
    return words.SUCCESS if check["succeeds"] else words.FAILURE


def _hits(settings: Settings, typed: Arguments) -> bool:
    attack = judged(_check(settings, typed, "attack_"))
    return hits(
        settings, attack, None if typed["defence_dice"] is None else judged(_check(settings, typed, "defence_"))
    )


def _damage(settings: Settings, typed: Arguments) -> int:
    bonus = 0 if typed["critical_die"] is None else _checked_sum(settings, combat.CRITICAL_ROLL, typed["critical_die"])
    roll = settings.given(attack=typed.get("attack", 0), modifier=typed["modifier"], critical_bonus=bonus)
    roll["uses_skill"] = "amount" in typed
    if "amount" in typed:
        roll["amount"] = typed["amount"]
    else:
        roll["dice"] = _checked_sum(settings, combat.WEAPON_ROLL, typed["dice"])
    return settings.given(rolled=roll["damage_total"], armor=typed["armor"].against(typed["damage_type"]))["hurt"]


def _distance(move: str) -> Compute:
    return lambda rules, typed: max(rules.given(**typed)[f"{move}_range"], 0)


def _of_side(side: str, ko: str, field: Field) -> Field:
    return field._replace(key=Term(f"{side}_{field.key}", f"{ko}_{field.key.ko}"))


CALCULATIONS = (
    Calculation(
        "total",
        Text("The total of a check.", "판정의 달성치."),
        (_DICE, _STAT, _MODIFIER),
        ((7, 5, -1), 11),
        lambda rules, typed: _check(rules, typed)["check_total"],
    ),
    Calculation(
        "check",
        Text("The verdict of a check.", "판정의 결과."),
        (
            _DICE,
            _STAT,
            _field(Term("difficulty", "난이도"), "Blank if there is none.", "없으면 비웁니다."),
            *_THRESHOLDS,
        ),
        ((7, 5, 12), words.SUCCESS),
        _verdict,
    ),
    Calculation(
        "hit",
        Text("Whether an attack hits.", "공격의 명중 여부."),
        (
            *(_of_side("attack", "공격", each) for each in (_DICE, _STAT)),
            _of_side(
                "defence", "방어", _field(_DICE.key, "Their sum. Blank takes the hit.", "합. 비우면 방어하지 않음.")
            ),
            _of_side("defence", "방어", _STAT),
            *(_of_side(*side, each) for side in (("attack", "공격"), ("defence", "방어")) for each in _THRESHOLDS),
        ),
        ((8, 7, 9, 5), True),
        _hits,
    ),
    Calculation(
        "damage",
        Text("What a weapon's hit deals, after armour.", "무기 공격이 방어 수정을 빼고 주는 피해."),
        (_DICE, settings.ATTACK._replace(default="0"), *_ARMOR, _CRITICAL_DIE, _MODIFIER),
        ((3, 9, "slash 4", "slash", 5), 13),
        _damage,
    ),
    Calculation(
        "skill_damage",
        Text("What a skill's hit deals, after armour.", "특기 공격이 방어 수정을 빼고 주는 피해."),
        (
            settings.AMOUNT._replace(required=True),
            *_ARMOR,
            _CRITICAL_DIE,
            _MODIFIER,
            settings.ATTACK._replace(default="0"),
        ),
        ((17, "slash 4, fire 1", "fire"), 16),
        _damage,
    ),
    Calculation("move", Text("Metres in one move.", "전투 이동 거리(m)."), _INITIATIVE, ((8,), 13), _distance("move")),
    Calculation("dash", Text("Metres in one dash.", "전력 이동 거리(m)."), _INITIATIVE, ((8,), 26), _distance("dash")),
    Calculation(
        "disengage", Text("Metres when disengaging.", "이탈 거리(m)."), _INITIATIVE, ((8,), 13), _distance("disengage")
    ),
    Calculation(
        "break_hp",
        Text("HP after a break; 0 for someone who can't.", "브레이크한 뒤의 HP. 할 수 없으면 0."),
        (
            settings.BODY._replace(required=True),
            Field(terms.MAX_HP, Number(1), Text("Their maximum HP.", "최대 HP."), required=True),
        ),
        ((12, 30), 12),
        lambda rules, typed: typed["body"] and rules.given(**typed)["hp_broken"],
    ),
)

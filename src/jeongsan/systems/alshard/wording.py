"""What the game says."""

from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.alshard import words
from jeongsan.wording import Term, Text

OPENS = Text("The battle begins! The order is {order}.", "전투 시작! 행동 순서는 {order}입니다.", key="alshard.opens")
IN_ORDER = Text("{name}({initiative})", "{name}({initiative})")
CLEANUP = Text("Round {round} is over.", "{round}라운드가 끝났습니다.", key="alshard.cleanup")
SCENE_ENDS = Text("The scene ends.", "씬이 끝났습니다.", key="alshard.scene_ends")
BREAK_ENDS = Text("{name}'s break is over.", "{name}의 브레이크가 풀렸습니다.", key="alshard.break_ends")

TO_ACT = {
    words.SETUP: Text(
        "Round {round}: setup skills may be used, then {due} acts.",
        "{round}라운드 셋업입니다. 셋업 특기를 쓸 수 있고, 첫 차례는 {due}입니다.",
        key="alshard.to_act.setup",
    ),
    words.MAIN: Text("Round {round}: {due} to act.", "{round}라운드: {due}의 차례입니다.", key="alshard.to_act.main"),
    words.CLEANUP: Text(
        "Round {round}'s cleanup is waiting. It runs when {due} acts, or a setup skill is used.",
        "{round}라운드 클린업이 대기 중입니다. {due:이/가} 행동하거나 누군가 셋업 특기를 쓰면 진행됩니다.",
        key="alshard.to_act.cleanup",
    ),
}
TO_FINISH_TURN = Text(
    "{due} to take a major action, or pass.",
    "{due:은/는} 이어서 메이저 액션을 하거나 패스해 주세요.",
    key="alshard.to_finish_turn",
)
TO_ANSWER = Text("{due} to answer: defend or pass.", "{due:은/는} 방어하거나 패스해 주세요.", key="alshard.to_answer")
TO_ROLL_DAMAGE = Text("{due} to roll damage.", "{due:은/는} 피해 다이스를 굴려 주세요.", key="alshard.to_roll_damage")
NOBODY_STANDS = Text(
    "Nobody is standing. The organiser can end the battle.",
    "싸울 수 있는 캐릭터가 없습니다. 총괄이 전투를 종료할 수 있습니다.",
    key="alshard.nobody_stands",
)
OR_BREAK = Text(
    "{expected} {names} may break, until the next minor or major action.",
    "{expected} {names:은/는} 다음 마이너·메이저 액션 전까지 브레이크할 수 있습니다.",
    key="alshard.or_break",
)

CHECK_DICE, DAMAGE_DICE, AMOUNT = Text("check", "판정"), Text("weapon", "무기"), Text("amount", "수치")
CRITICAL_DICE = Text("critical", "크리티컬", key="alshard.critical_dice")
CRITICAL, FUMBLE = Text("A critical!", "크리티컬!"), Text("A fumble!", "펌블!")
SUCCESS, FAILURE = Text("A success!", "성공입니다!"), Text("It fails.", "실패했습니다.")
# For a row's own cell in the calculator.
TOTAL, DAMAGE = Text("total {total}", "달성치 {total}"), Text("damage {total}", "피해 {total}")
HIT, MISS, PASS = Text("→ hit", "→ 명중"), Text("→ miss", "→ 빗나감"), Text("passes", "패스")
SKILL, BREAK = Text("{skill} {total}", "{skill} {total}"), Text("breaks", "브레이크")


def _check(en: str, ko: str, key: str) -> Text:
    return Text(en + ": dice {dice}, total {total}.", ko + " 다이스 {dice}, 달성치 {total}.", key=key)


CHECKS = _check("{name} makes a check", "{name}의 판정입니다.", key="alshard.checks")
CHECKS_AGAINST = _check(
    "{name} makes a check against {difficulty}",
    "{name}의 난이도 {difficulty} 판정입니다.",
    key="alshard.checks_against",
)
ATTACKS = _check(
    "{name} attacks {targets}! Attack check",
    "{name:이/가} {targets:을/를} 공격합니다! 명중 판정은",
    key="alshard.attacks",
)
ATTACKS_WITH = _check(
    "{name} attacks {targets} with {skill}! Attack check",
    "{name:이/가} {skill:으로/로} {targets:을/를} 공격합니다! 명중 판정은",
    key="alshard.attacks_with",
)
EVADES = _check("{name} tries to evade", "{name:이/가} 회피를 시도합니다.", key="alshard.evades")
RESISTS = _check("{name} tries to resist", "{name:이/가} 항마를 시도합니다.", key="alshard.resists")

MOVES: dict[str | None, Text] = {
    words.MOVE: Text(
        "{name} moves from {old} m to {new} m.",
        "{name:이/가} {old}m에서 {new}m 위치로 이동합니다.",
        key="alshard.moves.move",
    ),
    words.DASH: Text(
        "{name} dashes from {old} m to {new} m.",
        "{name:이/가} {old}m에서 {new}m 위치로 전력 이동합니다.",
        key="alshard.moves.dash",
    ),
    words.DISENGAGE: Text(
        "{name} disengages from {old} m to {new} m.",
        "{name:이/가} {old}m에서 {new}m 위치로 이탈합니다.",
        key="alshard.moves.disengage",
    ),
}
STAYS = Text("{name} stays at {new} m.", "{name:은/는} {new}m 위치에 그대로 있습니다.", key="alshard.stays")
ENGAGES = Text("Now engaged with {enemies}.", "{enemies:과/와} 인게이지합니다.", key="alshard.engages")
STOPPED = Text(
    "Stopped on the way, and engaged with {enemies}.",
    "도중에 {enemies:과/와} 인게이지해 멈춥니다.",
    key="alshard.stopped",
)
WIELDS = Text(
    "{name} equips {item}: attack {attack}, range {range} m.",
    "{name:이/가} {item:을/를} 장비합니다. 공격력 {attack}, 사거리 {range}m.",
    key="alshard.wields",
)
WEARS = Text(
    "{name} equips {item}: armour {armor}.",
    "{name:이/가} {item:을/를} 장비합니다. 방어 수정 {armor}.",
    key="alshard.wears",
)
PASSES = Text("{name} passes.", "{name:이/가} 차례를 마칩니다.", key="alshard.passes")

IS_HIT = Text("{name} is hit.", "공격이 {name}에게 명중했습니다.", key="alshard.is_hit")
DEFENDED = Text(
    "The defence holds, and {name} is not hit.",
    "방어 성공! {name:은/는} 공격을 맞지 않았습니다.",
    key="alshard.defended",
)
MISSES = Text("{name} misses.", "{name}의 공격이 빗나갔습니다.", key="alshard.misses")
DROPPED = Text(
    "{name}'s attack is dropped, since one side has fallen.",
    "한쪽이 쓰러져 {name}의 공격은 중단됩니다.",
    key="alshard.dropped",
)
ROLLS_DAMAGE = Text(
    "{name} rolls damage: dice {dice}, total {total}.",
    "{name}의 피해 굴림입니다. 다이스 {dice}, 합계 {total}.",
    key="alshard.rolls_damage",
)
CRITICAL_BONUS = Text(
    "The critical adds {dice}, making {total}.",
    "크리티컬로 {dice:이/가} 더해져 {total}입니다.",
    key="alshard.critical_bonus",
)
ARMORED = Text(
    "After {name}'s armour, that is {working}.", "{name}의 방어 수정을 빼면 {working}입니다.", key="alshard.armored"
)
HURT = Text(
    "{name} takes {damage} damage. HP {old} → {new}.",
    "{name:이/가} {damage}의 피해를 입었습니다. HP {old} → {new}.",
    key="alshard.hurt",
)
UNHURT = Text("{name} is unhurt.", "{name:은/는} 피해를 입지 않았습니다.", key="alshard.unhurt")
HEALED = Text("{name} is healed. HP {old} → {new}.", "{name:이/가} 회복합니다. HP {old} → {new}.", key="alshard.healed")
FALLS = Text("{name} is down.", "{name:이/가} 전투 불능이 되었습니다.", key="alshard.falls")
RISES = Text("{name} rises with {hp} HP.", "{name:이/가} HP {hp:으로/로} 일어납니다.", key="alshard.rises")
BREAKS = Text(
    "{name} breaks, and stands with {hp} HP. To fall again is to die.",
    "{name}, 브레이크! HP {hp:으로/로} 일어섭니다. 다시 HP가 0이 되면 사망합니다.",
    key="alshard.breaks",
)

USES = Text("{name} uses {skill}.", "{name:이/가} {skill:을/를} 사용합니다.", key="alshard.uses")
ROLLS_AMOUNT = Text(
    "The amount for {targets} is {dice}.", "{targets}에게 적용할 수치는 {dice}입니다.", key="alshard.rolls_amount"
)
MODIFIED = Text(
    "The amount for {targets} is {dice}, and in all {total}.",
    "{targets}에게 적용할 수치는 {dice}, 합계 {total}입니다.",
    key="alshard.modified",
)
AIMED = Text("It is for {targets}.", "대상은 {targets}입니다.", key="alshard.aimed")
PAYS = Text(
    "{name} spends {cost} {pool} ({old} → {new}).",
    "{name:이/가} {pool} {cost:을/를} 소모합니다({old} → {new}).",
    key="alshard.pays",
)
ITEMS_LEFT = Text("That leaves {count} of {item}.", "{item:은/는} {count}개 남았습니다.", key="alshard.items_left")
BEYOND_HEALING = Text(
    "{name} is broken, so healing does nothing.",
    "{name:은/는} 브레이크 중이라 회복되지 않습니다.",
    key="alshard.beyond_healing",
)
AFFLICTED = Text("{name} suffers {condition}.", "{name:이/가} {condition} 상태가 됩니다.", key="alshard.afflicted")
IMMUNE = Text(
    "{name} is broken, so {condition} doesn't land.",
    "{name:은/는} 브레이크 중이라 {condition}에 걸리지 않습니다.",
    key="alshard.immune",
)
POISONED = Text("Poison works on {name}.", "{name}의 몸에 사독이 퍼집니다.", key="alshard.poisoned")
SHEDS = Text("{name} is free of {conditions}.", "{name}의 {conditions} 상태가 풀렸습니다.", key="alshard.sheds")
NOTHING_CURED = Text(
    "{name} has nothing that this cures.", "{name}에게는 이것으로 풀 상태 이상이 없습니다.", key="alshard.nothing_cured"
)
BOOSTED = Text(
    "{name} has {boosts} until the round ends.",
    "{name:은/는} 이번 라운드 동안 {boosts} 효과를 받습니다.",
    key="alshard.boosted",
)
FORCED = Text(
    "{name}'s check counts as a {verdict}.", "{name}의 판정은 {verdict:으로/로} 처리합니다.", key="alshard.forced"
)
GUARDED = Text(
    "This attack does {name} no damage.", "{name:은/는} 이 공격으로 피해를 받지 않습니다.", key="alshard.guarded"
)
FIZZLES = Text(
    "{skill} does nothing: {targets} can no longer be its target.",
    "{targets:이/가} 더는 대상이 될 수 없어 {skill:은/는} 효과 없이 소모됩니다.",
    key="alshard.fizzles",
)

DECLARES = Text(
    "{name} declares the blessing {skill}.", "{name:이/가} 가호 {skill:을/를} 선언합니다.", key="alshard.declares"
)
AWAITS_OTHERS = Text(
    "Anyone may answer with a blessing of their own. All take effect together, just before whatever else is done next.",
    "맞서 쓸 가호가 있다면 지금 선언해 주세요. 다음 행동 직전에 한꺼번에 적용됩니다.",
    key="alshard.awaits_others",
)
TAKES_EFFECT = Text(
    "{name}'s blessing {skill} takes effect.", "{name}의 가호 {skill:이/가} 적용됩니다.", key="alshard.takes_effect"
)
CANCELLED_FROM_AFAR = Text(
    "{name}'s {skill} is cancelled by another blessing.",
    "{name}의 {skill:이/가} 다른 가호와 상쇄됩니다.",
    key="alshard.cancelled_from_afar",
)
CANCELLED = Text(
    "{name}'s {skill} and {other_name}'s {other} cancel each other.",
    "{name}의 {skill:과/와} {other_name}의 {other:이/가} 서로 상쇄됩니다.",
    key="alshard.cancelled",
)

_WITH_NUMBER = Text("{name} {number}", "{name} {number}", key="alshard.with_number")


def condition(name: str, strength: int | None) -> Text | str:
    return name if strength is None else _WITH_NUMBER(name=name, number=strength)


def boost(stat: Term, amount: int | None = None) -> Text:
    number = UNKNOWN if amount is None else f"{amount:+}"
    return _WITH_NUMBER(name=Text(stat, stat.ko.replace("_", " ")), number=number)

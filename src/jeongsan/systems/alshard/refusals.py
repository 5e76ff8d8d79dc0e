"""Why a row is refused. `expected` is what the battle is waiting for."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

NOT_DUE = Reason(
    "not_due",
    "It is not {name}'s turn. {expected}",
    "{name}의 차례가 아닙니다. {expected}",
    key="alshard.refusals.not_due",
)
CANNOT_ACT = Reason(
    "cannot_act",
    "{name} is {status}, and can't act. {expected}",
    "{name:은/는} {status} 상태라 행동할 수 없습니다. {expected}",
    key="alshard.refusals.cannot_act",
)
ATTACK_UNDER_WAY = Reason(
    "attack_under_way",
    "An attack is under way. {expected}",
    "진행 중인 공격부터 처리해야 합니다. {expected}",
    key="alshard.refusals.attack_under_way",
)
SETUP_IS_OVER = Reason(
    "setup_over",
    "This round's setup ended with its first action. {expected}",
    "첫 액션이 나와 이번 라운드의 셋업은 끝났습니다. {expected}",
    key="alshard.refusals.setup_is_over",
)
ONE_SETUP = Reason(
    "setup_used",
    "{name} has used a setup skill this round already. {expected}",
    "{name:은/는} 이번 라운드에 이미 셋업 특기를 썼습니다. {expected}",
    key="alshard.refusals.one_setup",
)
ONE_MINOR = Reason(
    "minor_used",
    "A turn has only one minor action. {expected}",
    "마이너 액션은 차례마다 한 번입니다. {expected}",
    key="alshard.refusals.one_minor",
)
NOT_ATTACKED = Reason(
    "not_attacked",
    "{name} has no attack to answer. {expected}",
    "{name:이/가} 응답할 공격이 없습니다. {expected}",
    key="alshard.refusals.not_attacked",
)
NOTHING_HIT = Reason(
    "no_hit", "Nobody was hit, so there is no damage.", "명중한 공격이 없어 피해는 없습니다.", key="alshard.nothing_hit"
)
NO_HIT = Reason(
    "no_hit",
    "{name} has no hit to roll damage for. {expected}",
    "{name:은/는} 명중한 공격이 없어 피해 다이스를 굴릴 수 없습니다. {expected}",
    key="alshard.refusals.no_hit",
)
AFTER_CLEANUP = Text(
    "This would come after the cleanup that is waiting, and then be refused: {why}",
    "대기 중인 클린업을 마친 뒤라면 이 행동은 할 수 없습니다: {why}",
    key="alshard.refusals.after_cleanup",
)

NO_POSITION = Reason(
    "bad_value",
    "Say where to go, in metres, like [move/10].",
    "[이동/10]처럼 갈 위치(m)를 적어 주세요.",
    key="alshard.refusals.no_position",
)
TOO_FAR = Reason(
    "too_far",
    "That is {distance} m, and {name} can {move} {reach} m: to a position from {low} to {high}.",
    "{distance}m 떨어진 곳입니다. {name}의 {move:은/는} {reach}m까지이므로 {low}~{high} 사이의 위치를 적어 주세요.",
    key="alshard.refusals.too_far",
)
ENGAGED = Reason(
    "engaged",
    "{name} is engaged with {enemies}, and can only get away with disengage, a major action.",
    "{name:은/는} {enemies:과/와} 인게이지 중입니다. 벗어나려면 메이저 액션인 이탈을 써 주세요.",
    key="alshard.refusals.engaged",
)
NOT_ENGAGED = Reason(
    "not_engaged",
    "{name} is not engaged. Use move or dash.",
    "{name:은/는} 인게이지 중이 아닙니다. 이동이나 전력 이동을 써 주세요.",
    key="alshard.refusals.not_engaged",
)
OUT_OF_RANGE = Reason(
    "out_of_range",
    "{target} is {distance} m from {name}, at {position} m, and the range is {range} m. "
    "Get closer, or do something else.",
    "{target:은/는} {name}에게서 {distance}m 떨어진 {position}m 위치에 있고, 사거리는 {range}m입니다. "
    "더 다가가거나 다른 행동을 골라 주세요.",
    key="alshard.refusals.out_of_range",
)

NOT_CARRIED = Reason(
    "not_carried",
    "{name} isn't carrying {item}. Carried: {items}.",
    "{name}에게는 {item:이/가} 없습니다. 소지품: {items}.",
    key="alshard.refusals.not_carried",
)
NO_EQUIPMENT = Reason(
    "bad_target",
    "{name} carries no weapon or armour to equip.",
    "{name}에게는 장비할 무기나 방어구가 없습니다.",
    key="alshard.refusals.no_equipment",
)
EQUIP_IT = Reason(
    "equipment",
    "{item} is equipment. Send [equip/{item}] to use it.",
    "{item:은/는} 장비품입니다. [장비/{item}]처럼 보내 주세요.",
    key="alshard.refusals.equip_it",
)
NOTHING_TO_RECOVER = Reason(
    "nothing_to_recover",
    "{name} has no condition that a minor action can end.",
    "{name}에게는 마이너 액션으로 풀 수 있는 상태 이상이 없습니다.",
    key="alshard.refusals.nothing_to_recover",
)
HEALING_THE_DOWN = Reason(
    "bad_target",
    "{name} is down, and can't be healed. It takes a skill or item that revives.",
    "{name:은/는} 전투 불능이라 회복할 수 없습니다. 소생 효과가 있는 특기나 아이템이 필요합니다.",
    key="alshard.refusals.healing_the_down",
)
NO_ATTACK = Reason(
    "no_attack",
    "{skill} needs an attack under way: after it is declared, and before it misses or its damage is rolled. "
    "To overturn a defence, it must come before that defence.",
    "{skill:은/는} 공격 선언 뒤부터 빗나가거나 피해를 굴리기 전까지만 쓸 수 있습니다. "
    "방어를 뒤집으려면 방어 판정보다 먼저 선언해야 합니다.",
    key="alshard.refusals.no_attack",
)

NOT_DOWN = Reason(
    "cannot_break",
    "{name} is not down, so can't break.",
    "{name:은/는} 전투 불능이 아니라 브레이크할 수 없습니다.",
    key="alshard.refusals.not_down",
)
NO_BODY = Reason(
    "cannot_break",
    "{name} can't break: that needs a body above 0 in the roster.",
    "{name:은/는} 브레이크할 수 없습니다. 명단의 체력 기본 수치가 1 이상이어야 합니다.",
    key="alshard.refusals.no_body",
)
TOO_LATE = Reason(
    "too_late",
    "It is too late for {name} to break. That must come before the first minor or major action after the fall.",
    "{name:이/가} 브레이크하기에는 늦었습니다. 쓰러진 뒤 첫 마이너·메이저 액션이 나오기 전에 선언해야 합니다.",
    key="alshard.refusals.too_late",
)

"""What the game says."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.systems.chess import settings, tables
from jeongsan.wording import Text

NOWHERE = Text("none", "없음", key="chess.nowhere")
SHILLINGS = Text("{amount} shillings", "{amount}실링", key="chess.shillings")

# Movement.

OUTSIDE_ON_MAP = Text(
    "'{name}' is the place off the board, so no square can have that name. Delete the row, or rename it.",
    "'{name}' 이름은 판 밖을 뜻하므로 구역에 쓸 수 없습니다. 행을 지우거나 이름을 바꿔 주세요.",
    key="chess.outside_on_map",
)
MOVES = Text("{name} moves to {zone}.", "{name:이/가} {zone} 구역으로 이동합니다.", key="chess.moves")
GOES_OUTSIDE = Text("{name} goes outside.", "{name:이/가} 바깥으로 나갑니다.", key="chess.goes_outside")
APPROVED = Text(
    "The queen gives {name} leave: the next square that they enter sets their colour.",
    "여왕이 {name}의 요청을 승인했습니다. 다음에 들어가는 구역의 색이 새 칸 색이 됩니다.",
    key="chess.approved",
)
APPROVED_AREA = Text(
    "The queen gives {name} leave: their area is now {area}, and the next square that they enter sets their colour.",
    "여왕이 {name}의 요청을 승인했습니다. 새 에리어는 {area}이고, 다음에 들어가는 구역의 색이 새 칸 색이 됩니다.",
    key="chess.approved_area",
)
AREAS = Text("the map's areas", "지도의 에리어", key="chess.areas")


def _bad_move(code: str, en: str, ko: str, key: str) -> Reason:
    return Reason(code, en + " Possible moves: {choices}.", ko + " 갈 수 있는 곳: {choices}.", key=key)


def _off_line(en: str, ko: str, key: str) -> Reason:
    start = "{name} can't go from {start} to {zone}: ", "{name:은/는} {start}에서 {zone} 구역으로 갈 수 없습니다. "
    return _bad_move("illegal_move", start[0] + en, start[1] + ko, key)


OFF_LINE = {
    settings.ROOK: _off_line(
        "a rook goes along a row or a column, with no square missing.",
        "룩은 끊기지 않은 직선으로만 이동합니다.",
        key="chess.off_line.rook",
    ),
    settings.KNIGHT: _off_line(
        "a knight jumps in an L.", "나이트는 직진한 뒤 옆으로 꺾어 이동합니다.", key="chess.off_line.knight"
    ),
    settings.BISHOP: _off_line(
        "a bishop goes along a diagonal, with no square missing.",
        "비숍은 끊기지 않은 대각선으로만 이동합니다.",
        key="chess.off_line.bishop",
    ),
}
UNPLACED = _off_line(
    "the map needs a row and a col for both.",
    "지도에 두 구역의 행과 열이 모두 적혀 있어야 합니다.",
    key="chess.unplaced",
)
STAYS_PUT = _bad_move(
    "illegal_move", "{name} is already there ({zone}).", "{name:은/는} 이미 {zone}에 있습니다.", key="chess.stays_put"
)
ONLY_BISHOPS_LEAVE = _bad_move(
    "illegal_move",
    "{name} can't go outside: only a bishop may.",
    "{name:은/는} 바깥으로 나갈 수 없습니다. 스스로 나갈 수 있는 것은 비숍뿐입니다.",
    key="chess.only_bishops_leave",
)
WRONG_AREA = _bad_move(
    "wrong_area",
    "{name} must stay in the area {area}, and {zone} is not in it.",
    "{name:은/는} {area} 에리어를 벗어날 수 없어 {zone} 구역에 들어가지 못합니다.",
    key="chess.wrong_area",
)
WRONG_COLOUR = _bad_move(
    "wrong_colour",
    "{name} keeps to {colour} squares, and needs the queen's leave to enter {zone}.",
    "{name:은/는} {colour}색 칸으로만 다닙니다. {zone} 구역에 들어가려면 여왕의 승인이 필요합니다.",
    key="chess.wrong_colour",
)
NO_BISHOP_OUTSIDE = Reason(
    "bad_target",
    "The queen's leave is for a living bishop who is outside. Those who are: {choices}.",
    "승인은 살아서 바깥에 나와 있는 비숍만 받을 수 있습니다. 가능한 대상: {choices}.",
    key="chess.no_bishop_outside",
)

# Finding and taking.

SEARCHES_CLOSELY = Text(
    "{name} investigates {zone} in detail.",
    "{name:이/가} {zone} 구역을 상세히 조사합니다.",
    key="chess.searches_closely",
)
FINDS = Text("Enemies found: {names}.", "적을 발견했습니다: {names}.", key="chess.finds")
SENSES = Text(
    "An enemy is here, but can't be found. A detailed investigation would find them.",
    "적의 기척이 있지만 찾아내지 못했습니다. 상세 조사로 찾을 수 있습니다.",
    key="chess.senses",
)
NO_ENEMY = Text("No enemy is here.", "이곳에 적은 없습니다.", key="chess.no_enemy")
FINDS_MONEY = Text("Hidden shillings: {money}.", "숨겨진 {money}실링을 찾았습니다.", key="chess.finds_money")
FOUND_AT = Text(
    "{name} found shillings on {zone}: {money}", "{name:이/가} {zone} 조사로 {money}실링 발견", key="chess.found_at"
)

REWARDED = Text("Shillings: +{reward}. {balance}", "보상은 {reward}실링입니다. {balance}", key="chess.rewarded")
FOR_CAPTURE = Text("Captured {zone}", "{zone} 점령", key="chess.for_capture")
CLAIMS = Text(
    "{name} claims {zone} from {owner}. It falls {progress}, unless an enemy comes.",
    "{name:이/가} {owner}의 {zone} 구역에 점령을 선언합니다. 적이 오지 않으면 {progress}됩니다.",
    key="chess.claims",
)
UNTIL = Text("at {time}", "{time}에 완료", key="chess.until")
UNTIL_TICK = Text("at the organiser's next tick", "총괄의 다음 '시간' 행에서 완료", key="chess.until_tick")
STOPPED = Text("stopped", "카운트 중단", key="chess.stopped")
COUNT_STOPS = Text(
    "An enemy is on {zone}: the count of {name}'s claim stops.",
    "{zone} 구역에 적이 있어 {name}의 점령 카운트가 멈췄습니다.",
    key="chess.count_stops",
)
COUNT_RESTARTS = Text(
    "No enemy is left on {zone}: {name}'s count starts again, and it falls {progress}.",
    "{zone} 구역에 적이 없어 {name}의 점령 카운트를 다시 시작합니다. {progress}됩니다.",
    key="chess.count_restarts",
)
LAPSES = Text(
    "{name}'s claim on {zone} lapses.", "{name}의 {zone} 구역 점령 선언이 취소되었습니다.", key="chess.lapses"
)
CLAIM_MARK = Text("⚑ {faction} ({progress})", "⚑ {faction}({progress})", key="chess.claim_mark")
HIDDEN_MARK = Text("{money} hidden", "숨은 실링 {money}", key="chess.hidden_mark")

IS_OUTSIDE = Reason(
    "no_zone",
    "{name} is outside. Move onto a square first.",
    "{name:은/는} 바깥에 있습니다. 먼저 구역으로 이동해 주세요.",
    key="chess.is_outside",
)
ELSEWHERE = Reason(
    "bad_target",
    "{name} is on {zone}, and can do this only there. Move to {target} first, or leave the target blank.",
    "{name:은/는} 지금 있는 {zone} 구역에서만 할 수 있습니다. 먼저 {target} 구역으로 이동하거나 대상을 비워 주세요.",
    key="chess.elsewhere",
)
NEUTRAL = Reason(
    "neutral_zone",
    "{zone} is neutral, and can't be taken.",
    "{zone} 구역은 중립이라 점령할 수 없습니다.",
    key="chess.neutral",
)
ALREADY_OURS = Reason(
    "already_owned",
    "{faction} already holds {zone}.",
    "{zone} 구역은 이미 {faction}의 것입니다.",
    key="chess.already_ours",
)
ALREADY_CLAIMED = Reason(
    "already_claimed",
    "{name} is already claiming {zone}. There is no need to claim it again.",
    "{zone} 구역은 이미 {name:이/가} 점령을 선언했습니다. 다시 선언하지 않아도 됩니다.",
    key="chess.already_claimed",
)
ENEMY_HERE = Reason(
    "enemy_present",
    "{zone} can't be claimed while an enemy is on it.",
    "{zone} 구역에 적이 있습니다. 적이 없어야 점령을 선언할 수 있습니다.",
    key="chess.enemy_here",
)

# Battle.

FIRST_TO_ATTACK = Text(
    "The side that attacks first goes first.", "먼저 공격하는 쪽이 선공입니다.", key="chess.first_to_attack"
)
CALLED_AWAY = Text("{name} leaves the battle.", "{name:이/가} 전투에서 빠집니다.", key="chess.called_away")
STRIKES_FIRST = Text("{faction} goes first.", "{faction}의 선공입니다.", key="chess.strikes_first")
TO_ACT = Text("Still to act: {names}.", "{names}의 행동을 기다립니다.", key="chess.to_act")

ATTACKS = Text(
    "{name} attacks {target}: dice {dice} → attack {working}.",
    "{name:이/가} {target:을/를} 공격합니다! 다이스 {dice} → 공격력 {working}.",
    key="chess.attacks",
)
DEFENDS = Text(
    "{name} defends: dice {dice} → defence {working}.",
    "{name:이/가} 방어합니다. 다이스 {dice} → 방어력 {working}.",
    key="chess.defends",
)
CRITICAL = Text("A critical!", "크리티컬!", key="chess.critical")
HIT = Text("Damage: {working}.", "피해 {working}.", key="chess.hit")
HELD_OFF = Text("Held off ({working}).", "막아 냈습니다({working}).", key="chess.held_off")
HURT = Text(
    "{name} takes {hurt}. HP {old} → {new}.",
    "{name:이/가} {hurt}의 피해를 입었습니다. HP {old} → {new}.",
    key="chess.hurt",
)
UNHURT = Text("{name} takes no damage.", "{name} 방어 성공! 피해가 없습니다.", key="chess.unhurt")
PAWN_DIES = Text(
    "{name}'s pawn dies in their place. HP 0 → {hp}.",
    "{name}의 폰이 대신 사망합니다. HP 0 → {hp}.",
    key="chess.pawn_dies",
)
SENT_OUTSIDE = Text(
    "{name} took {damage} at once, and is sent outside.",
    "{name:은/는} 한 번에 {damage}의 피해를 입어 바깥으로 강제귀환합니다.",
    key="chess.sent_outside",
)
WORN_DOWN = Text(
    "{name} has taken {total} in this battle, and is sent outside.",
    "{name:은/는} 이번 전투에서 모두 {total}의 피해를 입어 바깥으로 강제귀환합니다.",
    key="chess.worn_down",
)
SPARS = Text(
    "A friendly bout ({names}): no dice, and nothing changes.",
    "가벼운 대련입니다({names}). 다이스 없이 자유롭게 진행해 주세요.",
    key="chess.spars",
)
IS_AT = Text("{name} ({zone})", "{name}({zone})", key="chess.is_at")

TOO_MANY_SIDES = Reason(
    "too_many_factions",
    "A battle is between two factions, but these are of {factions}.",
    "전투는 두 진영 사이에서만 열립니다. 지금 적힌 진영: {factions}.",
    key="chess.too_many_sides",
)
NOT_TOGETHER = Reason(
    "not_together",
    "Everyone in a battle must be on one square: {places}.",
    "전투 참가자는 모두 한 구역에 있어야 합니다: {places}.",
    key="chess.not_together",
)
ATTACK_FIRST = Reason(
    "attack_first",
    "Nobody has attacked yet. Until somebody does, only an attack is accepted.",
    "아직 아무도 공격하지 않았습니다. 첫 공격 전에는 공격만 할 수 있습니다.",
    key="chess.attack_first",
)
MUST_ANSWER = Reason(
    "must_answer",
    "{name} is under attack, and must answer with defend or pass.",
    "{name:은/는} 공격받는 중입니다. 방어 또는 패스로 응답해 주세요.",
    key="chess.must_answer",
)
NOT_ATTACKED = Reason(
    "not_attacked",
    "Nobody is attacking {name}, who can now attack, use an item or pass.",
    "{name:을/를} 향한 공격이 없습니다. 지금은 공격, 아이템 사용, 패스를 할 수 있습니다.",
    key="chess.not_attacked",
)
SPARS_WITH_SELF = Reason(
    "bad_target",
    "{name} needs somebody else to spar with.",
    "{name} 자신과는 대련할 수 없습니다. 다른 상대를 적어 주세요.",
    key="chess.spars_with_self",
)

# The shop.

PRICES = {
    tables.TEXT: Text("text {price}", "글 {price}자", key="chess.prices.text"),
    tables.DRAWING: Text("drawing {price}", "그림 {price}장", key="chess.prices.drawing"),
    tables.COMIC: Text("comic {price}", "만화 {price}컷", key="chess.prices.comic"),
    tables.TIME: Text("time {price}", "조사시간 {price}분", key="chess.prices.time"),
    tables.MONEY: Text("money {price}", "{price}실링", key="chess.prices.money"),
}
PAID_WITH = Text("Paid with: {price}.", "{price:을/를} 지불했습니다.", key="chess.paid_with")
USES = Text(
    "{name} uses {item} (healing {working}). HP {old} → {new}.",
    "{name:이/가} {item:을/를} 사용합니다(회복 {working}). HP {old} → {new}.",
    key="chess.uses",
)
ITEMS_LEFT = Text("{item}: {left} left.", "남은 {item:은/는} {left}개입니다.", key="chess.items_left")
MINUTES = Text(
    "Minutes of investigation time spent so far: {minutes}.",
    "지금까지 차감한 조사시간: {minutes}분.",
    key="chess.minutes",
)

NOT_A_PAYMENT = Reason(
    "bad_value",
    "Write the payment as the value. {item} costs one of: {prices}.",
    "값 칸에 지불 방법을 적어 주세요. {item}의 가격(택일): {prices}.",
    key="chess.not_a_payment",
)
NO_PRICE = Reason(
    "no_price",
    "{item} can't be paid for with {way}. It costs one of: {prices}.",
    "{item:은/는} {way:으로/로} 살 수 없습니다. 가격(택일): {prices}.",
    key="chess.no_price",
)
TOO_LITTLE = Reason(
    "too_little",
    "That is too little ({offered}). {item} costs one of: {prices}.",
    "{offered:으로/로}는 모자랍니다. {item}의 가격(택일): {prices}.",
    key="chess.too_little",
)

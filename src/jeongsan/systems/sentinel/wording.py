"""What the game says."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

OPENS = Text(
    "A battle begins! By the dice, the order is {order}.",
    "전투 시작! 다이스에 따라 {order} 순서로 진행합니다.",
    key="sentinel.opens",
)
DUEL_OPENS = Text(
    "A duel begins! By the dice, the order is {order}.",
    "개인전 시작! 다이스에 따라 {order} 순서로 진행합니다.",
    key="sentinel.duel_opens",
)
ORDER_ROLL = Text("{pair} ({die})", "{pair}({die})", key="sentinel.order_roll")
JOINS = Text(
    "{pair} joins the battle, last in the order.",
    "{pair:이/가} 전투에 합류합니다. 순서는 맨 마지막입니다.",
    key="sentinel.joins",
)
NEXT_TURN = Text("Turn {turn}: {pair} to act.", "{turn}턴: {pair}의 차례입니다.", key="sentinel.next_turn")
LEAVES = Text(
    "{pair} has nobody standing, and is out of the battle.",
    "{pair:은/는} 더 싸울 수 없어 전투에서 빠집니다.",
    key="sentinel.leaves",
)
DUEL_WON = Text("The duel is over, and goes to {name}.", "개인전 종료. {name}의 승리입니다.", key="sentinel.duel_won")

PAIRED = Text(
    "{first} and {second} are now the pair {pair}.",
    "{first:과/와} {second:은/는} 이제 {pair} 페어입니다.",
    key="sentinel.paired",
)
LEFT_ALONE = Text(
    "{pair} has been broken up, and {name} is now a pair of one.",
    "{pair} 페어가 해체되어 {name:은/는} 이제 혼자 움직입니다.",
    key="sentinel.left_alone",
)
SKILLS_LEFT = Text(
    "A pair's skills go with its name. Those of {pairs} ({skills}) come back when a pair has that name again.",
    "페어의 스킬은 페어 이름을 따라갑니다. {pairs}의 스킬({skills})은 그 이름으로 페어를 다시 만들면 쓸 수 있습니다.",
    key="sentinel.skills_left",
)

ATTACKS = Text(
    "{pair} attacks {target}, rolling {dice}. Attack: {working}.",
    "{pair:이/가} {target:을/를} 공격합니다(다이스 {dice}). 공격력은 {working}입니다.",
    key="sentinel.attacks",
)
ATTACKS_BY_SKILL = Text(
    "{pair} attacks {target}. Attack: {working}.",
    "{pair:이/가} {target:을/를} 공격합니다. 공격력은 {working}입니다.",
    key="sentinel.attacks_by_skill",
)
DEFENDS = Text(
    "{pair} defends, rolling {dice}. Defence: {working}.",
    "{pair:이/가} 방어합니다(다이스 {dice}). 방어력은 {working}입니다.",
    key="sentinel.defends",
)
DEFENDS_BY_SKILL = Text(
    "{pair}'s defence: {working}.", "{pair}의 방어력은 {working}입니다.", key="sentinel.defends_by_skill"
)
FLEES = Text(
    "{pair} flees, rolling {dice}, and gets away.",
    "{pair:이/가} 도주에 성공해 전투에서 벗어납니다(다이스 {dice}).",
    key="sentinel.flees",
)
FAILS_TO_FLEE = Text(
    "{pair} tries to flee, rolling {dice}, and fails.",
    "{pair:이/가} 도주에 실패했습니다(다이스 {dice}). 이번 턴은 그대로 넘어갑니다.",
    key="sentinel.fails_to_flee",
)
HURT = Text(
    "{pair} takes {hurt} damage ({working}).",
    "{pair:이/가} {hurt}의 피해를 입었습니다({working}).",
    key="sentinel.hurt",
)
UNHURT = Text(
    "{pair}'s defence holds: no damage ({working}).",
    "{pair} 방어 성공! 피해가 없습니다({working}).",
    key="sentinel.unhurt",
)
POOL = Text("{name} {pool} {old} → {new}.", "{name} {pool} {old} → {new}.", key="sentinel.pool")

# The names of the dice, and what a row of the calculator says of itself.
SENTINEL, GUIDE, AMOUNT = Text("sentinel", "센티넬"), Text("guide", "가이드"), Text("amount", "수치")
WP, WORKS, FAILS = Text("WP", "WP"), Text("succeeds", "성공"), Text("fails", "실패")
DEFENCE_NOTE = Text("defence {total}, damage {hurt}", "방어 {total}, 피해 {hurt}", key="sentinel.defence_note")

SKILL_WORKS = Text(
    "{name} uses {skill}, and it works (rolled {roll}, needing {needed}).",
    "{name}의 {skill} 성공(다이스 {roll}, 목표치 {needed})!",
    key="sentinel.skill_works",
)
SKILL_FAILS = Text(
    "{name} uses {skill}, and it fails (rolled {roll}, needing {needed}).",
    "{name}의 {skill} 실패(다이스 {roll}, 목표치 {needed}).",
    key="sentinel.skill_fails",
)
HEALS = Text("Healing: {working}.", "회복량은 {working}입니다.", key="sentinel.heals")

RAMPAGES = Text(
    "At {wp} WP, {name} goes into a rampage!", "WP가 {wp}까지 떨어진 {name:이/가} 폭주합니다!", key="sentinel.rampages"
)
COLLAPSES = Text(
    "The rampage is spent, and {name} falls unconscious.",
    "폭주가 끝나고 {name:이/가} 의식을 잃었습니다.",
    key="sentinel.collapses",
)
RECOVERS = Text("{name} is back to normal.", "{name:이/가} 정신을 차렸습니다.", key="sentinel.recovers")
GUIDED = Text(
    "{guide}'s emergency guiding works (rolled {die}): {name}'s rampage stops.",
    "{guide}의 긴급 가이딩 성공(다이스 {die})! {name}의 폭주가 멈췄습니다.",
    key="sentinel.guided",
)
NOT_GUIDED = Text(
    "{guide}'s emergency guiding fails (rolled {die}). {name}'s rampage goes on.",
    "{guide}의 긴급 가이딩 실패(다이스 {die}). {name}의 폭주가 계속됩니다.",
    key="sentinel.not_guided",
)

SPAR_WON = Text(
    "{name} rolls {die} and {target} {other}: {winner} has the better of it.",
    "대련 다이스는 {name} {die}, {target} {other}. {winner:이/가} 우세합니다.",
    key="sentinel.spar_won",
)
SPAR_DRAWN = Text(
    "{name} rolls {die} and {target} {other}: a draw.",
    "대련 다이스는 {name} {die}, {target} {other}. 비겼습니다.",
    key="sentinel.spar_drawn",
)

MOVE_DICE = Text(
    "These dice don't fit this move. Send it again without them.",
    "이 이동에 맞지 않는 다이스입니다. 다이스 없이 다시 보내 주세요.",
    key="sentinel.move_dice",
)
NOTHING = Text("They find nothing.", "아무것도 찾지 못했습니다.", key="sentinel.nothing")
SUSPICIOUS = Text(
    "Something is suspicious here, but they can't tell what.",
    "수상한 낌새가 있지만 무엇인지는 알아내지 못했습니다.",
    key="sentinel.suspicious",
)
SECRETS = {
    "trap": Text(
        "A trap, for {amount} damage!{text}",
        "함정입니다! {amount}의 피해를 입었습니다.{text}",
        key="sentinel.secrets.trap",
    ),
    "heal": Text(
        "They find help: {amount} HP.{text}",
        "쉴 곳을 찾아 HP를 {amount} 회복했습니다.{text}",
        key="sentinel.secrets.heal",
    ),
    "clue": Text("They find a clue.{text}", "단서를 찾았습니다.{text}", key="sentinel.secrets.clue"),
}
FOUND_AT = Text("{zone}: {what}", "{zone} 구역: {what}", key="sentinel.found_at")

NOBODY_STANDS = Reason(
    "cannot_act",
    "{pair} has nobody standing.",
    "{pair} 페어에는 행동할 수 있는 사람이 없습니다.",
    key="sentinel.nobody_stands",
)
USER_FALLEN = Reason(
    "cannot_act",
    "{name} has fallen, and can't use a skill.",
    "{name:은/는} 쓰러져 있어 스킬을 쓸 수 없습니다.",
    key="sentinel.user_fallen",
)
MUST_ANSWER = Reason(
    "must_answer",
    "{pair} is under attack, and must answer with defend, a guard skill or pass.",
    "{pair:은/는} 공격받는 중입니다. 방어, 방어 스킬, 패스 중 하나로 응답해 주세요.",
    key="sentinel.must_answer",
)
NOT_ATTACKED = Reason(
    "not_attacked",
    "Nobody is attacking {pair}. On its turn it can attack, use a skill, flee or pass.",
    "{pair:을/를} 향한 공격이 없습니다. 자기 차례에는 공격, 스킬, 도주, 패스를 할 수 있습니다.",
    key="sentinel.not_attacked",
)
NO_RAMPAGE = Reason(
    "no_rampage",
    "{pair} has no sentinel in rampage to guide.",
    "{pair} 페어에는 폭주 중인 센티넬이 없습니다.",
    key="sentinel.no_rampage",
)
NO_GUIDE = Reason(
    "no_guide",
    "This needs a standing guide, and {pair} has none.",
    "행동할 수 있는 가이드가 필요한데 {pair} 페어에는 없습니다.",
    key="sentinel.no_guide",
)
ALREADY_GUIDED = Reason(
    "already_guided",
    "Emergency guiding can be tried once a turn. {pair} must act now.",
    "긴급 가이딩은 한 턴에 한 번입니다. 이제 {pair}의 행동을 정해 주세요.",
    key="sentinel.already_guided",
)
ONE_OF_EACH = Reason(
    "bad_target",
    "A pair is one sentinel and one guide. List the two as the target, with a comma between.",
    "페어는 센티넬 한 명과 가이드 한 명입니다. 대상 칸에 두 사람을 쉼표로 구분해 적어 주세요.",
    key="sentinel.one_of_each",
)
TWO_PEOPLE = Reason(
    "bad_target",
    "List two characters as the target (A, B), or two sides (A, B vs C), and nobody twice.",
    "대상 칸에 두 사람(A, B)이나 두 편(A, B 대 C)을 적어 주세요. 한 사람은 한 번만 적습니다.",
    key="sentinel.two_people",
)
IMPRINTED = Reason(
    "imprinted",
    "{pair} is imprinted, and can't be parted.",
    "{pair} 페어는 각인을 맺어 갈라놓을 수 없습니다.",
    key="sentinel.imprinted",
)
TWO_FACTIONS = Reason(
    "two_factions",
    "A pair is of one faction, and these are not: {names}. Change a faction with adjust first.",
    "{names:은/는} 진영이 달라 페어가 될 수 없습니다. 먼저 조정으로 진영을 맞춰 주세요.",
    key="sentinel.two_factions",
)
NO_PAIR_NAME = Reason(
    "bad_value",
    "Write the new pair's name as the value.",
    "값 칸에 새 페어의 이름을 적어 주세요.",
    key="sentinel.no_pair_name",
)
NAME_TAKEN = Reason(
    "name_taken",
    "'{name}' already names a character or another pair, so no new pair can have it.",
    "'{name}' 이름을 쓰는 캐릭터나 페어가 이미 있어 새 페어의 이름으로 쓸 수 없습니다.",
    key="sentinel.name_taken",
)
NOT_PLACED = Reason(
    "no_zone",
    "{pair} is not on the map. The organiser can place it with adjust: zone = ...",
    "{pair:은/는} 지도 위에 없습니다. 총괄이 조정(구역 = ...)으로 배치할 수 있습니다.",
    key="sentinel.not_placed",
)
OUT_OF_REACH = Reason(
    "too_far",
    "{pair} can't reach {zone} from {start}. It can go to: {choices}.",
    "{pair:은/는} {start} 구역에서 {zone} 구역으로 갈 수 없습니다. 갈 수 있는 구역: {choices}.",
    key="sentinel.out_of_reach",
)
FLED_HERE = Reason(
    "fled",
    "{pair} fled from this hex, and must move first.",
    "{pair:은/는} 이 구역에서 도주했으므로 먼저 이동해야 합니다.",
    key="sentinel.fled_here",
)
TWICE_RUNNING = Reason(
    "twice_running",
    "Without a search guide, {pair} can't investigate twice running. Move or pass first.",
    "탐색계 가이드가 없는 {pair:은/는} 연달아 조사할 수 없습니다. 먼저 이동하거나 패스해 주세요.",
    key="sentinel.twice_running",
)

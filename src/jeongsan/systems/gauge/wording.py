"""What the game says."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

WITH_NUMBER = Text("{name} {number}", "{name} {number}")
OPENS = Text("The battle begins! Starting gauges: {gauges}.", "전투 시작! 시작 게이지: {gauges}.", key="gauge.opens")
NEXT_TURN = Text(
    "It is {name}'s turn, with gauge {gauge} and SG {sg} (action {turn}, tick {tick}).",
    "{name}의 차례입니다. 게이지 {gauge}, SG {sg}({turn}번째 행동, {tick}틱).",
    key="gauge.next_turn",
)
STALLED = Text(
    "Nobody can ever come due. The organiser can adjust someone's ap, or end the battle.",
    "차례가 올 수 있는 캐릭터가 없습니다. 총괄이 행동력을 조정하거나 전투를 종료해 주세요.",
    key="gauge.stalled",
)
WEARS_OFF = Text("{name} is rid of {conditions}.", "{name}의 {conditions} 상태가 풀렸습니다.", key="gauge.wears_off")
POISON_HURTS = Text(
    "The poison works on {name} ({working}).", "{name}의 몸에 독이 퍼집니다({working}).", key="gauge.poison_hurts"
)
HURT = Text(
    "{name} takes {amount} damage. HP {old} → {new}.",
    "{name:이/가} {amount}의 피해를 입었습니다. HP {old} → {new}.",
    key="gauge.hurt",
)
UNHURT = Text("{name} is unhurt.", "{name:은/는} 피해를 입지 않았습니다.", key="gauge.unhurt")
HEALED = Text(
    "{name} is healed for {working}. HP {old} → {new}.",
    "{name:이/가} 회복합니다(회복량 {working}). HP {old} → {new}.",
    key="gauge.healed",
)

RELATIONS = (
    Text("from the front", "정면에서"),
    Text("from the front, at an angle", "비스듬히 앞에서"),
    Text("from the side", "옆에서"),
    Text("from behind, at an angle", "비스듬히 뒤에서"),
    Text("from behind", "등 뒤에서"),
)
ATTACKS = Text("{name} attacks {target} {side}.", "{name:이/가} {target:을/를} {side} 공격합니다.", key="gauge.attacks")
USES_FREELY = Text("{name} uses {skill}.", "{name:이/가} {skill:을/를} 사용합니다.", key="gauge.uses_freely")
USES = Text(
    "{name} uses {skill}. SG {old} → {new}.",
    "{name:이/가} {skill:을/를} 사용합니다. SG {old} → {new}.",
    key="gauge.uses",
)
HITS = Text(
    "A hit! The roll is {roll}, against a hit rate of {rate}.", "명중! 다이스 {roll}, 명중률 {rate}.", key="gauge.hits"
)
MISSES = Text(
    "A miss. The roll is {roll}, against a hit rate of {rate}.",
    "빗나갔습니다. 다이스 {roll}, 명중률 {rate}.",
    key="gauge.misses",
)
CRITICAL = Text(
    "A critical! The roll is {roll}, against a rate of {rate}.",
    "치명타! 다이스 {roll}, 치명타 확률 {rate}.",
    key="gauge.critical",
)
PARTY_DAMAGE = Text(
    "The damage is {damage} (base {base}, spread {spread}).",
    "피해는 {damage}입니다(기본값 {base}, 난수항 {spread}).",
    key="gauge.party_damage",
)
ENEMY_DAMAGE = Text(
    "The damage is {damage} (base {base}).", "피해는 {damage}입니다(기본값 {base}).", key="gauge.enemy_damage"
)
WEAK_DAMAGE = Text(
    "A weak blow: the damage is {damage} (base {base}, in place of {usual}).",
    "약타입니다. 피해는 {damage}입니다(기본값 {usual} 대신 {base}).",
    key="gauge.weak_damage",
)
FACED = Text("From that side, it comes to {working}.", "방향 배율을 곱하면 {working}입니다.", key="gauge.faced")
CAPPED = Text("That is held to {amount}.", "한도에 걸려 {amount:으로/로} 계산합니다.", key="gauge.capped")

STATUS_LANDS = Text(
    "The {status} takes hold! The roll is {roll}, against a chance of {chance}.",
    "{status} 판정 성공! 다이스 {roll}, 확률 {chance}.",
    key="gauge.status_lands",
)
STATUS_FAILS = Text(
    "{name} shrugs off the {status}. The roll is {roll}, against a chance of {chance}.",
    "{name:이/가} {status:을/를} 버텨 냅니다. 다이스 {roll}, 확률 {chance}.",
    key="gauge.status_fails",
)
LUCKY_PICK = Text(
    "The lucky march picks among {choices}.", "행운의 행진으로 {choices} 중 하나가 걸립니다.", key="gauge.lucky_pick"
)
NOTHING_TO_PICK = Text(
    "{name} already has everything that the lucky march can give.",
    "{name:은/는} 행운의 행진이 거는 상태이상에 이미 모두 걸려 있습니다.",
    key="gauge.nothing_to_pick",
)
AFFLICTED = Text(
    "{name} is under {status} (ticks left: {ticks}).",
    "{name:이/가} {ticks}틱 동안 {status} 상태가 됩니다.",
    key="gauge.afflicted",
)
UNCERTAIN_STATUS = Text(
    "A heal draws nothing, so {skill} gives {status} only if its chance is {certain}.",
    "회복은 난수를 뽑지 않으므로, {skill}의 {status:은/는} 확률이 {certain}일 때만 걸립니다.",
    key="gauge.uncertain_status",
)
NO_EFFECT = Text(
    "{name} has '{word}', which has no effect in the rules.{hint}",
    "{name}의 '{word}'에는 규칙상 효과가 없습니다.{hint}",
    key="gauge.no_effect",
)
COUNTERS = Text(
    "{name} strikes back! The roll is {roll}, against a rate of {rate}.",
    "{name}의 반격! 다이스 {roll}, 반격 확률 {rate}.",
    key="gauge.counters",
)

BRIEF = Text("{name} → {target}: {outcome}{more}.", "{name} → {target}: {outcome}{more}.", key="gauge.brief")
BRIEF_MISS = Text("a miss", "빗나감", key="gauge.brief_miss")
BRIEF_HIT = Text("damage {damage}", "피해 {damage}", key="gauge.brief_hit")
BRIEF_CRITICAL = Text("a critical, damage {damage}", "치명타, 피해 {damage}", key="gauge.brief_critical")
BRIEF_COUNTER = Text("; counter: {outcome}", " / 반격: {outcome}", key="gauge.brief_counter")
AUTO_PLAYED = Text(
    "Actions played: {count}. HP now: {hp}.",
    "행동 {count}회를 자동으로 진행했습니다. 남은 HP: {hp}.",
    key="gauge.auto_played",
)
AUTO_UNTOLD = Text(
    "(Only the first {count} actions are told.)", "(처음 {count}번의 행동만 적었습니다.)", key="gauge.auto_untold"
)
AUTO_STOPS = Text(
    "That is as much as one row plays. Another auto row goes on from here.",
    "한 행에서는 여기까지만 진행합니다. 자동을 한 번 더 적으면 이어집니다.",
    key="gauge.auto_stops",
)

REWARDS = Text("It gains {exp} exp and {money} money.", "보상은 경험치 {exp}, 돈 {money}입니다.", key="gauge.rewards")
PARTY_WINS = Text("The party wins!", "전투 종료. 파티의 승리입니다.", key="gauge.party_wins")
PARTY_FALLS = Text(
    "The battle is over: the party is down.", "파티가 전멸해 전투가 끝났습니다.", key="gauge.party_falls"
)
DROPPED = Text(
    "{name} leaves {drop}! The roll is {roll}, against a chance of {chance}.",
    "{name:이/가} {drop:을/를} 떨어뜨렸습니다! 다이스 {roll}, 드롭 확률 {chance}.",
    key="gauge.dropped",
)
ENDED = Text(
    "The battle of {names} is over, with no reward.", "{names}의 전투가 보상 없이 끝났습니다.", key="gauge.ended"
)

NOBODY_DUE = Reason("not_due", STALLED.en, STALLED.ko, key="gauge.nobody_due")
NO_BATTLE = Reason(
    "not_in_battle",
    "No battle is running. Open one with a battle row first.",
    "진행 중인 전투가 없습니다. 먼저 전투 행으로 전투를 열어 주세요.",
    key="gauge.no_battle",
)
WHICH_BATTLE = Reason(
    "no_target",
    "Several battles are running. Name a fighter of just one in target: {choices}.",
    "진행 중인 전투가 여럿입니다. 대상 칸에 한 전투의 참가자를 적어 주세요: {choices}.",
    key="gauge.which_battle",
)

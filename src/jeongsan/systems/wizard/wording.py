"""What the game says."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

GALLEONS = Text("{amount} galleons", "{amount}갈레온", key="wizard.galleons")

# Closing.
CLOSING_DICE = Reason(
    "closing_dice",
    "HP is tied on {ties}. Use an end row with dice: a d{sides} for each faction in that order, and again while they "
    "tie. {why}",
    "체력 합이 같습니다: {ties}. 종료 행에 이 순서대로 진영마다 d{sides} 다이스를 하나씩, "
    "눈이 같으면 다시 적어 주세요. {why}",
    key="wizard.closing_dice",
)
TIE = Text("{where} ({factions})", "{where}({factions})", key="wizard.tie")
CUT_SHORT = Text("The battle is over ({where}).", "{where}의 전투가 끝났습니다.", key="wizard.cut_short")
HP_TOTALS = Text(
    "Total HP: {one} {ours}, {other} {theirs}.", "체력 합: {one} {ours}, {other} {theirs}.", key="wizard.hp_totals"
)
TIE_ROLL = Text(
    "Tie-break: {one} {ours}, {other} {theirs}.", "동점 다이스: {one} {ours}, {other} {theirs}.", key="wizard.tie_roll"
)
UNCHANGED = Text("Zone {zone} stays as it is.", "{zone} 구역의 소유는 그대로입니다.", key="wizard.unchanged")
NOTHING_THERE = Reason(
    "not_in_battle",
    "Zone {zone} has no battle. Name a fighter, or a zone that has one.",
    "{zone} 구역에는 진행 중인 전투가 없습니다. 전투 중인 캐릭터나 구역을 적어 주세요.",
    key="wizard.nothing_there",
)

NONCOMBATANT = Reason(
    "noncombatant",
    "{name} is a noncombatant, and can't be placed, move or fight.",
    "{name:은/는} 비전투 캐릭터라 배치, 이동, 전투를 할 수 없습니다.",
    key="wizard.noncombatant",
)

# Missions.
MISSION = {
    "start": Text(
        "{faction} starts the mission on zone {zone}.",
        "{faction:이/가} {zone} 구역의 미션을 시작합니다.",
        key="wizard.mission.start",
    ),
    "success": Text(
        "{faction} completes the mission.", "{faction:이/가} 미션에 성공했습니다.", key="wizard.mission.success"
    ),
    "failure": Text(
        "{faction} fails the mission on zone {zone}.",
        "{faction:이/가} {zone} 구역의 미션에 실패했습니다.",
        key="wizard.mission.failure",
    ),
}
MISSION_OFF = Text(
    "The mission on zone {zone} is called off.", "{zone} 구역의 미션을 취소했습니다.", key="wizard.mission_off"
)
MISSION_MARK = Text("under way: {faction}", "{faction} 진행 중", key="wizard.mission_mark")
MISSION_BARS = Reason(
    "mission_running",
    "Zone {zone} is closed until the mission there is over. Choose another zone.",
    "{zone} 구역은 미션이 끝날 때까지 들어갈 수 없습니다. 다른 구역을 골라 주세요.",
    key="wizard.mission_bars",
)
MISSION_RUNNING = Reason(
    "mission_running",
    "A mission is under way on zone {zone}. Another can start once it is over.",
    "{zone} 구역에서는 이미 미션이 진행 중입니다. 끝난 뒤에 시작할 수 있습니다.",
    key="wizard.mission_running",
)
NO_MISSION_HERE = Reason(
    "no_mission",
    "{name} must be present on a mission zone for this.",
    "{name:이/가} 미션 구역에 있어야 합니다.",
    key="wizard.no_mission_here",
)
WHICH_STAGE = Reason(
    "bad_value",
    "Write start, success or failure as the value.",
    "값 칸에 시작, 성공, 실패 중 하나를 적어 주세요.",
    key="wizard.which_stage",
)
NOT_STARTED = Reason(
    "not_started",
    "{faction} has no mission under way on zone {zone}. Start one first.",
    "{faction:은/는} {zone} 구역에서 진행 중인 미션이 없습니다. 먼저 미션을 시작해 주세요.",
    key="wizard.not_started",
)

# Battle.
FIRST_DUE = Text(
    "Turn {turn}, first side: {names} to act{by}.", "{turn}턴 선공: {names}의 차례입니다{by}.", key="wizard.first_due"
)
SECOND_DUE = Text(
    "Turn {turn}, second side: {names} to act{by}.", "{turn}턴 후공: {names}의 차례입니다{by}.", key="wizard.second_due"
)
CASTS = Text("{name} uses {skill}.", "{name:이/가} {skill:을/를} 사용합니다.", key="wizard.casts")
CASTS_WITH_DICE = Text(
    "{name} uses {skill}, rolling {dice}.",
    "{name:이/가} {skill:을/를} 사용합니다(다이스 {dice}).",
    key="wizard.casts_with_dice",
)
ATTACKS = Text(
    "{name} attacks {targets} with a roll of {dice}: attack {working}.",
    "{name:이/가} {targets:을/를} 공격합니다(다이스 {dice}). 공격값 {working}.",
    key="wizard.attacks",
)
DEFENDS = Text(
    "{name} defends with a roll of {dice}: defence {working}.",
    "{name:이/가} 방어합니다(다이스 {dice}). 방어값 {working}.",
    key="wizard.defends",
)
SKILL_ATTACKS = Text(
    "Attack on {targets}: {working}.", "{targets:을/를} 공격합니다. 공격값 {working}.", key="wizard.skill_attacks"
)
SKILL_DEFENDS = Text("Defence: {working}.", "방어값 {working}.", key="wizard.skill_defends")
HEALS = Text("Healing for {targets}: {working}.", "{targets:을/를} 치유합니다. 회복량 {working}.", key="wizard.heals")
FLEES = Text(
    "{name} flees (die {die}, needing {needed}), and gets away unhurt.",
    "{name:이/가} 도주에 성공했습니다(다이스 {die}, {needed} 이상 필요). 피해 없이 전투에서 벗어납니다.",
    key="wizard.flees",
)
WILL_FLEE = Text(
    "{name} flees (die {die}, needing {needed}), and gets away if alive after this turn.",
    "{name:이/가} 도주에 성공했습니다(다이스 {die}, {needed} 이상 필요). 이번 턴의 공격을 버티면 벗어납니다.",
    key="wizard.will_flee",
)
FAILS_TO_FLEE = Text(
    "{name} tries to flee (die {die}, needing {needed}), and fails.",
    "{name:이/가} 도주에 실패했습니다(다이스 {die}, {needed} 이상 필요).",
    key="wizard.fails_to_flee",
)
SETTLED = Text("Turn {turn} is settled.", "{turn}턴 정산입니다.", key="wizard.settled")
HURT = Text("Damage to {name}: {working}.", "{name:이/가} 받는 피해: {working}.", key="wizard.hurt")
UNHURT = Text(
    "{name} holds off the attack ({working}).", "{name} 방어 성공! 피해가 없습니다({working}).", key="wizard.unhurt"
)
HEALED = Text("{name} is healed by {amount}.", "{name:이/가} {amount}만큼 회복합니다.", key="wizard.healed")
SAME_HP = Text("{name} HP {hp}.", "{name} HP {hp}.", key="wizard.same_hp")
NEW_HP = Text("{name} HP {old} → {new}.", "{name} HP {old} → {new}.", key="wizard.new_hp")
WILL_JOIN = Text(
    "{name} joins the battle once this turn is settled.",
    "{name:이/가} 이번 턴 정산이 끝나면 난입합니다.",
    key="wizard.will_join",
)
CANNOT_JOIN = Reason(
    "in_battle",
    "{name} can't join. Under 'who', name somebody who is alive and out of the battle.",
    "{name:은/는} 난입할 수 없습니다. '누가'에는 전투 중이 아닌 생존자를 적어 주세요.",
    key="wizard.cannot_join",
)
GETS_AWAY = Text("{name} gets away.", "{name:이/가} 전투에서 벗어납니다.", key="wizard.gets_away")
TOO_MANY = Reason(
    "too_many",
    "A battle takes at most {most} a side. List fewer of {faction}.",
    "전투에는 진영마다 {most}명까지 참가합니다. {faction}의 인원을 줄여 주세요.",
    key="wizard.too_many",
)
TOO_SOON_TO_FLEE = Reason(
    "too_soon_to_flee",
    "Nobody may flee before turn {turn}. Attack, defend, use a skill or pass.",
    "도주는 {turn}턴부터 할 수 있습니다. 공격, 방어, 스킬, 패스 중에서 골라 주세요.",
    key="wizard.too_soon_to_flee",
)
NO_COVERING = Reason(
    "bad_target",
    "Nobody can defend for another. Leave the target blank to defend yourself.",
    "다른 캐릭터를 대신 방어할 수는 없습니다. 자신을 방어하려면 대상을 비워 주세요.",
    key="wizard.no_covering",
)

# A row's own cell in the calculator.
FLIGHT_NOTE, NO_FLIGHT_NOTE = Text("flees", "도주 성공"), Text("fails to flee", "도주 실패")
JOIN_NOTE = Text("will join", "난입 대기", key="wizard.join_note")

# Zones and victory.
CONQUERS = Text(
    "{faction} holds all the enemy's strongholds. Every battle ends.",
    "{faction:이/가} 상대의 중요 거점을 모두 점령했습니다. 모든 전투가 끝납니다.",
    key="wizard.conquers",
)
BOTH_CONQUER = Text(
    "Each faction holds all the other's strongholds, so the score decides.",
    "두 진영이 서로의 중요 거점을 모두 점령해 점수로 승부를 가립니다.",
    key="wizard.both_conquer",
)
ZONE_BUSY = Reason(
    "zone_busy",
    "Zone {zone} has a battle or a mission under way. End that first.",
    "{zone} 구역에서 전투나 미션이 진행 중입니다. 먼저 종료해 주세요.",
    key="wizard.zone_busy",
)

"""What the custom system says: mistakes in the rules, refusals, and the lines of a ruling."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.systems.custom import vocabulary as words
from jeongsan.wording import Term, Text

NO_COLUMN = Text(
    "The roster has no column for the stat '{name}'. Type that name in its first empty header.",
    "명단에 '{name}' 능력치의 열이 없습니다. 명단의 빈 머리글 칸에 이 이름을 적어 주세요.",
    key="custom.no_column",
)
NO_COMMAS = Text(
    "'{name}' is read as one stat. Put commas between them: {names}.",
    "'{name}' 전체가 능력치 하나로 읽힙니다. {names}처럼 쉼표로 구분해 주세요.",
    key="custom.no_commas",
)
OTHER_WORDS = Text(
    "'{name}' must list the same words as the first table for its column: {words}.",
    "'{name}'에는 같은 열의 첫 환산표와 같은 값을 적어 주세요: {words}.",
    key="custom.other_words",
)
NO_SPEED = Text(
    "Turns by speed need the setting 'speed': a stat or a formula.",
    "속도순으로 하려면 '속도' 설정에 능력치나 수식을 적어 주세요.",
    key="custom.no_speed",
)
SPEED_UNUSED = Text(
    "This does nothing unless 'turns' is speed. Change that, or empty this.",
    "'턴_방식'이 속도순일 때만 쓰입니다. 턴 방식을 바꾸거나 이 칸을 비워 주세요.",
    key="custom.speed_unused",
)
NOT_USED = Text(
    "'{column}' means nothing for the effect {effect}. Empty it, or change the effect.{hint}",
    "효과가 {effect}인 행에는 '{column}' 칸을 쓰지 않습니다. 비우거나 효과를 바꿔 주세요.{hint}",
    key="custom.not_used",
)
NEEDED = Text(
    "A row with {effect} needs '{column}'. Fill it in.",
    "{effect}에는 '{column}' 칸이 필요합니다. 채워 주세요.",
    key="custom.needed",
)
NO_POOL = Text(
    "There is nothing to pay this from. Name a second pool, such as MP, in the setting 'pool'.",
    "소모할 자원이 없습니다. '자원' 설정에 MP 같은 이름을 적어 주세요.",
    key="custom.no_pool",
)
AREA_AND_SELF = Text("Choose either area or self.", "광역과 자신 중 하나만 골라 주세요.", key="custom.area_and_self")
NOT_A_CONDITION = Text(
    "'{name}' is not a condition. Name a row whose effect is condition.",
    "{name:은/는} 상태가 아닙니다. 효과가 상태인 행의 이름을 적어 주세요.",
    key="custom.not_a_condition",
)
NOT_A_CHANGE = Text(
    "'{line}' doesn't change a stat. Start with its name, as in strength + 3. The stats are: {names}.",
    "'{line}' 부분은 능력치 변화가 아닙니다. 힘 + 3처럼 능력치 이름으로 시작해 주세요. 능력치: {names}.",
    key="custom.not_a_change",
)
SET_OR_CHANGE = Text(
    "'{line}' could set the stat or change it. To change it, write {change}; to set it, put the number in brackets.",
    "'{line}' 부분은 뜻이 모호합니다. 그만큼 바꾸려면 {change}처럼 적고, 그 값으로 정하려면 숫자를 괄호로 감싸 주세요.",
    key="custom.set_or_change",
)
ATTACK_LACKS = Text(
    "{reaction} uses '{name}', which {attack} doesn't work out. Add it here, or leave {reaction} out of its reactions.",
    "{reaction}에 쓰이는 '{name}' 수식이 {attack}에는 없습니다. "
    "수식을 추가하거나 반응 칸에서 {reaction:을/를} 빼 주세요.",
    key="custom.attack_lacks",
)
NOT_FOR_TRIGGERS = Text(
    "'{column}' means nothing for a trigger. Empty it, or empty 'when'.",
    "발동하는 행에는 '{column}' 칸을 쓰지 않습니다. 이 칸이나 '발동' 칸을 비워 주세요.",
    key="custom.not_for_triggers",
)
NO_PURSE = Text(
    "There is no money to pay this with. Set 'purse' to personal or faction.",
    "값을 치를 돈이 없습니다. '화폐' 설정에 개인 또는 진영을 적어 주세요.",
    key="custom.no_purse",
)
NO_CONQUEST = Text(
    "Zones can be sold only with a map, and the settings 'conquest' and 'purse'. Add those, or empty this.",
    "구역을 팔려면 지도와 '점령_방식', '화폐' 설정이 있어야 합니다. 추가하거나 이 칸을 비워 주세요.",
    key="custom.no_conquest",
)
NO_MAP = Text(
    "This does nothing without a map. Add that tab, or empty this.",
    "지도가 없으면 쓰이지 않습니다. 지도 탭을 넣거나 이 칸을 비워 주세요.",
    key="custom.no_map",
)
BOTH_HOURS = Text(
    "Give both 'hours_start' and 'hours_end'.",
    "'전투_시작'과 '전투_종료'를 둘 다 적어 주세요.",
    key="custom.both_hours",
)
NOT_A_CLASS = Text(
    "Only a class can be quoted here, and '{word}' is neither in the roster nor in the setting 'classes'.{hint}",
    "여기서 따옴표로 쓸 수 있는 것은 직업뿐인데, 명단에도 '직업_목록' 설정에도 '{word}' 직업이 없습니다.{hint}",
    key="custom.not_a_class",
)
NO_CLASSES = Text(
    "Nobody in the roster has a class. Add the column 'class', and fill it in.",
    "명단에 직업이 있는 캐릭터가 없습니다. '직업' 열을 만들어 채워 주세요.",
    key="custom.no_classes",
)
NO_DIAGONALS = Text(
    "A hex grid has no diagonals. Empty this.",
    "육각 격자에는 대각선이 없습니다. 이 칸을 비워 주세요.",
    key="custom.no_diagonals",
)
SHARES_WITH_NONE = Text(
    "No other row is named '{word}', or has it in this column. Write the same word in each row that shares.",
    "'{word}' 이름의 행도, 이 열에 같은 말을 적은 행도 없습니다. 함께 세는 행마다 같은 말을 적어 주세요.",
    key="custom.shares_with_none",
)
THE_REACTIONS = Text("the reactions (guard or dodge)", "반응(방어, 회피)", key="custom.the_reactions")

IS_A_CONDITION = Reason(
    "not_an_action",
    "{name} is a condition. Use an action that inflicts it.",
    "{name:은/는} 상태입니다. 이 상태를 부여하는 행동을 적어 주세요.",
    key="custom.is_a_condition",
)
NOT_USED_BY_HAND = Reason(
    "not_an_action",
    "{name} works by itself, and is not used as an action.",
    "{name:은/는} 저절로 적용되는 것이라 행동으로 쓸 수 없습니다.",
    key="custom.not_used_by_hand",
)
ONLY_CARRIED = Reason(
    "not_an_action",
    "{name} is only carried, and is not used as an action.",
    "{name:은/는} 가지고만 있는 아이템이라 행동으로 쓸 수 없습니다.",
)
NOT_A_KIND = Reason(
    "bad_value",
    "'{text}' is neither a zone nor a battle's counter ({counters}).",
    "'{text}' 이름의 구역이나 전투 변수가 없습니다(전투 변수: {counters}).",
    key="custom.not_a_kind",
)
ENDLESS_FALLS = Reason(
    "too_many_triggers",
    "Fighters keep falling and rising, so the battle can't go on. The organiser should check the triggers on a fall.",
    "쓰러지고 일어나기가 끝없이 이어져 전투를 이어갈 수 없습니다. 총괄이 '쓰러짐' 발동을 확인해야 합니다.",
    key="custom.endless_falls",
)
ENDLESS_LANDING = Reason(
    "endless_landing",
    "{action} keeps announcing itself, so it waits for the next round.",
    "{action} 예고가 끝없이 이어져 다음 턴으로 넘깁니다.",
    key="custom.endless_landing",
)
TOO_FEW_POINTS = Reason(
    "cannot_afford",
    "{action} takes {cost} point(s), and {name} has {has} left this turn.",
    "{name}의 이번 턴 행동력이 부족해 {action:을/를} 쓸 수 없습니다(필요 {cost}, 현재 {has}).",
    key="custom.too_few_points",
)
NOTHING_TO_ANSWER = Reason(
    "nothing_to_answer",
    "{name} has no attack to answer. Choose from: {choices}.",
    "{name:은/는} 지금 반응할 공격이 없습니다. 가능한 행동: {choices}.",
    key="custom.nothing_to_answer",
)
MUST_ANSWER = Reason(
    "must_answer",
    "{name} must answer {attack} with one of: {choices}.",
    "{name:은/는} {attack}에 다음 중 하나로 반응해야 합니다: {choices}.",
    key="custom.must_answer",
)
NO_ATTACK = Reason(
    "no_attack",
    "{name} has no attack to use now. Choose from: {choices}.",
    "{name:은/는} 지금 쓸 수 있는 공격이 없습니다. 가능한 행동: {choices}.",
    key="custom.no_attack",
)

OPENS = Text("A battle begins: {names}.", "전투 시작! 참가자는 {names}입니다.", key="custom.opens")
TO_ANSWER = Text(
    "{name} answers with: {choices}.", "{name:은/는} {choices} 중 하나로 반응해 주세요.", key="custom.to_answer"
)
DECLARED = Text("{name}: {action} is noted.", "{name}의 {action:을/를} 접수했습니다.", key="custom.declared")
HAS_DECLARED = Text("{name} has chosen an action.", "{name:이/가} 행동을 정했습니다.", key="custom.has_declared")
ANNOUNCES = Text(
    "{name} announces {action}{at}.", "{name:이/가} {action:을/를} 예고합니다{at}.", key="custom.announces"
)
AT = Text(" ({what})", "({what})", key="custom.at")
REACHES_NOBODY = Text(
    "{name}'s {action} reaches nobody.",
    "{name}의 {action:은/는} 아무에게도 닿지 않았습니다.",
    key="custom.reaches_nobody",
)
CALLED_OFF = Text(
    "{name}'s {action} comes to nothing, as they can no longer act.",
    "{name:이/가} 행동할 수 없어 {action:은/는} 무산되었습니다.",
    key="custom.called_off",
)
POINTS_LEFT = Text(
    "{name} has {points} point(s) left.", "{name}의 남은 행동력은 {points}입니다.", key="custom.points_left"
)
USES = Text("{name}'s {action}{working}.", "{name}의 {action}{working}.", key="custom.uses")
USES_ON = Text("{name}'s {action} → {target}{working}.", "{name}의 {action} → {target}{working}.", key="custom.uses_on")
WORKING = Text(": {parts}", ": {parts}", key="custom.working")
PART = Text("{name} {working}", "{name} {working}", key="custom.part")
# How each test reads when it holds, and when it doesn't.
TESTS = {
    words.IS_SUCCESS: (
        Text("success ({steps})", "성공({steps})"),
        Text("failure (needed {steps})", "실패(조건: {steps})"),
    ),
    words.IS_CRITICAL: (
        Text("critical ({steps})", "치명타({steps})"),
        Text("no critical (needed {steps})", "치명타 없음(조건: {steps})"),
    ),
    words.IS_INFLICTED: (
        Text("inflicts ({steps})", "상태 부여({steps})"),
        Text("no condition (needed {steps})", "상태 부여 실패(조건: {steps})"),
    ),
}
COVERS = Text("{name} covers {target}.", "{name:이/가} {target:을/를} 엄호합니다.", key="custom.covers")
STEPS_IN = Text("{name} steps in for {target}.", "{name:이/가} {target} 대신 공격을 받습니다.", key="custom.steps_in")
AVOIDS = Text("{name} avoids it.", "{name:은/는} 공격을 피했습니다.", key="custom.avoids")
HURT = Text(
    "{name}: damage {working}{shield}, HP {old} → {new}.",
    "{name:이/가} 받는 피해: {working}{shield}, HP {old} → {new}.",
    key="custom.hurt",
)
BLOCKED = Text(
    "{name} blocks it all ({working}).", "{name} 방어 성공! 피해가 없습니다({working}).", key="custom.blocked"
)
UNHURT = Text(
    "{name} takes no damage ({working}).", "{name:은/는} 피해를 입지 않았습니다({working}).", key="custom.unhurt"
)
ABSORBED = Text(", shield {old} → {new}", ", 보호막 {old} → {new}", key="custom.absorbed")
CHANGES = Text("{name}: {what} {old} → {new}.", "{name}: {what} {old} → {new}.", key="custom.changes")
TICKS = Text("{name}: {ticks}, HP {old} → {new}.", "{name}: {ticks}, HP {old} → {new}.", key="custom.ticks")
SKIPPED = Text(
    "{name} loses the turn ({condition}).", "{name:은/는} {condition} 상태라 행동하지 못합니다.", key="custom.skipped"
)
IS_OUT = Text("{name} is out of the battle.", "{name:이/가} 전투에서 탈락했습니다.", key="custom.is_out")
SURRENDERS = Text("{faction} loses the battle.", "{faction}의 패배입니다.", key="custom.surrenders")
RISES = Text("{name} is back in the battle.", "{name:이/가} 다시 일어나 싸웁니다.", key="custom.rises")
JOINS = Text(
    "{name} joins the battle, and acts from the next round.",
    "{name:이/가} 난입합니다. 다음 턴부터 행동합니다.",
    key="custom.joins",
)
BODY = Text("{name}: {sentence}", "{name}: {sentence}", key="custom.body")
UNDER_CONDITIONS = Text("{now} (base {base})", "{now}(기본 {base})", key="custom.under_conditions")
IS_ON = Text("{name} is on zone {zone}.", "{name:은/는} {zone} 구역에 있습니다.", key="custom.is_on")
OPENS_ON = Text(
    "A battle begins on zone {zone}: {names}.", "{zone} 구역 전투 시작! 참가자는 {names}입니다.", key="custom.opens_on"
)
TIED = Text("The battle is over, in a draw.", "전투 종료. 무승부입니다.", key="custom.tied")
FLEES = Text("{name} flees the battle.", "{name:이/가} 전투에서 벗어났습니다.", key="custom.flees")
LEAVES = Text("{name} leaves the battle.", "{name:이/가} 전투에서 빠집니다.", key="custom.leaves")
WON = Text("The battle is over: {faction} wins.", "전투 종료. {faction}의 승리입니다.", key="custom.won")
DRAWN = Text(
    "The battle is over, with nobody left in it.", "전투 종료. 남은 사람이 없어 무승부입니다.", key="custom.drawn"
)


def label(name: Term) -> Term:
    """What a formula is called in a working."""
    return words.COUNTER if name == words.COUNTER_AMOUNT else name

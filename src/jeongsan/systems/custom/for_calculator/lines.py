"""What only the calculator says: the line to paste, a row's few words, and why a row is refused."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Text

NAMED = Text("{name}", "{name}")
# By whether it has a target, and whether it has dice.
USED = {
    (False, False): Text("{name} uses {action}.", "{name}의 {action}."),
    (False, True): Text("{name} uses {action} and rolls {dice}.", "{name}의 {action}, 다이스 {dice}."),
    (True, False): Text("{name} uses {action} on {target}.", "{name:이/가} {target}에게 {action:을/를} 씁니다."),
    (True, True): Text(
        "{name} uses {action} on {target} and rolls {dice}.", "{name:이/가} {target}에게 {action}, 다이스 {dice}."
    ),
}
ON = Text("[{name}]", "[{name}]")
WORKED_OUT = Text("{name} {working}.", "{name} {working}.")
GIVEN = Text("{name} now has {condition}.", "{name}에게 {condition:이/가} 걸렸습니다.")
ENDED = Text("{name} is rid of {condition}.", "{name}의 {condition:이/가} 풀렸습니다.")
STRIKES_BACK = Text("{name} strikes back.", "{name:이/가} 반격합니다.")
TICK_TAKES = Text(
    "{condition} takes {amount} HP from {name}.", "{name:이/가} {condition:으로/로} HP를 {amount} 잃습니다."
)
TICK_RESTORES = Text(
    "{condition} gives {name} {amount} HP.", "{name:이/가} {condition:으로/로} HP를 {amount} 얻습니다."
)

WORKED_NOTE, FAILED_NOTE = Text("works", "성공"), Text("fails", "실패")
GAIN_NOTE = Text("+{amount}", "+{amount}")
DAMAGE_NOTE, COUNTER_NOTE = Text("→ damage {amount}", "→ 피해 {amount}"), Text("counter {amount}", "반격 {amount}")

NOT_THEIRS = Reason(
    "not_owned", "{name} isn't marked for {skill} on the roster tab.", "명단 탭에서 {name}의 {skill} 칸에 O가 없습니다."
)
NO_USE_LEFT = Reason("used_up", "{name} has no use of {skill} left.", "{name:은/는} {skill:을/를} 더 쓸 수 없습니다.")
NOT_READY = Reason(
    "cooling_down", "{name}'s {skill} is still cooling down.", "{name}의 {skill:은/는} 아직 쿨타임입니다."
)
UNMET = Reason("requirement_unmet", "{action} needs: {test}.", "{action}에 필요한 조건: {test}.")
CANNOT_ANSWER = Reason("must_answer", "{skill} can't answer this attack.", "이 공격에는 {skill:을/를} 쓸 수 없습니다.")
LOSES_THE_TURN = Reason(
    "cannot_act",
    "{name} can't act this turn. Choose pass.",
    "{name:은/는} 이번 턴에 행동할 수 없습니다. 패스를 골라 주세요.",
)
OUT_OF_ORDER = Reason(
    "not_due",
    "This comes earlier. Go by {order}, then by the roster.",
    "더 위에 적을 행동입니다. 순서: {order}, 같으면 명단 순.",
)

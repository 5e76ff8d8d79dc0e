"""What the battle tab says in every system."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.wording import Term, Text

WHO, ACTION, TARGET, DICE = Text("who", "누가"), Text("action", "행동"), Text("target", "대상"), Text("dice", "다이스")
RESULT, CHECK = Text("result", "결과"), Text("check", "확인")
FIGHTS = Term("fights", "참가")
FIGHTS_TIP = Text(
    "If anybody is marked, only those marked are in the battle.", "O를 한 사람이 있으면 그 사람들만 싸웁니다."
)
STATUS = Term("status", "현황")

HINT = Text(
    "Enter the fighters on the roster tab. Then type each action's dice on the green row, with spaces between. "
    "To change HP: adjust, a target, and -10 or +5 as the dice. The line to paste appears here.",
    "명단 탭에 참가자를 적고, 초록색 줄에 다이스 눈을 띄어 적으세요. HP를 고칠 때는 조정과 대상을 고르고 "
    "다이스 칸에 -10이나 +5처럼 적습니다. 붙여 넣을 문장은 이 칸에 나옵니다.",
)
EXAMPLE_HINT = Text(
    "Fill in the yellow rows; the grey example then drops out. Red cells are needed. Blank HP is full.",
    "노란 줄을 채우면 회색 예시는 빠집니다. 빨간 칸은 꼭 채우고, HP는 비우면 최대치입니다.",
)
CAST_HINT = Text(
    "Mark who fights, or all do. Blank HP is full.", "싸울 사람만 '참가'에 O를 하세요. HP는 비우면 최대치입니다."
)
SKILLS_HINT = Text(
    "Add this fight's skills. An amount is like 30 or 2d6+10. A blank owner is anyone; blank uses, no limit.",
    "이번 전투의 스킬을 적어 주세요. 수치는 30이나 2d6+10처럼. 소유를 비우면 누구나, 횟수를 비우면 무제한입니다.",
)
ITEMS_HINT = Text(
    "Under 'owner', list who holds each item as the fight begins: for two, write the name twice. You may add items.",
    "'소유'에 전투를 시작할 때 가진 사람을 적어 주세요. 두 개면 이름을 두 번 적습니다. 아이템을 더 적어도 됩니다.",
)
HOLDERS_TIP = Text(
    "A name for each one held, with commas between: Alice, Alice, Cheshire.",
    "가진 개수만큼 이름을 쉼표로 구분해 적습니다: 앨리스, 앨리스, 체셔.",
)
NONE_LEFT = Text(
    "{name} has no {skill}. On the items tab, write their name under 'owner' once for each that they hold.",
    "{name}에게 남은 {skill:이/가} 없습니다. 아이템 탭의 '소유'에 가진 개수만큼 이름을 적어 주세요.",
)

# The top of the tab.
TO_ACT = Text("Turn {turn} · {names} to act", "{turn}턴 · {names} 차례")
TO_ANSWER = Text("Turn {turn} · {names} to answer", "{turn}턴 · {names} 응답 차례")
AND_OTHERS = Text("{name} and {count} more", "{name} 외 {count}명")
DICE_FOR = Text("{action}: {dice}", "{action}: {dice}")
WON = Text("The battle is over: {faction} wins.", "전투 종료. {faction}의 승리입니다.")
ONE_SIDE_STANDS = Text("No enemy of {faction} stands. ", "{faction}의 상대가 모두 쓰러졌습니다. ")
NOBODY_LEFT = Text("The battle is over, with nobody left.", "전투 종료. 남은 사람이 없습니다.")
AT_ROW = Text("⚠ Row {row}: {problem}", "⚠ {row}행: {problem}")
GAP = Text(
    "⚠ Row {row} isn't complete, so the rows below it wait. Fill it in, or clear them.",
    "⚠ {row}행이 덜 채워져 그 아래 줄은 계산하지 않았습니다. 채우거나 아래 줄을 지워 주세요.",
)
FULL = Text("⚠ No rows are left. Go on in the quick tab.", "⚠ 남은 줄이 없습니다. 빠른 계산 탭에서 이어 가세요.")
DISPLACED = Text(
    "⚠ A row or column was inserted, deleted or moved on the {tab} tab. Undo that, or open a new copy.",
    "⚠ {tab} 탭의 행이나 열이 삽입, 삭제되거나 옮겨졌습니다. 실행을 취소하거나 새 사본을 열어 주세요.",
)
NOT_READY = Text("The battle can't be worked out yet.", "아직 전투를 계산할 수 없습니다.")
OUT = Text("out", "이탈")
LEAVES = Text("{name} is out of the battle.", "{name:이/가} 전투에서 빠집니다.")
ADJUSTED = Text("Adjusted: {name} {pool} {old} → {new}.", "조정: {name} {pool} {old} → {new}.")
ADJUST_NOTE = Text("adjusted", "조정")

# What can be wrong with a row: a few words for its own cell, and a sentence for the top.
NEXT = Text("◀ next", "◀ 다음 줄")
WAITS = Text("… waiting: see the top", "… 대기: 맨 위 참고")
UNKNOWN = Text("not listed", "목록에 없음")
NO_SUCH_FIGHTER = Text("'{name}' is not among the fighters.", "참가자 중에 '{name}' 이름이 없습니다.")
NO_SUCH_ACTION = Text(
    "Choose the action from the list. This tab can work out no other.",
    "행동을 목록에서 골라 주세요. 목록에 없는 행동은 이 탭에서 계산할 수 없습니다.",
)
OVER = Text("it is over", "전투 끝남")
IS_OVER = Text("The battle is over.", "전투가 이미 끝났습니다.")
NOT_DUE = Text("not due", "차례가 아님")
IS_NOT_DUE = Text("It is not {name}'s turn.", "{name}의 차례가 아닙니다.")
NOT_NOW = Text("not possible", "할 수 없음")
MUST_ANSWER = Text("{name} must answer the attack first.", "{name:은/는} 먼저 공격에 응답해야 합니다.")
NOT_ATTACKED = Text("There is no attack for {name} to answer.", "{name:이/가} 응답할 공격이 없습니다.")
IS_OUT = Text("{name} is down, and can't act.", "{name:은/는} 쓰러져 있어 행동할 수 없습니다.")
UNDER_WAY = Text("The attack under way comes first.", "진행 중인 공격이 먼저입니다.")
ONE_MINOR = Text("A turn has only one minor action.", "마이너 액션은 차례마다 한 번입니다.")
NOT_OWNED = Text("{name} doesn't have {skill}.", "{name:은/는} {skill:을/를} 쓸 수 없습니다.")
USED_UP = Text("{name} has no use of {skill} left.", "{name:은/는} {skill:을/를} 더 쓸 수 없습니다.")
NO_TARGET = Text("not possible", "고를 수 없음")
BAD_TARGET = Text("Choose the target from: {names}.", "대상은 다음 중에서 골라 주세요: {names}.")
NOBODY_TO_TARGET = Text("There is nobody to target.", "대상으로 삼을 수 있는 상대가 없습니다.")
TOO_MANY_TARGETS = Text(
    "The calculator follows at most {most} targets of one action.",
    "계산기는 한 행동의 대상을 {most}명까지만 처리합니다.",
)
TOO_MANY_BLOWS = Reason(
    "too_many",
    "The calculator follows at most {most} attacks on one fighter in a turn.",
    "계산기는 한 턴에 한 사람이 받는 공격을 {most}번까지만 처리합니다.",
)
UNREADABLE = Text("unreadable", "읽을 수 없음")
NOT_DICE = Text(
    "Type only the faces, with spaces between, and no modifier.", "수정치 없이 다이스 눈만 띄어 적어 주세요."
)
NOT_A_CHANGE = Text("Type the change like -10 or hp +5.", "-10이나 hp +5처럼 적어 주세요.")
TOO_MANY_DICE = Text("too many", "눈이 많음")
SPARE_DICE = Text(
    "There are too many dice. This takes {count}.", "다이스가 너무 많습니다. 필요한 눈은 {count}개입니다."
)
IMPOSSIBLE = Text("no such face", "나올 수 없는 눈")
IMPOSSIBLE_FACE = Text(
    "A face is impossible, or is another die's. Needed: {dice}.",
    "나올 수 없는 눈이거나 다른 다이스의 눈입니다. 필요한 다이스: {dice}.",
)
TOO_LARGE = Text("too large", "너무 큰 수")
IS_TOO_LARGE = Text("A number is too large for the calculator.", "계산기가 다루기에는 너무 큰 수가 나왔습니다.")
AWAITS_ACTION = Text("… choose the action", "… 행동을 고르세요")
AWAITS_TARGET = Text("… choose the target", "… 대상을 고르세요")
AWAITS_DICE = Text("… dice needed", "… 다이스 필요")
AWAITS_CHANGE = Text("… type the change", "… -10처럼 적으세요")

# What can be wrong with the roster or the skills.
ON_TAB = Text("⚠ {tab} tab, row {row}: {problem}", "⚠ {tab} 탭 {row}행: {problem}")
DECIMAL_NUMBER = Text(
    "{title} must be a number from {low} to {high}, with two decimal places at most.",
    "{title}에는 {low}부터 {high}까지의 수를 소수 둘째 자리까지 적어 주세요.",
)
WHOLE_NUMBER = Text(
    "{title}: type a whole number from {low} to {high}.", "{title}: {low}~{high} 사이의 정수를 적어 주세요."
)
FROM_THE_LIST = Text("{title}: choose from the list.", "{title}: 목록에서 골라 주세요.")
NEEDED = Text("{title}: fill this in.", "{title} 칸을 채워 주세요.")
NEEDED_FOR_SKILLS = Text("{title}: skills need this. Fill it in.", "스킬을 쓰려면 {title} 칸을 채워 주세요.")
REPEATED = Text("This name is taken. Change it.", "이미 쓰인 이름입니다. 바꿔 주세요.")
OVER_MAXIMUM = Text("{title} can't be over its maximum.", "{title:은/는} 최대치를 넘을 수 없습니다.")
ROLE_TAKEN = Text("Another in this {group} has the same part.", "같은 {group}에 같은 역할이 이미 있습니다.")
APART = Text("All of a {group} must be of one faction.", "같은 {group:은/는} 진영도 같아야 합니다.")
PARTS_A_BOND = Text("Partners marked '{bond}' can't be parted.", "{bond} 표시가 있는 짝은 갈라놓을 수 없습니다.")
JUST_TWO = Text("Mark exactly two people under '{title}'.", "'{title}'에는 두 사람만 O를 해 주세요.")
BAD_AMOUNT = Text(
    "Type the amount like 30 or 2d6+10, with at most {most} dice.",
    "수치는 30이나 2d6+10처럼 적어 주세요(다이스 {most}개까지).",
)
ONE_FACTION = Text(
    "Enter fighters of at least two factions on the roster tab.", "명단 탭에 서로 다른 진영의 참가자를 적어 주세요."
)
TWO_FACTIONS = Text(
    "⚠ A battle has just two factions. See the roster tab.", "⚠ 전투에는 두 진영만 참가합니다. 명단 탭을 확인해 주세요."
)
TOO_MANY_A_SIDE = Text(
    "⚠ A side can have at most {most}. Mark them under 'fights' on the roster tab.",
    "⚠ 한 진영은 {most}명까지 싸울 수 있습니다. 명단 탭의 '참가'에 O를 해 주세요.",
)
TOO_MANY = Text(
    "⚠ At most {most} can fight. Mark them under 'fights' on the roster tab.",
    "⚠ 참가자 수는 최대 {most}입니다. 명단 탭의 '참가'에 O를 해 주세요.",
)

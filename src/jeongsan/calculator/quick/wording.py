"""What the quick tab says."""

from jeongsan.wording import Term, Text

TITLE = Term("quick", "빠른 계산")
SIDES = (Text("attacker", "공격 측"), Text("defender", "방어 측"))
ATTACK, DEFENCE, DAMAGE = Term("attack", "공격"), Term("defence", "방어"), Term("damage", "피해")
ACTION = Term("action", "행동")
DICE, TO_ROLL = Text("dice", "다이스"), Text("to roll", "굴릴 다이스")
ATTACK_DICE, DEFENCE_DICE = Text("attack dice", "공격 다이스"), Text("defence dice", "방어 다이스")
LINES = Text("Lines to paste", "붙여 넣을 문장")
HIT, MISS, CRITICAL = Text("hit", "명중"), Text("miss", "빗나감"), Text("critical", "치명타")
BEFORE_CONDITIONS = Text("{what} before any conditions", "상태 적용 전 {what}")
NOTHING = Text("–", "–")
# The Korean of the names that several systems' formulas use.
LABELS = {"hp": "HP", "max_hp": "최대_HP", "hurt": "받는_피해", "healing": "회복량", "dealt": "최종_피해"}
LABELS |= dict.fromkeys(("hp_after", "hp_hurt"), "남은_HP")

HINT = Text(
    "Type in the yellow cells, as things stand when the blow lands. A blank means the grey value beside it, and "
    "← marks what is still needed. "
    "Whose turn it is, and whether the action is allowed, are not checked.",
    "노란 칸에 공격이 들어가는 순간의 값을 적으세요. 빈칸은 옆의 회색 값으로 계산하고, "
    "←는 채워야 할 칸입니다. "
    "누구 차례인지, 쓸 수 있는 행동인지는 따지지 않습니다.",
)
NAME_HELP = Text("It goes into the line to paste. It may be left blank.", "붙여 넣을 문장에 들어갑니다. 비워도 됩니다.")
PICK_HELP = Text(
    "Pick somebody to use the roster's numbers, or type any name.",
    "고르면 명단의 수치를 씁니다. 명단에 없는 이름을 적어도 됩니다.",
)
ACTION_HELP = Text("What they do.", "할 행동.")
HP_HELP = Text("Their HP now.", "지금의 HP.")
STACKS_HELP = Text("1 if it is in force, or its number of stacks.", "걸려 있으면 1, 중첩되었다면 그 수.")
DICE_HELP = Text("Each die's face, with spaces between.", "다이스의 눈을 하나씩 띄어 적습니다.")

# What is missing, and what is wrong.
OF_SIDE = Text("{side}'s {what}", "{side} {what}")
FILL_IN = Text("→ Fill in the {what}.", "→ {what} 칸을 채워 주세요.")
TYPE_DICE = Text("→ Type the {what}: ", "→ {what:을/를} 적어 주세요: ")
WHOLE_NUMBER = Text(
    "⚠ {what}: type a whole number from {low} to {high}.", "⚠ {what}: {low}~{high}의 정수로 적어 주세요."
)
DECIMAL_NUMBER = Text(
    "⚠ {what}: type a number from {low} to {high}, to two decimal places.",
    "⚠ {what}: {low}~{high}의 수를 소수 둘째 자리까지 적어 주세요.",
)
FROM_THE_LIST = Text("⚠ {what}: choose from the list.", "⚠ {what}: 목록에서 골라 주세요.")
OVER_THE_MAXIMUM = Text("⚠ The HP is over the maximum.", "⚠ HP가 최대 HP보다 큽니다.")
NOT_DICE = Text(
    "⚠ {what}: type only the faces, with spaces between and no + or -.",
    "⚠ {what}: +나 - 없이 눈만 띄어 적어 주세요.",
)
TOO_MANY_DICE = Text("⚠ {what}: too many. To roll: ", "⚠ {what}: 너무 많습니다. 굴릴 다이스: ")
IMPOSSIBLE_FACE = Text("⚠ {what}: wrong face or die. To roll: ", "⚠ {what}: 맞지 않는 눈입니다. 굴릴 다이스: ")
NO_DICE = Text("none", "없음")
TOO_LARGE = Text(
    "⚠ These numbers are too large to work out exactly here. Use the fight page.",
    "⚠ 수가 너무 커서 여기서는 정확히 계산할 수 없습니다. 전투 페이지를 써 주세요.",
)

# Why a number isn't shown.
NOT_FOLLOWED = Text(
    "A blank number here depends on a rule that this tab can't follow. Use the fight page, or ask the organisers.",
    "비어 있는 수치는 이 탭이 계산할 수 없는 규칙에 달려 있습니다. 전투 페이지를 쓰거나 총괄에게 물어보세요.",
)
HP_NOT_FOLLOWED = Text(
    "The HP left isn't shown, since other rules can change it at the same time. For that, use the fight page.",
    "다른 규칙이 함께 HP를 바꿀 수 있어 남은 HP는 보여 주지 않습니다. HP 정산은 전투 페이지를 쓰세요.",
)

# The rows below the form.
WORKING = Text("How it is worked out", "계산 과정")
PLUMBING = Text("Reading the cells, and writing the lines", "입력 읽기와 문장 만들기")
TOP, BOTTOM = Text("numerator", "분자"), Text("denominator", "분모")
TITLED = Text("{title}: {what}", "{title}: {what}")
FROM_0 = Text("{what} (its place in the list, from 0)", "{what} (목록의 순번, 0부터)")
PART = Text("{what} (part)", "{what} (일부)")
IF_SO = Text("{what} (if its test holds)", "{what} (조건이 맞을 때)")
OTHERWISE = Text("{what} (if not)", "{what} (아닐 때)")
IN_FORCE = Text("{what} (with {condition})", "{what} ({condition} 상태일 때)")
FROM_STACKS = Text("{what} (with {stacks} or more of {condition})", "{what} ({condition} {stacks}중첩부터)")
AS_TYPED = Text("{what} (as typed)", "{what} (입력)")
AS_USED = Text("{what} (or its grey value)", "{what} (비우면 회색 값)")
IN_WORDS = Text("{what} (in words)", "{what} (문장)")
CHECKED = Text("{what} (check)", "{what} (확인)")
PLACE = Text("{what} (place in the list)", "{what} (목록의 순번)")
SPELLINGS = Text("{what} (each spelling, and its place)", "{what} (표기와 순번)")
CHOSEN = Text("{what} (1 if chosen)", "{what} (골랐으면 1)")
IS_ROLLED = Text("{what} (1 if rolled)", "{what} (굴리면 1)")
DUE = Text("{what} (1 if needed)", "{what} (필요하면 1)")
COMPLETE = Text("{what} (1 if all are typed)", "{what} (다 적었으면 1)")
COUNT = Text("{what} (how many)", "{what} (개수)")
NTH = Text("{what} {number}", "{what} {number}")
FIRST_MISTAKE = Text("the first mistake so far", "지금까지의 첫 오류")
FIRST_MISSING = Text("the first gap so far", "지금까지의 첫 빈칸")
UNKNOWN = Text("a number that can't be worked out here", "여기서 계산할 수 없는 수")
MESSAGE = Text("a message", "안내 문구")

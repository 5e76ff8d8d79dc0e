"""What the battles of several systems do and say alike."""

from jeongsan.battle.combat import Action, NameOf, Rule, Say
from jeongsan.engine.schema import terms
from jeongsan.engine.telling import sayings
from jeongsan.wording import Text

TO_ANSWER = Text("{names} to answer.", "{names}의 방어 차례입니다.", key="battles.to_answer")
WON = Text("The battle is over: {faction} wins it.", "전투 종료. {faction}의 승리입니다.", key="battles.won")
NOBODY_LEFT = Text(
    "The battle is over, with nobody left.",
    "싸울 수 있는 사람이 남지 않아 전투가 끝났습니다.",
    key="battles.nobody_left",
)
DICE = Text("dice", "다이스", key="battles.dice")

# A row's own cell in the calculator.
ATTACK_NOTE, DEFENCE_NOTE = Text("attack {total}", "공격 {total}"), Text("defence {total}", "방어 {total}")
HEAL_NOTE, PASS_NOTE = Text("healing {total}", "회복 {total}"), Text("passes", "패스")

PASS = Action(key=terms.PASS, rules=(Rule(say=Say(sayings.PASSES, name=NameOf("fighter")), note=Say(PASS_NOTE)),))

"""Advice on what to write instead, when an organiser puts a rule in a natural way that isn't supported."""

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula import Formula
from jeongsan.formula.tree import Constant
from jeongsan.own_rules import words as own
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Complaint, Term, Text, spelling_index, squash

_INSTEAD = Text(
    "'{text}' is not an effect. {advice}", "'{text}' 효과는 없습니다. {advice}", key="custom.advice.instead"
)
_EFFECTS = {
    Term("cure", "정화", "cleanse", "dispel", "해제", "해독"): Text(
        "Write other, and in 'changes' target.Poison = 0.",
        "효과는 기타로 하고 '변화'에 대상.중독 = 0처럼 적어 주세요.",
        key="custom.advice.effects.cure",
    ),
    Term("revive", "부활", "소생"): Text(
        "Write other, in 'targets' ally, fallen, and in 'changes' target.hp = 10.",
        "효과는 기타로 하고 '대상'에 아군, 전투 불능, '변화'에 대상.HP = 10처럼 적어 주세요.",
        key="custom.advice.effects.revive",
    ),
    Term("equipment", "장비", "weapon", "armour", "armor", "무기", "방어구"): Text(
        "Leave an item's effect blank, and count it in the setting 'derived': power = strength + 2 * Sword.",
        "아이템의 효과는 비우고, '파생_능력치' 설정에 공격력 = 힘 + 2 * 장검처럼 적어 주세요.",
        key="custom.advice.effects.equipment",
    ),
    Term("passive", "패시브", "trigger", "trap", "함정"): Text(
        "Write what it does, such as damage or other, and in 'when' the moment at which it fires.",
        "효과에는 피해나 기타처럼 하는 일을 적고, 일어나는 시점은 '발동' 열에 적어 주세요.",
        key="custom.advice.effects.passive",
    ),
    Term("counter", "반격", "counterattack"): Text(
        "Write guard or dodge, and its damage in the column 'counter'.",
        "효과는 방어나 회피로 하고, 돌려줄 피해는 '반격' 열에 적어 주세요.",
        key="custom.advice.effects.counter",
    ),
}
_EFFECT_SPELLINGS = spelling_index(_EFFECTS)

_ON_THE_CONDITION = Text(
    " It belongs on the row of the condition that 'inflicts' names.",
    " '부여'에 적은 상태의 행에 적는 칸입니다.",
    key="custom.advice.on_the_condition",
)
_IN_FORMULAS = Text(
    " A condition changes stats in 'formulas' (strength - 2), and takes HP by its 'amount'.",
    " 상태의 능력치 변화는 '수식'에(힘 - 2), 턴마다 잃는 HP는 '수치'에 적습니다.",
    key="custom.advice.in_formulas",
)
_A_LOOKED_UP_WORD = Text(
    " In a formula, '{name}' is a number, and {word} is {number}. To tell it from other words with that number, "
    "add a lookup: special({column}): {table}.",
    " 수식에서 {name:은/는} 숫자이고 {word:은/는} {number}입니다. 숫자가 같은 다른 값과 구별하려면 환산표에 "
    "특수({column}): {table}처럼 한 줄을 더 적어 주세요.",
    key="custom.advice.a_looked_up_word",
)
_NO_MONEY = Text(
    " There is money only with the setting 'purse': personal or faction.",
    " 돈을 쓰려면 '화폐' 설정에 개인 또는 진영을 적어 주세요.",
    key="custom.advice.no_money",
)
_A_FACE = Text(
    "{number} by itself would always be critical. For a d20 that shows {number} or more, write roll = d20 in "
    "'formulas', use roll in place of that die, and write roll >= {number} here. "
    "For a chance of {number}%, write d100 <= {number}.",
    "숫자 {number}만 적으면 항상 치명타가 됩니다. d20의 눈이 {number} 이상일 때라면 '수식'에 눈 = d20을 적고 "
    "그 다이스 자리에 눈을 쓴 뒤, 여기에 눈 >= {number}처럼 적어 주세요. 확률 {number}%라면 d100 <= {number}입니다.",
    key="custom.advice.a_face",
)


class EffectKind(Choice):
    """Reads the `effect` column. An effect that people expect, but that is written another way, gets advice."""

    def read(self, text: str) -> Term:
        if effect := _EFFECT_SPELLINGS.get(squash(text)):
            raise Complaint(_INSTEAD(text=text, advice=_EFFECTS[effect]))
        return super().read(text)


def check_critical(test: Formula) -> None:
    """Refuses a bare number from 2 to 20, which likely means that face of a d20. A bare 1 means always."""
    if isinstance(test.tree, Constant) and 1 < test.tree.value <= 20:
        raise Complaint(_A_FACE(number=test.tree.value))


def for_column(column: Term, effect: Term) -> Text | None:
    """Advice on where a cell belongs, when its row's effect doesn't use that column."""
    if effect == words.CONDITION:
        return _IN_FORMULAS if column == own.CHANGES else None
    return _ON_THE_CONDITION if column in (words.DURATION, words.SKIPS, own.STACKS, own.TAGS) else None


def for_names(settings: TableRow, stats: Stats) -> dict[str, Text]:
    """Advice for names that people expect formulas to know: money without a purse, and a lookup's words."""
    advice: dict[str, Text] = {} if settings[words.PURSE] else dict.fromkeys(terms.MONEY.spellings, _NO_MONEY)
    for lookup in reversed([each for each in stats.lookups if each.name is not terms.CLASS]):
        for word, number in lookup.table.items():
            table = [f"{each}={int(each == word)}" for each in lookup.table]
            text = _A_LOOKED_UP_WORD(name=lookup.name, column=lookup.column, word=word, number=number, table=table)
            advice[word] = text
    return advice

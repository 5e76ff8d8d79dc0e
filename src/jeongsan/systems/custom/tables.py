"""The columns of the skills, items and map, and the verbs. A skills row is an action, a reaction or a condition."""

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import optional
from jeongsan.engine.schema.kinds import Field, Flag, FormulaText, Kind, Number, Word, Words
from jeongsan.engine.schema.verbs import Verb, organiser_verbs
from jeongsan.formula.grammar import tokens
from jeongsan.own_rules import columns
from jeongsan.own_rules import words as own
from jeongsan.parts.inventory import PRICE
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.advice import EffectKind
from jeongsan.wording import Complaint, Term, Text

_IN_SKILLS = (terms.SKILLS, terms.NAME)


def uses_as_a_number(text: str) -> int:
    """Read a `uses` cell as a number, or raise a `Complaint` with advice."""
    try:
        return int(fields.USES.kind.read(text))
    except Complaint as complaint:
        raise Complaint(fields.with_help(complaint.text, fields.USES)) from None


class _Uses(FormulaText):
    """A number or, if it has a name in it, a formula that is kept as typed."""

    def read(self, text: str) -> int | str:
        try:
            return uses_as_a_number(text)
        except Complaint:
            if not any(token.kind == "name" for token in tokens(text)):
                raise
        return text


def _column(key: Term, kind: Kind, en: str, ko: str, default: str = "") -> Field:
    return Field(key, kind, Text(en, ko), default)


# A formula's names depend on other cells, so formulas and messages are read as text here, and then by `checking`.
_SKILLS = (
    fields.NAME,
    Field(
        terms.EFFECT,
        EffectKind(*words.EFFECTS),
        Text(
            "An action (damage, heal, shield, cover, buff, debuff, flee, other), a reaction (guard, dodge) "
            "or a condition.",
            "행동(피해, 회복, 보호막, 엄호, 강화, 약화, 도주, 기타), 반응(방어, 회피) 또는 상태.",
        ),
        required=True,
    ),
    _column(
        words.FORMULAS,
        FormulaText(),
        "Named formulas, one on a line: roll = d20. For a condition, its changes: strength + 3.",
        "이름 붙인 수식을 한 줄에 하나씩: 눈 = d20. 상태라면 능력치 변화: 힘 + 3.",
    ),
    _column(
        words.SUCCESS,
        FormulaText(),
        "When it works: roll <= 70, or d20 + agility >= incoming. Blank is always.",
        "성공하는 조건: 눈 <= 70, d20 + 민첩 >= 공격값. 비우면 항상 성공.",
    ),
    _column(
        terms.AMOUNT,
        FormulaText(),
        "How much it strikes, heals, shields or blocks. For a condition, HP lost each turn.",
        "공격, 회복, 보호막, 방어의 양. 상태라면 턴마다 잃는 HP.",
    ),
    _column(
        words.CRITICAL, FormulaText(), "When an attack is critical: roll = 20.", "공격이 치명타가 되는 조건: 눈 = 20."
    ),
    _column(
        words.LIKE,
        Word(_IN_SKILLS),
        "A row above, whose formulas and messages are used where this one gives none.",
        "위쪽 행의 이름. 이 행에 적지 않은 수식과 메시지를 그 행에서 가져옵니다.",
    ),
    _column(
        terms.OWNER,
        Words(fields.IN_ROSTER, fields.IN_FACTIONS),
        "The characters, factions or classes that have it. Blank is anyone.",
        "쓸 수 있는 캐릭터, 진영 또는 직업. 비우면 누구나.",
    ),
    fields.AREA,
    _column(words.SELF, Flag(), "It can only be used on oneself.", "자신에게만 씁니다.", "no"),
    _column(terms.COST, Number(), "Paid from the second pool, even if it fails.", "자원 소모. 실패해도 듭니다.", "0"),
    columns.COOLDOWN._replace(fixed=False),
    Field(
        terms.USES,
        _Uses(),
        Text(
            "For each character and battle: a number or a formula. Blank is unlimited.",
            "전투당 횟수. 숫자 또는 수식. 비우면 무제한.",
        ),
    ),
    _column(
        words.REACTIONS,
        Words(),
        "The reactions that may answer this attack, or none. Blank is all.",
        "이 공격에 쓸 수 있는 반응, 또는 없음. 비우면 전부.",
    ),
    _column(
        words.COUNTER,
        FormulaText(),
        "The damage that a successful reaction does to the attacker.",
        "반응이 성공하면 공격자에게 돌려주는 피해.",
    ),
    _column(words.INFLICTS, Words(_IN_SKILLS), "The conditions that it gives its target.", "대상에게 거는 상태."),
    _column(
        words.INFLICTS_IF,
        FormulaText(),
        "When it gives them: d100 <= 30. Blank is whenever it lands.",
        "상태를 거는 조건: d100 <= 30. 비우면 적중할 때마다.",
    ),
    columns.DURATION,
    columns.SKIPS,
    _column(
        words.ON_SUCCESS,
        Word(),
        "Your message: {{actor}} hits {{target}} for {{damage}}! A condition's is said each turn.",
        "메시지: {{캐릭터}}가 {{대상}}을 베었다! 조사는 알맞게 바뀝니다. 상태라면 턴마다 나옵니다.",
    ),
    _column(words.ON_FAILURE, Word(), "Your message when it fails.", "실패했을 때의 메시지."),
    _column(words.ON_CRITICAL, Word(), "Your message for a critical hit.", "치명타일 때의 메시지."),
    *columns.COLUMNS,
    columns.USABLE,
    optional(
        own.SHARES,
        Word(),
        "Another row's name, or any word. Rows with the same one share their cooldown, uses and daily limit.",
        "다른 행의 이름이나 아무 낱말. 같은 말을 적은 행끼리 쿨타임, 횟수, 하루_횟수를 함께 셉니다.",
    ),
    optional(
        words.POINTS,
        Number(0, 1000),
        "What it takes of the turn's points. 0 is a free action.",
        "그 턴의 행동력에서 드는 양. 0이면 턴을 쓰지 않습니다.",
        "1",
    ),
    optional(
        words.LANDS,
        Number(1, 99),
        "It is announced now, and lands as the round ends: 1 first, then 2. Blank is at once.",
        "적으면 예고만 하고 라운드가 끝날 때 1, 2 순서로 정산합니다. 비우면 즉시.",
    ),
    *(field for field in columns.CONDITION_COLUMNS if field.key in (own.STACKS, own.TAGS)),
    columns.SECRET,
)

SKILLS = tuple(field._replace(optional=not field.required and field.key != terms.AMOUNT) for field in _SKILLS)

_OF_CONDITIONS = (words.DURATION, words.SKIPS, own.STACKS, own.TAGS)
ITEMS = (
    fields.NAME,
    Field(
        terms.EFFECT,
        EffectKind(*(effect for effect in words.EFFECTS if effect != words.CONDITION)),
        Text(
            "What using one does, as for a skill. Blank can only be carried.", "스킬과 같습니다. 비우면 소지만 합니다."
        ),
    ),
    PRICE,
    *(field for field in SKILLS[2:] if field.key not in _OF_CONDITIONS),
)
MAP = (
    fields.ZONE,
    fields.ROW,
    fields.COL,
    fields.LINKS,
    _column(
        terms.KIND,
        Word(),
        'A word of your own, for rules to ask: zone.kind = "forest".',
        '규칙에서 쓸 종류: 구역.종류 = "숲".',
    ),
)

_EVERY_ACTION = {words.FORMULAS, words.SUCCESS, words.LIKE, terms.OWNER, terms.COST, words.COOLDOWN, terms.USES}
_EVERY_ACTION |= {
    words.ON_SUCCESS,
    words.ON_FAILURE,
    own.REQUIRES,
    own.CHANGES,
    own.DAILY,
    own.SHARES,
    PRICE.key,
    terms.SECRET,
}
_ON_A_TURN = _EVERY_ACTION | {own.WHEN, words.POINTS, words.LANDS}
_AIMED = _ON_A_TURN | {terms.AREA, words.INFLICTS, words.INFLICTS_IF, own.TARGETS, own.PREFERS, own.TARGET_WEIGHT}
_ANYWHERE = _AIMED | {words.USABLE}
# The columns that mean something for each effect. Anything in another is a mistake, and is never just ignored.
USED_BY: dict[Term | None, set[Term]] = {
    terms.DAMAGE: _ANYWHERE | {terms.AMOUNT, words.CRITICAL, words.REACTIONS, words.ON_CRITICAL},
    terms.HEAL: _ANYWHERE | {terms.AMOUNT, words.SELF},
    words.SHIELD: _AIMED | {terms.AMOUNT, words.SELF},
    words.COVER: _AIMED,
    words.BUFF: _ANYWHERE | {words.SELF},
    words.DEBUFF: _ANYWHERE,
    terms.FLEE: _ON_A_TURN | {terms.AREA},
    terms.GUARD: _EVERY_ACTION | {terms.AMOUNT, words.COUNTER},
    words.DODGE: _EVERY_ACTION | {words.COUNTER},
    words.CONDITION: {words.FORMULAS, terms.AMOUNT, words.ON_SUCCESS, terms.SECRET, *_OF_CONDITIONS},
    words.OTHER: _ANYWHERE | {terms.AMOUNT, words.SELF},
    None: {PRICE.key, terms.SECRET},
}
NOT_FOR_TRIGGERS = (words.USABLE, words.POINTS, words.LANDS, words.REACTIONS)
# The column that each effect can't do without.
NEEDED_BY = dict.fromkeys((terms.DAMAGE, terms.HEAL, words.SHIELD), terms.AMOUNT) | {
    words.BUFF: words.INFLICTS,
    words.DEBUFF: words.INFLICTS,
    words.CONDITION: words.DURATION,
}

VERBS = (
    Verb(
        terms.ATTACK,
        Text(
            "The plain attack: the first damage row of the skills that the actor can use. Any action's name works too.",
            "기본 공격: 스킬 표에서 쓸 수 있는 첫 번째 피해 행. 다른 행동은 그 이름을 적습니다.",
        ),
        rolls=True,
        aim="fighter",
        runner=True,
    ),
    Verb(
        terms.DEFEND,
        Text(
            "The plain defence: the first reaction that the actor can use. Any reaction's name works too.",
            "기본 방어: 쓸 수 있는 첫 번째 반응. 다른 반응은 그 이름을 적습니다.",
        ),
        rolls=True,
        runner=True,
    ),
    Verb(
        terms.PASS,
        Text("Gives up the turn, or takes an attack unanswered.", "턴을 넘기거나, 반응 없이 공격을 맞습니다."),
        takes=(),
        runner=True,
    ),
    *organiser_verbs(terms.BATTLE),
)

"""The custom system's settings, and the named formulas (`STEPS`) that every custom game shares."""

import re
from collections.abc import Sequence
from functools import partial

from jeongsan.engine.reading.own_formulas import read_formula
from jeongsan.engine.reading.own_messages import read_message
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.fields import optional
from jeongsan.engine.schema.kinds import AsTyped, Choice, Field, Flag, FormulaText, Kind, Number, split_list
from jeongsan.engine.schema.orders import ORDER_BY_WORD
from jeongsan.formula import Formula
from jeongsan.formula.grammar import quoted_words
from jeongsan.formula.word_table import WordTable
from jeongsan.systems.custom import declarations
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Complaint, Language, Term, Text, say

STEPS = {
    # `begun` and `finished` count a fighter's own turns.
    "in_force": "finished < until and since <= begun",
    "since_after": "if(in_force, since, begun + delayed)",
    "until_after": "max(until, begun + duration)",
    "ready_after": "begun + cooldown + 1",
    "hp_ticked": "clamp(hp - tick, 0, max_hp)",
    "pool_regained": "min(most, left + regain)",
    # `answered` is whether a reaction succeeded, and `rolled_damage` what the setting `damage` gives.
    "dodged": "answered and dodges",
    "blocked": "if(answered, max(0, answer_amount), 0)",
    "dealt": "if(hits and not dodged, max(0, floor(rolled_damage)), 0)",
    "absorbed": "min(shield, hurt)",
    "shield_left": "shield - absorbed",
    "hp_hurt": "max(0, hp - hurt + absorbed)",
    "hp_healed": "min(max_hp, hp + floor(amount))",
    "shield_raised": "floor(if(shields_add, shield + amount, max(shield, amount)))",
}
FALL_FIELDS, VICTORY_FIELDS = (terms.NAME, terms.FACTION), (terms.FACTION,)

_HOURS = re.compile(r"([0-9]{1,4}) ?(?:시간|hours?|h)(?: ?([0-9]{1,2}) ?(?:분|minutes?|min))?", re.IGNORECASE)
_MOST_MINUTES = 30 * 24 * 60

_EACH_ONCE = Text("List each of these once: {effects}.", "다음을 한 번씩 모두 적어 주세요: {effects}.")


class _Derived(FormulaText):
    """Checks the list of derived stats, and keeps it as typed."""

    def read(self, text: str) -> str:
        declarations.read_named(text)
        return text


class _OwnFormula(Kind):
    """A formula that uses the organiser's stats. `checking` finds its range, since conditions can change the stats'."""

    def __init__(self, names: Sequence[Term], dice: bool = False) -> None:
        self.names, self.dice = names, dice

    def read(self, text: str) -> Formula | int:
        return read_formula(text, self.names, self.dice, _classes_in(text))

    def write(self, value: Formula | int, language: Language) -> str | int:
        return value.spelt(language) if isinstance(value, Formula) else value


class _Maximum(_OwnFormula):
    """A pool's default maximum: a number or a formula."""

    def read(self, text: str) -> Formula | int:
        return Number(1).read(text) if is_number(text) else super().read(text)


class _Damage(_OwnFormula):
    """The setting `damage`. Most hits are unblocked and not critical, so its working leaves out `- 0` and `× 1`."""

    def read(self, text: str) -> Formula:
        return read_formula(text, self.names, words=_classes_in(text)).with_brief_working()


class _Minutes(Number):
    """A number of minutes, which may also be typed in hours: `90`, `1 hour`."""

    def __init__(self) -> None:
        super().__init__(0, _MOST_MINUTES, fields.MINUTE_UNITS)

    def read(self, text: str) -> int:
        if hours := _HOURS.fullmatch(text):
            return super().read(str(int(hours[1]) * 60 + int(hours[2] or 0)))
        return super().read(text)


class _Order(Kind):
    """The order of the effects in a round that is settled together."""

    def read(self, text: str) -> tuple[Term, ...]:
        order = tuple(map(Choice(*words.HEALING_FIRST).read, split_list(text)))
        if sorted(order) != sorted(words.HEALING_FIRST):
            raise Complaint(_EACH_ONCE(effects=words.HEALING_FIRST))
        return order


def _classes_in(text: str) -> WordTable | None:
    """A setting is read before the roster, so any quoted word is taken for a class. `checking` confirms it."""
    return WordTable(quoted) if (quoted := quoted_words(text)) else None


def is_number(text: str) -> bool:
    return text.replace(",", "").isdecimal()


def _fixed(key: Term, kind: Kind, default: str, en: str, ko: str) -> Field:
    """A setting that `adjust` can't change."""
    return Field(key, kind, Text(en, ko), default, "assumed" if default else None, fixed=True)


def _orders_help(language: Language) -> str:
    return " ".join(f"{word.say(language)}: {say(order.help, language)}." for word, order in ORDER_BY_WORD.items())


def settings_for(stats: Stats) -> tuple[Field, ...]:
    """The settings of a game with these stats, which some of the settings' formulas may use."""
    of_class = [terms.CLASS] if stats.class_is_free else []
    names, basics = [*stats.names(), *of_class], [*stats.basic_ranges(), *of_class]
    exchange = [words.INCOMING, words.BLOCKED, words.IS_CRITICAL, *names, *map(words.of_target, names)]
    return (
        _fixed(
            words.STATS,
            AsTyped(declarations.read_stats),
            "",
            "Your stats, with commas between: strength, luck 1~10 (a range is optional). To add one, name it here and "
            "type the same name in the first empty header of the roster.",
            "능력치를 쉼표로 구분해 적습니다: 힘, 행운 1~10(범위는 생략 가능). 추가하려면 여기에 이름을 적고, "
            "명단의 빈 머리글 칸에도 같은 이름을 적으세요.",
        ),
        _fixed(
            words.LOOKUPS,
            AsTyped(declarations.read_lookups),
            "",
            "Words to numbers, one table on a line. grade: S=5, A=3 reads a roster column called grade. "
            "bonus(strength): 0=0, 10=1 goes by a number.",
            "값을 숫자로 바꾸는 표를 한 줄에 하나씩. 등급: S=5, A=3은 명단의 등급 열을 읽고, "
            "보정(힘): 0=0, 10=1은 숫자 구간을 따릅니다.",
        ),
        _fixed(
            words.DERIVED,
            _Derived(),
            "",
            "Stats worked out from others, one on a line: power = strength * 2 + grade.",
            "다른 능력치로 계산하는 능력치를 한 줄에 하나씩: 공격력 = 힘 * 2 + 등급.",
        ),
        _fixed(
            terms.DEFAULT_HP,
            _Maximum(basics),
            "100",
            "Maximum HP where the roster gives none: a number, or a formula such as 50 + vigour * 10.",
            "명단에 없을 때의 최대 HP. 숫자 또는 50 + 체격 * 10 같은 수식.",
        ),
        _fixed(
            words.POOL,
            AsTyped(declarations.read_pool),
            "",
            "The name of a second pool, such as MP, from which costs are paid.",
            "스킬의 소모를 치르는 두 번째 자원의 이름(예: MP).",
        ),
        _fixed(
            words.DEFAULT_POOL,
            _Maximum(basics),
            "100",
            "The second pool's maximum where the roster gives none: a number or a formula.",
            "명단에 없을 때의 자원 최대치. 숫자 또는 수식.",
        ),
        fields.number(
            words.REGAIN,
            0,
            "assumed",
            "What the second pool regains as a fighter's turn begins.",
            "자기 턴이 시작될 때 회복하는 자원.",
        ),
        _fixed(words.TURNS, Choice(*ORDER_BY_WORD), "alternate", _orders_help("en"), _orders_help("ko")),
        optional(
            words.TEAM_TURNS,
            Choice(*ORDER_BY_WORD),
            "The turns of a battle that begins with more than two fighters. Blank is the same as turns.",
            "셋 이상으로 시작하는 전투의 턴 방식. 비우면 턴_방식과 같습니다.",
        )._replace(fixed=False),
        _fixed(
            words.SPEED,
            _OwnFormula(names, dice=True),
            "",
            "For turns by speed: a stat or a formula. Any dice are rolled once, in the battle row.",
            "속도순일 때의 기준 능력치나 수식. 다이스가 있으면 전투 행에서 한 번 굴립니다.",
        ),
        optional(
            words.SPEED_TIES,
            _OwnFormula(names, dice=True),
            "Among those of equal speed, the highest goes first: luck, or d100. Dice are rolled again while they tie.",
            "속도가 같을 때 이 값이 큰 쪽이 먼저입니다: 행운, d100. 다이스는 순서가 정해질 때까지 다시 굴립니다.",
        ),
        _fixed(
            words.ORDER,
            _Order(),
            ", ".join(words.HEALING_FIRST),
            "For turns together: the order in which effects are settled. Flight is always last.",
            "동시 정산에서 효과를 처리하는 순서. 도주는 항상 마지막입니다.",
        ),
        Field(
            words.DAMAGE,
            _Damage(exchange),
            Text(
                "What a hit does, never below 0. incoming is the attack's amount and blocked the guard's. "
                "It may use stats and target.stats.",
                "적중했을 때의 피해(0 미만이면 0). 공격값은 공격의 수치, 방어값은 방어의 수치입니다. "
                "능력치와 대상.능력치도 쓸 수 있습니다.",
            ),
            "(incoming - blocked) * if(is_critical, 2, 1)",
            "assumed",
        ),
        Field(
            words.SHIELDS_ADD,
            Flag(),
            Text("Shields add up. If not, the larger is kept.", "보호막을 합산합니다. X이면 큰 쪽만 남습니다."),
            "yes",
            "assumed",
        ),
        Field(
            words.ON_FALL,
            AsTyped(partial(read_message, names=FALL_FIELDS)),
            Text("Your message when someone falls: {{name}} is out!", "쓰러질 때의 메시지: {{이름}}이 쓰러졌다!"),
        ),
        Field(
            words.ON_VICTORY,
            AsTyped(partial(read_message, names=VICTORY_FIELDS)),
            Text(
                "Your message when a battle is won: {{faction}} wins!", "전투에서 이길 때의 메시지: {{진영}}이 이겼다!"
            ),
        ),
        optional(
            words.POINTS_PER_TURN,
            _OwnFormula(names),
            "The points that a turn's actions share, if not 1. With it, one message may chain several commands.",
            "한 턴에 쓸 수 있는 행동력(기본 1). 적으면 한 메시지에 명령을 여러 개 이어 쓸 수 있습니다.",
        ),
        optional(
            words.OUT_IF,
            FormulaText(),
            "A fighter is also out of the battle when this holds: hp <= max_hp * 20%.",
            "HP가 남아 있어도 전투에서 빠지는 조건: HP <= 최대_HP * 20%.",
        ),
        optional(
            words.WINS_IF,
            FormulaText(),
            "A faction also wins the battle when this holds for one of its fighters: faction.flags >= 3.",
            "한 명이라도 채우면 그 진영이 전투에서 이기는 조건: 진영.깃발 >= 3.",
        ),
        optional(
            words.BATTLE_MINUTES,
            _Minutes(),
            "A battle that has lasted this many minutes is decided. Blank is no limit.",
            "전투가 이 시간(분)만큼 이어지면 판정으로 끝냅니다. 비우면 제한이 없습니다.",
        )._replace(fixed=False),
        optional(
            words.BATTLE_ROUNDS,
            Number(0, units=("턴", "라운드", "round", "rounds")),
            "A battle that has lasted this many rounds is decided. Blank is no limit.",
            "전투가 이 턴 수만큼 이어지면 판정으로 끝냅니다. 비우면 제한이 없습니다.",
        )._replace(fixed=False),
        optional(
            words.DECIDED_BY,
            _OwnFormula(names),
            "At a battle's limit, the faction whose fighters have the most of this in all wins: hp, or hp / max_hp.",
            "제한에 이른 전투는 남은 인원의 이 값을 더해 큰 진영이 이깁니다: HP, HP / 최대_HP.",
            "hp",
        ),
        optional(
            words.HP_BANDS,
            AsTyped(declarations.read_bands),
            "A sentence for each band of HP, from its least, one on a line. 70: Only scratched.",
            "HP 구간마다 붙는 묘사를 한 줄에 하나씩, 구간의 최솟값과 함께. 70: 긁힌 상처뿐이다.",
        ),
    )

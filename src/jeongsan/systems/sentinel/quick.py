"""The calculator's quick tab: one pair's normal attack on another."""

from collections.abc import Iterator

from jeongsan.calculator import Calculator
from jeongsan.calculator.quick import DEFENDER, SIDES, QuickTab, wording
from jeongsan.calculator.quick.declared import HP, QuickExchange
from jeongsan.calculator.quick.inputs import Fighter
from jeongsan.calculator.quick.sums import Given
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Field, Flag
from jeongsan.formula.working import absence_of
from jeongsan.systems.sentinel import settings, tables
from jeongsan.systems.sentinel.combat import ATTACK, DEFEND
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.wording import Term, Text

_ACTIVE, _OUT = Term("active", "정상"), Term("out", "없음", "none", "down", "쓰러짐", "의식 불명")
_SENTINEL = Field(
    tables.SENTINEL,
    Choice(_OUT, _ACTIVE, tables.RAMPAGE),
    Text("Choose 'out' if they are absent, down or unconscious.", "없거나 쓰러졌거나 의식 불명이면 '없음'."),
    _ACTIVE,
)
_GUIDE = Field(
    Term("guide", "가이드"),
    Choice(_OUT, tables.SUPPORT, tables.SEARCH),
    Text("Their kind, or 'out' if they are absent or down.", "가이드의 계열. 없거나 쓰러졌으면 '없음'."),
)
_GRADES = Choice(*tables.GRADES)
_SENTINEL_GRADE = Field(Term("sentinel_grade", "센티넬_등급"), _GRADES, Text("From F to SS.", "F부터 SS까지."))
_GUIDE_GRADE = _SENTINEL_GRADE._replace(key=Term("guide_grade", "가이드_등급"))
_IMPRINTED = Field(tables.IMPRINTED, Flag(), Text("Whether the pair is imprinted.", "각인한 페어인지."), "no")
_HP = {"sentinel": Term("sentinel HP", "센티넬 HP"), "guide": Term("guide HP", "가이드 HP")}
_LABELS = {
    "stands": "참전",
    "sentinel_stands": "센티넬_참전",
    "guide_stands": "가이드_참전",
    "guide_rolls": "가이드가_굴림",
    "bonded": "각인",
    "rampaging": "폭주",
    "support": "보조계",
    "strike": "이번_공격",
    **{absence_of(each.key): f"{each.key.ko}_없음" for each in settings.ROLL},
}
_NOBODY = Text("⚠ {side}: somebody must be standing.", "⚠ {side}: 싸울 수 있는 사람이 한 명은 있어야 합니다.")


def quick_tab(book: Calculator) -> QuickTab:
    tab = QuickTab(book, list(_pairs(book)), _LABELS)
    pairs = [_ask_pair(tab, side) for side in SIDES]
    exchange = QuickExchange(tab, ATTACK, DEFEND, pairs)
    left = []
    for role, label in _HP.items() if exchange.knows_hp else ():
        hp, hurt = tab.ask(DEFENDER, HP._replace(key=label)), exchange.landing["hurt"]
        member = tab.sums(label).let(hp=hp, max_hp=hp, hurt=hurt, healing=0, stands=pairs[DEFENDER][f"{role}_stands"])
        left.append(tab.hp_left(hp, member["hp_after"], label))
    exchange.finish("hurt", *left)
    return tab


def _ask_pair(tab: QuickTab, side: int) -> dict[str, Given]:
    """The named formulas that the engine reads from a pair's members."""
    pair = tab.sums(wording.SIDES[side]).let(sentinel_stands="sentinel > 0", guide_stands="guide > 0")
    pair.let(sentinel=tab.ask(side, _SENTINEL), rampaging="sentinel = 2", support="guide = 1")
    pair.let(sentinel_grade=tab.ask(side, _SENTINEL_GRADE, when=pair["sentinel_stands"].top))
    pair.let(guide=tab.ask(side, _GUIDE))
    pair.let(guide_grade=tab.ask(side, _GUIDE_GRADE, when=pair["guide_stands"].top), bonded=tab.ask(side, _IMPRINTED))
    tab.refuse(pair.row(pair.label("stands"), "sentinel + guide = 0").top, _NOBODY(side=wording.SIDES[side]))
    return {name: pair[name] for name in pair.given if name not in ("sentinel", "guide")}


def _pairs(book: Calculator) -> Iterator[Fighter]:
    """The runners' pairs, as they are before the first row."""
    game, listed = book.whole_campaign.system.start(book.whole_campaign), {r[terms.NAME] for r in book.campaign.roster}
    assert isinstance(game, Sentinel)
    for pair in game.pairs.values():
        sentinel, guide = pair.sentinel, pair.guide
        if all(member.name in listed for member in pair.members):
            yield {
                terms.NAME: pair.name,
                terms.ALIASES: tuple(member.name for member in pair.members),
                _SENTINEL.key: (tables.RAMPAGE if sentinel.rampage_left else _ACTIVE)
                if sentinel and sentinel.standing
                else _OUT,
                _SENTINEL_GRADE.key: sentinel and sentinel.grade,
                _GUIDE.key: guide.role if guide and guide.standing else _OUT,
                _GUIDE_GRADE.key: guide and guide.grade,
                _IMPRINTED.key: any(member.imprinted for member in pair.members),
            }

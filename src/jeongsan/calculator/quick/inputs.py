"""The quick tab's yellow cells, and how what is typed in them becomes a number."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from jeongsan.calculator.battle.expressions import key_of
from jeongsan.calculator.battle.table import MOST_WITH_DECIMALS, NO_AND_YES
from jeongsan.calculator.quick import wording
from jeongsan.calculator.quick.cells import RowGroup, TabCell, TabCells
from jeongsan.engine.schema.kinds import Choice, DecimalNumber, Flag, Kind, Number
from jeongsan.formula.ratios import Ratio
from jeongsan.wording import Language, Term, Text, say

Fighter = Mapping[str, object]  # a name, perhaps aliases, and a value for some of the inputs
ATTACKER, DEFENDER = SIDES = (0, 1)
MOST_LISTED = 999  # so that a place in a list has three digits


@dataclass(eq=False)
class Input:
    """A yellow cell. With no `side` it is for dice, and has a row to itself."""

    key: str
    label: Term | Text
    side: int | None
    tip: Text
    cell: str  # the token of the yellow cell
    typed: str  # its text
    used: str  # that or, if it is blank, its grey value
    value: str = ""
    options: str = ""  # the range of its dropdown
    when: str = ""  # a test of whether it can matter at all
    mistakes: list[tuple[str, str]] = field(default_factory=list)  # each a test and the text to show
    missing: tuple[str, str] | None = None  # likewise, where more than a blank counts as missing
    beside: str = ""  # what its grey cell says, if not its grey value

    @property
    def title(self) -> Term | Text:
        return self.label if self.side is None else wording.OF_SIDE(side=wording.SIDES[self.side], what=self.label)


def new_input(cells: TabCells, key: str, label: Term | Text, side: int | None, tip: Text, blank: str = "") -> Input:
    """`blank` is a formula for the text that stands in when nothing is typed."""
    made = Input(key, label, side, tip, cells.add(TabCell(None)), "", "")
    made.typed = made.used = cells.plumbing(wording.AS_TYPED(what=made.title), f'IFERROR(TRIM({made.cell}),"?")')
    if blank:
        made.used = cells.plumbing(wording.AS_USED(what=made.title), f'IF({made.typed}="",{blank},{made.typed})')
    return made


def written(kind: Kind, value: object, language: Language) -> str:
    """A value as a runner would type it."""
    return "" if value is None else str(kind.write(value, language))


def read(cells: TabCells, made: Input, kind: Kind) -> Ratio:
    """An input's number. A choice is its place from 0."""
    if isinstance(kind, Number):
        value, mistake = _number(cells, made, kind)
    else:
        options = NO_AND_YES if isinstance(kind, Flag) else kind.options if isinstance(kind, Choice) else ()
        made.options = cells.column(say(each, cells.language) for each in options)
        place = place_among(cells, made, [each.spellings for each in options])
        value = Ratio(cells.step(wording.FROM_0(what=made.title), f'IF({place}>0,{place}-1,"")', (), RowGroup.GIVEN))
        mistake = wording.FROM_THE_LIST(what=made.title)
    made.value = value.top
    made.mistakes.append((f'AND({made.used}<>"",{made.value}="")', cells.words(mistake)))
    return value


def _number(cells: TabCells, made: Input, kind: Number) -> tuple[Ratio, Text]:
    scale, low, high = kind.SCALE if isinstance(kind, DecimalNumber) else 1, kind.low, kind.high
    if scale > 1:
        low, high = max(low, -MOST_WITH_DECIMALS), min(high, MOST_WITH_DECIMALS)
    text = made.used
    if "%" in kind.units:
        text = cells.plumbing(made.title, f'IF(RIGHT({text},1)="%",LEFT({text},LEN({text})-1),{text})')
    if low < 0:
        text = cells.plumbing(made.title, f'IF(LEFT({text},1)="+",MID({text},2,99),{text})')
    number = f"ROUND(VALUE({text})*{scale},0)/{scale}" if scale > 1 else f"INT(VALUE({text}))"
    nearest = cells.plumbing(wording.CHECKED(what=made.title), f'IFERROR(MIN(MAX({number},{low}),{high}),"")')
    top = f"ROUND({nearest}*{scale},0)" if scale > 1 else nearest
    value = Ratio(f'IF({nearest}&""={text},{top},"")', str(scale))
    mistake = wording.DECIMAL_NUMBER if scale > 1 else wording.WHOLE_NUMBER
    said = mistake(what=made.title, low=f"{low:,}", high=f"{high:,}")
    return cells.fraction(made.title, value, [nearest], RowGroup.GIVEN), said


def place_among(cells: TabCells, made: Input, spellings: Sequence[Iterable[str]]) -> str:
    """The cell of the place, from 1, of the entry that an input names, or 0. MATCH would take * and ? as wildcards."""
    places: dict[str, int] = {}
    for first_only in (True, False):  # a name comes before another's alias
        for place, names in enumerate(spellings[:MOST_LISTED], 1):
            for name in list(names)[: 1 if first_only else None]:
                places.setdefault(name.replace(" ", "").lower(), place)
    listed = "".join(f"⟨{name}⟩{place:03}" for name, place in places.items())
    names = cells.put(RowGroup.PLUMBING, wording.SPELLINGS(what=made.label), listed)
    key = cells.plumbing(wording.PART(what=made.title), f'"⟨"&{key_of(made.used)}&"⟩"')
    found = f"IFERROR(VALUE(MID({names},FIND({key},{names})+LEN({key}),3)),0)"
    return cells.plumbing(wording.PLACE(what=made.title), found)

"""The `js_custom_` functions: the campaign's formulas one at a time, for people who build their own sheets."""

from collections.abc import Mapping
from math import floor

from jeongsan.engine.play.dice import WRONG_COUNT, check_faces, notation, read_dice
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.play.system import Arguments, Calculation
from jeongsan.engine.reading.own_formulas import read_named_formula
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import DecimalNumber, Field, Flag, Kind, Number, Word, split_list
from jeongsan.formula import Formula
from jeongsan.formula.arithmetic import Exact
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.declarations import lines_of, read_named, split_named
from jeongsan.systems.custom.landing import landing_of, shown_to_damage
from jeongsan.systems.custom.procedure import Evaluation, NamedNumbers, Procedure, range_of
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Complaint, Term, Text, digits, spelling_index, squash, suggestion

_NOT_STATS = Text("Write '{text}' like strength=5, grade=A.", "'{text}' 부분을 힘=5, 등급=A처럼 적어 주세요.")
_NOT_A_STAT = Text("'{name}' is not a stat in the settings.{hint}", "설정에 '{name}' 능력치가 없습니다.{hint}")
_NOT_GIVEN = Text("Give {name} too, as in {name}=5.", "{name} 값도 {name}=5처럼 적어 주세요.")
_RESULT = Term("=")


class _TypedStats(dict[str, Exact]):
    """A character's numbers, read from text like `strength=5, grade=A`."""

    def __init__(self, stats: Stats, text: str | None) -> None:
        super().__init__()
        self.stats, self.names = stats, stats.names()
        self.derived = {each.name: each.as_formula() for each in stats.scales} | stats.derived
        columns = {str(field.key): field for field in stats.columns()}
        known = spelling_index([*stats.state_ranges(), *stats.typed])
        for item in split_list((text or "").replace(";", ",")):
            if not (parts := split_named(item)):
                raise Complaint(_NOT_STATS(text=item[:60]))
            if (name := known.get(squash(parts[0]))) is None:
                raise Complaint(_NOT_A_STAT(name=parts[0], hint=suggestion(parts[0], known.values())))
            value = (columns[name].kind if name in columns else Number(1)).read(parts[1])
            lookups = {str(each.name): each.table.get(value, 0) for each in stats.lookups if each.column == name}
            self.update(lookups or {name: value})

    def numbers(self, wanted: list[str]) -> NamedNumbers:
        """The typed numbers, and the derived stats that are `wanted`. A missing stat is a complaint, never a 0."""
        formulas: dict[Term, Formula] = {}
        for name in wanted:  # the list grows as each derived stat adds what it needs
            if name in self.derived and name not in formulas:
                formulas[Term(name)] = formula = read_named_formula(self.derived[Term(name)], self.names)
                wanted += formula.names
            elif name not in self and name not in formulas:
                raise Complaint(_NOT_GIVEN(name=next(each for each in self.names if each == name)))
        return _work_out(Procedure(formulas), dict(self), [])


def _work_out(procedure: Procedure, numbers: NamedNumbers, faces: list[int]) -> NamedNumbers:
    """`Procedure.work_out`, for formulas that haven't been checked: dividing by zero is a complaint."""
    try:
        return procedure.work_out(numbers, faces).numbers
    except ZeroDivisionError:
        for name in procedure.order:
            _check_divisors(procedure.formulas[name], numbers)
        raise


def _check_divisors(formula: Formula, numbers: NamedNumbers) -> None:
    """Complains, pointing at the divisor, if the formula can divide by zero with these numbers."""
    range_of(formula, {name: (value, value) for name, value in numbers.items()})


def _facing(stats: Stats, typed: Arguments, names: list[str]) -> NamedNumbers:
    """The actor's and the target's numbers, from the arguments `stats` and `target_stats`."""
    known = stats.names()
    own = _TypedStats(stats, typed["stats"]).numbers([name for name in names if name in known])
    theirs = [name.removeprefix(words.TARGET) for name in names if name.startswith(words.TARGET)]
    other = _TypedStats(stats, typed["target_stats"]).numbers(theirs)
    return own | {words.TARGET + name: value for name, value in other.items()}


def _formula(settings: Settings, typed: Arguments) -> int:
    stats, (*named, last) = Stats(settings), lines_of(typed["formula"]) or [""]
    sources = read_named(";".join(named)) | {_RESULT: last}
    names = [*stats.names(), *map(words.of_target, stats.names()), *sources]
    procedure = Procedure({name: read_named_formula(text, names, dice=True) for name, text in sources.items()})
    rolled = read_dice(typed["dice"]) if typed["dice"] else ()
    check_faces(rolled, procedure.sides)
    faces = [face for face in rolled if face]
    if len(faces) < len(rolled):
        raise WRONG_COUNT(needed=len(rolled), dice=notation(procedure.sides), typed=len(faces))
    used = [name for formula in procedure.formulas.values() for name in formula.names if name not in sources]
    return floor(_work_out(procedure, _facing(stats, typed, used), faces)[_RESULT])


def _damage(settings: Settings, typed: Arguments) -> int:
    """The engine's own landing, of an attack and a guard whose results are the typed numbers."""
    formula = settings[words.DAMAGE]
    known = _facing(Stats(settings), typed, list(formula.names))
    attack = _fixed_results(known, {words.AMOUNT: typed["incoming"], words.IS_CRITICAL: int(typed["critical"])})
    guard = _fixed_results({}, {words.AMOUNT: typed["blocked"]})
    try:
        return landing_of(settings, attack, guard, dodges=False).damage
    except ZeroDivisionError:
        _check_divisors(formula, shown_to_damage(attack, typed["blocked"]))
        raise


def _fixed_results(numbers: NamedNumbers, results: Mapping[Term, Exact]) -> Evaluation:
    return Procedure({name: Formula(digits(value)) for name, value in results.items()}).work_out(numbers, ())


def _argument(key: Term, kind: Kind, en: str, ko: str, default: str = "", required: bool = False) -> Field:
    return Field(key, kind, Text(en, ko), default, required=required)


_STATS = (
    _argument(words.STATS, Word(), "The actor's, like strength=5, grade=A.", "행동하는 캐릭터의 능력치: 힘=5, 등급=A."),
    _argument(Term("target_stats", "대상_능력치"), Word(), "The target's, likewise.", "대상의 능력치. 같은 형식."),
)
CALCULATIONS = (
    Calculation(
        "formula",
        Text(
            "A formula over the campaign's stats, lookups and derived stats.",
            "커뮤의 능력치, 환산표, 파생 능력치를 쓰는 수식의 값.",
        ),
        (
            _argument(
                Term("formula", "수식"),
                Word(),
                "It may begin with named ones: roll = d20; roll + strength.",
                "앞에 이름 붙인 수식을 둘 수 있습니다: 눈 = d20; 눈 + 힘.",
                required=True,
            ),
            _argument(terms.DICE, Word(), "Its faces, like 8 20.", "나온 눈을 8 20처럼."),
            *_STATS,
        ),
        (("roll = d100; if(roll < 60, roll, 0)", "42"), 42),
        _formula,
    ),
    Calculation(
        "damage",
        Text("What a hit does, by the campaign's damage formula.", "커뮤의 피해 수식으로 계산한 피해."),
        (
            _argument(words.INCOMING, DecimalNumber(), "The attack's amount.", "공격의 수치.", required=True),
            _argument(words.BLOCKED, DecimalNumber(), "The guard's amount.", "방어의 수치.", "0"),
            _argument(Term("critical", "치명타"), Flag(), "Whether it is critical.", "치명타 여부.", "no"),
            *_STATS,
        ),
        ((22, 5, True), 34),
        _damage,
    ),
    Calculation(
        "hp",
        Text("HP after a hit, of which a shield takes what it can.", "보호막이 먼저 막고 남은 피해를 받은 뒤의 HP."),
        (
            _argument(terms.HP, Number(), "HP before.", "맞기 전의 HP.", required=True),
            _argument(words.DAMAGE, Number(), "The damage.", "피해.", required=True),
            _argument(words.SHIELD, Number(), "The shield.", "보호막.", "0"),
        ),
        ((120, 31, 13), 102),
        lambda rules, typed: rules.given(hp=typed["hp"], hurt=typed["damage"], shield=typed["shield"])["hp_hurt"],
    ),
)

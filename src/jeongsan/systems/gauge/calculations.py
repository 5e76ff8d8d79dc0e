"""The `js_gauge_` functions: the game's formulas one at a time, for people who build their own sheets."""

from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.play.system import Arguments, Calculation
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Flag, Number
from jeongsan.systems.gauge import blows, settings, stream, tables
from jeongsan.wording import Term, Text

_WEAK_DRAW_NEEDED = Reason(
    "dice_needed", "This is a weak blow, so it needs weak_rand too.", "약타이므로 weak_rand도 적어야 합니다."
)


def _argument(key: str, en: str, ko: str, kind: Number | Flag, default: str = "", required: bool = False) -> Field:
    return Field(Term(key), kind, Text(en, ko), default, required=required)


def _rand(key: str, en: str, ko: str, required: bool = True) -> Field:
    return _argument(key, en, ko, Number(0, stream.RAND_MAX), required=required)


def _stats(*first: str) -> tuple[Field, ...]:
    """Both fighters' stats as arguments: `first`, which the default formulas read, and then the rest."""
    stats = {str(stat.key): stat for stat in settings.BOTH_STATS}
    return tuple(stats[key] for key in dict.fromkeys([*first, *stats]))


_SIDE = tables.SIDE._replace(help=Text("The attacker's: party or enemy.", "공격하는 쪽: 파티 또는 적."), required=True)
_TARGET_ELEMENT = tables.ELEMENT._replace(key=Term("target_element"), help=Text("The target's.", "대상의 속성."))
_HIT = (_SIDE, tables.RELATION, *_stats("hit", "target_defence", "target_evade"))
_DAMAGE_STATS = _stats("attack", "power", "target_defence")
_DAMAGE = (
    _SIDE,
    _rand("rand", "The damage draw, 0 to 32767.", "피해 난수(0~32767)."),
    *_DAMAGE_STATS[:3],
    tables.RELATION,
    tables.ELEMENT,
    _TARGET_ELEMENT,
    _argument("is_critical", "Whether it is a critical.", "치명타 여부.", Flag(), "no"),
    _argument("strength", "Blank is a plain attack's.", "위력. 비우면 일반 공격.", Number()),
    tables.WEIGHT,
    _rand("weak_rand", "The draw of an enemy's weak blow.", "적의 약타 난수.", required=False),
    *_DAMAGE_STATS[3:],
)


def _blow(settings: Settings, typed: Arguments) -> SettingValues:
    given = {key: typed[key] for key in blows.Technique._fields if typed.get(key) is not None}
    technique, party = blows.plain_attack(settings, 0)._replace(**given), typed[terms.FACTION] == tables.PARTY
    blow = blows.blow_values(settings, technique, typed["relation"], party, typed.get("target_element", 0))
    blow.update({stat: typed[stat] for stat in blows.BOTH_STATS})
    return blow


def _hit_chance(settings: Settings, typed: Arguments) -> int:
    return settings.given(rate=_blow(settings, typed)["hit_rate"], modulus=settings["hit_modulus"])["passing"]


def _damage(settings: Settings, typed: Arguments) -> int:
    blow = _blow(settings, typed)
    blow.update(is_critical=typed["is_critical"], damage_roll=typed["rand"] % blow["damage_modulus"])
    if blow["weak"]:
        if typed["weak_rand"] is None:
            raise _WEAK_DRAW_NEEDED()
        blow["weak_roll"] = typed["weak_rand"] % blow["weak_modulus"]
    return blow["damage"]


def _growth(settings: Settings, typed: Arguments) -> int:
    ap, rand = typed["ap"], typed["clock_rand"]
    pace: int = ap if rand is None or not ap else rand % (ap * settings["clock_factor"])
    return settings.given(pace=pace)["slowed"] if typed["poisoned"] else pace


CALCULATIONS = (
    Calculation(
        "rand",
        Text("A number of the stream that starts at a seed.", "시드에서 시작한 난수 줄의 값."),
        (
            _argument("seed", "The first state.", "첫 씨앗.", Number(0, stream.STATES - 1), required=True),
            _argument("place", "Which number, from 1.", "몇 번째 난수인지. 1부터.", Number(1), "1"),
        ),
        ((1, 2), 18467),
        lambda rules, typed: stream.rand_of(stream.skip(typed["seed"], typed["place"])),
    ),
    Calculation(
        "growth",
        Text("What a gauge gains in a tick.", "한 틱에 오르는 게이지."),
        (
            tables.AP._replace(required=True, default=""),
            _argument("poisoned", "Whether it is poisoned.", "독 여부.", Flag(), "no"),
            _rand("clock_rand", "The broken clock's draw, if it is worn.", "고장난 시계가 있으면 그 난수.", False),
        ),
        ((10, True), 7),
        _growth,
    ),
    Calculation(
        "poison_damage",
        Text("What poison takes as its bearer comes due.", "차례가 올 때 받는 독 피해."),
        (settings.MAX_HP._replace(required=True),),
        ((300,), 18),
        lambda rules, typed: rules.given(**typed)["poison_hurt"],
    ),
    Calculation(
        "relation",
        Text("The relation, from 0 (in front) to 4 (behind).", "0(정면)부터 4(등 뒤)까지의 관계."),
        (
            _argument(
                "dx", "The attacker's x less the target's.", "공격자의 x − 대상의 x.", Number(-20_000, 20_000), "0"
            ),
            _argument(
                "dy", "The attacker's y less the target's.", "공격자의 y − 대상의 y.", Number(-20_000, 20_000), "0"
            ),
            tables.FACING._replace(required=True, help=Text("Where the target looks.", "대상이 바라보는 쪽.")),
        ),
        ((1, 1, "north"), 3),
        lambda rules, typed: blows.bearing(rules, typed["dx"], typed["dy"], typed["facing"]),
    ),
    Calculation(
        "hit_rate",
        Text("The hit rate.", "명중률."),
        _HIT,
        (("party", 1, 0, 10), 88),
        lambda rules, typed: _blow(rules, typed)["hit_rate"],
    ),
    Calculation(
        "hit_chance",
        Text("The true chance to hit, out of 32768.", "실제 명중 확률(32768분의 몇)."),
        _HIT,
        (("party", 4), 32444),
        _hit_chance,
    ),
    Calculation(
        "damage",
        Text("The damage of a blow that hits.", "명중한 공격의 피해."),
        _DAMAGE,
        (("party", 10, 60, 5, 10, 4, 1, 2), 343),
        _damage,
    ),
    Calculation(
        "affinity",
        Text("An element's damage against another, in %.", "속성 상성(%)."),
        (tables.ELEMENT, _TARGET_ELEMENT),
        ((1, 2), 170),
        lambda rules, typed: blows.affinity(rules, typed["element"], typed["target_element"]),
    ),
    Calculation(
        "counter_rate",
        Text("The rate at which a target strikes back.", "반격 확률."),
        (tables.COUNTER, tables.RELATION),
        ((1, 4), 20),
        lambda rules, typed: blows.counter_rate(rules, typed["counter"], typed["relation"]),
    ),
    Calculation(
        "reward",
        Text("What the party gets of the enemies' exp or money.", "파티가 받는 경험치나 돈."),
        (settings.TOTAL._replace(required=True),),
        ((101,), 146),
        lambda rules, typed: rules.given(**typed)["gained"],
    ),
)

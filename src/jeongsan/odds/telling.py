"""Odds in words, for the terminal and the workbook alike."""

from collections.abc import Sequence
from typing import NamedTuple

from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.formula.distribution import Distribution
from jeongsan.odds.balance import LOPSIDED, Balance, Rank
from jeongsan.odds.boss import BossHP
from jeongsan.odds.duel import Duel
from jeongsan.odds.outcome import CONFIDENCE, Odds, SkillShare, margin, within
from jeongsan.wording import Term, Text

_ROUGH = 0.3  # the margin of a cell of the matrix

_RAID = Text("{first} against {second}", "{first} 대 {second}")
_DUEL = Text("{first} (striking first) against {second}", "{first}(선공) 대 {second}")
MATRIX = Text("Win rates", "승률표")
HOW_TO_READ = Text(
    "Each cell is the chance that its row, striking first, beats its column.",
    "각 칸은 왼쪽 이름이 선공일 때 위쪽 이름을 이길 확률입니다.",
)
OVERALL = Text("Mean", "평균")
WIN_RATE = Text("Win rate", "승률")
FALLS = Text("Who falls", "전투 불능")
RANKING = Text("Ranking", "순위")
CLASSES = Text("Ranking by class", "직업별 순위")
SKILLS = Text("Skills", "스킬별 피해")
_NAME, _CLASS, _ACTION = Text("Name", "이름"), Text("Class", "직업"), Text("Action", "행동")
_FALLS, _SHARE = Text("Falls", "쓰러질 확률"), Text("Share of damage", "피해 비중")
_USES, _PER_USE = Text("Uses in a fight", "전투당 사용"), Text("Damage per use", "1회당 피해")
_WHOSE = Text("{name}: {action}", "{name}: {action}")
_UNCHOSEN = Text("(triggers and counters)", "(발동·반격)")
_VERBS = {str(each): each for each in (terms.ATTACK, terms.DEFEND, Term("guide", "긴급 가이딩"))}
_WHAT_A_RATE_IS = Text(
    "A win rate is the mean over every opponent, striking first and second.",
    "승률은 모든 상대와 선공, 후공으로 싸웠을 때의 평균입니다.",
)
_WHAT_A_CLASS_RATE_IS = Text(
    "A class's is against the runners of other classes.", "직업별 승률은 다른 직업의 러너를 상대했을 때의 값입니다."
)

_AS_REGISTERED = Text(
    "Everyone starts as the roster has them. What the log has changed since, such as growth, doesn't count.",
    "모두 명단에 적힌 상태로 시작합니다. 기록에서 얻은 성장이나 아이템은 넣지 않았습니다.",
)
_WINS = Text("{name} wins", "{name} 승리")
_DRAW = Text("Draw", "무승부")
_EXACT = Text("These odds are exact.", "모든 경우를 따져 계산한 정확한 확률입니다.")
_SIMULATED = Text(
    "Simulated, because {reason}: {fights} fights, seed {seed}. The ranges are {confidence} confidence intervals; "
    "{more}.",
    "시뮬레이션 결과입니다({reason}). 전투 {fights}회, 시드 {seed}. 범위는 {confidence} 신뢰구간이고, {more}.",
)
MORE_FIGHTS = Text("--fights narrows them", "--fights로 횟수를 늘리면 좁아집니다")
_ALL = Text("Every duel is", "모든 결투가")
_SOME = Text("{count} of the {total} duels are", "결투 {total}건 중 {count}건은")
_ROSTER_SIMULATED = Text(
    "{duels} simulated: {fights} fights in all, seed {seed}. The ranges are {confidence} confidence intervals; {more}.",
    "{duels} 시뮬레이션 결과입니다. 전투는 모두 {fights}회, 시드 {seed}. 범위는 {confidence} 신뢰구간이고, {more}.",
)
MORE_FIGHTS_EACH = Text("--fights N plays each duel N times", "--fights N을 붙이면 결투마다 N회씩 진행합니다")
_CELLS = Text(
    "A cell marked ~ is simulated, and good to ±{margin}.",
    "~ 표시한 칸은 시뮬레이션 결과로, 오차는 ±{margin} 이내입니다.",
)
_TOO_ROUGH = Text(
    "Each duel had only a few fights, so a cell marked ~ tells little. For one match-up, give its two names.",
    "결투별 전투 횟수가 적어 ~ 표시한 칸은 믿기 어렵습니다. 궁금한 대결은 두 이름을 적어 따로 보세요.",
)
_UNPLAYED = Text(
    "{count} duels had no fight. Their cells are marked ?, and are estimated from the two win rates.",
    "결투 {count}건은 진행하지 못했습니다. ? 표시한 그 칸은 두 사람의 승률로 어림한 값입니다.",
)
_BOSS_HP = Text(
    "For {party} to win {chance} of the time, give {boss} about {hp} HP ({low}–{high}). It is {now} now.",
    "{party}의 승률을 {chance}로 맞추려면 {boss}의 HP를 약 {hp:으로/로} 하세요({low}~{high}). 지금은 {now}입니다.",
)
_BOSS_TOO_STRONG = Text(
    "Even with 1 HP, {boss} would leave {party} less than a {chance} chance.",
    "{boss}의 HP를 1로 낮춰도 {party}의 승률은 {chance}에 못 미칩니다.",
)
_BOSS_TOO_WEAK = Text(
    "No HP that was tried for {boss} brings the chance of {party} down to {chance}. Change something else.",
    "{boss}의 HP를 크게 올려도 {party}의 승률이 {chance}까지 내려가지 않습니다. 다른 수치를 바꿔 보세요.",
)
_NEVER_ENDS = Text(
    "This fight can never end: neither can hurt the other.",
    "이 전투는 영원히 끝나지 않습니다. 서로 피해를 줄 수 없습니다.",
)
_NONE_ENDED = Text(
    "This fight is endless or very long: every one was given up unfinished, after up to {length}.",
    "이 전투는 끝나지 않거나 아주 깁니다. 최대 {length}까지 진행했지만 한 번도 끝나지 않았습니다.",
)
_SOME_ENDLESS = Text(
    "{share} of the fights never ended, and count as draws.", "전투의 {share}는 끝나지 않아 무승부로 셌습니다."
)
# A length is in turns only where both attack in each turn, since games otherwise differ on what a turn is.
_TURNS = Text("{count} turns", "{count}턴"), Text("It lasts {mean} turns on average.", "평균 {mean}턴이 걸립니다.")
_ACTIONS = (
    Text("{count} actions", "행동 {count}번"),
    Text("It lasts {mean} actions on average, counting both sides'.", "양쪽을 합쳐 평균 {mean}번 행동하면 끝납니다."),
)
_ROUNDS = (
    Text("{count} rounds", "{count}라운드"),
    Text("It lasts {mean} rounds on average.", "평균 {mean}라운드가 걸립니다."),
)
_USUAL_LENGTH = Text(
    "{mean} Half are over within {half}, and nine in ten within {most}.",
    "{mean} 절반은 {half}, 열에 아홉은 {most} 안에 끝납니다.",
)
_BLOW = Text(
    "An attack by {name} does {mean} on average (from {least} to {most}), and nothing {none} of the time.",
    "{name}의 공격 한 번은 평균 {mean}의 피해를 줍니다({least}~{most}). 피해가 없을 확률은 {none}입니다.",
)
_NO_BLOW = Text("{name} never gets to attack.", "{name:은/는} 한 번도 공격하지 못합니다.")
_LOPSIDED = Text(
    "Lopsided match-ups ({share} or more, averaged over striking first and second)",
    "한쪽으로 기운 대결(선공일 때와 후공일 때의 평균 승률 {share} 이상)",
)
_BEATS = Text("{name} beats {others}.", "{name:이/가} 크게 앞서는 상대: {others}.")
_WITH_CHANCE = Text("{name} ({chance})", "{name}({chance})")
_ENDLESS = Text("Fights that never end", "끝나지 않는 전투")
_AGAINST = Text("{name} against {others}.", "{name} 대 {others}.")
_NEVER_FIRE = Text("Rules that can never fire", "발동할 수 없는 규칙")
_HARMLESS = Text(
    "{name}'s plain attack can never hurt {others}.", "{name}의 일반 공격이 전혀 통하지 않는 상대: {others}."
)
_LEFT_OUT = Text("Left out", "제외한 캐릭터")
_NONE_FOUND = Text("None found.", "찾지 못했습니다.")


class Section(NamedTuple):
    title: Text
    lines: Sequence[Text]


class OddsTable(NamedTuple):
    """Figures for the terminal and the workbook. The first `labels` columns are words."""

    title: Text
    headers: Sequence[Text]
    rows: Sequence[Sequence[object]]  # of words, a `Chance`, a plain number or None
    labels: int = 1


class Chance(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None  # if it is simulated
    places: int = 1  # of its percentage


def percent(chance: float, places: int = 1) -> str:
    """A chance as a percentage. Only what is impossible reads as 0%, and only what is sure as 100%."""
    step = 10**-places
    if 0 < 100 * chance < step / 2:
        return f"<{step:.{places}f}%"
    if 1e-10 < 100 * (1 - chance) < step / 2:
        return f">{100 - step:.{places}f}%"
    return f"{chance:.{places}%}"


def figure(value: object) -> object:
    """A cell of an `OddsTable`, ready to be said."""
    if isinstance(value, Chance):
        return percent(value.value, value.places)
    return f"{value:,.1f}" if isinstance(value, float) else "-" if value is None else value


def title(duel: Duel) -> Text:
    return (_DUEL if duel.match.is_duel else _RAID)(first=duel.first, second=duel.second)


def outcomes(duel: Duel) -> list[tuple[Text, float]]:
    odds = duel.odds
    return [(_WINS(name=duel.first), odds.first), (_WINS(name=duel.second), odds.second), (_DRAW, odds.draw)]


def duel_notes(duel: Duel) -> list[Text]:
    """What the fight is like, and then how the odds were found."""
    odds, method = duel.odds, _EXACT
    if sample := odds.sample:
        fights, confidence = f"{sample.fights:,}", percent(CONFIDENCE, 0)
        method = _SIMULATED(
            reason=sample.reason, fights=fights, seed=sample.seed, confidence=confidence, more=MORE_FIGHTS
        )
    notes = [_boss(duel.boss)] if duel.boss else []
    notes += _length(duel)
    if duel.match.is_duel:
        notes += map(_blow, (duel.first, duel.second), odds.blows)
    return [*notes, _AS_REGISTERED, duel.policy, method]


def duel_tables(duel: Duel) -> list[OddsTable]:
    odds, tables = duel.odds, []
    if not duel.match.is_duel:
        falls = [(name, Chance(chance, odds.interval(chance))) for name, chance in duel.falls.items()]
        tables.append(OddsTable(FALLS, (_NAME, _FALLS), falls))
    if not odds.exact and (skills := duel.skills):
        rows = [(_WHOSE(name=name, action=_name_of(skill)), *_skill_figures(skill)) for name, skill in skills]
        tables.append(OddsTable(SKILLS, (_ACTION, _SHARE, _USES, _PER_USE), rows))
    return tables


def _name_of(skill: SkillShare) -> object:
    return _VERBS.get(skill.name, skill.name) or _UNCHOSEN


def _skill_figures(skill: SkillShare) -> tuple[object, ...]:
    return Chance(skill.share) if skill.share else None, skill.uses or None, skill.damage_per_use or None


def _boss(boss: BossHP) -> Text:
    about = {"party": boss.party, "boss": boss.name, "chance": f"{boss.chance * 100:g}%"}
    if boss.hp is None or boss.interval is None:
        return (_BOSS_TOO_STRONG if boss.is_too_strong else _BOSS_TOO_WEAK)(**about)
    hp, low, high, now = (f"{each:,}" for each in (boss.hp, *boss.interval, boss.now))
    return _BOSS_HP(**about, hp=hp, low=low, high=high, now=now)


def _length(duel: Duel) -> list[Text]:
    odds = duel.odds
    unit, said = _TURNS if duel.together else _ACTIONS
    if odds.mean_turns is None:
        return [_NONE_ENDED(length=unit(count=f"{odds.sample.longest:,}")) if odds.sample else _NEVER_ENDS]
    mean, chances = odds.mean_turns, odds.turns
    if not duel.match.is_duel:
        (unit, said), mean, chances = _ROUNDS, odds.mean_rounds or 0, odds.rounds
    length = said(mean=f"{mean:,.1f}")
    if (most := within(chances, 0.9)) is not None:
        length = _USUAL_LENGTH(mean=length, half=unit(count=within(chances, 0.5)), most=unit(count=most))
    return [length, _SOME_ENDLESS(share=percent(odds.endless))] if odds.endless else [length]


def _blow(name: str, blow: Distribution | None) -> Text:
    if blow is None:
        return _NO_BLOW(name=name)
    mean, none = f"{float(blow.mean):,.1f}", percent(float(blow.chance(0)))
    return _BLOW(name=name, mean=mean, least=blow.least, most=blow.most, none=none)


def balance_tables(balance: Balance) -> list[OddsTable]:
    def rate(rank: Rank) -> Chance:
        return Chance(rank.win_rate, None if balance.exact else rank.interval)

    if balance.classes:
        rows = [(each.name, balance.classes.get(each.name, ""), rate(each)) for each in balance.ranking]
        fighters = OddsTable(RANKING, (_NAME, _CLASS, WIN_RATE), rows, labels=2)
    else:
        fighters = OddsTable(RANKING, (_NAME, WIN_RATE), [(each.name, rate(each)) for each in balance.ranking])
    tables = [
        fighters,
        OddsTable(CLASSES, (_CLASS, WIN_RATE), [(each.name, rate(each)) for each in balance.class_ranking]),
    ]
    if len(balance.skills) > 1:
        skills = [(_name_of(each), *_skill_figures(each)) for each in balance.skills]
        tables.append(OddsTable(SKILLS, (_ACTION, _SHARE, _USES, _PER_USE), skills))
    return [table for table in tables if table.rows]


def balance_notes(balance: Balance) -> list[Text]:
    samples = [odds.sample for odds in balance.odds.values() if odds.sample]
    method = _EXACT
    if samples:
        count, total = len(samples), len(balance.odds)
        method = _ROSTER_SIMULATED(
            duels=_ALL if count == total else _SOME(count=f"{count:,}", total=f"{total:,}"),
            fights=f"{sum(each.fights for each in samples):,}",
            seed=samples[0].seed,
            confidence=percent(CONFIDENCE, 0),
            more=MORE_FIGHTS_EACH,
        )
    of_classes = [_WHAT_A_CLASS_RATE_IS] if balance.class_ranking else []
    return [_WHAT_A_RATE_IS, *of_classes, _AS_REGISTERED, balance.policy, method]


def is_matrix_rough(balance: Balance) -> bool:
    """Whether its cells are too uncertain to be worth a screen."""
    return _widest_margin(balance) > _ROUGH


def _widest_margin(balance: Balance) -> float:
    ended = [odds for odds in balance.odds.values() if not odds.never_ends]
    return max((margin(odds.first, odds.sample.fights) for odds in ended if odds.sample), default=0)


def matrix_notes(balance: Balance) -> list[Text]:
    notes = [HOW_TO_READ]
    if is_matrix_rough(balance):
        notes.append(_TOO_ROUGH)
    elif widest := _widest_margin(balance):
        notes.append(_CELLS(margin=percent(widest, 0)))
    return [*notes, _UNPLAYED(count=f"{len(balance.unplayed):,}")] if balance.unplayed else notes


def cell_mark(odds: Odds) -> str:
    """What stands before a chance in the matrix: ~ if it is simulated, and ? if it is only estimated."""
    if odds.sample is None:
        return ""
    return "~" if odds.sample.fights else "?"


def matrix_cell(odds: Odds) -> str:
    return cell_mark(odds) + percent(odds.first, 0)


def findings(balance: Balance, most: int) -> list[Section]:
    """The sections below the matrix. Each line names at most `most` opponents."""

    def grouped(line: Text, pairs: Sequence[tuple[str, object]]) -> list[Text]:
        groups: dict[str, list[object]] = {}
        for name, other in pairs:
            groups.setdefault(name, []).append(other)
        return [line(name=name, others=some(others, most)) for name, others in groups.items()]

    lopsided = [(name, _WITH_CHANCE(name=other, chance=percent(chance, 0))) for name, other, chance in balance.lopsided]
    sections = [
        Section(_LOPSIDED(share=percent(LOPSIDED, 0)), grouped(_BEATS, lopsided) or [_NONE_FOUND]),
        Section(_NEVER_FIRE, [*balance.never_fire, *grouped(_HARMLESS, balance.harmless)] or [_NONE_FOUND]),
        Section(_ENDLESS, grouped(_AGAINST, balance.endless)),
        Section(_LEFT_OUT, list(balance.left_out.values())),
    ]
    return [section for section in sections if section.lines]

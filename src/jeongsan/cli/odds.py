"""`jeongsan odds`."""

from collections.abc import Sequence
from pathlib import Path

from jeongsan.cli.columns import show_columns
from jeongsan.cli.invocation import Invocation
from jeongsan.odds import draws, telling
from jeongsan.odds.balance import Balance, balance
from jeongsan.odds.draws import RandomTable
from jeongsan.odds.duel import Duel, duel
from jeongsan.odds.simulation import MOST_FIGHTS, Progress, SimulationOptions
from jeongsan.odds.telling import Chance, OddsTable, percent
from jeongsan.odds.workers import all_cores
from jeongsan.wording import Complaint, Language, Text, clean, say

_MOST_NAMED_COLUMNS = 8  # a wider matrix has numbers for headings
_MOST_OPPONENTS = 6  # in one line of the findings
_BAR = 30
_PROGRESS_STEPS = 100

_WORKING = Text("Finding the odds", "승률 계산 중")
_ONE_NAME = Text(
    'Give two sides, such as Sky Sea or "Ann, Bo" Boss, or none for the whole roster.',
    '싸울 두 편을 적어 주세요(예: "하늘, 바다" 보스). 명단 전체를 보려면 이름을 적지 마세요.',
)
_BAD_CHANCE = Text(
    "--chance takes a percentage from 1 to 99, such as 70, and needs two sides.",
    "--chance에는 70처럼 1부터 99까지의 퍼센트를 적고, 두 편의 이름도 함께 적어 주세요.",
)
_MATRIX_LEFT_OUT = Text(
    "Each duel had too few fights for a table of match-ups. Give two names to see one, or add --fights 30.",
    "결투별 전투 횟수가 적어 승률표는 생략합니다. 두 이름을 적어 따로 보거나 --fights 30을 붙여 주세요.",
)
_NO_DRAWS = Text(
    "--draws takes no names, and needs a table 'replies' in which some rows share a command and keyword.",
    "--draws에는 이름을 적지 않으며, '응답' 표에 명령과 키워드가 같은 행이 둘 이상 있어야 합니다.",
)
_BAD_FIGHTS = Text("--fights takes a number from 1 to {most}.", "--fights에는 1부터 {most}까지의 수를 적어 주세요.")


def odds(call: Invocation) -> None:
    options, campaign = call.options, call.campaign_or_template()
    language = call.language or campaign.language
    if (options.first is None) != (options.second is None):
        raise Complaint(_ONE_NAME)
    if options.fights is not None and not 1 <= options.fights <= MOST_FIGHTS:
        raise Complaint(_BAD_FIGHTS(most=f"{MOST_FIGHTS:,}"))
    path = call.out() if options.out else None
    tables = draws.random_tables(campaign) if options.first is None else []
    if options.draws:
        _only_draws(call, tables, path, language)
        return
    seed = clean(options.seed or "") or SimulationOptions().seed
    chance = None if options.chance is None else _read_chance(options.chance, has_sides=options.first is not None)
    simulation = SimulationOptions(options.fights, seed, options.simulate, options.plain, all_cores(), _progress(call))
    found: Duel | Balance
    if options.first is None:
        try:
            found = balance(campaign, simulation)
        except Complaint as no_duels:
            if not tables:
                raise
            _only_draws(call, tables, path, language, no_duels.text)
            return
    else:
        found = duel(campaign, clean(options.first), clean(options.second), simulation, chance)

    if options.json:
        call.print_json(found.to_json(language) | _json_of(tables))
    elif isinstance(found, Duel):
        _show_duel(found, language)
    else:
        _show_balance(found, language)
        _show_draws(tables, language)
    if path:
        from jeongsan.odds.workbook import balance_file, duel_file
        from jeongsan.workbook.writer import save

        save(duel_file(found, language) if isinstance(found, Duel) else balance_file(found, language, tables), path)
        call.wrote(path)


def _only_draws(
    call: Invocation, tables: Sequence[RandomTable], path: Path | None, language: Language, why: Text | None = None
) -> None:
    """`why` says why there are no duels to show beside them."""
    if not tables:
        raise Complaint(_NO_DRAWS)
    if call.options.json:
        call.print_json(_json_of(tables))
    else:
        if why:
            print(why.say(language))
        _show_draws(tables, language)
    if path:
        from jeongsan.odds.workbook import draws_file
        from jeongsan.workbook.writer import save

        save(draws_file(tables, language), path)
        call.wrote(path)


def _json_of(tables: Sequence[RandomTable]) -> dict[str, object]:
    return {"random_tables": [each.to_json() for each in tables]} if tables else {}


def _show_draws(tables: Sequence[RandomTable], language: Language) -> None:
    for each in tables:
        print()
        _show_figures(each.table(), language)
    if tables:
        _show_notes([draws.NOTE], language)


def _read_chance(typed: str, has_sides: bool) -> float:
    number = clean(typed).removesuffix("%").strip()
    if not (has_sides and number.isascii() and number.isdecimal() and len(number) <= 2 and int(number)):
        raise Complaint(_BAD_CHANCE)
    return int(number) / 100


def _progress(call: Invocation) -> Progress:
    """Moves a progress bar, which goes once all is done."""
    steps, shown = iter(call.progress(range(_PROGRESS_STEPS), _WORKING)), -1

    def show(done: float) -> None:
        nonlocal shown
        while shown < int(done * _PROGRESS_STEPS):
            shown = next(steps, _PROGRESS_STEPS)

    return show


def _show_duel(found: Duel, language: Language) -> None:
    print(telling.title(found).say(language), end="\n\n")
    rows = []
    for label, chance in telling.outcomes(found):
        interval = [] if found.odds.exact else [_range(found.odds.interval(chance))]
        bar = ("■" * round(chance * _BAR)).ljust(_BAR)
        rows.append([label.say(language), percent(chance, 2 if found.odds.exact else 1), *interval, bar])
    show_columns(rows)
    for table in telling.duel_tables(found):
        print()
        _show_figures(table, language)
    _show_notes(telling.duel_notes(found), language)


def _show_balance(found: Balance, language: Language) -> None:
    for number, table in enumerate(telling.balance_tables(found)):
        if number:
            print()
        _show_figures(table, language)
    _show_notes(telling.balance_notes(found), language)
    if telling.is_matrix_rough(found):
        print(_MATRIX_LEFT_OUT.say(language))
    else:
        _show_matrix(found, language)
    for title, lines in telling.findings(found, _MOST_OPPONENTS):
        print(f"\n[{title.say(language)}]", *(line.say(language) for line in lines), sep="\n")


def _show_matrix(found: Balance, language: Language) -> None:
    def cell(first: str, second: str) -> str:
        each = found.odds.get((first, second))
        return "-" if each is None else telling.matrix_cell(each)

    names, numbered = found.names, len(found.names) > _MOST_NAMED_COLUMNS
    rows = [["", *(map(str, range(1, len(names) + 1)) if numbered else names)]]
    for number, name in enumerate(names, 1):
        label = f"{number:>2} {name}" if numbered else name
        rows.append([label, *(cell(name, other) for other in names)])
    print(f"\n[{telling.MATRIX.say(language)}]")
    show_columns(rows, gap=" " if numbered else "  ")
    _show_notes(telling.matrix_notes(found), language)


def _show_notes(notes: Sequence[Text], language: Language) -> None:
    print("", *(note.say(language) for note in notes), sep="\n")


def _range(interval: tuple[float, float]) -> str:
    return f"({' – '.join(map(percent, interval))})"


def _show_figures(table: OddsTable, language: Language) -> None:
    rows = [[*(header.say(language) for header in table.headers), ""]]
    for row in table.rows:
        last = row[-1]
        cells = [say(telling.figure(value), language) for value in row]
        rows.append([*cells, _range(last.interval) if isinstance(last, Chance) and last.interval else ""])
    print(f"[{table.title.say(language)}]")
    show_columns(rows, labels=table.labels)

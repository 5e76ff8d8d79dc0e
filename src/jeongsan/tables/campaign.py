"""Tables of the latest format, read as a campaign."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.numbered_rows import NO_ROWS
from jeongsan.engine.schema.setup import CampaignError, Problem, Row, TableRow, language_of
from jeongsan.tables import aliases, log, table_rows
from jeongsan.tables.cells import Grid, frozen, is_blank, label_of
from jeongsan.tables.plain import Undated, read_plain
from jeongsan.tables.replies import read_replies
from jeongsan.tables.rewording import OWN, STOCK, read_wording
from jeongsan.tables.settings import read_settings
from jeongsan.tables.table import Findings, Rewording, Table, looks_like
from jeongsan.tables.tabs import WORDING, has_rows, is_empty, is_product_tab, most_rows, table_named, unchecked_table
from jeongsan.wording import Term, Text, clean, fold, nearest, squash

_BETWEEN_NAMES = re.compile(r"[,、\n/\[\]]")

_MISSING = Text(
    "There is no '{table}' table, or it is empty. A campaign needs a tab or CSV file of that name.{hint}",
    "'{table}' 표가 없거나 비어 있습니다. 이 이름의 탭이나 CSV 파일이 필요합니다.{hint}",
)
_RENAME = Text(" If '{tab}' is that table, rename it.", " '{tab}' 탭이 그 표라면 이름을 바꿔 주세요.")
_TWICE = Text(
    "'{other}' is the {table} table too. Rename one.", "'{other}'도 {table} 표입니다. 하나의 이름을 바꿔 주세요."
)
_MISSPELT = Text(
    "This tab is being left alone. Did you mean '{table}'?", "이 탭은 읽지 않았습니다. 혹시 '{table}'인가요?"
)
_SECOND_LOG = Text(
    "This tab is being left alone. Only one log is read, so carry every night on down the same tab.",
    "이 탭은 읽지 않았습니다. 기록 탭은 하나만 읽으니 날이 바뀌어도 같은 탭에 이어서 적어 주세요.",
)
_NO_LOG = Text(
    "No tab is named 'log', so nothing is played. If it is one of these, rename it: {tabs}.",
    "'기록' 탭이 없어 정산할 행이 없습니다. 다음 중에 기록이 있다면 탭 이름을 바꿔 주세요: {tabs}.",
)
_EMPTY_LOG = Text(
    "The log is empty, without even a header, so nothing is played. If it had rows, look for an earlier copy.",
    "기록이 머리글도 없이 비어 있어 정산할 행이 없습니다. 적어 둔 행이 있었다면 이전 사본을 찾아 주세요.",
)
_SKILL_IN_A_SETTING = Text(
    "'{name}' is a condition or skill, and a setting's formula can't use one. Use the condition in an attack's own "
    "amount, or have it change a stat that this formula uses.",
    "'{name}'에 쓴 이름은 상태나 스킬이라 설정의 수식에서는 쓸 수 없습니다. 상태는 공격 스킬의 수치 칸에서 쓰거나, "
    "이 수식에 들어가는 능력치를 바꾸도록 적어 주세요.",
)
_UNUSED = Text(
    "{system} has no such table, so it is being left alone.", "{system} 시스템에는 없는 표라서 읽지 않았습니다."
)


LogReader = Callable[[Table, TableRow], list[Row]]  # given the log and the settings


def read_tables(tabs: Mapping[str, Grid], read_log: LogReader) -> Campaign:
    """Read tabs of the latest format, or raise a `CampaignError` with every problem in them.

    `reader.read_campaign` takes any format.
    """
    findings = Findings()
    names = _tab_names(tabs, findings)
    own = [tab for tab in tabs if not table_named(tab) and not is_product_tab(tab)]

    grids = {key: tabs[tab] for key, tab in names.items()}

    def table(key: Term, columns: Iterable[Term], *required: Term) -> Table:
        grid = grids.get(key, ())
        if key in (terms.SETTINGS, terms.ROSTER) and is_empty(grid):
            close = [tab for tab in own if nearest(tab, [key])]
            findings.problems.append(Problem("", _MISSING(table=key, hint=_RENAME(tab=close[0]) if close else None)))
        return Table(names.get(key, key), grid, list(columns), required, most_rows(key), findings)

    tables = {terms.SETTINGS: table(terms.SETTINGS, (terms.KEY, terms.VALUE), terms.KEY, terms.VALUE)}
    if not tables[terms.SETTINGS]:
        raise CampaignError(findings.problems)
    filled = [key for key, grid in grids.items() if has_rows(grid)]
    system, settings = read_settings(tables[terms.SETTINGS], filled)
    rows: dict[Term, list[TableRow]] = {}
    log_grid, replies = grids.get(terms.LOG, ()), NO_ROWS
    for key, fields in system.tables.items():
        tables[key] = table(key, (field.key for field in fields), *(field.key for field in fields if field.required))
        if key == terms.REPLIES:
            replies = read_replies(tables[key], fields)
        else:
            rows[key] = table_rows.read_rows(tables[key], fields, partial(_is_played, log_grid))
    _explain_skills_in_settings(rows.get(terms.SKILLS, ()), findings)
    findings.problems += aliases.clashes(rows[terms.ROSTER], system)
    if not any(each.unreadable for each in tables.values()):  # an unread table's names would all seem missing
        table_rows.link_names(rows, system.tables, findings)
    table_rows.fill_pools(rows[terms.ROSTER], system.pools, settings, findings)
    table_rows.check_places(rows.get(terms.MAP, ()), findings)
    if WORDING in names:
        tables[WORDING] = worded = table(WORDING, (terms.KEY, STOCK, OWN), terms.KEY, OWN)
        findings.rewordings += [
            Rewording(worded.cell(number, OWN), label_of(row[worded.columns[terms.KEY]]), row[worded.columns[OWN]])
            for number, row in worded.rows()
        ]
    own_wording = read_wording(system.key, findings.rewordings, findings)
    tables[terms.LOG] = table(terms.LOG, log.ALL_COLUMNS, terms.ACTION)
    if terms.LOG in names and is_empty(log_grid):
        findings.warnings.append(Problem(names[terms.LOG], _EMPTY_LOG))

    unused = [tab for key, tab in names.items() if key not in tables and has_rows(tabs[tab])]
    findings.warnings += [Problem(tab, _UNUSED(system=system.key)) for tab in unused]
    findings.warnings += _overlooked_tabs(own, [key for key in tables if key not in names])
    played = [] if findings.problems else read_log(tables[terms.LOG], settings)
    findings.warnings += aliases.renamed(played, tables[terms.LOG], rows[terms.ROSTER], system)
    campaign = Campaign(
        system,
        settings,
        roster=rows[terms.ROSTER],
        map=rows.get(terms.MAP, ()),
        skills=rows.get(terms.SKILLS, ()),
        items=rows.get(terms.ITEMS, ()),
        replies=replies,
        log=played,
        own_wording=own_wording,
        rewordings={key: cell for _, key, cell in findings.rewordings if not is_blank(cell)},
        warnings=findings.warnings,
        typed={key: each.as_typed() for key, each in tables.items() if each},
        own_tabs={tab: tabs[tab] for tab in (*own, *unused) if tabs[tab]},
        tabs=tabs,
        read_plain=partial(read_plain, undated=Undated.of(settings, own_wording)),
    )
    # The system's own checks need every cell to have been read.
    problems = findings.problems or system.problems(campaign)
    if problems:
        raise CampaignError(problems, language_of(settings))
    warned = {each.where for each in findings.warnings}
    findings.warnings += [each for each in system.warnings(campaign) if each.where not in warned]
    return campaign


def starting_cells(campaign: Campaign) -> object:
    """A copy of all that a game starts from, to tell whether two campaigns differ in anything but their logs."""
    apart = (terms.LOG, terms.REPLIES)  # the replies are the same object while their cells are the same
    grids = {typed.tab: campaign.tabs[typed.tab] for key, typed in campaign.typed.items() if key not in apart}
    # The rows are counted too, since one that looks like a total becomes a real one when the log names it.
    counts = [len(table_rows) for table_rows in (campaign.roster, campaign.map, campaign.skills, campaign.items)]
    return [(tab, type(grid), frozen(grid)) for tab, grid in grids.items()], counts, campaign.replies


def _is_played(grid: Grid, name: str) -> bool:
    """Whether any row of the log uses this name. The log's own mistakes are reported when it is read."""
    table = unchecked_table(terms.LOG, grid, log.COLUMNS, [terms.ACTION])
    columns = [table.columns[key] for key in (terms.ACTOR, terms.ACTION, terms.TARGET) if key in table.columns]
    cells = {cell for _, row in table.rows() for column in columns if isinstance(cell := row[column], str)}
    return any(fold(name) in map(fold, _BETWEEN_NAMES.split(clean(cell))) for cell in cells)


def _explain_skills_in_settings(skills: Sequence[TableRow], findings: Findings) -> None:
    """Reword each unknown name in a setting's formula that turns out to be a skill, which was not yet read then."""
    for index, name in findings.unknown_names.items():
        if any(squash(skill.get(terms.NAME) or "") == squash(name.rpartition(".")[2]) for skill in skills):
            findings.problems[index] = findings.problems[index]._replace(text=_SKILL_IN_A_SETTING(name=name))


def _overlooked_tabs(own: Sequence[str], absent: Sequence[Term]) -> list[Problem]:
    """A warning for each of the organiser's own tabs that they may believe is being read."""
    warnings = []
    for tab in own:
        if meant := looks_like(tab, absent):
            warnings.append(Problem(tab, _MISSPELT(table=meant)))
        elif looks_like(tab, [terms.LOG]):
            warnings.append(Problem(tab, _SECOND_LOG))
    if own and terms.LOG in absent and not warnings:
        warnings.append(Problem("", _NO_LOG(tabs=some(own))))
    return warnings


def _tab_names(tabs: Mapping[str, Grid], findings: Findings) -> dict[Term, str]:
    """Each table's tab. A tab that was supplied and left empty gives way to one that was added."""
    names: dict[Term, str] = {}
    for tab in tabs:
        if not (key := table_named(tab)) or names.setdefault(key, tab) == tab:
            continue
        if key in (terms.SETTINGS, terms.ROSTER, terms.LOG) or (has_rows(tabs[tab]) and has_rows(tabs[names[key]])):
            findings.problems.append(Problem(tab, _TWICE(other=names[key], table=key)))
        elif has_rows(tabs[tab]):
            names[key] = tab
    return names

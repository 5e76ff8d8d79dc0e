"""What a file for runners leaves out: the characters whom staff run, and the rules that runners may not know."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import Any

from jeongsan.engine.play.adjusted import as_adjusted, replayed
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.numbered_rows import NO_ROWS
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.engine.telling.staff import run_by_staff
from jeongsan.formula.grammar import quoted_words
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import class_column, read_counters
from jeongsan.parts.inventory import PRICE
from jeongsan.wording import Term, Text, spells

_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 5  # in a name that is looked for in a text
_PAIR = "pair"  # sentinel's column, which an `owner` may name
_OF_THE_STORY = (words.WINS_GAME_IF, words.ROSTER_REQUIRES)  # settings that no runners' file has
_OF_STAFF = "of staff"  # not `npc` itself, which some systems' rules read

_TAKEN_FOR_NPCS = Text(
    "Left out as NPCs, going by the roster: {names}. If a runner plays one, type no in its 'npc' column.",
    "명단으로 보아 NPC인 것 같아 뺐습니다: {names}. 러너의 캐릭터라면 명단의 'NPC' 열에 X를 적어 주세요.",
)


def with_staff_marked(campaign: Campaign) -> Campaign:
    """The tables as the log's next row would meet them, with each roster row marked for `is_of_staff`."""
    replay = replayed(campaign)
    today, staff = as_adjusted(replay), run_by_staff(replay.game, campaign)
    roster = [TableRow({**row, _OF_STAFF: row[terms.NAME] in staff}, row.where, row.texts) for row in today.roster]
    return replace(today, roster=roster)


def is_of_staff(row: Mapping[str, Any]) -> bool:
    return bool(row.get(_OF_STAFF) or row.get(terms.NPC))


def unmarked_npcs(campaign: Campaign) -> Text | None:
    """Tells the organisers who was left out though their `npc` is blank."""
    public = runners(marked := with_staff_marked(campaign))
    names = [row[terms.NAME] for row in marked.roster if row not in public and not row.get(terms.NPC)]
    return _TAKEN_FOR_NPCS(names=some(names, 30)) if names else None


def hidden_names(setup: Setup, with_roster: bool) -> frozenset[str]:
    """The skills, items and conditions that runners' files leave out.

    Those are the rows that are `secret`, or only NPCs' or, without the roster, a character's own; and the conditions
    and unsold items that nothing mentions but secret rows, passwords, NPCs and replies.
    """
    conditions = [row for row in setup.skills if row.get(terms.EFFECT) == words.CONDITION]
    unsold = [row for row in setup.items if row.get(PRICE.key) is None]
    names = [row[terms.NAME] for row in (*conditions, *unsold)]
    secret = _private(setup, with_roster=True)
    while more := _known_only_in_secret(setup, secret, names) - secret:
        secret |= more
    return frozenset(secret | _private(setup, with_roster))


def _private(setup: Setup, with_roster: bool) -> set[str]:
    """The skills and items that are hidden by their own `secret` or `owner`."""
    rows = (*setup.skills, *setup.items)
    return {row[terms.NAME] for row in rows if row.get(terms.SECRET) or is_for_few(setup, row, not with_roster)}


def is_for_few(setup: Setup, row: Mapping[str, Any], or_personal: bool = True) -> bool:
    """Whether a skill or item is only NPCs' or, if `or_personal`, only theirs and that of runners who are named."""

    def is_few(owner: str) -> bool:
        named = _named(setup, owner)
        is_personal = len(named) == 1 and owner == named[0][terms.FACTION]
        is_personal |= any(owner in (each[terms.NAME], each.get(_PAIR)) for each in named)
        return (bool(named) and all(map(is_of_staff, named))) or (is_personal and or_personal)

    return bool(owners := row.get(terms.OWNER, ())) and all(map(is_few, owners))


def clues(setup: Setup, hidden: Container[str]) -> set[str]:
    """The counters that no public rule uses. One may be named after the keyword that it opens, or mark a traitor."""
    names = [name for _, name in read_counters(setup.settings.get(words.COUNTERS))]
    in_public = _in_public(setup, setup.settings, hidden) if names else set()
    return {name for name in names if _joined(name) not in in_public}


def hidden_stats(setup: Setup, hidden: Container[str], setting: str, formulas: Mapping[Term, str]) -> set[str]:
    """Of the stats that a `setting` gives `formulas` for, those that no public rule uses, such as a boss's power."""
    secret: set[str] = set(formulas)
    while True:
        public = " ".join(formula for name, formula in formulas.items() if name not in secret)
        in_public = _in_public(setup, {**setup.settings, setting: public}, hidden)
        if not (used := {name for name in secret if _joined(name) in in_public}):
            return secret
        secret -= used


def runners(campaign: Campaign) -> list[TableRow]:
    """The roster without its NPCs. A runner's partner stays, or the pair's numbers would be wrong."""
    paired = {row.get(_PAIR) for row in campaign.roster if not is_of_staff(row)} - {None}
    return [row for row in campaign.roster if not is_of_staff(row) or row.get(_PAIR) in paired]


def npcs_words(campaign: Campaign, column: str) -> set[str]:
    """What only NPCs have in a column of the roster."""
    everyones, public = ({row.get(column) for row in rows} for rows in (campaign.roster, runners(campaign)))
    return {word for word in everyones - public if isinstance(word, str)}


def public_classes(setup: Setup) -> list[str]:
    """The classes that some runner has."""
    column = class_column(setup.system.tables[terms.ROSTER])
    return list(dict.fromkeys(row[column] for row in setup.roster if column and row[column] and not is_of_staff(row)))


def for_runners(campaign: Campaign, with_roster: bool) -> Campaign:
    """The campaign without its NPCs, replies and hidden skills and items. An owning class becomes its members."""
    hidden, roster = hidden_names(campaign, with_roster), runners(campaign)

    def owned_by_runners(row: TableRow) -> TableRow:
        if not (owners := row.get(terms.OWNER)):
            return row
        public = [owner for owner in owners if any(each in roster for each in _named(campaign, owner))]
        members = [each[terms.NAME] for each in roster if each.get(terms.CLASS) in owners]
        return TableRow({**row, terms.OWNER: (*public, *members) or owners}, row.where, row.texts)

    skills = [owned_by_runners(row) for row in campaign.skills if row[terms.NAME] not in hidden]
    items = [owned_by_runners(row) for row in campaign.items if row[terms.NAME] not in hidden]
    secret = clues(campaign, hidden)
    settings = _without_counters(campaign.settings, secret) if secret else campaign.settings
    if classes := settings.get(words.CLASSES):  # one that no public rule names may be a surprise
        named = _in_public(campaign, {**settings, words.CLASSES: None}, hidden)
        kept = tuple(each for each in classes if _joined(each) in named)
        settings = TableRow({**settings, words.CLASSES: kept}, settings.where, settings.texts)
    return replace(campaign, settings=settings, roster=roster, skills=skills, items=items, replies=NO_ROWS)


def _known_only_in_secret(setup: Setup, hidden: Container[str], names: Sequence[str]) -> set[str]:
    """Those of `names` that a hidden row, an NPC or a reply mentions, and no other row or setting."""
    if not names:
        return set()
    in_secret = _phrases(row for row in (*setup.skills, *setup.items) if _is_story(row, hidden))
    in_secret |= _phrases(filter(is_of_staff, setup.roster))
    in_secret |= _phrases(setup.replies, only=(words.REQUIRES, words.CHANGES, words.SUCCESS))
    in_public = _in_public(setup, setup.settings, hidden) | _phrases(filterfalse(is_of_staff, setup.roster))
    return {name for name in names if _joined(name) in in_secret and _joined(name) not in in_public}


def _in_public(setup: Setup, settings: Mapping[str, Any], hidden: Container[str]) -> set[str]:
    shown = {key: value for key, value in settings.items() if key not in _OF_THE_STORY}
    return _phrases([shown, *(row for row in (*setup.skills, *setup.items) if not _is_story(row, hidden))])


def _is_story(row: TableRow, hidden: Container[str]) -> bool:
    """Whether what a row mentions is no more public for that: it is hidden, or it compares `value` with a password."""
    text = " ".join(row.texts.values())
    has_password = bool(quoted_words(text)) and any(spells(word, words.VALUE) for word in _words(text))
    return has_password or row[terms.NAME] in hidden


def _phrases(rows: Iterable[Mapping[str, Any]], only: Container[str] | None = None) -> set[str]:
    """Each run of words in the rows' cells, joined up, since a formula may write a name with `_` or without spaces."""
    found: set[str] = set()
    for row in rows:
        for key, value in row.items():
            if value and key not in (terms.NAME, words.COUNTERS) and (only is None or key in only):
                listed = _words(str(value))
                starts, lengths = range(len(listed)), range(1, _MOST_WORDS + 1)
                found.update("".join(listed[start : start + length]) for start in starts for length in lengths)
    return found


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _joined(name: str) -> str:
    return "".join(_words(name))


def _without_counters(settings: TableRow, names: Container[str]) -> TableRow:
    counters = [each for each in read_counters(settings[words.COUNTERS]) if each.name not in names]
    kept = ", ".join(name if holder == terms.ROSTER else f"{holder}.{name}" for holder, name in counters)
    return TableRow({**settings, words.COUNTERS: kept or None}, settings.where, settings.texts)


def _named(setup: Setup, owner: str) -> list[TableRow]:
    """The characters whom an entry of `owner` means."""
    columns = (terms.NAME, terms.FACTION, _PAIR, class_column(setup.system.tables[terms.ROSTER]) or terms.CLASS)
    return [row for row in setup.roster if any(row.get(column) == owner for column in columns)]

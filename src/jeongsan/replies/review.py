"""What is wrong with the replies, and which of them can never be reached, found before play."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.numbered_rows import NumberedRows
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import read_counters
from jeongsan.own_rules.rule import Assignment, OwnRule, Requirement
from jeongsan.own_rules.script import Script
from jeongsan.parts.inventory import PRICE
from jeongsan.replies import columns
from jeongsan.replies.index import CommandReplies, Reply, index_of
from jeongsan.replies.reading import ReplyReader
from jeongsan.wording import Text, fold, spells

_SPLITS_A_COMMAND = re.compile(r"[/\[\]【】〔〕]")
_MOST_REPORTED = 50

_UNSENDABLE = Text(
    "Nobody could send '{text}', since a slash or a bracket ends it. Write the command and its keyword in their own "
    "columns, without those. Synonyms take commas.",
    "'{text}'에는 /나 대괄호가 있어 러너가 보낼 수 없습니다. 명령과 키워드를 각 칸에 기호 없이 적고, "
    "같은 뜻의 말은 쉼표로 구분해 주세요.",
)
_NOT_BY_HAND = Text(
    "'{name}' is a trigger or a condition, which nobody sends, so this row is never reached. To have it come by "
    "itself, give it a column 'when'.",
    "{name:은/는} 러너가 보낼 수 없는 발동 효과나 상태라서 이 행은 나오지 않습니다. 저절로 나오게 하려면 "
    "이 표에 '발동' 열을 만들어 적어 주세요.",
)
_AN_ORDER = Text(
    "'{name}' is one of the organisers' actions. Choose another name for the command.",
    "{name:은/는} 총괄의 행동 이름입니다. 명령에 다른 이름을 붙여 주세요.",
)
_NO_KEYWORD = Text(
    "A row with 'when' comes by itself, so no keyword reaches it. Clear one of the two.",
    "'발동'을 적은 행은 저절로 나오므로 키워드를 쓰지 않습니다. 둘 중 하나를 지워 주세요.",
)
_NOTHING_TO_SAY = Text(
    "This row says nothing and changes nothing. Fill it in, or delete it.",
    "내용도 변화도 없는 행입니다. 채우거나 행을 지워 주세요.",
)
_NO_CHECK = Text(
    "This is never told, since the row has no check in 'success'.",
    "'성공_조건'이 없는 행이라 이 내용은 나오지 않습니다.",
)
_NO_TARGET = Text(
    "This reply has no target and no value, so it can't use one. Its keyword takes their place.",
    "이 응답에는 대상이나 값이 없어 쓸 수 없습니다. 그 자리에는 키워드가 옵니다.",
)
_NEVER_TOLD = Text(
    "A reply's 'requires' has no message, which would give its keyword away. Put it in a row of its own, with the "
    "opposite test.",
    "응답의 사용_조건에 적은 메시지는 나오지 않습니다. 반대 조건을 적은 행을 따로 만들어 그 내용에 적어 주세요.",
)
_TOO_HEAVY = Text(
    "The weights that this row is drawn among need a die of more than {limit} sides. Make them smaller, or round them.",
    "함께 뽑는 행들의 가중치가 {limit}면 다이스를 넘습니다. 더 작은 수로 줄이거나 소수 자리를 줄여 주세요.",
)
_ONE_COMMAND = Text(
    "'{name}' is read as one command, comma and all. Only keywords have synonyms.",
    "'{name}' 전체가 쉼표까지 명령 하나로 읽힙니다. 같은 뜻의 말은 키워드에만 적을 수 있습니다.",
)
_ZERO = Text("With 0 here, this row is never reached.", "0이라서 이 행은 나오지 않습니다.")
_NEVER_HOLDS = Text(
    "'{test}' never holds, so this row is never reached.", "'{test}' 조건이 항상 거짓이라 이 행은 나오지 않습니다."
)
_NEVER_GAINED = Text(
    "This row is never reached: it needs '{test}', but no rule or reply that can be reached changes {names}.",
    "이 행은 나오지 않습니다. '{test}' 조건이 필요한데, {names:을/를} 얻을 수 있는 규칙이나 응답이 없습니다.",
)
_USED_BY_A_RULE = Text(
    "'{user}' has the change 'use {name}', which draws no reply. Only a runner's own command does.",
    "{user}의 변화에 있는 '{name} 사용'으로는 응답이 나오지 않습니다. 러너가 직접 보낸 명령에만 답합니다.",
)


class Review(NamedTuple):
    problems: Sequence[Problem]
    cautions: Sequence[Problem]
    changed: frozenset[str]  # the names that any reply changes


@dataclass(frozen=True)
class _Reviewed:
    """Two are equal if their replies are the same, and so is all that those can refer to."""

    rows: NumberedRows
    vocabulary: str
    setup: Setup = field(compare=False)
    script: Script = field(compare=False)


def review(setup: Setup, script: Script) -> Review:
    """The tables are read again at each poll, and after each edit, so a review is kept while it still holds."""
    lexicon = script.lexicon
    vocabulary = [
        setup.system.key,
        lexicon.word_table.words,
        [[each[:5] for each in quantities] for quantities in lexicon.quantities.values()],
        [(name, bool(rule.when), _used_by(rule)) for name, rule in script.rules.items()],
        sorted(_never_gained(setup, script)),
    ]
    return _review(_Reviewed(setup.replies, repr(vocabulary), setup, script))


@lru_cache(maxsize=8)
def _review(reviewed: _Reviewed) -> Review:
    setup, script, index = reviewed.setup, reviewed.script, index_of(reviewed.rows)
    reader = ReplyReader(setup, script.lexicon)
    problems = reader.problems
    for command in index.commands.values():
        problems += _mistakes_in_command(command, setup, script)
    for reply in index.replies:
        problems += _mistakes_in_row(reply, reader)
        if len(problems) >= _MOST_REPORTED:
            break
    heavy = (group for group in index.groups() if len(group.replies) > 1 and group.whole.sides > limits.SIDES)
    problems += [each.replies[0].row.problem(columns.WEIGHT, _TOO_HEAVY(limit=f"{limits.SIDES:,}")) for each in heavy]
    if problems:
        return Review(list(dict.fromkeys(problems)), (), frozenset())
    cautions = [each for reply in index.replies for each in _idle_cells(reply, reader)]
    listing = [each for each in index.commands.values() if "," in each.name and (each.by_keyword or each.has_weights)]
    cautions += [each.first_row.problem(terms.COMMAND, _ONE_COMMAND(name=each.name)) for each in listing]
    cautions += _unreachable(index.replies, reader, _never_gained(setup, script))
    for rule in script.rules.values():
        for used in filter(None, (index.commands.get(fold(name)) for name in _used_by(rule))):
            cautions.append(used.first_row.problem(terms.COMMAND, _USED_BY_A_RULE(user=rule.name, name=used.name)))
    changed = frozenset(name for reply in index.replies for name in _changed_by(reader.reply(reply).rule))
    return Review((), cautions[:_MOST_REPORTED], changed)


def _mistakes_in_command(command: CommandReplies, setup: Setup, script: Script) -> Iterator[Problem]:
    name, row = command.name, command.first_row
    skill = next((each for each in (*setup.skills, *setup.items) if fold(each[terms.NAME]) == fold(name)), None)
    orders = [verb.key for verb in setup.system.verbs if verb.organiser]
    if skill and (skill.get(words.WHEN) or skill[terms.NAME] not in script.rules):
        yield row.problem(terms.COMMAND, _NOT_BY_HAND(name=name))
    elif not skill and _SPLITS_A_COMMAND.search(name):
        yield row.problem(terms.COMMAND, _UNSENDABLE(text=name[:60]))
    elif not skill and spells(name, *orders):
        yield row.problem(terms.COMMAND, _AN_ORDER(name=name))


def _mistakes_in_row(reply: Reply, reader: ReplyReader) -> Iterator[Problem]:
    row, read = reply.row, reader.reply(reply)
    for keyword in filter(_SPLITS_A_COMMAND.search, reply.keywords):
        yield row.problem(terms.KEYWORD, _UNSENDABLE(text=keyword[:60]))
    if reply.keywords and reply.occasions:
        yield row.problem(terms.KEYWORD, _NO_KEYWORD)
    if not any(row[key] for key in (*columns.PROSE, words.CHANGES, words.SUCCESS)):
        yield row.problem(columns.TEXT, _NOTHING_TO_SAY)
    moments = read.rule.when
    if not moments or any(moment.what not in words.WITH_ANOTHER for moment in moments):
        used = reader.lexicon.used
        if terms.TARGET in read.fields or any(used[key].of_target for key in read.fields if key in used):
            yield row.problem(columns.TEXT, _NO_TARGET)
        if read.rule.needs_target or read.rule.takes_value:
            in_requires = any(line.of_target for line in read.rule.requires) or not row[words.CHANGES]
            yield row.problem(words.REQUIRES if in_requires else words.CHANGES, _NO_TARGET)


def _idle_cells(reply: Reply, reader: ReplyReader) -> Iterator[Problem]:
    row, rule = reply.row, reader.reply(reply).rule
    yield from (row.problem(key, _ZERO) for key in (columns.WEIGHT, columns.STOCK, terms.USES) if row[key] == 0)
    if any(line.refusal for line in rule.requires):
        yield row.problem(words.REQUIRES, _NEVER_TOLD)
    if not rule.success:
        yield from (row.problem(key, _NO_CHECK) for key in (columns.ON_SUCCESS, columns.ON_FAILURE) if row[key])


def _unreachable(replies: Sequence[Reply], reader: ReplyReader, at_zero: set[str]) -> Iterator[Problem]:
    """Follows the clues: a reply that can be reached may change one of `at_zero`, and so open further replies."""
    used = reader.lexicon.used

    def barrier(rule: OwnRule) -> Requirement | None:
        for line in rule.requires:
            names = line.test.names
            stay_zero = all(key in used and used[key].quantity.key in at_zero for key in names)
            if stay_zero and not line.test.holds(dict.fromkeys(names, 0)):
                return line
        return None

    live = [reply for reply in replies if reply.weight and reply.stock != 0 and reply.uses != 0]
    closed = {reader.reply(reply).rule for reply in live}
    while opened := {rule for rule in closed if not barrier(rule)}:
        closed -= opened
        at_zero = at_zero.difference(*map(_changed_by, opened))
    for reply in live:
        rule = reader.reply(reply).rule
        if rule in closed and (line := barrier(rule)):
            names = [used[key].quantity.key for key in line.test.names]
            said = _NEVER_GAINED if names else _NEVER_HOLDS
            yield reply.row.problem(words.REQUIRES, said(test=line.typed, names=names))


def _never_gained(setup: Setup, script: Script) -> set[str]:
    """The counters and items that nobody starts with, and that no shop, skill or item gives."""
    counters = [each.name for each in read_counters(setup.settings.get(words.COUNTERS))]
    names = {str(name) for name in counters if not any(row.get(name) for row in setup.roster)}
    carried = fold(" ".join(each for row in setup.roster for each in row.get(terms.ITEMS) or ()))
    unsold = [row[terms.NAME] for row in setup.items if row[PRICE.key] is None]
    names.update(name for name in unsold if fold(name) not in carried)
    return names.difference(*map(_changed_by, script.rules.values()))


def _changed_by(rule: OwnRule) -> list[str]:
    return [name.quantity.key for name in rule.assigned]


def _used_by(rule: OwnRule) -> list[str]:
    return [line.does.action for line in rule.changes if not isinstance(line.does, Assignment) and line.does.action]

"""A reply's cells, read in the language of own rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.own_rules import words
from jeongsan.own_rules.lexicon import Lexicon, Reference
from jeongsan.own_rules.reading import RuleReader, given_by
from jeongsan.own_rules.rule import OwnMessage, OwnRule
from jeongsan.replies import columns
from jeongsan.replies.index import CommandReplies, Reply
from jeongsan.wording import Term

_RULE_CELLS = (terms.COMMAND, words.REQUIRES, words.CHANGES, words.SUCCESS, words.WHEN)


class ReplyRule(NamedTuple):
    rule: OwnRule  # it is named after the command, never the keyword
    prose: Mapping[Term, OwnMessage]  # by column
    fields: Sequence[str]  # all that the prose has


class ReplyReader(RuleReader):
    """Reads a row only when it is asked for, since a game touches few of a long table's.

    Rows whose rule cells are alike share one rule, so a mistake in those is reported at the first of them.
    """

    def __init__(self, setup: Setup, lexicon: Lexicon) -> None:
        super().__init__(setup, lexicon)
        self._replies: dict[Reply, ReplyRule] = {}
        self._rules: dict[tuple[object, ...], OwnRule] = {}
        self._required: dict[CommandReplies, set[Reference]] = {}

    def reply(self, reply: Reply) -> ReplyRule:
        if reply not in self._replies:
            row = self._as_a_skill(reply)
            alike = tuple(row[key] for key in _RULE_CELLS)
            if alike not in self._rules:
                self._rules[alike] = self.rule(row, with_chances=True)
            prose = {key: message for key in columns.PROSE for message in self._prose(row, key)}
            fields = [field for message in prose.values() for _, field, _ in message.text.parts("en") if field]
            self._replies[reply] = ReplyRule(self._rules[alike], prose, fields)
        return self._replies[reply]

    def required_by(self, command: CommandReplies) -> set[Reference]:
        """The names that any `requires` of the command's reads."""
        if command not in self._required:
            rules = [self.reply(each).rule for each in command.with_requirements]
            self._required[command] = {name for rule in rules for line in rule.requires for name in line.names}
        return self._required[command]

    def _prose(self, row: TableRow, key: Term) -> list[OwnMessage]:
        """Unlike a cell of rules, it is one text, whatever line breaks and semicolons it has."""
        texts = [row[key]] if row[key] else []
        return self._read_each(row, key, texts, lambda text: self._message(text, given_by(row)))

    def _as_a_skill(self, reply: Reply) -> TableRow:
        moments = tuple(each for each in reply.occasions if isinstance(each, str))
        return TableRow({**reply.row, terms.NAME: reply.command, words.WHEN: moments}, reply.row.where)

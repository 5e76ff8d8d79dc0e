"""Collects the mistakes that are found while the rules are read, each at its cell."""

from collections.abc import Iterator
from contextlib import contextmanager

from jeongsan.engine.schema.setup import Problem, TableRow
from jeongsan.wording import Complaint, Term, Text

CellPlace = tuple[TableRow, Term]


class CellProblems:
    def __init__(self) -> None:
        self.found: dict[tuple[str, str], Problem] = {}

    def add(self, problem: Problem) -> None:
        """A mistake is kept once, even if several rows are `like` the row that has it."""
        self.found[problem.where, problem.text.say("en")] = problem

    def report(self, table_row: TableRow, key: Term, text: Text) -> None:
        self.add(table_row.problem(key, text))

    @contextmanager
    def at(self, table_row: TableRow, key: Term) -> Iterator[None]:
        """Reports a `Complaint` from the block at that cell, and carries on."""
        try:
            yield
        except Complaint as complaint:
            self.report(table_row, key, complaint.text)

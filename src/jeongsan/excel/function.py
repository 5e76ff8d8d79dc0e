"""What an Excel function declares about itself. Its signature, its help and its reference all come from this."""

from collections.abc import Callable
from typing import NamedTuple

from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import CampaignError, Problem, language_of
from jeongsan.excel.cells import LONGEST, filled, rows_of, shortened
from jeongsan.formula.formula import DIVIDED_BY_ZERO
from jeongsan.tables.cells import label_of
from jeongsan.wording import LANGUAGES, Complaint, Language, Text, spells

FAILURE_MARK = "✗"
_OR = " / "

_AND_MORE = Text(" (and {count} more)", " (외 {count}건)")
_FAULT = Text(
    "Jeongsan itself failed ({error}): please report it.", "정산 내부에서 오류({error})가 났으니 제보해 주세요."
)


class Argument(NamedTuple):
    name: str
    help: Text
    optional: bool = False
    is_workbook: bool = False  # a cell stands for the workbook that it is in


class ExcelFunction(NamedTuple):
    name: str
    help: Text
    arguments: tuple[Argument, ...]
    compute: Callable[..., object]  # takes every argument, as Excel sent it
    example: tuple[tuple[object, ...], object] | None = None  # arguments and their result

    def answer(self, *given: object) -> object:
        """What goes in the cell. A failure is one line, in the settings' language or, if it takes none, in both."""
        try:
            return self.compute(*given)
        except Exception as error:  # xlwings would put its traceback in the cell
            named = dict(zip((argument.name for argument in self.arguments), given, strict=True))
            languages = [language_in(named[terms.SETTINGS])] if terms.SETTINGS in named else LANGUAGES
            room = (LONGEST - len(FAILURE_MARK) - 1 - len(_OR) * (len(languages) - 1)) // len(languages)
            return f"{FAILURE_MARK} " + _OR.join(shortened(_reason(error, each), room) for each in languages)


def _reason(error: Exception, language: Language) -> str:
    if isinstance(error, CampaignError):
        first, *others = error.problems
        said = first.say(language) + (_AND_MORE(count=len(others)).say(language) if others else "")
    elif isinstance(error, Complaint):
        said = error.text.say(language)
    else:
        text = DIVIDED_BY_ZERO if isinstance(error, ZeroDivisionError) else _FAULT(error=type(error).__name__)
        said = text.say(language)
    return " ".join(said.split())


def argument_error(name: str, complaint: Complaint) -> CampaignError:
    return CampaignError([Problem(name, complaint.text)])


def language_in(settings: object) -> Language:
    """The language that a range of settings names. It is found leniently, since their problems are told in it."""
    for row in filled(rows_of(settings)):
        labels = [label for cell in row if (label := label_of(cell))]
        if any(spells(label, terms.LANGUAGE) for label in labels):
            for label in labels:
                try:
                    return language_of({terms.LANGUAGE: fields.LANGUAGE.read(label)})
                except Complaint:
                    continue
    return language_of({})

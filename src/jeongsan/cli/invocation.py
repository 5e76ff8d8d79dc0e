"""What every command needs: its campaign, its output file, and a language to speak in."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema.setup import Problem
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import is_url
from jeongsan.session.recorder import Recorder
from jeongsan.session.store import RecordStore
from jeongsan.systems import NAMES
from jeongsan.wording import LANGUAGES, Complaint, Language, Text
from jeongsan.workbook.store import DiskStore

if TYPE_CHECKING:
    from jeongsan.gsheets.connection import Google

T = TypeVar("T")
_SUFFIX = re.compile(r"\.[A-Za-z]\w*", re.ASCII)
_LONG_WORK = 20_000  # rows
_LONG_FILE = 500_000  # bytes

_WARNING = Text("Warning: {warning}", "주의: {warning}")
_WROTE = Text("Wrote {path}", "{path} 파일을 만들었습니다.")
_SETTLING = Text("Settling", "정산 중")
_READING, _WRITING = Text("Reading", "읽는 중"), Text("Writing", "만드는 중")
_SAMPLES = Text("The samples are: {names}.", "예제: {names}.")
_NEITHER = Text(
    "There is no file or folder '{name}', and it is not a system or a sample. {why}",
    "'{name}' 파일이나 폴더가 없고, 시스템이나 예제의 이름도 아닙니다. {why}",
)
_OVER_THE_INPUT = Text(
    "{path} is the campaign itself, and is never written over. Choose another name for --out.",
    "{path} 파일은 커뮤 원본이라 덮어쓰지 않습니다. --out에 다른 이름을 적어 주세요.",
)
_NOT_AN_OUTPUT = Text(
    "{path} is a campaign or a file of your own, and is never written over. Choose another name for --out.",
    "{path} 파일은 커뮤 원본이거나 직접 만든 파일이라 덮어쓰지 않습니다. --out에 다른 이름을 적어 주세요.",
)
_WORKED_IN = Text(
    "A tab or a cell of {path} has been added or changed, and would be lost. "
    "Choose another name for --out, or delete the file.",
    "{path} 파일에 직접 추가하거나 고친 탭이나 셀이 있어 덮어쓰지 않습니다. "
    "--out에 다른 이름을 적거나 파일을 지워 주세요.",
)
_EXISTS = Text(
    "{path} exists already. Choose another name, or add --force to replace it.",
    "{path} 파일이 이미 있습니다. 다른 이름을 고르거나, 덮어쓰려면 --force를 붙여 주세요.",
)
_NOT_A_FILE = Text(
    "Here --out takes a file's name. To keep a Google Sheet up to date, use jeongsan sync, with --public for runners.",
    "이 명령의 --out에는 파일 이름을 적어 주세요. 구글 시트는 jeongsan sync로(러너용은 --public으로) 갱신합니다.",
)
_WRONG_SUFFIX = Text(
    "The name after --out must end in {suffixes}.", "--out의 파일 확장자를 다음으로 적어 주세요: {suffixes}"
)


class Invocation:
    """One run of a command."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.language: Language | None = getattr(options, "lang", None)  # None until it is known
        self.recorder = Recorder()

    def say(self, text: Text) -> None:
        print(text.say(self.language or "ko"))

    def tell(self, text: Text) -> None:
        """Print at once, for a command that goes on running. Both languages are used until one is known."""
        for line in dict.fromkeys(map(text.say, [self.language] if self.language else LANGUAGES)):
            print(line, flush=True)

    def report(self, text: Text) -> None:
        """Say something beside a result: on standard error, if standard output is for JSON."""
        if getattr(self.options, "json", False):
            self.complain(text)
        else:
            self.say(text)

    def complain(self, text: Text) -> None:
        for language in [self.language] if self.language else LANGUAGES:
            print(text.say(language), file=sys.stderr)

    def print_json(self, value: object) -> None:
        print(json.dumps(value, ensure_ascii=False, check_circular=False))

    @cached_property
    def google(self) -> "Google":
        from jeongsan.gsheets.connection import Google
        from jeongsan.gsheets.signin import sign_in

        return Google(sign_in(getattr(self.options, "key", None)), self.complain)

    @cached_property
    def store(self) -> RecordStore:
        if not is_url(name := self.options.campaign):
            return DiskStore(Path(name))
        from jeongsan.gsheets.reading import SheetRecordStore

        return SheetRecordStore(self.google.open(name))

    def load(self, own_tabs: bool = False, with_record: bool = True) -> Campaign:
        """The campaign that the command names, without printing its warnings."""
        name = self.options.campaign
        is_long = not is_url(name) and Path(name).is_file() and Path(name).stat().st_size > _LONG_FILE
        with self.busy(_READING, long=is_long):
            campaign = self.store.load(self.recorder, own_tabs, with_record)
        self.language = self.language or campaign.language
        return campaign

    def campaign(self, own_tabs: bool = False) -> Campaign:
        campaign = self.load(own_tabs)
        self._warn(campaign.warnings)
        return campaign

    def _warn(self, warnings: Iterable[Problem]) -> None:
        for warning in warnings:
            self.complain(_WARNING(warning=warning.say(self.language or "ko")))

    def campaign_or_template(self, own_tabs: bool = False) -> Campaign:
        """The campaign, template or sample that the command names, with its tables as they are today.

        A system's name is that system, even beside a folder of the same name, which `./name` reaches.
        A sample's name is that sample, unless there is such a folder.
        """
        from jeongsan.tables.bundled import sample_to_start_from, samples, template

        name = self.options.campaign
        try:
            NAMES.read(name)
        except Complaint as no_system:
            if Path(name).exists() or Path(name).suffix or "/" in name:
                return replace(self.campaign(own_tabs), past=None, refused={})
            if sample := sample_to_start_from(name, self.language or "ko"):
                self.language = sample.language
                return sample
            why = _SAMPLES(names=[each.name for each in samples("en") if "-" in each.name])
            raise Complaint(_NEITHER(name=name, why=why if "-" in name else no_system.text)) from None
        self.language = self.language or "ko"
        return template(name, self.language)

    def result(self) -> Result:
        campaign = self.campaign()
        result = resolve(campaign, lambda rows: self.progress(rows, _SETTLING) if len(rows) > _LONG_WORK else rows)
        self._warn(result.warnings[len(campaign.warnings) :])
        return result

    def give(self, result: Result) -> Result:
        """Record these rulings as given, before they are shown. If another job has just done so, it settles again."""
        if not self.keeps_a_record:
            return result
        while (record := self.recorder.record_after(result)) and not self.store.keep(record):
            result = resolve(self.load())
        return result

    @property
    def keeps_a_record(self) -> bool:
        """The samples that ship with Jeongsan are there to be tried out, so they get no record."""
        from jeongsan.tables.bundled import is_bundled

        return is_url(self.options.campaign) or not is_bundled(Path(self.options.campaign))

    def progress(self, steps: Sequence[T], doing: Text) -> Iterable[T]:
        """The steps, with a progress bar if the output is a terminal."""
        if not sys.stderr.isatty():
            return steps
        from rich.console import Console
        from rich.progress import track

        return track(steps, doing.say(self.language or "ko"), console=Console(stderr=True), transient=True)

    def busy(self, doing: Text = _WRITING, long: bool = True) -> AbstractContextManager[object]:
        """A spinner, for work that has no steps to count. Shown only on a terminal."""
        if not long or not sys.stderr.isatty():
            return nullcontext()
        from rich.console import Console

        return Console(stderr=True).status(doing.say(self.language or "ko"))

    @property
    def out_is_a_folder(self) -> bool:
        """Whether `--out` names a folder. A new one may have a dot in its name, as in `Season 1.5`."""
        path = Path(self.options.out)
        return not is_url(self.options.out) and (path.is_dir() or not (path.exists() or _SUFFIX.fullmatch(path.suffix)))

    def out(self, *suffixes: str, replace: bool = True) -> Path:
        """The file to write. Only an earlier output is written over, unless `--force` says so."""
        if is_url(self.options.out):
            raise Complaint(_NOT_A_FILE)
        return self.writable(Path(self.options.out), suffixes or (".xlsx",), replace)

    def writable(self, path: Path, suffixes: Sequence[str], replace: bool = True) -> Path:
        source = Path(self.options.campaign)
        if path.is_file() and source.exists() and path.samefile(source):
            raise Complaint(_OVER_THE_INPUT(path=str(path)))
        if path.suffix.lower() not in suffixes:
            raise Complaint(_WRONG_SUFFIX(suffixes=suffixes))
        if path.is_file() and not getattr(self.options, "force", False):
            from jeongsan.workbook.untouched import is_output, is_replaceable

            if not replace:
                raise Complaint(_EXISTS(path=str(path)))
            if not is_replaceable(path):
                raise Complaint((_WORKED_IN if is_output(path) else _NOT_AN_OUTPUT)(path=str(path)))
        return path

    def wrote(self, path: Path) -> None:
        self.report(_WROTE(path=str(path)))

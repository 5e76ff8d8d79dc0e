"""`jeongsan demo`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from jeongsan.cli.invocation import Invocation
from jeongsan.cli.workbooks import warn_if_not_stored
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.telling.result import Result
from jeongsan.tables.bundled import samples
from jeongsan.wording import Text
from jeongsan.workbook import files
from jeongsan.workbook.calculator import calculator_of
from jeongsan.workbook.untouched import is_replaceable
from jeongsan.workbook.writer import write_sheets

BATTLE_ROWS = 30  # enough to try a fight; the time to make a calculator grows with them

_SETTLED = Text(
    "{sample}: {characters} characters, {ok} rows settled, {refused} refused → {folder}",
    "{sample}: 캐릭터 {characters}명, {ok}행 정산, {refused}행 거부 → {folder}",
)
_WORKING = Text("{progress} Settling {sample}", "{progress} {sample} 정산 중")
_LOOK = Text(
    "Open a results.xlsx to see a night settled, and a calculator.xlsx to try a short fight. "
    "For a full-length calculator, use jeongsan calculator.",
    "results.xlsx에서 정산 결과를 보고, calculator.xlsx에서 짧은 전투를 직접 계산해 보세요. "
    "긴 전투용 계산기는 jeongsan calculator로 만듭니다.",
)


def demo(call: Invocation) -> None:
    chosen = samples(call.language or "ko")
    for number, sample in enumerate(chosen, 1):
        folder, progress = call.options.out / sample.name, f"[{number}/{len(chosen)}]"
        with call.busy(_WORKING(progress=progress, sample=sample.name)):
            result = resolve(campaign := files.load_campaign(sample))
            _write(result, folder)
        settled = _SETTLED(sample=sample.name, characters=len(campaign.roster), folder=str(folder), **result.counts)
        print(progress, settled.say(campaign.language), flush=True)
    warn_if_not_stored(call)
    print(_LOOK.say("ko"), _LOOK.say("en"), sep="\n")


def _write(result: Result, folder: Path) -> None:
    calculator = partial(calculator_of, result.campaign, with_roster=True, most_rows=BATTLE_ROWS)
    writers: dict[str, Callable[[Path], None]] = {
        "campaign.xlsx": partial(files.write_campaign, result.campaign),
        "results.xlsx": partial(files.write_results, result),
        "public.xlsx": partial(files.write_published, result),
        "calculator.xlsx": lambda path: write_sheets(calculator().sheets(), path),
    }
    for name, write in writers.items():
        if not (folder / name).exists() or is_replaceable(folder / name):  # somebody may have typed in it
            write(folder / name)

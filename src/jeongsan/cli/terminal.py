"""A result on the terminal."""

import sys
from collections.abc import Sequence

from jeongsan.cli.columns import padded, show_columns
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.colours import is_light
from jeongsan.engine.telling.plain import heading
from jeongsan.engine.telling.result import Result
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.reports import views
from jeongsan.reports.views import MapView
from jeongsan.sheet import text_width
from jeongsan.wording import Language, Text, say

_TILE = 16
_MOST_TILES_ACROSS = 16
_COUNTS = Text(
    "{ok} rows settled, {pending} pending, {refused} refused{which}.",
    "정산 {ok}행, 대기 {pending}행, 거부 {refused}행{which}.",
)
_WHICH = Text(" (latest first: {ids})", "(최근 번호부터 {ids})")
_DUE = Text("Due: {names}", "차례: {names}")
_NOBODY_DUE = Text("No battle is waiting for anyone.", "차례를 기다리는 전투가 없습니다.")
_WINNER = Text("Finished. Winner: {faction}", "커뮤 종료. 승자: {faction}")


def show_result(result: Result) -> None:
    language, game = result.language, result.game
    for ruling in result.rulings:
        label = f"{views.row_label(ruling):>4}  "
        print(label + _who_gets_what(ruling, result).replace("\n", "\n" + " " * text_width(label)))
    _show_map(views.picture(result))
    for report in views.state_reports(result):
        _show_report(report, language)
    refused = some(map(views.row_label, reversed(result.refused)))
    which = _WHICH(ids=refused) if refused else None
    print("\n" + _COUNTS(**result.counts, which=which).say(language))
    closing = _DUE(names=result.due) if result.due else _NOBODY_DUE
    print((_WINNER(faction=game.winner or "-") if game.finished else closing).say(language))


def _who_gets_what(ruling: Ruling, result: Result) -> str:
    """A ruling's messages, each below its recipients, with a refusal marked by ✗."""
    refusal = ruling.lines[-1] if ruling.status == terms.REFUSED else None
    said = []
    for to, text in ruling.messages:
        if refusal and text.endswith(refusal.text):
            text = f"{text.removesuffix(refusal.text)}✗ {refusal.text}"
        said += [" ".join(["→", say(to, result.language), *views.accounts(result, to)]), text]
    return "\n".join(said) or ruling.text


def _show_report(report: Report, language: Language) -> None:
    """Print a table, without its empty columns or the zones that have nothing to tell."""
    header, *rows = [[str(cell) for cell in row] for row in views.plain_rows(report, language)]
    rows = [row for row in rows if any(row[1:]) or report.headers[0] != terms.ZONE]
    if not rows:
        return
    print(f"\n[{heading(report.title, language)}]")
    if len(header) == 1:
        print("\n".join(row[0] for row in rows))
        return
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    lines = [[cell.replace("\n", " ") for cell in line] for line in zip(*columns, strict=True)]
    show_columns(lines, labels=len(columns))


def _show_map(picture: MapView) -> None:
    if not picture.tiles:
        return
    left = min(tile.col for tile in picture.tiles)
    if max(tile.col for tile in picture.tiles) - left >= _MOST_TILES_ACROSS:
        return
    fills = picture.fills
    print()
    for row in sorted({tile.row for tile in picture.tiles}):
        tiles = sorted(tile for tile in picture.tiles if tile.row == row)
        shift = _TILE // 2 if picture.is_shifted(row) else 0
        texts = [
            [part for line in (f"[{tile.name}] {tile.owner or ''}", *tile.lines) for part in _wrapped(line)]
            for tile in tiles
        ]
        for index in range(max(map(len, texts))):
            spans, at = [], 0
            for tile, text in zip(tiles, texts, strict=True):
                start = shift + (tile.col - left) * _TILE
                cell = padded(text[index] if index < len(text) else "", _TILE - 1)
                spans += [(" " * (start - at), None), (cell, fills.get(tile.owner or ""))]
                at = start + _TILE - 1
            _print_coloured(spans)


def _print_coloured(spans: Sequence[tuple[str, str | None]]) -> None:
    if not sys.stdout.isatty() or not any(fill for _, fill in spans):
        print("".join(text for text, _ in spans).rstrip())
        return
    from rich import get_console
    from rich.text import Text as Styled

    looks = {fill: f"{'black' if is_light(fill) else 'white'} on #{fill}" for _, fill in spans if fill}
    get_console().print(Styled.assemble(*((text, looks.get(fill or "", "")) for text, fill in spans)), soft_wrap=True)


def _wrapped(line: str) -> list[str]:
    lines = [""]
    for word in line.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}") >= _TILE:
            lines.append("")
        for letter in f" {word}" if lines[-1] else word:
            if text_width(lines[-1] + letter) >= _TILE:
                lines.append("")
            lines[-1] += letter
    return lines

"""Aligned columns. They are padded by hand, since a table library takes longer to load than a replay."""

from collections.abc import Sequence

from jeongsan.sheet import text_width


def padded(text: str, width: int, is_a_label: bool = True) -> str:
    space = " " * (width - text_width(text))
    return text + space if is_a_label else space + text


def show_columns(rows: Sequence[Sequence[str]], gap: str = "  ", labels: int = 1) -> None:
    """Print a table: the first `labels` columns to the left, and the rest to the right."""
    widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(gap.join(padded(cell, widths[place], place < labels) for place, cell in enumerate(row)).rstrip())

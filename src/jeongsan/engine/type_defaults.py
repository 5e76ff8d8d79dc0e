"""A `TypeVar` that takes a `default`, so that plain `Game` means a game of plain characters and battles.

Only the type checker reads the default. Python has it from 3.13, and the engine must run with no other package.
"""

import typing

if typing.TYPE_CHECKING:
    from typing_extensions import TypeVar
else:

    def TypeVar(name, *, default, **options):
        return typing.TypeVar(name, **options)


__all__ = ["TypeVar"]

"""The rule systems. Each has a `SYSTEM` and, if it likes, the modules `calculator`, `calculations` and `duel`."""

from importlib import import_module
from types import ModuleType

from jeongsan.engine.play.system import System
from jeongsan.engine.schema.kinds import Choice
from jeongsan.wording import Term

NAMES = Choice(
    Term("sentinel", "센티넬", "센티넬버스"),
    Term("wizard", "마법사"),
    Term("chess", "체스"),
    Term("alshard", "알샤드"),
    Term("gauge", "게이지"),
    Term("custom", "커스텀", "사용자 정의"),
)


def system_named(name: str) -> System:
    """A system by its English or Korean name. Only the one in use is imported."""
    system: System = import_module(f"{__name__}.{NAMES.read(name)}").SYSTEM
    return system


def part_of(system: System, module: str) -> ModuleType | None:
    """A module that settling a log doesn't need, or None if the system goes without it."""
    name = f"{__name__}.{system.key}.{module}"
    try:
        return import_module(name)
    except ModuleNotFoundError as missing:
        if f"{name}.".startswith(f"{missing.name}."):
            return None
        raise

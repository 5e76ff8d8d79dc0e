"""The engine as the page carries it: a zip of only the modules that one system's fights import.

A browser has to compile them at each start, so they go without their docstrings and their functions' annotations.
"""

import ast
import io
import zipfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_PACKAGE = "jeongsan"
_ROOT = Path(__file__).parents[3]
ENTRY = "jeongsan.fight.page.entry"


@cache
def engine_zip(system: str) -> bytes:
    # The package's own `__init__` would import the workbooks.
    sources, waiting = {f"{_PACKAGE}/__init__.py": ""}, [ENTRY, f"{_PACKAGE}.systems.{system}"]
    while waiting:
        module = waiting.pop()
        if (path := _path_of(module)) and path not in sources:
            sources[path], imported = _read(path)
            waiting += [module.rpartition(".")[0], *imported]
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for path, source in sorted(sources.items()):
            archive.writestr(zipfile.ZipInfo(path), source, zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _path_of(module: str) -> str | None:
    """None if it is a name in a module, and no module itself. Windows and macOS would find `Text` as text.py."""
    stem = module.replace(".", "/")
    paths = (f"{stem}/__init__.py", f"{stem}.py") if module.islower() else ()
    return next((path for path in paths if (_ROOT / path).is_file()), None)


@cache
def _read(path: str) -> tuple[str, list[str]]:
    """A module's shortened source, and what it imports of the package."""
    tree = _Shortening().visit(ast.parse((_ROOT / path).read_text(encoding="utf-8")))
    return ast.unparse(tree), [name for name in _imports(tree) if name.startswith(f"{_PACKAGE}.")]


def _imports(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{each.name}" for each in node.names)


class _Shortening(ast.NodeTransformer):
    """A class's annotations stay, since they declare the fields of dataclasses and named tuples."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Pass() if isinstance(node.value, ast.Constant) else node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

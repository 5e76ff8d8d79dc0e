"""What xlwings makes of the module: the VBA, and the help in Excel's function wizard."""

import re
import subprocess
import sys

import pytest

from jeongsan.excel.catalogue import FUNCTIONS
from jeongsan.excel.names import argument_name
from tests.excel.windows import vba, xlwings_on_windows
from tests.support.campaigns import ROOT

# Written apart from the product's own list, so that a word missing there fails here.
VBA_WORDS = re.compile(
    r"abs|addressof|and|any|array|as|boolean|by(ref|te|val)|call|case|c(bool|byte|cur|date|dbl|dec|int|lng|sng|str|var)"
    r"|circle|close|const|currency|date|debug|decimal|declare|dim|do|double|each|else(if)?|empty|end|enum|eqv|erase"
    r"|event|exit|false|fix|for|friend|function|get|global|go(sub|to)|if|imp|implements|in|input|int(eger)?|is|[lu]bound"
    r"|len|let|like|(un)?lock|long|loop|[lr]?set|me|mod|new|next|not(hing)?|null|on|open|option(al)?|x?or|paramarray"
    r"|preserve|print|private|public|put|redim|rem|resume|return|scale|seek|select|sgn|shared|single|spc|static|stop"
    r"|string|sub|tab|then|to|true|type(of)?|until|variant|wend|while|with|write"
    r"|application|caller|err|range|thisworkbook|xlpy",
    re.IGNORECASE,
)
CELL = re.compile(r"[a-z]{1,3}[0-9]+|r[0-9]*c[0-9]*", re.IGNORECASE)


def is_allowed(name):
    return bool(
        re.fullmatch(r"[A-Za-z]\w{0,254}", name, re.ASCII)
        and not VBA_WORDS.fullmatch(name)
        and not CELL.fullmatch(name)
    )


def declared():
    return {name: listed.split(", ") for name, listed in re.findall(r"^Function (\S+)\((.*)\)$", vba(), re.MULTILINE)}


def test_xlwings_finds_the_js_functions_and_nothing_else():
    module = xlwings_on_windows().module
    assert sorted(declared()) == sorted(module.__all__) == sorted(function.name for function in FUNCTIONS)
    assert [name for name in dir(module) if callable(getattr(module, name)) and name[0] != "_"] == sorted(
        module.__all__
    )
    assert all(name.startswith("js_") for name in module.__all__)
    assert vba().isascii()
    assert "Volatile" not in vba()
    assert max(map(len, vba().splitlines())) <= 1023


def test_the_signatures_that_workbooks_depend_on():
    functions = declared()
    for name in ("js_resolve", "js_status", "js_battles", "js_zones", "js_score"):
        assert functions[name] == [
            "settings",
            "roster",
            "log",
            "Optional map",
            "Optional skills",
            "Optional items",
            "Optional replies",
            "Optional workbook",
        ]
    assert functions["js_roll"] == ["formula", "Optional dice", "Optional seed"]
    assert functions["js_sentinel_damage"] == ["attack", "defence", "Optional settings"]


def test_every_name_is_allowed_by_vba_and_excel():
    for function, parameters in declared().items():
        optional = [parameter.startswith("Optional ") for parameter in parameters]
        names = [function, *(parameter.removeprefix("Optional ") for parameter in parameters)]
        assert [name for name in names if not is_allowed(name)] == []
        assert len({name.lower() for name in names}) == len(names), function
        assert optional == sorted(optional), function
        assert len(",".join(names[1:])) < 255, function  # or the function wizard shows none of them


@pytest.mark.parametrize("key", ["to", "type", "from", "range", "d20", "die1", "_x", "max hp"])
def test_a_key_that_would_break_is_respelt(key):
    assert is_allowed(argument_name(key))
    assert argument_name(key) != key


def test_every_function_and_argument_has_help_in_both_languages_that_excel_wont_cut():
    module = xlwings_on_windows().module
    for name in module.__all__:
        marks = getattr(module, name).__xlfunc__
        assert marks["category"] == "Jeongsan"
        assert re.search("[가-힣].* / .*[a-z]", marks["ret"]["doc"]), name
        for help in (marks["ret"]["doc"], *(argument["doc"] for argument in marks["args"])):
            assert 0 < len(help) <= 255, name
            assert "Positional argument" not in help


@pytest.mark.parametrize("allowed", ["jeongsan", "jeongsan xlwings"])
def test_the_functions_run_with_no_other_package_and_nothing_compiled(allowed):
    program = f"""
import importlib.machinery as machinery, sys

class Only:
    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] in sys.stdlib_module_names or name.startswith("_sysconfigdata"):
            return None
        found = machinery.PathFinder.find_spec(name, path)
        compiled = found and isinstance(found.loader, machinery.ExtensionFileLoader)
        if compiled or name.partition(".")[0] not in {allowed.split()}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Only())
from jeongsan.excel import *
settings = [["key", "value"], ["system", "sentinel"]]
status = js_status(settings, [["name", "role", "grade"], ["A", "sentinel", "B"]], None)
print(js_roll("2d6", dice="3 4"), status[1][0], "xlwings" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program], cwd=ROOT / "src", capture_output=True, text=True)
    assert ran.stdout.split() == ["7", "A", str("xlwings" in allowed)], ran.stderr

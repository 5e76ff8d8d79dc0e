"""What is tried in Windows Python, with the wheel installed: python checks.py NEW_FOLDER"""

import json
import os
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import pythoncom
import pywintypes
from openpyxl import load_workbook
from win32com.client.dynamic import DumbDispatch

import jeongsan
from jeongsan.excel.campaigns import TABLES
from jeongsan.excel.catalogue import FUNCTIONS
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import SAMPLES, samples
from jeongsan.tables.tabs import table_named

COMMAND = Path(sys.executable).with_name("jeongsan.exe")


def command(*arguments, status=0):
    done = subprocess.run([COMMAND, *arguments], capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr * bool(status)


def the_demo_stores_results():
    command("demo", "--out", "demo")
    for sample in samples():
        stored = load_workbook(f"demo/{sample.name}/calculator.xlsx", read_only=True, data_only=True)
        typed = load_workbook(f"demo/{sample.name}/calculator.xlsx", read_only=True)
        pairs = (pair for tab in typed for pair in zip(tab.values, stored[tab.title].values, strict=True))
        assert any(value and value != cell for rows in pairs for cell, value in zip(*rows, strict=True)), sample


def a_workbook_settles_as_its_folder_does():
    from_folder = json.loads(command("resolve", SAMPLES / "sentinel", "--json"))
    assert json.loads(command("resolve", "demo/sentinel/campaign.xlsx", "--json"))["rows"] == from_folder["rows"]


def an_output_is_replaced_unless_it_is_open():
    arguments = "resolve", "demo/sentinel/campaign.xlsx", "--out", "결과.xlsx"
    command(*arguments)
    command(*arguments)
    with Path("결과.xlsx").open("rb"):
        assert "엑셀에서 열려" in command(*arguments, status=2)


def a_korean_console_shows_what_a_pipe_gets():
    arguments = "resolve", "demo/sentinel/campaign.xlsx"
    in_a_console = [sys.executable, Path(__file__).with_name("console.py"), COMMAND, *arguments]
    done = subprocess.run(
        in_a_console, capture_output=True, encoding="utf-8", creationflags=subprocess.CREATE_NO_WINDOW
    )
    code_page, _, shown = done.stdout.partition("\n")
    assert code_page == "949", (code_page, done.stderr)
    letters = "".join(shown.split())
    assert [word for word in command(*arguments).split() if word not in letters] == []


def a_picture_is_drawn():
    from PIL import Image

    command("publish", "demo/wizard/campaign.xlsx", "--out", "map.png")
    with Image.open("map.png") as picture:
        assert picture.format == "PNG" and len(set(picture.convert("L").tobytes())) > 2


def an_xlsm_is_wired_to_this_python():
    command("new", "sentinel", "--out", "커뮤.xlsm")
    assert "✓ The workbook starts this Python." in command("doctor", "커뮤.xlsm", "--lang", "en", status=2)


@contextmanager
def com_server():
    """Started as xlwings' DLL starts it. Gives a way to call a function as its VBA does, but with values for ranges."""
    name = f"{{{uuid.uuid4()}}}"
    script = f"import xlwings.com_server; xlwings.com_server.serve('{name}')"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.DEVNULL) as process:
        try:
            server = _connect(name, process)
            yield lambda function, *cells: server.CallUDF("jeongsan.excel", function, cells, None, None)
        finally:
            process.kill()


def _connect(name, process):
    deadline = time.monotonic() + 300
    while True:
        try:
            found = pythoncom.CoCreateInstance(name, None, pythoncom.CLSCTX_LOCAL_SERVER, pythoncom.IID_IDispatch)
        except pywintypes.com_error:
            if process.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(1)
        else:
            server = DumbDispatch(found)
            server._FlagAsMethod("CallUDF")
            return server


def the_excel_functions_answer_over_com():
    with com_server() as call:
        for function in FUNCTIONS:
            if function.example:
                arguments, expected = function.example
                cells = [float(each) if type(each) is int else each for each in arguments]
                assert call(function.name, *cells) == expected, function.name
        for system in NAMES.options:
            path = next(Path("demo").glob(f"{system}*/campaign.xlsx"))
            tabs = {table_named(tab.title): tuple(tab.values) for tab in load_workbook(path, data_only=True)}
            ranges = [tabs.get(table, "") for table in TABLES]
            rows = ["".join(cell or "" for cell in _cells(row)) for row in call("js_resolve", *ranges)]
            rulings = jeongsan.resolve(jeongsan.load_campaign(path)).rulings
            assert [each.row.id for each in rulings if each.text not in rows[each.row.number - 1]] == [], system
            for function in FUNCTIONS:
                if not function.example:
                    answer = call(function.name, *["warnings"] * (function.name == "js_report"), *ranges)
                    assert not str(_cells(_cells(answer)[0])[0]).startswith("✗"), (system, function.name, answer)
        assert call("js_roll", "2d").startswith("✗")


def _cells(answer):
    """The server gives a single row as a flat list, and a single cell bare."""
    return answer if isinstance(answer, tuple) else (answer,)


CHECKS = (
    the_demo_stores_results,
    a_workbook_settles_as_its_folder_does,
    an_output_is_replaced_unless_it_is_open,
    a_picture_is_drawn,
    an_xlsm_is_wired_to_this_python,
    the_excel_functions_answer_over_com,
    a_korean_console_shows_what_a_pipe_gets,
)

if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    sys.stderr.reconfigure(encoding="utf-8")
    Path(sys.argv[1]).mkdir()
    os.chdir(sys.argv[1])
    print(sys.version)
    for check in CHECKS:
        check()
        print("ok:", check.__name__.replace("_", " "))

"""Writing a file never loses somebody's work, and a failure names its cause."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import load_workbook

from jeongsan.cli import main
from tests.support.campaigns import write_folder

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on file size")


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)  # put back afterwards
    settings = "key,value\nsystem,wizard\nlanguage,en"
    write_folder(Path("night"), settings=settings, roster="name,faction\nA,N", log="action\n" + "dance\n" * 300)


def resolve():
    return main(["resolve", "night", "--out", "r.xlsx"])


def command(*arguments, before="", **streams):
    script = f"import sys; from jeongsan.cli import main; {before}\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *arguments], **streams, text=True, check=False)


def add_a_tab(book):
    book.create_sheet("notes")


def add_a_note(book):
    book.worksheets[0]["Z3"] = "sent"


def add_a_tab_to_an_unmarked_file(book):
    book.properties.keywords = None
    add_a_tab(book)


@pytest.mark.parametrize("work", [add_a_tab, add_a_note, add_a_tab_to_an_unmarked_file])
def test_an_output_that_was_worked_in_is_kept(work, capsys):
    assert resolve() == 0
    work(book := load_workbook("r.xlsx"))
    book.save("r.xlsx")
    before = Path("r.xlsx").read_bytes()
    assert resolve() == 2
    assert Path("r.xlsx").read_bytes() == before
    assert "has been added or changed" in capsys.readouterr().err


@pytest.mark.parametrize("is_marked", [True, False])
def test_an_output_that_was_only_opened_and_saved_is_replaced(is_marked):
    assert resolve() == 0
    book = load_workbook("r.xlsx")
    book.worksheets[0].column_dimensions["A"].width = 40
    book.properties.keywords = book.properties.keywords if is_marked else None
    book.save("r.xlsx")
    assert resolve() == 0


@posix
def test_a_closed_pipe_changes_neither_the_file_nor_the_status():
    reading, writing = os.pipe()
    os.close(reading)
    done = command("resolve", "night", "--strict", "--out", "r.xlsx", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr, Path("r.xlsx").exists()) == (1, "", True)


@posix
def test_output_to_a_full_disk_gives_one_line():
    with Path("/dev/full").open("w") as full:
        done = command("resolve", "night", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert "No space left" in done.stderr and len(done.stderr.splitlines()) == 1


@posix
def test_a_workbook_that_runs_out_of_room_gives_one_line_and_leaves_nothing():
    resolve()  # so that the record needn't be written
    Path("r.xlsx").unlink()
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
    done = command("resolve", "night", "--out", "r.xlsx", before=limit, capture_output=True)
    assert done.returncode == 2
    assert "r.xlsx can't be written" in done.stderr and len(done.stderr.splitlines()) == 1
    assert [path.name for path in Path().iterdir()] == ["night"]


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        ("os.fsync", errno.EACCES, "folder is read-only"),
        ("os.fsync", errno.EROFS, "folder is read-only"),
        ("os.fsync", errno.ENOSPC, "disk is full"),
        ("pathlib.Path.replace", errno.EACCES, "open in Excel"),
    ],
)
def test_a_failure_names_its_cause(step, code, words, monkeypatch, capsys):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    resolve()  # so that the record needn't be written
    monkeypatch.setattr(step, fail)
    assert resolve() == 2
    assert words in capsys.readouterr().err

"""Recalculating workbooks with two engines that share no code with Jeongsan, or with each other."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from openpyxl import load_workbook

_USUAL_PLACES = ("/Applications/LibreOffice.app/Contents/MacOS", r"C:\Program Files\LibreOffice\program")


def libreoffice():
    program = shutil.which("soffice") or shutil.which("soffice", path=os.pathsep.join(_USUAL_PLACES))
    if not program and os.environ.get("JEONGSAN_NEVER_SKIP"):
        pytest.fail("LibreOffice is not installed")
    return program or pytest.skip("LibreOffice is not installed")


def convert(paths, folder, kind="xlsx"):
    """Open and save with LibreOffice, which calculates every formula that has no stored result."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [libreoffice(), profile, "--headless", "--convert-to", kind, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=400)
    return [folder / f"{Path(path).stem}.{kind}" for path in paths]


def type_into(path, tab, name, header, value):
    """Change a cell of the row whose first cell is `name`, and save the workbook."""
    book = load_workbook(path)
    headers, *rows = book[tab].iter_rows()
    column = [cell.value for cell in headers].index(header)
    next(row for row in rows if row[0].value == name)[column].value = value
    book.save(path)

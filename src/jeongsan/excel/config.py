"""The tab of an .xlsm that tells xlwings which Python to start, and what to import."""

import sys
from importlib.metadata import version

TAB = "xlwings.conf"
MODULE = "jeongsan.excel"
INTERPRETER, MODULES = "INTERPRETER_WIN", "UDF MODULES"
MADE_WITH = "JEONGSAN_XLWINGS"  # xlwings' VBA names one version of its DLL, and is stored compressed


def configuration() -> dict[str, str]:
    """The tab's keys and values. None is blank, since a blank would override the user's own xlwings settings."""
    return {
        INTERPRETER: sys.executable if sys.platform == "win32" else "python",
        MODULES: MODULE,
        "ADD_WORKBOOK_TO_PYTHONPATH": "false",  # a path in OneDrive breaks it
        MADE_WITH: version("xlwings"),
    }

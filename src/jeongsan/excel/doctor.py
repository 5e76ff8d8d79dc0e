"""The Excel side of `jeongsan doctor`. Each check gives passed, failed or not applicable, and a failure its fix."""

import shutil
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module
from os.path import expandvars
from pathlib import Path

from jeongsan.engine.schema.setup import CampaignError
from jeongsan.excel import config
from jeongsan.wording import Text
from jeongsan.workbook.stored import NOT_STORED, can_store_results

Finding = tuple[bool | None, Text]

_SECURITY = r"Software\Microsoft\Office\16.0\Excel\Security"  # 16.0 is every Excel since 2016
_MACROS_OFF = (3, 4)  # signed macros only, and none
_VBA = "xl/vbaProject.bin"
_IMPORTED_MODULE = "xlwings_udfs".encode("utf-16-le")

_NOT_WINDOWS = Text(
    "The Excel functions need Excel on Windows. Here, use resolve or sync.",
    "엑셀 함수는 Windows용 엑셀에서만 됩니다. 이 컴퓨터에서는 resolve나 sync를 쓰세요.",
)
_XLWINGS = Text("xlwings {version} is installed.", "xlwings {version}: 설치되어 있습니다.")
_REINSTALL = Text(
    "{what} can't be loaded. Run: python -m pip install --force-reinstall {package}",
    "{what:을/를} 불러올 수 없습니다. 다음을 실행하세요: python -m pip install --force-reinstall {package}",
)
_PYWIN32 = Text("pywin32 is installed.", "pywin32가 설치되어 있습니다.")
_DLL = Text("xlwings' DLL is beside Python.", "xlwings DLL이 파이썬 옆에 있습니다.")
_NO_DLL = Text(
    "{dll} is not beside {python}. Make a venv with the Python from python.org, and install Jeongsan in it.",
    "{python} 옆에 {dll} 파일이 없습니다. python.org의 파이썬으로 venv를 만들고 그 안에 정산을 설치하세요.",
)
_EXCEL = Text("Excel is installed.", "엑셀이 설치되어 있습니다.")
_NO_EXCEL = Text(
    "Desktop Excel is not installed. Only the Excel functions need it.",
    "데스크톱용 엑셀이 설치되어 있지 않습니다. 엑셀 함수를 쓸 때만 필요합니다.",
)
_MACRO_SETTINGS = Text(
    "File > Options > Trust Center > Trust Center Settings > Macro Settings",
    "파일 > 옵션 > 보안 센터 > 보안 센터 설정 > 매크로 설정",
)
TRUST = Text(
    "In {menu}, tick 'Trust access to the VBA project object model'.",
    "{menu}에서 'VBA 프로젝트 개체 모델에 안전하게 액세스할 수 있음'을 선택하세요.",
)(menu=_MACRO_SETTINGS)
UNBLOCK = Text(
    "Close the file, right-click it, choose Properties, and tick Unblock.",
    "파일을 닫고 마우스 오른쪽 단추로 눌러 속성에서 '차단 해제'를 선택하세요.",
)
IMPORT = Text(
    "Press Alt+F8, run ImportPythonUDFs, press Ctrl+Alt+F9, and save.",
    "Alt+F8을 눌러 ImportPythonUDFs를 실행하고, Ctrl+Alt+F9를 누른 뒤 저장하세요.",
)
_REMAKE = Text(
    "Make a new one with the same campaign: jeongsan new {file} --out new.xlsm",
    "같은 커뮤로 새 파일을 만드세요: jeongsan new {file} --out new.xlsm",
)
_MACROS = Text("Excel can run macros.", "엑셀에서 매크로를 실행할 수 있습니다.")
_NO_MACROS = Text(
    "Excel blocks macros without asking. In {menu}, choose to disable them with notification.",
    "엑셀이 매크로를 묻지 않고 막습니다. {menu}에서 알림을 표시하는 항목을 고르세요.",
)(menu=_MACRO_SETTINGS)
_TRUSTED = Text("Excel lets xlwings import functions.", "엑셀이 함수 가져오기를 허용합니다.")
_UNTRUSTED = Text("Excel won't let functions be imported. {fix}", "엑셀이 함수 가져오기를 막고 있습니다. {fix}")
_NOT_XLSM = Text(
    "{file} is not an .xlsm, so it doesn't use the Excel functions.",
    "{file} 파일은 .xlsm이 아니어서 엑셀 함수를 쓰지 않습니다.",
)
_UNREADABLE = Text(
    "{file} can't be opened. Check its name, or open it in Excel and save it again as .xlsm.",
    "{file} 파일을 열 수 없습니다. 이름을 확인하거나, 엑셀에서 열어 .xlsm으로 다시 저장하세요.",
)
_WIRED = Text("The workbook is wired to Jeongsan.", "통합 문서가 정산에 연결되어 있습니다.")
_NOT_WIRED = Text(
    "The workbook lacks xlwings' macros or settings. {fix}", "통합 문서에 xlwings 매크로나 설정이 없습니다. {fix}"
)
_SAME_VERSION = Text("The workbook's macros suit this xlwings.", "통합 문서의 매크로가 이 xlwings와 맞습니다.")
_OTHER_VERSION = Text(
    "The workbook needs xlwings {made}, but {installed} is installed. {fix}",
    "통합 문서는 xlwings {made}용인데 설치된 버전은 {installed}입니다. {fix}",
)
_THIS_PYTHON = Text("The workbook starts this Python.", "통합 문서가 이 파이썬을 실행합니다.")
_OTHER_PYTHON = Text(
    "The workbook starts '{named}', which is not this Python. In the tab {tab}, set {key} to {python}",
    "통합 문서가 다른 파이썬({named})을 찾습니다. {tab} 탭의 {key} 값을 다음으로 바꾸세요: {python}",
)
_UNBLOCKED = Text("Windows is not blocking the workbook.", "Windows가 이 파일을 차단하지 않습니다.")
_BLOCKED = Text(
    "Windows blocks macros in this downloaded file. {fix}", "내려받은 파일이라 Windows가 매크로를 차단합니다. {fix}"
)
_IMPORTED = Text("The functions have been imported.", "함수를 가져온 상태입니다.")
_NOT_IMPORTED = Text("The functions have not been imported yet. {fix}", "아직 함수를 가져오지 않았습니다. {fix}")


def checks(workbook: Path | None) -> list[Finding]:
    """This computer's set-up and, if one is given, the workbook's. Nothing is changed, and Excel is not started."""
    on_windows = sys.platform == "win32"
    try:
        version: str | None = import_module("xlwings").__version__
    except Exception:  # a broken installation raises whatever it meets
        version = None
    found: list[Finding] = [
        (True, _XLWINGS(version=version)) if version else (False, _REINSTALL(what="xlwings", package="xlwings"))
    ]
    found += _computer(version) if on_windows else [(None, _NOT_WINDOWS)]
    if not can_store_results():
        found.append((None, NOT_STORED))
    if workbook:
        found += _workbook(workbook, version, on_windows)
    return found


def _check(passed: object, good: Text, bad: Text) -> Finding:
    return (True, good) if passed else (False, bad)


def _computer(version: str | None) -> Iterator[Finding]:
    if _registry("HKEY_CLASSES_ROOT", r"Excel.Application\CurVer", "") is None:
        yield None, _NO_EXCEL
        return
    yield True, _EXCEL
    yield _check(_loads("pythoncom"), _PYWIN32, _REINSTALL(what="pywin32", package="pywin32"))
    if version:
        dll, folders = f"xlwings64-{version}.dll", Path(sys.executable).parents[:2]  # where xlwings' VBA looks
        yield _check(any((each / dll).is_file() for each in folders), _DLL, _NO_DLL(dll=dll, python=sys.executable))
    yield _check(_registry("HKEY_CURRENT_USER", _SECURITY, "VBAWarnings") not in _MACROS_OFF, _MACROS, _NO_MACROS)
    yield _check(_registry("HKEY_CURRENT_USER", _SECURITY, "AccessVBOM") == 1, _TRUSTED, _UNTRUSTED(fix=TRUST))


def _loads(module: str) -> bool:
    try:
        import_module(module)
    except ImportError:
        return False
    return True


def _registry(root: str, path: str, name: str) -> object:
    winreg = import_module("winreg")
    try:
        with winreg.OpenKey(getattr(winreg, root), path) as key:
            return winreg.QueryValueEx(key, name)[0]
    except OSError:
        return None


def _workbook(path: Path, version: str | None, on_windows: bool) -> Iterator[Finding]:
    if path.suffix.lower() != ".xlsm":
        yield None, _NOT_XLSM(file=path.name)
        return
    try:
        vba, settings = _contents(path)
    except (CampaignError, OSError, zipfile.BadZipFile):
        yield False, _UNREADABLE(file=str(path))
        return
    remake = _REMAKE(file=f'"{path}"')
    modules = [module.strip() for module in settings.get(config.MODULES, "").split(";")]
    yield _check(vba and config.MODULE in modules, _WIRED, _NOT_WIRED(fix=remake))
    if version and (made := settings.get(config.MADE_WITH)):
        yield _check(made == version, _SAME_VERSION, _OTHER_VERSION(made=made, installed=version, fix=remake))
    if on_windows and vba:
        named = settings.get(config.INTERPRETER) or "pythonw"
        other = _OTHER_PYTHON(named=named, tab=config.TAB, key=config.INTERPRETER, python=sys.executable)
        yield _check(_is_this_python(named), _THIS_PYTHON, other)
        yield _check(not _is_downloaded(path), _UNBLOCKED, _BLOCKED(fix=UNBLOCK))
        yield _check(_IMPORTED_MODULE in vba, _IMPORTED, _NOT_IMPORTED(fix=IMPORT))


def _contents(path: Path) -> tuple[bytes, dict[str, str]]:
    """The VBA project, and xlwings' settings, which end at the first blank row."""
    from jeongsan.workbook.reader import open_workbook, read_tab

    settings = {}
    with open_workbook(path) as book:
        rows = read_tab(book, config.TAB) if config.TAB in book.tabs else ()
    for row in rows:
        key, value = [*row, None, None][:2]
        if key is None:
            break
        settings[str(key).upper()] = str(value or "")
    with zipfile.ZipFile(path) as parts:
        return parts.read(_VBA) if _VBA in parts.namelist() else b"", settings


def _is_this_python(named: str) -> bool:
    """Whether a command starts this Python. pythonw, in the same folder, counts too."""
    found = shutil.which(expandvars(named))
    return found is not None and Path(found).parent.samefile(Path(sys.executable).parent)


def _is_downloaded(path: Path) -> bool:
    """Whether Windows marks the file as from the internet: zone 3 or 4, in a second stream of the file."""
    try:
        mark = Path(f"{path}:Zone.Identifier").read_bytes()
    except OSError:
        return False
    return b"ZoneId=3" in mark or b"ZoneId=4" in mark

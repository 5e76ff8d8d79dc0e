"""An `ExcelFunction` as xlwings wants it: a Python function with a signature, help and converters."""

from collections.abc import Callable
from inspect import Parameter, Signature

from jeongsan.excel import config
from jeongsan.excel.function import ExcelFunction
from jeongsan.wording import Text

CATEGORY = "Jeongsan"


def udf(function: ExcelFunction) -> Callable[..., object]:
    signature = Signature(
        [
            Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=None if optional else Parameter.empty)
            for name, _, optional, _ in function.arguments
        ]
    )

    def call(*given: object, **named: object) -> object:
        bound = signature.bind(*given, **named)
        bound.apply_defaults()
        return function.answer(*bound.args)

    call.__name__ = call.__qualname__ = function.name
    call.__module__, call.__doc__ = config.MODULE, _in_both(function.help)
    call.__signature__ = signature  # type: ignore[attr-defined]
    call.__annotations__ = {}  # xlwings would take each for a converter
    try:
        return _registered(call, function)
    except ImportError:  # they still work from Python, and doctor can say what is missing
        return call


def _registered(call: Callable[..., object], function: ExcelFunction) -> Callable[..., object]:
    import xlwings

    from jeongsan.excel.converter import Cells, WorkbookOfCell

    for argument in function.arguments:
        converter = WorkbookOfCell if argument.is_workbook else Cells
        call = xlwings.arg(argument.name, converter, ndim=2, err_to_str=True, doc=_in_both(argument.help))(call)
    # Last, because `arg` resets the category.
    registered: Callable[..., object] = xlwings.func(category=CATEGORY)(call)
    return registered


def _in_both(help: Text) -> str:
    """A help text in both languages, since Excel keeps only one, whoever opens the workbook."""
    return " / ".join(dict.fromkeys([help.say("ko"), help.say("en")]))

"""A function's arguments become names in Python and in VBA, which each have words of their own."""

import keyword
import re

_RESERVED = frozenset(
    """
    abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur cdate cdbl cdec cdecl
    cint circle clng clnglng clngptr close const csng cstr currency cvar cverr date debug decimal declare defbool
    defbyte defcur defdate defdbl defdec defint deflng deflnglng deflngptr defobj defsng defstr defvar dim do doevents
    double each else elseif empty end endif enum eqv erase event exit false fix for friend function get global gosub
    goto if imp implements in input inputb int integer is lbound len lenb let like lineinput lock long longlong longptr
    loop lset me mod new next not nothing null on open option optional or paramarray preserve print private pset public
    put raiseevent redim rem resume return rset scale seek select set sgn shared single spc static stop string sub tab
    then to true type typeof ubound unlock until variant vb_name wend while with withevents write xor
    """.split()
)
_USED_BY_XLWINGS = frozenset(["application", "caller", "err", "range", "thisworkbook", "xlpy"])
_NOT_IN_A_NAME = re.compile(r"[^a-z0-9]+")
_LIKE_A_CELL = re.compile(r"([a-z]{1,3})([0-9]+)")


def argument_name(key: str) -> str:
    """The key itself, unless that would break: `to` becomes `to_value`, and `die1` becomes `die_1`."""
    name = _NOT_IN_A_NAME.sub("_", key.lower()).strip("_")
    if name in _RESERVED or name in _USED_BY_XLWINGS or keyword.iskeyword(name):
        return f"{name}_value"
    return "_".join(found.groups()) if (found := _LIKE_A_CELL.fullmatch(name)) else name

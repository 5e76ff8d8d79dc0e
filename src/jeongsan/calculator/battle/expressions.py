"""Pieces of spreadsheet formulas. Each helper leaves out what is already known, which keeps the formulas short."""

import re
from collections.abc import Iterable, Mapping

from jeongsan.formula.ratios import constant
from jeongsan.formula.spreadsheet import quoted
from jeongsan.wording import Language, Text, fold, say
from jeongsan.wording.particles import with_particle

EMPTY = '""'
NEW_LINE = "CHAR(10)"
_CONTROL = re.compile(r"[\x00-\x1f]")
_MOST_FIGHTERS = 31
EVERYONE = 2**_MOST_FIGHTERS - 1


def literal(text: str) -> str:
    return quoted(_CONTROL.sub(" ", text))


def when(test: str, then: str, otherwise: str = "0") -> str:
    """`IF(test, then, otherwise)`."""
    if then == otherwise:
        return then
    known = constant(test)
    if known is None:
        return f"IF({test},{then},{otherwise})"
    return then if known else otherwise


def all_of(*tests: str) -> str:
    open_tests = [test for test in dict.fromkeys(tests) if constant(test) is None]
    if "0" in tests:
        return "0"
    if len(open_tests) > 1:
        return f"AND({','.join(open_tests)})"
    return open_tests[0] if open_tests else "1"


def any_of(*tests: str) -> str:
    open_tests = [test for test in dict.fromkeys(tests) if constant(test) is None]
    if any(map(constant, tests)):
        return "1"
    if len(open_tests) > 1:
        return f"OR({','.join(open_tests)})"
    return open_tests[0] if open_tests else "0"


def negated(test: str) -> str:
    known = constant(test)
    return f"NOT({test})" if known is None else str(int(not known))


def total(terms: Iterable[str]) -> str:
    listed = list(terms)
    known = sum(constant(term) or 0 for term in listed)
    parts = [term for term in listed if constant(term) is None]
    if known or not parts:
        parts.append(str(known))
    return f"({'+'.join(parts)})" if len(parts) > 1 else parts[0]


# A set of fighters is a number, with one bit for each.


def common(first: str, second: str) -> str:
    """The fighters who are in both sets."""
    return "0" if "0" in (first, second) else f"_xlfn.BITAND({first},{second})"


def union(first: str, second: str) -> str:
    if first == "0":
        return second
    return first if second == "0" else f"_xlfn.BITOR({first},{second})"


def without(fighters: str, others: str) -> str:
    return fighters if others == "0" else common(fighters, f"{EVERYONE}-{others}")


def first_of(fighters: str) -> str:
    """The set of just the first of some fighters, which is the lowest bit."""
    return common(fighters, f"{EVERYONE + 1}-{fighters}")


def size_of(fighters: str, most: int) -> str:
    """How many fighters are in a set."""
    return f"({fighters}-{total(f'INT({fighters}/{2**power})' for power in range(1, most))})"


def place_of(bit: str) -> str:
    """The place, from 1, of the one fighter in a set. An empty set gives 1 too, so that a lookup never fails."""
    return f"ROUND(LOG(MAX(1,{bit}),2)+1,0)"


# Text.


def joined(parts: Iterable[str]) -> str:
    return "&".join(part for part in parts if part != EMPTY) or EMPTY


def times_in(text: str, part: str) -> str:
    """How often a part, which isn't empty, occurs in a text."""
    return f'(LEN({text})-LEN(SUBSTITUTE({text},{part},"")))/LEN({part})'


def listed(items: Iterable[tuple[str, str]], between: str = ", ") -> str:
    """Joins the text of each (test, text) whose test holds."""
    parts = joined(when(test, f"{quoted(between)}&{text}", EMPTY) for test, text in items)
    return parts if parts == EMPTY else f"MID({parts},{len(between) + 1},9999)"


def key_of(text: str) -> str:
    """Text as it is compared: without case or spaces."""
    return f'LOWER(SUBSTITUTE({text}," ",""))'


def sentence(text: Text, language: Language, fields: Mapping[str, str]) -> str:
    """The formula of a sentence. `fields` has a formula for each field that the text hasn't had filled in."""
    parts = []
    for words, name, particle in text.parts(language):
        parts.append(literal(words))
        if name and name in fields:
            parts += [fields[name], _particle(fields[name], particle) if particle else EMPTY]
        elif name:
            word = say(text.fields[name], language)
            parts.append(literal(with_particle(word, particle) if particle else word))
    return joined(parts)


def _particle(word: str, particle: str) -> str:
    """The Korean particle that suits a word's last syllable or digit. After any other character, both forms.

    The last character of an emoji is half of one to Excel, for which UNICODE gives an error.
    """
    closed, after_vowel = particle.split("/")
    last = f'RIGHT(" "&{word},1)'
    digit = f'IFERROR(MID("영일이삼사오육칠팔구",FIND({last},"0123456789"),1),{last})'
    code = f"IFERROR(_xlfn.UNICODE({digit})-44032,-1)"
    ending = f"MOD({code},28)"
    vowel = f"OR({ending}=0,{ending}=8)" if closed == "으로" else f"{ending}=0"
    either = "(으)로" if closed == "으로" else f"{closed}({after_vowel})"
    return f'IF(ABS({code}-5585.5)>5585.5,"{either}",IF({vowel},"{after_vowel}","{closed}"))'


# A directory is one text that gives a number for each name. MATCH would take * ? and ~ in a name as wildcards.

_DIGITS = 9


def entry(key: str, number: str) -> str:
    """The formula of one entry of a directory."""
    return f'({10**_DIGITS}+{number})&"⟨"&{key}&"⟩"'


def directory(names: Iterable[tuple[str, int]]) -> str:
    """A directory whose entries are all known when the file is made."""
    return literal("".join(f"{10**_DIGITS + number}⟨{fold(name)}⟩" for name, number in dict.fromkeys(names)))


def look_up(directory: str, key: str) -> str:
    """The number of the first entry with this key, or -1."""
    return f'IFERROR(MID({directory},FIND("⟨"&{key}&"⟩",{directory})-{_DIGITS},{_DIGITS})+0,-1)'

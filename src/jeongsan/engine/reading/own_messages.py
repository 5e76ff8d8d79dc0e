"""Reads an organiser's own sentence: checks its fields, and finds the Korean particle after each."""

import re
from collections.abc import Iterable

from jeongsan.wording import Complaint, Term, Text, spelling_index, squash, suggestion

_PAIRS = ("이/가", "은/는", "을/를", "과/와", "으로/로", "아/야", "이랑/랑", "이나/나", "이다/다", "이었다/였다")


def _ways_to_write(pair: str) -> list[str]:
    """The ways that people write a pair of particles: `을`, `를`, `을/를`, `을(를)` and so on."""
    closed, open_ = pair.split("/")
    optional = [f"({closed[0]}){open_}"] if closed[1:] == open_ or pair == "이/가" else []
    return [closed, open_, pair, f"{open_}/{closed}", f"{closed}({open_})", f"{open_}({closed})", *optional]


_PARTICLES = {written: pair for pair in _PAIRS for written in _ways_to_write(pair)}
_ANY_PARTICLE = "|".join(map(re.escape, sorted(_PARTICLES, key=len, reverse=True)))
# A particle ends its word: the 가 of {name}가운데 is left alone.
_FIELD = re.compile(rf"\{{([^{{}}:]*)(?::([^{{}}]*))?\}}(?:({_ANY_PARTICLE})(?![가-힣]))?|[{{}}]")

_STRAY_BRACE = Text(
    "A brace has no partner. Write a field like {example}.", "중괄호의 짝이 맞지 않습니다. {example}처럼 적어 주세요."
)
_UNKNOWN_FIELD = Text(
    "'{name}' can't be put in this message.{hint}", "{name:은/는} 이 메시지에 넣을 수 없습니다.{hint}"
)
_KNOWN = Text(" These can: {names}.", " 넣을 수 있는 것: {names}.")
_NOT_A_PARTICLE = Text(
    "'{particle}' is not a Korean particle. These are: {pairs}.",
    "'{particle}' 대신 다음 조사 중 하나를 적어 주세요: {pairs}.",
)


def read_message(text: str, names: Iterable[Term]) -> Text:
    """A sentence whose fields may be any of `names`.

    `{대상}을`, `{대상}을(를)` and `{대상:을/를}` all get whichever of the two particles suits the name.
    """
    names = list(names)
    known = spelling_index(names)

    def respell(field: re.Match[str]) -> str:
        name, inside, after = field.groups()
        if name is None:
            raise Complaint(_STRAY_BRACE(example=Text("{{target}}", "{{대상}}")))
        if squash(name) not in known:
            raise Complaint(
                _UNKNOWN_FIELD(name=name, hint=suggestion(name, names) or _KNOWN(names=[*dict.fromkeys(names)][:20]))
            )
        if inside is not None and inside.strip() not in _PARTICLES:
            raise Complaint(_NOT_A_PARTICLE(particle=inside, pairs=_PAIRS))
        particle = _PARTICLES.get((inside or after or "").strip(), "")
        respelt = f"{{{known[squash(name)]}:{particle}}}"
        return respelt + after if inside and after else respelt

    template = _FIELD.sub(respell, text)
    return Text(template, template)

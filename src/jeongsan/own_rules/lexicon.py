"""The names that an organiser's rules can read and change, such as `hp`, `target.Poison` and `zone.owner`."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from math import floor
from typing import Literal, NamedTuple

from jeongsan import limits
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Flag, Number
from jeongsan.engine.schema.setup import Setup
from jeongsan.formula.arithmetic import Exact
from jeongsan.formula.bounds import Bounds
from jeongsan.formula.grammar import quoted_words, tokens
from jeongsan.formula.word_table import WordTable
from jeongsan.own_rules import words
from jeongsan.own_rules.columns import class_column, classes_in, condition_rows, read_counters
from jeongsan.wording import Complaint, Term, Text, spelling_index, spells, squash, suggestion

QuantitySource = Literal["field", "system", "counter", "condition", "tag", "item", "worked out"]

ANY = (0, limits.NUMBER)
YES_OR_NO = (0, 1)
FAR = 9_999  # the distance to what is on no zone, or can't be reached

_WHO = spelling_index((words.SELF, words.TARGET, words.ALLIES, words.ENEMIES, words.EVERYONE))
_THEIRS = spelling_index((terms.FACTION, terms.ZONE))
_OTHERS = spelling_index((terms.BATTLE, words.VALUE))
# What holds the numbers named after each of these. After any other word, a character does.
_HOLDER_OF: dict[str, str] = {
    words.VALUE: terms.ZONE,
    terms.MAP: terms.ZONE,
    terms.FACTION: terms.FACTION,
    terms.BATTLE: terms.BATTLE,
}

_UNKNOWN_WORD = Text(
    "'{word}' is not a character, faction, class, zone or kind of zone.{hint}",
    "'{word}' 이름의 캐릭터, 진영, 직업, 구역, 구역 종류가 없습니다.{hint}",
    key="effects.lexicon.unknown_word",
)
_WRITE = Text(" Write {instead}.", " {instead:으로/로} 적어 주세요.", key="effects.lexicon.write")
_OF_WHOM = Text(
    ' Say what of theirs, after a dot: {who}.hp, or {who}.name = "Sky".',
    ' {who}.HP나 {who}.이름 = "하늘"처럼 점 뒤에 무엇인지 적어 주세요.',
    key="effects.lexicon.of_whom",
)
_IN_QUOTES = Text(
    ' To compare with that name, put it in quotes: "{word}".',
    ' 이름과 비교하려면 "{word}"처럼 따옴표로 감싸 주세요.',
    key="effects.lexicon.in_quotes",
)


class Quantity(NamedTuple):
    """One of the numbers of a character, a faction, a zone or a battle."""

    key: Term
    source: QuantitySource
    bounds: Bounds = ANY
    settable: bool = False
    is_word: bool = False
    field: Field | None = None

    @property
    def label(self) -> str:
        """Its name in a message. HP and the like are in capitals in both languages."""
        return self.key.ko if self.key.ko.isascii() else self.key

    def rounded(self, number: Exact) -> Exact:
        """A formula's result, as this keeps it. Only a stat has decimals."""
        kind = self.field.kind if self.field else None
        return kind.rounded(number) if isinstance(kind, Number) else floor(number)


class Reference(NamedTuple):
    """What a name refers to. `target.zone.row` is the `row` of the zone (`via`) of the target (`who`)."""

    who: str  # a word before a dot, or a table if `called` names a row of it
    called: str | None
    via: str | None
    quantity: Quantity

    @property
    def key(self) -> str:
        """The same for every spelling of the name."""
        who = None if self.who == words.SELF else self.who
        if self.called:
            who = f"{self.who}@{self.called}"  # a key is also a message's field, so it can have no colon
        return ".".join(filter(None, (who, self.via, self.quantity.key)))

    @property
    def of_target(self) -> bool:
        """Whether it needs a target. A bare `distance` does, since it means the distance to the target."""
        return self.who == words.TARGET or (self.key == words.DISTANCE and self.quantity.source == "worked out")

    @property
    def is_value(self) -> bool:
        return self.quantity.key == words.VALUE and self.quantity.source == "worked out"

    @property
    def of_value(self) -> bool:
        """Whether it takes the row's value for a zone."""
        return self.who == words.VALUE or self.quantity.key is words.VALUE_DISTANCE

    def shares_holder(self, other: "Reference") -> bool:
        return (self.who, self.called, self.via) == (other.who, other.called, other.via)


class Lexicon:
    """Finds what a typed name refers to, and remembers each name that it has found.

    `own` are a character's numbers that only the system can work out. `advice` is the system's, for unknown names.
    """

    def __init__(self, setup: Setup, own: Sequence[Quantity] = (), advice: Mapping[str, Text] | None = None) -> None:
        self._advice = {squash(name): text for name, text in (advice or {}).items()}
        self.used: dict[str, Reference] = {}  # by key

        factions = [row[terms.FACTION] for row in setup.roster] + [row.get(terms.OWNER) for row in setup.map]
        named: dict[str, list[str]] = {
            terms.MAP: [row[terms.ZONE] for row in setup.map],
            terms.FACTION: [name for name in factions if name],
            terms.ROSTER: [row[terms.NAME] for row in setup.roster],
        }
        self._called = {squash(name): (table, name) for table, names in named.items() for name in names}
        kinds_of_zone = [row[terms.KIND] for row in setup.map if row.get(terms.KIND)]
        self.word_table = WordTable(_classes(setup, own))
        for word in chain(*named.values(), kinds_of_zone):
            self.word_table.add(word)
        self.value_words: list[str] = []  # the words that a row's value may be

        counters = read_counters(setup.settings.get(words.COUNTERS))
        self.counters = [each for each in counters if each.holder != terms.ROSTER or not _is_column(setup, each.name)]
        self.quantities = _quantities(setup, own)
        self.clashes = [each.name for each in self.counters if _is_taken(each.name, self.quantities[each.holder])]
        for holder, key in self.counters:
            self.quantities[holder].append(Quantity(key, "counter", settable=True))
        self._spelt = {holder: _by_spelling(quantities) for holder, quantities in self.quantities.items()}

    # Names.

    def find(self, typed: str) -> Reference | None:
        """What a name such as `target.zone.row` refers to, or None if it is unknown."""
        *path, last = typed.split(".")
        steps = [squash(step) for step in path]
        who: str = words.SELF
        called = via = None
        if steps and (word := _WHO.get(steps[0]) or _OTHERS.get(steps[0])):
            who = word
            del steps[0]
        elif steps and steps[0] not in _THEIRS and steps[0] in self._called:
            who, called = self._called[steps.pop(0)]
        holder = _HOLDER_OF.get(who, terms.ROSTER)
        if steps:
            if len(steps) > 1 or holder != terms.ROSTER or steps[0] not in _THEIRS:
                return None
            holder = via = _THEIRS[steps[0]]
        quantity = self._spelt[holder].get(squash(last))
        if quantity is None:
            return None
        name = Reference(who, called, via, quantity)
        return self.used.setdefault(name.key, name)

    def names_in(self, text: str) -> list[Term]:
        """The known names in a formula or message. Each is its key, with the typed spelling as another."""
        typed = [token.text for token in tokens(text) if token.kind == "name"]
        return [Term(name.key, each) for each in typed if (name := self.find(each))]

    def candidates(self, typed: str) -> list[str]:
        """The names that could stand in place of a misspelt one, in its language and after the same dots."""
        before = typed[: typed.rfind(".") + 1]
        keys = [each.key for quantities in self.quantities.values() for each in reversed(quantities)]
        spelt = [before + (key if typed.isascii() else key.ko).replace(" ", "_") for key in keys]
        return [each for each in dict.fromkeys(spelt) if self.find(each)]

    def advice(self, typed: str) -> Text | None:
        """Advice for an unknown name that is spelt right, but lacks a part before or after a dot, or its quotes."""
        if squash(typed) in _WHO:
            return _OF_WHOM(who=typed)
        for holder in (terms.FACTION, terms.ZONE, terms.BATTLE):
            if squash(typed) in self._spelt[holder] and (holder != terms.ZONE or self.find(terms.ZONE)):
                return _WRITE(instead=f"{holder if typed.isascii() else holder.ko}.{typed}")
        if squash(typed) in self._called:
            return _IN_QUOTES(word=typed)
        return self._advice.get(squash(typed.rpartition(".")[2]))

    def ranges(self) -> dict[str, Bounds]:
        """The range of every name found so far."""
        return {key: _range_of(name) for key, name in self.used.items()}

    # Words.

    def check_quoted_words(self, text: str) -> None:
        """Refuses an unknown word in a formula. One that reads the row's `value` may quote any word, which is added."""
        reads_value = any((name := self.find(token.text)) and name.is_value for token in tokens(text))
        for word in quoted_words(text):
            if reads_value and word not in self.value_words:
                self.word_table.add(word)
                self.value_words.append(word)
            if self.word_table.number_of(word) is None:
                hint = self._advice.get(squash(word)) or suggestion(word, self.word_table.words)
                raise Complaint(_UNKNOWN_WORD(word=word, hint=hint))

    def is_word(self, key: str) -> bool:
        return key in self.used and self.used[key].quantity.is_word


def _classes(setup: Setup, own: Iterable[Quantity]) -> list[str]:
    """The roster's classes. There are none to quote where the organiser has made `class` a number."""
    column = class_column(setup.system.tables[terms.ROSTER])
    return [] if any(each.key == column for each in own) else classes_in(setup)


def _range_of(name: Reference) -> Bounds:
    """A group's number is the sum over its members. A number whose holder may be missing can also be 0."""
    low, high = name.quantity.bounds
    if name.who in (words.ALLIES, words.ENEMIES, words.EVERYONE):
        return min(low * limits.CHARACTERS, 0), max(high * limits.CHARACTERS, 0)
    always_there = name.who in (words.SELF, words.TARGET, terms.ROSTER) and name.via != terms.ZONE
    return (low, high) if always_there else (min(low, 0), max(high, 0))


def _quantities(setup: Setup, own: Iterable[Quantity]) -> dict[str, list[Quantity]]:
    """The numbers of a character, a faction, a zone and a battle, other than the organiser's counters."""
    system, name = setup.system, _word(terms.NAME)
    place = [_computed(terms.ROW, (-FAR, FAR)), _computed(terms.COL, (-FAR, FAR)), _computed(words.DISTANCE, (0, FAR))]

    character = [name, _word(terms.FACTION), _word(words.VALUE), _computed(terms.TURN), _computed(words.PLACE)]
    character += [
        _computed(terms.STANDING, YES_OR_NO),
        _computed(terms.IN_BATTLE, YES_OR_NO),
        _computed(words.SKILL_COUNT),
    ]
    character += [_computed(words.HOUR, (0, 23)), _computed(words.MINUTE, (0, 59))]
    if class_column(system.tables[terms.ROSTER]):
        character.append(_word(terms.CLASS))
    if setup.map:
        character += [*place, _computed(words.VALUE_DISTANCE, (0, FAR)), _word(terms.ZONE, settable=True)]
    character += _of_fields(system.character_fields or system.tables[terms.ROSTER])
    character += [Quantity(Term(row[terms.NAME]), "item", settable=True) for row in setup.items]
    character += _of_conditions(setup)
    character += own

    faction = [name, _computed(terms.STANDING), _computed(words.ZONES), _computed(terms.SCORE, (-ANY[1], ANY[1]))]
    faction += _of_fields(system.faction_fields)

    map_columns = system.tables.get(terms.MAP, ())
    zone = [name, *place, _word(terms.KIND), _computed(words.ENEMIES_THERE), _computed(words.ALLIES_THERE)]
    zone += _of_fields(map_columns)
    if any(field.key == terms.OWNER for field in map_columns):
        zone.append(_word(terms.OWNER, settable=True))
    return {terms.ROSTER: character, terms.FACTION: faction, terms.ZONE: zone, terms.BATTLE: [_computed(terms.TURN)]}


def _by_spelling(quantities: Iterable[Quantity]) -> dict[str, Quantity]:
    """Of two with one name, the later wins, and the organiser's own come later."""
    by_key = {each.key: each for each in quantities}
    return {squash(spelling): each for each in by_key.values() for spelling in each.key.spellings}


def _of_conditions(setup: Setup) -> Iterable[Quantity]:
    conditions = condition_rows(setup)
    for row in conditions:
        for tag in row.get(words.TAGS, ()):
            yield Quantity(Term(tag), "tag", settable=True)
    for row in conditions:
        yield Quantity(Term(row[terms.NAME]), "condition", (0, row.get(words.STACKS, 1)), settable=True)


def _computed(key: Term, bounds: Bounds = ANY) -> Quantity:
    return Quantity(key, "worked out", bounds)


def _word(key: Term, settable: bool = False) -> Quantity:
    return Quantity(key, "worked out", ANY, settable, is_word=True)


def _of_fields(fields: Iterable[Field]) -> Iterable[Quantity]:
    for field in fields:
        if isinstance(kind := field.kind, Number | Flag) and field.key not in (terms.ROW, terms.COL):
            bounds = (kind.low, kind.high) if isinstance(kind, Number) else YES_OR_NO
            yield Quantity(field.key, "field", bounds, not field.fixed, field=field)


def _is_column(setup: Setup, name: str) -> bool:
    return any(field.key == name for field in setup.system.tables[terms.ROSTER])


def _is_taken(name: str, quantities: Iterable[Quantity]) -> bool:
    """Whether a quantity other than a column already has this name."""
    return any(each.field is None and spells(name, each.key) for each in quantities)


def merged_ranges(*ranges: Mapping[Term, Bounds] | Mapping[str, Bounds]) -> dict[str, Bounds]:
    return {str(name): bounds for each in ranges for name, bounds in each.items()}

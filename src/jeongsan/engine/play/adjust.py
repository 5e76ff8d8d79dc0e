"""An organiser's `adjust` row: whom it reaches, and which of their fields."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from jeongsan.engine.play.adjust_tables import RequestedEdit, editable_rows, shapes_the_game
from jeongsan.engine.play.events import Adjustment, Subject
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Reason, Refusal, some
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.amounts import NOT_A_CHANGE, RequestedChange, with_arithmetic
from jeongsan.engine.reading.names import AMBIGUOUS_NAME, UNKNOWN_NAME
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.kinds import Field, Number, Word
from jeongsan.engine.schema.schema import Schema
from jeongsan.engine.telling.adjustments import announcement, hearers_of
from jeongsan.formula.change import ADDING_SIGNS, split_change
from jeongsan.wording import Term, Text, spelling_index, spells, squash, suggestion

_MOST_CHANGES = 20

UNKNOWN_FIELD = Reason(
    "unknown_field",
    "'{name}' can't be adjusted here.{hint}",
    "{name:은/는} 여기서 조정할 수 없습니다.{hint}",
    key="adjust.unknown_field",
)
_FIELDS = Text(" These can: {fields}.", " 조정할 수 있는 값: {fields}.", key="adjust.fields")
_NEEDS_TARGET = Text(
    " Name the character, zone or faction in target.",
    " 대상 칸에 캐릭터, 구역 또는 진영을 적어 주세요.",
    key="adjust.needs_target",
)
_IN_THE_SETTINGS = Text(" Change it in the settings.", " 설정 탭에서 바꿔 주세요.", key="adjust.in_the_settings")
_TOO_MANY = Reason(
    "bad_value",
    "A row can hold {most} changes at most.",
    "한 행에는 {most}가지까지 적을 수 있습니다.",
    key="adjust.too_many",
)
_LEFT_DEAD = Text(
    "The dead are left as they are: {names}. To revive somebody, name them alone.",
    "사망한 캐릭터의 HP는 그대로 두었습니다: {names}. 되살리려면 대상 칸에 그 캐릭터만 적어 주세요.",
    key="adjust.left_dead",
)
_NOBODY = Reason("bad_target", "{name} has no characters.", "{name}에는 캐릭터가 없습니다.", key="adjust.nobody")
_ANYWHERE = Text(
    "the roster, the map, the factions, the skills or the items",
    "명단, 지도, 진영, 스킬, 아이템",
    key="adjust.anywhere",
)
_LABELLED = Text("{name} ({table})", "{name}({table})", key="adjust.labelled")


class Meaning(NamedTuple):
    """One thing that a target may mean: a character, a group of them, a zone, a faction or the settings."""

    table: Term
    subjects: Sequence[Subject]
    fields: Sequence[Field]


class Request(NamedTuple):
    """One change of one target, as it was typed."""

    target: str
    place: int  # among the row's changes
    name: str
    sign: str
    text: str
    is_one_of_several: bool  # the row has other targets too


class Adjusting(Part):
    """Plays `adjust`. Every system has this part."""

    requested_edits: Sequence[RequestedEdit] = ()  # by the row that is being played, for `Replay` to make

    @plays(terms.ADJUST)
    def adjust(self, play: Play) -> None:
        game = self.game
        changes, edits, dead = _read_changes(game, play)
        self.requested_edits = tuple(edits)
        faces = iter(play.roll(*(sides for change in changes for sides in change.sides)))
        for change in changes:
            self._make(play, change.adjustment(game, list(islice(faces, len(change.sides)))))
        if dead:
            play.notify(_LEFT_DEAD(names=some(dead)))

    def _make(self, play: Play, adjustment: Adjustment) -> None:
        """Announce the change, make it, and then emit it for the parts that react."""
        play.tell(announcement(self.game, adjustment), to=hearers_of(self.game, adjustment))
        self.game.change(play, adjustment)
        play.emit(adjustment)


def requests_in(game: Game, play: Play) -> list[Request]:
    """Each change that the row asks for, of each of its targets."""
    is_one_name = not play.target or _is_named(game, play.target) or editable_rows(game, play.target)
    targets = [play.target] if is_one_name else game.names.split(play.target) or [play.target]
    may_be_skills = play.target and not any(_is_named(game, target) for target in targets)
    if may_be_skills and (rows := editable_rows(game, targets[0])):
        pieces = _split_cells(play.value, rows[0].fields)
    else:
        pieces = _split(play.value, game.system)
    if len(pieces) > _MOST_CHANGES:
        raise _TOO_MANY(most=_MOST_CHANGES)
    typed = list(enumerate(map(parts_of, pieces)))
    return [Request(target, place, *change, len(targets) > 1) for target in targets for place, change in typed]


def _read_changes(game: Game, play: Play) -> tuple[list[RequestedChange], list[RequestedEdit], list[str]]:
    """Each target's changes together, in the order typed; those that edit the tables; and the dead who are left."""
    changes: dict[Subject, dict[int, RequestedChange]] = {}
    edits: list[RequestedEdit] = []
    dead: dict[str, None] = {}
    for request in requests_in(game, play):
        target, place, name, sign, text, is_one_of_several = request
        try:
            meaning, field, is_group = reach(game, target, name)
        except Refusal as unknown:
            if edit := requested_edit(game, request):
                edits.append(edit)
                continue
            if not (counted := counted_meaning(game, target, name)):
                raise _better_refusal(game, request, unknown) from None
            meaning, field, is_group = counted
        if meaning.table == terms.SETTINGS and shapes_the_game(game, field) and not play.waives(waivers.SAME_GAME):
            edits.append(RequestedEdit(editable_rows(game, target)[0], field, sign, text))
            continue
        numbers = [each.key for each in meaning.fields if isinstance(each.kind, Number) and not each.secret]
        change = with_arithmetic(game, RequestedChange(meaning.subjects[0], field, sign, text), numbers)
        for subject in meaning.subjects:
            is_dead = isinstance(subject, Character) and subject.status == terms.DEAD
            if subject and is_dead and field.key == terms.HP and (is_group or is_one_of_several):
                dead[subject.name] = None
            else:
                changes.setdefault(subject, {})[place] = change._replace(subject=subject)
    return [own[place] for own in changes.values() for place in sorted(own)], edits, list(dead)


def requested_edit(game: Game, request: Request) -> RequestedEdit | None:
    """The edit of the tables that a change asks for, if it names a cell of a skill or item, or a fixed setting."""
    for row in editable_rows(game, request.target):
        for field in row.fields:
            if spells(request.name, field.key):
                return RequestedEdit(row, field, request.sign, request.text)
    return None


def counted_thing(game: Game, name: str) -> Field | None:
    """The field for how many of an item a character has, if an item has this name."""
    return next((field for part in game.hooks for field in part.counted_things() if spells(name, field.key)), None)


def faction_counter(game: Game, name: str) -> Field | None:
    return next((field for field in _counted_by_factions(game) if spells(name, field.key)), None)


def counted_meaning(game: Game, target: str, name: str) -> tuple[Meaning, Field, bool] | None:
    """As `reach`, for a number that a part counts and no table has a column for. None if there is no such number."""
    if (factions := game.faction_names.matches(target)) and (counter := faction_counter(game, name)):
        return Meaning(terms.FACTION, factions[:1], [counter]), counter, False
    thing = counted_thing(game, name)
    return reach(game, target, name, [thing]) if thing and target else None


def _counted_by_factions(game: Game) -> list[Field]:
    return [field for part in game.hooks for field in part.counted_by_factions()]


def _better_refusal(game: Game, request: Request, unknown: Refusal) -> Refusal:
    """The refusal `unknown`, or one that says more: of a setting that no row may change, or of a skill's column."""
    if not request.target and any(spells(request.name, field.key) for field in game.system.settings):
        return UNKNOWN_FIELD(name=request.name, hint=_IN_THE_SETTINGS)
    if unknown.code != UNKNOWN_NAME.code or not (rows := editable_rows(game, request.target)):
        return unknown
    keys = [field.key for field in rows[0].fields]
    return UNKNOWN_FIELD(name=request.name, hint=suggestion(request.name, keys) or _FIELDS(fields=some(keys, 20)))


def _split_cells(value: str, columns: Sequence[Field]) -> list[str]:
    """Split the changes to a skill or item. Within a cell of text, only `; column =` starts a new change."""
    changes: list[str] = []
    in_text = False
    for piece in filter(str.strip, value.split(";")):
        found = split_change(piece, ADDING_SIGNS)
        column = found and next((each for each in columns if spells(found.name, each.key)), None)
        if in_text and not (found and column and found.has_equals):
            changes[-1] += ";" + piece
        else:
            changes.append(piece)
            in_text = bool(found and column and not found.sign and isinstance(column.kind, Word))
    return changes or [value]


def _split(value: str, system: Schema) -> list[str]:
    """Split a row's changes at semicolons. Within a setting's value, only another setting's name starts a change."""
    if ";" not in value:
        return [value]
    settings = spelling_index(field.key for field in system.settings)
    changes: list[str] = []
    in_a_setting = False
    for piece in filter(str.strip, value.split(";")):
        found = split_change(piece, ADDING_SIGNS)
        is_a_setting = squash(found.name if found else piece) in settings
        if in_a_setting and not is_a_setting:
            changes[-1] += ";" + piece
        else:
            changes.append(piece)
            in_a_setting = (
                is_a_setting and bool(found and found.has_equals) and not _is_a_character_field(piece, system)
            )
    return changes or [value]


def _is_a_character_field(change: str, system: Schema) -> bool:
    return any(spells(parts_of(change)[0], field.key) for field in _character_fields(system))


def parts_of(change: str) -> tuple[str, str, str]:
    """The field's name, the sign, and the rest."""
    found = split_change(change, ADDING_SIGNS)
    if not found:
        raise NOT_A_CHANGE()
    return found.name, found.sign, found.amount


def reach(game: Game, target: str, name: str, more: Sequence[Field] = ()) -> tuple[Meaning, Field, bool]:
    """What the target means, its field of this name, and whether it stands for many. Characters also have `more`.

    A faction's own field comes before its members' of the same name.
    """
    of_characters = [*_character_fields(game.system), *more]
    if spells(target, terms.EVERYONE) and not _is_named(game, target):
        named: list[Meaning] = []
        groups = [[*game.characters.values()]]
    else:
        named = [m._replace(fields=of_characters) if m.table == terms.ROSTER else m for m in meanings_of(game, target)]
        groups = [game.members(faction.name) for faction in game.faction_names.matches(target)]
    if any(spells(name, field.key) and not field.fixed for meaning in named for field in meaning.fields):
        return *choose_field(named, target, name), False
    members = [Meaning(terms.ROSTER, group, of_characters) for group in groups]
    meaning, field = choose_field([*named, *members], target, name)
    if not meaning.subjects:
        raise _NOBODY(name=target)
    return meaning, field, True


def choose_field(meanings: Sequence[Meaning], target: str, name: str) -> tuple[Meaning, Field]:
    """The one meaning that has a field of this name. So a zone and a character may share a name."""
    options = [(meaning, field) for meaning in meanings for field in meaning.fields if not field.fixed]
    matching = [(meaning, field) for meaning, field in options if spells(name, field.key)]
    if len(matching) > 1:
        choices = [_LABELLED(name=[s.name for s in each.subjects if s], table=each.table) for each, _ in matching]
        raise AMBIGUOUS_NAME(name=target, choices=choices)
    if not matching:
        keys = [field.key for _, field in options]
        listed = _FIELDS(fields=some(dict.fromkeys(keys), 20)) if target else _NEEDS_TARGET
        raise UNKNOWN_FIELD(name=name, hint=suggestion(name, keys) or listed)
    return matching[0]


def _is_named(game: Game, name: str) -> bool:
    return bool(game.adjustable(name) or game.board.names.matches(name) or game.faction_names.matches(name))


def _character_fields(system: Schema) -> Sequence[Field]:
    return system.character_fields or system.tables[terms.ROSTER]


def adjustable_fields(game: Game, target: str) -> list[Field]:
    """Whatever an `adjust` row can change of one target, each once. An unknown name has nothing."""
    meanings = meanings_of(game, target) if not target or _is_named(game, target) else []
    fields = [field for meaning in meanings for field in meaning.fields]
    if game.adjustable(target) or game.faction_names.matches(target) or spells(target, terms.EVERYONE):
        fields += [*_character_fields(game.system), *(each for part in game.hooks for each in part.counted_things())]
    if game.faction_names.matches(target):
        fields += _counted_by_factions(game)
    fields = [field for field in fields if not field.fixed]
    fields += [field for row in editable_rows(game, target) for field in row.fields]
    return list({field.key: field for field in fields}.values())


def meanings_of(game: Game, target: str) -> list[Meaning]:
    """Each thing that the target names, with the fields that it has."""
    system = game.system
    if not target:
        return [Meaning(terms.SETTINGS, [None], system.settings)]
    meanings = [
        *(Meaning(terms.ROSTER, group, _character_fields(system)) for group in game.adjustable(target)),
        *(Meaning(terms.MAP, [zone], system.tables[terms.MAP]) for zone in game.board.names.matches(target)),
        *(Meaning(terms.FACTION, [each], system.faction_fields) for each in game.faction_names.matches(target)),
    ]
    if not meanings:
        game.names.check_not_absent(target)
        editable = [row[terms.NAME] for row in (*game.setup.skills, *game.setup.items)]
        known = [*game.characters, *game.board.zones, *game.factions, *editable]
        raise UNKNOWN_NAME(name=target, where=_ANYWHERE, hint=suggestion(target, known))
    return meanings

"""One edition of a campaign's tables in play: its game, and how that game takes over from the edition before."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.carrying import Carrier, snapshot_of
from jeongsan.engine.play.enrolment import Enrolment, as_retired
from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import merged
from jeongsan.engine.play.journal import State, UnnotedDict
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit, PlainTables
from jeongsan.engine.schema.kinds import Choice, Field, Number
from jeongsan.wording import Complaint

Values = Mapping[str, Any]  # what the tables start a character or a zone with, by column
S = TypeVar("S", bound=Character | Zone)


class Edition(State):
    """A game that was started from one set of tables.

    `take_over` gives it an earlier edition's state, with each character and zone exactly as they were. `apply_edits`
    then changes those whose rows now differ. It takes the same steps as an `adjust` row, so that 0 HP fells a character
    and a new zone moves them.
    """

    def __init__(self, setup: Campaign) -> None:
        self.game = game = setup.system.start(setup)
        self._snapshot = UnnotedDict(snapshot_of(game))
        self._starts = UnnotedDict(_starting_values(game))
        self._unapplied: dict[Character | Zone, Values] = {}  # those whose rows were edited, with the old cells
        self._edited_settings: tuple[Adjustment, ...] = ()
        self._factions = tuple(game.factions)
        self._unlisted: tuple[str, ...] = ()  # the factions that earlier tables had, and these have not

    def take_over(self, earlier: "Edition", edits: Sequence[Edit]) -> list[Character]:
        """Carry the earlier game's state into this one. Gives the characters who are new."""
        old, new = earlier.game, self.game
        new_names = _new_names(edits, terms.ROSTER)
        characters = _namesakes(old.roster, new.roster, new_names)
        zones = _namesakes(old.board.zones, new.board.zones, _new_names(edits, terms.MAP))

        # A name is replaced wherever the state holds it, unless something else, such as a skill, still has that name.
        renamed = {edit.was: edit.now for edit in edits if edit.renames} | self._renamed_groups(earlier, characters)
        renamed = {was: now for was, now in renamed.items() if not _uses_name(new, was)}
        carrier = self._carry_state(earlier, [*characters.items(), *zones.items()], renamed)
        if still_in_use := {was: now for was, now in new_names.items() if was not in renamed}:
            for battle in new.battles:
                battle.rename(still_in_use)

        deleted = {carrier.carried(each): each for each in old.roster.values() if each not in characters}
        kept = set(characters.values())
        newcomers = [each for each in new.roster.values() if each not in kept]
        new.part(Enrolment).keep_deleted({copy: as_retired(old, each) for copy, each in deleted.items()})
        self._unapplied.update({copy: earlier._values_of(each) for copy, each in deleted.items() if copy in new.absent})
        for part in new.hooks:
            part.carried_over(old, newcomers)
        new.regroup_all()
        self._carry_settings(old, edits)
        self._unlisted = tuple(name for name in earlier._listed_factions() if name not in self._factions)
        return newcomers

    def _carry_state(
        self,
        earlier: "Edition",
        namesakes: Sequence[tuple[Character | Zone, Character | Zone]],
        renamed: dict[str, str],
    ) -> Carrier:
        old, new = earlier.game, self.game
        renumbered = merged(part.renumbered(old, renamed) for part in new.hooks)
        carrier = Carrier(old, new, earlier._snapshot, dict([*renamed.items(), *renumbered.items()]))
        for pair in (*namesakes, *(pair for part in new.hooks for pair in part.namesakes(old))):
            carrier.pair(*pair)
        carrier.pair_parts()
        retyped = self._retyped_columns(old)
        for played, fresh in namesakes:
            self._carry(carrier, played, fresh, earlier._values_of(played), retyped)
        carrier.carry_parts()
        return carrier

    def _listed_factions(self) -> list[str]:
        return [name for name in (*self._factions, *self._unlisted) if name in self.game.factions]

    def _values_of(self, subject: Character | Zone) -> Values:
        """The cells that it has been given so far, which lag behind its row while an edit is unapplied."""
        return self._unapplied[subject] if subject in self._unapplied else self._starts[subject]

    def _renamed_groups(self, earlier: "Edition", characters: Mapping[Character, Character]) -> dict[str, str]:
        """A faction or a pair is renamed if all its rows now have one name, which no row had before."""
        both = [(earlier._values_of(old), self._starts[new]) for old, new in characters.items()]
        renamed = {}
        for key in self.game.group_columns:
            moves = {(was[key], now[key]) for was, now in both}
            before, after = [was for was, _ in moves], [now for _, now in moves]
            for was, now in moves:
                if now not in (*before, *earlier.game.factions) and before.count(was) == after.count(now) == 1:
                    renamed[was] = now
        return renamed

    def _retyped_columns(self, old: Game) -> set[str]:
        """The roster's columns that hold another kind of thing now, such as a stat that has become a grade."""
        kinds = {field.key: type(field.kind) for field in old.system.tables[terms.ROSTER]}
        fields = [field for field in self.game.system.tables[terms.ROSTER] if field.key in kinds]
        return {each.key for each in fields if isinstance(each.kind, Number) != issubclass(kinds[each.key], Number)}

    def _carry(self, carrier: Carrier, played: State, fresh: Character | Zone, was: Values, retyped: set[str]) -> None:
        """Carry one character or zone. A column starts afresh if it is new, gone, `retyped`, or fixed and edited."""
        now = self._starts[fresh]
        if was == now:
            carrier.carry_whole(played, fresh, ("name",))
            return
        fields = self._fields(fresh)
        was = {key: carrier.carried(value) for key, value in was.items()}
        fresh_keys = {"name", *(was.keys() ^ now.keys()), *(retyped & now.keys())}
        for key in was.keys() & now.keys():
            if was[key] != now[key] and fields[key].fixed:
                fresh_keys.add(key)
        carrier.carry_whole(played, fresh, fresh_keys)
        self._unapplied[fresh] = UnnotedDict({key: now[key] if key in fresh_keys else was[key] for key in now})

    def _fields(self, subject: Character | Zone) -> dict[str, Field]:
        table = terms.MAP if isinstance(subject, Zone) else terms.ROSTER
        return {field.key: field for field in self.game.system.tables[table]}

    def _carry_settings(self, old: Game, edits: Iterable[Edit]) -> None:
        """A setting that a row has adjusted stays so, until that setting is edited or can no longer be read."""
        settings, edited = self.game.settings, {edit.name for edit in edits if edit.table == terms.SETTINGS}
        for field in self.game.system.settings:
            if field.fixed or field.key not in old.setup.settings:
                continue
            played = old.settings[field.key]
            if field.key in edited:
                self._edited_settings += (Adjustment(None, field, played, settings[field.key]),)
            elif played is not old.setup.settings[field.key]:
                settings[field.key] = played if _is_allowed(field, played) else settings[field.key]
        if edited:
            self._keep_within_columns(old)

    def _keep_within_columns(self, old: Game) -> None:
        """Bring each stat into a range that an edited setting has narrowed, since formulas count on that range."""
        game = self.game
        kinds = {field.key: vars(field.kind) for field in old.system.tables[terms.ROSTER]}
        for field in game.system.tables[terms.ROSTER]:
            if not isinstance(field.kind, Number | Choice) or kinds.get(field.key) in (None, vars(field.kind)):
                continue
            for character in filter(self._starts.__contains__, game.roster.values()):
                if not _is_allowed(field, value := game.value_of(character, field.key)):
                    kind, start = field.kind, self._starts[character][field.key]
                    character.set_value(field.key, _nearest(kind, value) if isinstance(kind, Number) else start)

    def take_number_edits(self, edits: Sequence[Edit], tables: PlainTables) -> bool:
        """Accept edits of the roster's numbers, which need no new game. If there is any other edit, say False."""
        game = self.game
        starts: dict[Character | Zone, Values] = {}
        maxima = [pool.maximum for pool in game.system.pools]
        for edit in edits:
            field = edit.field(game.system)
            if edit.table != terms.ROSTER or not field or field.fixed or not isinstance(field.kind, Number):
                return False
            if edit.column in maxima and not (edit.was and edit.now):  # only a new game notices that it is blank
                return False
            character, cells = game.roster[edit.name], tables[edit.table][edit.name]
            row, fields = dict(starts.get(character) or self._starts[character]), self._fields(character)
            try:
                row.update(
                    {key: fields[key].read(cells.get(key, "")) for key in (edit.column, *game.system.pool_columns)}
                )
                starts[character] = row | game.starting_pools(row)
            except Complaint:
                return False
        self._unapplied.update({character: UnnotedDict(self._values_of(character)) for character in starts})
        self._starts = UnnotedDict(self._starts | starts)
        return bool(edits)

    # Changing the characters and zones whose rows were edited.

    @property
    def waiting(self) -> list[Character | Zone]:
        """The present characters and the zones whose edits have yet to be made."""
        return [each for each in self._unapplied if each not in self.game.absent]

    def apply_edits(self, play: Play) -> bool:
        """Make the adjustments that the edits come to, but for those that must wait. Says whether any was made."""
        adjustments, self._edited_settings = self._edited_settings, ()
        made = [self._make(play, adjustment) for adjustment in adjustments]
        for subject in self.waiting:
            was, now = self._unapplied.pop(subject), self._starts[subject]
            waiting: dict[str, object] = {}
            for field, new in self._new_values(subject, was, now):
                if (old := self.game.value_of(subject, field.key)) != new:
                    made.append(self._make(play, Adjustment(subject, field, old, new)))
                    if not made[-1]:
                        waiting[field.key] = was[field.key]
            if waiting:
                self._unapplied[subject] = UnnotedDict({**now, **waiting})
        self._drop_empty_factions()
        return any(made)

    def _drop_empty_factions(self) -> None:
        """Drop each faction that the tables no longer name, once it has no character and no zone."""
        game = self.game
        if not self._unlisted:
            return
        held = {*(each.faction for each in game.roster.values()), *(zone.owner for zone in game.board)}
        if empty := game.factions.keys() & set(self._unlisted) - held:
            game.factions = {name: each for name, each in game.factions.items() if name not in empty}
            game.add_factions(())
            game.regroup_all()

    def _new_values(self, subject: Character | Zone, was: Values, now: Values) -> list[tuple[Field, object]]:
        """What each edited column comes to: stats first, then the maxima that may follow them, then the pools."""
        pools = self.game.system.pools if isinstance(subject, Character) else ()
        place = {pool.maximum: 1 for pool in pools} | {pool.current: 2 for pool in pools}
        fields = [field for key, field in self._fields(subject).items() if was.get(key) != now.get(key)]
        fields.sort(key=lambda field: place.get(field.key, 0))
        return [(field, self._new_value(subject, field, was[field.key], now[field.key])) for field in fields]

    def _new_value(self, subject: Character | Zone, field: Field, was: Any, now: Any) -> object:
        if isinstance(subject, Zone):
            return now
        game, kind = self.game, field.kind
        if not isinstance(kind, Number):
            return game.edited_value(subject, field.key, was, now)
        played = game.value_of(subject, field.key)
        if None in (played, was, now):
            return now
        if field.key != terms.HP:
            return _nearest(kind, played + now - was)
        if not now or (was and not played):  # only a cell that says 0 kills, and the dead stay dead
            return 0
        return max(played + now - was, 1)

    def _make(self, play: Play, adjustment: Adjustment) -> bool:
        """Says whether it was made. If the rules refuse it, it waits for a battle's end or is made with no effects."""
        game, subject, field = self.game, adjustment.subject, adjustment.field
        if not game.finished:
            with suppress(Refusal), play.all_or_nothing(with_dice=True):
                game.change(play, adjustment)
                play.emit(adjustment)
                return True
            is_plain_count = field.key == terms.ITEMS or (isinstance(field.kind, Number) and field.key != terms.HP)
            if isinstance(subject, Zone) or (subject in game.fighting and not is_plain_count):
                return False
        game.force(play, adjustment)
        return True


def _starting_values(game: Game) -> dict[Character | Zone, Values]:
    """Each character's and zone's columns, in a game that has had no row."""
    values: dict[Character | Zone, Values] = {game.board[row[terms.ZONE]]: row for row in game.setup.map}
    filled_in = {terms.ZONE, *game.group_columns, *game.system.pool_columns}
    for row in game.setup.roster:
        character = game.roster[row[terms.NAME]]
        values[character] = own = row | {key: character.value(key) for key in filled_in if key in row}
        if not game.board:  # so that the column is a new one when a map is added
            own.pop(terms.ZONE, None)
    return values


def _uses_name(game: Game, name: str) -> bool:
    """Whether anything in the tables has this name, a column included."""
    columns = {field.key for columns in game.system.tables.values() for field in columns}
    return any(
        name in each for each in (game.roster, game.board.zones, game.factions, game.skills, game.items, columns)
    )


def _new_names(edits: Iterable[Edit], table: str) -> dict[str, str]:
    return {edit.was: edit.now for edit in edits if edit.renames and edit.table == table}


def _namesakes(old: Mapping[str, S], new: Mapping[str, S], new_names: Mapping[str, str]) -> dict[S, S]:
    """Each character or zone of the old game that the new one has too. A renamed one has the first claim to a name."""
    old_names = {name: name for name in old if name not in new_names} | {now: was for was, now in new_names.items()}
    return {old[was]: new[now] for now, was in old_names.items() if now in new}


def _nearest(kind: Number, number: int) -> int:
    return min(max(number, kind.low), kind.high)


def _is_allowed(field: Field, value: object) -> bool:
    try:
        field.read("" if value is None else str(field.kind.write(value, "en")))
    except Complaint:
        return False
    return True

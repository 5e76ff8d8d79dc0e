"""A game in play: the state that every system has, and the parts that make it this system's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, cast

from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.board import Board, Zone
from jeongsan.engine.play.events import Adjustment, Event, Finished, Found, Subject
from jeongsan.engine.play.hooks import Hooks, merged, on, plays
from jeongsan.engine.play.participants import C
from jeongsan.engine.play.play import Listener, Play
from jeongsan.engine.play.running_battles import B, RunningBattles
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.play.skills import Item, ReplyCommand, Skill
from jeongsan.engine.play.state import Character, Description, Faction, Report, Standings
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.edits import Edit
from jeongsan.engine.schema.kinds import Field, Word, listed_names
from jeongsan.engine.schema.setup import Setup, language_of
from jeongsan.engine.telling.audience import PUBLIC
from jeongsan.engine.type_defaults import TypeVar
from jeongsan.wording import Language, Text, fold, in_own_words

H = TypeVar("H", bound=Hooks, default=Hooks)

NO_BATTLES = Text("No battle is running.", "진행 중인 전투가 없습니다.", key="game.no_battles")
TIME_PASSES = Text("No timer was due.", "이 시각에 처리할 일은 없습니다.", key="game.time_passes")
_WINNER = Text(
    "The campaign is over. The winner is {faction}.", "커뮤가 끝났습니다. {faction}의 승리입니다.", key="game.winner"
)
_NO_WINNER = Text("The campaign is over, with no winner.", "커뮤가 승자 없이 끝났습니다.", key="game.no_winner")


class Game(RunningBattles[C, B]):
    """A campaign's state. A system may subclass it once, for its own characters and for what all its parts need."""

    falls_are_deaths = True  # if not, somebody at 0 HP is only knocked out
    has_own_rules = False  # set by the part that plays an organiser's own rules

    def __init__(self, setup: Setup, characters: Iterable[C] | None = None) -> None:
        super().__init__(setup, characters)
        self.settings = Settings(setup.settings, self.system.steps)
        self.board = Board(setup.map, self.system.grid, bool(setup.settings.get(terms.DIAGONALS)))
        self.skills = {skill.name: skill for skill in map(Skill, setup.skills)}
        self.items = {item.name: item for item in map(Item, setup.items)}
        self.commands: dict[str, ReplyCommand] = {}  # the replies' part puts them here
        self.seeds = [] if (seed := self.settings[terms.SEED]) is None else [seed]  # past and present, in order
        self.finished = False
        self.winner: str | None = None
        self.never_blank = {terms.FACTION, *self.system.pool_columns}
        self.add_factions([c.faction for c in self.characters.values()] + [z.owner for z in self.board if z.owner])
        self.hooks: list[Hooks] = []  # the game itself, and then its parts
        self._parts: dict[type, Hooks] = {}  # by their classes and base classes
        self.handlers: dict[str, Callable[[Play], None]] = {}  # by verb
        self.listeners: dict[type[Event], list[Listener]] = {}
        self.add(self)

    @property
    def language(self) -> Language:
        language: Language | None = self.settings.cache.get(terms.LANGUAGE)
        if not language:
            language, own = language_of(self.settings), self.setup.own_wording
            self.settings.cache[terms.LANGUAGE] = language = in_own_words(language, own) if own else language
        return language

    # Taking over from a game of other tables.

    def starting_pools(self, row: Mapping[str, Any]) -> dict[str, int]:
        """The pools and their maxima that a roster row would start a character with."""
        filled = (pool.filled(row, self.setup.settings[pool.default]) for pool in self.system.pools)
        return {key: value for pool in filled for key, value in pool.items()}

    def disturbs_a_battle(self, edit: Edit, name: str) -> bool:
        """Whether an edit that adds, deletes or redefines the character so far called `name` must wait."""
        return name in self.roster and self.is_engaged(self.roster[name])

    def namesakes(self, old: "Game") -> Iterable[tuple[object, object]]:
        return [*namesakes_in(old.skills, self.skills), *namesakes_in(old.items, self.items)]

    def carried_over(self, old: "Game", newcomers: Sequence[Character]) -> None:
        self.seeds = old.seeds  # an edited seed is added as an adjusted one is
        for character in self.roster.values():
            if character.zone not in self.board.zones and character.zone is not None:
                character.zone = None
        held = [*(each.faction for each in self.roster.values()), *(zone.owner for zone in self.board if zone.owner)]
        if any(not self.faction_names.matches(name) for name in (*self.factions, *held)):
            self.add_factions(held)

    # Parts.

    def add(self, part: Hooks) -> None:
        self.hooks.append(part)
        self._parts = dict.fromkeys(type(part).__mro__, part) | self._parts
        for mark, method in part.marked:
            if isinstance(mark, str):
                self.handlers[mark] = getattr(part, method)
            else:
                self.listeners.setdefault(mark, []).append(getattr(part, method))

    def part(self, kind: type[H]) -> H:
        """The part of this class. A part that asks in its `__init__` must be listed after the one that it asks for."""
        return cast(H, self._parts[kind])

    def find_part(self, kind: type[H]) -> H | None:
        return cast("H | None", self._parts.get(kind))

    def regroup_all(self) -> None:
        """Tell every part that the characters, or where they are, have changed by no action."""
        for part in self.hooks:
            part.regroup()

    # Skills, items and secrets.

    def skill_or_item(self, name: str) -> Skill | None:
        return self.skills.get(name) or self.items.get(name)

    def skills_of(self, actor: str) -> list[Skill]:
        """The skills that may be suggested to this actor."""
        owners = [name for character in self.characters_meant(actor) for name in self.owner_names(character)]
        return [skill for skill in self.skills.values() if skill.belongs_to(*owners) and not skill.secret]

    def secret_names(self) -> set[str]:
        """The skills and items that no list or suggestion for a runner may hold."""
        return {*self.commands, *(each.name for each in (*self.skills.values(), *self.items.values()) if each.secret)}

    def npc_skills(self) -> set[str]:
        """The skills that only NPCs have."""
        if not self.npcs:
            return set()
        owners = [
            name for each in self.roster.values() if each.name not in self.npcs for name in self.owner_names(each)
        ]
        return {name for name, skill in self.skills.items() if not skill.belongs_to(*owners)}

    def listed_items(self) -> list[str]:
        return [name for name, item in self.items.items() if not (item.secret or item.is_alias)]

    def is_known(self, name: str) -> bool:
        """Whether anything that a row could target has this name."""
        return bool(self.adjustable(name) or self.board.names.matches(name) or name in self.items)

    def meet_secret(self, play: Play, why: refusal.Refusal, is_known: bool = False) -> None:
        """Handle an obstacle that is secret from the row's actor, unless it `is_known` to them.

        The built-in rulebooks refuse the row. If this returns instead, the caller lets the row stand.
        """
        play.refuse_by_secret(why)

    def is_on_show(self, character: Character) -> bool:
        """Whether any part lets everyone know where they are."""
        return any(part.is_in_the_open(character) for part in self.hooks)

    @on(Found)
    def remember(self, play: Play, event: Found) -> None:
        self.factions[event.faction].finds.append(event.what)

    # The organiser's actions.

    @plays(terms.END)
    def end(self, play: Play) -> None:
        battles = self.battles_named(play.target) if play.target else self.battles
        self.end_battles(play, battles)
        if not battles:
            play.tell(NO_BATTLES)

    @plays(terms.TICK)
    def tick(self, play: Play) -> None:
        if not any(event.line for event, _ in play.events):
            play.tell(TIME_PASSES)

    @plays(terms.FINISH)
    def finish(self, play: Play) -> None:
        standing = {character.faction for character in self.characters.values() if character.standing}
        for battle in self.battles:
            self.end_battle(play, battle)
        self.conclude(play, self.leaders() if self.scores() else standing)

    def leaders(self) -> list[str]:
        scores = self.scores()
        return [name for name, score in scores.items() if score == max(scores.values())]

    def conclude(self, play: Play, winners: Iterable[str]) -> None:
        """Finish the campaign. A tie has no winner."""
        winners = list(winners)
        self.finished, self.winner = True, winners[0] if len(winners) == 1 else None
        play.emit(Finished(line=_WINNER(faction=self.winner) if self.winner else _NO_WINNER), to=PUBLIC)

    # Adjustments.

    def change(self, play: Play, adjustment: Adjustment) -> None:
        """Set one field. A system extends this to refuse some changes, and to give HP and zones their effects."""
        subject, key, new = adjustment.subject, adjustment.field.key, adjustment.new
        if keeper := self._keeper(subject, key):
            keeper.put(play, subject, key, new)
        elif subject is None:
            self.settings[key] = new
            if key == terms.SEED and new is not None:
                self.seeds = [*self.seeds, new]
        elif isinstance(subject, Zone) and key in subject.details:
            subject.details[key] = new
        elif isinstance(subject, Character):
            if key == terms.FACTION:
                self.check_outside_battle(self.characters[subject.name])
            subject.set_value(key, new)
            if key == terms.NPC:
                self.index_npcs()
            for pool in self.system.pools:
                subject.set_value(pool.current, self.within_pool(subject, pool.current, subject.value(pool.current)))
        else:
            setattr(subject, key, new)

    def force(self, play: Play, adjustment: Adjustment) -> None:
        """Make an edit's adjustment with none of its effects, where the rules would refuse those."""
        subject, key = adjustment.subject, adjustment.field.key
        if isinstance(subject, Character) and key in (terms.ZONE, terms.FACTION):
            subject.set_value(key, adjustment.new)
            self.regroup_all()
        else:
            Game.change(self, play, adjustment)

    def edited_value(self, character: Character, key: str, was: object, now: object) -> object:
        """The new value of a column that is no number, after an edit of its cell. The part that keeps it may decide."""
        keeper = self._keeper(character, key)
        return keeper.after_edit(character, key, was, now) if keeper else now

    def value_of(self, subject: Subject, key: str) -> Any:
        if keeper := self._keeper(subject, key):
            return keeper.get(subject, key)
        if subject is None:
            return self.settings[key]
        if isinstance(subject, Character):
            return subject.value(key)
        return subject.details[key] if isinstance(subject, Zone) and key in subject.details else getattr(subject, key)

    def named_value(self, field: Field, name: str) -> str | None:
        """The zone, faction or class that an `adjust` row's value names."""
        among = field.kind.among if isinstance(field.kind, Word) else ()
        if fields.IN_CLASSES in among:  # as the roster spells it, unless it is new
            classes = filter(None, (*listed_names(field.kind), *(row[terms.CLASS] for row in self.setup.roster)))
            return next((each for each in classes if fold(each) == fold(name)), name)
        if fields.IN_MAP in among:
            return self.board.find(name).name
        return self.faction_names.find(name).name if fields.IN_FACTIONS in among else name

    def within_pool(self, character: Character, key: str, value: Any) -> Any:
        """The value, kept between 0 and the maximum if `key` is a pool."""
        for pool in self.system.pools:
            if pool.current == key:
                return min(max(value, 0), character.value(pool.maximum))
        return value

    def _keeper(self, subject: Subject, key: str) -> Hooks | None:
        return next((part for part in self.hooks if part.keeps(subject, key)), None)

    # What the results show.

    def scores(self) -> dict[str, int]:
        """Each faction's score; nothing, in a system that keeps none."""
        scores = merged(part.points() for part in self.hooks)
        for faction in {each.faction for each in self.absent}:
            if not self.members(faction):
                scores.pop(faction, None)
        return scores

    def standings(self) -> Standings:
        """The zones' owners, the scores and the deaths, as far as the public may know them by now."""
        return next(filter(None, (part.announced() for part in self.hooks)), None) or self.true_standings()

    def true_standings(self) -> Standings:
        fallen = [name for name, character in self.characters.items() if not character.hp and name not in self.npcs]
        return Standings({zone.name: zone.owner for zone in self.board}, self.scores(), fallen)

    def describe(self, character: Character) -> Description:
        return {
            terms.FACTION: character.faction,
            **{key: character.value(key) for key in self.system.pool_columns},
            terms.STATUS: character.status,
            terms.ZONE: character.zone,
            terms.IN_BATTLE: character in self.fighting,
            **merged(part.of_character(character) for part in self.hooks),
        }

    def describe_everyone(self) -> dict[str, Description]:
        """By name, for the organisers: those who are in the game, and those who have retired."""
        described = {name: self.absent[c] if c in self.absent else self.describe(c) for name, c in self.roster.items()}
        return {name: each for name, each in described.items() if each}

    def describe_to_owner(self, character: Character) -> Description:
        """A character's description, as `[status]` tells it to them."""
        return self.describe(character)

    def describe_zone(self, zone: Zone) -> Description:
        return {terms.OWNER: zone.owner, **merged(part.of_zone(zone) for part in self.hooks)}

    def describe_faction(self, faction: Faction) -> Description:
        return {
            terms.SCORE: self.scores().get(faction.name),
            terms.STANDING: sum(member.standing for member in self.members(faction.name)),
            **merged(part.of_faction(faction) for part in self.hooks),
        }

    def describe_battle(self, battle: Battle) -> Description:
        return {
            terms.ZONE: battle.place(),
            terms.FIGHTERS: battle.names(),
            terms.TURN: battle.turn,
            terms.DUE: self.in_roster_order(battle.due()),
            terms.DEADLINE: battle.deadline,
            **merged(part.of_battle(battle) for part in self.hooks),
        }

    def zone_marks(self, zone: Zone) -> list[object]:
        """Words to print on the organisers' map."""
        kind = [zone.kind] if zone.kind and zone.kind != terms.NORMAL else []
        return [*kind, *(mark for part in self.hooks for mark in part.marks(zone))]

    def reports(self) -> list[Report]:
        return [report for part in self.hooks for report in part.own_reports()]


def namesakes_in(old: Mapping[str, object], new: Mapping[str, object]) -> list[tuple[object, object]]:
    return [(each, new[name]) for name, each in old.items() if name in new]

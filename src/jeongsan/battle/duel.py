"""The base class by which a system describes its fights, so that `odds` needn't know any game."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from jeongsan.battle.counting import Exchange, Inexact
from jeongsan.engine.play.battle import Battle
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.names import Names
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import OTHER_NAMES
from jeongsan.engine.schema.setup import TableRow
from jeongsan.formula.distribution import Distribution
from jeongsan.own_rules import words
from jeongsan.parts.inventory import Inventory
from jeongsan.wording import Text

HURT = "hurt"  # the name of an attack's damage, in the formulas of `after_damage` and `out`

_ONLY_PLAYED = Text("these rules can only be played out", "이 규칙은 직접 진행해 봐야 알 수 있습니다")
_CANNOT_FIGHT = Text(
    "{name} can't fight a duel ({status}). Choose another, or change the roster.",
    "{name:은/는} {status} 상태라 결투할 수 없습니다. 다른 캐릭터를 고르거나 명단을 고쳐 주세요.",
)
_ON_BOTH_SIDES = Text(
    "{name} is on both sides. Name each fighter once.", "{name:이/가} 양쪽에 모두 있습니다. 한쪽에만 적어 주세요."
)
OWN_RULES = Text("there are triggers, changes or the like", "발동이나 변화 같은 규칙이 있습니다")
_NOT_FOR_FIGHTING = (terms.FLEE, terms.MOVE, words.CONDITION)  # effects


class Entrant(NamedTuple):
    """One who takes turns in a fight: a character, or several who fight as one."""

    name: str
    members: tuple[str, ...]


Side = tuple[Entrant, ...]
PromptKind = Literal["turn", "answer", "sequel"]  # a sequel is a later row of one's own action, such as its damage


class Prompt(NamedTuple):
    """The row that a battle is waiting for."""

    actor: str  # blank for an organiser's row
    plain: str  # its action, if the actor makes no choice
    kind: PromptKind = "turn"


class Duels:
    """A campaign's duels and raids. Each system's `duel` module has a subclass, as `DUELS`.

    Any fight can be simulated, by answering each `prompt` with a row. A duel can be counted exactly if nobody has a
    choice, and each side's `blow` has the same odds all through it and changes nothing but the target's `vitals`.
    """

    together = False  # both attack, and then both take their damage
    counters_unasked = False  # a counter takes no row of its own
    first_strike_dice: tuple[int, ...] | None = None  # of a `battle` row, so that the first listed strikes first
    other_verbs: tuple[str, ...] = ()  # those that are worth trying in a fight, beside the plain ones
    after_damage: tuple[tuple[str, str], ...] = ()  # each vital that damage changes, with its new value's formula
    out = "0"  # the formula of whether that damage puts a fighter out of the battle
    ignored_columns: tuple[str, ...] = (terms.NAME, terms.FACTION, terms.ZONE)  # of the roster, in `likeness`

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign = replace(campaign, log=(), past=None, refused={})  # today's tables alone
        self.game = campaign.system.start(campaign)  # never played: it holds the fighters as they start
        self.settings = self.game.settings
        self.table_rows = {table_row[terms.NAME]: table_row for table_row in campaign.roster}
        self._blows: dict[Exchange, Distribution] = {}

    # Who can fight.

    def entrants(self) -> list[Entrant]:
        return [Entrant(name, (name,)) for name in self.table_rows]

    def side(self, listed: str) -> Side:
        """Those in a list of names and factions. A faction stands for those of it who can fight."""
        found: list[Entrant] = []
        for name in [listed] if self._names.matches(listed) else self._names.split(listed) or [listed]:
            factions = [] if self._names.matches(name) else self.game.faction_names.matches(name)
            members = [each for each in self.entrants() if factions and self.faction_of(each) == factions[0].name]
            found += [each for each in members if not self.unfit(each)] or members or [self._names.find(name)]
        return tuple(dict.fromkeys(found))

    def faction_of(self, entrant: Entrant) -> str:
        return self.game.characters[entrant.members[0]].faction

    def class_of(self, entrant: Entrant) -> str | None:
        classes = [self.game.class_of(self.game.characters[name]) for name in entrant.members]
        return " + ".join(filter(None, classes)) or None

    def is_npc(self, entrant: Entrant) -> bool:
        return self.game.characters[entrant.members[0]].npc

    @cached_property
    def _names(self) -> Names[Entrant]:
        spellings = [(name, entrant) for entrant in self.entrants() for name in (entrant.name, *entrant.members)]
        entrants = {member: entrant for entrant in self.entrants() for member in entrant.members}
        others = [(name, entrants[each.name]) for name, each in self.game.names.others if each.name in entrants]
        return Names(self.game.names.where, spellings, others)

    def unfit(self, entrant: Entrant) -> Text | None:
        """Why this entrant can't fight anyone, or None if they can."""
        members = [self.game.characters[name] for name in entrant.members]
        standing = any(member.standing for member in members)
        return None if standing else cannot_fight(entrant, members[0].status)

    def mismatch(self, first: Side, second: Side) -> Text | None:
        """Why these two sides can't fight each other, or None if they can."""
        return next((_ON_BOTH_SIDES(name=each.name) for each in first if each in second), None)

    def likeness(self, entrant: Entrant) -> Hashable:
        """A key that is equal for entrants who fight alike, so that their odds are found only once."""
        table_rows = [self.table_rows[name] for name in entrant.members]
        columns = self.campaign.system.tables[terms.ROSTER]
        ignored = {*self.ignored_columns, *(field.key for field in OTHER_NAMES if field in columns)}
        cells = tuple(repr(value) for each in table_rows for key, value in each.items() if key not in ignored)
        return cells, tuple((member, action.name) for member, action in self.actions_of(self.game, entrant))

    # What they can choose.

    def actions_of(self, game: Game, entrant: Entrant) -> list[tuple[int, Skill]]:
        """The skills and items that each member has for a fight, with the member's place in `members`."""
        found = []
        for place, name in enumerate(entrant.members):
            member = game.characters[name]
            for action in (*game.skills.values(), *self.carried(game, member)):
                by_hand = action.effect not in _NOT_FOR_FIGHTING and not action.details.get(words.WHEN)
                if by_hand and action.belongs_to(*game.owner_names(member), member.home_faction):
                    found.append((place, action))
        return found

    def carried(self, game: Game, character: Character) -> Sequence[Skill]:
        inventory = game.find_part(Inventory)
        counts = inventory.of(character) if inventory else {}
        return [game.items[name] for name, count in counts.items() if count]

    def has_choices(self, entrant: Entrant) -> bool:
        """Whether they start with anything but a plain attack and a plain defence."""
        return bool(self.actions_of(self.game, entrant))

    def has_moves(self, entrant: Entrant) -> bool:
        """Whether they have choices at the start, or may come to have some in a fight that is simulated."""
        return self.has_choices(entrant) or bool(self.other_verbs)

    def plain_attack(self, entrant: Entrant) -> str:
        return terms.ATTACK

    # Simulating a fight.

    def staged(self) -> Campaign:
        """The campaign that fights are played in. It has the whole roster, since a rule may name anyone."""
        roster = [changed(table_row, self.roster_changes()) for table_row in self.campaign.roster]
        return replace(self.campaign, roster=roster)

    def roster_changes(self) -> dict[str, object]:
        """The cells that are changed in every row of the staged roster."""
        return {terms.ZONE: None}

    def take_sides(self, game: Game, sides: Sequence[Side]) -> None:
        """Make each side one faction, and the two enemies. Only those who must are lent to another."""
        first, second = (self.faction_of(side[0]) for side in sides)
        if first == second:
            second = f"{first}\n2"  # no cell can name it
            game.add_factions([second])
        for side, faction in zip(sides, (first, second), strict=True):
            for member in (game.characters[name] for entrant in side for name in entrant.members):
                if member.faction != faction:
                    member.on_loan_from, member.faction = member.faction, faction

    def load_dice(self, game: Game, row_id: str) -> None:
        """Make the next row's dice depend on its id alone, in a system where they don't already."""

    def prompt(self, game: Game, battle: Battle) -> Prompt | None:
        """The row that is needed next, or None if nobody will ever be due."""
        if not (due := battle.due()):
            return None
        return Prompt(due[0], terms.DEFEND, "answer") if battle.wants_answers else Prompt(due[0], terms.ATTACK)

    def waits_for(self, first: Entrant, passes: int) -> bool:
        """Whether the second in a duel, who is due before the first has acted, passes once more."""
        return not passes

    def is_over(self, game: Game, battle: Battle) -> bool:
        return battle not in game.battles or game.finished

    # Counting a duel exactly.

    def check_countable(self) -> None:
        """Raises `Inexact` if the campaign has rules that act in a fight though nobody chooses them."""
        has_triggers = any(row.get(words.WHEN) for row in (*self.campaign.skills, *self.campaign.items))
        if has_triggers or self.settings.get(words.WINS_GAME_IF):
            raise Inexact(OWN_RULES)

    def exchange(self, attacker: Entrant, defender: Entrant) -> Exchange:
        """The declared actions of an attack and its defence. Raises `Inexact` if their odds can change in a fight."""
        raise Inexact(_ONLY_PLAYED)

    def blow(self, attacker: Entrant, defender: Entrant) -> Distribution:
        """The damage of one attack, after its defence. A system overrides either this or `exchange`."""
        if (exchange := self.exchange(attacker, defender)) not in self._blows:
            self._blows[exchange] = exchange.distribution(self.settings)
        return self._blows[exchange]

    def vitals(self, entrant: Entrant) -> Mapping[str, int]:
        """The starting numbers that `after_damage` and `out` read, such as HP. Raises `Inexact` if more matters."""
        raise Inexact(_ONLY_PLAYED)

    # The balance report.

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterable[Text]:
        """A sentence for each rule that can never fire, with this roster and these settings."""
        return ()


def cannot_fight(entrant: Entrant, status: object) -> Text:
    return _CANNOT_FIGHT(name=entrant.name, status=status)


def changed(table_row: TableRow, changes: Mapping[str, object]) -> TableRow:
    """A copy of a row, with some cells replaced."""
    return TableRow({**table_row, **changes}, table_row.where)

"""What all the parts of a custom game need: the rulebook, and a fighter as its formulas see them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from jeongsan import limits
from jeongsan.engine.play.events import Adjustment, Subject
from jeongsan.engine.play.game import Game, namesakes_in
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal, as_bad_value
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character, Description
from jeongsan.engine.schema import terms, waivers
from jeongsan.engine.schema.setup import Setup, TableRow
from jeongsan.engine.telling.turns_left import TurnsLeft
from jeongsan.formula import Formula
from jeongsan.own_rules.columns import class_column
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.parts.deadlines import Deadlines
from jeongsan.parts.inventory import Inventory
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import CustomBattle, CustomFighter, InBattle, in_battle_of
from jeongsan.systems.custom.checking import rulebook_of
from jeongsan.systems.custom.procedure import NamedNumbers, add_computed_stats
from jeongsan.systems.custom.rulebook import CustomCondition
from jeongsan.systems.custom.stats import Stats
from jeongsan.wording import Term


class Custom(Game[CustomFighter, CustomBattle]):
    falls_are_deaths = False
    conditions: OwnConditions  # that part puts itself here

    def __init__(self, setup: Setup) -> None:
        self.rulebook = rulebook_of(setup)
        stats = self.rulebook.stats
        super().__init__(setup, [_fighter(table_row, stats, setup.settings) for table_row in setup.roster])
        # A pool whose maximum is a formula was kept from the tables' reader, which only knows numbers.
        self.system = replace(self.system, pools=stats.pools)
        self.never_blank |= set(self.system.pool_columns)
        self._roster_rows = {table_row[terms.NAME]: table_row for table_row in setup.roster}
        self._class_column = class_column(self.system.tables[terms.ROSTER])

    def owner_names(self, character: Character) -> tuple[str, ...]:
        return *super().owner_names(character), character.home_faction

    def class_of(self, character: Character) -> str | None:
        """The character's class, which is kept among their stats if a lookup reads it."""
        word: str | None = self.value_of(character, self._class_column) if self._class_column else None
        return word

    def meet_secret(self, play: Play, why: Refusal, is_known: bool = False) -> None:
        if is_known:
            raise why
        play.stands = True
        play.setbacks.append(why)

    def conclude(self, play: Play, winners: Iterable[str]) -> None:
        """Finish the campaign. A faction of NPCs is never a winner, and so makes no tie."""
        super().conclude(play, [name for name in winners if name in self.scored_factions()])

    def skills_of(self, actor: str) -> list[Skill]:
        """The actions that may be suggested. A faction's are left out, so that `[use skill]` means one's own."""
        actions = self.rulebook.actions
        own = [name for each in self.names.matches(actor) for name in Game.owner_names(self, each)]
        by_hand = [
            each for each in super().skills_of(actor) if each.name in actions and not actions[each.name].rule.when
        ]
        return [skill for skill in by_hand if skill.belongs_to(*own)]

    # A fighter as formulas see them.

    def conditions_of(self, fighter: CustomFighter) -> list[CustomCondition]:
        """The fighter's conditions that are in force, in the order of the skills table."""
        held = self.conditions.of(fighter)
        conditions = self.rulebook.conditions.values()
        return [each for each in conditions if each.name in held and self.conditions.stacks(fighter, each.name)]

    def pools_of(self, fighter: CustomFighter) -> NamedNumbers:
        return {key: fighter.value(key) for key in self.system.pool_columns}

    def numbers_of(self, fighter: CustomFighter, turn: int, live: bool = False) -> NamedNumbers:
        """All of a fighter's numbers. In their own turn their pools are as it began, unless they are wanted `live`."""
        seen = None if live else fighter.in_battle.seen
        numbers = self.rulebook.stats.basics(fighter.stats) | (seen or self.pools_of(fighter))
        numbers[terms.TURN] = turn
        numbers |= dict.fromkeys(self.rulebook.conditions, 0)
        for condition in self.conditions_of(fighter):
            numbers[condition.name] = self.conditions.stacks(fighter, condition.name)
        for item in self.rulebook.equipment:
            numbers[item] = self.part(Inventory).of(fighter).get(item, 0)
        return add_computed_stats(numbers, self.rulebook.computed_stats)

    # Adjustments.

    def value_of(self, subject: Subject, key: str) -> Any:
        if isinstance(subject, CustomFighter) and key in subject.stats:
            return subject.stats[key]
        return super().value_of(subject, key)

    def change(self, play: Play, adjustment: Adjustment) -> None:
        subject, key = adjustment.subject, adjustment.field.key
        if subject is None and key == words.DAMAGE:
            with as_bad_value():
                adjustment.new.bounds(self.rulebook.damage_ranges)
        if isinstance(subject, CustomFighter) and key in subject.stats:
            self._change_stat(play, subject, key, adjustment.new)
            return
        super().change(play, adjustment)
        if isinstance(subject, CustomFighter) and subject.in_battle.seen:
            subject.in_battle.seen = self.pools_of(subject)

    def _change_stat(self, play: Play, fighter: CustomFighter, key: str, new: object) -> None:
        """Set a stat. A maximum with a formula moves by as much as the formula does, which keeps other changes."""
        before = self._usual_maximums(fighter)
        fighter.stats[key] = new
        for maximum, usual in self._usual_maximums(fighter).items():
            if usual != before[maximum] and not play.waives(waivers.FIXED_MAXIMUM):
                old = fighter.value(maximum)
                most = min(max(old + usual - before[maximum], 1), limits.NUMBER)
                line = wording.CHANGES(
                    name=fighter.name,
                    what=maximum.ko.replace("_", " ") if self.language == "ko" else maximum,
                    old=old,
                    new=most,
                )
                play.tell(line, to=fighter)  # opponents see HP, but not its maximum
                field = next(each for each in self.system.tables[terms.ROSTER] if each.key == maximum)
                self.change(play, Adjustment(fighter, field, old, most))

    def _usual_maximums(self, fighter: CustomFighter) -> dict[Term, int]:
        """What each formula for a maximum gives now, where the roster leaves that maximum blank."""
        stats, usual = self.rulebook.stats, {}
        for pool in stats.pools:
            formula = self.settings[pool.default]
            if isinstance(formula, Formula) and self._roster_rows[fighter.name][pool.maximum] is None:
                usual[pool.maximum] = stats.usual_maximum(formula, fighter.stats)
        return usual

    # When the tables change.

    def starting_pools(self, row: Mapping[str, Any]) -> dict[str, int]:
        return self.rulebook.stats.starting_pools(TableRow(row, str), self.setup.settings)

    def namesakes(self, old: Game) -> Iterable[tuple[object, object]]:
        assert isinstance(old, Custom)
        return [*super().namesakes(old), *namesakes_in(old.rulebook.actions, self.rulebook.actions)]

    def carried_over(self, old: Game, newcomers: Sequence[Character]) -> None:
        super().carried_over(old, newcomers)
        for battle in self.battles:
            if not self.find_part(Deadlines):
                battle.deadline = None
            for strike in (*battle.unanswered, *battle.overdue_if_late):  # an answer may read a condition that is new
                for numbers, fighter in ((strike.own, strike.actor), (strike.other, strike.target)):
                    numbers.update(self.numbers_of(fighter, battle.turn) | numbers)

    # What the results show.

    def describe(self, character: Character) -> Description:
        character = self.characters[character.name]
        return super().describe(character) | {
            words.COOLDOWNS: self._cooldowns(character.in_battle),
            words.COVERED_BY: character.guard and character.guard.name,
            **{key: character.stats[key] for key in self.rulebook.stats.typed},
        }

    def _cooldowns(self, in_battle: InBattle) -> TurnsLeft:
        """The turns for which each action is barred. Actions that share a cooldown are each listed."""
        cooling: dict[str, int] = {}
        for name, turn in in_battle.ready.items():
            if (left := turn - in_battle.finished - 1) > 0:
                sharing = [each for each in self.rulebook.actions.values() if each.rule.counted_as == name]
                cooling |= {each.name: min(left, max(other.cooldown for other in sharing)) for each in sharing}
        return TurnsLeft(cooling)

    def describe_to_owner(self, character: Character) -> Description:
        """With each stat as its conditions make it. The sentence on their body comes last, since it ends in a stop."""
        character = self.characters[character.name]
        described, fight = self.describe(character), self.battle_of(character)
        numbers = self.numbers_of(character, fight.turn if fight else 1, live=True)
        for name in [stat.name for stat in self.rulebook.stats.numbers]:
            if numbers[name] != character.stats[name]:
                described[name] = wording.UNDER_CONDITIONS(now=numbers[name], base=character.stats[name])
            else:
                described[name] = self.rulebook.script.lexicon.word_table.word_or_number(character.stats[name])
        if words.BODY in described:
            described[words.BODY] = described.pop(words.BODY)
        return described

    def of_character(self, character: Character) -> Description:
        return {words.SHIELD: in_battle_of(character).shield}


def _fighter(table_row: TableRow, stats: Stats, settings: TableRow) -> CustomFighter:
    name, typed = table_row[terms.NAME], {str(key): table_row[key] for key in stats.typed}
    pools = stats.starting_pools(table_row, settings)
    hp, max_hp = pools.pop(terms.HP), pools.pop(terms.MAX_HP)
    faction = table_row[terms.FACTION] or name
    fighter = CustomFighter(name=name, faction=faction, hp=hp, max_hp=max_hp, stats=typed, second_pool=pools)
    for column in (terms.ACCOUNT, terms.ZONE, terms.MONEY, terms.CLASS, terms.NPC):
        if column in table_row and column not in typed and column not in pools:
            fighter.set_value(column, table_row[column])
    return fighter

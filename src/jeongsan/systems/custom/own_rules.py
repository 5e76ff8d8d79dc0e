"""The engine's preconditions, changes and triggers, fitted to fighters and their actions."""

from collections.abc import Iterable

from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema.setup import Problem, Setup
from jeongsan.formula.arithmetic import Exact
from jeongsan.own_rules import words as own
from jeongsan.own_rules.changing import Changing
from jeongsan.own_rules.lexicon import Lexicon
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.script import Script
from jeongsan.own_rules.use import Use
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom import wording
from jeongsan.systems.custom.battle import CustomFighter, in_battle_of
from jeongsan.systems.custom.checking import check, rulebook_of
from jeongsan.systems.custom.combat import fight_of
from jeongsan.systems.custom.commands import CustomActions
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.rounds import CustomBattles


class _FighterNumbers(Changing):
    game: Custom

    def own(self, use: Use, character: Character, key: str) -> Exact:
        assert isinstance(character, CustomFighter)
        numbers = self.game.numbers_of(character, use.battle.turn if use.battle else 1, live=True)
        in_battle = character.in_battle
        if key in numbers:
            return numbers[key]
        if key == words.COOLDOWN:
            return max(0, int(in_battle.ready.get(use.rule.counted_as, 0) - in_battle.begun - 1))
        return int(getattr(in_battle, key)) if key in (words.SHIELD, words.POINTS) else super().own(use, character, key)

    def unsettled(self, character: Character) -> Iterable[Use]:
        if not (fight := self.game.battle_of(character)):
            return ()
        uses = {each.use for each in fight.still_to_come} | {strike.use for strike in fight.unanswered}
        return [use for use in uses if not use.made]

    def set_own(self, use: Use, character: Character, key: str, new: int) -> None:
        in_battle = in_battle_of(character)
        if key == words.COOLDOWN:
            in_battle.ready[use.rule.counted_as] = in_battle.begun + new + 1 if new else 0
        else:
            setattr(in_battle, key, new)


class CustomRules(OwnRules):
    game: Custom

    @classmethod
    def check(cls, setup: Setup) -> Iterable[Problem]:
        """The system's own check reports what is wrong with the rules."""
        return () if check(setup) else super().check(setup)

    @classmethod
    def read(cls, setup: Setup) -> Script:
        return rulebook_of(setup).script

    def quantities_for(self, lexicon: Lexicon) -> Changing:
        return _FighterNumbers(self.game, lexicon)

    def fire(self, play: Play, use: Use, other: Character | None) -> None:
        self.game.part(CustomActions).fire(play, use, other)

    def use_action(self, play: Play, by: Use, used: Use, target: Character | None) -> None:
        as_turn = any(moment.what in (own.TURN_START, own.TIMEOUT) for moment in by.rule.when)
        self.game.part(CustomActions).use_by_rule(play, used, target, as_turn)

    def decide(self, play: Play, use: Use, verdict: str) -> None:
        fight, faction = fight_of(use), use.actor.faction
        if fight is None or fight not in self.game.battles:
            return
        if verdict in (own.WIN, own.DRAW):
            fight.winners = (*(fight.winners or ()), *([faction] if verdict == own.WIN else ()))
            return
        if verdict == own.LOSE and not all(m.in_battle.fled for m in fight.fighters if m.faction == faction):
            play.tell(wording.SURRENDERS(faction=faction), to=fight)
        for member in fight.fighters:
            if member is use.actor or (verdict == own.LOSE and member.faction == faction):
                member.in_battle.fled = True
                if verdict == own.LEAVE:
                    member.in_battle.parting = wording.LEAVES(name=member.name)

    def settle(self, play: Play) -> None:
        self.game.part(CustomBattles).carry_all_on(play)
        super().settle(play)

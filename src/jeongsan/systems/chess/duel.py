"""A duel of two pieces, with their pawns and the forced return."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jeongsan.battle.counting import ActionTotal, Exchange, Inexact, distribution_of, never, roll_of
from jeongsan.battle.duel import Duels, Entrant
from jeongsan.engine.play.campaign import Campaign
from jeongsan.systems.chess import settings, tables
from jeongsan.systems.chess.combat import ATTACK, DEFEND
from jeongsan.systems.chess.game import Chess
from jeongsan.wording import Text

_NO_FORCED_RETURN = Text(
    "No single attack causes a forced return if it is defended: that takes {needed} damage at once, and it does at "
    "most {most}. To count all of a battle's damage, set forced_return_window to battle.",
    "방어한 공격 한 번으로는 강제귀환이 일어나지 않습니다. 한 번에 피해 {needed:이/가} 필요한데 피해는 최대 "
    "{most}입니다. 전투 전체의 피해로 세려면 강제귀환_범위를 '전투'로 바꿔 주세요.",
)
_NO_CRITICAL = Text(
    "A critical never comes up: the dice can't reach {face}.",
    "크리티컬은 나오지 않습니다. 다이스가 {face}에 닿지 않습니다.",
)
_NO_SEARCH = Text(
    "An investigation with a die never succeeds: its chance is 0.",
    "다이스를 굴리는 조사는 성공하지 않습니다. 성공률이 0입니다.",
)


class PieceDuels(Duels):
    game: Chess
    ignored_columns = (*Duels.ignored_columns, tables.AREA)
    after_damage = (("hp", "hp_after"), ("pawn", "pawn_after"), ("taken", "if(whole_battle, taken + hurt, 0)"))
    out = "not hp_after or sent_outside"

    def class_of(self, entrant: Entrant) -> str:
        return self.game.characters[entrant.name].piece

    def staged(self) -> Campaign:
        """The campaign without its board, on which only those who share a square could fight."""
        return replace(super().staged(), map=())

    def exchange(self, attacker: Entrant, defender: Entrant) -> Exchange:
        attack = ActionTotal(ATTACK, ATTACK.blow, (("piece", self._piece(attacker)),))
        return Exchange(attack, ActionTotal(DEFEND, "defence", (("piece", self._piece(defender)),)), "hit")

    def vitals(self, entrant: Entrant) -> dict[str, int]:
        """The damage `taken` so far is counted only if a forced return depends on it, which keeps the states few."""
        piece = self.game.characters[entrant.name]
        adds_up = bool(self.settings.given()["whole_battle"] and self.settings["forced_return_damage"])
        return {"hp": piece.hp, "max_hp": piece.max_hp, "pawn": piece.pawn, "taken": 0, "whole_battle": adds_up}

    def _piece(self, entrant: Entrant) -> int:
        return settings.PIECES.index(self.game.characters[entrant.name].piece)

    def rules_that_never_fire(self, entrants: Sequence[Entrant]) -> Iterator[Text]:
        rules, pieces = self.settings, {self._piece(each): each for each in entrants}.values()
        if not rules["investigate_chance"]:
            yield _NO_SEARCH
        try:
            most = max(self.blow(attacker, defender).most for attacker in pieces for defender in pieces)
        except Inexact:
            return
        if not rules.given()["whole_battle"] and most < rules["forced_return_damage"]:
            yield _NO_FORCED_RETURN(needed=rules["forced_return_damage"], most=most)
        if never(rules, "critical", die=distribution_of(rules, roll_of(ATTACK, rules)[1])):
            yield _NO_CRITICAL(face=rules["critical_face"])


DUELS = PieceDuels

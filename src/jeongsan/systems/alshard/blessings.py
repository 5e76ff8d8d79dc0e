"""Blessings: declared in consecutive rows, cancelled one for one, and then taking effect together."""

from collections.abc import Sequence
from copy import copy

from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.systems.alshard import wording
from jeongsan.systems.alshard.effects import Powers, PowerUse
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.powers import Power
from jeongsan.systems.alshard.rounds import Rounds


def cancellations(declared: Sequence[PowerUse]) -> dict[int, int]:
    """The place of each blessing that is spent in a cancelling, with that of its opposite."""
    spent: dict[int, int] = {}
    for place in reversed(range(len(declared))):
        user, opposes = declared[place].user, declared[place].power.opposes
        if place in spent or opposes == ():
            continue
        for other in (*reversed(range(place)), *range(place + 1, len(declared))):
            opposed = opposes is None or declared[other].power.name in opposes
            if opposed and other not in spent and declared[other].user.faction != user.faction:
                spent |= {place: other, other: place}
                break
    return spent


class Blessings(Part):
    game: Alshard

    def __init__(self, game: Alshard) -> None:
        super().__init__(game)
        self.rounds, self.powers = game.part(Rounds), game.part(Powers)
        self.declared: list[PowerUse] = []
        self._declaring: PowerUse | Refusal | None = None  # the row being played, if it is a blessing

    def fire_timers(self, play: Play) -> None:
        """A blessing is checked here, before those above it take effect, since a refused one ends their timing."""
        power = play.action
        if self._declaring:
            self._declaring = None
        if isinstance(power, Power) and power.is_blessing and not play.row.fault:
            try:
                self._declaring = self.powers.prepare(play, self.game.standing_actor(play), power)
                self._try_out(play, self._declaring)
                return
            except Refusal as refusal:
                self._declaring = refusal
        if self.declared:
            self._take_effect(play)
        self.rounds.clean_up_if_fatal(play)

    def _try_out(self, play: Play, use: PowerUse) -> None:
        """Play a blessing and undo it, to find whether its dice or its amount would refuse the row."""
        trial = copy(play)
        trial.dice, trial.rolled = [], []
        faces = trial.roll(*use.power.amount.sides if use.power.action.dice else ())
        if use.power.action.dice:
            self.settings.given(**use.user.numbers()).total(use.power.amount, faces)

    @plays(USE)
    def declare_or_use(self, play: Play) -> None:
        use = self._declaring
        if isinstance(use, Refusal):
            raise use
        if use is None:
            self.powers.use(play)
            return
        with play.among(hearers := self.game.around(use.user, use.targets)):
            self.declared.append(self.powers.declare(play, use))
        play.prompt(wording.AWAITS_OTHERS, hearers)

    def _take_effect(self, play: Play) -> None:
        declared, self.declared, fighting = self.declared, [], self.game.fighting
        spent = cancellations(declared)
        for place, use in enumerate(declared):
            told, outcome = {"name": use.user.name, "skill": use.power.name}, "cancelled"
            other = declared[spent[place]] if place in spent else None
            battle = fighting.get(use.user)
            with play.among(self.game.around(use.user, use.targets)):
                if other is None:
                    play.tell(wording.TAKES_EFFECT(**told))
                    outcome = "applied" if self.powers.apply(play, use) else "wasted"
                elif not battle or fighting.get(other.user) is not battle:
                    play.tell(wording.CANCELLED_FROM_AFAR(**told))
                elif place < spent[place]:
                    play.tell(wording.CANCELLED(**told, other_name=other.user.name, other=other.power.name))
            play.note(blessings=[{**told, "outcome": outcome}])
        acting = [fighting.get(actor) for actor in self.game.characters_named(play.actor)]
        for battle in filter(None, dict.fromkeys(fighting.get(use.user) for use in declared)):
            try:
                self.rounds.advance(play, battle)
            except Refusal as overflow:  # cleanup waits; to refuse here would refuse every row, even the `adjust`
                play.notify(overflow.text)
            if battle not in acting:  # there, the row itself will say
                play.prompt(battle.expected(), battle)

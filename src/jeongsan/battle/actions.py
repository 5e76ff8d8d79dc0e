"""The steps of a fighter's action, which every system with the shared turn loop takes in this order."""

from abc import abstractmethod
from typing import Generic, TypeVar

from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play

A = TypeVar("A")


class ActionSteps(Part, Generic[A]):
    """Plays a fighter's action, step by step. Any step may refuse the row.

    `A` is the action under way, in which each step leaves what the later ones need.
    """

    def take(self, play: Play) -> None:
        """Play the action of a runner's row."""
        act = self.begin(play)
        self.aim(act)
        self.carry_out(act)
        self.carry_on(act)

    def carry_out(self, act: A) -> None:
        """The steps that an action also takes when a rule, and not a row, has chosen it and its targets."""
        self.pay(act)
        self.roll(act)
        self.take_effect(act)

    @abstractmethod
    def begin(self, play: Play) -> A:
        """Find who acts and what they mean. Check that they are due, and that `requires` and guards allow it."""

    @abstractmethod
    def aim(self, act: A) -> None:
        """Choose its targets."""

    @abstractmethod
    def pay(self, act: A) -> None:
        """Spend what it costs, and count it against its limits."""

    @abstractmethod
    def roll(self, act: A) -> None:
        """Take its dice."""

    @abstractmethod
    def take_effect(self, act: A) -> None:
        """Apply the system's rules for it, and then the organiser's changes."""

    @abstractmethod
    def carry_on(self, act: A) -> None:
        """Move its battle on."""

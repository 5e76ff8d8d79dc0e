"""A battle: where its round has got to, and the attack under way."""

from dataclasses import dataclass, field

from jeongsan.engine.play.battle import Battle, names_of
from jeongsan.engine.play.journal import State
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.settings import Settings, SettingValues
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.orders import Order, Turns
from jeongsan.systems.alshard import refusals, wording, words
from jeongsan.systems.alshard.fighter import AlshardFighter
from jeongsan.systems.alshard.powers import Power
from jeongsan.wording import Term, Text

Check = tuple[int, Term]  # its total and its verdict


@dataclass(eq=False)
class AttackUnderWay(State):
    attacker: AlshardFighter
    power: Power | None
    damage_type: str | None
    defenders: list[AlshardFighter]
    totals: dict[AlshardFighter, int | None] = field(
        default_factory=dict
    )  # of each check so far; None for taking the hit
    verdicts: dict[AlshardFighter, Term] = field(default_factory=dict)  # the dice's, or the blessing's that replaces it
    guarded: list[AlshardFighter] = field(default_factory=list)
    hit: list[AlshardFighter] = field(default_factory=list)
    blessed: bool = False  # a verdict has been replaced
    attack_total: int = 0
    attack_critical: int = 0

    @property
    def unanswered(self) -> list[AlshardFighter]:
        return [defender for defender in self.defenders if defender not in self.totals]

    @property
    def checkers(self) -> list[AlshardFighter]:
        """Those who have made a check in it, or still may."""
        return [each for each in (self.attacker, *self.defenders) if self.totals.get(each, 0) is not None]

    def hits(self, settings: Settings, defender: AlshardFighter) -> bool:
        answer = None if (total := self.totals[defender]) is None else (total, self.verdicts[defender])
        return hits(settings, (self.attack_total, self.verdicts[self.attacker]), answer)


def hits(settings: Settings, attack: Check, defence: Check | None) -> bool:
    exchange = settings.given(defends=defence is not None)
    for side, (total, verdict) in (("attack", attack), ("defence", defence or (0, words.NONE))):
        exchange[f"{side}_total"] = total
        exchange[f"{side}_critical"], exchange[f"{side}_fumble"] = verdict == words.CRITICAL, verdict == words.FUMBLE
    return bool(exchange["hits"])


def verdict_of(critical: int, fumble: int) -> Term:
    return words.CRITICAL if critical else words.FUMBLE if fumble else words.NONE


def judged(check: SettingValues) -> Check:
    return check["check_total"], verdict_of(check["is_critical"], check["is_fumble"])


class AlshardBattle(Battle[AlshardFighter]):
    """A battle in rounds, which `turn` counts."""

    def __init__(self, members: list[AlshardFighter]) -> None:
        super().__init__(members, Turns(order=Order.INITIATIVE, by_round=True))  # in roster order
        self.attack: AttackUnderWay | None = None
        self.open_round(1)

    def open_round(self, number: int) -> None:
        self.turn, self.in_setup = number, True
        self.set_up: tuple[AlshardFighter, ...] = ()
        self.acted: tuple[AlshardFighter, ...] = ()
        self.mid_turn: AlshardFighter | None = None  # has taken a minor action, and no major one yet

    # Who is where.

    def enemies(self, fighter: AlshardFighter) -> list[AlshardFighter]:
        return [other for other in self.fighters if other.hp and other.faction != fighter.faction]

    def engaged_with(self, fighter: AlshardFighter) -> list[AlshardFighter]:
        return [other for other in self.enemies(fighter) if fighter.hp and other.position == fighter.position]

    # Whose turn it is.

    def order(self) -> list[AlshardFighter]:
        """Those who have acted, and then the rest as things now stand."""
        begun = [*self.acted, self.mid_turn] if self.mid_turn else list(self.acted)
        return begun + sorted((each for each in self.fighters if each not in begun), key=_precedence)

    def up(self) -> AlshardFighter | None:
        if self.mid_turn and self.mid_turn.hp:
            return self.mid_turn
        return min(self._to_act(), key=_precedence, default=None)

    def _to_act(self) -> list[AlshardFighter]:
        return [each for each in self.fighters if each.hp and each not in self.acted]

    def opener(self) -> AlshardFighter | None:
        """Who begins the next round, by when boosts are over."""
        standing = (each for each in self.fighters if each.hp)
        return min(standing, key=lambda each: (each.boost(words.INITIATIVE) - each.initiative, each.npc), default=None)

    def breakers(self) -> list[AlshardFighter]:
        return [each for each in self.fighters if each.just_fell and each.may_break]

    @property
    def turns_are_over(self) -> bool:
        return not (self.in_setup or self.attack or self._to_act())

    @property
    def phase(self) -> Term:
        return words.SETUP if self.in_setup else words.CLEANUP if self.turns_are_over else words.MAIN

    def due(self) -> list[str]:
        if self.attack:
            return names_of(self.attack.unanswered or [self.attack.attacker])
        following = self.up() or self.opener()
        return names_of([following] if following else self.breakers())

    def expected(self) -> Text:
        """The line that says whose row the battle is waiting for."""
        if self.attack:
            text, due = wording.TO_ANSWER if self.attack.unanswered else wording.TO_ROLL_DAMAGE, self.due()
        elif up := self.up():
            phase = words.SETUP if self.in_setup else words.MAIN
            text, due = wording.TO_FINISH_TURN if up is self.mid_turn else wording.TO_ACT[phase], [up.name]
        else:
            text, due = wording.TO_ACT[self.phase] if self.opener() else wording.NOBODY_STANDS, self.due()
        expected, breakers = text(round=self.turn, due=due), self.breakers()
        return wording.OR_BREAK(expected=expected, names=some(names_of(breakers))) if breakers else expected

    # Taking an action.

    def check_moment(self, actor: AlshardFighter, timing: Term) -> None:
        if self.attack:
            reason = refusals.ATTACK_UNDER_WAY if actor.name in self.due() else refusals.NOT_DUE
        elif timing == words.SETUP:
            if self.in_setup and actor not in self.set_up:
                return
            reason = refusals.ONE_SETUP if self.in_setup else refusals.SETUP_IS_OVER
        elif actor is not self.up():
            reason = refusals.NOT_DUE
        elif timing == words.MINOR and actor is self.mid_turn:
            reason = refusals.ONE_MINOR
        else:
            return
        raise reason(name=actor.name, expected=self.expected())

    def spend(self, actor: AlshardFighter, timing: Term) -> None:
        if timing == words.SETUP:
            self.set_up += (actor,)
            return
        if self.mid_turn and self.mid_turn is not actor:  # fell between their two actions, and stayed down
            self.acted += (self.mid_turn,)
        self.in_setup, self.mid_turn = False, actor if timing == words.MINOR else None
        if timing == words.MAJOR:
            self.acted += (actor,)

    def judge_attack(self, play: Play, settings: Settings) -> None:
        """End the attack under way if it can't go on. An answer has said already whether it was hit."""
        if not (attack := self.attack):
            return
        name = attack.attacker.name
        if not all(each.hp for each in attack.defenders):
            attack.defenders = [each for each in attack.defenders if each.hp]
        if not attack.attacker.hp or not attack.defenders:
            self.attack = None
            play.tell(wording.DROPPED(name=name), to=self)
        elif attack.verdicts[attack.attacker] == words.FUMBLE:
            self.attack = None
            play.tell(wording.MISSES(name=name), to=self)
        elif attack.blessed or play.verb == terms.ADJUST:
            was, answered = attack.hit, [each for each in attack.defenders if each in attack.totals]
            attack.hit = [each for each in answered if attack.hits(settings, each)]
            for each in answered:
                if (each in was) != (each in attack.hit):
                    play.tell((wording.DEFENDED if each in was else wording.IS_HIT)(name=each.name), to=self)
        elif len(attack.hit) > 1 or not all(each.hp for each in attack.hit):
            attack.hit = [each for each in attack.defenders if each in attack.hit]
        if not (attack.hit or attack.unanswered):
            self.attack = None


def _precedence(fighter: AlshardFighter) -> tuple[int, bool]:
    return -fighter.initiative, fighter.npc

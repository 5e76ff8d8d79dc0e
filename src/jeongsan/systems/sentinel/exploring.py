"""Life outside battle: moving, investigating and sparring."""

from collections.abc import Sequence

from jeongsan.battle.combat import Stage
from jeongsan.battle.referee import Scene
from jeongsan.engine.play import refusal
from jeongsan.engine.play.board import Zone, numbered
from jeongsan.engine.play.events import Found
from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.skills import CANNOT_AFFORD, Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling import sayings
from jeongsan.parts.searching import search
from jeongsan.systems.sentinel import combat, tables, wording
from jeongsan.systems.sentinel.battle import SentinelActions, SentinelBattles
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.systems.sentinel.pairs import Pair, PairBattle


class Exploring(Part):
    game: Sentinel

    def __init__(self, game: Sentinel) -> None:
        super().__init__(game)
        self.battles, self.actions = game.part(SentinelBattles), game.part(SentinelActions)

    def _free_pair(self, play: Play) -> Pair:
        pair = self.game.acting_pair(play)
        self.game.check_free(pair)
        return pair

    def _hex(self, pair: Pair) -> Zone:
        if pair.zone is None:
            raise wording.NOT_PLACED(pair=pair.name)
        return self.game.board[pair.zone]

    @plays(terms.PASS)
    def wait(self, play: Play) -> None:
        pair = self.game.acting_pair(play)
        if self.game.battle_with(pair):
            self.actions.take(play)
        else:
            self.game.check_free(pair)
            pair.investigations = 0
            play.tell(sayings.PASSES(name=pair.name))

    @plays(terms.SPAR)
    def spar(self, play: Play) -> None:
        game, pair = self.game, self._free_pair(play)
        partners = play.target and set(game.names.matches(play.target)) - set(game.names.matches(play.actor))
        free = [each for each in self._undivided() if each.standing and not game.battle_with(each)]
        everyone = list(dict.fromkeys(map(game.fighter_of, game.characters.values())))
        others = everyone if play.discreet else free  # who is busy or down is their own secret
        other = game.pair_names.choose(play.target, [each for each in others if each is not pair or partners])
        name, target = self._as_named(play.actor, pair), self._as_named(play.target, other)
        die, answer = self.battles.roll(play, 2)
        winner = name if die > answer else target if answer > die else None
        said = wording.SPAR_WON if winner else wording.SPAR_DRAWN
        both = dict.fromkeys([*pair.members, *other.members])
        play.tell(said(name=name, die=die, target=target, other=answer, winner=winner), both, winner=winner)

    def _undivided(self) -> list[Pair]:
        """The pairs that can be met on the map: those with no member in a duel."""
        return [pair for pair in self.game.pairs.values() if pair.members[0] not in self.game.apart]

    def _as_named(self, typed: str, pair: Pair) -> str:
        return next((member.name for member in self.game.names.matches(typed)), pair.name)

    @plays(USE)
    def use(self, play: Play) -> None:
        if play.skill.effect == terms.MOVE:
            self._leap(play)
        else:
            self.actions.take(play)

    def _leap(self, play: Play) -> None:
        """Move by a skill, whose amount is the number of hexes."""
        skill, referee, own_skills = play.skill, self.game.referee, self.actions.own_skills
        own = own_skills.begin_use(play) if own_skills else None
        pair = self._free_pair(play)
        scene = referee.scene_of(play, pair)
        scene.skill, scene.user = skill, self.game.skill_user(play, skill)
        referee.check_guards(combat.LEAP, scene, Stage.ACTION)
        if own:
            own.pay(())
        given = {name: referee.value(name, scene, pair) for name in ("sentinel_mod", "guide_mod", "level")}
        numbers = self.settings.given(**given, sentinel_die=0, guide_die=0)
        hexes = numbers.total(skill.amount, play.draw(*skill.amount.sides))
        if own and own.is_foiled:
            return
        self._move(scene, pair, hexes)
        if own:
            own.make_changes([own.user])

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        return list(self.game.board.zones) if isinstance(action, Skill) and action.effect == terms.MOVE else None

    @plays(terms.MOVE)
    def move(self, play: Play) -> None:
        pair = self._free_pair(play)
        self._move(self.game.referee.scene_of(play, pair), pair, self.settings["move_range"])

    def _move(self, scene: Scene, pair: Pair, hexes: int) -> None:
        game, play = self.game, scene.play
        start = self._hex(pair)
        reach = game.board.within(start.name, hexes)
        zone = (
            reach[0] if len(reach) == 1 and not (play.target or play.more_actors) else game.board.find(play.target).name
        )
        if zone not in reach:
            choices = refusal.some(reach) or "-"
            raise wording.OUT_OF_REACH(pair=pair.name, zone=numbered(zone), start=start.label, choices=choices)
        running, met = self._encounter(pair, zone)
        meeting = list(dict.fromkeys([*self._movers(play, pair), *met])) if met and not play.more_actors else []
        try:
            order = self.battles.roll(play, len(meeting))
        except refusal.Refusal as wrong:  # how many dice it takes would tell who is there
            if play.row.dice is None:
                raise
            raise refusal.Refusal(wrong.code, wording.MOVE_DICE, wrong.text) from None
        play.tell(sayings.MOVES(name=pair.name, zone=numbered(zone)))
        game.move(play, pair, zone)
        if scene.skill:
            game.referee.apply(combat.PAY_FOR_SKILL, scene, pair)
        self._meet(play, pair, running, meeting, order)

    def appear(self, play: Play, pair: Pair, zone: str | None) -> None:
        """Put a pair on any hex, as an own rule may, and open or join the battle there."""
        running, met = self._encounter(pair, zone) if zone and pair.standing else (None, [])
        meeting = [pair, *met] if met else []
        self.game.move(play, pair, zone)
        self._meet(play, pair, running, meeting, play.roll_more(*[self.settings["die_sides"]] * len(meeting)))

    def _encounter(self, pair: Pair, zone: str) -> tuple[PairBattle | None, list[Pair]]:
        """The battle that the pair would join there or, with none, the pairs with whom it would open one."""
        there = [other for other in self._undivided() if other.zone == zone and other.standing and not other.fled]
        running = next(filter(None, map(self.game.battle_with, there)), None)
        return running, there if not running and any(other.faction != pair.faction for other in there) else []

    def _meet(
        self, play: Play, pair: Pair, running: PairBattle | None, meeting: Sequence[Pair], order: Sequence[int]
    ) -> None:
        if running:
            self.battles.join(play, running, pair)
        elif meeting:
            self.battles.open_by_dice(play, meeting, order)
        else:
            self.game.referee.apply_to(play, combat.MAY_RAMPAGE, pair)

    def _movers(self, play: Play, last: Pair) -> list[Pair]:
        """The row's pairs as listed. Of several, only the last to arrive meets the enemy."""
        game, cell = self.game, play.row.actor
        return (
            [last] if game.characters_named(cell) else [game.pair_names.find(name) for name in game.names.split(cell)]
        )

    @plays(terms.INVESTIGATE)
    def investigate(self, play: Play) -> None:
        game, pair = self.game, self._free_pair(play)
        zone = self._hex(pair)
        if pair.fled:
            raise wording.FLED_HERE(pair=pair.name)
        if not pair.guide or not pair.guide.standing:
            raise wording.NO_GUIDE(pair=pair.name)
        if pair.investigations and pair.guide.role != tables.SEARCH:
            raise wording.TWICE_RUNNING(pair=pair.name)
        cost = pair.investigations * self.settings["retry_cost"]
        if short := next((member for member in pair.standing if member.wp < cost), None):
            raise CANNOT_AFFORD(name=short.name, pool=wording.WP, cost=cost, has=short.wp)
        secret, chance = zone.details[tables.SECRET], game.referee.value_for("investigate_chance", pair)
        success = search(play, self.settings, pair.name, zone, chance)
        pair.investigations += 1
        play.note(chance=chance, success=success, found=secret and (secret if success else "suspicious"))
        game.referee.apply_to(play, combat.PAY_EACH, pair, cost=cost)
        if secret and success:
            self._discover(play, pair, zone)
        else:
            play.tell(wording.SUSPICIOUS if secret else wording.NOTHING)
        game.referee.apply_to(play, combat.MAY_RAMPAGE, pair)

    def _discover(self, play: Play, pair: Pair, zone: Zone) -> None:
        """Reveal a hex's secret and apply it, which uses it up."""
        secret, amount, text = (zone.details[key] for key in (tables.SECRET, terms.AMOUNT, tables.TEXT))
        zone.details[tables.SECRET] = None
        found = wording.SECRETS[secret](amount=amount, text=text and f" {text}")
        what = wording.FOUND_AT(zone=zone.label, what=found)
        play.emit(Found(pair.faction, what, line=found))
        play.note(text=text)
        self.game.referee.apply_to(
            play, combat.FIND, pair, trap=amount * (secret == tables.TRAP), help=amount * (secret == terms.HEAL)
        )

    def marks(self, zone: Zone) -> list[object]:
        return [secret] if (secret := zone.details[tables.SECRET]) else []

"""Battles: one side acts, those attacked answer, and the turn is settled. `combat` declares what each action does."""

from collections.abc import Mapping, Sequence

from jeongsan.battle.common import TO_ANSWER
from jeongsan.battle.declared_actions import Act, DeclaredActions
from jeongsan.battle.referee import Referee, Scene
from jeongsan.battle.sides import SideBattles
from jeongsan.engine.play import refusal
from jeongsan.engine.play.battle import Battle, Fighter
from jeongsan.engine.play.board import Zone
from jeongsan.engine.play.events import Fell
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import Refusal
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling import sayings
from jeongsan.systems.chess import tables, wording
from jeongsan.systems.chess.combat import COMBAT, USE_ITEM
from jeongsan.systems.chess.movement import Squares
from jeongsan.systems.chess.pieces import Piece
from jeongsan.systems.chess.shop import HattersShop


class ChessReferee(Referee):
    game: Game[Piece, Battle]
    combat = COMBAT

    def happened(self, scene: Scene, event: str, subject: Fighter, values: Mapping[str, int]) -> None:
        if event != "wounded":
            super().happened(scene, event, subject, values)
            return
        play, hearers, piece = scene.play, scene.hearers, self.game.characters[subject.name]
        if values["pawn_dies"]:
            piece.pawn = False  # the rule leaves 0, and the results give a flag
            play.tell(None, hearers, pawns_lost=[piece.name])
        if not piece.hp:
            play.emit(Fell(piece, line=sayings.DIES(name=piece.name)), hearers)
        elif values["sent_outside"]:
            play.tell(None, hearers, sent_outside=[piece.name])
            self.game.part(ChessBattles).send(play, piece, None)


class ChessBattles(SideBattles):
    def new_battle(self, fighters: Sequence[Character], zone: Zone | None) -> Battle:
        board, square = self.game.board, fighters[0].zone
        battle = super().new_battle(fighters, board[square] if square else None)
        if len(battle.sides) > 2:
            raise wording.TOO_MANY_SIDES(factions=list(battle.sides))
        if board and any(piece.zone is None or piece.zone != square for piece in fighters):
            places = [wording.IS_AT(name=piece.name, zone=piece.zone or tables.OUTSIDE) for piece in fighters]
            raise wording.NOT_TOGETHER(places=places)
        return battle

    def ask(self, play: Play, battle: Battle) -> None:
        if battle.is_opening:
            line = wording.FIRST_TO_ATTACK
        elif battle.waiting == battle.turn_of:
            line = sayings.due_line(battle)
        else:
            line = (TO_ANSWER if battle.wants_answers else wording.TO_ACT)(names=battle.due())
        play.prompt(line, battle)

    def settle(self, play: Play, battle: Battle) -> None:
        """Deal the turn's damage, unless an `adjust` has decided the battle in mid-turn."""
        if not battle.decided:
            self.referee.apply(COMBAT.settle, self.referee.scene(play, battle), *battle.answered)

    def wound(self, play: Play, piece: Piece, hurt: int) -> None:
        """Take HP by an `adjust`, in a battle or out of one."""
        battle = self.game.battle_of(piece)
        if not battle:
            piece.taken, piece.outside = 0, piece.zone is None
        self.referee.apply(COMBAT.lowered, self.referee.scene(play, battle, piece, **{"adjusting.loss": hurt}), piece)

    def send(self, play: Play, piece: Piece, zone: Zone | None) -> None:
        """Put a character on a square, or outside. They leave any battle."""
        if battle := self.game.battle_of(piece):
            self.drop(battle, piece)
        self.game.part(Squares).place(play, piece, zone)

    @plays(terms.SPAR)
    def spar(self, play: Play) -> None:
        """Announce a sparring match. Partners may be anywhere, since a refusal would reveal where they aren't."""
        piece, partners = self.game.free_actor(play), self.game.names.find_all(play.target)
        for partner in partners:
            if partner is piece:
                raise wording.SPARS_WITH_SELF(name=piece.name)
            if not partner.standing:
                raise refusal.CANNOT_ACT(name=partner.name, status=partner.status)
        play.tell(wording.SPARS(names=[each.name for each in (piece, *partners)]), to=[piece, *partners])


class ChessActions(DeclaredActions):
    """Chess has no skills, so an action that has one is the use of an item. That needs no battle."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.shop = game.part(HattersShop)

    def begin(self, play: Play) -> Act:
        if not isinstance(play.action, Skill):
            return super().begin(play)
        piece = self.game.standing_actor(play)
        play.take(self.shop.names.find(play.skill.name))  # under its own name, however it was spelt
        if piece in self.game.fighting:
            return super().begin(play)
        scene = self.referee.scene(play, None, piece)
        scene.skill = play.skill
        return Act(play, piece, None, USE_ITEM, scene)

    def key_of(self, skill: Skill) -> str:
        return USE_ITEM.key

    def wrong_moment(self, fighter: Fighter, battle: Battle) -> Refusal:
        if battle.is_opening:
            return wording.ATTACK_FIRST()
        return (wording.MUST_ANSWER if battle.wants_answers else wording.NOT_ATTACKED)(name=fighter.name)

    def harmless_targets(self, act: Act) -> Sequence[Fighter]:
        return [each for each in super().harmless_targets(act) if each.faction != act.fighter.faction]

    def pay(self, act: Act) -> None:
        if item := act.scene.skill:
            self.shop.inventory.take(act.fighter.members[0], item.name)

    def take_effect(self, act: Act) -> None:
        super().take_effect(act)
        if item := act.scene.skill:
            left = self.shop.inventory.of(act.fighter.members[0]).get(item.name, 0)
            line = wording.ITEMS_LEFT(item=item.name, left=left)
            act.play.tell(line, to=act.fighter.members, healing=act.scene.numbers["healing"])
        elif act.battle and act.battle.is_opening:
            act.play.tell(wording.STRIKES_FIRST(faction=act.fighter.faction))

    def targets_to_try(self, actor: str, action: Verb | Skill) -> Sequence[str] | None:
        return () if isinstance(action, Skill) else None

"""A saved fight, played by the engine. Its rows have no time, so no hours or deadlines apply."""

from collections.abc import Sequence

from jeongsan import limits
from jeongsan.engine.play import dice
from jeongsan.engine.play.events import Adjustment
from jeongsan.engine.play.game import TIME_PASSES
from jeongsan.engine.play.journal import Transaction
from jeongsan.engine.play.options import Option
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.refusal import ONE_FACTION
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.play.state import Character, Faction
from jeongsan.engine.reading.dice_replies import pasted_dice
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice
from jeongsan.engine.schema.setup import Row
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.fight.questions import Questions
from jeongsan.fight.rules import STAND_IN, UNLISTED_REACTION
from jeongsan.fight.saved import DAMAGED, TOO_LONG, FightRow, SavedFight
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.wording import Complaint, Text

OPENINGS = (terms.BATTLE, "duel")
_ORDERS = (terms.ADJUST, terms.END, terms.TICK)  # the rows with no actor that may follow the opening
_NOT_FOR_FIGHTING = frozenset("status give buy sell place mission investigate capture spar check".split())

_TWO_SIDES = Text("Put somebody on each of two sides.", "양쪽에 한 명 이상씩 넣어 주세요.")
_OWN_SIDES = Text(
    "In these rules each side is one of: {sides}. Put each fighter with their own.",
    "이 규칙에서는 진영({sides})이 곧 편입니다. 같은 진영끼리 한쪽에 넣어 주세요.",
)
_TOGETHER = Text(
    "{name} fights together with {partner}. Put both on one side.",
    "{name:은/는} {partner:과/와} 함께 싸웁니다. 두 사람을 같은 편에 넣어 주세요.",
)
_NOT_IN_IT = Text("{name} is not in this fight.", "{name:은/는} 이 전투의 참가자가 아닙니다.")
_ONLY_FIGHTERS = Text(
    "Here only the fighters can be adjusted, and not the rules.",
    "여기서는 참가자만 조정할 수 있고 규칙은 바꿀 수 없습니다.",
)
_UNLISTED = Text(
    "This page has no reaction for that. Pass, or use by its name one that was entered with the fighter.",
    "이 페이지에는 여기에 쓸 반응이 없습니다. 패스하거나, 참가자를 입력할 때 적은 반응을 이름으로 써 주세요.",
)
_STOPS = Text(
    "Row {number} is refused under these rules, so the fight is shown up to there. {why}",
    "{number}번째 행동은 지금 규칙에서 거부되어 그 앞까지만 보여 줍니다. {why}",
)


class RunningFight:
    """It plays the saved rows until one is refused, as one can be once the rules have changed."""

    def __init__(self, questions: Questions, saved: SavedFight) -> None:
        if len(saved.sides) < 2:
            raise Complaint(_TWO_SIDES)
        self.questions, self.saved = questions, saved._replace(rows=())
        self.replay = Replay(questions.campaign_for(saved))
        self.game = game = self.replay.game
        self.rulings: list[Ruling] = []
        self.stop: Text | None = None  # why it has fewer rows than were saved
        game.absent.update({each: None for name, each in game.roster.items() if name.startswith(STAND_IN)})
        game.regroup_all()
        self.sides = [[game.characters[each.name] for each in side] for side in saved.sides]
        self.characters = [each for side in self.sides for each in side]
        self._take_sides()
        self._give_conditions()
        for number, row in enumerate(saved.rows, 1):
            try:
                if self.play(row, must_be_whole=False):
                    raise Complaint(DAMAGED)
            except Complaint as complaint:
                self.stop = _STOPS(number=number, why=complaint.text)
                break

    def _take_sides(self) -> None:
        """Make each side one faction, and no two the same. Whoever is lent to another keeps their own one's skills."""
        kind, taken = self.questions.of_fighter[terms.FACTION].field.kind, list[str]()
        for number, side in enumerate(self.sides, 1):
            faction = side[0].faction if side[0].faction not in taken else f"{side[0].faction} {number}"
            taken.append(faction)
            for each in side:
                if each.faction != faction:
                    if isinstance(kind, Choice):
                        raise Complaint(_OWN_SIDES(sides=kind.options))
                    self.game.add_factions([faction])
                    each.on_loan_from, each.faction = each.faction, faction
        if len(set(taken)) < len(taken):
            raise ONE_FACTION()

    def _give_conditions(self) -> None:
        untold = Play(Row(0), self.game.settings, self.game.listeners)
        for character, participant in zip(self.characters, self.saved.participants, strict=True):
            for name, text in participant.conditions.items():
                if stacks := int(self.questions.of_conditions[name].field.read(text)):
                    self.game.part(OwnConditions).inflict(untold, character, name, character, stacks)

    # Playing a row.

    def play(self, row: FightRow, must_be_whole: bool = True) -> Sequence[dice.WantedDie]:
        """Play a row, or give the dice that it still wants, or raise a `Complaint`. Only the first changes anything.

        Unless it `must_be_whole`, the engine rolls what it would roll for a row of the log.
        """
        if len(self.rulings) >= limits.FIGHT_ROWS:
            raise Complaint(TOO_LONG)
        with Transaction() as changes:
            ruling = self._rule(row._replace(dice=row.dice or ()) if must_be_whole else row)
            if ruling.wanted and must_be_whole:
                changes.undo()
                return ruling.wanted
            if ruling.refusal:
                raise ruling.refusal
        self.rulings.append(ruling)
        self.saved = self.saved._replace(rows=(*self.saved.rows, row))
        return ()

    def roll(self, row: FightRow) -> None:
        """Play a row, rolling each die that it doesn't have."""
        if not row.dice:
            self.play(row, must_be_whole=False)
            return
        while wanted := self.play(row):
            row = row._replace(dice=(*(row.dice or ()), *[None] * len(wanted)))

    def _rule(self, row: FightRow) -> Ruling:
        """Call it in a `Transaction`, since it may complain after the row has been played."""
        number, edition = len(self.rulings) + 1, self.replay.editing.edition
        if number == 1:
            if row.actor or row.action not in OPENINGS:
                raise Complaint(DAMAGED)
            row = row._replace(target="\n".join(self._listed(row.action)))
        elif not row.actor and row.action not in _ORDERS:
            raise Complaint(DAMAGED)
        elif row.actor and not set(self.game.characters_named(row.actor)) & set(self.characters):
            raise Complaint(_NOT_IN_IT(name=row.actor))
        pasted = pasted_dice(row.action)
        ruling = self.replay.play(Row(number, str(number), None, *row, sides=pasted.sides if pasted else ()))
        if not ruling.refusal and UNLISTED_REACTION in ruling.text:  # which a plain `defend` may come to
            raise Complaint(_UNLISTED)
        if row.action == terms.ADJUST and not row.actor:
            subjects = [event.subject for event, _ in ruling.events if isinstance(event, Adjustment)]
            is_edited = self.replay.editing.edition is not edition or not (subjects or ruling.refusal)
            if is_edited or not all(isinstance(each, Character | Faction) for each in subjects):
                raise Complaint(_ONLY_FIGHTERS)
        return ruling

    def _listed(self, opening: str) -> list[str]:
        if opening != terms.BATTLE:
            return [each.name for each in self.characters]
        for side in self.sides:
            for each in side:
                if apart := [other for other in self.game.fighter_of(each).members if other not in side]:
                    raise Complaint(_TOGETHER(name=each.name, partner=apart[0].name))
        return list(dict.fromkeys(map(self.game.acts_as, self.characters)))

    # What may be done next.

    def options(self, actor: str) -> list[Option]:
        """What the actor may do in the fight. Each is tried as for a runner, so that no made-up die rules it out."""
        found = self.replay.options(actor, discreet=True)
        if self.questions.rules.has_secrets and (secret := self.game.secret_names()):
            found += [each for each in self.replay.options(actor) if each.action in secret]
        # In `custom`, these two verbs only stand for the first such row of the skills.
        doubles = (terms.ATTACK, terms.DEFEND) if self.game.system.key == "custom" else ()
        verbs = [verb.key for verb in self.game.system.verbs if verb.key in (*_NOT_FOR_FIGHTING, *doubles)]
        offered = [each for each in found if not any(each.action is verb for verb in verbs)]
        return sorted(offered, key=lambda each: (each.action == terms.PASS, each.action == terms.FLEE))

    def has_something_waiting(self) -> bool:
        """Whether a `tick` would settle anything, as it does alshard's blessings."""
        with Transaction() as changes:
            ruling = self._rule(FightRow("", terms.TICK, "", "", None))
            changes.undo()
        return not ruling.code and any(event.line not in (None, TIME_PASSES) for event, _ in ruling.events)

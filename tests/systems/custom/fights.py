"""Random fights played by the engine, with the rows that a runner would type for them."""

from fractions import Fraction

from jeongsan.engine.play.replay import Replay
from jeongsan.systems.custom.commands import CustomActions
from tests.support.battle_tab import Expected, Slip, Transcript
from tests.support.campaigns import row_of


class Fight(Transcript):
    """The engine settles a round together in one go, so each action's row is typed as the engine comes to it."""

    def __init__(self, campaign, runner, random):
        """All the runners fight, with the actions that the tab lists."""
        super().__init__(runner, random)
        self.replay, people = Replay(campaign), runner.tab.setup.book.campaign.roster
        self.game = game = self.replay.game
        self.commands, self.together, self.pool = (
            game.part(CustomActions),
            game.rulebook.together,
            game.rulebook.stats.pool,
        )
        self.names, self.listed = [each["name"] for each in people], [move.name for move in runner.tab.setup.moves]
        self._number, self._lost = random.randrange(10**6), 0
        self._watch()
        assert self.replay.play(row_of(self._number, action="battle", target=", ".join(self.names))).status == "ok"
        [self.battle] = game.battles
        roster = [self.plan.roster_row(record) for record in people]
        for row, name in zip(roster, self.names, strict=True):
            row |= {key: float(value) for key, value in row.items() if isinstance(value, Fraction)}
            row |= {key: "XO"[value] for key, value in row.items() if isinstance(value, bool)}
            row |= {f"speed_die_{n}": face for n, face in enumerate(game.characters[name].in_battle.initiative)}
        self.tables = {"roster": roster}
        while game.battles and len(self.typed) < self.plan.rows:
            self._play(self._cells())
        del self.typed[self.plan.rows :], self.expected[self.plan.rows :]
        self.seen["ended"] += not game.battles

    def _watch(self):
        rounds, combat = self.commands.rounds, self.commands.combat
        wake, perform = rounds._begin_own_turn, combat.perform

        def waking(play, fight, fighter):
            acts = wake(play, fight, fighter)
            self._lost += not acts or not fighter.hp
            self.seen["acted" if acts and fighter.hp else "skipped" if fighter.hp else "fell to a tick"] += 1
            return acts

        def performing(play, declared, among=None):
            if self.together:
                self._close(in_the_middle=True)
                target = "" if declared.action.area else declared.targets[0].name
                self.typed.append((declared.actor.name, declared.action.name, target, self._spelt(declared.faces)))
            return perform(play, declared, among)

        rounds._begin_own_turn, combat.perform = waking, performing

    def _spelt(self, faces):
        return self.random.choice([" ", ", ", "/"]).join(map(str, faces))

    @property
    def _in_step(self):
        """Whether the tab has had all that the engine has been told."""
        return not (self.together and (self.battle.declared or self.battle.unanswered))

    def _cells(self):
        random, anyone, actor = self.random, self.names, self.random.choice(self.battle.due())
        if self._in_step and random.random() < 0.06:
            changes = ["hp -10", "hp +25", "hp = 1", "hp = 0", *([f"{self.pool.current} +4"] * 2 if self.pool else ())]
            return {"action": "adjust", "target": random.choice(anyone), "value": random.choice(changes)}
        if self._in_step and random.random() < 0.2:
            action = random.choice(self.listed)
            actor = random.choice([actor, actor, random.choice(anyone)])
            return {"actor": actor, "action": action, "target": random.choice([*anyone, ""])}
        fighter = self.game.characters[actor]
        moves = [*self.commands.choices(fighter) * 3, *[self.commands.plain_choice(fighter)] * 3, None]
        move = random.choice([each for each in moves if each is None or each.name in self.listed])
        if move is None or (move.effect == "flee" and random.random() < 0.7):
            return {"actor": actor, "action": "pass"}
        named = not (move.answers or move.area or move.on_self) and random.random() < 0.8
        return {"actor": actor, "action": move.name, "target": random.choice(self.battle.names()) if named else ""}

    def _play(self, cells):
        who, action, due, in_step = cells.get("actor", ""), cells["action"], self.battle.due(), self._in_step
        move = self.game.rulebook.actions.get(action)
        plain = who in due and move and move is self.commands.plain_choice(self.game.characters[who])
        waits = self.together and move and not move.answers  # its row is typed when it is settled
        self._number, self._lost, row = self._number + 1, 0, len(self.typed)
        self.typed += [None] * (not waits)
        ruling = self.replay.play(row_of(self._number, **cells))
        right = ruling.status == "ok"
        self.seen.update([action if right else ruling.code, *(r["outcome"] for r in ruling.facts.get("results", ()))])
        self.seen["countered"] += any(each.get("counter") for each in ruling.facts.get("results", ()))
        if not right:
            del self.typed[row:]
            if in_step:
                self.slips.append(Slip(row, (who, action, cells.get("target", ""), ""), ruling.text))
            return
        if not waits:
            dice = cells.get("value") or self._spelt(ruling.dice)
            if dice and not self.together and self.random.random() < 0.6:
                who, action = who * (due != [who]), action * (not plain)
            self.typed[row] = (who, action, cells.get("target", ""), dice)
        self._pass_lost_turns()
        self._close(ruling.text, in_the_middle=not self._in_step)

    def _pass_lost_turns(self):
        """The tab passes over only so many by itself."""
        lost = self._lost - (not self.game.battles)
        for _ in range(0 if self.together else lost // (self.plan.lost_turns + 1)):
            self.expected.append(Expected("a lost turn"))
            self.typed.append(("", "pass", "", ""))
            self.seen["passed by hand"] += 1

    def _close(self, said="", in_the_middle=False):
        """Say what is expected of the last row, if that hasn't been said."""
        if len(self.expected) == len(self.typed):
            return
        numbers = {}
        for name, fighter in self.game.characters.items():
            numbers[name] = {"hp": fighter.hp}
            if fighter in self.game.fighting:
                numbers[name]["shield"] = fighter.in_battle.shield
            if self.pool and not in_the_middle:
                numbers[name]["pool"] = fighter.value(self.pool.current)
        battle = self.battle
        course = bool(self.game.battles) and (battle.turn, set(battle.names()), set(battle.due()))
        hp = {name: each["hp"] for name, each in numbers.items()}
        self.expected.append(Expected(said, hp, numbers, None if in_the_middle else course))

"""Attacks that wait for an answer. The engine keeps a list of them, but a tab has only a fixed number of slots."""

from dataclasses import replace

from jeongsan.battle.combat import Action, Combat, Guard, Rule, Stage
from jeongsan.calculator.battle import wording


def with_blows_in_state(combat: Combat, most: int) -> Combat:
    """The same battle, with `blow` and `each_blow` rewritten as rules over `most` slots in each fighter's state.

    The latest attack on a fighter is in their slot `blow1`.
    """
    if not any(action.blow for action in combat.actions):
        return combat
    slots = [f"blow{number}" for number in range(1, most + 1)]
    full = Guard(f"target.blows >= {most}", wording.TOO_MANY_BLOWS, Stage.TARGET, most=str(most))

    def rewritten(action: Action) -> Action:
        if action.blow:
            sets = {"blows": "blows + 1", **dict(zip(slots, [f"actor.{action.blow}", *slots], strict=False))}
            lands = Rule(when=action.asks, sets=sets)
            settles = action.settles_targets and bool(action.target_rules)
            return replace(
                action,
                guards=(*action.guards, full),
                target_rules=(*action.target_rules, lands),
                settles_targets=settles,
            )
        answers = [
            replace(
                rule,
                when=f"blows >= {number} and ({rule.when})",
                let={name: slot if each == "blow" else each for name, each in rule.let.items()},
            )
            for number, slot in reversed(list(enumerate(slots, 1)))
            for rule in action.each_blow
        ]
        return replace(action, rules=(*action.rules, *answers, Rule(sets={"blows": "0"}))) if answers else action

    state = {**combat.state, **dict.fromkeys(["blows", *slots], "0")}
    return replace(combat, actions=tuple(map(rewritten, combat.actions)), state=state)

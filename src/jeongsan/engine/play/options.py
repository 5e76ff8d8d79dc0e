"""What somebody may do now. Each action is tried and undone, so the list can't disagree with the rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import STATUS, TargetKind, Verb

Attempt = Callable[[Verb | Skill, str, str], str | None]  # an action, a target and a value, to a refusal's code

# Refusals that no other target would mend, which saves trying each.
_WHATEVER_THE_TARGET = frozenset("finished cannot_act not_in_battle in_battle not_due not_owned used_up".split())


class Option(NamedTuple):
    action: str
    targets: list[str]  # empty if it takes none
    values: list[str]  # some that are accepted, if it needs one


def options(game: Game, actor: str, attempt: Attempt, discreet: bool) -> Iterator[Option]:
    """If it is `discreet`, the secret skills and items are left out, both as actions and as things to buy."""
    secret = game.secret_names() if discreet else set()
    verbs = [verb for verb in game.system.verbs if verb.runner and (verb is STATUS or not verb.tells)]
    items = [item for item in game.items.values() if not item.is_alias]
    own = [each for each in (*game.skills.values(), *items) if each.name not in secret]
    actions: list[Verb | Skill] = [*verbs, *own]
    for action in actions:
        values = action.values or ("",)
        untargeted = attempt(action, "", values[0])
        if untargeted in _WHATEVER_THE_TARGET:
            continue
        targets = [each for each in _targets(game, actor, action) if each not in secret]
        pairs = [(each, value) for each in targets for value in values if not attempt(action, each, value)]
        pairs = pairs or [("", value) for value in values if not (attempt(action, "", value) if value else untargeted)]
        if pairs:
            accepted, with_values = (list(dict.fromkeys(filter(None, each))) for each in zip(*pairs, strict=True))
            yield Option(action.name, accepted, with_values)


def _targets(game: Game, actor: str, action: Verb | Skill) -> Sequence[str]:
    for part in reversed(game.hooks):
        if (targets := part.targets_to_try(actor, action)) is not None:
            return targets
    aim = action.aim if isinstance(action, Verb) else _aim_of(action)
    if aim == "zone":
        return list(game.board.zones)
    if aim == "item":
        return list(game.items)
    battle = game.battle_of(game.characters_named(actor)[0])
    if aim == "fighter" and battle:
        return battle.names()
    return list(dict.fromkeys(map(game.acts_as, game.characters.values()))) if aim else ()


def _aim_of(skill: Skill) -> TargetKind | None:
    return None if skill.area or skill.effect == terms.GUARD else "fighter"

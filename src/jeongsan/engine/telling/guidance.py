"""The answers to `[inventory]` and `[help]`: what the actor has, and which commands they can send."""

from collections.abc import Iterator, Sequence

from jeongsan.engine.play.game import Game
from jeongsan.engine.play.refusal import some
from jeongsan.engine.play.skills import Skill
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.verbs import Verb
from jeongsan.engine.telling.plain import plain
from jeongsan.wording import Term, Text

_CARRIES = Text("{name} carries: {items}", "{name}의 소지품: {items}", key="guidance.carries")
_CARRIES_NOTHING = Text("{name} carries no items.", "{name}의 소지품은 없습니다.", key="guidance.carries_nothing")
_HOW = Text(
    "Send a command in brackets, like [{status}].",
    "명령은 [{status}]처럼 대괄호에 넣어 보내 주세요.",
    key="guidance.how",
)
_LOOKING = Text("To look: {commands}", "조회: {commands}", key="guidance.looking")
_ACTING = Text("To act: {commands}", "행동: {commands}", key="guidance.acting")
_SKILLS = Text("Skills: {commands}", "스킬: {commands}", key="guidance.skills")
_ITEMS = Text("To use an item, send its name.", "아이템은 이름을 보내면 사용합니다.", key="guidance.items")
_BARE, _WITH_A_PART = Text("[{action}]", "[{action}]"), Text("[{action}/{part}]", "[{action}/{part}]")
_PARTS = {"fighter": terms.TARGET, "character": terms.TARGET, "zone": terms.ZONE, "item": Term("item", "아이템")}
_MOST_LISTED = 30


def inventory_lines(game: Game, actors: Sequence[Character]) -> Iterator[Text]:
    for actor in actors:
        carried = plain(game.describe_to_owner(actor).get(terms.ITEMS), game.language)
        yield _CARRIES(name=actor.name, items=carried) if carried else _CARRIES_NOTHING(name=actor.name)
        for part in game.hooks:
            yield from part.inventory_lines(actor)


def help_lines(game: Game, actors: Sequence[Character]) -> Iterator[Text]:
    """Every command that the actors could ever send, which depends on no secret. `[status]` says which work now."""
    verbs = [verb for verb in game.system.verbs if verb.runner]
    skills = [skill.name for skill in listed_skills(game, actors) if not skill.has_replies]
    yield _HOW(status=terms.STATUS)
    yield _LOOKING(commands=[_form(verb) for verb in verbs if verb.tells])
    yield _ACTING(commands=[_form(verb) for verb in verbs if not verb.tells])
    if skills:
        yield _SKILLS(commands=some((form(name) for name in skills), _MOST_LISTED))
    for part in game.hooks:
        yield from part.help_lines(actors)
    if game.items:
        yield _ITEMS


def listed_skills(game: Game, actors: Sequence[Character]) -> list[Skill]:
    """The skills that any of the actors can send, and may be told of: no trigger, condition or secret."""
    owners = [name for actor in actors for name in game.owner_names(actor)]
    by_hand = (each for each in game.skills.values() if not each.details.get("when") and each.effect != "condition")
    return [skill for skill in by_hand if skill.belongs_to(*owners) and not skill.secret]


def form(action: str, part: Term | Text | None = None) -> Text:
    """A command as it is sent, with a word standing for what follows its slash."""
    return _WITH_A_PART(action=action, part=part) if part else _BARE(action=action)


def _form(verb: Verb) -> Text:
    return form(verb.key, verb.form or _PARTS.get(verb.aim or ""))

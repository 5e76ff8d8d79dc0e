"""What the fight screen draws: the form for choosing fighters, and a fight as it stands."""

from collections.abc import Iterator, Sequence

from jeongsan.engine.play.dice import WantedDie
from jeongsan.engine.play.options import Option
from jeongsan.engine.play.state import Character
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice, Flag, Number
from jeongsan.engine.telling.audience import ORGANISERS, Line
from jeongsan.engine.telling.plain import heading, plain, title_of
from jeongsan.engine.telling.ruling import Ruling
from jeongsan.fight.questions import Question, Questions
from jeongsan.fight.rules import STAND_IN, Json
from jeongsan.fight.running import OPENINGS, RunningFight
from jeongsan.fight.saved import FightRow
from jeongsan.own_rules.part import OwnRules
from jeongsan.wording import Language, Term, Text, say

_ALWAYS_SHOWN = frozenset("zone position items sg pawn".split())  # other roster columns, only once they change
_PIECE = "piece"  # which chess has in place of a class
_BAND = "body"  # custom's sentence for how hurt they look
_SPENT = frozenset({"ammo"})  # shown while there is any
_NEVER_SHOWN = frozenset("faction in_battle pair status".split())
_LEFT = Term("left", "이탈")

_OTHER_RULES = Text(
    "This fight was made under other rules, or another version of this page. "
    "It is shown under this page's, so its numbers may not be those that the sender saw.",
    "다른 규칙(또는 다른 버전의 페이지)으로 만든 전투입니다. "
    "이 페이지의 규칙으로 다시 계산했으므로 보낸 사람이 본 수치와 다를 수 있습니다.",
)


def form_view(questions: Questions, language: Language) -> Json:
    rules, system, game = questions.rules, questions.campaign.system, questions.game
    openings = [verb for verb in system.verbs if verb.key in OPENINGS]
    usual = {pool.maximum: game.settings[pool.default] for pool in system.pools}
    fields = [_question(each, language) for each in questions.of_fighter.values()]
    return {
        "roster": [
            {
                "name": name,
                "faction": say(each.faction, language) if each.faction != name else "",
                "members": [member.name for member in game.fighter_of(each).members],
                "cells": questions.known(name),
                "secret": rules.has_secrets and each.npc,
            }
            for name, each in game.characters.items()
            if not name.startswith(STAND_IN)
        ],
        "fields": [
            each | {"usual": number} if type(number := usual.get(each["key"])) is int else each for each in fields
        ],
        "condition_fields": [_question(each, language) for each in questions.of_conditions.values()],
        "skills": questions.personal_skills(),
        "skill_fields": [_question(each, language) for each in questions.of_skill.values()],
        "openings": [{"action": verb.key, "label": heading(verb.key, language)} for verb in openings],
        "opening_takes_value": any(terms.VALUE in verb.takes for verb in openings),
        "cautions": list(rules.cautions),
        "secret": rules.has_secrets,
    }


def _question(question: Question, language: Language) -> Json:
    field = question.field
    is_open = field.key == terms.FACTION and not isinstance(field.kind, Choice)
    kind = "flag" if isinstance(field.kind, Flag) else "number" if isinstance(field.kind, Number) else "text"
    return {
        "key": field.key,
        "label": title_of(field.key, language),
        "help": field.help.say(language),
        "kind": "choice" if question.choices and not is_open else kind,
        "signed": isinstance(field.kind, Number) and field.kind.low < 0,
        "choices": [[each, say(each, language)] for each in question.choices],
        "default": field.default,
        "needed": question.is_needed,
        "may_be_none": question.may_be_none,
        "rare": not question.is_needed and field.key != terms.ITEMS and (field.optional or field.key == terms.NPC),
    }


def wanted_view(wanted: Sequence[WantedDie], language: Language) -> Json:
    dice = [{"low": each.low, "high": each.high, "name": say(each.name, language).replace("_", " ")} for each in wanted]
    return {"wanted": dice}


def fight_view(fight: RunningFight, language: Language) -> Json:
    game, saved, rules = fight.game, fight.saved, fight.questions.rules
    battle = next(iter(game.battles), None)
    due = battle.due() if battle else []
    actors = dict.fromkeys([*due, *map(game.acts_as, fight.characters)]) if battle else {}
    notices = [_OTHER_RULES if saved.mark != rules.mark else None, fight.stop]
    return {
        "fight": saved.to_json(),
        "link": saved.to_link(),
        "notices": [each.say(language) for each in notices if each],
        "turn": battle and battle.turn,
        "sides": [[_fighter(fight, each, due, language) for each in side] for side in fight.sides],
        "entered": [
            {"name": each.name, "listed": each.name in rules.rows(terms.ROSTER), "said": said}
            for each in saved.participants
            if (said := fight.questions.entered(each, language))
        ],
        "rows": [_row(fight, row, ruling) for row, ruling in zip(saved.rows, fight.rulings, strict=True)],
        "actors": [
            {"name": name, "due": name in due, "options": options}
            for name in actors
            if (options := [_option(fight, each) for each in fight.options(name)]) or name in due
        ],
        "waiting": bool(battle) and fight.has_something_waiting(),
        "adjustable": _adjustable(fight, language),
    }


def _fighter(fight: RunningFight, character: Character, due: Sequence[str], language: Language) -> Json:
    game = fight.game
    has_left = character.standing and character not in game.fighting and bool(game.battles)
    status = _LEFT if has_left else character.status
    return {
        "name": character.name,
        "actor": game.acts_as(character),
        "due": game.acts_as(character) in due and character.standing,
        "out": has_left or not character.standing,
        "status": "" if status == terms.ACTIVE else heading(status, language),
        "pools": [
            [title_of(current, language), *map(character.value, (current, most))]
            for current, most, _ in game.system.pools
        ],
        "details": list(_details(fight, character, language)),
        "secret": fight.questions.rules.has_secrets and character.npc,
    }


def _details(fight: RunningFight, character: Character, language: Language) -> Iterator[str]:
    game = fight.game
    start = next(row for row in game.setup.roster if row[terms.NAME] == character.name)
    pools = {key for pool in game.system.pools for key in pool[:2]}
    if kind := character.value(_PIECE) if _PIECE in start else game.class_of(character):
        yield say(kind, language)
    for key, value in game.describe_to_owner(character).items():
        if key in _NEVER_SHOWN or key in pools or (text := plain(value, language)) == "":
            continue
        if key in (terms.CONDITIONS, terms.ITEMS) or (key == _BAND and isinstance(text, str)):
            yield str(text)
        elif key in _ALWAYS_SHOWN or value != start.get(key, 0) or (key in _SPENT and value):
            yield f"{title_of(key, language)} {text}"


def _option(fight: RunningFight, option: Option) -> Json:
    own_rules = fight.game.find_part(OwnRules)
    rule = own_rules.script.rules.get(option.action) if own_rules and not isinstance(option.action, Term) else None
    return {
        "action": option.action,
        "label": say(option.action, fight.game.language),
        "targets": option.targets,
        "values": option.values,
        "most_targets": rule.aim.most if rule and rule.aim else 1,
        "picks_target": bool(rule and rule.picks_target),
        "secret": option.action in fight.game.secret_names(),
    }


def _row(fight: RunningFight, row: FightRow, ruling: Ruling) -> Json:
    """A ruling is in the campaign's language. What its actor alone hears is left out of the text to copy."""
    everyone = {each.name for each in fight.characters}

    def is_private(line: Line) -> bool:
        to = line.audience
        return to is ORGANISERS or (not isinstance(to, Term) and set(to) <= set(ruling.actors) < everyone)

    verb = next((verb.key for verb in fight.game.system.verbs if verb.key == row.action), row.action)
    lines = ruling.lines
    return {
        "actor": row.actor,
        "action": " / ".join(filter(None, (say(verb, ruling.language), row.target, row.value))),
        "adjusted": not row.actor and row.action == terms.ADJUST,
        "dice": [[face, rolled] for face, rolled in zip(ruling.dice, ruling.rolled, strict=True)],
        "lines": [[line.text, is_private(line)] for line in lines],
        "copy": "\n".join(line.text for line in lines if not is_private(line)) or ruling.text,
    }


def _adjustable(fight: RunningFight, language: Language) -> list[str]:
    """The name of each thing that an `adjust` may change of a fighter, with their pools first."""
    game, asked = fight.game, fight.questions.of_fighter
    columns = game.system.tables[terms.ROSTER]
    fields = [each for each in game.system.character_fields or columns if each.key in asked or each not in columns]
    fields += [each for part in game.hooks for each in part.counted_things()]
    keys = [pool.current for pool in game.system.pools]
    keys += [each.key for each in fields if not each.fixed and each.key not in (terms.FACTION, terms.NPC)]
    return [title_of(key, language) for key in dict.fromkeys(keys)]

"""What is asked about a fighter under these rules, and how the answers become rows of the tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells, plain_text
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Number, split_list
from jeongsan.engine.telling.plain import title_of
from jeongsan.fight.rules import STAND_IN, UNLISTED_REACTION, FightRules, class_key, without
from jeongsan.fight.saved import DAMAGED, Participant, SavedFight
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.wording import Complaint, Language, Term, Text, fold, say, squash

# Columns of the built-in rosters that no fight reads, and those whose default is how anybody starts.
_NOT_ASKED = frozenset("name aliases account portrait area noncombatant exp drop drop_chance".split())
_USUALLY_BLANK = frozenset("money sg ammo position facing".split())
# Of `custom`, whose package no other system's page should have to carry.
_REACTIONS, _ANSWERS = "reactions", (terms.GUARD, "dodge")

_NO_NAME = Text("Each fighter and skill needs a name.", "참가자와 스킬에는 이름이 있어야 합니다.")
_TAKEN = Text("The name '{name}' is in use already. Choose another.", "'{name}' 이름은 이미 쓰이고 있습니다.")
_UNANSWERED = Text("{name}: fill in {fields}.", "{name}: {fields} 칸을 채워 주세요.")
_IN_A_FIELD = Text("{name}, {field}: {why}", "{name}의 {field}: {why}")
_GONE = Text(
    "{name} has '{what}', which these rules don't. Enter them again.",
    "{name}의 '{what}' 항목은 지금 규칙에 없습니다. 참가자를 다시 입력해 주세요.",
)
_HELD = Text("They are under it as the fight begins.", "전투를 시작할 때 걸려 있는 상태.")
_STACKS = Text("How many stacks they have as the fight begins.", "전투를 시작할 때의 중첩 수.")
_CHANGED = Text("{field} {now} (roster: {was})", "{field} {now}(명단: {was})")
_SKILL = Text("skill {name}", "스킬 {name}")
_OWN_SKILL = Text("entered skill {name} ({cells})", "직접 입력한 스킬 {name}({cells})")


class Question(NamedTuple):
    field: Field
    is_needed: bool = False  # it must be answered, since a blank would quietly count as the lowest
    choices: Sequence[str] = ()

    @property
    def may_be_none(self) -> bool:
        return not self.field.required and not self.field.default and not isinstance(self.field.kind, Number)


class Questions:
    def __init__(self, rules: FightRules) -> None:
        self.rules, self.campaign = rules, rules.read()
        system = self.campaign.system
        self.game = system.start(self.campaign)  # never played: it has the roster as it starts
        others = (cells for table, rows in rules.tables.items() if table != terms.ROSTER for cells in rows.values())
        self._written = squash(" ".join(text for cells in others for text in cells.values()))
        asked = (self._question(field) for field in system.tables[terms.ROSTER] if self._matters(field))
        self.of_fighter = {str(each.field.key): each for each in asked}
        columns = (each for each in system.tables.get(terms.SKILLS, ()) if not each.optional)
        self.of_skill = {
            str(field.key): Question(field, field.required or field.key == terms.AMOUNT, _options(field))
            for field in columns
            if field.key != terms.OWNER
        }
        own = self.game.find_part(OwnConditions)
        lasting = {name: each.stacks for name, each in own.defined.items() if each.outlasts_battle} if own else {}
        self.of_conditions = {name: Question(_condition_field(name, stacks)) for name, stacks in lasting.items()}

    def _matters(self, field: Field) -> bool:
        if field.key == terms.ZONE:
            return bool(self.campaign.map)
        if field.key == terms.MONEY:
            return any(squash(spelling) in self._written for spelling in field.key.spellings)
        if field.key == class_key(self.campaign):
            return bool(self._choices(field))
        if field.key == terms.ITEMS:
            return bool(self.campaign.items)
        if field.key == terms.NPC:
            return not field.optional  # otherwise no rule reads it
        return field.key not in _NOT_ASKED

    def _question(self, field: Field) -> Question:
        is_a_stat = isinstance(field.kind, Choice) or (bool(field.default) and not isinstance(field.kind, Flag))
        is_needed = field.required or (is_a_stat and not field.optional and field.key not in _USUALLY_BLANK)
        is_needed |= field.key in (terms.ZONE, class_key(self.campaign), *self.rules.unknown)
        choices = self._choices(field)
        if field.key == terms.FACTION:
            is_needed |= any(squash(name) in self._written for name in choices)
        return Question(field, is_needed, choices)

    def _choices(self, field: Field) -> Sequence[str]:
        if field.key == terms.ZONE:
            return list(self.rules.rows(terms.MAP))
        if field.key in (terms.FACTION, class_key(self.campaign)) and not _options(field):
            return list(dict.fromkeys(row[field.key] for row in self.campaign.roster if row[field.key]))
        return _options(field)

    def personal_skills(self) -> list[str]:
        """Those that a fighter has by name, and not by their faction or class."""
        groups = {
            row.get(key or "") for row in self.campaign.roster for key in (terms.FACTION, class_key(self.campaign))
        }
        return [row[terms.NAME] for row in self.campaign.skills if not groups.issuperset(row.get(terms.OWNER, ()))]

    def known(self, name: str) -> dict[str, str]:
        """The answers that the roster gives for one of its own."""
        if (cells := self.rules.rows(terms.ROSTER).get(name)) is None:
            return {}
        known = {key: cells.get(key, each.field.default) for key, each in self.of_fighter.items()}
        for current, maximum, _ in self.campaign.system.pools:
            # Where the roster's HP is also the maximum, it must stay that when a lower HP is entered.
            if (
                current in cells
                and maximum not in cells
                and self.game.roster[name].value(maximum) == int(cells[current])
            ):
                known[maximum] = cells[current]
        return without(known, *self.rules.unknown, *([] if cells.get(terms.ZONE) else [terms.ZONE]))

    # The answers.

    def campaign_for(self, fight: SavedFight) -> Campaign:
        """The tables with this fight's participants in them. Nobody else is on the map, where a rule could see them."""
        roster = {name: without(cells, terms.ZONE) for name, cells in self.rules.rows(terms.ROSTER).items()}
        skills = dict(self.rules.rows(terms.SKILLS))
        stand_ins = list(self.rules.stand_ins)
        self._check_names(fight)
        for each in fight.participants:
            answers = self.known(each.name) | dict(each.cells)
            _check(each.name, answers, self.of_fighter)
            _check(each.name, each.conditions, self.of_conditions)
            if each.name in roster and not each.cells.keys().isdisjoint((terms.FACTION, class_key(self.campaign))):
                stand_ins.append(without(roster[each.name], "pair", terms.ALIASES, terms.ACCOUNT))
            roster[each.name] = roster.get(each.name, {}) | answers
            for name in each.skills:
                if name not in self.personal_skills():
                    raise Complaint(_GONE(name=each.name, what=name))
                owners = (*split_list(skills[name][terms.OWNER]), each.name)
                skills[name] = {**skills[name], terms.OWNER: "\n".join(dict.fromkeys(owners))}
            for cells in each.own_skills:
                _check(cells[terms.NAME], cells, self.of_skill)
                skills[cells[terms.NAME]] = {**cells, terms.OWNER: each.name}
        rules = self.rules._replace(stand_ins=stand_ins)
        skills = {name: _with_entered_reactions(cells, fight) for name, cells in skills.items()}
        return rules.with_rows(terms.ROSTER, roster).with_rows(terms.SKILLS, skills).read(fight.seed)

    def _check_names(self, fight: SavedFight) -> None:
        """No name that was entered may take the place of something that the rules have."""
        system, roster = self.campaign.system, self.rules.rows(terms.ROSTER)
        listed = [each.name for each in fight.participants]
        entered = [cells.get(terms.NAME, "") for each in fight.participants for cells in each.own_skills]
        if entered and not self.of_skill:
            raise Complaint(DAMAGED)
        actions = [*self.rules.rows(terms.SKILLS), *self.rules.rows(terms.ITEMS)]
        actions += [spelling for verb in system.verbs for spelling in verb.key.spellings]
        for names, others in ((listed, roster.keys() - listed), (entered, actions)):
            taken = set(map(squash, others))
            for name in names:
                if not name:
                    raise Complaint(_NO_NAME)
                if name.startswith(STAND_IN) or (squash(name) in taken and (name not in roster or names is entered)):
                    raise Complaint(_TAKEN(name=name))
                taken.add(squash(name))
        if twice := [name for name in listed if listed.count(name) > 1]:
            raise Complaint(_TAKEN(name=twice[0]))

    def entered(self, participant: Participant, language: Language) -> list[str]:
        """Whatever was said of a fighter that the roster doesn't say, for the other side to check."""
        skills = [_SKILL(name=name) for name in participant.skills]
        for cells in participant.own_skills:
            said = _differences(without(cells, terms.NAME), {}, self.of_skill, language)
            skills.append(_OWN_SKILL(name=cells[terms.NAME], cells=list(said)))
        said = _differences(participant.cells, self.known(participant.name), self.of_fighter, language)
        under = _differences(participant.conditions, {}, self.of_conditions, language)
        return [*said, *under, *(each.say(language) for each in skills)]


def _with_entered_reactions(skill: Cells, fight: SavedFight) -> Cells:
    """An attack that an unlisted reaction may answer can be answered by any that was entered, since it may be that."""
    if UNLISTED_REACTION not in (listed := split_list(skill.get(_REACTIONS, ""))):
        return skill
    entered = (cells for each in fight.participants for cells in each.own_skills)
    reactions = [cells[terms.NAME] for cells in entered if cells[terms.EFFECT] in _ANSWERS]
    return {**skill, _REACTIONS: "\n".join([*listed, *reactions])}


def _condition_field(name: str, stacks: int) -> Field:
    return Field(Term(name), Number(0, stacks), _STACKS, "0") if stacks > 1 else Field(Term(name), Flag(), _HELD, "no")


def _options(field: Field) -> Sequence[str]:
    return field.kind.options if isinstance(field.kind, Choice) else ()


def _check(name: str, answers: Cells, questions: Mapping[str, Question]) -> None:
    for key, text in answers.items():
        if key not in questions:
            raise Complaint(_GONE(name=name, what=key))
        try:
            questions[key].field.read(text)
        except Complaint as complaint:
            raise Complaint(_IN_A_FIELD(name=name, field=questions[key].field.key, why=complaint.text)) from None
    missing = [
        each.field.key
        for key, each in questions.items()
        if each.is_needed and not answers.get(key) and not (key in answers and each.may_be_none)
    ]
    if missing:
        raise Complaint(_UNANSWERED(name=name, fields=missing))


def _differences(answers: Cells, known: Cells, questions: Mapping[str, Question], language: Language) -> Iterator[str]:
    for key, question in questions.items():
        field, was = question.field, known.get(key)
        if (now := answers.get(key)) is None:
            continue
        is_the_same = fold(plain_text(field, now)) == fold(plain_text(field, was or ""))
        label = title_of(field.key, language)
        if was is not None and not is_the_same:
            yield _CHANGED(field=label, now=shown(field, now, language), was=shown(field, was, language)).say(language)
        elif was is None and (question.is_needed or not is_the_same):
            yield f"{label} {shown(field, now, language)}"


def shown(field: Field, text: str, language: Language) -> str:
    """A cell's text in a language, since the plain tables spell their choices in English."""
    if text and isinstance(field.kind, Choice | Flag):
        return say(field.kind.write(field.read(text), language), language)
    return text or field.default or "-"

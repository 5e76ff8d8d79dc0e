"""The rules that come into a fight whatever action is chosen: settings, triggers and reactions.

An action that the page lacks just isn't offered. Without one of these its numbers would be wrong, so no page is made.
"""

from collections.abc import Iterator

from jeongsan.calculator.discretion import is_for_few
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Cells
from jeongsan.engine.schema.kinds import split_lines
from jeongsan.engine.schema.setup import Problem
from jeongsan.fight.page.lacking import Lacking, idle_change
from jeongsan.fight.page.withholding import NEEDS_A_SECRET, is_reaction, own_rules_of
from jeongsan.fight.rules import FightRules
from jeongsan.own_rules import words
from jeongsan.own_rules.rule import ChangeLine, Command, OwnRule
from jeongsan.systems.custom import vocabulary
from jeongsan.wording import Text

_ONLY_SPEECH = (words.SAY, words.ANNOUNCE)
_OF_THE_WAR = (terms.SCORE, terms.OWNER, vocabulary.WORTH)
_AFTERWARDS = frozenset({words.BATTLE_END, words.VICTORY, words.DEFEAT})
_ON_A_MAP = (words.MOVE, words.ENEMY_MOVES)

_FIRES_IN_SECRET = Text(
    "No fight page is made, since '{name}' is secret but would fire in a fight between runners, whose numbers would "
    "then be wrong. Untick 'secret', give it only to NPCs, or let it require a secret condition or item. "
    "The calculator workbook can still be made.",
    "{name:은/는} 비공개인데 러너끼리의 전투에서도 발동해 수치가 틀리게 되므로 전투 페이지를 만들지 않았습니다. "
    "'비공개'를 해제하거나, NPC만 갖게 하거나, 사용_조건에 비공개 상태나 아이템을 적어 주세요. "
    "계산기 워크북은 지금도 만들 수 있습니다.",
)


def without_asides(cells: Cells, rule: OwnRule | None, lacking: Lacking) -> Cells:
    """A trigger's row, without the changes that the page can't make and that no fight depends on."""
    if not (rule and rule.when and words.CHANGES in cells and any(_is_aside(c, rule, lacking) for c in rule.changes)):
        return cells
    lines = zip(split_lines(cells[words.CHANGES]), rule.changes, strict=True)
    kept = (idle_change(text) if _is_aside(line, rule, lacking) else text for text, line in lines)
    return {**cells, words.CHANGES: "\n".join(kept)}


def _is_aside(line: ChangeLine, rule: OwnRule, lacking: Lacking) -> bool:
    """A whisper, a matter of the war, or a secret that is won once the fight is over."""
    if isinstance(line.does, Command):
        return line.does.word == words.REVEAL
    quantity = line.does.name.quantity
    is_afterwards = _AFTERWARDS.issuperset(moment.what for moment in rule.when)
    return any(quantity.key is key for key in _OF_THE_WAR) or (is_afterwards and lacking.lacks(quantity.key))


def missed(
    campaign: Campaign, whole: FightRules, public: FightRules, page: FightRules, lacking: Lacking
) -> Iterator[Problem]:
    """A problem for each trigger and reaction that runners would meet, and that isn't on the `page`.

    `public` is the page before any public rule was left out.
    """
    own_rules = own_rules_of(campaign.system.start(campaign))
    for table in (terms.SKILLS, terms.ITEMS):
        for row in campaign.rows_of(table):
            name = row[terms.NAME]
            if (
                name in page.rows(table)
                or name not in whole.rows(table)
                or not lacking.can_use(whole.rows(table)[name])
            ):
                continue
            fires = _changes_a_fight(whole.rows(table)[name], own_rules.get(name), page, lacking)
            if name in public.rows(table):
                if fires or is_reaction(campaign, row):
                    yield row.problem(terms.NAME, NEEDS_A_SECRET)
            elif fires and table == terms.SKILLS and not is_for_few(campaign, row):
                yield row.problem(terms.SECRET, _FIRES_IN_SECRET(name=name))


def _changes_a_fight(cells: Cells, rule: OwnRule | None, page: FightRules, lacking: Lacking) -> bool:
    """Whether a row is a trigger that can fire among fighters who have no secret, and does more than speak."""
    if not rule:
        return False
    moments = [each for each in rule.when if not (each.what == words.ENDS and lacking.lacks(str(each.detail)))]
    if not any(page.rows(terms.MAP) or each.what not in _ON_A_MAP for each in moments):
        return False
    if cells.get(terms.EFFECT) != words.OTHER or words.INFLICTS in cells or terms.COST in cells:
        return True
    lines = (line for line in rule.changes if all(lacking.can_hold(test.source) for test in line.tests))
    return not all(
        _is_aside(line, rule, lacking) or (isinstance(line.does, Command) and line.does.word in _ONLY_SPEECH)
        for line in lines
    )

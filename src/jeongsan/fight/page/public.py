"""The rules that the fight page may hold.

Only what is known to be public is put in, as it applies to fighters who have no secret (`lacking`). An action that
still can't be read is left out (`withholding`), and if a fight can't do without it, no page is made (`unbidden`).
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple

from jeongsan.calculator.discretion import (
    for_runners,
    hidden_names,
    hidden_stats,
    is_for_few,
    npcs_words,
    public_classes,
    with_staff_marked,
)
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.game import Game
from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.edits import Cells, PlainTables
from jeongsan.engine.schema.setup import CampaignError, TableRow
from jeongsan.fight.page.lacking import Lacking
from jeongsan.fight.page.unbidden import missed, without_asides
from jeongsan.fight.page.withholding import (
    hiding_a_secret,
    idle,
    is_reaction,
    own_rules_of,
    readable,
    reading_hidden_zones,
    with_unlisted_reaction,
    without_actions,
)
from jeongsan.fight.rules import OF_CONQUEST, FightRules, without, without_settings
from jeongsan.own_rules import words
from jeongsan.systems.custom import vocabulary
from jeongsan.systems.custom.declarations import read_lookups, read_named
from jeongsan.wording import MESSAGES, Language, Term, Text, fold, say

_PRIVATE_COLUMNS = ("aliases", "account", "portrait", "area", "zone", "position")
_OF_THE_SHOP = ("description", "stock", "sell_price")
_OF_ACTIONS = (terms.SKILLS, terms.ITEMS)
_LAYOUT = (terms.ROW, terms.COL, terms.LINKS)

_MAY_DIFFER = Text(
    "Some rules aren't public, and so aren't in this page. "
    "Where one applies, the organisers' ruling will differ, and theirs counts.",
    "공개되지 않은 규칙은 이 페이지에 들어 있지 않습니다. "
    "그런 규칙이 적용되면 총괄의 판정과 달라지며, 총괄의 판정이 우선입니다.",
)
_WITHHELD = Text("Not in this page: {names}.", "이 페이지에 없는 것: {names}.")
_NO_OWN_SKILLS = Text(
    "Characters' own skills aren't in this page. Enter them with the fighter.",
    "캐릭터 전용 스킬은 이 페이지에 들어 있지 않습니다. 참가자를 입력할 때 함께 적어 주세요.",
)
_UNCOUNTED = Text(
    "The page can't count these, and doesn't name them: {names}. Settle yourselves any fight in which one applies.",
    "다음은 페이지에 이름도 나오지 않고 계산되지도 않습니다: {names}. 이것이 적용되는 전투는 총괄이 정산해 주세요.",
)


class PublicPart(NamedTuple):
    rules: FightRules
    uncounted: Text | None  # for the organisers alone: the secrets that would change a runner's numbers


def public_part(campaign: Campaign, language: Language | None, with_roster: bool) -> PublicPart:
    campaign = with_staff_marked(campaign)
    game = campaign.system.start(campaign)
    whole = without_actions(FightRules.of(campaign, language), idle(game))
    public = _public_form(campaign, with_roster)
    lacking = Lacking(campaign, public)
    known = _known_to_be_public(whole, campaign, public, with_roster)
    rules = rewritten = _as_lacked(known, game, lacking)
    rules = without_actions(rules, [*hiding_a_secret(game), *reading_hidden_zones(game, whole, rules)])
    rules = readable(with_unlisted_reaction(rules, campaign), campaign)
    withheld = [name for table in _OF_ACTIONS for name in known.rows(table) if name not in rules.rows(table)]
    if rules.off_the_map().is_readable():
        rules = rules.off_the_map()
    if problems := list(missed(campaign, whole, known, rules, lacking)):
        raise CampaignError(problems, rules.language)
    cautions = [_MAY_DIFFER] if withheld or rewritten != known or _may_act_unseen(campaign, whole, rules) else []
    cautions += [_WITHHELD(names=some(withheld, 30))] if withheld else []
    cautions += [_NO_OWN_SKILLS] if hidden_names(campaign, with_roster) != hidden_names(campaign, True) else []
    uncounted = list(dict.fromkeys([*_unseen(campaign, whole, rules), *lacking.counted_as_0]))
    rules = rules._replace(cautions=[each.say(rules.language) for each in cautions])
    return PublicPart(rules, _UNCOUNTED(names=some(uncounted, 30)) if uncounted else None)


def _public_form(campaign: Campaign, with_roster: bool) -> Campaign:
    """The campaign for runners, with no word in its lookups that only NPCs have."""
    public = for_runners(campaign, with_roster)
    if not (lookups := (settings := public.settings).get(vocabulary.LOOKUPS)):
        return public
    values = {**settings, vocabulary.LOOKUPS: _without_npcs_words(lookups, campaign)}
    return replace(public, settings=TableRow(values, settings.where, settings.texts))


def _as_lacked(rules: FightRules, game: Game, lacking: Lacking) -> FightRules:
    settings = rules.rows(terms.SETTINGS).items()
    rules = rules.with_rows(
        terms.SETTINGS, {key: {terms.VALUE: lacking.setting(key, cells[terms.VALUE])} for key, cells in settings}
    )
    own_rules = own_rules_of(game)
    for table in _OF_ACTIONS:
        usable = ((name, cells) for name, cells in rules.rows(table).items() if lacking.can_use(cells))
        rows = {name: lacking.row(name, without_asides(cells, own_rules.get(name), lacking)) for name, cells in usable}
        rules = rules.with_rows(table, rows)
    return rules


def _known_to_be_public(whole: FightRules, campaign: Campaign, public: Campaign, with_roster: bool) -> FightRules:
    roster = {row[terms.NAME]: whole.rows(terms.ROSTER)[row[terms.NAME]] for row in public.roster if with_roster}
    unknown = [terms.MONEY] if campaign.system.tailor else []  # elsewhere it is an enemy's reward, and no purse
    tables: PlainTables = {
        terms.SETTINGS: _settings(whole, campaign, public),
        terms.ROSTER: {name: without(cells, *_PRIVATE_COLUMNS, *unknown) for name, cells in roster.items()},
        terms.MAP: _layout(whole, campaign),
        terms.SKILLS: _actions(whole, terms.SKILLS, campaign, public, roster),
        terms.ITEMS: _actions(whole, terms.ITEMS, campaign, public, roster),
    }
    return FightRules(without_settings(tables, OF_CONQUEST), whole.language, _wording(whole), unknown=unknown)


def _settings(whole: FightRules, campaign: Campaign, public: Campaign) -> dict[str, Cells]:
    keys = {terms.SYSTEM, *(field.key for field in campaign.system.own_settings if not field.secret)}
    texts = {key: cells[terms.VALUE] for key, cells in whole.rows(terms.SETTINGS).items() if key in keys}
    texts |= {key: public.settings.get(key) or "" for key in (words.COUNTERS, vocabulary.LOOKUPS)}
    texts[words.CLASSES] = ", ".join(public.settings.get(words.CLASSES) or ())
    if fields.HIDE_NPCS.key in keys:  # whoever is in a fight on the page was entered by its user
        texts[fields.HIDE_NPCS.key] = "no"
    if derived := read_named(texts.get(vocabulary.DERIVED, "")):
        actions = {row[terms.NAME] for row in (*public.skills, *public.items)}
        hidden = {row[terms.NAME] for row in (*campaign.skills, *campaign.items)} - actions
        secret = hidden_stats(campaign, hidden, vocabulary.DERIVED, derived)
        kept = (f"{name} = {formula}" for name, formula in derived.items() if name not in secret)
        texts[vocabulary.DERIVED] = "\n".join(kept)
    return {str(key): {terms.VALUE: text} for key, text in texts.items() if text}


def _without_npcs_words(lookups: str, campaign: Campaign) -> str:
    lines = []
    for lookup in read_lookups(lookups):
        of_npcs = npcs_words(campaign, lookup.column)
        entries = [f"{word}={say(number, 'en')}" for word, number in lookup.table.items() if word not in of_npcs]
        column = "" if lookup.column == lookup.name else f"({lookup.column})"
        lines += [f"{lookup.name}{column}: {', '.join(entries)}"] if entries else []
    return "\n".join(lines)


def _layout(whole: FightRules, campaign: Campaign) -> dict[str, Cells]:
    """The map as its public picture shows it, without the owners."""
    public_kinds = set(map(fold, campaign.settings[fields.PUBLIC_KINDS.key]))
    return {
        name: {
            key: text
            for key, text in cells.items()
            if key in _LAYOUT or (key == terms.KIND and fold(text) in public_kinds)
        }
        for name, cells in whole.rows(terms.MAP).items()
    }


def _actions(
    whole: FightRules, table: Term, campaign: Campaign, public: Campaign, roster: Container[str]
) -> dict[str, Cells]:
    """The public rows of the skills or items, each with only those of its owners that the page may name."""
    nameable = {*public_classes(public), *(row[terms.FACTION] for row in public.roster)}
    nameable.update(row.get(key) for row in public.roster if row[terms.NAME] in roster for key in (terms.NAME, "pair"))
    names, rows = whole.rows(table).keys() & {row[terms.NAME] for row in public.rows_of(table)}, dict[str, Cells]()
    for row in campaign.rows_of(table):
        owners = [each for each in row.get(terms.OWNER, ()) if each in nameable]
        if row[terms.NAME] in names and (owners or not row.get(terms.OWNER)):
            cells = without(whole.rows(table)[row[terms.NAME]], terms.OWNER, *_OF_THE_SHOP)
            rows[row[terms.NAME]] = cells | ({terms.OWNER: "\n".join(owners)} if owners else {})
    return rows


def _wording(whole: FightRules) -> list[Sequence[str]]:
    """The campaign's own wording, but for that of the replies, which may tell of the story."""
    of_replies = {(text.en, text.ko) for key, text in MESSAGES.items() if key.startswith("replies.")}
    return [each for each in whole.own_wording if tuple(each[:2]) not in of_replies]


def _may_act_unseen(campaign: Campaign, whole: FightRules, rules: FightRules) -> bool:
    """Whether anything was left out that could change a ruling without the actor's choosing it."""
    has_lost_map_cells = bool(rules.rows(terms.MAP)) and rules.rows(terms.MAP) != whole.rows(terms.MAP)
    has_triggered_replies = any(words.WHEN in cells for cells in whole.rows(terms.REPLIES).values())
    return has_lost_map_cells or has_triggered_replies or bool(_unseen(campaign, whole, rules))


def _unseen(campaign: Campaign, whole: FightRules, rules: FightRules) -> list[str]:
    """The triggers, reactions and conditions that a runner may have, and that the page lacks."""
    return [
        row[terms.NAME]
        for table in _OF_ACTIONS
        for row in campaign.rows_of(table)
        if row[terms.NAME] in whole.rows(table).keys() - rules.rows(table).keys()
        and not is_for_few(campaign, row, or_personal=False)
        and (row.get(words.WHEN) or row.get(terms.EFFECT) == words.CONDITION or is_reaction(campaign, row))
    ]

"""A game that the organiser defines, in the settings and the skills table."""

from collections.abc import Collection, Iterator, Mapping

from jeongsan import replies
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.engine.schema.verbs import TARGET_AND_VALUE
from jeongsan.own_rules.columns import owned_by_classes, roster_with_columns
from jeongsan.own_rules.part import A_COUNTER
from jeongsan.own_rules.triggers import Triggers
from jeongsan.own_rules.words import COUNTERS
from jeongsan.parts.belongings import Belongings
from jeongsan.parts.deadlines import TURN_MINUTES
from jeongsan.parts.hours import HOURS_END, HOURS_START
from jeongsan.parts.inventory import Inventory
from jeongsan.parts.occupancy import Occupancy
from jeongsan.parts.purse import FactionPurse, PersonalPurse
from jeongsan.parts.shop import Shop
from jeongsan.parts.zone_sales import ZONE_PRICE
from jeongsan.systems.custom import settings, switches, tables
from jeongsan.systems.custom import vocabulary as words
from jeongsan.systems.custom.battle_limits import BattleLimits
from jeongsan.systems.custom.battle_row import VALUE_HELP
from jeongsan.systems.custom.cautions import cautions
from jeongsan.systems.custom.checking import check
from jeongsan.systems.custom.combat import CustomCombat
from jeongsan.systems.custom.commands import CustomActions
from jeongsan.systems.custom.conditions import Bands, FighterConditions
from jeongsan.systems.custom.game import Custom
from jeongsan.systems.custom.own_rules import CustomRules
from jeongsan.systems.custom.rounds import CustomBattles
from jeongsan.systems.custom.stats import Stats
from jeongsan.systems.custom.world import BattleHours, Conquest, Sales, Travel, TurnLimit
from jeongsan.wording import Term, Text, spells

_SHAPING = (
    *(words.STATS, words.LOOKUPS, words.DERIVED, words.POOL, terms.DEFAULT_HP, words.DEFAULT_POOL),
    *(COUNTERS, words.POINTS_PER_TURN, words.HP_BANDS, *switches.KEYS),
)


def _tailor(typed: Mapping[str, str], filled: Collection[str]) -> System:
    def found(*keys: Term) -> dict[str, str]:
        return {key: text for key in keys for name, text in typed.items() if text and spells(name, key)}

    shaping = found(*_SHAPING)
    stats = Stats(shaping)
    roster = roster_with_columns(stats.columns(), typed)
    extra = {terms.MAP: tables.MAP, terms.ITEMS: owned_by_classes(tables.ITEMS, roster)}
    wanted = [*filled, *([terms.MAP] if words.CONQUEST in shaping else ())]
    return System(
        key=Term("custom", "커스텀"),
        title=Text("Your own rules", "우리 커뮤 규칙"),
        game=Custom,
        turn_name=Text("round {turn}", "{turn}턴"),
        parts=tuple(_parts(shaping, wanted)),
        verbs=tuple(
            verb._replace(takes=TARGET_AND_VALUE, value_help=VALUE_HELP) if verb.key == terms.BATTLE else verb
            for verb in tables.VERBS
        ),
        own_settings=(*settings.settings_for(stats), *switches.settings(terms.MAP in wanted)),
        steps=settings.STEPS,
        tables={terms.ROSTER: roster, terms.SKILLS: owned_by_classes(tables.SKILLS, roster)}
        | {key: columns for key, columns in extra.items() if key in wanted},
        faction_fields=tuple(Field(name, Number(), A_COUNTER) for name in stats.faction_counters),
        pools=tuple(pool for pool in stats.pools if settings.is_number(shaping.get(pool.default) or "0")),
        grid="hex" if spells(shaping.get(words.GRID, ""), words.HEX) else "square",
        skills_take_value=True,
        chains=words.POINTS_PER_TURN in shaping,
        repeats_in_battle=True,
        check=check,
        cautions=cautions,
        tailor=_tailor,
        every_part={words.PURSE: words.PERSONAL, words.CONQUEST: terms.BATTLE, ZONE_PRICE.key: "1"},
        open_tables=(terms.ROSTER, terms.MAP, terms.SKILLS, terms.ITEMS),
    )


def _parts(typed: Mapping[str, str], tables: Collection[str]) -> Iterator[type[Part]]:
    """Those of the engine that the settings and tabs switch on, and then those of every custom game."""
    money, has_map, conquest = words.PURSE in typed, terms.MAP in tables, words.CONQUEST in typed
    wanted: dict[type[Part], bool] = {
        FighterConditions: True,
        Bands: words.HP_BANDS in typed,
        FactionPurse if spells(typed.get(words.PURSE, ""), terms.FACTION) else PersonalPurse: money,
        Inventory: terms.ITEMS in tables,
        Belongings: terms.ITEMS in tables,
        BattleHours: HOURS_START.key in typed and HOURS_END.key in typed,
        TurnLimit: TURN_MINUTES.key in typed,
        Occupancy: has_map,
        Conquest: conquest,
        Sales: conquest and money and ZONE_PRICE.key in typed,
        Shop: money and terms.ITEMS in tables,
        Travel: has_map,
    }
    yield from (part for part, is_wanted in wanted.items() if is_wanted)
    yield from (CustomRules, Triggers, BattleLimits, CustomCombat, CustomBattles, CustomActions)
    if terms.REPLIES in tables:
        yield from replies.PARTS


SYSTEM = _tailor({}, ())

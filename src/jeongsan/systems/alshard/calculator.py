"""The runners' calculator: the labels and columns of the declared battle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from jeongsan import limits
from jeongsan.battle.combat import Action, Guard, Stage
from jeongsan.battle.followed import unfollowed_columns
from jeongsan.calculator import Calculator
from jeongsan.calculator.battle import Plan, add_battle
from jeongsan.calculator.battle.plan import Values
from jeongsan.calculator.quick import add_quick
from jeongsan.engine.play.refusal import Reason
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Choice, Field, Number
from jeongsan.systems.alshard import combat, refusals, tables, words
from jeongsan.systems.alshard.game import Alshard
from jeongsan.systems.alshard.notation import near_misses
from jeongsan.systems.alshard.powers import Power
from jeongsan.systems.alshard.quick import quick_tab
from jeongsan.wording import Term, Text, fold

_SLASH, _BLUNT = Text("slash", "참격"), Text("blunt", "타격")
_MORE_TYPES = (
    ("pierce", "관통"),
    ("fire", "화염"),
    ("ice", "냉기"),
    ("thunder", "번개"),
    ("light", "빛"),
    ("dark", "어둠"),
)
_TYPES = (_SLASH, _BLUNT, *(Text(*each) for each in _MORE_TYPES), Text("other", "기타"))
_EXAMPLES = (
    {"name": Text("Rin", "린"), "max_hp": 32, "initiative": 8, "hit": 7, "evade": 5, "resist": 3, "attack": 9}
    | {"body": 14, "damage_type": _SLASH, "armor": 2, "magic": 2},
    {"name": Text("Ogre", "오우거"), "max_hp": 45, "initiative": 6, "hit": 6, "evade": 3, "resist": 2, "attack": 12}
    | {"body": 0, "magic": 0, "damage_type": _BLUNT, "armor": 0, "type_1": _SLASH, "armor_1": 4},
)
_NEEDED = ("max_hp", "initiative", "hit", "evade", "attack", "body")
_COLUMNS = ("magic", "resist", "mp", "max_mp", "ammo", "npc")
_ACTIONS = (combat.SKILL_ATTACK, combat.HEAL, combat.REVIVE)  # those of skills that the tab follows
_TIMINGS = (words.MAJOR, words.MINOR, words.AUTO)
_FOLLOWED = (  # the columns of such a skill. Any range reaches, since the tab has everybody in one place
    *(terms.NAME, terms.OWNER, words.TIMING, terms.EFFECT, terms.AMOUNT, words.CHECK_KIND, words.DAMAGE_TYPE),
    *(words.RANGE, terms.COST, terms.USES),
)
_NO_TYPE = Term("-")
_COSTS = {terms.HP: "HP", words.MP: "MP", words.AMMO: words.AMMO.ko}
_NO_DIFFICULTY = Reason(
    "bad_value", "Type the difficulty as the target, like 12.", "대상 칸에는 난이도를 숫자로 적어 주세요."
)
_UNPAIRED = Text("Give each armour a type and a number.", "방어 속성과 방어 수정은 짝을 맞춰 적어 주세요.")
_TYPE_TWICE = Text("An armour type is here twice.", "같은 방어 속성이 두 번 적혀 있습니다.")
_HINT = Text(
    "Enter the fighters on the roster tab. An attack is three rows of dice: hit, defence, damage. A modifier goes in "
    "the action cell: attack +2. To change HP: adjust, a target, and -10 or +5 as the dice.",
    "명단 탭에 참가자를 적으세요. 공격은 명중, 방어, 피해 세 줄에 다이스만 적습니다. 수정치는 행동 칸에 "
    "'공격 +2'처럼 적고, HP를 고칠 때는 조정과 대상을 고르고 다이스 칸에 -10이나 +5.",
)
_LEFT_OUT = Text(
    "Everybody stands in one engagement, and so is in range. "
    "Movement, equipment, conditions, boosts, setup and blessings are left to the organisers.",
    "모두 한 인게이지에 있어 사거리가 닿는 것으로 봅니다. 이동, 장비, 상태 이상, 강화, 셋업, 가호는 총괄이 처리합니다.",
)
_RULINGS = {
    Text("order", "행동 순서"): Text(
        "Further ties follow the roster. Someone who falls and gets up keeps a turn not yet taken.",
        "그래도 같으면 명단 순서입니다. 쓰러졌다 일어나도 아직 하지 않은 차례는 남습니다.",
    ),
    Text("break", "브레이크"): Text(
        "It needs a body above 0, and must come before the next minor or major action.",
        "체력 기본 수치가 1 이상이어야 하고, 다음 마이너·메이저 액션 전에 선언합니다.",
    ),
    Text("healing", "회복"): Text("It needs no check, and ignores armour.", "판정이 없고 방어 수정을 빼지 않습니다."),
}


def _types(book: Calculator, powers: Sequence[Power]) -> Choice:
    """The damage types to choose from: the usual ones, and those in the campaign.

    An armour type that is only part of another, like 참 of 참격, is a typing slip. It is left out, so that it gets a ⚠.
    """
    roster = book.campaign.roster if book.with_roster else ()
    dealt = [*(each[words.DAMAGE_TYPE] for each in roster), *(each.damage_type for each in powers)]
    known = {fold(each): each for each in (*(each.say(book.language) for each in _TYPES), *filter(None, dealt))}
    worn = {fold(kind): kind for each in roster for kind, _ in each[words.ARMOR].by_type}
    known |= {key: kind for key, kind in worn.items() if key not in known and not near_misses(kind, known)}
    return Choice(_NO_TYPE, *map(Term, known.values()))


def _roster_row(game: Alshard, table_row: Values) -> Values:
    row = {**table_row, "armor": table_row[words.ARMOR].general}
    row |= {
        terms.MAX_HP: game.characters[row[terms.NAME]].max_hp,
        words.DAMAGE_TYPE: row[words.DAMAGE_TYPE] or _NO_TYPE,
    }
    for n, (kind, armor) in enumerate(table_row[words.ARMOR].by_type, 1):
        row |= {f"type_{n}": kind, f"armor_{n}": armor}
    return row


def _is_offered(power: Power) -> bool:
    """Whether it is of a kind that the skills tab takes. A row that asks for any other is refused."""
    return power.action in _ACTIONS and power.timing in _TIMINGS


def _unfollowed(book: Calculator) -> Iterator[Text]:
    """A sentence for each skill of the runners' that they could type in, but that does more than the tab would."""
    campaign = book.whole_campaign
    for row in (*campaign.skills, *campaign.items):
        if row[terms.NAME] not in book.secret and _is_offered(Power(row)):
            yield from unfollowed_columns(campaign, row, _FOLLOWED)


def _skill_rows(game: Alshard, power: Power) -> Iterator[Values]:
    """A skill's row. An item has one only if its carriers all have as many, since they share the column `uses`."""
    row = {**power.details, **{f"{pool}_cost": cost for pool, cost in power.cost.items()}}
    row[terms.EFFECT] = power.action.key
    carried = {name: each.items.count(power.name) for name, each in game.characters.items() if power.belongs_to(name)}
    if not power.is_item:
        yield row
    elif len(counts := set(carried.values()) - {0}) == 1:
        owners = tuple(name for name, count in carried.items() if count)
        yield row | {terms.OWNER: owners, terms.USES: min(*counts, power.uses or limits.NUMBER)}


def _for_the_tab(action: Action) -> Action:
    """The action, with the refusals that the engine makes in the game's own code."""
    if action is combat.CHECK:
        return replace(
            action, guards=[Guard("typed.has_target and not typed.has_number", _NO_DIFFICULTY, Stage.TARGET)]
        )
    return replace(action, guards=[Guard("not under_way", refusals.NOTHING_HIT)]) if action is combat.DAMAGE else action


def plan_for(book: Calculator) -> Plan:
    campaign = book.campaign
    game, roster = Alshard(campaign), {str(each.key): each for each in tables.ROSTER}
    powers, most_armours = list[Power](), 2
    if book.with_roster:
        powers = [
            each
            for each in (*game.skills.values(), *game.items.values())
            if isinstance(each, Power) and _is_offered(each)
        ]
        most_armours = max([most_armours, *(len(each[words.ARMOR].by_type) for each in campaign.roster)])
    kind = Field(words.DAMAGE_TYPE, _types(book, powers), Text("Decides which armour counts.", "데미지 속성."))
    slots = range(1, most_armours + 1)
    general = fields.given(words.ARMOR, "Against any type not listed.", "따로 적지 않은 모든 속성에.")
    roster[terms.MAX_HP] = roster[terms.MAX_HP]._replace(help=Text("Their full HP.", "HP의 최대치."))
    columns = [each._replace(required=True) for each in (*map(roster.__getitem__, _NEEDED), kind, general)]
    columns.append(roster[terms.HP])
    armor = "armor"
    for n in slots:
        columns.append(kind._replace(key=Term(f"type_{n}", f"방어_속성_{n}")))
        columns.append(fields.given(Term(f"armor_{n}", f"방어_수정_{n}"), "Against that type.", "그 속성에 대한 값."))
        armor = f"if(type_{n} and type_{n} = dealt, armor_{n}, {armor})"
    columns += [roster[key] for key in _COLUMNS]
    columns += [roster[key]._replace(default=str(book.settings[f"default_{key}"])) for key in ("critical", "fumble")]
    timing, check = (next(f for f in tables.SKILLS if f.key == key) for key in (words.TIMING, words.CHECK_KIND))
    actions = [_for_the_tab(each) for each in combat.COMBAT.actions if not each.skill or each in _ACTIONS]
    return Plan(
        combat=replace(combat.COMBAT, actions=actions),
        columns=columns,
        examples=_EXAMPLES,
        roster_row=partial(_roster_row, game),
        for_skills=(words.MAGIC, words.RESIST),
        roster_checks={f"armor_{n} and not type_{n}": _UNPAIRED for n in slots}
        | {f"type_{n} and type_{n} = type_{other}": _TYPE_TWICE for n, other in combinations(slots, 2)},
        skill_columns=[
            timing._replace(kind=Choice(*_TIMINGS)),
            check,
            kind,
            *(
                Field(Term(f"{pool}_cost", f"{ko}_소모"), Number(), Text("Its cost.", "소모량."))
                for pool, ko in _COSTS.items()
            ),
        ],
        skills=[row for power in powers for row in _skill_rows(game, power)],
        given={
            **dict.fromkeys(("modifier", "bonus"), "typed.modifier"),
            "difficulty": "typed.number",
            "has_difficulty": "typed.has_target",
            **dict.fromkeys(("forced", "skill.area", "skill.timing.blessing"), "0"),
            "stood": "in_battle",
            "critical_at": "critical",
            "fumble_at": "fumble",
            "armor_against": armor,
            "dealt": "if(uses_skill, skill.damage_type, actor.damage_type)",
        },
        statuses={terms.DOWN: "not (hp or broken)", words.BROKEN: "hp and broken", terms.DEAD: "broken and not hp"},
        modifiers=True,
        hint=_HINT,
        rows=240,  # 80 attacks, each with its answer and its damage
        fighters=10,
    )


def build(book: Calculator) -> None:
    add_quick(quick_tab(book))
    add_battle(book, plan_for, _unfollowed(book))
    book.left_out, book.rulings = _LEFT_OUT, _RULINGS

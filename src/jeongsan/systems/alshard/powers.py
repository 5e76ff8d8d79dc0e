"""Skills, blessings and items, which share their columns."""

from collections.abc import Iterator

from jeongsan.engine.play.skills import Item, Skill
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.kinds import Choice
from jeongsan.engine.schema.setup import Problem, Setup, TableRow
from jeongsan.systems.alshard import combat, tables, words
from jeongsan.systems.alshard.notation import ArmorAmount, Status, near_misses
from jeongsan.wording import Complaint, Term, Text

_STATS = Choice(*words.STATS)
_ACTIONS = {
    terms.DAMAGE: combat.SMITE,
    terms.HEAL: combat.HEAL,
    words.REVIVE: combat.REVIVE,
    words.BOOST: combat.USE_WITH_AMOUNT,
}

_NO_STAT = Text(
    "A boost needs the stat that it raises, with no number: that goes in amount. The stats are: {stats}.",
    "강화에는 올릴 능력치의 이름만 적고, 숫자는 수치 칸에 적어 주세요. 능력치: {stats}.",
    key="alshard.powers.no_stat",
)
_FIXED_AMOUNT = Text(
    "The amount of a weapon or armour can't have dice. Write a number.",
    "무기와 방어구의 수치에는 다이스를 쓸 수 없습니다. 숫자로 적어 주세요.",
    key="alshard.powers.fixed_amount",
)
_ONLY_BLESSINGS = Text(
    "Only a blessing can cancel another. Empty this cell, or make the timing 'blessing'.",
    "상쇄는 가호만 할 수 있습니다. 이 칸을 비우거나 타이밍을 '가호'로 바꿔 주세요.",
    key="alshard.powers.only_blessings",
)
_UNMET_ARMOR = Text(
    "No attack has the type '{type}', so this armour never counts. Did you mean '{meant}'?",
    "'{type}' 속성의 공격이 없어 이 방어 수정은 적용되지 않습니다. '{meant}' 속성인가요?",
    key="alshard.powers.unmet_armor",
)


class Power(Skill):
    effect: Term
    is_item = False

    def __init__(self, table_row: TableRow) -> None:
        super().__init__(table_row)
        self.timing: Term = table_row[words.TIMING]
        self.damage_type: str | None = table_row[words.DAMAGE_TYPE]
        self.cost: dict[Term, int] = table_row[terms.COST] or {}
        self.statuses: tuple[Status, ...] = table_row[words.STATUS] or ()
        self.recovery: Term = table_row[words.RECOVERY]
        self.opposes: tuple[str, ...] | None = table_row[words.OPPOSES]  # None is any
        harmful = self.amount.source != "0" or table_row[words.CHECK_KIND] or self.statuses
        self.effect = table_row[terms.EFFECT] or (terms.DAMAGE if harmful else words.NONE)
        self.is_blessing = self.timing == words.BLESSING and self.effect not in tables.EQUIPMENT
        self.is_attack = self.effect == terms.DAMAGE and not self.is_blessing
        self.range: int | None = table_row[words.RANGE]  # None is any
        self.action = combat.SKILL_ATTACK if self.is_attack else _ACTIONS.get(self.effect, combat.USE)
        self.costs = {f"skill.{pool}_cost": self.cost.get(pool, 0) for pool in (terms.HP, words.MP, words.AMMO)}

    @property
    def boosted(self) -> list[Term]:
        return [_STATS.read(status.name) for status in self.statuses]


class Gear(Power, Item):
    is_item = True


def check_powers(campaign: Setup) -> Iterator[Problem]:
    for table_row in (*campaign.skills, *campaign.items):
        power = Power(table_row)
        if isinstance(power.amount, ArmorAmount) and power.effect != words.WORN:
            yield table_row.problem(terms.AMOUNT, power.amount.complaint)
        if power.effect in tables.EQUIPMENT and power.amount.sides:
            yield table_row.problem(terms.AMOUNT, _FIXED_AMOUNT)
        if power.opposes != () and not power.is_blessing:
            yield table_row.problem(words.OPPOSES, _ONLY_BLESSINGS)
        if power.effect == words.BOOST:
            try:
                if not power.boosted or any(status.strength is not None for status in power.statuses):
                    yield table_row.problem(words.STATUS, _NO_STAT(stats=words.STATS))
            except Complaint as complaint:
                yield table_row.problem(words.STATUS, complaint.text)


def misspelt_armor(campaign: Setup) -> Iterator[Problem]:
    dealt = [each[words.DAMAGE_TYPE] for each in (*campaign.roster, *campaign.skills, *campaign.items)]
    worn = [(table_row, words.ARMOR, table_row[words.ARMOR]) for table_row in campaign.roster]
    for table_row in campaign.items:
        if isinstance(amount := table_row[terms.AMOUNT], ArmorAmount):
            worn.append((table_row, terms.AMOUNT, amount.armor))
    for table_row, column, armor in worn:
        for damage_type, _ in armor.by_type:
            if meant := near_misses(damage_type, filter(None, dealt)):
                yield table_row.problem(column, _UNMET_ARMOR(type=damage_type, meant=meant[0]))

"""The roster tab, and the fighters that it makes. A fighter's `place` is where they come in the order, from 1."""

from collections.abc import Sequence

from jeongsan.calculator.battle import wording
from jeongsan.calculator.battle.capacity import check_names
from jeongsan.calculator.battle.cells import CellGraph
from jeongsan.calculator.battle.expressions import EMPTY, all_of, entry, joined, key_of, literal, look_up, when
from jeongsan.calculator.battle.phone_table import PhoneTable
from jeongsan.calculator.battle.plan import Plan, Regrouping
from jeongsan.calculator.battle.scope import Scope
from jeongsan.calculator.book import Calculator
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Flag
from jeongsan.engine.schema.orders import Order
from jeongsan.engine.schema.schema import Pool
from jeongsan.engine.telling.plain import title_of
from jeongsan.formula.built_in import parsed
from jeongsan.formula.ratios import constant
from jeongsan.wording import Text, say

_SPARE_ROWS = 4
_FIGHTS = Field(wording.FIGHTS, Flag(), wording.FIGHTS_TIP)
_FACTION = fields.FACTION._replace(help=Text("Blank is a side of their own.", "비우면 따로 한 진영이 됩니다."))
# In the directory `names`, a member's number is their fighter's place + this × their role's number.
ROLES_APART = 100


class RosterTab:
    def __init__(self, graph: CellGraph, book: Calculator, plan: Plan, pools: Sequence[Pool], has_skills: str) -> None:
        self.book, self.plan, self.pools, self.once = book, plan, pools, graph.once
        self.roles = list(plan.combat.roles) or [""]
        self.table_rows = [plan.roster_row(each) for each in book.campaign.roster] if book.with_roster else []
        regrouping = [plan.regrouping.anew, plan.regrouping.alone] if plan.regrouping else []
        sides = [plan.group] if plan.group else [_FACTION]
        needed = [field for field in plan.columns if field.required]
        columns = list({f.key: f for f in (fields.NAME, *sides, *needed, _FACTION, *plan.columns)}.values())
        columns += regrouping
        columns.insert(2 if len(self.table_rows) > 2 else len(columns), _FIGHTS)  # which a whole cast needs first
        examples = () if book.with_roster else plan.examples
        hints = (wording.EXAMPLE_HINT if examples else wording.CAST_HINT, plan.roster_hint)
        hint = " ".join(each.say(book.language) for each in hints if each)
        rows = max(plan.fighters, len(self.table_rows) + _SPARE_ROWS)
        self.table = table = PhoneTable(graph, book.language, terms.ROSTER, columns, rows, hint, examples)
        self.places = graph.grid(1, plan.fighters)
        self._row = Scope(table.grid, {**book.settings, **{k: parsed(v) for k, v in plan.given.items()}}, table.value)
        table.check_unique(terms.NAME)
        for key in plan.for_skills:
            title = title_of(table.fields[key].key, book.language)
            table.check(all_of(has_skills, f'{table.text[key]}=""'), wording.NEEDED_FOR_SKILLS(title=title))
        for wrong, text in plan.roster_checks.items():
            table.check(self._row.test(wrong), text)
        self._fill_pools()
        self._group_members()
        self._rank()
        self._fill_places()
        self.problem = self._problem(table.close(self.table_rows))

    def _fill_pools(self) -> None:
        """Fills in a blank maximum with the default, and a blank pool with its maximum."""
        table, cell = self.table, self.table.grid.cell
        for current, maximum, default in self.pools:
            typed = table.numbers[current]
            most = cell(when(f'{table.text[maximum]}=""', f"MAX({typed},{self._row[default]})", table.numbers[maximum]))
            table.numbers |= {maximum: most, current: cell(when(f'{table.text[current]}=""', most, typed))}
            table.check(f"{typed}>{most}", wording.OVER_MAXIMUM(title=title_of(current, self.book.language)))

    def _group_members(self) -> None:
        """Groups the roster's rows into fighters. Each row's `_leader` is the first row of its fighter."""
        table, grid, group = self.table, self.table.grid, self.plan.group
        name, faction = table.text[terms.NAME], table.text[terms.FACTION]
        self._name = grid.cell(when(f'{table.text[group.key]}=""', name, table.text[group.key]) if group else name)
        self._group, self._alone = self._name, "0"
        self._group_by(key_of(self._name))
        if self.plan.regrouping:
            faction = self._regroup(self.plan.regrouping)
        role = "1"
        for number, takes in reversed(list(enumerate(self.plan.combat.roles.values(), 1))):
            role = when(self._row.test(takes), str(number), role)
        self._role = grid.cell(role)
        self._faction = self._any_given(faction, self._name)
        if group:
            groups = (table_row.get(group.key) or table_row[terms.NAME] for table_row in self.table_rows)
            check_names(terms.ROSTER, (say(each, self.book.language) for each in groups))
            rivals = f"SUMPRODUCT({self._same}*({grid.column(self._role)}={self._role}))"
            table.check(f"{rivals}>1", wording.ROLE_TAKEN(group=group.key))
            apart = f'AND({faction}<>"",{key_of(faction)}<>{key_of(self._faction)})'
            table.check(apart, wording.APART(group=group.key))

    def _group_by(self, key: str) -> None:
        grid = self.table.grid
        key = grid.cell(key)
        self._leader = grid.cell(look_up(self.table.directory(key), key))
        self._same = f"({grid.column(self._leader)}={self._leader})"

    def _any_given(self, text: str, otherwise: str) -> str:
        """A text from whichever member of the row's fighter has it filled in, or `otherwise` if none has."""
        grid = self.table.grid
        given = grid.cell(self._greatest(when(f'{text}=""', "0", grid.index)))
        return grid.cell(when(given, f"INDEX({grid.column(text)},{given})", otherwise))

    def _regroup(self, columns: Regrouping) -> str:
        """Applies the columns that regroup fighters. Returns each row's faction, kept from its usual group."""
        table, grid, bond = self.table, self.table.grid, columns.bond.key
        name, anew, typed = (table.text[key] for key in (terms.NAME, columns.anew.key, terms.FACTION))
        faction = grid.cell(when(f'{typed}=""', self._any_given(typed, EMPTY), typed))
        table.numbers[bond] = grid.cell(self._greatest(table.numbers[bond]))
        new_key = grid.cell(key_of(anew))
        parted = grid.cell(f"SUMPRODUCT({self._same}*({grid.column(new_key)}<>{new_key}))>0")
        table.check(f"AND({parted},{table.numbers[bond]}>0)", wording.PARTS_A_BOND(bond=bond))
        self._group = grid.cell(when(f'{anew}=""', when(parted, name, self._name), anew))
        self._alone = alone = table.numbers[columns.alone.key]
        table.check(f"AND({alone}>0,SUM({grid.column(alone)})<>2)", wording.JUST_TWO(title=columns.alone.key))
        self._name = grid.cell(when(alone, name, self._group))
        self._group_by(joined([key_of(self._name), when(alone, '"†"', EMPTY)]))  # apart from a group of that name
        return grid.cell(when(alone, name, faction))

    def _greatest(self, formula: str) -> str:
        """The greatest value of a formula among the members of the row's fighter. It mustn't be negative."""
        return f"SUMPRODUCT(MAX({self._same}*{self.table.grid.column(formula)}))" if self.plan.group else formula

    def _rank(self) -> None:
        """Decides which fighters take part, and gives each their place in the order."""
        table, grid = self.table, self.table.grid
        marked = table.numbers[wording.FIGHTS]
        left_out = grid.cell(f'IF(AND({table.text[wording.FIGHTS]}<>"",{marked}=0),1,0)')
        anyone_marked = self.once.cell(f"MAX({grid.column(marked)})>0")
        chosen = when(anyone_marked, f"{self._greatest(marked)}>0", f"{self._greatest(left_out)}=0")
        if self.plan.regrouping:
            chosen = when(self.once.cell(f"MAX({grid.column(self._alone)})>0"), f"{self._alone}>0", chosen)
        priority = self._greatest(f"({self._row.number(self.plan.combat.turns.priority)}+1E10)")
        weight = grid.cell(f"IF(AND({self._leader}={grid.index},{chosen}),{priority}*1E4-{grid.index},0)")
        self._place = grid.cell(when(weight, f"SUMPRODUCT(({grid.column(weight)}>={weight})*1)"))
        self.count = self.once.cell(f"MAX({grid.column(self._place)})")
        self.everyone = self.once.cell(f"2^MIN({self.count},{self.plan.fighters})-1")

    def _fill_places(self) -> None:
        """Fills in the grid `places`, which has a row for each fighter in the order of turns."""
        rows, places = self.table.grid, self.places
        numbers = rows.column(rows.index)
        leader = places.cell(f"SUMPRODUCT(({rows.column(self._place)}={places.index})*{numbers})")
        theirs = f"({rows.column(self._leader)}={leader})"
        self._rows = {"": leader} | {
            role: places.cell(f"SUMPRODUCT(MAX({theirs}*({rows.column(self._role)}={number})*{numbers}))")
            for number, role in enumerate(self.plan.combat.roles, 1)
        }
        side = places.cell(key_of(self._fetched(self._faction, "", EMPTY)))
        self.bit = places.cell(when(leader, f"2^({places.index}-1)"))
        # Everyone of the same faction, the fighter too.
        self.allies = places.cell(f"SUMPRODUCT(({places.column(side)}={side})*{places.column(self.bit)})")
        self._side_size = places.cell(f"SUMPRODUCT(({places.column(side)}={side})*({places.column(self.bit)}>0))")
        named = [("", 0), *((role, number) for number, role in enumerate(self.plan.combat.roles, 1))]
        keys = [(self.key(role), f"{places.index}+{ROLES_APART * number}") for role, number in named]
        entries = [places.cell(when(f'{key}=""', EMPTY, entry(key, number))) for key, number in keys]
        self.names = self.once.cell(joined(places.at(each, n) for each in entries for n in self.each_place))

    @property
    def each_place(self) -> range:
        return range(1, self.plan.fighters + 1)

    def _problem(self, in_a_row: str) -> str:
        """The sentence that says why there can be no battle, or an empty text."""
        language, first_side = self.book.language, self.at(self.allies, "1")
        problem = EMPTY
        if self.plan.combat.turns.order == Order.SIDES:
            sides = self.places.column(self.allies)
            third = f"SUMPRODUCT(({sides}>0)*({sides}<>{first_side})*({sides}<>{self.everyone}-{first_side}))>0"
            problem = when(third, literal(wording.TWO_FACTIONS.say(language)), problem)
        problem = when(f"{first_side}={self.everyone}", literal(wording.ONE_FACTION.say(language)), problem)
        if most := self.plan.per_side:
            crowded = f"MAX({self.places.column(self._side_size)})>{most}"
            problem = when(crowded, literal(wording.TOO_MANY_A_SIDE(most=most).say(language)), problem)
        too_many = literal(wording.TOO_MANY(most=self.plan.fighters).say(language))
        problem = when(f"{self.count}>{self.plan.fighters}", too_many, problem)
        return self.once.cell(when(f'{in_a_row}=""', problem, in_a_row))

    # Each of these is a cell of `places`, which `at` reads for one fighter.

    def _fetched(self, formula: str, role: str, absent: str = "0") -> str:
        row = self._rows[role]
        return self.places.cell(when(row, f"INDEX({self.table.grid.column(formula)},{row})", absent))

    @property
    def faction(self) -> str:
        return self._fetched(self._faction, "", EMPTY)

    @property
    def group_key(self) -> str:
        """The key of the fighter's name or, if they fight apart from their group, of the group's name."""
        return self.places.cell(key_of(self._fetched(self._group, "", EMPTY)))

    def row(self, role: str) -> str:
        """A member's row of the roster, or 0 if the fighter has none."""
        return self._rows[role]

    def name(self, role: str = "") -> str:
        return self._fetched(self.table.text[terms.NAME] if role else self._name, role, EMPTY)

    def key(self, role: str = "") -> str:
        return self.places.cell(key_of(self.name(role)))

    def column(self, name: str, role: str) -> str | None:
        if name in self.plan.per_fighter:
            return self.places.fetched(self._row[name], lambda whole: self._fetched(whole, role))
        value = self.table.value(name, lambda held: self._fetched(held, role))
        return value and self.places.cell(value)

    def at(self, cell: str, place: str) -> str:
        """A cell of `places`, for the fighter at a place."""
        if constant(cell) is not None or place == self.places.index:
            return cell
        known = constant(place)
        return f"INDEX({self.places.column(cell)},{place})" if known is None else self.places.at(cell, known)

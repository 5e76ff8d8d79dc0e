"""The ids of the rows played so far. Seeded dice depend on a row's id, so a row that rolls needs one of its own."""

from jeongsan.engine.play import dice
from jeongsan.engine.play.journal import State
from jeongsan.engine.schema.setup import Row


class RowIds(State):
    def __init__(self) -> None:
        self.taken = {"": True}  # a dict, because the journal copies a whole set to note one addition
        self.last = "0"
        self._offered: dict[str, int] = {}  # how many free ids have been built on each id

    def add(self, row: Row) -> None:
        self.taken[row.id], self.last = True, row.id or self.last

    def check_free(self, row: Row) -> None:
        """Refuse a row whose id is blank or taken, and offer a free one."""
        if row.id in self.taken:
            raise dice.BAD_ID(free=self._free_id(row.id or self.last))

    def _free_id(self, near: str) -> str:
        """An id such as `12b`. The next whole number won't do, since it is usually prefilled in the row below."""
        while True:
            self._offered[near] = count = self._offered.get(near, 0) + 1
            if (free := f"{near}b{count if count > 1 else ''}") not in self.taken:
                return free

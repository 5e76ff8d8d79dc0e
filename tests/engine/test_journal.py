"""Every way of changing game state is undone, order included."""

from collections import Counter

import pytest

from jeongsan.engine.play.journal import State, Transaction

CHANGES = """
s.number = 2
s.new = [1]
s.items.append([4]); s.items[-1].append(5)
s.items.extend([4, 5])
s.items += [4]
s.items *= 2
s.items.insert(1, 9)
s.items[0] = 9
s.items[1:] = []
del s.items[0]
s.items.pop()
s.items.remove(1)
s.items.clear()
s.items.sort()
s.items.reverse()
s.by["c"] = 1
s.by["a"].append(2)
s.by.setdefault("c", []).append(1)
s.by.update(a=0, c=1)
s.by |= {"c": 1}
del s.by["a"]
s.by.pop("a"); s.by["a"] = 1
s.by.popitem()
s.by.clear()
s.counts["x"] += 1
s.counts["y"] += 1
s.names.add("q")
s.names -= {"p"}
s.names.discard("p")
""".strip().splitlines()


def state():
    s = State()
    s.number, s.items, s.by, s.counts, s.names = 1, [3, 1, 2], {"a": [1], "b": 2}, Counter(x=1), {"p"}
    return s


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_undone_by_an_exception_and_kept_without_one(change):
    s = state()
    before = repr(vars(s))
    with pytest.raises(ZeroDivisionError), Transaction():
        exec(f"{change}; 1 / 0")
    assert repr(vars(s)) == before
    with Transaction():
        exec(change)
    assert repr(vars(s)) != before


def test_an_inner_transaction_is_undone_alone_or_with_the_outer():
    s = state()
    with Transaction() as outer:
        s.number = 2
        with Transaction() as inner:
            s.number = 3
            inner.undo()
        assert s.number == 2
        with Transaction():
            s.items.append(4)
        outer.undo()
    assert (s.number, s.items) == (1, [3, 1, 2])

"""Inserting and deleting rows and columns, by a person or by the API."""

from . import conditions, references

ROWS, COLUMNS = "ROWS", "COLUMNS"


def length(tab, axis):
    return tab.grid.bottom if axis == ROWS else tab.grid.right


def insert(book, tab, axis, index, model, count=1):
    """Adds `count` at `index`, with the formats and validation of the one at `model` but none of its values."""
    _move(book, tab, axis, index, count)
    inherit(book, tab, axis, model + count * (model >= index), range(index, index + count))


def delete(book, tab, axis, index, count=1):
    _move(book, tab, axis, index, -count)


def inherit(book, tab, axis, model, indexes):
    along = axis == COLUMNS
    for position, cell in [each for each in tab.cells.items() if each[0][along] == model]:
        kept = {key: cell[key] for key in ("userEnteredFormat", "dataValidation") if key in cell}
        kept = conditions.unticked(kept) if book.unknowns.inherited_checkboxes_fill else kept
        for index in indexes:
            tab.put((position[0], index) if along else (index, position[1]), kept)
    if (axis, model) in tab.dimensions:
        tab.dimensions |= {(axis, index): tab.dimensions[axis, model] for index in indexes}


def _move(book, tab, axis, index, step):
    if not 0 <= index <= length(tab, axis) + min(step, 0):
        raise IndexError(f"{tab.title} has no {axis[:-1].lower()} {index + 1}")
    gone, along, size = range(index, index - step), axis == COLUMNS, length(tab, axis)

    def moved(place):
        return place + step * (place >= index)

    def survives(span, name="Column" if along else "Row"):
        keys = f"start{name}Index", f"end{name}Index"
        edges = references.moved_span(span.get(keys[0], 0), span.get(keys[1], size), index, step)
        span.update({key: edge for key, edge in zip(keys, edges, strict=True) if key in span})
        return edges[0] < edges[1]

    def follows(metadata):
        span = metadata["location"].get("dimensionRange", {})
        return span.get("dimension") != axis or survives(span, "")

    tab.cells = {
        (r, moved(c)) if along else (moved(r), c): cell
        for (r, c), cell in tab.cells.items()
        if (r, c)[along] not in gone
    }
    tab.dimensions = {
        (each, moved(i) if each == axis else i): value
        for (each, i), value in tab.dimensions.items()
        if each != axis or i not in gone
    }
    tab.merges = list(filter(survives, tab.merges))
    tab.metadata = list(filter(follows, tab.metadata))
    tab.protected = [item for item in tab.protected if survives(item["range"])]
    for rule in tab.conditional_formats:
        rule["ranges"] = list(filter(survives, rule["ranges"]))
    tab.conditional_formats = [rule for rule in tab.conditional_formats if rule["ranges"]]
    tab.resize(**{axis.lower(): step})
    (references.columns_moved if along else references.rows_moved)(book, tab, index, step)

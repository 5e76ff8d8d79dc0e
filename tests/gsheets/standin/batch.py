"""The writes: spreadsheets:batchUpdate and values:append."""

from . import a1, appending, conditions, dimensions, display, masks, metadata, reading, references
from .errors import ApiError, need
from .model import Box

HANDLERS = {}
WRITABLE = {"userEnteredValue", "userEnteredFormat", "note", "dataValidation", "textFormatRuns"}


def handles(kind):
    return lambda method: HANDLERS.setdefault(kind, method)


class Batch:
    """Works on a copy of the book, so that a refused request leaves the original as it was."""

    def __init__(self, book, user):
        self.book = book.copy()
        self.user = user
        self.touched = set()

    def run(self, body):
        if not body.get("requests"):
            raise ApiError("Must specify at least one request.")
        replies = []
        for index, request in enumerate(body["requests"]):
            if not request:
                raise ApiError(f"Invalid requests[{index}]: No request set.")
            ((kind, arguments),) = request.items()
            if kind not in HANDLERS:
                raise NotImplementedError(f"the {kind} request")
            self.book.results = None
            try:
                reply = HANDLERS[kind](self, arguments)
            except ApiError as error:
                raise ApiError(f"Invalid requests[{index}].{kind}: {error}") from None
            replies.append({kind: reading.without_defaults(reply)} if reply else {})
        self.book.results = None
        reply = {"spreadsheetId": self.book.id, "replies": replies}
        if body.get("includeSpreadsheetInResponse"):
            query = {"includeGridData": str(body.get("responseIncludeGridData")).lower()}
            reply["updatedSpreadsheet"] = reading.spreadsheet(self.book, query, self.user)
        return reply

    def append_values(self, address, query, body):
        is_raw, rows = need(query, "valueInputOption") == "RAW", body.get("values", [])
        if not rows or body.get("majorDimension") == "COLUMNS" or query.get("includeValuesInResponse") == "true":
            raise NotImplementedError("values.append of nothing, by column, or with its values in the reply")
        tab, searched = a1.parse(self.book, address)
        table = appending.table(self.book, tab, searched)
        top, left = (table.bottom, table.left) if table else (searched.top, searched.left)
        box = Box(top, left, top + len(rows), left + max(map(len, rows)))
        if query.get("insertDataOption") == "INSERT_ROWS":
            for row in range(box.top, box.bottom):
                dimensions.insert(self.book, tab, dimensions.ROWS, row, max(row - 1, 0))
        self._grow(tab, box)
        self._area(tab.range(box))
        given = {(top + r, left + c): v for r, row in enumerate(rows) for c, v in enumerate(row) if v is not None}
        for position, value in given.items():
            typed = f"'{value}" if is_raw and isinstance(value, str) and value else value
            tab.put(position, display.typed(tab.cells.get(position, {}), typed))
        self.book.results = None
        counts = {"updatedRows": len(rows), "updatedColumns": box.right - left, "updatedCells": len(given)}
        updates = {"spreadsheetId": self.book.id, "updatedRange": a1.name(tab, box), **counts}
        found = {"tableRange": a1.name(tab, table)} if table else {}
        return {"spreadsheetId": self.book.id, **found, "updates": updates}

    def _grow(self, tab, box):
        for axis, size in ((dimensions.ROWS, box.bottom), (dimensions.COLUMNS, box.right)):
            if (lacking := size - dimensions.length(tab, axis)) > 0:
                self.append_dimension({"sheetId": tab.id, "dimension": axis, "length": lacking})

    def _tab(self, holder, box=None):
        """The tab about to be changed. As at Google, a forgotten sheetId means tab 0."""
        tab = self.book.by_id(holder.get("sheetId", 0))
        box = box or tab.grid
        for item in tab.protected:
            exempt = any(tab.box(hole).covers(box) for hole in item.get("unprotectedRanges", []))
            if tab.box(item["range"]).overlaps(box) and not exempt and not self.book.can_edit(item, self.user):
                raise ApiError("You are trying to edit a protected cell or object. Please contact the owner.")
        self.touched.add(tab.id)
        return tab

    def _area(self, grid_range):
        tab = self.book.by_id(grid_range.get("sheetId", 0))
        box = tab.box(grid_range)
        if min(box) < 0:
            raise ApiError("GridRange indexes must be >= 0.")
        if not tab.grid.covers(box) or box.top >= tab.grid.bottom or box.left >= tab.grid.right:
            raise a1.beyond_grid(tab, box)
        if box.bottom < box.top or box.right < box.left:
            raise ApiError("The end of a range cannot be before its start.")
        return self._tab(grid_range, box), box

    def _span(self, span):
        axis = "Row" if need(span, "dimension") == "ROWS" else "Column"
        edges = {f"{edge}{axis}Index": span[f"{edge}Index"] for edge in ("start", "end") if f"{edge}Index" in span}
        tab, box = self._area({"sheetId": span.get("sheetId", 0), **edges})
        return tab, range(box.top, box.bottom) if axis == "Row" else range(box.left, box.right)

    def _write(self, tab, position, new, mask):
        if "errorValue" in new.get("userEnteredValue", {}):
            raise ApiError("errorValue is read-only.")
        if number_format := display.number_format(new):
            need(number_format, "type")
        if (formula := new.get("userEnteredValue", {}).get("formulaValue")) is not None:
            if not formula.startswith("="):
                raise ApiError("A formula must begin with =.")
            if self.book.unknowns.missing_tabs_stay_missing:
                new = new | {"userEnteredValue": {"formulaValue": references.without_missing_tabs(self.book, formula)}}
        cell = masks.update(tab.cells.get(position, {}), new, mask)
        cell = {key: value for key, value in cell.items() if key in WRITABLE and value}
        if "dataValidation" in new and "userEnteredValue" not in new:
            cell = conditions.unticked(cell, self.book.unknowns.checkboxes_overwrite)
        tab.put(position, cell)

    def _before_writing(self, tab, box, mask):
        if not self.book.unknowns.formatting_clears_rules or (mask and mask.get("userEnteredFormat", {}) is not None):
            return
        tab.merges = [merge for merge in tab.merges if not box.covers(tab.box(merge))]
        for rule in tab.conditional_formats:
            rule["ranges"] = [tab.range(part) for each in rule["ranges"] for part in tab.box(each).without(box)]
        tab.conditional_formats = [rule for rule in tab.conditional_formats if rule["ranges"]]

    @handles("addSheet")
    def add_sheet(self, request):
        tab = self.book.add_tab(request.get("properties", {}))
        self.touched.add(tab.id)
        return {"properties": reading.sheet_properties(self.book, tab)}

    @handles("deleteSheet")
    def delete_sheet(self, request):
        tab = self._tab(request)
        references.tab_deleted(self.book, tab)
        self.book.tabs.remove(tab)
        if all(other.properties.get("hidden") for other in self.book.tabs):
            raise ApiError("You can't remove all the visible sheets in a document.")

    @handles("updateSheetProperties")
    def update_sheet_properties(self, request):
        mask = masks.parse(request.get("fields"), "SheetProperties")
        new = need(request, "properties")
        tab = self._tab(new)
        properties = masks.update(tab.properties, new, mask) | {"sheetId": tab.id, "sheetType": "GRID"}
        if properties.get("title", "") != tab.title:
            references.tab_renamed(self.book, tab, properties.get("title", ""))
        if mask is None or "index" in mask:
            # The index counts tabs as they stood before the move.
            index = properties.pop("index", len(self.book.tabs))
            index -= index > self.book.tabs.index(tab)
            self.book.tabs.remove(tab)
            self.book.tabs.insert(index, tab)
        tab.properties = properties
        grid = tab.grid
        tab.cells = {(r, c): cell for (r, c), cell in tab.cells.items() if r < grid.bottom and c < grid.right}
        tab.merges = [merge for merge in tab.merges if grid.covers(tab.box(merge))]
        self.book.check()

    @handles("updateSpreadsheetProperties")
    def update_spreadsheet_properties(self, request):
        mask = masks.parse(request.get("fields"), "SpreadsheetProperties")
        self.book.properties = masks.update(self.book.properties, need(request, "properties"), mask)

    @handles("updateCells")
    def update_cells(self, request):
        mask = masks.parse(request.get("fields"), "CellData")
        rows = [row.get("values", []) for row in request.get("rows", [])]
        height, width = len(rows), max(map(len, rows), default=0)
        if "range" in request:
            tab, box = self._area(request["range"])
            if height > box.bottom - box.top or width > box.right - box.left:
                raise ApiError("Attempting to write beyond the last requested row or column.")
        else:
            start = need(request, "start")
            top, left = start.get("rowIndex", 0), start.get("columnIndex", 0)
            tab = self.book.by_id(start.get("sheetId", 0))
            tab, box = self._area(tab.range(Box(top, left, top + height, left + width)))
        given = {(box.top + r, box.left + c): cell for r, row in enumerate(rows) for c, cell in enumerate(row)}
        if "range" in request:
            given = {position: {} for position in box.positions() if position in tab.cells} | given
        self._before_writing(tab, box, mask)
        for position, cell in given.items():
            self._write(tab, position, cell, mask)

    @handles("appendCells")
    def append_cells(self, request):
        tab, rows = self.book.by_id(request.get("sheetId", 0)), need(request, "rows")
        top = max((row + 1 for row, _ in appending.occupied(self.book, tab)), default=0)
        self._grow(tab, Box(top, 0, top + len(rows), 1))  # only rows are promised
        self.update_cells(
            {"start": {"sheetId": tab.id, "rowIndex": top}, "rows": rows, "fields": request.get("fields")}
        )

    @handles("repeatCell")
    def repeat_cell(self, request):
        mask = masks.parse(request.get("fields"), "CellData")
        tab, box = self._area(need(request, "range"))
        cell = request.get("cell", {})
        formula = cell.get("userEnteredValue", {}).get("formulaValue")
        self._before_writing(tab, box, mask)
        for row, column in box.positions():
            if formula:
                moved = references.filled(formula, row - box.top, column - box.left)
                cell = cell | {"userEnteredValue": {"formulaValue": moved}}
            self._write(tab, (row, column), cell, mask)

    @handles("setDataValidation")
    def set_data_validation(self, request):
        tab, box = self._area(need(request, "range"))
        rule = request.get("rule", {})
        if rule:
            conditions.check(self.book, tab, need(rule, "condition"), is_validation=True)
        for position in box.positions():
            self._write(tab, position, {"dataValidation": rule}, {"dataValidation": None})

    @handles("appendDimension")
    def append_dimension(self, request):
        if request.get("length", 0) < 1:
            raise ApiError("length must be positive.")
        tab, axis = self._tab(request), need(request, "dimension")
        end = dimensions.length(tab, axis)
        tab.resize(**{axis.lower(): request["length"]})
        self.book.check()
        if self.book.unknowns.appending_inherits:
            dimensions.inherit(self.book, tab, axis, end - 1, range(end, end + request["length"]))

    @handles("insertDimension")
    def insert_dimension(self, request):
        span, from_before = need(request, "range"), request.get("inheritFromBefore", False)
        tab, axis = self._tab(span), need(span, "dimension")
        if not 0 <= span.get("startIndex", -1) < span.get("endIndex", -1):
            raise ApiError("Both the start and end indexes must be bounded, and in order.")
        model = span["startIndex"] - from_before
        if not 0 <= model < dimensions.length(tab, axis):
            raise ApiError(f"There is nothing to inherit from {'before' if from_before else 'after'} range.startIndex.")
        dimensions.insert(self.book, tab, axis, span["startIndex"], model, span["endIndex"] - span["startIndex"])
        self.book.check()

    @handles("deleteDimension")
    def delete_dimension(self, request):
        tab, indexes = self._span(need(request, "range"))
        if indexes:
            dimensions.delete(self.book, tab, request["range"]["dimension"], indexes[0], len(indexes))
        self.book.check()

    @handles("updateDimensionProperties")
    def update_dimension_properties(self, request):
        mask = masks.parse(request.get("fields"), "DimensionProperties")
        tab, indexes = self._span(need(request, "range"))
        for index in indexes:
            key = request["range"]["dimension"], index
            tab.dimensions[key] = masks.update(tab.dimensions.get(key, {}), need(request, "properties"), mask)

    @handles("addDimensionGroup")
    def add_dimension_group(self, request):
        span = need(request, "range")
        tab, indexes = self._span(span)
        for group in tab.groups:
            other = group["range"]
            is_near = other["startIndex"] <= indexes[-1] + 1 and indexes[0] <= other["endIndex"]
            if other["dimension"] == span["dimension"] and is_near:
                raise NotImplementedError("a group that overlaps or touches another, which Google would nest or join")
        tab.groups = [*tab.groups, {"range": span, "depth": 1}]

    @handles("updateDimensionGroup")
    def update_dimension_group(self, request):
        """The range and the depth say which group is meant. Collapsing it hides its rows or columns."""
        given = need(request, "dimensionGroup")
        tab, indexes = self._span(need(given, "range"))
        meant = [each for each in tab.groups if (each["range"], each["depth"]) == (given["range"], given.get("depth"))]
        if not meant or request.get("fields") != "collapsed":
            raise ApiError("There is no such group, or no such field.")
        collapsed = given.get("collapsed", False)
        tab.groups = [each | {"collapsed": collapsed} if each in meant else each for each in tab.groups]
        for key in ((given["range"]["dimension"], index) for index in indexes):
            tab.dimensions[key] = tab.dimensions.get(key, {}) | {"hiddenByUser": collapsed}

    @staticmethod
    def _unmerge(tab, box):
        if any(box.overlaps(merge) and not box.covers(merge) for merge in map(tab.box, tab.merges)):
            raise ApiError("You must select all cells in a merged range to merge or unmerge them.")
        tab.merges = [merge for merge in tab.merges if not box.covers(tab.box(merge))]

    @handles("unmergeCells")
    def unmerge_cells(self, request):
        self._unmerge(*self._area(need(request, "range")))

    @handles("mergeCells")
    def merge_cells(self, request):
        tab, box = self._area(need(request, "range"))
        self._unmerge(tab, box)
        parts = {
            "MERGE_ALL": [box],
            "MERGE_ROWS": [box._replace(top=row, bottom=row + 1) for row in range(box.top, box.bottom)],
            "MERGE_COLUMNS": [box._replace(left=column, right=column + 1) for column in range(box.left, box.right)],
        }[request.get("mergeType", "MERGE_ALL")]
        for part in parts:
            if part.straddles(*tab.frozen):
                raise ApiError("You can't merge frozen and non-frozen rows or columns.")
            covered = list(part.positions())[1:]
            for position in covered:
                self._write(tab, position, {}, {"userEnteredValue": None})
            if covered:
                tab.merges.append(tab.range(part))

    @handles("addConditionalFormatRule")
    def add_conditional_format_rule(self, request):
        rule = need(request, "rule")
        tabs = [self._area(grid_range)[0] for grid_range in need(rule, "ranges")]
        if len({tab.id for tab in tabs}) > 1:
            raise ApiError("All ranges must be on the same grid.")
        if "gradientRule" not in rule:
            conditions.check(self.book, tabs[0], need(need(rule, "booleanRule"), "condition"), is_validation=False)
            if rule["booleanRule"].get("format", {}).keys() - {"textFormat", "backgroundColor", "backgroundColorStyle"}:
                raise ApiError("A conditional format supports only bold, italic, strikethrough and colors.")
        if request.get("index", 0) > len(tabs[0].conditional_formats) and self.book.unknowns.overshooting_is_refused:
            raise ApiError("The index is past the last conditional format.")
        tabs[0].conditional_formats.insert(request.get("index", 0), rule)

    @handles("deleteConditionalFormatRule")
    def delete_conditional_format_rule(self, request):
        rules, index = self._tab(request).conditional_formats, request.get("index", 0)
        if not 0 <= index < len(rules):
            raise ApiError(f"No conditional format on sheet: {request.get('sheetId', 0)} at index: {index}")
        return {"rule": rules.pop(index)}

    @handles("addProtectedRange")
    def add_protected_range(self, request):
        item = {"protectedRangeId": self.book.new_id()} | need(request, "protectedRange")
        item.pop("requestingUserCanEdit", None)
        tab, _ = self._area(need(item, "range"))
        everywhere = [other for each in self.book.tabs for other in each.protected]
        if any(other["protectedRangeId"] == item["protectedRangeId"] for other in everywhere):
            raise ApiError(f"A protected range with the id {item['protectedRangeId']} already exists.")
        if item["range"].keys() <= {"sheetId"} and any(p["range"].keys() <= {"sheetId"} for p in tab.protected):
            raise ApiError(f'Sheet "{tab.title}" already has sheet protection.')
        if item.get("warningOnly") and item.get("editors"):
            raise ApiError("ProtectedRange is warningOnly. Editors cannot be set on it.")
        users = {self.book.owner, *item.get("editors", {}).get("users", self.book.editors)}
        if self.user not in users:
            raise ApiError("You can't remove yourself as an editor.")
        item["editors"] = {"users": sorted(users)}
        tab.protected.append(item)
        reply = reading.protection(self.book, item, self.user)
        return {"protectedRange": reply | ({"editors": {}} if item.get("warningOnly") else {})}

    @handles("createDeveloperMetadata")
    def create_developer_metadata(self, request):
        item = need(request, "developerMetadata")
        location = need(item, "location")
        if "dimensionRange" in location:
            holder, _ = self._span(location["dimensionRange"])
        else:
            holder = self._tab(location) if "sheetId" in location else need(location, "spreadsheet") and self.book
        return {"developerMetadata": metadata.add(self.book, holder, item)}

    @handles("deleteDeveloperMetadata")
    def delete_developer_metadata(self, request):
        found = metadata.matching(self.book, need(request, "dataFilter"))
        for holder, item in found:
            (holder if holder is self.book else self._tab({"sheetId": holder.id})).metadata.remove(item)
        return {"deletedDeveloperMetadata": [item for _, item in found]}

"""The separate spreadsheets that runners may see: one for everyone, and one for each faction."""

from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets import health
from jeongsan.gsheets.connection import Spreadsheet
from jeongsan.gsheets.own_tabs import OwnTabs, Snapshot
from jeongsan.sheet import Sheet
from jeongsan.tables.tabs import PRODUCT_MARK, marked, table_named
from jeongsan.wording import Complaint, Text, fold
from jeongsan.workbook.results import published_sheets

_A_CAMPAIGN = Text(
    "{url} holds a campaign, so runners mustn't see it. Give a new, empty spreadsheet.",
    "{url} 시트에는 커뮤의 표가 들어 있어 러너에게 보여 줄 수 없습니다. 비어 있는 새 스프레드시트를 지정해 주세요.",
)
_ANOTHER_AUDIENCE = Text(
    "{url} has a tab, '{tab}', that was made for other readers. Give a new, empty spreadsheet: even a deleted tab "
    "stays in the version history.",
    "{url} 시트의 '{tab}' 탭은 다른 사람들에게 보여 주려고 만든 것입니다. 탭을 지워도 버전 기록에 남으니, 비어 있는 새 "
    "스프레드시트를 지정해 주세요.",
)


class RunnersSpreadsheet:
    """A spreadsheet for everyone, or for one faction. It never shows a problem, which could name a secret."""

    def __init__(self, spreadsheet: Spreadsheet, faction: str | None = None) -> None:
        self._spreadsheet, self._faction, self._now = spreadsheet, faction, spreadsheet.google.clock.now
        self.key, self.url = spreadsheet.key, spreadsheet.url
        self.visited = float("-inf")
        self._shown: object = None

    def is_behind(self, result: Result) -> bool:
        return self._now() - self.visited >= health.HEARTBEAT or _content(self._sheets(result)) != self._shown

    def update(self, result: Result) -> bool:
        """Write what these readers may know. False if one batch couldn't hold it all."""
        sheets, self._shown = self._sheets(result), None
        # The tabs' ids come from the faction's name, so use the roster's spelling, however it was typed.
        faction = self._faction and result.game.faction_names.find(self._faction).name
        tabs = OwnTabs(self._spreadsheet, f"faction {fold(faction)}" if faction else "everyone")
        self.visited = self._now()  # set first, so that after a failure the other spreadsheets get their turn
        seen = tabs.look()
        self._check(seen)
        draft = tabs.draft(seen)
        for index, sheet in enumerate(sheets):
            draft.show(sheet, index=index)
        health.show_health(draft, seen, self._now(), result.language)
        draft.drop_the_rest()
        tabs.write(seen, draft.finish())
        self.visited = self._now()
        self._shown = _content(sheets) if draft.complete else None
        return draft.complete

    def _sheets(self, result: Result) -> list[Sheet]:
        sheets = published_sheets(result, self._faction)
        for sheet in sheets:
            sheet.name = marked(sheet.name)
        return sheets

    def _check(self, seen: Snapshot) -> None:
        """Refuse a spreadsheet that holds a campaign, or tabs that were made for other readers."""
        for tab in seen.outline.tabs:
            if table_named(tab.title) == terms.SETTINGS:
                raise Complaint(_A_CAMPAIGN(url=self.url))
        for tab in seen.outline.tabs:
            if tab.title.startswith(PRODUCT_MARK) and tab.title not in seen.own:
                raise Complaint(_ANOTHER_AUDIENCE(url=self.url, tab=tab.title))


def _content(sheets: list[Sheet]) -> object:
    return [(sheet.name, sheet.cells) for sheet in sheets]

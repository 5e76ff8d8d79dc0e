"""A whole calculator: a system's own tabs, and a tab that lists the rules which they were made from."""

from collections.abc import Mapping
from typing import Any

from jeongsan.calculator.discretion import for_runners, hidden_names, with_staff_marked
from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.settings import Settings
from jeongsan.engine.schema.kinds import Choice, Field, Flag, Formulas, Number, Numbers
from jeongsan.sheet import Column, Sheet, styles
from jeongsan.wording import Language, Term, Text

_RULES = Term("rules", "규칙")
_RULES_HINT = Text(
    "The numbers and formulas that this calculator was made from. To change one, ask the organisers for a new copy.",
    "이 계산기에 들어 있는 수치와 수식입니다. 바꾸려면 총괄에게 새 계산기를 받아 주세요.",
)
_BASIS_HINT = Text(
    "Yellow rows are not in the rulebook: a ruling settles what it leaves open, and an assumed number fills a gap.",
    "노란 줄은 룰북에 없는 내용입니다. '해석'은 룰북이 정하지 않은 부분을 정한 것, '가정'은 임시로 넣은 수치입니다.",
)
_BASES = {"rulebook": Text("rulebook", "룰북"), "ruling": Text("ruling", "해석"), "assumed": Text("assumed", "가정")}
_NO_BATTLE_TAB = Text(
    "There is no battle tab, since a spreadsheet can't follow all of this campaign's rules. "
    "For a whole fight, use the fight page.",
    "스프레드시트로는 이 커뮤의 규칙을 다 따를 수 없어 전투 탭이 없습니다. 전투 전체는 전투 페이지에서 진행하세요.",
)
_PUBLIC_KINDS = (Number, Numbers, Flag, Choice, Formulas)  # none can hold an organiser's own words


class _NotedSettings(Settings):
    """Notes which settings are `read`."""

    def __init__(self, settings: Mapping[str, object], steps: Mapping[str, str]) -> None:
        super().__init__(settings, steps)
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)


class Calculator:
    """A system's `calculator.build(book)` adds its tabs to this."""

    def __init__(self, campaign: Campaign, language: Language, with_roster: bool, most_rows: int | None = None) -> None:
        campaign = with_staff_marked(campaign)
        self.most_rows = most_rows  # a limit on the battle tab's rows, since a short tab is quick to make
        self.language, self.with_roster = language, with_roster
        self.whole_campaign = campaign  # whose rules may name what `campaign` leaves out
        self.secret = hidden_names(campaign, with_roster=True)  # what no runner could type in for themselves
        self.hidden = hidden_names(campaign, with_roster)
        self.campaign = for_runners(campaign, with_roster)
        self.settings = _NotedSettings(self.campaign.settings, campaign.system.steps)
        self.tabs: list[Sheet] = []
        self.why_no_battle_tab: Text | None = None  # for the organisers alone, since it may name a secret
        self.left_out: Text | None = None  # the rules that this calculator doesn't cover
        self.rulings: Mapping[Text, Text] = {}  # ours that no setting holds, by what each is about
        self.more_rules: list[tuple[str, str]] = []  # further rows of the rules tab: a name, and its rule

    def sheets(self) -> list[Sheet]:
        return sorted([*self.tabs, self._rules_tab()], key=lambda sheet: sheet.hidden)

    def _rules_tab(self) -> Sheet:
        language = self.language
        sheet = Sheet(_RULES.say(language), styles.GREY)
        sheet.protected, sheet.gridlines = True, False
        sheet.columns = {1: Column(17), 2: Column(34), 3: Column(11), 4: Column(48)}  # a phone shows the first two
        sheet.paragraph(1, self.campaign.system.title.say(language), styles.TITLE, 2)
        notes = (_RULES_HINT, _BASIS_HINT, self.why_no_battle_tab and _NO_BATTLE_TAB, self.left_out)
        sheet.paragraph(2, "\n".join(text.say(language) for text in notes if text), styles.HINT, 2)
        settings = [
            (
                field.key.say(language),
                "" if (value := self.campaign.settings[field.key]) is None else field.kind.write(value, language),
                _BASES[field.basis].say(language) if field.basis else "",
                field.help.say(language),
            )
            for field in self._public_settings()
        ]
        decided = [
            (name.say(language), "", _BASES["ruling"].say(language), rule.say(language))
            for name, rule in self.rulings.items()
        ]
        more = [(name, rule, "", "") for name, rule in self.more_rules]
        ours = [_BASES[basis].say(language) for basis in ("ruling", "assumed")]
        for row, cells in enumerate([*settings, *decided, *more], 3):
            body = styles.BODY._replace(fill=styles.PALE_YELLOW) if cells[2] in ours else styles.BODY
            for column, (cell, style) in enumerate(zip(cells, (styles.LABEL, body, body, body), strict=True), 1):
                sheet.put(row, column, cell, style._replace(align="left"))
                sheet.fit(row, str(cell), sheet.columns[column].width)
        return sheet

    def _public_settings(self) -> list[Field]:
        """The system's numbers and formulas that some tab was made from. No other setting is shown."""
        shown = (each for each in self.campaign.system.own_settings if each.key in self.settings.read)
        return [each for each in shown if isinstance(each.kind, _PUBLIC_KINDS) and not each.secret]

"""The runners' calculator for a campaign."""

from jeongsan.calculator import Calculator
from jeongsan.engine.play.campaign import Campaign
from jeongsan.systems import part_of
from jeongsan.wording import Complaint, Language, Text

_NO_CALCULATOR = Text(
    "The {system} system has no calculator. Settle its battles from the log.",
    "{system} 시스템에는 계산기가 없습니다. 전투는 기록으로 정산해 주세요.",
)


def calculator_of(
    campaign: Campaign, language: Language | None = None, with_roster: bool = False, most_rows: int | None = None
) -> Calculator:
    """It has the rules that the log's next row would meet, so it follows an `adjust` of a setting or a skill."""
    module = part_of(campaign.system, "calculator")
    if module is None:
        raise Complaint(_NO_CALCULATOR(system=campaign.system.key))
    book = Calculator(campaign, language or campaign.language, with_roster, most_rows)
    module.build(book)
    return book

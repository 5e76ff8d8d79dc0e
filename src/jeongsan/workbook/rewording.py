"""The optional tab in which a campaign rewords its messages."""

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.schema import terms
from jeongsan.sheet import Area, Check, Column, Sheet, styles
from jeongsan.tables.cells import is_blank, label_of
from jeongsan.tables.rewording import OWN, STOCK, messages_of
from jeongsan.tables.tabs import WORDING
from jeongsan.wording import Language, Text
from jeongsan.workbook.copying import copy_table, pick

_WIDTH = 64
_HOW = Text(
    "Copy the stock wording here and edit it. Keep the {{fields}} that you need. A blank keeps the stock wording.",
    "기본 문구를 복사해 고쳐 적습니다. {{name}} 같은 칸은 필요한 것만 남기면 되고, 조사는 알맞게 바뀝니다. "
    "비우면 기본 문구를 씁니다.",
)


def wording_sheet(campaign: Campaign, language: Language) -> Sheet | None:
    """The wording tab, or None if the campaign needs none. Messages that are listed in the settings move to it."""
    wanted = dict.fromkeys([*_listed_in_settings(campaign), *campaign.rewordings])
    if not (wanted or campaign.lists_messages or WORDING in campaign.typed):
        return None
    sheet, messages = Sheet(WORDING.say(language), styles.GREY), messages_of(campaign.system.key)
    if campaign.lists_messages:
        wanted |= dict.fromkeys(messages)
    rows = copy_table(sheet, campaign.typed.get(WORDING), (terms.KEY, STOCK, OWN), (), language)
    worded = {label_of(key) for key, _, own in rows if not is_blank(own)}
    unplaced = {key: own for key, own in campaign.rewordings.items() if key not in worded}
    listed = {label_of(key) for key, _, _ in rows}
    rows += [[key, None, None] for key in wanted if key not in listed]
    typed = styles.TYPED._replace(wrap=True, align="left", format="@")
    sheet.columns |= {1: Column(36), 2: Column(_WIDTH), 3: Column(_WIDTH, style=typed)}
    for number, (key, stock, own) in enumerate(rows, 2):
        own = unplaced.pop(label_of(key), own)
        if message := messages.get(label_of(key)):
            stock = (message.ko if language == "ko" else message.en).strip()
        sheet.put(number, 1, key, styles.BODY._replace(colour=styles.GREY))
        sheet.put(number, 2, stock, styles.BODY)
        sheet.put(number, 3, own, typed)
        for cell in (stock, own):
            sheet.fit(number, str(cell or ""), _WIDTH)
    sheet.checks.append(Check(Area(1, 3, 1, 3), None, tip=_HOW.say(language)))
    return sheet


def _listed_in_settings(campaign: Campaign) -> list[str]:
    """The keys of the messages in the settings tab, where an .xlsm lists them, reworded or not."""
    settings = campaign.typed[terms.SETTINGS]
    keys = (label_of(key) for row in settings.rows for key in pick(row, [settings.columns[terms.KEY]]))
    return [key for key in keys if "." in key and key in messages_of(campaign.system.key)]

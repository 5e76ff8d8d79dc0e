"""Whether a campaign's tables use only what a declared battle follows.

Each check is given what is known to be followed, so a setting or column that is added later counts as unfollowed.
"""

from collections.abc import Container, Iterator, Mapping

from jeongsan.engine.schema import terms
from jeongsan.engine.schema.fields import COMMON_SETTINGS
from jeongsan.engine.schema.setup import Setup
from jeongsan.wording import Text

SETTING = Text("Its formulas can't follow the setting '{key}'.", "수식으로는 '{key}' 설정을 따를 수 없습니다.")
COLUMN = Text("Its formulas can't follow the '{key}' of {name}.", "수식으로는 {name}의 '{key}' 칸을 따를 수 없습니다.")


def unfollowed_settings(setup: Setup, followed: Container[str]) -> Iterator[Text]:
    """A sentence for each other setting that isn't at its default. Those of every system decide no battle."""
    common = [field.key for field in COMMON_SETTINGS]
    for field in setup.system.settings:
        if field.key not in followed and field.key not in common and setup.settings[field.key] != field.read(""):
            yield SETTING(key=field.key)


def unfollowed_columns(setup: Setup, row: Mapping[str, object], followed: Container[str]) -> Iterator[Text]:
    """A sentence for each other cell of a skill's or item's row that isn't at its default."""
    for field in setup.system.tables[terms.SKILLS]:
        if field.key in row and field.key not in followed and row[field.key] != field.read(""):
            yield COLUMN(key=field.key, name=row[terms.NAME])

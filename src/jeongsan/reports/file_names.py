"""Names for the files that are handed out, which any computer accepts."""

import re

_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LONGEST = 25  # characters. Two such names, in any script, fit in the 255 bytes of a file's name


def for_a_file(name: str) -> str:
    """A character's, a faction's or a campaign's name, as part of a file's."""
    return _NOT_IN_A_FILE_NAME.sub("_", name)[:_LONGEST]

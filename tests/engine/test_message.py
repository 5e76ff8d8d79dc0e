"""Finding a command in a chat message."""

import pytest

from jeongsan.engine.play.replay import Replay
from tests.support.campaigns import campaign_of

TABLES = {
    "settings": "key,value\nsystem,wizard",
    "roster": "name,faction\nAda,N\nBen,S",
    "skills": "name,effect\nHail,damage",
}


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        *((text, True) for text in ("go [attack]", "[atack/Ben]", "[이동 12]", "[포지션 사용]", "【Hail/Ben】")),
        *((text, False) for text in ("attack", "[quietly] hello", "[1/2] hello", "[1d6] 4", "[다이스/1d6] 4", "")),
    ],
)
def test_a_chat_message_can_be_asked_whether_it_holds_a_command(text, holds):
    assert Replay(campaign_of(**TABLES)).actions.holds_command(text) is holds

"""Taking up a backup or a copy of a campaign, whose ledger is absent or is older than the bot's posts.

The server shows how far the bot got. Later commands are played. Those that it answered, but that the log lacks, count
as lost rows, and staff decide whether to restore them: the rows that were typed between them can't be known.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from jeongsan.chat import wording
from jeongsan.chat.clocks import own_row
from jeongsan.chat.commands import read_commands
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import EVERYONE, Ledger, LedgerState, ToldRow
from jeongsan.chat.outbox import Outbox
from jeongsan.chat.platform import Mention, Platform
from jeongsan.chat.rows import row_id, understand
from jeongsan.chat.told import UNKNOWN, ToldRows, key_of
from jeongsan.engine.play.refusal import some
from jeongsan.engine.schema import terms
from jeongsan.session.wall_clock import next_tick
from jeongsan.wording import Complaint

_ID_OF_A_POST = re.compile(r"m?[0-9]{17,}")
_BACKLOG = 60  # seconds
_LOOKED_UP = 3  # commands, since an answer isn't always a reply


def begin(community: Community, state: LedgerState, platform: Platform) -> None:
    """At a first start, have the mentions since the log's last row read, if a bot has written any of its rows."""
    rows = [row for row in community.result.campaign.log if row.ready]
    if any(_ID_OF_A_POST.fullmatch(row.id) for row in rows) and (since := community.seconds(rows[-1].time)):
        state.cursor, state.resumed_from = "0", since
        state.answered_until = platform.last_posted(since)


def notice_answered(mentions: Sequence[Mention], community: Community, state: LedgerState, platform: Platform) -> None:
    """Look for an answer to the first of a backlog of new commands. One shows that the ledger is an older copy."""
    backlog = (each for each in mentions if platform.now - each.time > _BACKLOG and each.sender in community.everybody)
    commands = (each for each in backlog if not read_commands(each, community).is_chatter)
    if not state.answered_until and any(platform.has_answered(each.id) for each in islice(commands, _LOOKED_UP)):
        state.answered_until = platform.last_posted(mentions[0].time)
        state.delayed[EVERYONE] = platform.now


def pass_over_answered(community: Community, ledger: Ledger, told: ToldRows, outbox: Outbox, caught_up: bool) -> None:
    """Take the waiting mentions that were answered already. Once there are no more, tell the organisers."""
    state, until = ledger.state, ledger.state.answered_until
    while state.waiting and state.waiting[0].time < until:
        mention = state.waiting.pop(0)
        if not (told.knows(row_id(mention)) or told.knows(mention.id)):
            _remember_as_lost(mention, community, ledger)
    if not (state.waiting or caught_up):
        return
    state.answered_until = 0
    if lost := [key for key, each in ledger.told.items() if each.gist == UNKNOWN]:
        outbox.notify(wording.OLDER_COPY(count=len(lost), rows=some(lost)))
    # Story posts that have gone out mustn't be posted again. In a battle, a tick would time out whoever is due.
    due = next_tick(community.result)
    if due and community.seconds(due) < until and not community.game.battles:
        state.adding.append(tick := own_row(terms.TICK, until, community))
        ledger.remember(key_of(tick.id), ToldRow("", {}, UNKNOWN, is_missing=True))


def _remember_as_lost(mention: Mention, community: Community, ledger: Ledger) -> None:
    commands = read_commands(mention, community)
    if commands.refusal or not commands.game or mention.sender not in community.everybody:
        return
    with suppress(Complaint):  # it was refused then too, and got no row
        actor, action, _ = understand(commands, mention.sender, community)
        if not community.actions.only_tells(action):
            cells = [community.stamp(mention.time), action, actor, "", "", ""]
            ledger.remember(key_of(row_id(mention)), ToldRow("", {}, UNKNOWN, cells=cells, is_missing=True))

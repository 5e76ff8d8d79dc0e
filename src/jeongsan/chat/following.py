"""Accounts that don't follow the bot. Mastodon 4.3 and later hides its direct posts from them, turn prompts too."""

from collections.abc import Collection

from jeongsan.chat import wording
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import Ledger
from jeongsan.chat.outbox import Outbox

_REMINDED_AFTER = 7 * 24 * 3600  # seconds


def not_following(community: Community, followers: Collection[str] | None) -> list[str]:
    if followers is None:
        return []
    return [account for account in community.everybody if account not in followers]


def ask_to_follow(ledger: Ledger, outbox: Outbox, now: float) -> None:
    """Tell those who don't follow, and the organisers. The request itself can't be direct, or it would be hidden."""
    accounts = [each for each in ledger.state.not_following if ledger.is_news(f"follow {each}", now, _REMINDED_AFTER)]
    if accounts:
        outbox.mention_openly(accounts, wording.PLEASE_FOLLOW)
        outbox.notify(wording.NOT_FOLLOWING(accounts=accounts))

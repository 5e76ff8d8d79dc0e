"""The server, the bot's own account on it, and other people's."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from jeongsan.chat.mastodon.entities import AccountJson, Instance
from jeongsan.chat.mastodon.requesting import Requester
from jeongsan.chat.platform import Undeliverable
from jeongsan.wording import clean

_ACCOUNT = re.compile(r"[a-z0-9_]([a-z0-9_.-]*[a-z0-9_])?(@[\w.-]*\w)?")
_PROFILE = re.compile(r"https?://([^/]+)/@([^/@]+)/?")
_NUMBER = re.compile(r"\d+")
_FILTERS_FROM = (4, 3)  # the version from which a direct post from somebody whom one doesn't follow is filtered
_USUAL_LENGTH = 500
_PAGE, _MOST_PAGES = 80, 30


class Accounts:
    """Signs in as it is made, and then spells and looks up accounts."""

    def __init__(self, requester: Requester) -> None:
        self._requester = requester
        with requester.calling():
            requester.api.account_verify_credentials()
            me = requester.one(AccountJson)
            self.me, self.my_id = me["username"].lower(), str(me["id"])
        try:
            with requester.calling(refusable=True):
                requester.api.instance_v2()
                self._describe(requester.one(Instance))
        except Undeliverable:  # snac2 has only the older address, which Mastodon 4.4 deprecates
            with requester.calling():
                requester.api.instance_v1()
                self._describe(requester.one(Instance))
        self.ids: dict[str, str] = {}  # of the accounts that are known to exist

    def _describe(self, server: Instance) -> None:
        self._domain = (server.get("domain") or server["uri"]).lower().rpartition("//")[2].strip("/")
        limits = (server.get("configuration") or {}).get("statuses") or {}
        self.longest_post = int(limits.get("max_characters") or _USUAL_LENGTH)
        self._needs_host = "snac" in server["version"]
        self._filters = tuple(map(int, _NUMBER.findall(server["version"])[:2])) >= _FILTERS_FROM

    def spelling(self, typed: str) -> str:
        """An account in lower case, with no @ in front, and with its host only if that is another server."""
        name = clean(typed).lower()
        if profile := _PROFILE.fullmatch(name):
            name = f"{profile[2]}@{profile[1]}"
        name = name.removeprefix("@").removesuffix(f"@{self._domain}")
        return name.removesuffix(f"@{urlsplit(self._requester.url).hostname}")

    def address(self, account: str) -> str:
        """An account as this server needs it written."""
        return f"{account}@{self._domain}" if self._needs_host and "@" not in account else account

    def exists(self, account: str) -> bool:
        if account not in self.ids and _ACCOUNT.fullmatch(account):
            with suppress(Undeliverable):
                self._look_up(account)
        return account in self.ids

    def _look_up(self, account: str) -> None:
        requester = self._requester
        try:
            with requester.calling(refusable=True):
                requester.api.account_lookup(self.address(account))
                self._remember(account, requester.one(AccountJson))
        except Undeliverable:
            if "@" not in account:
                raise
            with requester.calling(refusable=True):  # only a search fetches an account that the server hasn't met
                requester.api.account_search(account, resolve=True)
                for found in requester.many(AccountJson):
                    self._remember(self.spelling(found["acct"]), found)

    def _remember(self, account: str, found: AccountJson) -> None:
        if not found.get("suspended"):
            self.ids[account] = str(found["id"])

    def followers(self) -> set[str] | None:
        """The bot's followers. None if following makes no difference on this server, or they can't all be listed."""
        requester, followers, page = self._requester, set[str](), None
        if not self._filters:
            return None
        with suppress(Undeliverable):
            for _ in range(_MOST_PAGES):
                with requester.calling(refusable=True, optional=True):
                    requester.api.account_followers(self.my_id, max_id=page, limit=_PAGE)
                    followers.update(self.spelling(each["acct"]) for each in requester.many(AccountJson))
                if not (page := requester.next_page()):
                    return followers
        return None

"""Who is who in the chat, and what time it is there."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from jeongsan.chat import wording
from jeongsan.chat.platform import Platform
from jeongsan.chat.store import NEEDED_COLUMNS
from jeongsan.engine.play.state import Character
from jeongsan.engine.reading.clock import is_dated
from jeongsan.engine.reading.message import ActionReader
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.setup import CampaignError, Problem
from jeongsan.engine.telling.result import Result
from jeongsan.session.record_text import record_in
from jeongsan.session.wall_clock import BAD_ZONE, local_time, time_zone
from jeongsan.wording import Text


class Community:
    """A settled campaign, as the bot sees it. Raises a `CampaignError` if the bot can't serve it."""

    def __init__(self, result: Result, platform: Platform) -> None:
        self.result, self.game, self.language = result, result.game, result.language
        settings, log = result.campaign.settings, result.campaign.typed.get(terms.LOG)
        if absent := [key for key in NEEDED_COLUMNS if not log or key not in log.columns]:
            raise self._unusable(wording.NO_COLUMNS(columns=absent))
        if settings[terms.SEED] is None or settings[terms.BLANK_DICE] == terms.REFUSE:
            raise self._unusable(wording.NO_DICE)
        if not (zone := time_zone(result.campaign)):
            raise self._unusable(BAD_ZONE(zone=settings[fields.TIME_ZONE.key]))
        self._zone = zone
        self.organisers = list(dict.fromkeys(map(platform.account, settings[fields.CHAT_ORGANISERS.key])))
        self.visibility = _visibility(settings[fields.CHAT_PUBLIC.key])  # of announcements
        self.watching = _visibility(settings[fields.CHAT_WATCH.key])  # of battles' threads
        self.post_limit: int = settings[fields.CHAT_POST_LIMIT.key]
        # Somebody who was added to a pair in mid-battle is not yet in the game.
        roster = [each for each in result.campaign.roster if each[terms.NAME] in result.game.roster]
        self.accounts = {
            each[terms.NAME]: platform.account(each[terms.ACCOUNT]) for each in roster if each.get(terms.ACCOUNT)
        }

    def _unusable(self, why: Text) -> CampaignError:
        return CampaignError([Problem("", why)], self.language)

    @cached_property
    def actions(self) -> ActionReader:
        return ActionReader(self.game)

    @cached_property
    def deleted(self) -> set[str]:
        """The ids of the rows that were deleted on the desk."""
        record = record_in(self.result.campaign.tabs)
        return set(record.deleted if record else ())

    @cached_property
    def everybody(self) -> list[str]:
        """The accounts of the organisers and the runners."""
        return list(dict.fromkeys([*self.organisers, *self.accounts.values()]))

    @cached_property
    def due(self) -> list[str]:
        """The accounts that battles are waiting for."""
        return self.accounts_of_fighters(self.result.due)

    def is_fighting(self, account: str) -> bool:
        return any(self.game.battle_of(self.game.characters[name]) for name in self.characters_of(account))

    def characters_of(self, account: str) -> list[str]:
        return [name for name, each in self.accounts.items() if each == account]

    def characters_in(self, listed: str) -> list[Character]:
        """The characters in a typed list, where a pair's name means both. Raises a `Refusal` for an unknown name."""
        game, found = self.game, list[Character]()
        for name in game.names.split(listed):
            is_a_group = not game.names.matches(name) and game.characters_named(name)
            found += game.characters_named(name) if is_a_group else [game.names.find(name)]
        return list(dict.fromkeys(found))

    def accounts_of(self, names: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(self.accounts[name] for name in names if name in self.accounts))

    def accounts_of_fighters(self, names: Iterable[str]) -> list[str]:
        """As `accounts_of`, where a name may also be a pair's."""
        return self.accounts_of(each.name for name in names for each in self.game.characters_named(name))

    def local(self, seconds: float) -> datetime:
        return local_time(seconds, self._zone)

    def stamp(self, seconds: float) -> str:
        return f"{self.local(seconds):%Y-%m-%d %H:%M:%S}"

    def seconds(self, moment: datetime | None) -> float:
        """A time of the log, in seconds since the epoch. One with no date is 0."""
        return moment.replace(tzinfo=self._zone).timestamp() if moment and is_dated(moment) else 0


def _visibility(setting: str) -> str:
    """Blank if nothing is to be posted."""
    return "" if setting == fields.NOWHERE else str(setting)

"""Mastodon as the bot's chat service."""

from jeongsan.chat.mastodon.requesting import server_url
from jeongsan.chat.mastodon.server import Mastodon

__all__ = ["Mastodon", "server_url"]

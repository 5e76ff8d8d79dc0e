"""The `replies` table: keyword answers, investigations, random tables and story posts.

A system with own rules lists the parts of `PARTS` last, so that a skill's or an item's own handler is there to call.
"""

from jeongsan.replies.commands import ReplyCommands
from jeongsan.replies.part import Replies
from jeongsan.replies.unprompted import UnpromptedReplies

PARTS = (Replies, ReplyCommands, UnpromptedReplies)

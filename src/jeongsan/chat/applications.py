"""Telling organisers, once, of each application that has replaced an earlier one."""

from jeongsan.chat import wording
from jeongsan.chat.community import Community
from jeongsan.chat.ledger import LedgerState
from jeongsan.chat.outbox import Outbox
from jeongsan.tables.applications import Resubmission


def tell_of_resubmissions(community: Community, state: LedgerState, outbox: Outbox) -> None:
    warnings = [each for each in community.result.campaign.warnings if isinstance(each, Resubmission)]
    # Rows move and the language may change, so a warning is known by its account and how often that has submitted.
    by_key = {f"{each.text.fields['sender']} {each.text.fields['count']}": each for each in warnings}
    told, state.resubmissions = state.resubmissions, list(by_key)
    if news := [each.say(community.language) for key, each in by_key.items() if key not in told]:
        outbox.notify(wording.RESUBMITTED(lines="\n".join(news)))

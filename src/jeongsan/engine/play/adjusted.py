"""The rules as the next row of the log would meet them."""

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import Replay
from jeongsan.engine.schema import terms
from jeongsan.engine.schema.edits import Edit, plain_tables, with_edits


def replayed(campaign: Campaign) -> Replay:
    replay = Replay(campaign)
    for row in campaign.log:
        replay.play(row)
    replay.catch_up()
    return replay


def as_adjusted(replay: Replay) -> Campaign:
    """Today's tables, with whatever the log's `adjust` rows have changed of the settings, skills and items."""
    campaign, game = replay.editing.campaign, replay.game
    edits = list(replay.editing.tables.adjusted)
    for field in game.system.own_settings:
        if (value := game.settings[field.key]) != game.setup.settings[field.key]:
            text = "" if value is None else str(field.kind.write(value, "en"))
            edits.append(Edit(terms.SETTINGS, field.key, terms.VALUE, "", text))
    return campaign.read_plain(with_edits(plain_tables(campaign), edits)) if edits else campaign

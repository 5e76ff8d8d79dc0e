"""Trying a fight under today's tables, secrets and all. The Rules screen shows it."""

from functools import lru_cache
from threading import Lock

from flask import Blueprint, request

from jeongsan.desk.campaign import OpenCampaign
from jeongsan.desk.web import Json, page_language, readable_campaign
from jeongsan.engine.play.adjusted import as_adjusted
from jeongsan.fight.requests import Fights
from jeongsan.fight.rules import FightRules

routes = Blueprint("fight", __name__)
_one_at_a_time = Lock()


@routes.post("/ask")
def ask() -> Json:
    campaign = readable_campaign()
    with _one_at_a_time:
        return _fights(campaign, campaign.revision).answer(request.get_json(), page_language())


@lru_cache(maxsize=1)
def _fights(campaign: OpenCampaign, revision: str) -> Fights:
    with campaign.settled():
        tables = as_adjusted(campaign.replay)
    return Fights(FightRules.of(tables))

"""Jeongsan settles dice battles and conquest wars.

The names here and the functions of `jeongsan.excel` are public. Every other module is private, and free to change.
"""

from jeongsan.engine.play.campaign import Campaign
from jeongsan.engine.play.replay import resolve
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.engine.telling.result import Result
from jeongsan.session.session import Session
from jeongsan.wording import Complaint
from jeongsan.workbook.files import load_campaign, write_calculator, write_campaign, write_published, write_results

__all__ = [
    "Campaign",
    "CampaignError",
    "Complaint",
    "Result",
    "Session",
    "load_campaign",
    "resolve",
    "write_calculator",
    "write_campaign",
    "write_published",
    "write_results",
]

"""Revealing the seed after a campaign, and checking its dice against it."""

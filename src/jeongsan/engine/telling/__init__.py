"""Saying what happened, to those who may know."""

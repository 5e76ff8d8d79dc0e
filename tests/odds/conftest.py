import pytest


@pytest.fixture(autouse=True)
def short_rehearsals(monkeypatch):
    """The tests' fights are a few rows long, so a tenth of the usual practice is enough."""
    monkeypatch.setattr("jeongsan.odds.simulation.REHEARSAL_ROWS", 1_000)

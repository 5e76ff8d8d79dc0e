import gc

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.browser"]


def pytest_collection_finish():
    """Thousands of collected cases stay alive, and the garbage collector would keep walking through them."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)

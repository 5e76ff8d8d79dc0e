"""What the fight page's worker calls."""

import json
from collections.abc import Callable

from jeongsan.fight.requests import Fights
from jeongsan.fight.rules import FightRules


def answerer(text: str) -> Callable[[str], str]:
    """Given the page's rules, a function from a request to its answer. All three are JSON text."""
    fights = Fights(rules := FightRules.from_text(text))
    return lambda request: json.dumps(fights.answer(json.loads(request), rules.language))

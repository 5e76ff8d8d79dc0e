"""The fight screen's requests. Each carries its whole fight, so an answer depends on no earlier request.

- `form` gives what to ask about the fighters.
- `show` gives a `fight`, or the one in a `link`, as it stands.
- `play` adds a `row` to a `fight`, with the dice that were `typed`. It gives the fight, or else the dice that are still
  `wanted`, unless it is told to `roll` those.

Any of them may be answered with a `problem` instead, and has then changed nothing.
"""

from jeongsan.engine.play.dice import read_dice
from jeongsan.engine.reading.dice_replies import pasted_dice
from jeongsan.engine.schema.setup import CampaignError
from jeongsan.fight.questions import Questions
from jeongsan.fight.rules import FightRules, Json
from jeongsan.fight.running import RunningFight
from jeongsan.fight.saved import DAMAGED, FightRow, SavedFight, expect, text_of
from jeongsan.fight.views import fight_view, form_view, wanted_view
from jeongsan.wording import Complaint, Language, in_own_words


class Fights:
    """Answers requests under one set of rules, one at a time."""

    def __init__(self, rules: FightRules) -> None:
        self._rules, self._questions = rules, Questions(rules)
        self._last: RunningFight | None = None  # kept so that the next row needn't play all the others again

    def answer(self, request: object, language: Language) -> Json:
        """`language` is that of the screen's labels. Rulings are in the campaign's."""
        try:
            return self._answer(expect(request, dict), language)
        except Complaint as complaint:
            own = self._questions.campaign.own_wording if language == self._rules.language else {}
            return {"problem": complaint.text.say(in_own_words(language, own))}
        except CampaignError as error:
            return {"problem": "\n".join(problem.say(language) for problem in error.problems)}

    def _answer(self, request: Json, language: Language) -> Json:
        match request:
            case {"ask": "form"}:
                return form_view(self._questions, language)
            case {"ask": "show", "link": str(link)}:
                return fight_view(self._running(SavedFight.from_link(link)), language)
            case {"ask": "show", "fight": saved}:
                return fight_view(self._running(SavedFight.from_json(saved)), language)
            case {"ask": "play", "fight": saved, "row": row}:
                fight = self._running(SavedFight.from_json(saved)._replace(mark=self._rules.mark))
                return _play(fight, FightRow.from_json(row), request, language)
        raise Complaint(DAMAGED)

    def _running(self, saved: SavedFight) -> RunningFight:
        if not self._last or self._last.stop or self._last.saved != saved:
            self._last = RunningFight(self._questions, saved)
        return self._last


def _play(fight: RunningFight, row: FightRow, request: Json, language: Language) -> Json:
    if fight.stop:
        raise Complaint(fight.stop)
    if typed := text_of(request.get("typed", "")):
        row = row._replace(dice=read_dice(typed))
    if pasted := pasted_dice(row.action):  # then any that were `typed` are those that it still wanted
        row = row._replace(dice=(*pasted.faces, *(row.dice or ())))
    if request.get("roll"):
        fight.roll(row)
    elif wanted := fight.play(row):
        return wanted_view(wanted, language)
    return fight_view(fight, language)

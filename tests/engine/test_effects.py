"""A system with rules of its own takes up preconditions, changes, triggers and conditions in a few lines."""

from jeongsan.engine.play.hooks import USE, plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.system import System
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.schema.kinds import Field, Number
from jeongsan.own_rules import columns, words
from jeongsan.own_rules.conditions import OwnConditions
from jeongsan.own_rules.part import OwnRules
from jeongsan.own_rules.triggers import Triggers
from jeongsan.parts.movement import Movement
from jeongsan.parts.occupancy import Occupancy
from jeongsan.wording import Term, Text
from tests.support.campaigns import settle


class Skills(Part):
    @plays(USE)
    def use(self, play):
        effects = self.game.part(OwnRules)
        use = effects.begin(play, play.skill.name, self.game.standing_actor(play), play.value)
        aim = use.rule.aim or columns.Targeting((words.SELF,))
        targets = effects.targets.choose(play, use, aim, effects.targets.candidates(use, aim), area=False)
        play.roll()
        effects.preconditions.spend(use)
        for target in targets:
            effects.make_changes(play, use, target)


EFFECT = fields.choice(terms.EFFECT, terms.NORMAL, words.CONDITION, en="", ko="")
SYSTEM = System(
    key=Term("small"),
    title=Text("", ""),
    verbs=(),
    own_settings=(Field(terms.DEFAULT_HP, Number(), Text("", ""), "40"),),
    tables={
        terms.ROSTER: (fields.NAME, fields.FACTION, fields.HP, fields.MAX_HP),
        terms.SKILLS: (fields.NAME, EFFECT, fields.amount(), *columns.COLUMNS, *columns.CONDITION_COLUMNS),
    },
    parts=(OwnConditions, Occupancy, Movement, OwnRules, Triggers, Skills),
    skills_take_value=True,
)


def test_a_stun_a_reflection_a_teleport_scouting_a_revival_and_a_daily_trigger(monkeypatch):
    monkeypatch.setattr("jeongsan.tables.settings.system_named", lambda name: SYSTEM)
    result = settle(
        settings="key,value\nsystem,small\nformat,2\nlanguage,en",
        roster="name,faction,hp,zone\nAnn,Red,20,a\nCat,Red,0,a\nBen,Blue,40,b",
        map="zone,row,col\na,1,1\nb,1,2\nc,1,3",
        skills="""name,effect,targets,when,daily,changes,duration,skips
Halve,,enemy,,,target.hp / 2; target.Stunned + 1
Blink,,,,1,zone = value
Scout,,enemy,,,reveal {target} is on {target.zone}.
Raise,,"ally, fallen",,,target.hp = 10
Grit,,,hurt,,hp + damage / 10
Rest,,,midnight,,hp + 1
Stunned,condition,,,,,10 minutes,yes""",
        log="""id,time,actor,action,target,value
1,2026-03-01 23:40,Ann,Halve,Ben
2,23:49,Ben,Blink,,c
3,23:50,Ben,Blink,,c
4,,Ben,Blink,,b
5,,Ann,Scout,Ben
6,2026-03-02 00:01,Ann,Raise,Cat""",
    )
    rows, characters = result["rows"], result["characters"]
    assert {key: row["code"] for key, row in rows.items() if row["code"]} == {"2": "cannot_act", "4": "daily_limit"}
    assert rows["5"]["messages"] == [{"to": ["Ann"], "text": "Ben is on c."}]
    assert {name: each["hp"] for name, each in characters.items()} == {"Ann": 21, "Cat": 10, "Ben": 20 + 2 + 1}

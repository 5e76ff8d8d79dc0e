"""A battle's log as one web page, with no script and nothing to fetch. The template escapes all that it is given."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from jeongsan.engine.play.system import TURN_NAME
from jeongsan.engine.reading.clock import clock_face, stamp
from jeongsan.reports.battle_logs import BattleLog
from jeongsan.wording import Text

POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

_WORDS = {
    "battle_log": Text("Battle log", "전투 로그"),
    "goes_on": Text("The battle goes on.", "전투는 아직 진행 중입니다."),
    "left_out": Text(
        "This has only what was told to the whole battle. Lines about places, money and other secrets are left out.",
        "전투 참가자 모두에게 전달된 내용만 담았습니다. 위치와 돈 등 비밀이 든 줄은 뺐습니다.",
    ),
    "numbers_left_out": Text(
        "So is any working, since it could tell an NPC's numbers.", "NPC의 수치가 드러날 수 있는 계산 과정도 뺐습니다."
    ),
    "made_with": Text("Made with Jeongsan", "정산(Jeongsan)으로 만들었습니다"),
}

_TEMPLATES = Environment(
    loader=PackageLoader("jeongsan.desk"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page_of(log: BattleLog, turn_name: Text = TURN_NAME) -> str:
    def say(key: str, **fields: object) -> str:
        return _WORDS[key](**fields).say(log.language)

    def turn(number: int) -> str:
        return turn_name(turn=number).say(log.language).capitalize()

    template = _TEMPLATES.get_template("battle_log.html")
    return template.render(log._asdict(), say=say, turn=turn, stamp=stamp, clock_face=clock_face, policy=POLICY)

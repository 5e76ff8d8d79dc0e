"""The games that the Start screen offers: each system, and each sample of `custom`."""

from typing import NamedTuple

from jeongsan.engine.play.campaign import Campaign
from jeongsan.systems import NAMES
from jeongsan.tables.bundled import sample_to_start_from, template
from jeongsan.wording import Language, Text


class GameOnOffer(NamedTuple):
    key: str  # a system's or a sample's name
    title: Text
    description: Text

    @property
    def is_a_system(self) -> bool:
        return self.key in NAMES.options

    def new_campaign(self, language: Language) -> Campaign:
        """Its tables, with an empty log and a fresh seed."""
        campaign = template(self.key, language) if self.is_a_system else sample_to_start_from(self.key, language)
        assert campaign
        return campaign


_GAMES = (
    GameOnOffer(
        "custom",
        Text("Your own rules", "우리 커뮤 규칙"),
        Text(
            "A small game to replace with your own stats, skills, conditions, items and map.",
            "작은 예제를 고쳐 스탯, 스킬, 상태, 아이템, 지도를 직접 정합니다.",
        ),
    ),
    GameOnOffer(
        "wizard",
        Text("Wizard", "마법사"),
        Text(
            "Two factions fight for zones, with d6s, against the clock.",
            "두 진영의 구역 점령전. d6과 제한 시간을 씁니다.",
        ),
    ),
    GameOnOffer(
        "sentinel",
        Text("Sentinel", "센티넬"),
        Text(
            "Pairs of a sentinel and a guide fight with d20s, on a hex map.",
            "센티넬과 가이드의 페어 전투. d20과 육각 지도를 씁니다.",
        ),
    ),
    GameOnOffer(
        "chess",
        Text("Chess", "체스"),
        Text(
            "Rooks, knights and bishops take squares, on the better of two d20s.",
            "룩, 나이트, 비숍의 점령전. d20 둘 중 높은 눈을 씁니다.",
        ),
    ),
    GameOnOffer(
        "alshard",
        Text("Alshard", "알샤드"),
        Text(
            "The 2d6 rounds of the tabletop game, against staff's enemies.",
            "TRPG 알샤드의 2d6 라운드 전투로 적과 싸웁니다.",
        ),
    ),
    GameOnOffer(
        "gauge",
        Text("Gauge", "게이지"),
        Text(
            "Whoever's action gauge fills first acts first.",
            "행동 게이지가 먼저 차는 쪽이 먼저 움직입니다.",
        ),
    ),
    GameOnOffer(
        "custom-duel",
        Text("Duel", "일대일 결투"),
        Text(
            "A stat and a d20, met by a guard or a dodge.",
            "스탯 + d20으로 공격하고, 방어나 회피로 받습니다.",
        ),
    ),
    GameOnOffer(
        "custom-raid",
        Text("Boss raid", "보스 레이드"),
        Text(
            "One d100 for hit and damage, and a boss who strikes everyone.",
            "d100 하나로 명중과 피해를 정하고, 보스는 전체를 공격합니다.",
        ),
    ),
    GameOnOffer(
        "custom-party",
        Text("Team battle", "단체전"),
        Text(
            "Percent hits, dodges and criticals, with cooldowns and shields.",
            "명중, 회피, 치명타 확률에 쿨타임과 보호막이 있습니다.",
        ),
    ),
    GameOnOffer(
        "custom-crews",
        Text("Crew war", "크루 대항전"),
        Text(
            "Both sides choose at once, in a time limit, and the winner takes the zone.",
            "제한 시간 안에 양쪽이 동시에 선언하고, 이긴 쪽이 구역을 차지합니다.",
        ),
    ),
    GameOnOffer(
        "custom-conquest",
        Text("Conquest", "점령전"),
        Text(
            "A hex map with battle hours, timed moves, a shop and a score.",
            "육각 지도에 전투 시간, 이동 간격, 상점, 점수가 있습니다.",
        ),
    ),
    GameOnOffer(
        "custom-season",
        Text("Daily life", "일상 커뮤"),
        Text(
            "Attendance, a shop, draws, an investigation, growth and a raid.",
            "출석, 상점, 뽑기, 조사, 성장에 레이드까지 있습니다.",
        ),
    ),
    GameOnOffer(
        "custom-dungeon",
        Text("Dungeon", "던전 공략"),
        Text(
            "Two skills a turn, stacking effects, and a retreat.",
            "한 턴에 스킬 둘을 쓰고, 중첩 효과와 후퇴가 있습니다.",
        ),
    ),
    GameOnOffer(
        "custom-grid-raid",
        Text("Grid raid", "격자 레이드"),
        Text(
            "Reach on a grid, and a boss who announces each pattern.",
            "격자 위에서 사거리를 재고, 보스가 예고한 패턴을 피합니다.",
        ),
    ),
    GameOnOffer(
        "custom-hospital",
        Text("Wounds and hospital", "부상과 입원"),
        Text(
            "Opposed rolls, a spell a day, and a day in hospital for the fallen.",
            "대항 판정과 하루 한 번의 주문. 쓰러지면 하루 입원합니다.",
        ),
    ),
    GameOnOffer(
        "custom-columns",
        Text("Skill chains", "스킬 연계"),
        Text(
            "Chains within a budget: taunt, reflect, drain and barrier.",
            "행동력 안에서 도발, 반사, 흡수, 방벽을 이어 씁니다.",
        ),
    ),
)
GAMES = {game.key: game for game in _GAMES}

"""Every number and formula of the game."""

import re

from jeongsan import limits
from jeongsan.engine.schema import fields
from jeongsan.engine.schema.fields import formula, given, number
from jeongsan.engine.schema.kinds import Choice, Field, Formulas
from jeongsan.formula import Formula
from jeongsan.formula.working import absence_of
from jeongsan.parts.searching import INVESTIGATE_SIDES
from jeongsan.wording import Term, Text

_SHARE = re.compile(r"([0-9]{1,3})\s*%|0\.([0-9]{1,2})")


class _Threshold(Formulas):
    """A number of WP, or a share of the maximum: `30%`, which a spreadsheet may have stored as 0.3."""

    def read(self, text: str) -> Formula:
        share = _SHARE.fullmatch(text)
        return super().read(f"max_wp * {int(share[1] or share[2].ljust(2, '0'))} / 100" if share else text)


_LOW = -limits.NUMBER
SENTINEL_DIE = given(
    Term("sentinel_die", "센티넬_다이스"), "The sentinel's die; 0 if not rolled.", "센티넬의 눈. 굴리지 않으면 0."
)
GUIDE_DIE = given(
    Term("guide_die", "가이드_다이스"), "The guide's die; 0 if not rolled.", "가이드의 눈. 굴리지 않으면 0."
)
SENTINEL_MOD = given(
    Term("sentinel_mod", "센티넬_보정"), "The sentinel's modifier; 0 if fallen.", "센티넬의 보정값. 쓰러지면 0.", _LOW
)
GUIDE_MOD = given(
    Term("guide_mod", "가이드_보정"), "The guide's modifier; 0 if fallen.", "가이드의 보정값. 쓰러지면 0.", _LOW
)
LEVEL = given(Term("level", "레벨"), "The level of the skill's user.", "스킬을 쓰는 캐릭터의 레벨.")
MAX_WP = given(Term("max_wp", "최대_WP"), "The sentinel's maximum WP.", "센티넬의 최대 WP.")
ATTACK_TOTAL = given(Term("attack", "공격력"), "The attack.", "공격력.", _LOW)
DEFENCE_TOTAL = given(Term("defence", "방어력", "defense"), "The defence.", "방어력.", _LOW)
_DICE = (SENTINEL_DIE, GUIDE_DIE)
ROLL = (*_DICE, SENTINEL_MOD, GUIDE_MOD)

DEFAULT_WP = number(
    Term("default_wp", "기본_WP"),
    100,
    "assumed",
    "Maximum WP where the roster gives none.",
    "명단에 없을 때의 최대 WP.",
    1,
)

SETTINGS = (
    fields.HIDE_NPCS,
    fields.default_hp(100, "assumed"),
    DEFAULT_WP,
    number(Term("die_sides", "다이스_면"), 20, "rulebook", "Sides of the battle die.", "전투 다이스의 면 수.", 2, 1000),
    formula(
        ATTACK_TOTAL.key,
        "sentinel_die+guide_die + 5*sentinel_mod + 2*guide_mod",
        ROLL,
        "rulebook",
        "A normal attack.",
        "일반 공격.",
    ),
    formula(
        DEFENCE_TOTAL.key,
        "sentinel_die+guide_die + 2*sentinel_mod + 5*guide_mod",
        ROLL,
        "rulebook",
        "A normal defence.",
        "일반 방어.",
    ),
    formula(
        Term("rampage_attack", "폭주_공격력"),
        "(sentinel_die + 5*sentinel_mod) * 3",
        ROLL,
        "rulebook",
        "An attack in rampage.",
        "폭주 중의 공격.",
    ),
    formula(
        Term("damage", "피해", "데미지"),
        "attack - defence",
        (ATTACK_TOTAL, DEFENCE_TOTAL),
        "ruling",
        "What each standing member takes. It is never below 0.",
        "서 있는 페어원이 각각 받는 피해. 0 아래로 내려가지 않습니다.",
    ),
    formula(
        Term("flight", "도주_성공"),
        "(sentinel_die+guide_die) % 2 = 0",
        _DICE,
        "rulebook",
        "When a flight succeeds.",
        "도주가 성공하는 조건.",
    ),
    number(Term("lowest_modifier", "F급_보정"), 0, "rulebook", "The modifier of grade F.", "F급의 보정값.", _LOW),
    number(
        Term("modifier_step", "등급당_보정"),
        1,
        "rulebook",
        "Added for each grade above F.",
        "한 등급마다 더하는 보정값.",
    ),
    number(
        Term("support_bonus", "보조계_보정"),
        2,
        "rulebook",
        "Added for a support guide.",
        "보조계 가이드에게 더하는 보정값.",
    ),
    number(
        Term("imprint_bonus", "각인_보정"),
        1,
        "rulebook",
        "Added for both of an imprinted pair.",
        "각인한 두 사람에게 더하는 보정값.",
    ),
    number(
        Term("alone_cost", "단독_소모"),
        10,
        "rulebook",
        "WP paid for each attack, defence or skill by one who stands alone; in a duel, for each turn.",
        "혼자 싸울 때 공격, 방어, 스킬마다 드는 WP. 개인전에서는 턴마다 듭니다.",
    ),
    Field(
        Term("rampage_threshold", "폭주_기준"),
        _Threshold(MAX_WP),
        Text(
            "A sentinel rampages at this WP or less. It may be a share of the maximum, like 30%.",
            "센티넬의 WP가 이 값 이하이면 폭주합니다. 30%처럼 최대치의 비율로도 적을 수 있습니다.",
        ),
        "30",
        "rulebook",
    ),
    number(
        Term("rampage_turns", "폭주_턴"),
        2,
        "rulebook",
        "The turns that a rampage lasts.",
        "폭주가 이어지는 턴 수.",
        1,
    ),
    Field(
        Term("rampage_counts", "폭주_턴_기준"),
        Choice(Term("own", "자기 턴", "자기"), Term("everyone", "모든 턴", "전원", "모두", "all")),
        Text("Whose turns a rampage counts: the pair's own, or everyone's.", "폭주의 턴 수를 셀 때 포함하는 턴."),
        "own",
        "ruling",
    ),
    number(
        Term("guiding_low", "가이딩_하한"),
        1,
        "rulebook",
        "Emergency guiding works at or under this.",
        "이 눈 이하이면 긴급 가이딩 성공.",
    ),
    number(
        Term("guiding_high", "가이딩_상한"),
        20,
        "rulebook",
        "It also works at or over this.",
        "이 눈 이상이어도 긴급 가이딩 성공.",
    ),
    number(
        Term("guiding_recovery", "가이딩_회복"),
        50,
        "rulebook",
        "The percentage of maximum WP that it restores.",
        "긴급 가이딩으로 회복하는 WP(최대치의 %).",
        high=100,
    ),
    formula(
        Term("skill_target", "스킬_목표치"),
        "22 - 2*level",
        (LEVEL,),
        "assumed",
        "A skill works if its dice sum to this or more.",
        "다이스 합이 이 값 이상이면 스킬 성공.",
    ),
    number(Term("move_range", "이동_거리"), 1, "rulebook", "Hexes in one move.", "한 번에 이동하는 칸 수.", 1),
    fields.by_the_rulebook(INVESTIGATE_SIDES, 100),
    number(
        Term("investigate_best", "조사_최고_성공률"),
        90,
        "rulebook",
        "The chance of an S or SS guide.",
        "S급 이상 가이드의 조사 성공률.",
    ),
    number(
        Term("investigate_step", "조사_등급당_감소"),
        10,
        "rulebook",
        "Less for each grade below S.",
        "S급에서 한 등급 내려갈 때마다 줄어드는 성공률.",
    ),
    number(
        Term("retry_cost", "재조사_소모"),
        10,
        "rulebook",
        "WP for the first retry; each costs this much more.",
        "첫 재조사의 WP. 할 때마다 이만큼 늘어납니다.",
    ),
)

# The named formulas that `combat` is written in. Grades count from F = 0.
STEPS = {
    "stands": "hp > 0 and not unconscious",
    "sentinel_stands": "sentinel.stands",
    "guide_stands": "guide.stands",
    "sentinel_grade": "sentinel.grade",
    "guide_grade": "guide.grade",
    "support": "guide.role.support",
    "bonded": "sentinel.imprinted or guide.imprinted",
    "rampaging": "sentinel.rampage_left > 0",
    "level": "user.level",
    "sentinel_mod": "if(sentinel_stands, lowest_modifier + modifier_step*sentinel_grade + bonded*imprint_bonus, 0)",
    "guide_mod": "if(guide_stands, lowest_modifier + modifier_step*guide_grade + support*support_bonus"
    " + bonded*imprint_bonus, 0)",
    absence_of("sentinel_die"): "not sentinel_die",
    absence_of("guide_die"): "not guide_die",
    absence_of("sentinel_mod"): "not sentinel_stands",
    absence_of("guide_mod"): "not guide_stands",
    "guide_rolls": "guide_stands and not rampaging",
    "alone": "sentinel_stands + guide_stands = 1",
    "strike": "if(rampaging, rampage_attack, attack)",
    "skill_roll": "sentinel_die+guide_die",
    "skill_works": "skill_roll >= skill_target",
    "guard": "if(skill_works, amount, defence)",
    "hurt": "max(0, damage)",
    "hp_after": "if(stands, clamp(hp - hurt + max(0, healing), 0, max_hp), hp)",
    "wp_after": "max(0, wp - skill_cost - if(alone and stands and not npc and not duelling, alone_cost, 0))",
    "wp_after_duel_turn": "max(0, wp - if(npc, 0, alone_cost))",
    "rampages": "not npc and wp <= rampage_threshold",
    "guided": "guide_die <= guiding_low or guide_die >= guiding_high",
    "wp_guided": "min(max_wp, wp + floor(max_wp * guiding_recovery / 100))",
    "investigate_chance": "investigate_best - investigate_step * max(0, 6 - guide_grade)",
}

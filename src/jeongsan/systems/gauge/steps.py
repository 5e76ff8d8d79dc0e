"""The named formulas that combine the settings into a blow's result. The engine and the calculator both read them."""

from jeongsan.systems.gauge.stream import RANDS

STEPS = {
    # The gauge.
    "slowed": "floor(pace * poison_growth / 100)",
    "poison_hurt": "max(0, poison_damage)",
    # The relation, from the attacker's offset and the target's facing. A bearing is within 22.5° of an axis when
    # across < along × (√2 − 1), which squares to a test in whole numbers.
    "ahead": "dx*facing_x + dy*facing_y",
    "aside": "abs(dx*facing_y - dy*facing_x)",
    "reach": "(abs(ahead) + aside) * (abs(ahead) + aside)",
    "bearing": "if(reach <= 2*ahead*ahead, if(ahead < 0, 4, 0), if(reach < 2*aside*aside, 2, if(ahead < 0, 3, 1)))",
    # One blow, from both fighters' stats, the tables' entries and the remainder of each draw.
    "hit_rate": "if(party, party_hit, enemy_hit)",
    "hits": "hit_roll < hit_rate",
    "is_critical": "critical_roll < critical_rate",
    "weak": "if(party, 0, enemy_base < weak_below)",
    "base": "if(party, party_base, if(weak, weak_base, enemy_base))",
    "damage_modulus": "if(party, party_modulus, enemy_modulus)",
    "blow": "if(party, party_damage, enemy_damage)",
    "faced": "floor(blow * relation_rate / 100)",
    "damage": "clamp(faced, 0, damage_cap)",
    "misses": "not hits",
    "critical_hit": "if(hits, is_critical, 0)",
    "party_blow": "if(hits, party, 0)",
    "weak_blow": "if(hits, weak, 0)",
    "enemy_blow": "if(hits, not (party or weak), 0)",
    "is_faced": "if(hits, faced != blow, 0)",
    "is_capped": "if(hits, damage != faced, 0)",
    "drops": "drop_roll < drop_chance",
    "healing": "clamp(amount, 0, damage_cap)",
    "gained": "max(0, reward)",
    # How many of the values of rand leave a remainder under a rate.
    "passing": f"floor({RANDS} / modulus) * clamp(rate, 0, modulus) + clamp(rate, 0, {RANDS} % modulus)",
}

"""Campaigns of every system with a marker planted in every kind of secret, to look for in runners' files.

A word that begins `zqs`, or a number like 9100xx, must be in no file for runners. One that begins `zqr`, or a number
like 9200xx, may be there only with the roster.
"""

import re
import zipfile

from jeongsan import load_campaign, resolve
from jeongsan.session.recorder import Recorder
from jeongsan.workbook.store import DiskStore
from tests.support.campaigns import csv_of, write_folder

SYSTEMS = ("sentinel", "wizard", "chess", "alshard", "gauge", "custom", "custom-plain")

_SECRET = re.compile(r"zqs[a-z]{3,}|(?<![0-9])9100[0-9]{2}(?![0-9])", re.IGNORECASE)
_OF_THE_ROSTER = re.compile(r"zqr[a-z]{3,}|(?<![0-9])9200[0-9]{2}(?![0-9])", re.IGNORECASE)
_FORMER = {"zqsSeed": "zqsOldSeed", "910001": "910099", "zqrAnnAlias": "zqsFormerAlias", "zqsZoneC": "zqsOldZone"}


def leaks(text, with_roster):
    """The markers in a text that must not be there."""
    return sorted({*_SECRET.findall(text), *([] if with_roster else _OF_THE_ROSTER.findall(text))})


def text_of(path):
    """Every part of an .xlsx file, uncompressed."""
    with zipfile.ZipFile(path) as package:
        return "".join(f"{name}\n{package.read(name).decode()}\n" for name in package.namelist())


def marked(system, folder):
    """A campaign in a new folder. It gave a ruling and was then edited, so its record has former secrets too."""
    today = tables_of(system)
    former = {name: re.sub("|".join(_FORMER), lambda found: _FORMER[found[0]], text) for name, text in today.items()}
    store, recorder = DiskStore(write_folder(folder, **former)), Recorder()
    assert store.keep(recorder.record_after(resolve(store.load(recorder))))
    campaign = load_campaign(write_folder(folder, **today), own_tabs=True)
    assert campaign.past
    return campaign


def tables_of(system):
    """A campaign's tables, as CSV text."""
    tables = _SYSTEMS[system]()
    settings = {"system": system.partition("-")[0], "language": "en", "seed": "zqsSeed", "seed_salt": "zqsSalt" * 5}
    settings |= {"chat_organisers": "@zqsStaff", **tables.pop("settings", {})}
    ann, bo, *_ = tables["roster"]
    ann |= {"name": "zqrAnn", "aliases": "zqrAnnAlias", "account": "@zqsAccount", "max_hp": 920001}
    ann |= {"note": "zqsRosterNote", "backstory": "zqsOwnColumn"}
    bo |= {"name": "zqrBob"}
    tables["log"] = [{"id": "zqsRowId", "action": "adjust", "target": "zqrBob", "value": "hp -1", "note": "zqsLogNote"}]
    tables["wording"] = [{"key": "replies.no_reply", "own_wording": "zqsWording"}] * ("replies" in tables)
    tables["settings"] = [{"key": key, "value": value, "note": "zqsSettingNote"} for key, value in settings.items()]
    tables["plans"] = [{"chapter": "zqsOwnTab"}]
    return {name: csv_of(rows) for name, rows in tables.items() if rows}


def _map(**cells):
    zones = [{"zone": f"zqsZone{letter}", "row": 1, "col": col} for col, letter in enumerate("ABC", 1)]
    return [*zones[:2], zones[2] | cells | {"note": "zqsMapNote"}]


def _runners(first=(), second=()):
    return [{"faction": "zqrNorth", **dict(first)}, {"faction": "zqrSouth", **dict(second)}]


def _boss(**cells):
    boss = {"name": "zqsBoss", "aliases": "zqsBossAlias", "faction": "zqsLair", "npc": "yes", "max_hp": 910001}
    return boss | cells


def _skills(**more):
    """A public skill, a runner's own, an NPC's, and one that a runner shares with an NPC."""
    rows = [
        {"name": "Bolt", "amount": "7", "note": "zqsSkillNote"},
        {"name": "zqrSignature", "amount": "920002", "owner": "zqrAnn"},
        {"name": "zqsCrush", "amount": "910002", "owner": "zqsBoss"},
        {"name": "zqrShared", "amount": "920003", "owner": "zqsBoss, zqrAnn"},
    ]
    return [row | {"effect": "damage", **more} for row in rows]


def _own_rules():
    """The skills, items and replies that every system with own rules can have."""
    finds = ("reveal zqsAnswer", "zqsFound + 1", "zqsMap + 1")
    search = "; ".join(f'value = "zqsKeyword": {each}' for each in finds)
    skills = [
        *_skills(),
        {"name": "zqsWhisper", "effect": "damage", "amount": "910003", "secret": "yes"},
        {"name": "zqsAmbush", "effect": "other", "when": "attacked", "changes": "hp - 910004", "secret": "yes"}
        | {"requires": "zqsRelic"},
        {"name": "zqsWrath", "effect": "other", "when": "hurt", "changes": "zqsRage + 1", "owner": "zqsBoss"},
        {"name": "Search", "effect": "other", "usable": "anywhere", "changes": search},
        {"name": "Pray", "effect": "other", "usable": "outside", "requires": "zqsBoss.hp < 910005: zqsRefusal"},
    ]
    items = [
        {"name": "Potion", "effect": "heal", "amount": "5", "price": 3},
        {"name": "zqsRelic", "effect": "heal", "amount": "910006", "secret": "yes"},
        {"name": "zqsMap", "effect": "heal", "amount": "910037"},
        {"name": "zqsKey", "effect": "other", "changes": "hp + 910007"},
    ]
    replies = [
        {"command": "zqsCommand", "keyword": "zqsDesk", "text": "zqsReply", "changes": "zqsClue = 1; zqsKey + 1"},
        {"command": "zqsCommand", "keyword": "zqsDoor", "text": "zqsEnding", "requires": "zqsClue >= 910008"},
    ]
    return {"skills": skills, "items": items, "replies": replies, "settings": {"counters": "zqsClue, zqsFound"}}


def _with_boosts(tables):
    tables["skills"] += [
        {"name": "Brave", "effect": "condition", "formulas": "defence + 2", "duration": 2},
        {"name": "zqsRage", "effect": "condition", "formulas": "attack + 910009", "duration": 2},
    ]
    return tables


def _sentinel():
    ann = {"pair": "zqrPair", "role": "sentinel", "grade": "A", "zone": "zqsZoneA"}
    roster = [*_runners(ann, {"role": "search", "grade": "B", "zone": "zqsZoneB"})]
    roster.append(_boss(pair="zqsBossPair", grade="SS", wp=910010, zone="zqsZoneB"))
    tables = _with_boosts(_own_rules()) | {"roster": roster, "map": _map(secret="trap", amount=910011, text="zqsTrap")}
    tables["skills"].append({"name": "zqsHowl", "effect": "damage", "amount": "910012", "owner": "zqsBossPair"})
    return tables


def _wizard():
    roster = [*_runners({"zone": "zqsZoneA", "money": 910013}), _boss(faction="zqrSouth", zone="zqsZoneB")]
    return _with_boosts(_own_rules()) | {"roster": roster, "map": _map(kind="mission")}


def _chess():
    roster = _runners({"piece": "rook", "zone": "zqsZoneA"}, {"piece": "bishop"})
    items = [{"name": "Tea", "amount": "10", "money": 5, "note": "zqsItemNote"}]
    return {"roster": roster, "map": _map(amount=910014), "items": items}


def _alshard():
    boss = _boss(attack=910015, armor="zqsWeakness 910016", damage_type="zqsElement", items="zqsClub")
    roster = [*_runners({"position": 910017, "hit": 920004, "items": "Potion"}), boss]
    items = [
        {"name": "Potion", "effect": "heal", "amount": "2d6", "timing": "minor"},
        {"name": "zqsClub", "effect": "weapon", "amount": "910018"},
    ]
    return {"roster": roster, "skills": _skills(), "items": items}


def _gauge():
    """One enemy is an NPC with no tick, and the other is a runner's."""
    ann = {"faction": "party", "ap": 10, "attack": 920005, "x": 9, "equipment": "zqrCharm"}
    roster = _runners(ann, {"faction": "enemy", "ap": 9, "exp": 920006, "npc": "no"})
    roster.append(_boss(faction="적", npc="", ap=9, power=910035, exp=910036, drop="zqsLoot", equipment="zqsHorn"))
    return {"settings": {"seed": 910019}, "roster": roster, "skills": _skills()}


def _custom_plain():
    """Rules so simple that a battle tab can follow them."""
    roster = [*_runners({"class": "Knight", "atk": 920007, "rank": "A"}, {"class": "Mage", "atk": 2, "rank": "A"})]
    roster.append(_boss(atk=910020, rank="zqsRank", **{"class": "zqsDragon"}))
    skills = [{"name": "Hit", "effect": "damage", "amount": "atk + rank + d6"}, *_skills()]
    skills.append({"name": "Guard", "effect": "guard", "amount": "d6"})
    skills.append({"name": "zqsRoar", "effect": "damage", "amount": "zqsFury", "owner": "zqsBoss"})
    settings = {"stats": "atk", "lookups": "rank: A=3, zqsRank=910021", "derived": "zqsFury = atk * 910034"}
    return {"settings": settings, "roster": roster, "skills": skills}


def _custom():
    tables, plain = _own_rules(), _custom_plain()
    tables["settings"] |= plain["settings"] | {
        "derived": "power = atk + zqsRelic * 910022",
        "purse": "personal",
        "speed": 'if(class = "zqsDragon", 910023, atk)',
        "turns": "speed",
        "out_if": 'name = "zqsBoss" and zqsBoss.hp < 910024',
        "wins_game_if": "zqsBoss.hp < 910025",
    }
    plain["roster"][0] |= {"zone": "zqsZoneA", "money": 910026}
    tables["skills"] = [
        plain["skills"][0],
        plain["skills"][-2],
        *tables["skills"],
        {"name": "zqsRage", "effect": "condition", "formulas": "atk + 910027", "duration": 2},
        {"name": "zqsCurse", "effect": "condition", "formulas": "atk - 910028", "duration": 2, "secret": "yes"},
        {"name": "Smite", "effect": "damage", "amount": "power + d6"},
        {"name": "Hex", "effect": "damage", "amount": "d6 + target.zqsCurse * 910029", "inflicts": "zqsCurse"},
        {"name": "Slay", "effect": "damage", "amount": 'if(target.class = "zqsDragon", 910030, 1)'},
        {"name": "Snipe", "effect": "damage", "amount": 'if(target.zone = "zqsZoneC", 910031, zqsBoss.atk)'},
        {"name": "Riddle", "effect": "damage", "amount": 'if(value = "zqsPassword", 910032, 1)'},
        {"name": "Open", "effect": "heal", "amount": "3", "requires": 'value = "zqsCode"', "on_success": "zqsStory"},
        {"name": "zqsSpring", "effect": "damage", "amount": "910033", "when": "move", "targets": "self"}
        | {"requires": 'zone.kind = "zqsPit"', "secret": "yes"},
    ]
    return tables | {"roster": plain["roster"], "map": _map(kind="zqsPit")}


_SYSTEMS = dict(zip(SYSTEMS, (_sentinel, _wizard, _chess, _alshard, _gauge, _custom, _custom_plain), strict=True))

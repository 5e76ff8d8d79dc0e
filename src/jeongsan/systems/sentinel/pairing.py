"""Who fights beside whom: pairs that are formed anew, and duels, which part them for a while."""

import re
from collections.abc import Sequence

from jeongsan.engine.play import refusal
from jeongsan.engine.play.hooks import plays
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.reading.names import named
from jeongsan.systems.sentinel import tables, wording
from jeongsan.systems.sentinel.battle import SentinelBattles
from jeongsan.systems.sentinel.game import Sentinel
from jeongsan.systems.sentinel.pairs import Member, Pair

_VERSUS = re.compile(r" (?:vs\.?|대) ", re.IGNORECASE)


class Pairing(Part):
    game: Sentinel

    def _two(self, play: Play, otherwise: refusal.Reason) -> list[Member]:
        listed = [self.game.names.find(name) for name in self.game.names.split(play.target)]
        if len(listed) != 2 or listed[0] is listed[1]:
            raise otherwise()
        return listed

    @plays(tables.PAIR)
    def pair(self, play: Play) -> None:
        game, name, both = self.game, play.value, self._two(play, wording.ONE_OF_EACH)
        if sum(member.role == tables.SENTINEL for member in both) != 1:
            raise wording.ONE_OF_EACH()
        former = list(dict.fromkeys(game.pairs[member.pair] for member in both))
        for pair in former:
            game.check_free(game.fighter_of(pair.members[0]))
            if len(former) > 1 and len(pair.members) > 1 and any(member.imprinted for member in pair.members):
                raise wording.IMPRINTED(pair=pair.name)
        independent = all(
            pair.faction == pair.name and len(game.members(pair.name)) == len(pair.members) for pair in former
        )
        if both[0].faction != both[1].faction and not independent:
            raise wording.TWO_FACTIONS(names=[member.name for member in both])
        left = [(pair, member) for pair in former for member in pair.members if member not in both]
        self._check_names(name, [member.name for _, member in left], former)

        zone = both[0].zone
        game.pairs = {key: pair for key, pair in game.pairs.items() if pair not in former}
        new = self._form(name, [member for member in game.characters.values() if member in both], independent)
        play.tell(wording.PAIRED(first=both[0].name, second=both[1].name, pair=name), both)
        if both[1].zone != zone:
            game.move(play, new, zone)
        elif len(former) == 1:
            new.fled, new.investigations = former[0].fled, former[0].investigations
        for pair, member in left:
            single = self._form(member.name, [member], independent)
            single.fled, single.investigations = pair.fled, pair.investigations
            play.tell(wording.LEFT_ALONE(name=member.name, pair=pair.name), member)
        game.pairs = {member.pair: game.pairs[member.pair] for member in game.characters.values()}  # in roster order
        game.index_pairs()
        gone = [pair.name for pair in former if pair.name not in (*game.pairs, *game.characters)]
        if idle := [skill.name for skill in game.skills.values() if set(gone) & set(skill.owners)]:
            play.notify(wording.SKILLS_LEFT(pairs=gone, skills=idle))

    def _check_names(self, name: str, singles: Sequence[str], former: Sequence[Pair]) -> None:
        if not name:
            raise wording.NO_PAIR_NAME()
        if self.game.names.matches(name):
            raise wording.NAME_TAKEN(name=name)
        staying = named(self.game.names.where, (pair for pair in self.game.pairs.values() if pair not in former))
        if taken := next(filter(staying.matches, [name, *singles]), None):
            raise wording.NAME_TAKEN(name=taken)

    def _form(self, name: str, members: Sequence[Member], independent: bool) -> Pair:
        """Add a pair. If it is `independent`, it is a faction of its own."""
        self.game.pairs[name] = pair = Pair(name, members)
        for member in members:
            member.pair, member.faction = name, name if independent else member.faction
        self.game.add_factions([pair.faction])
        return pair

    @plays(tables.DUEL)
    def duel(self, play: Play) -> None:
        game, fighters = self.game, []
        sides = self._sides(play)
        listed = [member for side in sides for fighter in side for member in fighter.members]
        if len(set(listed)) < len(listed) or not all(sides):
            raise wording.TWO_PEOPLE()
        for member in listed:
            game.check_outside_battle(member)
            partners = game.pairs[member.pair].members
            for each in partners:
                each.imprinted = any(partner.imprinted for partner in partners)  # the bonus outlasts the parting
                game.apart.setdefault(each, Pair(each.name, [each]))
        for side in sides:
            for fighter in side:
                if not fighter.standing:
                    raise refusal.CANNOT_ACT(name=fighter.name, status=fighter.members[0].status)
                fighter.side, fighter.duelling = side[0].name, int(len(fighter.members) == 1)
                game.apart.update(dict.fromkeys(fighter.members, fighter))
                fighters.append(fighter)
        game.index_pairs()
        battles = game.part(SentinelBattles)
        battles.open_by_dice(play, fighters, battles.roll(play, len(fighters)))

    def _sides(self, play: Play) -> list[list[Pair]]:
        names, cells = self.game.names, _VERSUS.split(play.target)
        if len(cells) == 1 or all(map(names.matches, names.split(play.target))):
            return [[Pair(member.name, [member])] for member in self._two(play, wording.TWO_PEOPLE)]
        return [[self._fighter(name) for name in names.split(cell)] for cell in cells]

    def _fighter(self, name: str) -> Pair:
        """A character fights alone, and a pair together."""
        game = self.game
        if game.names.matches(name):
            member = game.names.find(name)
            return Pair(member.name, [member])
        pair = game.pairs[game.pair_names.find(name).members[0].pair]
        return Pair(pair.name, pair.members)

    def after_row(self, play: Play) -> None:
        """Partners are a pair again once neither is in a duel."""
        game = self.game
        if not game.apart:
            return
        done = game.own(each for each, fighter in game.apart.items() if fighter.side and each not in game.fighting)
        for member in done:
            partners = game.pairs[member.pair].members
            if any(partner in game.fighting for partner in partners):
                game.apart[member] = Pair(member.name, [member])
            else:
                game.apart = {each: fighter for each, fighter in game.apart.items() if each not in partners}
        if done:
            game.index_pairs()

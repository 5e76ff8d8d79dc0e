"""What the party wins."""

from jeongsan.engine.play.events import BattleEnded
from jeongsan.engine.play.hooks import on
from jeongsan.engine.play.part import Part
from jeongsan.engine.play.play import Play
from jeongsan.engine.play.state import Character, Description, Faction
from jeongsan.engine.telling.withheld import UNKNOWN
from jeongsan.systems.gauge import tables, wording
from jeongsan.systems.gauge.battle import GaugeBattle
from jeongsan.systems.gauge.draws import Draws
from jeongsan.systems.gauge.game import Gauge
from jeongsan.wording import Text

_WINNINGS = Text(
    "The party has won: money {money}, drops {drops}.",
    "파티가 얻은 것: 돈 {money}, 전리품 {drops}.",
    key="gauge.winnings",
)


class Rewards(Part):
    game: Gauge

    @on(BattleEnded)
    def pay_out(self, play: Play, event: BattleEnded) -> None:
        battle, party, drops = event.battle, self.game.party, []
        if event.winner != tables.PARTY or not isinstance(battle, GaugeBattle):
            return
        exp = self.settings.given(total=sum(enemy.exp for enemy in battle.enemies))
        money = self.settings.given(total=sum(enemy.money for enemy in battle.enemies))
        if exp["gained"] or money["gained"]:
            play.tell(wording.REWARDS(exp=exp.working("reward"), money=money.working("reward")), to=battle)
        for enemy in battle.enemies:
            if not enemy.drop:
                continue
            roll = self.game.part(Draws).from_stream(play, tables.DROP.key, enemy.name, self.settings["drop_modulus"])
            if self.settings.given(drop_roll=roll, drop_chance=enemy.drop_chance)["drops"]:
                drops.append(enemy.drop)
                line = wording.DROPPED(name=enemy.name, drop=enemy.drop, roll=roll, chance=enemy.drop_chance)
                play.tell(self.game.discreet(line, enemy, chance=UNKNOWN), battle)
        play.note(exp=exp["gained"], money=money["gained"], drops=drops)
        party.exp += exp["gained"]
        party.money += money["gained"]
        party.drops += tuple(drops)

    def inventory_lines(self, character: Character) -> list[Text]:
        party = self.game.party
        if character.faction != party.name:
            return []
        return [_WINNINGS(money=party.money, drops=list(party.drops) or "-")]

    def of_faction(self, faction: Faction) -> Description:
        party = self.game.party
        won: Description = {tables.EXP.key: party.exp, tables.MONEY.key: party.money, tables.DROPS: list(party.drops)}
        return won if faction is party else {}

"""The actions that a system has, apart from a campaign's own skills and items."""

from typing import Final, Literal, NamedTuple

from jeongsan.engine.schema import terms
from jeongsan.wording import Term, Text

TargetKind = Literal["fighter", "character", "zone", "item"]  # a fighter is someone in the actor's battle
# Whom an organiser's order is usually about. "anything" is also a zone, a faction, a skill, an item or the settings.
Subjects = Literal["characters", "free fighters", "battles", "newcomers", "anything"]
ANY_VALUE: Final = "any"


class Verb(NamedTuple):
    """An action of a system. A method marked with `@plays(key)` plays it, and must call `play.roll` if it `rolls`.

    The `runner` fields say what a runner may send through the chat bot. Whatever they leave out is the organisers'.
    """

    key: Term
    help: Text
    rolls: bool = False
    takes: tuple[Term, ...] = (terms.TARGET,)  # of the target and the value; a row that gives the other is refused
    aim: TargetKind | None = None  # what its target is, for `options` to try
    values: tuple[str, ...] = ()  # if it needs a value, those for `options` to try
    together: bool = False  # several actors may do it in one row
    runner: bool = False  # a character does it; otherwise it is an organiser's order, in a row with no actor
    runner_target: bool = True  # false if the target is no name to choose, but something that staff judge
    runner_values: tuple[Term, ...] | Literal["any"] = ()  # "any" only if the rules themselves check the value
    tells: bool = False  # it only tells the actor something: no timer fires for it, and nothing changes
    form: Text | None = None  # what follows its slash in `[help]`, where `aim` doesn't say it all
    subjects: Subjects = "characters"  # of an organiser's order: the targets that the desk's form offers
    value_help: Text | None = None  # for that form, where `help` doesn't say what the value is

    @property
    def name(self) -> Term:
        """Its key, so that a verb and a skill can be named alike."""
        return self.key

    @property
    def organiser(self) -> bool:
        return not self.runner


TARGET_AND_VALUE = (terms.TARGET, terms.VALUE)

STATUS = Verb(
    terms.STATUS,
    Text("Tells the actor how they stand, and what they may do.", "자신의 상태와 지금 할 수 있는 행동을 알려 줍니다."),
    takes=(),
    runner=True,
    tells=True,
)
INVENTORY = STATUS._replace(
    key=terms.INVENTORY, help=Text("Tells the actor their items and money.", "자신의 소지품과 돈을 알려 줍니다.")
)
HELP = STATUS._replace(
    key=terms.HELP, help=Text("Lists the commands that the actor can send.", "보낼 수 있는 명령을 알려 줍니다.")
)

_ORGANISER_HELP = {
    terms.BATTLE: Text("Opens a battle among those listed in target.", "대상 칸에 적은 참가자들의 전투를 엽니다."),
    terms.END: Text("Ends the target's battle, or every battle.", "대상의 전투를 끝냅니다. 대상이 없으면 모든 전투."),
    terms.ADJUST: Text(
        "Changes the target (a setting, if blank) from here on. Value: hp -10, hp = 30, zone = 7.",
        "이 행부터 대상(비우면 설정)을 바꿉니다. 값: hp -10, hp = 30, 구역 = 7.",
    ),
    terms.ENROL: Text(
        "The target joins here, and is absent until then.", "대상이 이 행부터 합류합니다. 그 전에는 없는 것으로 칩니다."
    ),
    terms.RETIRE: Text(
        "The target leaves the game. Their past stands.", "대상이 하차합니다. 지난 판정은 그대로 남습니다."
    ),
    terms.TICK: Text("Fires the timers that are due.", "기한이 지난 타이머를 처리합니다."),
    terms.FINISH: Text("Ends the campaign and names the winner.", "커뮤를 끝내고 승자를 정합니다."),
}
_SUBJECTS: dict[Term, Subjects] = {
    terms.BATTLE: "free fighters",
    terms.END: "battles",
    terms.ADJUST: "anything",
    terms.ENROL: "newcomers",
}


def organiser_verbs(*rolling: Term) -> tuple[Verb, ...]:
    """The actions of every system, of which `rolling` take dice in this one, as `adjust` may in all."""
    takes = {terms.ADJUST: TARGET_AND_VALUE, terms.TICK: (), terms.FINISH: ()}
    return tuple(
        Verb(
            key,
            help,
            rolls=key in (*rolling, terms.ADJUST),
            takes=takes.get(key, (terms.TARGET,)),
            subjects=_SUBJECTS.get(key, "characters"),
        )
        for key, help in _ORGANISER_HELP.items()
    )

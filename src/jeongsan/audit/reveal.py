"""The seeds and every die rolled from them, for runners to check once the campaign is over."""

from collections.abc import Iterable, Iterator

from jeongsan.engine.play.state import Report
from jeongsan.engine.schema import fields, terms
from jeongsan.engine.telling.fingerprint import fingerprint, hashed_text
from jeongsan.engine.telling.result import Result
from jeongsan.wording import Complaint, Term, Text

SEEDS, ROLLS = Term("seeds", "시드"), Term("rolls", "굴림")
SEED_NUMBER, SALT = Term("seed_number", "시드_순번"), Term("salt", "덧말")
FINGERPRINT, LINES = Term("fingerprint", "지문"), Term("lines", "줄_수")
LINE, SOURCE, KEY = Term("line", "순번"), Term("source", "출처"), Term("rolled_as", "굴림_번호")
PLACE, SIDES, FACE = Term("place", "자리"), Term("sides", "면_수"), Term("face", "눈")
OWN, TIMER = Term("own", "행"), Term("timer", "타이머")
STREAM, PASSED = Term("stream", "난수 줄"), Term("passed over", "건너뜀")

SEED_HEADERS = (SEED_NUMBER, terms.SEED, SALT, FINGERPRINT, terms.SYSTEM, LINES)
ROLL_HEADERS = (LINE, terms.ROW, terms.ID, terms.ACTOR, SEED_NUMBER, SOURCE, KEY, PLACE, SIDES, FACE)

_HOW = Term("how to check", "확인 방법")
_NOT_FINISHED = Text(
    "The seed tells every roll to come, so it can be revealed only after a {finish} row.",
    "시드를 알면 앞으로 나올 눈을 모두 알 수 있습니다. {finish} 행으로 커뮤를 끝낸 뒤에 공개해 주세요.",
)
_NO_SEED = Text("This campaign has no seed to reveal.", "이 커뮤에는 공개할 시드가 없습니다.")
_OUT_OF_SEQUENCE = Text("id out of sequence", "순서에 맞지 않는 번호")
LIMITS = Text(
    "This shows that the dice came from this seed. It doesn't show that the organisers, who knew the seed, "
    "didn't choose ids or the order of rows to suit; and it says nothing of dice that were typed.",
    "이 결과는 다이스가 이 시드에서 나왔다는 것만 보여 줍니다. 시드를 아는 총괄이 번호나 행 순서를 고르지 않았다는 "
    "것까지 증명하지는 못하며, 직접 적은 다이스는 검증하지 않습니다.",
)
_STEPS = (
    Text(
        "1. Compare the fingerprint with the one posted on the first day. It is the SHA-256 of the seed or, "
        "if there is a salt, of the seed, a newline and the salt.",
        "1. 지문이 첫날 올라온 것과 같은지 확인하세요. 지문은 시드의 SHA-256 값입니다. "
        "덧말이 있으면 시드, 줄바꿈, 덧말을 이어서 계산합니다.",
    ),
    Text(
        "2. For one die, take the SHA-256 of three lines: the seed, 'rolled as' and 'place', with no newline at the "
        "end. Divide that number by the sides, and add 1 to the remainder. A stream follows the rulebook's generator.",
        "2. 다이스 하나는 시드, 굴림 번호, 자리를 세 줄로 적어(끝에는 줄바꿈 없이) SHA-256을 구하고, 그 수를 면 수로 "
        "나눈 나머지에 1을 더한 값입니다. 난수 줄은 룰북의 난수 식을 따릅니다.",
    ),
    Text("3. To check them all: jeongsan verify FILE.xlsx", "3. 한 번에 모두 확인하려면: jeongsan verify 파일.xlsx"),
    LIMITS,
)


def reveal(result: Result) -> list[Report]:
    """The tabs of a reveal. Rows with no seeded dice are listed too, so that the run of ids can be seen."""
    game = result.game
    if not game.finished:
        raise Complaint(_NOT_FINISHED(finish=terms.FINISH))
    if not game.seeds:
        raise Complaint(_NO_SEED)
    numbers = {str(seed): number for number, seed in enumerate(dict.fromkeys(game.seeds), 1)}
    lines: list[tuple[object, ...]] = []
    for ruling, is_odd in zip(result.rulings, out_of_sequence(each.row.id for each in result.rulings), strict=True):
        row = ruling.row
        rolled: list[tuple[object, ...]] = []
        for seed, key, place, sides, face in ruling.rolls:
            rolled.append((numbers[seed], _source(key, sides, row.id), key, place, sides or None, face))
        note = _OUT_OF_SEQUENCE if is_odd and rolled else None
        for each in rolled or [(None,) * 6]:
            lines.append((len(lines) + 1, row.number, row.id, list(ruling.actors), *each, note))
    salt = game.settings.get(fields.SALT.key)
    seeds = [
        (
            number,
            seed,
            None if hashed_text(seed, salt) == seed else salt,
            fingerprint(seed, salt),
            game.system.key,
            len(lines),
        )
        for seed, number in numbers.items()
    ]
    return [
        Report(_HOW, (_HOW,), [(step,) for step in _STEPS]),
        Report(SEEDS, SEED_HEADERS, seeds),
        Report(ROLLS, (*ROLL_HEADERS, terms.NOTE), lines),
    ]


def _source(key: str | None, sides: int, row_id: str) -> Term:
    """What rolled a die. Draws from a system's stream have no key."""
    if key is None:
        return STREAM if sides else PASSED
    return OWN if key == row_id else TIMER


def out_of_sequence(ids: Iterable[str]) -> Iterator[bool]:
    """For each id, whether it fails to count on from those above. The row after one odd id isn't blamed for it."""
    expected, since = {1}, 0
    last = 0  # the last that was in sequence
    for each in ids:
        number = int(each) if each.isdecimal() and len(each) < 30 else None
        since += bool(each)
        is_odd = bool(each) and number not in (*expected, last + 1, last + since)
        if number is not None:
            expected = {number + 1}
            if not is_odd:
                last, since = number, 0
        yield is_odd

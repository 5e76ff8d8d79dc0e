"""`verify`: a runner's check of a reveal."""

from pathlib import Path

from jeongsan.audit import reveal
from jeongsan.audit.verify import verify as verdict_on
from jeongsan.cli.invocation import Invocation
from jeongsan.engine.play.refusal import some
from jeongsan.wording import Complaint, Text
from jeongsan.workbook.reader import read_workbook

_MOST_LISTED = 20

_NO_FILE = Text(
    "There is no file {path}. Give the workbook that publish --reveal wrote.",
    "{path} 파일이 없습니다. 총괄이 공개한 시드 공개 파일(.xlsx)을 적어 주세요.",
)
_PASSED = Text("All {count} dice follow from the seed.", "다이스 {count}개가 모두 시드와 일치합니다.")
_FAILED = Text(
    "Verification failed. Faults found: {count}.", "검증에 실패했습니다. 맞지 않는 곳이 {count}군데 있습니다."
)
_COMPARE = Text(
    "Seed {number}'s fingerprint is {hex}. Compare it with the one posted before that seed was first used.",
    "{number}번째 시드의 지문은 {hex}입니다. 이 시드를 쓰기 전에 올라온 지문과 같은지 확인해 주세요.",
)
_UNBOUND = Text(
    "Seed {number} is too short to have a fingerprint, so nothing shows that it was chosen before play.",
    "{number}번째 시드는 짧아서 지문이 없습니다. 시작 전에 정한 시드인지는 확인할 수 없습니다.",
)
_NOT_POSTED = Text("No seed in this file has the fingerprint {hex}.", "이 파일에는 지문이 {hex}인 시드가 없습니다.")
_ODD_IDS = Text(
    "Rows that rolled with an id out of sequence: {ids}. A changed id re-rolls its row; or the row was inserted.",
    "순서에 맞지 않는 번호로 굴린 행: {ids}. 번호를 바꾸면 눈이 달라집니다. 나중에 끼워 넣은 행일 수도 있습니다.",
)
_TIMERS = Text("Timers were rolled as: {keys}.", "타이머의 굴림 번호: {keys}.")


def verify(call: Invocation) -> int:
    if not (path := Path(call.options.file)).is_file():
        raise Complaint(_NO_FILE(path=str(path)))
    verdict = verdict_on(read_workbook(path, own_tabs=True))
    call.language = call.language or verdict.language
    unmatched = [each for each in call.options.fingerprint if each.strip().lower() not in verdict.fingerprints]
    for fault in verdict.faults[:_MOST_LISTED]:
        print(fault.say(call.language))
    for each in unmatched:
        call.say(_NOT_POSTED(hex=each))
    if count := len(verdict.faults) + len(unmatched):
        call.say(_FAILED(count=count))
        return 1
    call.say(_PASSED(count=verdict.dice))
    for number, each in enumerate(verdict.fingerprints, 1):
        call.say(_COMPARE(number=number, hex=each) if each else _UNBOUND(number=number))
    if verdict.odd_ids:
        call.say(_ODD_IDS(ids=some(verdict.odd_ids, _MOST_LISTED)))
    if verdict.timer_keys:
        call.say(_TIMERS(keys=some(verdict.timer_keys, _MOST_LISTED)))
    call.say(reveal.LIMITS)
    return 0

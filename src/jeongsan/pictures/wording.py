"""The words on a picture."""

from jeongsan.wording import Text

WINNER = Text("Winner", "승리")
UNOWNED = Text("No owner", "주인 없음")
LINK = Text("Passage", "연결 통로")
SPECIAL = Text("Special zone", "특수 구역")
ZONES = Text("Zones: {count}", "구역 {count}곳")
SCORE = Text("score {score}", "{score}점")
HEADS = Text("×{count}", "{count}명")
HERE = Text("Who is there", "캐릭터 위치")
NEWS = Text("Announcement", "공지")
PEOPLE = Text("Characters", "캐릭터")
NOTES = Text("Only the organisers know", "총괄만 아는 것")
FALLEN = Text("Fallen", "사망·전투 불능")
MORE = Text("and {count} more", "외 {count}")
MEMBERS = Text("{faction} ({count})", "{faction} {count}명")
DOWN = Text("Fallen", "쓰러짐")
RAID = Text("Raid · {stage}", "레이드 · {stage}")
DUE = Text("Due", "차례")

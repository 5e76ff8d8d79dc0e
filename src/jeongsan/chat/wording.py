"""What the bot says."""

from jeongsan.wording import Text

# To whoever runs it.
BAD_SERVER = Text(
    "Give the server's address, like https://mastodon.example. Plain http would expose the token.",
    "서버 주소를 https://mastodon.example처럼 적어 주세요. http로는 토큰이 노출되어 접속하지 않습니다.",
)
NOT_MASTODON = Text(
    "{url} doesn't answer as Mastodon. Copy the address from the browser, where the bot is signed in.",
    "{url} 주소는 마스토돈 서버가 아닙니다. 봇으로 로그인한 브라우저에서 주소를 복사해 주세요.",
)
WRONG_TOKEN = Text(
    "{url} refuses the token. Sign in as the bot, and copy 'Your access token' from Preferences > Development.",
    "{url} 서버가 토큰을 받아 주지 않습니다. 봇 계정으로 로그인해 [환경설정 > 개발]의 '액세스 토큰'을 복사해 주세요.",
)
NOT_ALLOWED = Text(
    "The server forbids this. Check that the bot's token has these scopes: {scopes}.",
    "서버가 요청을 허용하지 않습니다. 토큰에 다음 권한이 있는지 확인해 주세요: {scopes}.",
)
UNCONFIRMED = Text(
    "The bot's account has no confirmed e-mail address. Open the link that the server mailed to it.",
    "봇 계정의 이메일 인증이 끝나지 않았습니다. 서버가 보낸 메일의 링크를 열어 주세요.",
)
UNAPPROVED = Text(
    "The bot's account is waiting for approval. Ask the server's administrator to approve it.",
    "봇 계정이 가입 승인을 기다리고 있습니다. 서버 관리자에게 승인을 요청해 주세요.",
)
DISABLED = Text(
    "The bot's account is disabled. Ask the server's administrator to enable it.",
    "봇 계정이 정지되어 있습니다. 서버 관리자에게 풀어 달라고 요청해 주세요.",
)
UNREACHABLE = Text("{url} can't be reached.", "{url} 서버에 연결할 수 없습니다.")
SERVER_ERROR = Text("{url} gave no usable answer ({code}).", "{url} 서버가 제대로 응답하지 않았습니다({code}).")
TOO_MANY_REQUESTS = Text("Mastodon's limit on requests has been reached.", "마스토돈의 요청 한도에 걸렸습니다.")
SECOND_COPY = Text(
    "Another jeongsan chat is running on this folder. This one takes over if that stops.",
    "이 폴더에서 다른 jeongsan chat이 실행 중입니다. 그쪽이 멈추면 이어받습니다.",
)
CANNOT_WRITE = Text(
    "{path} can't be written. Close it in any spreadsheet program, and check that the disk isn't full. "
    "Commands are waiting.",
    "{path}에 쓸 수 없습니다. 스프레드시트 프로그램에서 열어 두었다면 닫고, 디스크가 가득 차지 않았는지 확인해 주세요. "
    "명령은 보관하고 있습니다.",
)
LEDGER_DAMAGED = Text(
    "The bot's ledger is damaged. Delete the two hidden '▶ chat' tabs, or the folder's .jeongsan-chat.sqlite, and "
    "start again. The log is not affected.",
    "봇의 장부가 손상되었습니다. 숨겨진 '▶ chat' 탭 두 개나 폴더의 .jeongsan-chat.sqlite 파일을 지우고 다시 "
    "시작해 주세요. 기록에는 영향이 없습니다.",
)

# To the organisers.
NO_COLUMNS = Text("chat needs a log with these columns: {columns}.", "기록 표에 다음 열이 있어야 합니다: {columns}.")
NO_DICE = Text(
    "chat rolls all dice, so the settings need a seed, and blank_dice must be roll.",
    "chat은 다이스를 모두 직접 굴립니다. 설정에 시드를 적고, 빈 다이스는 '굴림'으로 해 주세요.",
)
NO_ORGANISERS = Text(
    "No organiser will hear from the bot. Add the setting chat_organisers, with their accounts.",
    "봇의 알림을 받을 총괄이 없습니다. 설정에 총괄_계정 항목을 추가하고 계정을 적어 주세요.",
)
WARNINGS = Text("Warnings about the tables: {count}.\n{lines}", "표에서 확인할 점이 {count}건 있습니다.\n{lines}")
BROKEN = Text(
    "The tables can't be read. Commands and clocks wait until this is mended:\n{problems}",
    "표를 읽을 수 없습니다. 고칠 때까지 명령과 타이머를 멈춰 둡니다.\n{problems}",
)
FAULT = Text(
    "Jeongsan itself failed ({error}) at the last message or row. Take that row out, if any, and please report it.",
    "마지막 메시지나 행에서 정산 내부 오류({error})가 났습니다. 그 행이 있다면 지운 뒤 제보해 주세요.",
)
UNREADABLE = Text(
    "A mention couldn't be read (notification {id}). If it was a command, please type it into the log.",
    "읽을 수 없는 멘션이 있습니다(알림 {id}). 명령이었다면 기록에 직접 적어 주세요.",
)
STRANGER_CAME = Text(
    "{account} sent a command, but is not in the roster. Add the account within {minutes} minutes, and it is played.",
    "명단에 없는 {account} 계정이 명령을 보냈습니다. {minutes}분 안에 명단의 계정 칸에 적으면 그대로 처리합니다.",
)
NO_SUCH_ACCOUNT = Text("The server has no such account: {accounts}.", "서버에서 찾을 수 없는 계정: {accounts}.")
REFUSED = Text("The server refused a post ({code}): {why}", "서버가 게시물을 거부했습니다({code}): {why}")
UNDELIVERED = Text("{why}\nPlease pass this on ({to}):\n{text}", "{why}\n다음 내용을 직접 전해 주세요({to}).\n{text}")
NO_ACCOUNT = Text("For {names} (no account): {text}", "{names}에게 전달(계정 없음): {text}")
NOT_POSTED = Text("For everyone (not posted): {text}", "전체 공지(게시하지 않음): {text}")
NEARLY_CAPPED = Text(
    "The server's limit on posts is about to be reached. For up to {minutes} minutes, answers will queue and clocks "
    "will be held. Commands are still played.",
    "곧 서버의 게시 한도에 걸립니다. 최대 {minutes}분 동안 답은 대기하고 타이머는 멈춥니다. 명령은 계속 기록합니다.",
)
CAPPED = Text(
    "The server's limit on posts was reached. Answers queue, and clocks are held, for up to {minutes} minutes.",
    "서버의 게시 한도에 걸렸습니다. 최대 {minutes}분 동안 답은 대기하고 타이머는 멈춥니다.",
)
RESERVED = Text(
    "Few posts are left under the server's limit. For {minutes} minutes they are kept for battles, and other answers "
    "queue. Commands are still played.",
    "서버의 게시 한도가 얼마 남지 않았습니다. {minutes}분 동안 전투에 필요한 글만 보내고 다른 답은 미룹니다. "
    "명령은 계속 기록합니다.",
)
VISIBILITY_CHANGED = Text(
    "The server posts announcements as '{given}', although chat_public is '{asked}'. That is the server's own rule.",
    "공지_게시는 '{asked}'인데 서버가 공지를 '{given}' 범위로 바꿔 올렸습니다. 서버 자체의 규칙입니다.",
)
NOT_FOLLOWING = Text(
    "These don't follow the bot, so Mastodon may hide its direct posts, and they could miss a turn: {accounts}. "
    "Have them follow it, and approve their requests if its account is locked.",
    "봇을 팔로우하지 않아 DM 알림이 걸러지고 차례를 놓칠 수 있는 계정: {accounts}. "
    "팔로우하도록 안내하고, 봇이 잠긴 계정이라면 팔로우 요청을 승인해 주세요.",
)
RUNNER_ASKS = Text(
    "{name} sent something that is yours to judge. To allow it, send me: {command}",
    "{name}의 명령에 총괄의 판단이 필요합니다. 인정하려면 이렇게 보내 주세요: {command}",
)
EARLY_ROW = Text(
    "Row {row} of the log is dated {time}, which is still to come, so it waits until then (rows waiting: {count}). "
    "If that is a slip, correct the date.",
    "기록 {row}행의 시각({time})이 아직 오지 않아 그때까지 정산하지 않습니다(대기 {count}행). 오타라면 고쳐 주세요.",
)
ID_SHORTENED = Text(
    "A spreadsheet has shortened this row's id, which decides its dice. Undo that, or type the id again, as text. "
    "It may be: {ids}.",
    "스프레드시트가 이 행의 번호를 줄여 다이스가 달라집니다. 되돌리거나, 번호를 텍스트로 다시 적어 주세요. "
    "원래 번호의 후보: {ids}.",
)
LOST = Text(
    "Rows that were settled are gone from the log: {count} ({rows}). If an older copy was saved over them, send me "
    "[restore], or [restore/id] for one, and they go back with the same dice.",
    "정산한 행 {count}개가 기록에서 사라졌습니다({rows}). 예전 파일을 덮어 저장했다면 [복구]를, 하나만 되살리려면 "
    "[복구/번호]를 보내 주세요. 다이스도 그대로 돌아옵니다.",
)
CLEARED = Text(
    "The log has been cleared, so the campaign begins again. If that was a mistake, undo it, or send me [restore].",
    "기록이 비워져 커뮤를 처음부터 다시 시작합니다. 실수였다면 되돌리거나 [복구]를 보내 주세요.",
)
OLDER_COPY = Text(
    "This seems to be an older copy of the campaign. It lacks commands that were answered: {count} ({rows}). To put "
    "them back with the same dice, send me [restore]. Rows and edits that were typed by hand must be typed again.",
    "예전에 저장한 사본인 것 같습니다. 이미 답한 명령 {count}개가 기록에 없습니다({rows}). 같은 다이스로 되살리려면 "
    "[복구]를 보내 주세요. 직접 적었던 행과 표의 수정은 다시 적어야 합니다.",
)
WHICH_EDIT = Text(
    "Give the edit's number, as in [backdate/3]. [history] lists them.",
    "[소급/3]처럼 수정 번호를 적어 주세요. 번호는 [이력]으로 볼 수 있습니다.",
)
NONE_LOST = Text("There is no such row to put back.", "복구할 행을 찾지 못했습니다.")
NOT_CHANGED = Text("No ruling with that id has changed: {rows}.", "이 번호로는 바뀐 판정이 없습니다: {rows}.")
RESTORED = Text("Rows put back: {count}.", "{count}행을 복구했습니다.")
UNCLEAR_DICE = Text(
    "The dice in this message can't be read, so nothing was done. Give each face, like [2d6] 4, 5.",
    "메시지의 다이스를 읽을 수 없어 처리하지 않았습니다. [2d6] 4, 5처럼 눈을 그대로 적어 주세요.",
)
AT_THE_CAP = Text(
    "Mastodon allows no more posts for now. Answers are queued, and clocks are held.",
    "마스토돈의 게시 한도에 걸려 답은 대기 중이고 타이머는 멈춰 있습니다.",
)
CHANGED = Text(
    "Rulings changed after they were sent: {count} ({rows}). To send the corrections, send me [correct], or "
    "[correct/id] for one.",
    "이미 보낸 판정 {count}건이 바뀌었습니다({rows}). 정정 내용을 보내려면 [정정]을, 하나만 보내려면 [정정/번호]를 "
    "보내 주세요.",
)
CORRECTED = Text("Corrections sent: {count}.", "판정 {count}건을 정정했습니다.")

COMMAND = Text("[{word}]", "[{word}]")
ORGANISERS_HELP = Text(
    "Orders, as in [adjust/name/hp -5]: {orders}\nFor the bot: {words}\n"
    "To act for a character, add [as/name]. [as/name] [help] lists what they may send.",
    "진행 명령([조정/이름/hp -5]처럼): {orders}\n봇 관리: {words}\n"
    "캐릭터 대신 보내려면 [캐릭터/이름]을 붙입니다. 그 캐릭터의 명령은 [캐릭터/이름] [도움말]로 봅니다.",
)
ORDER_WITH_ACTOR = Text(
    "An organiser's order takes no [as/name], so nothing was done. Name its target, as in [adjust/name/hp -5].",
    "총괄의 명령에는 [캐릭터/이름]을 붙이지 않습니다. 처리하지 않았으니 [조정/이름/hp -5]처럼 대상을 안에 적어 주세요.",
)

# To runners.
DONE = Text("Done.", "처리했습니다.")
FAILED = Text("That failed. The organisers have been told.", "오류로 처리하지 못했습니다. 총괄에게 알렸습니다.")
ROLLED = Text("{formula}: {working}", "{formula}: {working}")
COMPARED = Text("{formula}: {working} → {outcome}", "{formula}: {working} → {outcome}")
SUCCESS, FAILURE = Text("success", "성공"), Text("failure", "실패")
CORRECTION = Text("Correction ({row}): {text}", "정정({row}): {text}")
WITHDRAWN = Text("Correction ({row}): that ruling is withdrawn.", "정정({row}): 앞서 보낸 판정을 취소합니다.")
KEPT = Text(
    "Your command has arrived. It will be played once the organisers have mended a table: don't send it again.",
    "명령을 받았습니다. 총괄이 표를 고치는 대로 처리하니 다시 보내지 않아도 됩니다.",
)
STRANGER = Text(
    "This account is not in the roster. If an organiser adds it within {minutes} minutes, up to {count} of your "
    "commands are played.",
    "명단에 없는 계정입니다. 총괄이 {minutes}분 안에 등록하면 보내신 명령을 {count}개까지 그대로 처리합니다.",
)
NOT_LISTED = Text(
    "This account is not in the roster, so nothing was done. Ask an organiser to add it.",
    "명단에 없는 계정이라 처리하지 않았습니다. 총괄에게 등록을 요청해 주세요.",
)
PLEASE_FOLLOW = Text(
    "Please follow this account. Until you do, Mastodon may hide its direct posts from you, and you could miss a turn.",
    "이 계정을 팔로우해 주세요. 팔로우하지 않으면 봇의 DM 알림이 걸러져 차례를 놓칠 수 있습니다.",
)
ONE_AT_A_TIME = Text(
    "These can't share a message, so nothing was done: {commands}. Send one at a time.",
    "한 메시지에 함께 보낼 수 없어 처리하지 않았습니다: {commands}. 하나씩 보내 주세요.",
)
TOO_MANY_COMMANDS = Text(
    "A message can hold at most {limit} commands, so nothing was done.",
    "한 메시지에는 명령을 {limit}개까지 적을 수 있어 처리하지 않았습니다.",
)
ONE_ACTOR = Text(
    "A message can have only one [as/name], so nothing was done.",
    "[캐릭터/이름]은 한 메시지에 하나만 적을 수 있어 처리하지 않았습니다.",
)
NO_ACTION = Text("Add what they do, like [as/name] [status].", "[캐릭터/이름] [상태]처럼 할 행동도 함께 적어 주세요.")
COPIED_WARNING = Text(
    "A reply's content warning may be a copy, so it wasn't played. If you meant it, put the command in the text.",
    "답글의 열람 주의(CW) 문구는 복사된 것일 수 있어 처리하지 않았습니다. 명령이라면 본문에 적어 주세요.",
)
CANNOT_ROLL = Text(
    "[{text}] can't be rolled. {why} Write a roll like [2d6+3].",
    "[{text}] 굴림을 읽지 못했습니다. {why} [2d6+3]처럼 적어 주세요.",
)
NO_FORMULA = Text("Say what to roll, like [2d6+3].", "무엇을 굴릴지 [2d6+3]처럼 적어 주세요.")
NOT_UNDERSTOOD = Text(
    "'{text}' can't be read, so nothing was done. Put only names and numbers in the brackets.",
    "'{text}' 부분을 읽을 수 없어 처리하지 않았습니다. 대괄호 안에는 이름과 숫자만 적어 주세요.",
)
NO_VALUE = Text(
    "{action} takes no '{text}'. Send it again without that.",
    "{action}에는 '{text}' 값을 적을 수 없습니다. 빼고 다시 보내 주세요.",
)
STAFF_VALUE = Text(
    "Only an organiser can give {action} the value '{text}', so nothing was done. They have been asked.{allowed}",
    "{action}의 '{text}' 값은 총괄이 정하므로 처리하지 않고 총괄에게 전달했습니다.{allowed}",
)
RUNNERS_VALUES = Text(" You may send: {values}.", " 직접 보낼 수 있는 값: {values}.")
SLOW_DOWN = Text(
    "That is a lot to answer. Your commands are still played, but answers will come later, and some may be left out.",
    "보낼 답이 너무 많습니다. 명령은 모두 처리하지만, 답은 늦어지고 일부는 생략될 수 있습니다.",
)
A_NAME = Text("name", "이름")
WHICH_CHARACTER = Text(
    "Say who is acting, by adding [as/{example}].", "누구의 행동인지 [캐릭터/{example}]처럼 함께 적어 주세요."
)
NOT_YOURS = Text("You can act only as: {own}.", "자신의 캐릭터로만 행동할 수 있습니다: {own}.")
ORGANISERS_ONLY = Text("Only an organiser can {action}.", "{action:은/는} 총괄만 할 수 있습니다.")
INVITED = Text(
    "{name} invites {other} to a practice fight. To accept, {other} sends [practice/{name}].",
    "{name:이/가} {other}에게 연습 전투를 신청했습니다. {other:이/가} [연습/{name}] 명령을 보내면 시작합니다.",
)
PRACTISING = Text("(Practice) {text}", "(연습) {text}")
PRACTICE_OVER = Text(
    "The practice fight is over. Commands count again.", "연습 전투가 끝났습니다. 이제부터의 명령은 실제로 반영됩니다."
)
WHOM_TO_ASK = Text("Say with whom, like [practice/name].", "[연습/이름]처럼 상대를 적어 주세요.")
HALF_PRACTICE = Text(
    "Some of this is practice and some would count, so nothing was done. Send those separately.",
    "연습 행동과 실제로 반영되는 행동이 섞여 있어 처리하지 않았습니다. 따로 보내 주세요.",
)
NO_PRACTICE = Text("You are not in a practice fight.", "진행 중인 연습 전투가 없습니다.")
BUSY = Text(
    "Finish the fight that you are in first. [practice/stop] ends a practice fight.",
    "진행 중인 전투를 먼저 끝내 주세요. 연습 전투는 [연습/그만]으로 끝낼 수 있습니다.",
)
NOBODY_TO_ASK = Text("You can't practise with {name}.", "{name}에게는 연습 전투를 신청할 수 없습니다.")

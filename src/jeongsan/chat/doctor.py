"""Checking a bot's token, and a campaign's accounts. Nothing is posted."""

from collections.abc import Callable, Iterator

from jeongsan.chat import following, wording
from jeongsan.chat.community import Community
from jeongsan.chat.mastodon import Mastodon
from jeongsan.chat.outbox import WINDOW
from jeongsan.chat.platform import Receipt
from jeongsan.engine.schema import terms
from jeongsan.engine.telling.result import Result
from jeongsan.gsheets.doctor import Finding
from jeongsan.wording import Text

_POSTS_A_RUNNER = 15  # a conquest night has some 300 messages from 24 runners, and some need two posts

_SIGNED_IN = Text("The token is that of {account}.", "{account} 계정의 토큰입니다.")
_READS = Text("It can read its mentions and its own posts.", "멘션과 자기 게시물을 읽을 수 있습니다.")
_SCOPES_UNKNOWN = Text(
    "The server doesn't say whether the token may post. A rehearsal will show.",
    "이 서버는 토큰에 쓰기 권한이 있는지 알려 주지 않습니다. 리허설로 확인해 주세요.",
)
_SCOPES_MISSING = Text("The token lacks these scopes: {scopes}.", "토큰에 다음 권한이 없습니다: {scopes}.")
_FOUND = Text("All {count} accounts were found.", "계정 {count}개를 모두 찾았습니다.")
_NO_ACCOUNT = Text(
    "These have no account, so their messages will go to the organisers: {names}.",
    "계정이 없어 메시지를 총괄에게 보낼 캐릭터: {names}.",
)
_OWN_ACCOUNT = Text(
    "{account} is the bot itself, which doesn't hear its own posts. Give it an account of its own.",
    "{account} 계정은 봇 자신이라 명령을 보낼 수 없습니다. 봇에는 따로 계정을 만들어 주세요.",
)
_ENOUGH = Text(
    "A night should take about {posts} posts, and {limit} are allowed in three hours.",
    "하룻밤에 게시물이 {posts}개쯤 필요하고, 한도는 세 시간에 {limit}개입니다.",
)
_TOO_MANY = Text(
    "A night is likely to take about {posts} posts, but only {limit} are allowed in three hours. Answers would then "
    "wait. Have the server's administrator raise the limit, and put the new one in chat_post_limit.",
    "하룻밤에 게시물이 {posts}개쯤 필요해 보이는데 한도는 세 시간에 {limit}개라 답이 밀릴 수 있습니다. "
    "서버 관리자에게 한도를 올려 달라고 하고, 설정의 게시_한도에 새 한도를 적어 주세요.",
)


def checks(platform: Mastodon, settle: Callable[[], Result] | None) -> Iterator[Finding]:
    me = platform.connect()
    yield True, _SIGNED_IN(account=f"@{me}")
    platform.read("")
    platform.find_sent([], Receipt("", platform.now))
    yield True, _READS
    if (missing := platform.missing_scopes()) is None:
        yield None, _SCOPES_UNKNOWN
    elif missing:
        yield None if missing == ["write:media"] else False, _SCOPES_MISSING(scopes=missing)
    if not settle:
        return
    community = Community(settle(), platform)
    if not community.organisers:
        yield False, wording.NO_ORGANISERS
    accounts = community.everybody
    if me in accounts:
        yield False, _OWN_ACCOUNT(account=f"@{me}")
    lost = [f"@{each}" for each in accounts if not platform.exists(each)]
    yield not lost, wording.NO_SUCH_ACCOUNT(accounts=lost) if lost else _FOUND(count=len(accounts))
    unnotified = [f"@{each}" for each in following.not_following(community, platform.followers())]
    if unnotified := [each for each in unnotified if each not in (*lost, f"@{me}")]:
        yield None, wording.NOT_FOLLOWING(accounts=unnotified)
    roster = community.result.campaign.roster
    if names := [each[terms.NAME] for each in roster if not (each.get(terms.ACCOUNT) or each.get(terms.NPC))]:
        yield None, _NO_ACCOUNT(names=names)
    posts, limit = max(_POSTS_A_RUNNER * len(community.accounts), _busiest(community)), community.post_limit
    yield (True, _ENOUGH(posts=posts, limit=limit)) if posts <= limit else (None, _TOO_MANY(posts=posts, limit=limit))


def _busiest(community: Community) -> int:
    """The most messages that the log has had in three hours."""
    rulings = community.result.rulings
    times = sorted(each.row.time for each in rulings if each.row.time for _ in each.messages)
    first = most = 0
    for last, time in enumerate(times):
        while (time - times[first]).total_seconds() > WINDOW:
            first += 1
        most = max(most, last + 1 - first)
    return most

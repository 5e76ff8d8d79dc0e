// The Mastodon bot's card.

import { el } from "../../../pages/dom.js";
import { empty, field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { formThat } from "../../feedback.js";
import { checks, directions, startButton, step } from "./pieces.js";

const SAVED = say("Saved. Paste another to replace it", "저장되어 있습니다. 바꿀 때만 붙여 넣으세요");

export function botCard(settings, desk) {
  const what = say(
    "Runners send their commands to a bot's account, which logs and answers them.",
    "러너가 봇 계정에 명령을 보내면 봇이 기록하고 답합니다.",
  );
  return el(
    "section.card.bot",
    el("div", el("h2", say("Mastodon bot", "마스토돈 봇")), el("p.muted", what)),
    settings.canHaveBot ? steps(settings, desk) : noCampaign(desk.campaign),
  );
}

function noCampaign(campaign) {
  const title = say("The bot needs a folder or a Google Sheet", "폴더나 구글 시트로 된 커뮤가 필요합니다");
  if (!campaign)
    return empty(
      title,
      say("Make or open a campaign first.", "먼저 커뮤를 만들거나 열어 주세요."),
      link("start", say("Go to Start", "시작으로")),
    );
  const next = say(
    "It adds rows to the log, so make a folder of this campaign first.",
    "봇이 기록에 행을 추가하므로, 먼저 이 커뮤를 폴더로 만들어 주세요.",
  );
  return empty(title, next, link("tonight", say("Go to Tonight", "진행으로")));
}

function link(screen, label) {
  return el("a.button", { href: `#${screen}` }, label);
}

function steps(settings, desk) {
  const server = el("input", {
    value: settings.server,
    required: true,
    spellcheck: false,
    placeholder: "https://mastodon.example",
  });
  const token = el("input", { type: "password", autocomplete: "off", placeholder: settings.server ? SAVED : "" });
  const { list, button, run } = checks("mastodon");

  async function save() {
    await post("connect/bot", { server: server.value, token: token.value });
    Object.assign(token, { value: "", placeholder: SAVED });
    await run();
  }

  const accounts = say(
    "In the rules, fill in the roster's “account” column and the setting “chat_organisers”. Have everyone follow the bot.",
    "규칙 파일에서 명단의 ‘계정’ 열과 설정의 ‘총괄_계정’을 채우고, 모두 봇을 팔로우하게 합니다.",
  );
  return el(
    "ol.steps",
    step(
      say("Sign in as the bot", "봇 계정 연결하기"),
      formThat(
        save,
        field(say("Server", "서버 주소"), server),
        field(say("Access token", "액세스 토큰"), token),
        el(".row", el("button", say("Save and check", "저장하고 점검"))),
      ),
      tokenDirections(settings.scopes),
    ),
    step(say("Say whose account is whose", "러너와 총괄의 계정 적기"), el("p", accounts), el(".row", button), list),
    step(
      say("Start it", "봇 켜기"),
      desk.campaign.kind === "sheet" &&
        el("p", say("It keeps the Sheet in sync too.", "봇이 시트 동기화도 함께 맡습니다.")),
      el(".row", startButton("bot", say("Start the bot", "봇 시작"), desk)),
    ),
  );
}

function tokenDirections(scopes) {
  return directions(
    say("How do I get a token?", "토큰은 어떻게 받나요?"),
    say(
      "Make an account for the bot, and sign in as it. Post nothing from it by hand.",
      "봇이 쓸 계정을 따로 만들어 로그인합니다. 이 계정으로는 직접 글을 올리지 마세요.",
    ),
    say(
      `Under Preferences > Development, make an application with these scopes: ${scopes.join(", ")}.`,
      `[환경설정 > 개발]에서 새 애플리케이션을 만들고 다음 권한을 고릅니다: ${scopes.join(", ")}`,
    ),
    say("Open the application, and copy “Your access token”.", "만든 애플리케이션을 열어 ‘액세스 토큰’을 복사합니다."),
  );
}

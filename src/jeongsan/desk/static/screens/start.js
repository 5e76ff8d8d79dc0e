// The Start screen: see a sample in play, make a campaign, or open one.

import { el, fill } from "../../pages/dom.js";
import { say } from "../../pages/words.js";
import { get, post } from "../api.js";
import { attempt } from "../feedback.js";
import { askNewCampaign } from "./start/new.js";
import { openCard, recentCard } from "./start/open.js";

const FIRST_SAMPLE = "wizard";

export function mount(root, desk) {
  const showSample = (game) =>
    attempt(async () => {
      await post("start/sample", { game });
      await desk.follow("tonight");
    });

  function gameCard(game, folder) {
    return el(
      "section.card.game",
      { "aria-label": game.title },
      el("div", el("h3", game.title), el("p.muted", game.description)),
      el(
        ".row",
        el("button.small.make", { onclick: () => askNewCampaign(game, folder, desk) }, say("Make one", "만들기")),
        game.hasSample &&
          el("button.small.quiet", { onclick: showSample(game.key) }, say("See it in play", "둘러보기")),
      ),
    );
  }

  function draw({ games, recent, folder }) {
    const cards = (areSystems) =>
      el(
        ".grid",
        games.filter((game) => game.isSystem === areSystems).map((game) => gameCard(game, folder)),
      );
    const making = el(
      ".stack",
      heading(
        say("Make a campaign", "새 커뮤 만들기"),
        say(
          "Pick the nearest game, and change it in a spreadsheet. It needs no key or account.",
          "가장 비슷한 게임을 골라 엑셀에서 고쳐 씁니다. 키나 계정은 필요 없습니다.",
        ),
      ),
      cards(true),
      heading(
        say("Or begin with ready-made rules", "완성된 규칙에서 시작하기"),
        say(
          "Each is written wholly in cells, so you can change all of it.",
          "모두 셀에 적힌 규칙이라 처음부터 끝까지 고칠 수 있습니다.",
        ),
      ),
      cards(false),
    );
    const opening = el("aside.stack", recent.length > 0 && recentCard(recent, desk), openCard(folder, desk));
    fill(root, recent.length === 0 && welcome(showSample(FIRST_SAMPLE)), el(".columns", opening, making));
  }

  let isDrawn = false;
  return async function refresh() {
    if (isDrawn) return;
    draw(await get("start/choices"));
    isDrawn = true;
  };
}

function heading(title, text) {
  return el(".heading", el("h2", title), el("p.muted", text));
}

function welcome(showSample) {
  return el(
    "section.card.welcome",
    el(
      ".stack",
      el("h1", say("Paste a runner's message, and it is settled", "러너의 메시지를 붙여 넣으면 정산이 끝납니다")),
      el(
        "p.muted",
        say(
          "Jeongsan rolls the dice, shows its working, and writes what to send to whom. The sample is a night of war, stopped in mid-battle for you to carry on.",
          "다이스를 굴리고, 계산 과정을 보여 주고, 누구에게 무엇을 보낼지까지 적어 줍니다. 전투가 한창인 예제 점령전을 이어서 진행해 보세요.",
        ),
      ),
    ),
    el("button.primary", { onclick: showSample }, say("See a sample in play", "예제 둘러보기")),
  );
}

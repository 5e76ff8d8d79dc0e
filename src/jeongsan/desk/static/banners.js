// The banners between the header and the screen.

import { el, fill } from "../pages/dom.js";
import { secretMark } from "../pages/widgets.js";
import { say } from "../pages/words.js";
import { attempt } from "./feedback.js";

let drawn = "";

/**
 * Show these banners, skipping any that is falsy. Each has a `tone`, and any of a `title`, a `text` and `actions`,
 * which are pairs of a label and its work. Unchanged ones are left alone, so that the focus stays.
 */
export function show(...banners) {
  const wanted = banners.flat().filter(Boolean);
  if (JSON.stringify(wanted) === drawn) return;
  drawn = JSON.stringify(wanted);
  fill(document.getElementById("alerts"), wanted.map(banner));
}

function banner({ tone, title, text, isSecret, actions = [] }) {
  const buttons = actions.map(([label, work]) => el("button.small", { onclick: attempt(work) }, label));
  const words = el("div", title && el("b", title), isSecret && [" ", secretMark()], text && el("p", text));
  return el(`.notice.banner.${tone}`, words, el(".row", buttons));
}

export function stopped() {
  return {
    tone: "bad",
    title: say("The desk has stopped", "데스크가 꺼졌습니다"),
    text: say(
      "Every ruling given so far is saved. Start Jeongsan again, which opens a new tab. Copy anything that you were typing here first.",
      "지금까지 나온 판정은 모두 저장되어 있습니다. 정산을 다시 켜면 새 탭이 열립니다. 적고 있던 내용은 먼저 복사해 두세요.",
    ),
  };
}

export function unreadable([first, ...others], seeRules) {
  const more = others.length > 0 ? say(` (and ${others.length} more)`, ` (외 ${others.length}건)`) : "";
  return {
    tone: "bad",
    title: say("The campaign can't be read just now", "지금은 커뮤를 읽을 수 없습니다"),
    text: [first.where, first.text].filter(Boolean).join(": ") + more,
    isSecret: true, // a problem may quote any cell
    actions: [[say("See it in Rules", "규칙에서 보기"), seeRules]],
  };
}

export function failedJob({ kind, name, failure }, seeConnect) {
  const title =
    kind === "bot"
      ? say(`The bot of “${name}” has stopped`, `‘${name}’ 봇이 멈췄습니다`)
      : say(`The sync of “${name}” has stopped`, `‘${name}’ 동기화가 멈췄습니다`);
  return { tone: "bad", title, text: failure, actions: [[say("See it in Connect", "연결에서 보기"), seeConnect]] };
}

/** All that happened as the desk opened, in one banner. */
export function notices(all, dismiss) {
  const [tone, text] = [all.some((each) => each.isBad) ? "bad" : "accent", all.map((each) => each.text).join("\n")];
  return { tone, text, actions: [[say("OK", "확인"), dismiss]] };
}

export function otherCampaign(mine, other, follow, goBack) {
  return {
    tone: "warn",
    title: say(`Another tab has opened “${other.name}”`, `다른 탭에서 연 커뮤: ${other.name}`),
    text: say(
      `This tab still shows “${mine.name}”, and can change nothing until you choose.`,
      `이 탭은 아직 ‘${mine.name}’ 화면입니다. 하나를 고를 때까지 이 탭에서는 아무것도 바뀌지 않습니다.`,
    ),
    actions: [
      [say(`Go to “${other.name}”`, `‘${other.name}’ 보기`), follow],
      [say(`Reopen “${mine.name}”`, `‘${mine.name}’ 다시 열기`), goBack],
    ],
  };
}

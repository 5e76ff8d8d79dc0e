// The bar at the top: the campaign's name, the screens, and the switches.

import { el, fill } from "../pages/dom.js";
import { showDialog } from "../pages/widgets.js";
import { language, say } from "../pages/words.js";
import { post } from "./api.js";
import { attempt, cancelButton } from "./feedback.js";

const name = el("a.campaign", { href: "#start" });
const light = el("span", { hidden: true });
const links = new Map();

/** Build the bar, once, so that it never takes the keyboard's focus away. `quit` is called when that is confirmed. */
export function buildHeader(labels, quit) {
  for (const [place, [screen, label]] of labels.entries()) {
    links.set(screen, el("a", { href: `#${screen}`, accessKey: String(place + 1) }, label));
  }
  links.get("connect").append(light);
  const themeLabel = say("Light or dark", "밝은 화면, 어두운 화면");
  fill(
    document.getElementById("top"),
    el(".title", el("img", { src: "static/icon.svg", alt: "" }), el("b", say("Jeongsan", "정산")), name),
    el("nav", [...links.values()]),
    el(
      ".switches",
      el("button.quiet.small", { onclick: attempt(switchLanguage), lang: otherLanguage() }, say("한국어", "English")),
      el("button.quiet.small.theme", { onclick: attempt(switchTheme), title: themeLabel, "aria-label": themeLabel }),
      el("button.quiet.small", { onclick: () => confirmQuit(quit) }, say("Quit", "끝내기")),
    ),
  );
}

export function showInHeader(current, campaign) {
  for (const [screen, link] of links) link.ariaCurrent = screen === current ? "page" : null;
  Object.assign(name, { textContent: campaign?.name ?? "", title: campaign?.place ?? "", hidden: !campaign });
  document.title = [campaign?.name, say("Jeongsan", "정산")].filter(Boolean).join(" · ");
}

/** A light beside Connect, for as long as a sync job or a bot is meant to be running. */
export function showJobsInHeader(jobs) {
  const isWell = jobs.every((job) => job.state === "running");
  const title = isWell ? say("Running", "실행 중") : say("Needs a look", "확인 필요");
  Object.assign(light, { hidden: jobs.length === 0, className: `light ${isWell ? "good" : "warn"}`, title });
}

function otherLanguage() {
  return language() === "ko" ? "en" : "ko";
}

async function switchLanguage() {
  await post("switch/language", { value: otherLanguage() });
  location.reload();
}

async function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  await post("switch/theme", { value: dataset.theme });
}

function confirmQuit(quit) {
  const dialog = showDialog(
    say("Quit the desk?", "데스크를 끝낼까요?"),
    el(
      "p",
      say(
        "Every ruling is saved. Timers, the sync and the bot stop until you start Jeongsan again.",
        "판정은 모두 저장되어 있습니다. 정산을 다시 켤 때까지 타이머, 동기화, 봇이 멈춥니다.",
      ),
    ),
    el(
      ".row.end",
      cancelButton(),
      el("button.primary", { onclick: attempt(() => quit().finally(() => dialog.close())) }, say("Quit", "끝내기")),
    ),
  );
}

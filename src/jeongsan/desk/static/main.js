// The frame: which screen is shown, and drawing it again when the campaign changes.
//
// A screen exports `mount(root, desk)`, which builds it and gives back a `refresh` function. That is called at once,
// and then whenever the campaign's revision changes. `desk.campaign` is the campaign that this tab shows, and
// `desk.pulse()` asks for its news now. `desk.go(name)` shows another screen, and `desk.left` is an AbortSignal for
// leaving this one. After a request that opens another campaign, `desk.follow(name)` shows that on the screen named.

import { el, fill } from "../pages/dom.js";
import { empty } from "../pages/widgets.js";
import { say } from "../pages/words.js";
import { NoAnswer, get, post, speakFor } from "./api.js";
import * as banners from "./banners.js";
import { buildHeader, showInHeader, showJobsInHeader } from "./header.js";
import * as connect from "./screens/connect.js";
import * as people from "./screens/people.js";
import * as publish from "./screens/publish.js";
import * as rules from "./screens/rules.js";
import * as start from "./screens/start.js";
import * as tonight from "./screens/tonight.js";

const PULSE_MS = 1000;
const SCREENS = {
  start: { ...start, label: say("Start", "시작"), worksAlone: true },
  tonight: { ...tonight, label: say("Tonight", "진행") },
  rules: { ...rules, label: say("Rules", "규칙") },
  people: { ...people, label: say("People", "인물") },
  publish: { ...publish, label: say("Publish", "배포") },
  connect: { ...connect, label: say("Connect", "연결"), worksAlone: true },
};

const desk = { campaign: null, jobs: [], pulse, follow, go: (name) => (location.hash = name) };
let latest = null; // the newest pulse that was answered
let silence = null; // why the one after it wasn't
let shown = null; // the screen: its name, its `refresh`, the revision that it has drawn, and why it couldn't
let [asked, answered, hasQuit] = [0, 0, false];

async function listen() {
  const number = ++asked;
  try {
    const answer = await get("pulse");
    if (number > answered) [latest, desk.jobs, silence, answered] = [answer, answer.jobs, null, number];
  } catch (error) {
    silence = error;
  }
}

async function pulse() {
  await listen();
  if (hasQuit) return;
  if (latest && (!shown || (latest.campaign && !desk.campaign))) await showLatest();
  else if (!silence && !isLeftBehind()) {
    desk.campaign = latest.campaign;
    if (shown.revision !== latest.revision) await refreshScreen();
  }
  drawBanners();
}

/** Whether another tab has opened another campaign. This one then waits, so that nothing typed goes astray. */
function isLeftBehind() {
  return latest?.campaign?.id !== desk.campaign?.id;
}

async function follow(name) {
  await listen();
  if (name) history.pushState(null, "", `#${name}`);
  await showLatest();
}

async function showLatest() {
  speakFor((desk.campaign = latest.campaign));
  await showScreen();
}

async function showScreen() {
  const wanted = location.hash.slice(1).split("/")[0];
  const usual = desk.campaign ? "tonight" : "start";
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : usual;
  const { mount, worksAlone } = SCREENS[name];
  const [root, leaving] = [el(`.stack.${name}`), new AbortController()];
  shown?.leaving.abort();
  desk.left = leaving.signal;
  showInHeader(name, desk.campaign);
  const main = document.getElementById("screen");
  if (main.contains(document.activeElement)) main.focus({ preventScroll: true }); // or Tab would start from the top
  fill(main, root);
  shown = { name, leaving };
  shown.refresh = desk.campaign || worksAlone ? mount(root, desk) : mountNoCampaign(root);
  await refreshScreen();
  drawBanners();
}

async function refreshScreen() {
  const screen = shown;
  screen.revision = latest.revision;
  try {
    await screen.refresh?.();
    screen.failure = null;
  } catch (error) {
    [screen.failure, screen.revision] = [error, undefined]; // so the next pulse tries again
  }
}

function mountNoCampaign(root) {
  const title = say("No campaign is open", "열려 있는 커뮤가 없습니다");
  const next = say(
    "Make one, open one, or look round a sample.",
    "새 커뮤를 만들거나, 있는 커뮤를 열거나, 예제를 둘러보세요.",
  );
  fill(
    root,
    el(".card", empty(title, next, el("a.button.primary", { href: "#start" }, say("Go to Start", "시작으로")))),
  );
}

function drawBanners() {
  if (hasQuit) return;
  const { jobs, notices } = silence ? { jobs: [], notices: [] } : latest;
  const failed = shown?.name === "connect" ? [] : jobs.filter((job) => job.state === "failed");
  showJobsInHeader(jobs);
  banners.show(
    mostPressing(),
    notices.length > 0 && banners.notices(notices, () => post("dismiss").then(pulse)),
    failed.map((job) => banners.failedJob(job, () => desk.go("connect"))),
  );
}

function mostPressing() {
  if (silence instanceof NoAnswer) return banners.stopped();
  if (silence) return { tone: "bad", title: silence.message };
  const mine = desk.campaign;
  if (isLeftBehind() && mine && latest.campaign) {
    const goBack = () => post("start/open", { place: mine.place }).then(pulse);
    return banners.otherCampaign(mine, latest.campaign, () => follow(), goBack);
  }
  if (latest.failure) return { tone: "bad", title: latest.failure };
  if (mine?.problems.length > 0) {
    return shown.name !== "rules" && banners.unreadable(mine.problems, () => desk.go("rules"));
  }
  return shown.failure && { tone: "bad", title: shown.failure.message };
}

async function quit() {
  await post("quit");
  hasQuit = true;
  shown?.leaving.abort();
  banners.show();
  document.getElementById("top").inert = true;
  const next = say(
    "Every ruling is saved. You can close this tab.",
    "판정은 모두 저장되어 있습니다. 이 탭을 닫아도 됩니다.",
  );
  fill(document.getElementById("screen"), el(".card", empty(say("The desk is closed", "데스크를 끝냈습니다"), next)));
}

buildHeader(
  Object.entries(SCREENS).map(([name, { label }]) => [name, label]),
  quit,
);
addEventListener("hashchange", () => shown && !hasQuit && showScreen());
document.addEventListener("visibilitychange", pulse); // a hidden tab's timers are slowed to one a minute
while (!hasQuit) {
  await pulse().catch(reportError);
  await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
}

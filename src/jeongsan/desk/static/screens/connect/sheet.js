// The Google Sheet's card: the key, making a Sheet, and the runners' sheets and sync of one that is open.

import { el, fill } from "../../../pages/dom.js";
import { field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { ask, get, post } from "../../api.js";
import { attempt, copying, formThat, toast } from "../../feedback.js";
import { languageChoice } from "../start/new.js";
import { checks, directions, outsideLink, startButton, step } from "./pieces.js";

export function sheetCard(settings, games, desk) {
  const setUp = el("ol.steps", keyAndSharing(settings.key), makingStep(games, desk));
  const isOpen = desk.campaign?.kind === "sheet";
  const what = say(
    "Several organisers type in one log, from phones too, and each ruling appears beside its row.",
    "여러 총괄이 휴대폰에서도 한 기록에 적고, 그 옆에서 판정을 봅니다.",
  );
  return el(
    "section.card.sheet",
    el("div", el("h2", say("Google Sheet", "구글 시트")), el("p.muted", what)),
    isOpen && [syncPart(desk), runnersPart(settings.runnersSheets, settings.key?.address)],
    isOpen
      ? el("details.part", el("summary", say("The key, or another Sheet", "키 바꾸기, 다른 시트 만들기")), setUp)
      : setUp,
  );
}

function keyAndSharing(firstKey) {
  const [keyState, address] = [el(".row"), el(".stack")];
  const file = el("input", { type: "file", accept: ".json", hidden: true, onchange: attempt(giveKey) });
  const choose = el("button", { onclick: () => file.click() });

  async function giveKey() {
    const [body] = file.files;
    if (body) await ask("connect/key", { method: "POST", body }).finally(() => (file.value = ""));
    show((await get("connect/settings")).key);
  }

  function show(key) {
    const isUsable = key && !key.failure;
    choose.textContent = isUsable
      ? say("Use another key…", "다른 키로 바꾸기…")
      : say("Choose the key file…", "키 파일 고르기…");
    choose.classList.toggle("primary", !isUsable);
    fill(
      keyState,
      isUsable && el("span.badge.good", say("The key is saved", "키가 등록되어 있습니다")),
      key?.failure && el(".notice.bad", key.failure),
    );
    fill(
      address,
      isUsable
        ? sharing(key.address)
        : el("p.muted", say("The address to share with appears here.", "키를 등록하면 공유할 주소가 여기에 나옵니다.")),
    );
  }

  show(firstKey);
  return [
    step(
      say("Give Jeongsan a Google key, once", "구글 키 등록하기 (처음 한 번)"),
      el(".row", choose, file, keyState),
      keyDirections(),
    ),
    step(say("Share a Sheet with it", "시트 공유하기"), address),
  ];
}

function keyDirections() {
  const cloud = outsideLink("https://console.cloud.google.com", "Google Cloud");
  return directions(
    say("How do I get one?", "키는 어떻게 받나요?"),
    say(
      ["Open ", cloud, ", and create a project with any name."],
      [cloud, "에서 아무 이름으로나 프로젝트를 만듭니다."],
    ),
    say(
      "Search for “Google Sheets API” at the top, and press Enable.",
      "맨 위에서 ‘Google Sheets API’를 검색해 [사용]을 누릅니다.",
    ),
    say(
      "Search for “Service accounts”, and create one with any name.",
      "‘서비스 계정’을 검색해 아무 이름으로나 하나 만듭니다.",
    ),
    say(
      "Open it, then Keys > Add key > Create new key > JSON. The file that you get is a password.",
      "그 계정에서 [키 > 키 추가 > 새 키 만들기 > JSON]을 누릅니다. 내려받은 파일은 비밀번호처럼 다뤄 주세요.",
    ),
  );
}

function sharing(address) {
  const link = outsideLink("https://sheets.new", say("a new Sheet", "새 시트"));
  if (!address)
    return el(
      "p",
      say(
        ["You are signed in as yourself, so just open ", link, "."],
        ["본인 계정으로 로그인되어 있으니 ", link, "만 열면 됩니다."],
      ),
    );
  return [
    el(
      "p",
      say(
        ["Open ", link, ", press Share, and add this address as an Editor."],
        [link, "를 열고 [공유]에서 아래 주소를 편집자로 추가합니다."],
      ),
    ),
    addressToCopy(address),
  ];
}

function addressToCopy(address) {
  const onclick = copying(() => address);
  return el(".joined", el("code", address), el("button", { type: "button", onclick }, say("Copy", "복사")));
}

function makingStep(games, desk) {
  const [url, languages] = [urlInput({ required: true }), languageChoice()];
  const languageField = field(say("Language of its tables and rulings", "표와 판정의 언어"), languages);
  const source = el(
    "select",
    { onchange: showLanguage },
    desk.campaign &&
      el("option", { value: "copy" }, say(`A copy of “${desk.campaign.name}”`, `‘${desk.campaign.name}’ 그대로 복사`)),
    el(
      "optgroup",
      { label: say("A new campaign", "새 커뮤") },
      games.map((game) => el("option", { value: game.key }, game.title)),
    ),
    el(
      "option",
      { value: "prepare" },
      say("It is a campaign already: only prepare it", "이미 커뮤가 든 시트 (준비만 하기)"),
    ),
  );
  const copyHint = el(
    "small",
    say(
      "The desk then moves to the Sheet. The original stays, and is no longer updated.",
      "이후에는 시트에서 진행합니다. 원본은 그대로 남지만 더는 갱신되지 않습니다.",
    ),
  );

  function isNew() {
    return games.some((game) => game.key === source.value);
  }

  function showLanguage() {
    [languageField.hidden, copyHint.hidden] = [!isNew(), source.value !== "copy"];
  }

  async function make() {
    await post(`connect/sheet/${isNew() ? "new" : source.value}`, {
      url: url.value,
      game: source.value,
      language: languages.value,
    });
    toast(say("The Sheet is ready.", "시트가 준비되었습니다."));
    await desk.follow();
  }

  showLanguage();
  return step(
    say("Make it a campaign", "커뮤 시트로 만들기"),
    formThat(
      make,
      field(say("The Sheet's URL", "시트 주소"), url),
      field(say("What to put in it", "넣을 내용"), source),
      languageField,
      copyHint,
      el(".row", el("button.primary", say("Set up the Sheet", "시트 준비하기"))),
    ),
  );
}

function syncPart(desk) {
  const { list, button, run } = checks("google");
  const prepare = attempt(() => post("connect/sheet/prepare", { url: desk.campaign.place }).then(run));
  return el(
    ".stack",
    el(
      "p",
      outsideLink(
        desk.campaign.place,
        say(`Open “${desk.campaign.name}” in Google Sheets`, `구글 시트에서 ‘${desk.campaign.name}’ 열기`),
      ),
    ),
    el(
      ".row",
      startButton("sync", say("Start the sync", "동기화 시작"), desk),
      button,
      el(
        "button",
        { onclick: prepare, title: say("Add or renew the ruling column", "판정 열을 넣거나 새로 맞춥니다") },
        say("Prepare the Sheet", "시트 다시 준비"),
      ),
    ),
    list,
  );
}

function runnersPart(sheets, address) {
  const inputs = sheets.map(([faction, value]) => [faction, urlInput({ value })]);

  async function save() {
    await post("connect/runners-sheets", { sheets: inputs.map(([faction, input]) => [faction, input.value]) });
    toast(say("Saved. The sync or the bot fills them in.", "저장했습니다. 동기화나 봇이 켜져 있으면 채워집니다."));
  }

  const why = say(
    "Never share the campaign's own Sheet with runners. Make an empty one for each audience, and share it with this address as an Editor, and with its runners as Viewers.",
    "커뮤 시트는 러너에게 공유하면 안 됩니다. 볼 사람마다 빈 시트를 만들어 아래 주소에는 편집자로, 러너에게는 뷰어로 공유하세요.",
  );
  return el(
    "details.part",
    { open: sheets.some(([, url]) => url) },
    el("summary", say("Sheets for runners", "러너용 시트")),
    formThat(
      save,
      el("p.muted", why),
      address && addressToCopy(address),
      inputs.map(([faction, input]) =>
        field(faction ? say(`Only ${faction}`, `${faction} 전용`) : say("Everyone", "전체 공개"), input),
      ),
      el(".row", el("button", say("Save", "저장"))),
    ),
  );
}

function urlInput(properties) {
  return el("input", { spellcheck: false, placeholder: "https://docs.google.com/spreadsheets/d/…", ...properties });
}

// The dialog that makes a campaign of a game.

import { el } from "../../../pages/dom.js";
import { field, showDialog } from "../../../pages/widgets.js";
import { language, say } from "../../../pages/words.js";
import { post } from "../../api.js";
import { choosePath } from "../../chooser.js";
import { cancelButton, formThat } from "../../feedback.js";

export function askNewCampaign(game, usualFolder, desk) {
  const name = el("input", { required: true, placeholder: say("Such as Castle War", "예: 고성 점령전") });
  const [folder, languages] = [
    el("input", { value: usualFolder, required: true, spellcheck: false }),
    languageChoice(),
  ];

  async function changeFolder() {
    folder.value =
      (await choosePath({ title: say("Where to keep it", "저장할 위치"), start: folder.value })) ?? folder.value;
  }

  async function make() {
    await post("start/new", { game: game.key, name: name.value, language: languages.value, folder: folder.value });
    dialog.close();
    await desk.follow("rules");
  }

  const dialog = showDialog(
    say(`New campaign: ${game.title}`, `새 커뮤: ${game.title}`),
    el("p.muted", game.description),
    formThat(
      make,
      field(say("Name", "커뮤 이름"), name),
      field(say("Language of its tables and rulings", "표와 판정의 언어"), languages),
      field(
        say("Keep it in", "저장 위치"),
        el(".joined", folder, el("button", { type: "button", onclick: changeFolder }, say("Change…", "바꾸기…"))),
        say(
          "A folder of that name is made there, with the rules workbook and the log.",
          "이 안에 커뮤 이름으로 폴더를 만들고, 규칙 파일과 기록을 넣습니다.",
        ),
      ),
      el(".row.end", cancelButton(), el("button.primary", say("Make it", "만들기"))),
    ),
  );
}

/** A choice of a new campaign's language, which is at first the page's. */
export function languageChoice() {
  const options = Object.entries({ ko: "한국어", en: "English" });
  return el(
    "select",
    options.map(([value, label]) => el("option", { value, selected: value === language() }, label)),
  );
}

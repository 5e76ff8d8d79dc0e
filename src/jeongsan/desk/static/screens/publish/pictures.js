// The overview and the cards, for whichever readers are chosen. It always begins with everyone.

import { el, fill, redraw } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { get } from "../../api.js";
import { saveButton } from "../../downloads.js";
import { loader, needingTables } from "../../loading.js";
import { previewCard } from "./preview.js";
import { readersBand } from "./readers.js";

export function mount(root, desk) {
  let choices = { factions: [], people: [] };
  let [readers, card] = [{}, null]; // with no card, it is the overview
  const [whom, which, notes] = [el(".options"), el(".options"), el(".stack.notes")];
  const preview = previewCard(desk.left);
  const saveAll = saveButton(say("Save all as a .zip", "모두 저장(.zip)"), "publish/pictures", {
    query: () => readers,
    notes,
  });
  const controls = el(
    "section.card",
    el("h2", say("Who is it for?", "누구에게 보여 줄까요?")),
    whom,
    el("h2", say("Which picture?", "어떤 그림인가요?")),
    which,
    saveAll,
    el(
      "small",
      say(
        "The overview and every card that these readers may see, with alt text.",
        "이 대상이 볼 수 있는 현황 그림과 모든 카드, 대체 텍스트를 한 번에 저장합니다.",
      ),
    ),
    notes,
  );
  fill(root, controls, preview.element);

  /** An NPC's card for everyone has no number, and one for a faction would have. */
  function mayBeShown({ faction, isNpc }) {
    return readers.faction === undefined || (faction === readers.faction && !isNpc);
  }

  function option(key, label, isChosen, choose, look = "") {
    const onclick = () => {
      choose();
      drawControls();
      drawPicture(false);
    };
    return el(`button.small${look}`, { "aria-pressed": isChosen, "data-key": key, onclick }, label);
  }

  function drawControls() {
    const people = choices.people.filter(mayBeShown);
    if (!people.some(({ name }) => name === card)) card = null;
    const forReaders = (label, these, look) =>
      option(
        JSON.stringify(these),
        label,
        JSON.stringify(these) === JSON.stringify(readers),
        () => (readers = these),
        look,
      );
    redraw(
      whom,
      forReaders(say("Everyone", "전체 공개"), {}),
      choices.factions.map(({ name, label }) =>
        forReaders(say(`${label} only`, `${label} 전용`), { faction: name }, ".secret"),
      ),
      forReaders(say("Organisers only", "총괄 전용"), { organisers: true }, ".secret"),
    );
    redraw(
      which,
      option("overview", say("Map and standings", "지도·현황"), card === null, () => (card = null), ".whole"),
      people.map(({ name, isNpc }) =>
        option(
          `card ${name}`,
          isNpc ? `${name} (NPC)` : name,
          card === name,
          () => (card = name),
          isNpc ? ".secret" : "",
        ),
      ),
    );
  }

  function drawPicture(isTheSame) {
    const isOfAnNpc = choices.people.some(({ name, isNpc }) => name === card && isNpc);
    const band = readersBand(readers, choices.factions, isOfAnNpc);
    return preview.show(card === null ? readers : { ...readers, card }, band, isTheSame);
  }

  const load = loader(
    () => get("publish/choices"),
    (answer) => {
      choices = answer;
      if (readers.faction && !answer.factions.some(({ name }) => name === readers.faction)) readers = {};
      drawControls();
    },
  );
  return needingTables(root, desk, async () => {
    const before = JSON.stringify([readers, card]);
    await load();
    await drawPicture(before === JSON.stringify([readers, card]));
  });
}

// The box in which a message's sender is picked.

import { el, fill } from "../../../pages/dom.js";
import { say } from "../../../pages/words.js";
import { dueMark } from "../../elements.js";
import { matching } from "./matching.js";
import { isComposing } from "./pieces.js";

const ORGANISER = {
  name: say("Organiser", "총괄"),
  actor: "",
  detail: say("a row with no sender", "캐릭터 없는 행"),
  others: ["organiser", "총괄", "gm"],
  isDue: false,
};

/** `onPick` hears of each change. `actor()` is the name picked, "" for the organiser, or null for nobody yet. */
export function senderPicker(onPick) {
  const list = el("ul.choices", { id: "senders", role: "listbox", hidden: true });
  const input = el("input", {
    role: "combobox",
    "aria-label": say("Sender", "보낸 사람"),
    "aria-controls": list.id,
    "aria-expanded": false,
    placeholder: say("Sender: name or @account", "보낸 사람 (이름·초성·@계정)"),
    autocomplete: "off",
    spellcheck: false,
    oninput: retype,
    onfocus: () => input.select(),
    onclick: open,
    onblur: leave,
    onkeydown: press,
  });
  let [people, shown, marked, actor] = [[], [], null, null];
  let company = ""; // those named before the last comma, who move together with the one being typed

  function typed() {
    return actor === null ? input.value.slice(company.length) : "";
  }

  function open() {
    shown = matching([...people, ORGANISER], typed());
    if (!shown.includes(marked)) marked = null;
    const choices = shown.map((person, place) =>
      el(
        "li",
        { id: `sender-${place}`, role: "option", "aria-selected": person === marked, onmousedown: click(person) },
        el("b", person.name),
        person.isDue && dueMark(),
        el("small", person.detail),
      ),
    );
    fill(list, choices.length > 0 ? choices : el("li.muted", say("Nobody has that name.", "그런 이름이 없습니다.")));
    [list.hidden, input.ariaExpanded] = [false, "true"];
    input.setAttribute("aria-activedescendant", marked ? `sender-${shown.indexOf(marked)}` : "");
    choices[shown.indexOf(marked)]?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    [list.hidden, input.ariaExpanded, marked] = [true, "false", null];
  }

  /** Nobody is marked until something is typed, so that a stray Enter can't give a message to the wrong runner. */
  function retype() {
    if (!input.value.startsWith(company)) company = "";
    const last = marked?.actor ? company + marked.actor : actor;
    if (last && input.value.endsWith(",")) input.value = company = `${last}, `;
    actor = null;
    marked = typed().trim() ? (matching([...people, ORGANISER], typed())[0] ?? null) : null;
    open();
    onPick();
  }

  function click(person) {
    return (event) => {
      event.preventDefault();
      marked = person;
      input.blur(); // which ends a syllable that is being composed, or it would be typed after the name
      takeMarked();
      input.focus();
    };
  }

  function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (isComposing(event)) return;
    if (event.key === "Escape") close();
    if (!step) return;
    event.preventDefault();
    if (list.hidden) open();
    marked = shown.at((Math.max(shown.indexOf(marked), step < 0 ? 0 : -1) + step) % shown.length) ?? null;
    open();
  }

  function leave() {
    takeMarked();
    close();
  }

  function takeMarked() {
    if (marked) pick(marked.actor && company + marked.actor);
  }

  function pick(name) {
    show(name);
    onPick();
  }

  function show(name) {
    company = "";
    [actor, input.value] = [name, name === "" ? ORGANISER.name : (name ?? "")];
    close();
  }

  return {
    element: el(".sender", input, list),
    actor: () => actor,
    pick,
    show,
    takeMarked,
    ask: () => [input.focus(), open()],
    // An open list keeps its order, or a timer could put somebody else under the organiser's finger.
    offer: (everyone) => {
      people = everyone.map((each) => (each.name === marked?.actor ? marked : { ...each, actor: each.name }));
    },
  };
}

// A picture, ready to copy or to save.

import { el, fill } from "../../../pages/dom.js";
import { field } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";
import { fetchFile, save } from "../../downloads.js";
import { attempt, copying, toast } from "../../feedback.js";

/** A picture under the band that says whom it is for. Another readers' picture is never left under a new band. */
export function previewCard(left) {
  const [band, stage, notes] = [el("div"), el(".stage"), el(".stack.notes")];
  const alt = el("textarea", { readOnly: true, rows: 4 });
  const copyAltText = copying(() => file.alt, say("The alt text is copied.", "대체 텍스트를 복사했습니다."));
  const buttons = [
    el("button.primary", { onclick: attempt(copyPicture) }, say("Copy the picture", "그림 복사")),
    el("button", { onclick: () => save(file) }, say("Save", "저장")),
    el("button", { onclick: copyAltText }, say("Copy the alt text", "대체 텍스트 복사")),
  ];
  const altField = field(
    say("Alt text", "대체 텍스트"),
    alt,
    say("Post it with the picture, for those who can't see that.", "그림을 볼 수 없는 사람을 위해 함께 올려 주세요."),
  );
  const element = el("section.card.preview", band, el(".row", buttons), notes, stage, altField);
  let [file, address, calls] = [null, "", 0];
  left.addEventListener("abort", () => URL.revokeObjectURL(address));

  function hold(drawn, instead) {
    URL.revokeObjectURL(address);
    [file, address] = [drawn, drawn ? URL.createObjectURL(drawn.blob) : ""];
    fill(stage, drawn ? el("img", { src: address, alt: drawn.alt }) : instead);
    fill(
      notes,
      drawn?.notes.map((note) => el(".notice.warn", note)),
    );
    alt.value = drawn?.alt ?? "";
    for (const button of buttons) button.disabled = !drawn;
  }

  async function show(query, newBand, isTheSame) {
    const call = ++calls;
    fill(band, newBand);
    if (!(isTheSame && file)) hold(null, el("p.muted.waiting", say("Drawing", "그리는 중")));
    try {
      const drawn = await fetchFile("publish/picture", query);
      if (call === calls) hold(drawn);
    } catch (error) {
      if (call === calls) hold(null, el(".notice.bad", error.message));
    }
  }

  async function copyPicture() {
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": file.blob })]);
    } catch {
      throw new Error(
        say(
          "This browser wouldn't copy the picture. Save it instead.",
          "이 브라우저에서는 그림을 복사하지 못했습니다. 저장해서 올려 주세요.",
        ),
      );
    }
    toast(say(`Copied: ${file.name}`, `복사했습니다: ${file.name}`));
  }

  return { element, show };
}

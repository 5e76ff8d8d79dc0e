// Saying who may see something. Readers are `{}` for everyone, `{faction}` or `{organisers: true}`.

import { el } from "../../../pages/dom.js";
import { secretMark } from "../../../pages/widgets.js";
import { say } from "../../../pages/words.js";

function areEveryone({ faction, organisers }) {
  return faction === undefined && !organisers;
}

export function everyoneMark() {
  return el("span.badge.good", say("Anyone may see it", "전체 공개"));
}

export function readersMark(readers, factions) {
  if (areEveryone(readers)) return everyoneMark();
  if (readers.organisers) return secretMark();
  const label = labelOf(readers, factions);
  return el("span.badge.secret", say(`${label} only · don't post`, `${label} 전용 · 공개 금지`));
}

/** The band above a picture. */
export function readersBand(readers, factions, isOfAnNpc) {
  const band = (look, title, why) => el(`.band${look}`, el("b", title), el("span", why));
  if (readers.organisers) {
    const why = say(
      "It holds every secret. Show it to no runner.",
      "모든 비밀이 들어 있습니다. 러너에게 보이지 마세요.",
    );
    return band(".secret", say("For organisers only", "총괄 전용"), why);
  }
  if (!areEveryone(readers)) {
    const label = labelOf(readers, factions);
    const why = say(
      "It holds their positions and HP. Send it to them alone.",
      "위치와 HP가 들어 있습니다. 이 진영에만 보내세요.",
    );
    return band(".secret", say(`For ${label} only`, `${label} 진영 전용`), why);
  }
  if (isOfAnNpc) {
    const why = say(
      "It has no numbers, but it tells their name, side and class.",
      "수치는 없지만 이름과 진영, 직업이 드러납니다.",
    );
    return band(".secret", say("For everyone, once this NPC is known", "이 NPC가 등장한 뒤에 공개"), why);
  }
  const why = say("It holds no secret, so you can post it anywhere.", "비밀이 없어 어디에나 올릴 수 있습니다.");
  return band("", say("For everyone", "전체 공개"), why);
}

function labelOf({ faction }, factions) {
  return factions.find((each) => each.name === faction)?.label ?? faction;
}

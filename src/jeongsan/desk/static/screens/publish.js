// The Publish screen: pictures to post, files to hand out or to keep, and battles' logs.

import { say } from "../../pages/words.js";
import { mountTabs } from "../tabs.js";
import * as battles from "./publish/battles.js";
import * as files from "./publish/files.js";
import * as pictures from "./publish/pictures.js";

const PAGES = {
  pictures: { label: say("Pictures", "그림"), mount: pictures.mount },
  files: { label: say("Files", "파일"), mount: files.mount },
  battles: { label: say("Battle logs", "전투 로그"), mount: battles.mount },
};

export function mount(root, desk) {
  return mountTabs(root, desk, "publish", say("Publish", "배포"), PAGES);
}

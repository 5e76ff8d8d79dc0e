// The People screen: everyone at #people, one of them at #people/person/NAME, and a faction at #people/faction/NAME.

import { el, fill } from "../../pages/dom.js";
import { needingTables } from "../loading.js";
import { mountEveryone } from "./people/everyone.js";
import { mountOne } from "./people/one.js";

export function mount(root, desk) {
  const [, kind, name] = location.hash.split("/");
  const page = el(".stack");
  fill(root, page);
  return needingTables(page, desk, name ? mountOne(page, kind, decodeURIComponent(name)) : mountEveryone(page));
}

/* The words in which the outbox shows an entry. */

import { byId } from "./page.js";

/** Returns the label of an entry. `correction` is such as `fix 3`, or empty for a new turn. */
export function labelOf(entry, correction) {
  const [kind, turn] = correction.split(" ");
  const { sayFix, sayInsert, sayDelete } = byId("recorder").dataset;
  const pattern = { fix: sayFix, insert: sayInsert, delete: sayDelete }[kind] ?? "{entry}";
  return pattern.replace("{turn}", turn).replace("{entry}", () => entry);
}

/** Splits a line into the correction that it begins with, if any, and the rest. */
export function splitCorrection(line) {
  const [, correction = "", rest] = line.match(/^(?:((?:fix|insert|delete) \d+) ?)?(.*)$/s);
  return [correction, rest];
}

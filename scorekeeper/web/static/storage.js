/* What a table's page keeps on the phone. */

import { byId } from "./page.js";

const prefix = byId("recorder").dataset.drafts;

/** A browser may refuse storage. The page then still works, but forgets when it is closed. */
export const memory = {
  unstored: new Map(),
  read(name, otherwise) {
    try {
      return JSON.parse(this.unstored.get(name) ?? localStorage.getItem(`${prefix} ${name}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  write(name, value) {
    try {
      localStorage.setItem(`${prefix} ${name}`, JSON.stringify(value));
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, JSON.stringify(value));
    }
  },
};

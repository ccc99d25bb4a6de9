/* What the server last said about a table's game. */

import { byId } from "./page.js";

/** Returns the facts that `table.py` lists: the players, each turn's words, the last entries, and so on. */
export const facts = () => JSON.parse(byId("scores").dataset.facts);

export const phase = () => byId("scores").dataset.phase;

/** Returns the name of the player whose turn it is in the stored game, or an empty text. */
export const storedPlayerToMove = () => byId("scores").querySelector("[aria-current] span")?.textContent ?? "";

/* What a table has confirmed and the server has not yet taken: it is kept on the phone, shown, and sent in order.
 *
 * `outbox_machine.js` decides what becomes of each item. An item also has the `draft` or the `dialog` that it came from.
 * The state is read from storage at each use, because another tab may have changed it.
 */

import { facts } from "./game_facts.js";
import { catchUp, renew } from "./live.js";
import { logAfter, next, phaseOf, undoTarget } from "./outbox_machine.js";
import { byId, showNotices, withRemedy } from "./page.js";
import { ask, withAnswer } from "./question.js";
import { newRequestName, post } from "./requests.js";
import { memory } from "./storage.js";

export const outbox = () => memory.read("outbox", []);
export const held = () => memory.read("held", []);
export const outboxState = () => ({ sending: outbox(), held: held() });
export const hasUnsent = () => phaseOf(outboxState()) !== "empty";
export const entryToUndo = () => undoTarget(outboxState(), facts().lastEntries);
let isSending = false;

function apply(event) {
  const { sending, held } = next(outboxState(), event);
  memory.write("held", held);
  memory.write("outbox", sending);
  showOutbox();
}

/** Returns the game and the length of its log, as they will be once all is sent. */
export function expectedLog() {
  const { game, seen } = byId("scores").dataset;
  return logAfter(outboxState(), { game: Number(game), seen: Number(seen) });
}

/** Shows both lists. Only the first held item has buttons, and only once all before it are sent. */
export function showOutbox() {
  const labels = (items) => items.map(({ label }) => label).join(" | ");
  byId("outbox").hidden = outbox().length === 0;
  byId("outbox").querySelector("b").textContent = labels(outbox());
  const [first, ...later] = held();
  const box = byId("held");
  box.hidden = !first;
  box.querySelector("b").textContent = first?.label ?? "";
  const reason = first?.mayFit ? [box.dataset.sayMayFit] : withRemedy(first?.reason || box.dataset.sayBehind, first?.remedy);
  box.querySelector(".reason").replaceChildren(...reason);
  box.querySelector(".buttons").hidden = phaseOf(outboxState()) !== "held";
  box.querySelector('[data-held="edit"]').hidden = first?.action !== "enter" || Boolean(first.isUndo);
  box.querySelector(".later").hidden = later.length === 0;
  box.querySelector(".later span").textContent = labels(later);
  dispatchEvent(new Event("outbox"));
}

/**
 * Confirms an item. `log` is the one that the entry was meant for, if that may be older than the page.
 * `replaces` is the request of the held item whose place it takes.
 * An item that was held keeps its request's name, in case it was stored after all and only the answer was lost.
 */
export function send(given, { log = expectedLog(), replaces } = {}) {
  const fields = { request: newRequestName(), ...given.fields, ...(given.action === "enter" ? log : {}) };
  const item = { ...given, fields, reason: "", remedy: null, mayFit: false };
  showNotices([]);
  if (replaces) apply({ type: "replace", request: replaces, item });
  else apply({ type: item.isUndo ? "undo" : "confirm", item });
  emptyOutbox();
}

export function drop(item) {
  apply({ type: "drop", request: item.fields.request });
}

/** Takes over the outbox that this table's page had at another address. */
export function adopt(other) {
  apply({ type: "adopt", other });
}

async function sendFirst() {
  const [item] = outbox();
  const { request } = item.fields;
  const { isTaken, reply } = await post(item.action, item.fields);
  if (isTaken) {
    apply({ type: "taken", request });
    dispatchEvent(new CustomEvent("taken", { detail: item }));
    showNotices(reply.notices);
    return renew(reply.live);
  }
  // The places of a word are better seen on the board, where its draft goes.
  const isAboutPlaces = item.draft && reply.options?.some((option) => option.lays_tiles);
  const isUndone = [...outbox(), ...held()].some((other) => other.undoesRequest === request);
  const answer = reply.options && !isAboutPlaces && !isUndone && (await ask(reply));
  if (answer) {
    const { answers } = withAnswer(item.fields, answer);
    return apply({ type: "answered", request, answers, added: answer.option.added_entries ?? 0 });
  }
  // Whoever decides on a held item must see the game as it is now.
  await catchUp();
  apply({ type: "refused", request, refusal: reply });
  dispatchEvent(new CustomEvent("refused", { detail: { item, refusal: reply } }));
}

export async function emptyOutbox() {
  if (isSending) return;
  isSending = true;
  try {
    while (outbox().length) await sendFirst();
  } finally {
    isSending = false;
  }
}

function takeOverFromOtherTabs() {
  showOutbox();
  if (!document.hidden) emptyOutbox();
}

addEventListener("storage", takeOverFromOtherTabs);
document.addEventListener("visibilitychange", takeOverFromOtherTabs);

/* What a table has confirmed and the server has not yet taken. It is kept on the phone, and sent in order.
 *
 * An item has the `action` and the `fields` to post, a `label` to show, and the `draft` or the `dialog` that it came
 * from. When one is refused, it gets the `reason`, and it and all after it are held until somebody decides about them.
 * The lists are read from storage at each use, because another tab may have changed them.
 */

import { catchUp, renew } from "./live.js";
import { byId, showNotices, withRemedy } from "./page.js";
import { ask, withAnswer } from "./question.js";
import { newRequestName, post } from "./requests.js";
import { memory } from "./storage.js";

export const outbox = () => memory.read("outbox", []);
export const held = () => memory.read("held", []);
const isSame = (one, other) => one?.fields.request === other.fields.request;
let isSending = false;

function linesIn({ fields, addedEntries = 0 }) {
  return fields.line.startsWith("lookup:") ? 0 : 1 + addedEntries;
}

/** The game and the length of its log, as they will be once the outbox is empty. */
export function expectedLog() {
  const last = outbox().filter(({ action }) => action === "enter").pop();
  if (last) return { game: last.fields.game, seen: last.fields.seen + linesIn(last) };
  const { game, seen } = byId("scores").dataset;
  return { game: Number(game), seen: Number(seen) };
}

/** Only the first that is held can be dealt with, so that turns stay in their order. */
export function showOutbox() {
  const labels = (items) => items.map(({ label }) => label).join(" | ");
  byId("outbox").hidden = outbox().length === 0;
  byId("outbox").querySelector("b").textContent = labels(outbox());
  const [first, ...later] = held();
  const box = byId("held");
  box.hidden = !first;
  box.querySelector("b").textContent = first?.label ?? "";
  box.querySelector(".reason").replaceChildren(...withRemedy(first?.reason ?? "", first?.remedy));
  box.querySelector('[data-held="edit"]').hidden = !first?.draft;
  box.querySelector(".later").hidden = later.length === 0;
  box.querySelector(".later span").textContent = labels(later);
  dispatchEvent(new Event("outbox"));
}

/**
 * `log` is the one that the entry was meant for, if that may be older than the page.
 * An item that was held keeps its request's name, in case it was stored after all and only the answer was lost.
 */
export function send(item, log = expectedLog()) {
  const place = item.action === "enter" ? log : {};
  const fields = { request: newRequestName(), ...item.fields, ...place };
  memory.write("outbox", [...outbox(), { ...item, fields, reason: "", remedy: null }]);
  showNotices([]);
  showOutbox();
  emptyOutbox();
}

/** An answer may add entries to the log, so each later item then expects a longer log. */
function sendAgainWith(item, answer) {
  const added = answer.option.added_entries ?? 0;
  const answered = { ...item, fields: withAnswer(item.fields, answer), addedEntries: (item.addedEntries ?? 0) + added };
  const later = outbox().slice(1).map((each) => ({ ...each, fields: { ...each.fields, seen: each.fields.seen + added } }));
  memory.write("outbox", [answered, ...later]);
}

async function hold(item, refusal) {
  // An answer that was mistyped is asked for again next time.
  const refused = { ...item, fields: { ...item.fields, answers: [] }, addedEntries: 0, reason: refusal.message, remedy: refusal.remedy };
  memory.write("held", [refused, ...outbox().slice(1), ...held()]);
  memory.write("outbox", []);
  showOutbox();
  await catchUp();
  dispatchEvent(new CustomEvent("refused", { detail: { item, refusal } }));
}

async function sendFirst() {
  const [item] = outbox();
  const { isTaken, reply } = await post(item.action, item.fields);
  if (isTaken) {
    memory.write("outbox", outbox().filter((other) => !isSame(other, item)));
    dispatchEvent(new CustomEvent("taken", { detail: item }));
    showNotices(reply.notices);
    return renew(reply.live);
  }
  // The places of a word are better seen on the board, where its draft goes.
  const isAsked = reply.options && !(item.draft && reply.options.some((option) => option.lays_tiles));
  const answer = isAsked && (await ask(reply));
  if (!isSame(outbox()[0], item)) return;
  if (answer) sendAgainWith(item, answer);
  else await hold(item, reply);
}

export async function emptyOutbox() {
  if (isSending) return;
  isSending = true;
  while (outbox().length) {
    await sendFirst();
    showOutbox();
  }
  isSending = false;
}

export function release(item) {
  memory.write("held", held().filter((other) => !isSame(other, item)));
  showOutbox();
}

function takeOverFromOtherTabs() {
  showOutbox();
  if (!document.hidden) emptyOutbox();
}

addEventListener("storage", takeOverFromOtherTabs);
document.addEventListener("visibilitychange", takeOverFromOtherTabs);

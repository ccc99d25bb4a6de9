/* What a table has confirmed and the server has not yet taken. It is kept on the phone, and sent in order.
 *
 * An item has the `action` and the `fields` to post, a `label` to show, and the `draft` or the `dialog` that it came
 * from. When one is refused, it gets the `reason`, and it and all after it are held until somebody decides about them.
 * The lists are read from storage at each use, because another tab may have changed them.
 */

const recorder = byId("recorder");

/** A browser may refuse storage. The page then still works, but forgets when it is closed. */
const memory = {
  unstored: new Map(),
  read(name, otherwise) {
    try {
      return JSON.parse(this.unstored.get(name) ?? localStorage.getItem(`${recorder.dataset.drafts} ${name}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  write(name, value) {
    try {
      localStorage.setItem(`${recorder.dataset.drafts} ${name}`, JSON.stringify(value));
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, JSON.stringify(value));
    }
  },
};

const outbox = () => memory.read("outbox", []);
const held = () => memory.read("held", []);
const isSame = (one, other) => one?.fields.request === other.fields.request;
let isSending = false;

function linesIn({ fields }) {
  return fields.line.startsWith("lookup:") ? 0 : 1 + (fields.before?.length ?? 0);
}

/** The game and the length of its log, as they will be once the outbox is empty. */
function expectedLog() {
  const last = outbox().filter(({ action }) => action === "enter").pop();
  if (last) return { game: last.fields.game, seen: last.fields.seen + linesIn(last) };
  const { game, seen } = byId("scores").dataset;
  return { game: Number(game), seen: Number(seen) };
}

/** Only the first that is held can be dealt with, so that turns stay in their order. */
function showOutbox() {
  const labels = (items) => items.map(({ label }) => label).join(" | ");
  byId("outbox").hidden = outbox().length === 0;
  byId("outbox").querySelector("b").textContent = labels(outbox());
  const [first, ...later] = held();
  const box = byId("held");
  box.hidden = !first;
  box.querySelector("b").textContent = first?.label ?? "";
  box.querySelector(".reason").textContent = first?.reason ?? "";
  box.querySelector('[data-held="edit"]').hidden = !first?.draft;
  box.querySelector(".later").hidden = later.length === 0;
  box.querySelector(".later span").textContent = labels(later);
  dispatchEvent(new Event("outbox"));
}

/**
 * `log` is the one that the entry was meant for, if that may be older than the page.
 * An item that was held keeps its request's name, in case it was stored after all and only the answer was lost.
 */
function send(item, log = expectedLog()) {
  const place = item.action === "enter" ? log : {};
  const fields = { request: newRequestName(), ...item.fields, ...place };
  memory.write("outbox", [...outbox(), { ...item, fields, reason: "" }]);
  showNotices([]);
  showOutbox();
  emptyOutbox();
}

/** The item's fields with the answer to the server's question, or null if none was given. */
async function answered(item, refusal) {
  const answer = await ask(refusal);
  if (!answer) return null;
  if (!refusal.needs) return { ...item.fields, ...answer.fields };
  return { ...item.fields, before: [...(item.fields.before ?? []), `${refusal.needs} ${answer}`] };
}

function sendAgainAs(item, fields) {
  const added = (fields.before?.length ?? 0) - (item.fields.before?.length ?? 0);
  const later = outbox().slice(1).map((each) => ({ ...each, fields: { ...each.fields, seen: each.fields.seen + added } }));
  memory.write("outbox", [{ ...item, fields }, ...later]);
}

async function hold(item, refusal) {
  // An answer that was mistyped is asked for again next time.
  const refused = { ...item, fields: { ...item.fields, before: [] }, reason: refusal.message };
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
  const isAsked = reply.needs || (reply.options && !item.draft);
  const fields = isAsked && (await answered(item, reply));
  if (!isSame(outbox()[0], item)) return;
  if (fields) sendAgainAs(item, fields);
  else await hold(item, reply);
}

async function emptyOutbox() {
  if (isSending) return;
  isSending = true;
  while (outbox().length) {
    await sendFirst();
    showOutbox();
  }
  isSending = false;
}

function release(item) {
  memory.write("held", held().filter((other) => !isSame(other, item)));
  showOutbox();
}

function takeOverFromOtherTabs() {
  showOutbox();
  if (!document.hidden) emptyOutbox();
}

addEventListener("storage", takeOverFromOtherTabs);
document.addEventListener("visibilitychange", takeOverFromOtherTabs);

/* What a table has confirmed and the server has not yet taken. It is kept on the phone, and sent in order.
 *
 * An item has the `action` and the `fields` to post, a `label` to show, and the `draft` or the `dialog` that it came
 * from. When one is refused, it and all after it are `held` until somebody decides about them.
 */

const recorder = byId("recorder");

/** A browser may refuse storage. The page then still works, but forgets when it is closed. */
const memory = {
  read(name, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(`${recorder.dataset.drafts} ${name}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  write(name, value) {
    try {
      localStorage.setItem(`${recorder.dataset.drafts} ${name}`, JSON.stringify(value));
    } catch {
      // See above.
    }
  },
};

const outbox = memory.read("outbox", []);
const held = memory.read("held", []);
let isSending = false;

function linesIn({ fields }) {
  return fields.line.startsWith("lookup:") ? 0 : 1 + (fields.before?.length ?? 0);
}

/** The game and the length of its log, as they will be once the outbox is empty. */
function expectedLog() {
  const last = outbox.findLast(({ action }) => action === "enter");
  if (last) return { game: last.fields.game, seen: last.fields.seen + linesIn(last) };
  const { game, seen } = byId("scores").dataset;
  return { game: Number(game), seen: Number(seen) };
}

function showOutbox() {
  memory.write("outbox", outbox);
  memory.write("held", held);
  byId("outbox").hidden = outbox.length === 0;
  byId("outbox").querySelector("b").textContent = outbox.map(({ label }) => label).join(" | ");
  const rows = held.map((item, index) => {
    const row = byId("held-item").content.firstElementChild.cloneNode(true);
    row.dataset.index = index;
    row.querySelector("b").textContent = item.label;
    row.querySelector('[data-held="edit"]').hidden = !item.draft;
    return row;
  });
  byId("held").replaceChildren(...rows);
  dispatchEvent(new Event("outbox"));
}

/**
 * `log` is the one that the entry was meant for, if that may be older than the page.
 * An item that was held keeps its request's name, in case it was stored after all and only the answer was lost.
 */
function send(item, log = expectedLog()) {
  const place = item.action === "enter" ? log : {};
  outbox.push({ ...item, fields: { request: newRequestName(), ...item.fields, ...place } });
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

async function sendFirst() {
  const [item] = outbox;
  const { isTaken, reply } = await post(item.action, item.fields);
  if (isTaken) {
    outbox.shift();
    dispatchEvent(new CustomEvent("taken", { detail: item }));
    showNotices(reply.notices);
    return renew(reply.live);
  }
  // The places of a word are better seen on the board, where its draft goes.
  const isAsked = reply.needs || (reply.options && !item.draft);
  const fields = isAsked && (await answered(item, reply));
  if (fields) {
    const added = (fields.before?.length ?? 0) - (item.fields.before?.length ?? 0);
    for (const later of outbox.slice(1)) later.fields.seen += added;
    item.fields = fields;
    return;
  }
  // An answer that was mistyped is asked for again next time.
  delete item.fields.before;
  held.push(...outbox.splice(0));
  showOutbox();
  await catchUp();
  showNotices([{ text: reply.message, warns: true }]);
  dispatchEvent(new CustomEvent("refused", { detail: { item, refusal: reply } }));
}

async function emptyOutbox() {
  if (isSending) return;
  isSending = true;
  while (outbox.length) {
    await sendFirst();
    showOutbox();
  }
  isSending = false;
}

function release(item) {
  held.splice(held.indexOf(item), 1);
  showOutbox();
}

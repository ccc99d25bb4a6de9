/* Following the file, sending requests until they are answered, and asking the questions that come back. */

const RETRY_MILLISECONDS = 1000;
const SOON_MILLISECONDS = 250;
const PATIENCE_MILLISECONDS = 8000;
const HEADING_PIXELS = 36;

const link = document.getElementById("link");
const shownParts = new Map();
let renewals = 0;

const byId = (id) => document.getElementById(id);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** `randomUUID` needs an encrypted connection, which a hall does not have. */
function newRequestName() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The page that starts casual games, if this phone has been given it. With an address, that is remembered. */
function clubPage(address) {
  try {
    if (address) localStorage.setItem("club", address);
    return localStorage.getItem("club");
  } catch {
    return null;
  }
}

function showTrouble(text) {
  link.textContent = text ?? "";
  link.hidden = !text;
  // A short notice lies over the heading, so that nothing moves. A long one must not hide what is below.
  document.body.style.paddingTop = `${Math.max(0, link.offsetHeight - HEADING_PIXELS)}px`;
}

function showNotices(notices) {
  byId("notices").replaceChildren(
    ...notices.map(({ text, warns }) =>
      Object.assign(document.createElement("p"), { textContent: text, className: warns ? "warns" : "" }),
    ),
  );
}

/** One attempt. Gives the status and the reply, or status 0 if there was no answer. */
async function attempt(address, options = {}, patience = PATIENCE_MILLISECONDS) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const response = await fetch(address, { ...options, signal: giveUp.signal });
    return { status: response.status, reply: response.status === 204 ? null : await response.json() };
  } catch {
    return { status: 0, reply: { message: link.dataset.lost } };
  } finally {
    clearTimeout(timer);
  }
}

function postOnce(action, fields, patience) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  return attempt(`${location.pathname}/${action}`, options, patience);
}

function isWorthRepeating(status) {
  return [0, 429, 503].includes(status);
}

/** Repeats the request until it is taken or refused. The server knows it by its name, and counts it once. */
async function post(action, fields, patience) {
  for (;;) {
    const { status, reply } = await postOnce(action, fields, patience);
    showTrouble(isWorthRepeating(status) ? reply.message : null);
    if (!isWorthRepeating(status)) return { isTaken: status === 200, reply };
    await pause(RETRY_MILLISECONDS);
  }
}

function replacePart(id, html) {
  const old = byId(id);
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const part = holder.content.firstElementChild;
  const focused = document.activeElement?.id;
  for (const input of part.querySelectorAll("input[id]")) input.value = byId(input.id)?.value ?? "";
  if (old.open) part.open = true;
  old.replaceWith(part);
  if (focused && part.contains(byId(focused))) byId(focused).focus();
}

/** Puts the changed parts in place, keeping what was typed into them. */
function renew({ version, parts }) {
  renewals += 1;
  link.dataset.version = version;
  for (const [id, html] of Object.entries(parts)) {
    if (shownParts.get(id) !== html) replacePart(id, html);
    shownParts.set(id, html);
  }
  dispatchEvent(new Event("renewed"));
}

async function catchUp() {
  const renewalsBefore = renewals;
  const { status, reply } = await attempt(`${location.pathname}?version=${link.dataset.version}`);
  if (status === 202) return pause(SOON_MILLISECONDS).then(catchUp);
  // The reply to an entry may have overtaken this one.
  if (status === 200 && renewals === renewalsBefore) renew(reply);
  showTrouble(status === 200 || status === 204 ? null : reply.message);
}

async function follow() {
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  for (;;) {
    await pause(1000 * link.dataset.seconds);
    if (!document.hidden) await catchUp();
  }
}

/** Shows a question. Gives the option that was chosen, or what was typed, or true for a plain yes. Null is no. */
function ask({ message, options = [], needs, needs_number }) {
  const dialog = byId("question");
  const input = dialog.querySelector("input");
  Object.assign(input, { hidden: !needs, required: Boolean(needs), value: "", inputMode: needs_number ? "numeric" : "text" });
  dialog.querySelector(".message").textContent = message;
  dialog.querySelector(".main").hidden = options.length > 0;
  const buttons = options.map(({ label, hint }, index) => {
    const button = Object.assign(document.createElement("button"), { textContent: label, value: index });
    button.append(Object.assign(document.createElement("small"), { textContent: hint }));
    return button;
  });
  dialog.querySelector(".options").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    const answer = () => (dialog.returnValue === "yes" ? !needs || input.value : options[dialog.returnValue]);
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? answer() : null), { once: true });
  });
}

document.addEventListener("click", ({ target }) => target.closest("[data-close]")?.closest("dialog").close());

if (link.dataset.version) follow();

/* A table's page: its dialogs, its result, and what happens when the game changes or an entry is refused. */

// The second of two quick taps on Confirm must not open whatever has taken its place.
const DOUBLE_TAP_MILLISECONDS = 350;

let knownLog = JSON.stringify(expectedLog());
let logAtOpening = null;
let confirmedAt = 0;
let isOwnChange = false;

function playerNames() {
  return [...byId("scores").querySelectorAll("p:not(.bag) span")].map((name) => name.textContent);
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]:not(#question)")) dialog.close();
}

/** What it enters is meant for the game as it was at this moment, whatever arrives while it is open. */
function openDialog(id, refusal = "") {
  const dialog = byId(id);
  closeDialogs();
  logAtOpening = expectedLog();
  const toMove = byId("scores").querySelector("[aria-current] span")?.textContent;
  for (const line of dialog.querySelectorAll(".to-move")) line.textContent = draft.correction || outbox.length ? "" : toMove;
  for (const select of dialog.querySelectorAll('[name="player"]:empty')) {
    select.append(...playerNames().map((name) => new Option(name)));
  }
  Object.assign(dialog.querySelector(".refusal"), { textContent: refusal, hidden: !refusal });
  dialog.showModal();
}

function filledIn(pattern, form) {
  const fields = new FormData(form);
  fields.set("correction", draft.correction);
  if (fields.has("seconds")) fields.set("seconds", fields.get("seconds").padStart(2, "0"));
  return pattern.replace(/\{(\w+)\}/g, (_field, name) => fields.getAll(name).join(" ")).trim();
}

function enterFromDialog(dialog, button) {
  const ticks = [...dialog.querySelectorAll('[type="checkbox"]')];
  if (ticks.length && !ticks.some((tick) => tick.checked)) return;
  const line = filledIn(button.dataset.line, dialog.querySelector("form"));
  const label = [dialog.querySelector("h2").textContent, ...line.split(" ").slice(1)].join(" ");
  dialog.close();
  if (!hasDraft()) clearDraft();
  send({ action: "enter", fields: { line }, label, dialog: dialog.id }, logAtOpening);
}

function sendResult(form) {
  const inputs = [...form.querySelectorAll("input")];
  const label = inputs.map((input) => `${input.parentElement.textContent.trim()} ${input.value}`).join(", ");
  send({ action: "send", fields: { scores: inputs.map((input) => Number(input.value)) }, label });
}

function chooseTurn(cell) {
  const names = [...cell.closest("table").querySelectorAll("th")].map((heading) => heading.textContent);
  const text = `${cell.dataset.turn}. ${names[cell.cellIndex]}: ${cell.querySelector("p").textContent}`;
  for (const line of document.querySelectorAll(".chosen-turn")) line.textContent = text;
  for (const input of document.querySelectorAll('[name="turn"]')) input.value = cell.dataset.turn;
  openDialog("turn");
}

function beginCorrection(kind) {
  closeDialogs();
  changeDraft({ ...emptyDraft(), correction: `${kind} ${byId("turn").querySelector('[name="turn"]').value}` });
  scrollTo(0, 0);
}

function decideOnHeld(choice, item) {
  release(item);
  if (choice === "send") send(item);
  if (choice === "edit") changeDraft(item.draft);
}

function showPhase() {
  document.body.dataset.phase = byId("scores").dataset.phase;
  document.body.classList.toggle("has-unsent", outbox.length > 0);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id === "composer") confirmedAt = Date.now();
  if (form.method === "dialog" || form.id === "composer") return;
  event.preventDefault();
  if (form.id === "result") sendResult(form);
  else if (form.id === "beginning") send({ action: "begin", fields: { order: JSON.parse(submitter.value) }, label: submitter.textContent });
  else if (submitter?.dataset.line) enterFromDialog(form.closest("dialog"), submitter);
});

document.addEventListener("click", ({ target }) => {
  const { open, correct, line, held: choice } = target.dataset;
  const cell = target.closest("[data-turn]");
  if (open && Date.now() - confirmedAt > DOUBLE_TAP_MILLISECONDS) openDialog(open);
  if (correct) beginCorrection(correct);
  if (line && target.type === "button") send({ action: "enter", fields: { line }, label: target.textContent });
  if (choice) decideOnHeld(choice, held[target.closest("[data-index]").dataset.index]);
  if (cell && document.body.dataset.phase !== "shut") chooseTurn(cell);
  if (target.id === "to-sheet") byId("turns").scrollIntoView({ behavior: "smooth" });
});

byId("stop-correcting").addEventListener("click", () => changeDraft(emptyDraft()));

document.addEventListener("input", ({ target }) => {
  if (target.name === "score") memory.write(target.id, target.value);
});

addEventListener("taken", ({ detail: item }) => {
  isOwnChange = true;
  if (item.dialog) byId(item.dialog).querySelector("form").reset();
  if (item.action === "begin") scrollTo(0, 0);
});

/** A refusal that comes at once goes back to where it was typed. Any other stays in the list of what is held. */
addEventListener("refused", ({ detail: { item, refusal } }) => {
  if (held.length !== 1 || hasDraft()) return;
  if (item.draft) {
    release(item);
    draft = item.draft;
    warningAbove = refusal.is_behind ? recorder.dataset.sayOvertaken : null;
    refreshPreview();
  } else if (item.action !== "enter" && byId("link").hidden) {
    release(item);
  } else if (item.dialog && !refusal.is_behind && byId("link").hidden) {
    release(item);
    if (!refusal.options && !refusal.needs) openDialog(item.dialog, refusal.message);
  }
});

addEventListener("renewed", () => {
  const log = JSON.stringify(expectedLog());
  const isOthersChange = log !== knownLog && !isOwnChange && !outbox.length;
  [knownLog, isOwnChange] = [log, false];
  showPhase();
  if (isOthersChange) {
    warningAbove = hasDraft() ? recorder.dataset.sayOvertaken : null;
    tell([]);
  }
  if (document.body.dataset.phase === "playing" && !byId("notices").textContent && !hasDraft()) tell(advice());
  refreshPreview();
});

addEventListener("outbox", () => {
  showPhase();
  drawBoard();
});

for (const input of document.querySelectorAll('[name="score"]')) input.value = memory.read(input.id, "");
activate(byId("word"));
if (byId("scores").dataset.phase === "playing") tell(advice());
refreshPreview();
showOutbox();
emptyOutbox();

/* A table's page: its dialogs, its result, and what happens when the game changes or an entry is refused. */

import "./camera.js";
import {
  activate,
  advice,
  changeDraft,
  clearDraft,
  draft,
  drawBoard,
  emptyDraft,
  hasDraft,
  refreshPreview,
  restoreDraft,
  setOvertaken,
  tell,
} from "./composer.js";
import { emptyOutbox, expectedLog, held, outbox, release, send, showOutbox } from "./outbox.js";
import { byId, clubPage, handleRemedies, showNotices, warningOf, withRemedy } from "./page.js";
import { ask } from "./question.js";
import { memory } from "./storage.js";

// The second of two quick taps on Confirm must not open whatever has taken its place.
const DOUBLE_TAP_MILLISECONDS = 350;

const recorder = byId("recorder");
let knownLog = JSON.stringify(expectedLog());
let logAtOpening = null;
let confirmedAt = 0;
let isOwnChange = false;

function playerNames() {
  return [...byId("scores").querySelectorAll("p:not(.bag) span")].map((name) => name.textContent);
}

/** Empty while that is not known, as when entries are still unsent. */
function playerToMove() {
  const name = byId("scores").querySelector("[aria-current] span")?.textContent;
  return name && !draft.correction && !outbox().length ? name : "";
}

/** The words to tick are those of the last stored play. While a later one is unsent, they are typed instead. */
function offerChallengedWords() {
  const isUnsent = outbox().length > 0;
  for (const input of byId("challenge").querySelectorAll('[name="words"]')) {
    input.disabled = input.parentElement.hidden = isUnsent !== (input.id === "unsent-words");
  }
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog[open]:not(#question)")) dialog.close();
}

/** What it enters is meant for the game as it was at this moment, whatever arrives while it is open. */
function openDialog(id, refusal = null) {
  const dialog = byId(id);
  closeDialogs();
  logAtOpening = expectedLog();
  offerChallengedWords();
  for (const line of dialog.querySelectorAll(".to-move")) line.textContent = playerToMove();
  for (const select of dialog.querySelectorAll('[name="player"]:empty')) {
    select.append(...playerNames().map((name) => new Option(name)));
  }
  const reason = dialog.querySelector(".refusal");
  reason.hidden = !refusal;
  reason.replaceChildren(...(refusal ? withRemedy(refusal.message, refusal.remedy) : []));
  dialog.showModal();
}

function filledIn(pattern, form) {
  const fields = new FormData(form);
  fields.set("correction", draft.correction);
  if (fields.has("seconds")) fields.set("seconds", fields.get("seconds").padStart(2, "0"));
  return pattern.replace(/\{(\w+)\}/g, (_field, name) => fields.getAll(name).join(" ")).trim();
}

function enterFromDialog(dialog, button) {
  const ticks = [...dialog.querySelectorAll('[type="checkbox"]:enabled')];
  if (ticks.length && !ticks.some((tick) => tick.checked)) return;
  const line = filledIn(button.dataset.line, dialog.querySelector("form"));
  const name = dialog.id === "undo" ? button : dialog.querySelector("h2");
  const label = [name.textContent, ...line.split(" ").slice(1)].join(" ");
  const item = { action: "enter", fields: { line }, label, dialog: dialog.id, correction: draft.correction };
  dialog.close();
  if (!hasDraft()) clearDraft();
  send(item, logAtOpening);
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

/** Whose turn it is may have changed since an entry was typed, so that is said before it is sent again. */
async function decideOnHeld(choice) {
  const [item] = held();
  const log = expectedLog();
  if (choice === "send" && item.action === "enter" && playerToMove()) {
    const message = recorder.dataset.sayWhose.replace("{name}", () => playerToMove()).replace("{entry}", () => item.label);
    if (!(await ask({ message }))) return;
  }
  release(item);
  if (choice === "send") send(item, log);
  if (choice === "edit") changeDraft(item.draft);
}

function showSheet() {
  closeDialogs();
  byId("turns").scrollIntoView({ behavior: "smooth" });
}

function chooseTurnOf({ number }) {
  const cell = byId("turns").querySelector(`[data-turn="${number}"]`);
  if (cell) chooseTurn(cell);
}

handleRemedies({
  "adjust-points": () => openDialog("adjust"),
  "end-anyway": () => openDialog("anyway"),
  "end-game": () => openDialog("end"),
  "enter-leftovers": () => openDialog("left"),
  "fill-in-turn": chooseTurnOf,
  "fix-turn": chooseTurnOf,
  "reopen-game": () => openDialog("undo"),
  "show-sheet": showSheet,
  "swap-blank": ({ words: [square] }) => {
    byId("swap").querySelector("input").value = square;
    openDialog("swap");
  },
});

function showPhase() {
  document.body.dataset.phase = byId("scores").dataset.phase;
  document.body.classList.toggle("has-unsent", outbox().length > 0);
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
  if (choice) decideOnHeld(choice);
  if (cell && document.body.dataset.phase !== "locked") chooseTurn(cell);
  if (target.id === "to-sheet") showSheet();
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
  const isAtOnce = held().length === 1 && !hasDraft() && byId("link").hidden;
  if (!isAtOnce || (item.action === "enter" && !item.draft && (refusal.is_behind || !item.dialog))) return;
  release(item);
  if (item.draft) {
    setOvertaken(refusal.is_behind);
    restoreDraft(item.draft);
  } else if (item.dialog && !refusal.options) {
    changeDraft({ correction: item.correction });
    openDialog(item.dialog, refusal);
  }
  showNotices([warningOf(refusal)]);
});

addEventListener("renewed", () => {
  const log = JSON.stringify(expectedLog());
  const isOthersChange = log !== knownLog && !isOwnChange && !outbox().length;
  [knownLog, isOwnChange] = [log, false];
  showPhase();
  offerChallengedWords();
  if (isOthersChange) {
    setOvertaken(hasDraft());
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
byId("next-game").hidden = !(recorder.dataset.isCasual && clubPage());
byId("next-game").href = clubPage() ?? "";
activate(byId("word"));
if (byId("scores").dataset.phase === "playing") tell(advice());
refreshPreview();
showOutbox();
emptyOutbox();

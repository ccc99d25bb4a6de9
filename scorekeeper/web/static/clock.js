/* The game clock on a table's page. It is kept on the phone alone, so it needs no connection and no record. */

import { newClock, paused, reading, secondsLeft, started, tapped, withHoldToggled } from "./clock_state.js";
import { facts, phase } from "./game_facts.js";
import { outboxState } from "./outbox.js";
import { DOUBLE_TAP_MILLISECONDS, byId, element } from "./page.js";
import { memory } from "./storage.js";

const TICK_MILLISECONDS = 200;

const box = byId("clock");
const settings = byId("clock-settings");
const stored = () => memory.read("clock", null);
let tappedAt = 0;
let knownPhase = phase();

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function showFaces(clock, now) {
  const { players } = facts();
  const faces = box.querySelector(".faces");
  if (JSON.stringify([...faces.children].map(({ value }) => value)) !== JSON.stringify(players)) {
    faces.replaceChildren(...players.map((name) => element("button", { type: "button", value: name })));
    for (const face of faces.children) face.append(element("span", { textContent: face.value }), element("b"));
  }
  for (const face of faces.children) {
    const left = secondsLeft(clock, face.value, now);
    setText(face.lastChild, `${left < 0 ? "−" : ""}${reading(Math.abs(left))}`);
    face.classList.toggle("over", left < 0);
    face.setAttribute("aria-pressed", clock.running === face.value);
  }
}

/** Returns each player's overtime that is not yet entered, as a name and a time. */
function overtimes(clock, now) {
  const { players, withOvertime } = facts();
  const { sending, held } = outboxState();
  const entered = [...withOvertime, ...[...sending, ...held].map(({ overtimeOf }) => overtimeOf)];
  const over = players.filter((name) => secondsLeft(clock, name, now) < 0 && !entered.includes(name));
  return over.map((name) => [name, reading(-secondsLeft(clock, name, now))]);
}

/** Offers the overtime where a game ends: as buttons if it is recorded, and as sentences above the form for its result. */
function offerOvertime(clock, now) {
  const over = clock ? overtimes(clock, now) : [];
  for (const offer of document.querySelectorAll(".overtimes")) {
    if (offer.dataset.shown === JSON.stringify(over)) continue;
    offer.dataset.shown = JSON.stringify(over);
    const lines = over.map(([name, time]) => {
      const textContent = offer.dataset.say.replace("{time}", time).replace("{name}", () => name);
      if (!offer.closest("dialog")) return element("p", { textContent, className: "warns" });
      const button = element("button", { type: "button", textContent });
      Object.assign(button.dataset, { overtimeOf: name, time });
      return button;
    });
    offer.replaceChildren(...lines);
  }
}

function showClock() {
  const [clock, now] = [stored(), Date.now()];
  box.hidden = !clock;
  offerOvertime(clock, now);
  if (!clock) return;
  showFaces(clock, now);
  box.classList.toggle("running", clock.running !== null);
  byId("clock-pause").disabled = clock.running === null && clock.paused === null;
  byId("clock-hold").disabled = clock.running === null;
  byId("clock-hold").setAttribute("aria-pressed", clock.holdSince !== null);
  const holdSeconds = Math.max(0, Math.floor((now - clock.holdSince) / 1000));
  setText(byId("clock-hold").querySelector("b"), clock.holdSince === null ? "" : reading(holdSeconds));
}

function change(transition) {
  if (stored()) memory.write("clock", transition(stored(), Date.now()));
  showClock();
}

export function pauseClock() {
  change(paused);
}

box.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || Math.abs(Date.now() - tappedAt) < DOUBLE_TAP_MILLISECONDS) return;
  tappedAt = Date.now();
  if (button.id === "clock-pause") {
    change((clock, now) => (clock.running === null ? started(clock, clock.paused, now) : paused(clock, now)));
  } else if (button.id === "clock-hold") {
    change(withHoldToggled);
    if (stored().holdSince !== null) dispatchEvent(new CustomEvent("hold", { detail: stored().running }));
  } else {
    change((clock, now) => tapped(clock, button.value, facts().players, now));
  }
});

byId("to-clock").addEventListener("click", () => {
  const minutes = settings.querySelector("input");
  minutes.value = stored()?.minutes ?? minutes.defaultValue;
  for (const button of settings.querySelectorAll(".with-clock")) button.hidden = !stored();
  settings.showModal();
});

settings.addEventListener("submit", (event) => {
  event.preventDefault();
  const minutes = Number(settings.querySelector("input").value);
  const choice = event.submitter?.value ?? "keep";
  const clocks = { keep: { ...(stored() ?? newClock(minutes)), minutes }, reset: newClock(minutes), remove: null };
  memory.write("clock", clocks[choice]);
  settings.close();
  showClock();
});

addEventListener("renewed", () => {
  const isOver = phase() !== knownPhase && ["stopped", "finished", "locked"].includes(phase());
  knownPhase = phase();
  if (isOver) pauseClock();
});

setInterval(showClock, TICK_MILLISECONDS);
showClock();

/* The word judge: one types, the other checks, and nothing stays on the screen for the next table to read. */

import { byId, showNotices, warningOf } from "./page.js";
import { postAndAsk } from "./question.js";

const SECONDS_SHOWN = 8;
// The button of the next step, or the verdict, appears under the finger that has just tapped.
const STEADY_MILLISECONDS = 800;
const SECONDS_SHOWN_AT_LEAST = 2;
const NO_LETTER = /[^\p{L}\p{M}\s,·]/u;

let clearing;
let shownAt = 0;

const isSteady = (milliseconds = STEADY_MILLISECONDS) => performance.now() - shownAt > milliseconds;

function showStep(id) {
  shownAt = performance.now();
  for (const step of document.querySelectorAll(".step")) step.hidden = step.id !== id;
  (byId(id).querySelector("input, .main") ?? byId(id)).focus();
}

function startAgain() {
  clearTimeout(clearing);
  byId("typing").reset();
  for (const words of document.querySelectorAll(".words")) words.textContent = "";
  showStep("typing");
}

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const [sign] = byId("words").value.match(NO_LETTER) ?? [];
  showNotices(sign ? [{ text: event.target.dataset.sayNoLetter.replace("{sign}", () => sign), warns: true }] : []);
  if (sign || !/\p{L}/u.test(byId("words").value)) return;
  byId("checking").querySelector(".words").textContent = byId("words").value.replaceAll(",", " ").toUpperCase();
  // The remark depends on the letters alone, so it tells nothing of the list.
  byId("umlauts")?.toggleAttribute("hidden", !/[AOU]E/i.test(byId("words").value));
  showStep("checking");
});

byId("typing").addEventListener("click", ({ target: { dataset: { key } } }) => {
  const field = byId("words");
  if (key) field.value = key === "Backspace" ? field.value.slice(0, -1) : field.value + key;
  if (key) field.scrollLeft = field.scrollWidth;
});

byId("checking").addEventListener("reset", () => isSteady() && showStep("typing"));

// A key that is held down must not answer the next step too.
document.addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && event.preventDefault());

byId("checking").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!isSteady()) return;
  const buttons = [...event.target.querySelectorAll("button")];
  for (const button of buttons) button.disabled = true;
  const { isTaken, reply } = await postAndAsk("verdict", { words: byId("words").value });
  for (const button of buttons) button.disabled = false;
  if (!isTaken) {
    showNotices([warningOf(reply)]);
    return showStep("typing");
  }
  const verdict = byId("verdict");
  verdict.dataset.valid = reply.valid;
  verdict.querySelector(".words").textContent = reply.words.join(" ");
  verdict.querySelector("small").textContent = reply.lexicon;
  showStep("verdict");
  clearing = setTimeout(startAgain, 1000 * SECONDS_SHOWN);
});

byId("verdict").addEventListener("click", () => isSteady(1000 * SECONDS_SHOWN_AT_LEAST) && startAgain());

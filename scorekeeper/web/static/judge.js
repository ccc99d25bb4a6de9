/* The word judge: one types, the other checks, and nothing stays on the screen for the next table to read. */

import { byId, showNotices, warningOf } from "./page.js";
import { postAndAsk } from "./question.js";

const SECONDS_SHOWN = 8;

let clearing;

function showStep(id) {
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
  showNotices([]);
  byId("checking").querySelector(".words").textContent = byId("words").value.replaceAll(",", " ").toUpperCase();
  showStep("checking");
});

byId("checking").addEventListener("reset", () => showStep("typing"));

byId("checking").addEventListener("submit", async (event) => {
  event.preventDefault();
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

byId("verdict").addEventListener("click", startAgain);

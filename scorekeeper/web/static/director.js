/* The director's buttons. Each says in `data-post` and `data-fields` what it sends, and in `data-ask` what it asks first. */

import { renew } from "./live.js";
import { byId, handleRemedies, showNotices, warningOf } from "./page.js";
import { ask, postAndAsk } from "./question.js";

const LONG_PATIENCE_MILLISECONDS = 60000;
// A tap that was aimed at one result must not land on another that has just moved under the finger.
const STEADY_MILLISECONDS = 400;

let isWorking = false;
let lastFields = {};
let waitingPart = byId("waiting");
let waitingMovedAt = 0;

function waitingButtons(part) {
  return [...part.querySelectorAll("[data-post]")].map((button) => button.dataset.fields).join();
}

addEventListener("renewed", () => {
  if (waitingButtons(waitingPart) !== waitingButtons(byId("waiting"))) waitingMovedAt = Date.now();
  waitingPart = byId("waiting");
});

if (location.hash === "#new-keys") showNotices([{ text: byId("notices").dataset.sayNewKeys }]);

async function decide(button, action, fields) {
  if (isWorking) return;
  isWorking = button.disabled = true;
  lastFields = fields;
  const { isTaken, reply } = await postAndAsk(action, fields, LONG_PATIENCE_MILLISECONDS);
  isWorking = button.disabled = false;
  if (reply.open) return location.replace(`${reply.open}#new-keys`);
  if (isTaken) renew(reply.live);
  showNotices(isTaken ? reply.notices : [warningOf(reply)]);
}

handleRemedies({
  "accept-recount": async ({ label, number }, button) => {
    if (await ask({ message: `${label}?` })) await decide(button, "recount", { numbers: [number] });
  },
  "pair-after-round": ({ number }, button) => decide(button, "pair", { ...lastFields, after_round: number }),
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-post]");
  if (!button || isWorking) return;
  if (button.closest("#waiting") && Date.now() - waitingMovedAt < STEADY_MILLISECONDS) return;
  if (button.dataset.ask && !(await ask({ message: button.dataset.ask }))) return;
  await decide(button, button.dataset.post, JSON.parse(button.dataset.fields));
});

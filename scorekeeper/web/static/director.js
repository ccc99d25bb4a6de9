/* The director's buttons. Each says in `data-post` and `data-fields` what it sends, and in `data-ask` what it asks first. */

const LONG_PATIENCE_MILLISECONDS = 60000;
// A tap that was aimed at one result must not land on another that has just moved under the finger.
const STEADY_MILLISECONDS = 400;

let isWorking = false;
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

async function decide(action, fields) {
  const { isTaken, reply } = await post(action, { request: newRequestName(), ...fields }, LONG_PATIENCE_MILLISECONDS);
  if (reply.open) return location.replace(`${reply.open}#new-keys`);
  if (isTaken) {
    renew(reply.live);
    return showNotices(reply.notices);
  }
  showNotices([{ text: reply.message, warns: true }]);
  const option = reply.options && (await ask(reply));
  if (option) await decide(action, { ...fields, ...option.fields });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-post]");
  if (!button || isWorking) return;
  if (button.closest("#waiting") && Date.now() - waitingMovedAt < STEADY_MILLISECONDS) return;
  if (button.dataset.ask && !(await ask({ message: button.dataset.ask }))) return;
  isWorking = button.disabled = true;
  await decide(button.dataset.post, JSON.parse(button.dataset.fields));
  isWorking = button.disabled = false;
});

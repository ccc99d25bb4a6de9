/* What every served page needs: its notices, the buttons of remedies, and closing a dialog. */

/** The second of two quick taps must not act on whatever has taken the place of the first one's button. */
export const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 30;

const remedyHandlers = new Map();
let lastTap = null;

export const byId = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const element = (name, properties) => Object.assign(document.createElement(name), properties);

/** Returns the address of the page that starts casual games, if this phone has seen it. A given address is remembered. */
export function clubPage(address) {
  try {
    if (address) localStorage.setItem("club", address);
    return localStorage.getItem("club");
  } catch {
    return null;
  }
}

/** Says which remedies this page can apply: a function for each action. Any other remedy is shown as a sentence. */
export function handleRemedies(handlers) {
  for (const [action, handler] of Object.entries(handlers)) remedyHandlers.set(action, handler);
}

/** Returns the text of a message, followed by the button or the sentence of its remedy. */
export function withRemedy(text, remedy) {
  if (!remedy) return [text];
  const handler = remedyHandlers.get(remedy.action);
  if (!handler) return [`${text} ${remedy.sentence}`];
  const button = element("button", { type: "button", className: "remedy", textContent: remedy.label });
  button.addEventListener("click", () => handler(remedy, button));
  return [`${text} `, button];
}

export function showNotices(notices) {
  const lines = notices.map(({ text, warns, remedy }) => {
    const line = element("p", { className: warns ? "warns" : "" });
    line.append(...withRemedy(text, remedy));
    return line;
  });
  byId("notices").replaceChildren(...lines);
}

/** Turns the server's refusal into a notice. */
export function warningOf({ message, remedy }) {
  return { text: message, warns: true, remedy };
}

/** Ignores the second tap of a double tap if the first one has opened or closed a dialog under the finger. */
function ignoreSecondTap(event) {
  const { clientX: x, clientY: y, timeStamp: at, detail: isOfAPointer } = event;
  if (!isOfAPointer) return;
  const dialog = event.target.closest("dialog");
  const isSecond = lastTap && at - lastTap.at < DOUBLE_TAP_MILLISECONDS && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (isSecond && dialog !== lastTap.dialog) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else lastTap = { x, y, at, dialog };
}

addEventListener("click", ignoreSecondTap, { capture: true });
document.addEventListener("click", ({ target }) => target.closest("[data-close]")?.closest("dialog").close());

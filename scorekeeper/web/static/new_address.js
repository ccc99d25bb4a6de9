/* Carrying what a phone keeps to the laptop's new address. A browser keeps a separate storage for each address.
 *
 * It travels in the part of the link after `#`, which is never sent to a server. The old page stays open in its tab, so
 * that a mistyped address loses nothing.
 */

import { adopt, outboxState } from "./outbox.js";
import { byId } from "./page.js";
import { newRequestName } from "./requests.js";
import { memory } from "./storage.js";

const MARK = "#moved=";
const ADDRESS = /^(?:https?:\/\/)?(\d{1,3}(?:\.\d{1,3}){3})(?::(\d{1,5}))?(?:\/.*)?$/i;
const ALSO_CARRIED = ["draft", "clock"];

const table = byId("recorder").dataset.drafts;
const input = byId("address").querySelector("input");
const moveName = newRequestName();

/** Returns the link to this table at a typed address, or null if the text is no address. */
function linkTo(typed) {
  // A phone's number pad has a comma in place of the full stop in many languages.
  const [, host, port = location.port] = typed.replaceAll(",", ".").replaceAll(" ", "").match(ADDRESS) ?? [];
  if (!host || host.split(".").some((part) => part > 255) || port > 65535) return null;
  const state = outboxState();
  const names = [moveName, ...[...state.sending, ...state.held].map(({ fields }) => fields.request)];
  const kept = Object.fromEntries(ALSO_CARRIED.map((part) => [part, memory.read(part, null)]));
  const carried = encodeURIComponent(JSON.stringify({ table, names, state, kept }));
  return `http://${host}:${port || 80}${location.pathname}${MARK}${carried}`;
}

function carriedHere() {
  try {
    return JSON.parse(decodeURIComponent(location.hash.slice(MARK.length)));
  } catch {
    return null;
  }
}

function takeOver() {
  const carried = carriedHere();
  history.replaceState(null, "", location.pathname + location.search);
  if (carried?.table !== table) return;
  // The link may be opened twice, and an item that was dealt with must not come back.
  const known = memory.read("carried", []);
  const isNew = ({ fields }) => !known.includes(fields.request);
  const state = { sending: carried.state.sending.filter(isNew), held: carried.state.held.filter(isNew) };
  const { names } = carried;
  if (!known.includes(names[0])) {
    for (const part of ALSO_CARRIED) memory.write(part, memory.read(part, null) ?? carried.kept[part]);
  }
  memory.write("carried", [...known, ...names]);
  adopt(state);
}

input.addEventListener("input", () => input.setCustomValidity(linkTo(input.value) ? "" : input.dataset.sayWrong));

byId("address").addEventListener("submit", (event) => {
  event.preventDefault();
  open(linkTo(input.value), "_blank", "noopener");
  byId("address").close();
});

if (location.hash.startsWith(MARK)) takeOver();

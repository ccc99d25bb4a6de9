/* The outbox as a state machine. It has no page, no storage and no network: `next` turns one state into the next.
 *
 * A state has two lists. The items in `sending` are posted in order. Those in `held` come after them, and
 * wait for a decision. An item has the `action` and the `fields` to post, and a `label` to show.
 *
 *   phase     sending  held   what moves it on
 *   empty     none     none   confirm
 *   sending   some     any    taken, answered or refused, for the first item that is being sent
 *   held      none     some   drop or replace, for the first item that is held
 *
 * Only the first in `sending` can have reached the server. No item passes another, except that a correction of a
 * stored turn passes held items, because that turn is often the reason why they were refused.
 */

export function phaseOf({ sending, held }) {
  if (sending.length) return "sending";
  return held.length ? "held" : "empty";
}

const isNamed = (item, request) => item?.fields.request === request;
const withFields = (item, fields) => ({ ...item, fields: { ...item.fields, ...fields } });
export const addsToLog = ({ action, fields }) => action === "enter" && !fields.line.startsWith("lookup:");

/** Returns `fix`, `insert` or `delete` for a correction of a turn that was tapped on the score sheet. */
function correctionKind({ action, fields, dialog, draft }) {
  if (action !== "enter" || dialog === "typed") return undefined;
  return (draft?.correction || fields.line).match(/^(fix|insert|delete) \d/)?.[1];
}

export const isCorrection = (item) => Boolean(correctionKind(item));
const mayNameATurn = (item) => isCorrection(item) || item.isUndo || item.dialog === "typed";

/**
 * Returns whether a new item goes ahead of those that are held. An insertion or a deletion gives later turns other
 * numbers, so it passes no item that names one. It also changes whose turn it is, but that is asked of each held item.
 */
export function passesHeld(item, held) {
  return correctionKind(item) === "fix" || (isCorrection(item) && !held.some(mayNameATurn));
}

/** Returns the index that an item's own entry will have in the log. Answers to questions are stored before it. */
export const indexOf = ({ fields, addedEntries = 0 }) => fields.seen + addedEntries;

/** Returns the game and the length of its log once all is sent. `stored` is the log as the server last showed it. */
export function logAfter({ sending }, stored) {
  const last = sending.filter(({ action }) => action === "enter").pop();
  return last ? { game: last.fields.game, seen: addsToLog(last) ? indexOf(last) + 1 : last.fields.seen } : stored;
}

/**
 * Returns what an Undo would take back, or undefined: its `label`, its `index` in the log, and its `request` if it is
 * unsent. `lastEntries` are the stored entries, with the newest first.
 */
export function undoTarget({ sending, held }, lastEntries) {
  const items = [...sending, ...held].filter(addsToLog);
  const undos = items.filter((item) => item.isUndo);
  const unsent = items.filter((item) => !item.isUndo && !undos.some((undo) => isNamed(item, undo.undoesRequest))).pop();
  if (unsent) return { label: unsent.label, request: unsent.fields.request, index: held.includes(unsent) ? -1 : indexOf(unsent) };
  // The page may already show an item whose answer is still on its way.
  const end = sending.find(addsToLog)?.fields.seen ?? Infinity;
  return lastEntries.find(({ index }) => index < end && !undos.some(({ fields }) => fields.undoes === index));
}

/** Returns the items as they must be sent once the log has grown by `count` entries at the index `from`. */
function shifted(items, from, count) {
  return items.map((item) => {
    if (item.action !== "enter") return item;
    const { seen, undoes } = item.fields;
    return withFields(item, { seen: seen + count, undoes: undoes >= from ? undoes + count : undoes });
  });
}

/** Returns the state after a refusal: the corrections among the `later` items go on, for a log of the length `seen`. */
function withCorrectionsAhead(refused, later, seen) {
  const state = { sending: [], held: [refused] };
  for (const item of later) {
    const goesOn = isCorrection(item) && !state.held.some(mayNameATurn);
    if (goesOn) state.sending.push(withFields(item, { seen: seen + state.sending.length }));
    else state.held.push(item);
  }
  return state;
}

const transitions = {
  /** A new item goes behind all others, so it is held if any is. Only a correction may pass them. */
  confirm({ sending, held }, { item }) {
    return held.length && !passesHeld(item, held) ? { sending, held: [...held, item] } : { sending: [...sending, item], held };
  },

  /** An Undo of an item that cannot have reached the server removes that item. Any other Undo is sent. */
  undo(state, { item }) {
    const { sending, held } = state;
    const isMeant = (other) => isNamed(other, item.undoesRequest);
    const place = sending.findIndex(isMeant);
    if (held.some(isMeant)) return { sending, held: held.filter((other) => !isMeant(other)) };
    if (place < 0) return transitions.confirm(state, { item });
    if (place === 0) return transitions.confirm(state, { item: withFields(item, { undoes: indexOf(sending[0]) }) });
    return { sending: [...sending.slice(0, place), ...shifted(sending.slice(place + 1), indexOf(sending[place]), -1)], held };
  },

  /** Once a correction is stored, the reason why the first held item was refused may no longer be true. */
  taken({ sending, held }, { request }) {
    const isCorrected = sending.some((item) => isNamed(item, request) && isCorrection(item));
    const mayFit = (item, index) => (isCorrected && !index && !item.isOvertaken && !mayNameATurn(item) ? { ...item, mayFit: true } : item);
    return { sending: sending.filter((item) => !isNamed(item, request)), held: held.map(mayFit) };
  },

  /** An answer to a question may add entries to the log, so each later item then expects a longer log. */
  answered(state, { request, answers, added }) {
    const [first, ...later] = state.sending;
    if (!isNamed(first, request)) return state;
    const answered = { ...withFields(first, { answers }), addedEntries: (first.addedEntries ?? 0) + added };
    return { sending: [answered, ...shifted(later, indexOf(first), added)], held: state.held };
  },

  /** All but corrections are held with a refused item that they follow. If one of those is its Undo, the two cancel out. */
  refused(state, { request, refusal }) {
    const [first, ...later] = state.sending;
    if (!isNamed(first, request)) return state;
    const isOvertaken = Boolean(refusal.is_behind);
    const behind = [...later.map((item) => ({ ...item, isOvertaken })), ...state.held];
    const others = behind.filter((item) => item.undoesRequest !== request);
    if (others.length < behind.length) return { sending: [], held: others };
    // An answer that was mistyped is asked for again next time.
    const { message: reason, remedy } = refusal;
    const refused = { ...withFields(first, { answers: [] }), addedEntries: 0, reason, remedy, isOvertaken };
    if (isOvertaken || first.action !== "enter") return { sending: [], held: [refused, ...behind] };
    const { sending, held } = withCorrectionsAhead(refused, behind.slice(0, later.length), first.fields.seen);
    return { sending, held: [...held, ...state.held] };
  },

  drop(state, { request }) {
    return isNamed(state.held[0], request) ? { sending: state.sending, held: state.held.slice(1) } : state;
  },

  /** An item takes the place of the first that is held. It is either the same one again, or a changed one. */
  replace(state, { request, item }) {
    if (!isNamed(state.held[0], request)) return transitions.confirm(state, { item });
    return { sending: [...state.sending, item], held: state.held.slice(1) };
  },

  /** Items come from this table's page at another address. They are older than any that were confirmed here. */
  adopt(state, { other }) {
    if (phaseOf(state) === "empty") return other;
    return { sending: state.sending, held: [...other.sending, ...other.held, ...state.held] };
  },
};

/** Returns the state after an event, whose `type` is the name of a transition. */
export function next(state, event) {
  return transitions[event.type](state, event);
}

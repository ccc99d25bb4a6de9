"""Two phones at one table, with turns, refusals, undos and outages in a seeded order.

Each turn is a play whose word was missed, so its score tells it from all others.
"""

import re
from itertools import count
from random import Random

import pytest

import scorekeeper
from scorekeeper.game.entries import Undo
from tests.web.phone import at_a_table

STEPS = 30

# The state of the network lasts through a reload. Pauses are shortened, and the patience for an answer is not.
_NETWORK = """
const [realFetch, realTimeout] = [fetch, setTimeout];
window.setTimeout = (work, wait) => realTimeout(work, wait <= 2000 ? wait / 8 : 60000);
window.fetch = async (...request) => {
  if (sessionStorage.network === "down") throw new TypeError();
  const response = await realFetch(...request);
  if (sessionStorage.network === "loses answers") throw new TypeError();
  return response;
};
"""


class Recorder:
    """One phone, and what its user has meant so far."""

    def __init__(self, phone, random, scores):
        self.phone, self.page, self.random, self.scores = phone, phone.page, random, scores
        self.confirmed, self.deleted, self.undone = [], set(), set()
        self.is_online = True
        self.page.add_init_script(_NETWORK)
        self.page.reload()

    def settle(self):
        if self.is_online:
            self.phone.expect("#outbox").to_be_hidden()

    def set_network(self, network=None):
        network = network or self.random.choice(["up", "up", "down", "loses answers"])
        self.page.evaluate("(network) => { sessionStorage.network = network }", network)
        self.is_online = network == "up"

    def reload(self):
        self.page.reload()

    def enter(self, word=""):
        """A draft that has come back is confirmed again or deleted first. The server refuses any `word`."""
        if self.page.input_value("#announced"):
            return self.deal_with_draft()
        if word and self.is_online:
            return None
        score = next(self.scores)
        if word:
            self.phone.lay(101, word)
        self.page.fill("#announced", str(score))
        self.phone.tap("#confirm")
        return self.confirmed.append(score)

    def enter_refused(self):
        self.enter("DOG")

    def deal_with_draft(self):
        if self.page.input_value("#word") or self.random.random() < 0.5:
            self.deleted.add(int(self.page.input_value("#announced")))
            self.phone.tap("#clear")
        else:
            self.phone.tap("#confirm")

    def undo(self):
        if self.page.input_value("#announced"):
            return
        self.phone.open("undo")
        if not self.page.is_enabled("#undo .main"):
            self.phone.tap("#undo [data-close]")
            return
        self.undone.add(scores_in(self.page.inner_text("#undo .undone"))[-1])
        self.phone.tap("#undo .main")

    def decide(self):
        if not self.page.is_visible("#held .buttons") or self.page.input_value("#announced"):
            return
        label = self.page.inner_text("#held b")
        if label.startswith("Undo"):
            self.phone.decide(self.random.choice(["drop", "send"]))
        elif self.random.random() < 0.3 or "DOG" in label:
            self.deleted.update(scores_in(label))
            self.phone.decide("drop")
        else:
            self.phone.decide("send")
            self.phone.tap("#question .main")
            self.page.wait_for_timeout(100)

    @property
    def shown(self):
        """The turns that the phone shows as not stored, in their order."""
        held = self.page.inner_text("#held") if self.page.is_visible("#held") else ""
        return scores_in(re.sub(r"Undo \(.*?\d{3}\)", "", f"{self.page.input_value('#announced')} {held}"))


def scores_in(text):
    return [int(score) for score in re.findall(r"\b1\d\d\b", text)]


@pytest.mark.parametrize("seed", range(4))
def test_the_stored_game_is_what_was_meant_or_a_phone_shows_what_is_missing(club, serve, visit, seed):
    server, first = at_a_table(club, serve, visit, "english")
    random, scores = Random(seed), count(100)
    recorders = [Recorder(phone, random, scores) for phone in (first, visit(server.links["tables"]["1"]))]
    actions = {"enter": 6, "enter_refused": 2, "undo": 2, "decide": 4, "set_network": 4, "reload": 1}
    recorders[0].set_network("down")
    for action in random.choices(list(actions), list(actions.values()), k=STEPS):
        recorder = random.choice(recorders)
        getattr(recorder, action)()
        recorder.settle()
    for recorder in recorders:
        recorder.set_network("up")
        recorder.settle()

    with scorekeeper.Club(club.path) as opened:
        log = opened.games.audit(1).game.log
    ever_stored = [entry.announced for entry in log if not isinstance(entry, Undo)]
    taken_back = {log[entry.target].announced for entry in log if isinstance(entry, Undo)}
    assert ever_stored and len(ever_stored) == len(set(ever_stored))
    assert taken_back <= recorders[0].undone | recorders[1].undone
    for recorder in recorders:
        own = [score for score in ever_stored if score in recorder.confirmed] + recorder.shown
        assert own == sorted(set(own)) and recorder.deleted.isdisjoint(own)
        assert set(recorder.confirmed) - recorder.deleted - recorder.undone <= set(own)


# The machine alone is quick enough for thousands of games, against a server that is a list.
_GAMES_OF_THE_MACHINE = """async (games) => {
  const address = document.querySelector("script[type=module]").src.replace("table.js", "outbox_machine.js");
  const { logAfter, next, phaseOf, undoTarget } = await import(address);
  const met = { faults: [], undos: 0, refusals: 0, repeats: 0, passings: 0 };
  for (let seed = 1; seed <= games; seed++) {
    let number = seed * 7919, names = 0;
    const below = (most) => (number = (number * 48271) % 2147483647) % most;
    const check = (isSo, what) => isSo || met.faults.push(`${seed}: ${what}`);
    const log = [], receipts = new Set();
    const standing = () => log.map((entry, index) => ({ ...entry, index }))
      .filter(({ isUndo, index }) => !isUndo && !log.some(({ target }) => target === index)).reverse();
    const phones = [0, 1].map(() => (
      { state: { sending: [], held: [] }, seen: 0, last: [], meant: new Set(), order: [], corrections: [] }
    ));

    function serve({ fields, label, isUndo, isIllegal, asks, named }) {
      if (receipts.has(fields.request)) {
        met.repeats++;
        return { isTaken: true };
      }
      if (fields.seen !== log.length) return { is_behind: true };
      if (isIllegal || (isUndo && standing()[0]?.index !== fields.undoes)) return {};
      if (asks && !fields.answers?.length) return { asks };
      if (asks) log.push({ label: `answer for ${label}` });
      if (isUndo) met.undos++;
      check(!isUndo || log[fields.undoes].label === named, "an Undo took back another entry");
      log.push({ label, isUndo, target: fields.undoes });
      receipts.add(fields.request);
      return { isTaken: true };
    }

    for (let step = 0; step < 60; step++) {
      const phone = phones[below(2)], request = ++names, kind = below(11);
      const apply = (event) => { phone.state = next(phone.state, event); };
      const place = logAfter(phone.state, { game: 1, seen: phone.seen });
      const look = () => Object.assign(phone, { seen: log.length, last: standing() });
      const [first] = phone.state.sending, [held] = phone.state.held;
      const target = undoTarget(phone.state, phone.last);
      if (kind === 10) {
        const line = `${["fix", "insert", "delete"][below(3)]} 1`, waiting = phone.state.held;
        const item = { action: "enter", label: request, isIllegal: !below(5), fields: { request, line, ...place } };
        apply({ type: "confirm", item });
        const isAhead = phone.state.sending.includes(item);
        const namesATurn = waiting.some(({ fields }) => fields.line !== "turn");
        check(isAhead === (line === "fix 1" || !namesATurn), "a correction waits, or renumbers a held one's turn");
        if (isAhead && waiting.length) met.passings++;
        phone.meant.add(request);
        phone.corrections.push(request);
      } else if (kind < 3) {
        const item = { action: "enter", label: request, isIllegal: !below(5), asks: !below(6) };
        apply({ type: "confirm", item: { ...item, fields: { request, line: "turn", ...place } } });
        phone.meant.add(request);
        phone.order.push(request);
      } else if (kind < 4 && target) {
        const item = { action: "enter", isUndo: true, named: target.label, undoesRequest: target.request };
        apply({ type: "undo", item: { ...item, fields: { request, line: "undo", undoes: target.index, ...place } } });
        phone.meant.delete(target.label);
      } else if (kind < 8 && first) {
        const reply = serve(first), own = first.fields.request;
        if (!below(4)) continue;
        if (reply.asks) apply({ type: "answered", request: own, answers: ["yes"], added: 1 });
        else apply({ type: reply.isTaken ? "taken" : "refused", request: own, refusal: reply });
        if (!reply.asks && !reply.isTaken) met.refusals++;
        if (!reply.asks && !reply.isTaken) {
          const expectsTheLog = ({ fields }, index) => fields.seen === log.length + index;
          check(phone.state.sending.every(expectsTheLog), "a correction that goes on expects another log");
        }
        if (!reply.asks) look();
      } else if (kind < 9 && phaseOf(phone.state) === "held") {
        const item = { ...held, isIllegal: false, fields: { ...held.fields, ...place } };
        const type = below(3) ? "replace" : "drop";
        apply({ type, request: held.fields.request, item });
        if (type === "drop") phone.meant.delete(held.label);
      } else look();

      const unsent = [...phone.state.sending, ...phone.state.held]
        .filter(({ fields }) => !receipts.has(fields.request));
      const labels = [...log, ...unsent].map(({ label }) => label);
      const own = labels.filter((label) => phone.order.includes(label));
      const corrections = labels.filter((label) => phone.corrections.includes(label));
      check(new Set(corrections).size === corrections.length, "a correction counts twice");
      check(own.every((label, index) => !index || own[index - 1] < label), "a turn passed another, or counts twice");
      check([...phone.meant].every((label) => labels.includes(label)), "a turn is neither stored nor shown");
    }
  }
  return met;
}"""


def test_no_order_of_events_loses_repeats_or_reorders_a_turn(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "english")
    met = phone.page.evaluate(_GAMES_OF_THE_MACHINE, 2000)
    assert met.pop("faults")[:5] == [] and min(met.values()) > 100

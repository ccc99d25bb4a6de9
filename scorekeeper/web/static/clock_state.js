/* A game clock as a value. Times are in milliseconds, and each function is told the present time.
 *
 * A clock has each player's `minutes`, the time that each has `used` by name, who is `running` and `since` when, who
 * was running when it was `paused`, and since when a play is on hold. It stores moments and never counts ticks, so it
 * stays right while the page sleeps or is closed.
 */

export function newClock(minutes) {
  return { minutes, used: [], running: null, since: 0, paused: null, holdSince: null };
}

export function usedBy(clock, name, now) {
  const before = new Map(clock.used).get(name) ?? 0;
  // The phone's own time may be set back.
  return before + (clock.running === name ? Math.max(0, now - clock.since) : 0);
}

export function paused(clock, now) {
  const { running } = clock;
  if (running === null) return clock;
  const used = [...new Map(clock.used).set(running, usedBy(clock, running, now))];
  return { ...clock, used, running: null, paused: running, holdSince: null };
}

export function started(clock, name, now) {
  return { ...paused(clock, now), running: name, since: now, paused: null };
}

/** Returns the clock after a tap on a name. A tap on the running player ends their turn, and any other starts that player. */
export function tapped(clock, name, players, now) {
  const following = players[(players.indexOf(name) + 1) % players.length];
  return started(clock, clock.running === name ? following : name, now);
}

/** Begins or ends a hold. The time of the player who holds runs on. */
export function withHoldToggled(clock, now) {
  return { ...clock, holdSince: clock.holdSince === null ? now : null };
}

/** Returns the whole seconds that a player has left. They are negative in overtime. */
export function secondsLeft(clock, name, now) {
  return 60 * clock.minutes - Math.floor(usedBy(clock, name, now) / 1000);
}

/** Returns seconds as in `1:01`. */
export function reading(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

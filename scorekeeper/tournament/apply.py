"""What each entry does to a tournament.

Entries from several laptops meet here. The same thing done twice is done once, and different things are all done.
Only an entry that contradicts an earlier one is refused, and then it changes nothing.
"""

from collections.abc import Callable
from typing import Any

from scorekeeper.tournament import entries
from scorekeeper.tournament.applying.conflicts import with_changes
from scorekeeper.tournament.applying.outcomes import (
    apply_award,
    apply_clear,
    apply_forfeit,
    apply_high_word,
    apply_penalty,
    apply_result,
)
from scorekeeper.tournament.applying.players import (
    apply_amend,
    apply_apart,
    apply_check_in,
    apply_disqualify,
    apply_join,
    apply_leave_out,
    apply_rejoin,
    apply_remove,
    apply_withdraw,
)
from scorekeeper.tournament.applying.seats import (
    apply_bye,
    apply_cancel_bye,
    apply_pair,
    apply_play_off,
    apply_seat,
    apply_substitute,
    apply_unpair,
)
from scorekeeper.tournament.entries import Entry
from scorekeeper.tournament.state import Event


def apply(event: Event, entry: Entry) -> None:
    """Apply one entry to the event. Raises Illegal if the entry does not fit the event."""
    _STEPS[type(entry)](event, entry)


def _configure(event: Event, entry: entries.Configure) -> None:
    event.settings = with_changes(event.settings, entry.was, entry.settings)


def _close(event: Event, entry: entries.Close) -> None:
    event.closed = entry.closed


def _choose(event: Event, entry: entries.Choose) -> None:
    event.chosen = entry.step


_STEPS: dict[type[Entry], Callable[[Event, Any], None]] = {
    entries.Configure: _configure,
    entries.Join: apply_join,
    entries.Amend: apply_amend,
    entries.Remove: apply_remove,
    entries.Withdraw: apply_withdraw,
    entries.Rejoin: apply_rejoin,
    entries.CheckIn: apply_check_in,
    entries.LeaveOut: apply_leave_out,
    entries.Disqualify: apply_disqualify,
    entries.Apart: apply_apart,
    entries.Pair: apply_pair,
    entries.PlayOff: apply_play_off,
    entries.Substitute: apply_substitute,
    entries.Seat: apply_seat,
    entries.Bye: apply_bye,
    entries.CancelBye: apply_cancel_bye,
    entries.Unpair: apply_unpair,
    entries.Result: apply_result,
    entries.Forfeit: apply_forfeit,
    entries.Clear: apply_clear,
    entries.Penalty: apply_penalty,
    entries.HighWord: apply_high_word,
    entries.Award: apply_award,
    entries.Close: _close,
    entries.Choose: _choose,
    # Steps that are taken back are left out before any is played.
    entries.TakeBack: lambda event, entry: None,
}

"""The game clock in Chromium, with the phone's time under the test's control."""

from tests.web.phone import at_a_table


class Clock:
    def __init__(self, phone, minutes=None):
        self.phone, self.seconds = phone, 2_000_000_000
        self.wait(0)
        phone.tap("#to-clock")
        if minutes:
            phone.page.fill("#clock-settings input", str(minutes))
        phone.tap("#clock-settings .main")

    def wait(self, seconds):
        self.seconds += seconds
        self.phone.page.clock.set_fixed_time(self.seconds)

    def tap(self, name, then):
        self.phone.tap(name if name.startswith("#") else f'#clock [value="{name}"]')
        self.wait(then)

    def shows(self, *times):
        self.phone.expect("#clock .faces b").to_have_text(list(times))


def test_the_clock_runs_offline_and_through_a_reload_and_its_overtime_is_entered(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "naspa")
    phone.lay(807, "CAT")
    phone.confirm(10)
    phone.has_turns(1)
    phone.set_offline()
    phone.shows("No connection")
    clock = Clock(phone)
    clock.shows("25:00", "25:00")
    clock.tap("Anna", then=70)
    phone.tap('#clock [value="Anna"]')
    # This is the second half of a double tap.
    clock.tap("Anna", then=5)
    clock.tap("#clock-hold", then=12)
    phone.shows("0:12", "#clock-hold")
    clock.tap("#clock-pause", then=600)
    clock.shows("23:50", "24:43")
    clock.tap("#clock-pause", then=25 * 60 + 44)
    phone.set_offline(False)
    phone.shows("Hold on CAT")
    phone.page.reload()
    clock.shows("23:50", "−1:01")
    phone.open("more")
    phone.open("end")
    clock.wait(300)
    phone.tap("#end .overtimes button:text('Ben 1:01')")
    phone.has_turns(2)
    phone.expect("#end .overtimes button").to_have_count(0)
    clock.wait(1)
    phone.submit("anyway", reason="late")
    phone.shows("Anna wins")
    assert club.totals() == [10, -20]


def test_the_clock_goes_round_a_table_of_three_without_a_record(club, serve, visit):
    club.open_event("Ann", "Bob", "Cy", rules="naspa")
    club("tournament", "set", "--table-size", 3)
    club("pair", "--table", "Ann,Bob,Cy")
    phone = visit(serve().links["tables"]["1"])
    clock = Clock(phone, minutes=1)
    clock.tap("Ann", then=10)
    for name, seconds in (("Ann", 20), ("Bob", 90), ("Cy", 5)):
        clock.tap(name, then=seconds)
    clock.shows("0:45", "0:40", "−0:30")
    phone.shows("0:30 of overtime for Cy. Take off 10", "#result")
    assert not phone.is_too_wide
    phone.tap("#to-clock")
    phone.tap('#clock-settings [value="reset"]')
    clock.shows("1:00", "1:00", "1:00")


def test_a_hold_without_a_recorded_play_is_only_timed(club, serve, visit):
    _server, phone = at_a_table(club, serve, visit, "naspa")
    clock = Clock(phone)
    phone.set_offline()
    clock.tap("Anna", then=1)
    clock.tap("#clock-hold", then=3)
    phone.shows("0:03", "#clock-hold")
    phone.expect("#outbox").to_be_hidden()

"""What `prizes --json` prints. These keys are fixed, and schemas/prizes.json is generated from them."""

from msgspec import Struct, field

from scorekeeper.tournament.payout import Payout


class PrizeView(Struct, frozen=True, omit_defaults=True):
    """One winner of a prize. `prize` is its kind, in every language the same, and `title` is its name as it is shown.

    The kinds are place, team, class, high-game, high-play, full-racks, upset and by-hand.
    `division` is null for a prize of the whole tournament. A prize by hand has no `figure`.
    `amount` is this winner's share of the money, with at most two decimal places. `item` is a thing such as a book.
    """

    division: str | None
    prize: str
    name: str
    figure: float | None
    detail: str
    place: int | None
    title: str = ""
    prize_class: str | None = field(default=None, name="class")
    amount: float | None = None
    currency: str | None = None
    item: str | None = None


def prize_views(payout: Payout) -> list[PrizeView]:
    """Return a view of each winner. Only a prize that the director listed or gave has a title."""
    views = []
    for division, prize in payout.won:
        is_the_directors = prize.cents is not None or prize.item or prize.key == "by-hand"
        views.append(
            PrizeView(
                division,
                prize.key,
                prize.name,
                prize.figure,
                prize.detail,
                prize.place,
                title=prize.title if is_the_directors else "",
                prize_class=prize.prize_class,
                amount=None if prize.cents is None else _as_number(prize.cents),
                currency=None if prize.cents is None else payout.currency or None,
                item=prize.item or None,
            )
        )
    return views


def _as_number(cents: int) -> float:
    return cents / 100 if cents % 100 else cents // 100

"""The prizes as people read them: amounts, the table of winners, and the sentences on what has no winner."""

from collections.abc import Iterator
from decimal import Decimal

from scorekeeper.language import N_, _, current_language, ngettext
from scorekeeper.reports.columns import columns_of
from scorekeeper.reports.result_reports import Cells, Report, without_empty_columns
from scorekeeper.reports.round_records import figure
from scorekeeper.tournament.entries import ListedPrize, PrizeList
from scorekeeper.tournament.payout import Payout, Reason, Unawarded
from scorekeeper.tournament.prizes import Prize, title_of

_SEPARATORS = {"de": str.maketrans(",.", ".,"), "ru": str.maketrans(",.", "\N{NO-BREAK SPACE},")}
_REASONS: dict[Reason, str] = {
    "no-winner": N_("nobody qualifies"),
    "not-decided": N_("the match is not decided"),
    "not-given": N_("it is given by hand, and has no winner yet"),
    "no-division": N_("the division has no players"),
    "teams-across-divisions": N_("the teams are ranked across the divisions"),
}


def amount_text(amount: Decimal) -> str:
    """Return an amount with two decimal places and the separators of the language."""
    return f"{amount:,.2f}".translate(_SEPARATORS.get(current_language(), {}))


def money(cents: int | None, currency: str) -> str:
    """Return an amount as the language writes it, with its currency. None gives no text."""
    if cents is None:
        return ""
    number = amount_text(Decimal(cents).scaleb(-2))
    if current_language() == "en" and currency and not currency[-1].isalpha() and currency[-1] != ".":
        return f"{currency}{number}"
    return f"{number}\N{NO-BREAK SPACE}{currency}" if currency else number


def detail_text(prize: Prize) -> str:
    """Return the details of a prize. They say so if it has passed down, since its place is then not the winner's."""
    return _("passed down") if prize.passed_down else prize.detail


def item_text(prize: Prize) -> str:
    """Return the thing that a winner gets. It says so if others have the same claim to it."""
    return _("{item} (shared)", item=prize.item) if prize.item and prize.winners > 1 else prize.item


def feat_in_words(prize: Prize) -> str:
    """Return a feat's figure, with its word or its opponents. A prize by hand has neither, and gives no text."""
    if prize.figure is None:
        return ""
    feat, detail = figure(prize.figure), prize.detail
    if prize.key == "upset":
        feat = _("Rating gap: {gap}", gap=feat)
    if prize.opponents:
        # Opponents are called so, since they are not fellow winners.
        detail = ngettext("opponent: {names}", "opponents: {names}", len(prize.opponents), names=detail)
    return f"{feat} ({detail})" if detail else feat


def prizes_report(payout: Payout, *, with_total: bool = True) -> Report:
    """Return a row for each winner, for each prize without one, and for the total. Amounts are exact numbers."""

    def amount(cents: int | None) -> Decimal | None:
        return None if cents is None else Decimal(cents).scaleb(-2)

    rows: list[Cells] = []
    for division, prize in payout.won:
        row: Cells = [division, prize.title, prize.name, prize.figure, detail_text(prize) or None]
        rows.append([*row, amount(prize.cents), item_text(prize) or None])
    for each in payout.unawarded:
        listed = each.prize
        row = [each.division, title_of(listed), None, None, _("not awarded")]
        rows.append([*row, amount(listed.cents), listed.item or None])
    if with_total and (total := payout.cents_paid + payout.cents_unawarded):
        rows.append([None, _("Total"), None, None, None, amount(total), None])
    columns = columns_of("division", "prize", "name", "figure", "details", "amount", "item")
    if payout.currency:
        columns["amount"] += f" ({payout.currency})"
    return without_empty_columns(_("Prizes"), columns, rows)


def sums_in_words(payout: Payout) -> str:
    """Return the sentence that compares the sum paid with the sum listed."""
    paid, rest = payout.cents_paid, payout.cents_unawarded
    sums = {"paid": paid, "rest": rest, "listed": paid + rest}
    message = _("Listed: {listed}. Paid: {paid}. Not awarded: {rest}.") if rest else _("Listed and paid: {paid}.")
    # A currency such as "руб." brings its own full stop.
    return message.format(**{key: money(cents, payout.currency.rstrip(".")) for key, cents in sums.items()})


def remarks_on(payout: Payout, *, names_divisions: bool) -> Iterator[str]:
    """Yield a sentence for each prize without a winner, and for each item that has several."""
    for each in payout.unawarded:
        yield _unawarded_in_words(each, payout.currency, names_divisions=names_divisions)
    sharing: dict[tuple[str | None, str, str], list[str]] = {}
    for division, prize in payout.won:
        if prize.item and prize.winners > 1:
            sharing.setdefault((division, prize.title, prize.item), []).append(prize.name)
    for (_division, _title, item), names in sharing.items():
        yield _("{names} share: {item}. Draw lots for what cannot be divided.", names="; ".join(names), item=item)


def _unawarded_in_words(each: Unawarded, currency: str, *, names_divisions: bool) -> str:
    division = each.division if names_divisions or each.reason == "no-division" else None
    what = ", ".join(filter(None, [_in_division(title_of(each.prize), division), _worth(each.prize, currency)]))
    return _("Not awarded: {prize} ({reason}).", prize=what, reason=_(_REASONS[each.reason]))


def list_in_words(prize_list: PrizeList) -> Iterator[str]:
    """Yield a line for each prize of a list, so that the director can check how it was read."""
    for prize in prize_list.prizes:
        title = _in_division(title_of(prize), prize.division)
        if remark := _("given by hand") if prize.kind == "by-hand" else _limits_in_words(prize):
            title = f"{title} ({remark})"
        yield ": ".join(filter(None, [title, _worth(prize, prize_list.currency)]))


def _limits_in_words(prize: ListedPrize) -> str:
    if prize.rating_below is None:
        return _("rated {lowest} or more", lowest=prize.rating_from) if prize.rating_from else ""
    if prize.rating_from:
        return _("rated {lowest} to {highest}", lowest=prize.rating_from, highest=prize.rating_below - 1)
    return _("rated up to {highest}, or unrated", highest=prize.rating_below - 1)


def _in_division(title: str, division: str | None) -> str:
    return f"{_('Division')} {division}, {title}" if division else title


def _worth(prize: ListedPrize, currency: str) -> str:
    return " + ".join(filter(None, [money(prize.cents, currency), prize.item]))

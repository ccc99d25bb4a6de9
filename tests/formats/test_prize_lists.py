"""A prize list is read as people save it, or refused with its row."""

from pathlib import Path
from random import Random

import openpyxl
import pytest

from scorekeeper.errors import ScorekeeperError, Unreadable
from scorekeeper.formats.spreadsheets.amounts import AmountColumn, written_amount
from scorekeeper.formats.spreadsheets.prize_lists import as_prize_list, read_prize_rows
from scorekeeper.formats.spreadsheets.reading import read_spreadsheet
from scorekeeper.rules.loading import preset
from scorekeeper.store.logs import storable
from scorekeeper.tournament.entries import ListedPrize, PrizeList


def read_file(path):
    return as_prize_list(read_prize_rows(read_spreadsheet(Path(path), preset("naspa"), ["prize list"]).tables))


def read(text):
    Path("prizes.csv").write_text(text, encoding="utf-8")
    return read_file("prizes.csv")


@pytest.mark.parametrize(
    ("text", "cents", "currency"),
    [
        ("100", 10_000, ""),
        ("1.250E+01", 1250, ""),
        ("25,5", 2550, ""),
        ("$1,250.50", 125_050, "$"),
        ("1.250,50 €", 125_050, "€"),
        ("1 500 руб.", 150_000, "руб."),
        ("1\u00a0500р", 150_000, "р"),
        ("CHF 1'000.–", 100_000, "CHF"),
        ("Fr. 20", 2000, "Fr."),
        ("50,- €", 5000, "€"),
        ("A$ 7", 700, "A$"),
        ("NGN 1,000,000", 100_000_000, "NGN"),
        ("₹1,00,000", 10_000_000, "₹"),
        ("99.89999999999999", 9990, ""),
    ],
)
def test_an_amount_is_read_to_the_cent(text, cents, currency):
    amount = written_amount(text)
    assert (AmountColumn([amount.number]).cents(amount.number), amount.currency) == (cents, currency)


@pytest.mark.parametrize(("number", "other"), [("1.250", "25,50"), ("1,250", "7.5"), ("1,250", "1,000,000")])
def test_another_amount_settles_the_decimal_mark(number, other):
    assert AmountColumn([number, other]).cents(number) == 125_000


@pytest.mark.parametrize("others", [[], ["500"], ["2.500"], ["1,50", "1.50"]])
def test_an_unsettled_decimal_mark_is_refused(others):
    with pytest.raises(Unreadable, match="two numbers"):
        AmountColumn(["1.250", *others]).cents("1.250")


@pytest.mark.parametrize("item", ["Book", "2 books", "$20 voucher", "20 € Gutschein", "Сертификат на 500 руб."])
def test_an_item_may_have_a_number_and_is_no_money(item):
    assert read(f"Place;Amount\n1;{item}\n").prizes == (ListedPrize("place", 1, None, item),)


def test_every_kind_of_prize():
    found = read(
        "Autumn Open\n\nDivision;Place;Class;Team;Prize;Amount (€)\n"
        "A;1st;;;Cup;100\nA;2-3;;;;20\nA;1;U1500;;;15\nA;;Junior;;;Book\n;1;;x;;30\n;;;;High word;10\n;;;;Fair play;5\n"
        "Total;;;;;200\n"
    )
    assert found == PrizeList(
        (
            ListedPrize("place", 1, 10_000, "Cup", division="A"),
            ListedPrize("place", 2, 2000, division="A"),
            ListedPrize("place", 3, 2000, division="A"),
            ListedPrize("class", 1, 1500, division="A", prize_class="U1500", rating_below=1500),
            ListedPrize("class", 1, None, "Book", division="A", prize_class="Junior"),
            ListedPrize("team", 1, 3000),
            ListedPrize("high-play", None, 1000),
            ListedPrize("by-hand", None, 500, title="Fair play"),
        ),
        "€",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Место;Сумма, руб.\n1 место;100\n2-е;60\nИтого;160\n",
        "Platz;Preisgeld\n1.;100,00\n2. Platz;60,00\n",
        "Place,Prize\n1.0,$100\nSecond,$60\n",
        "Prize,Amount\nFirst place,100\n2nd prize,60\n",
    ],
)
def test_the_same_list_in_other_words(text):
    assert read(text).prizes == (ListedPrize("place", 1, 10_000), ListedPrize("place", 2, 6000))


@pytest.mark.parametrize(
    ("name", "lowest", "below"),
    [
        ("U1500", None, 1500),
        ("до 1500", None, 1501),
        ("B (1200-1499)", 1200, 1500),
        ("1600+", 1600, None),
        ("U18", None, None),
    ],
)
def test_a_class_may_name_its_ratings(name, lowest, below):
    [prize] = read(f"Class;Amount\n{name};10\n").prizes
    assert (prize.rating_from, prize.rating_below) == (lowest, below)


def test_a_limit_holds_for_all_prizes_of_its_class_in_its_division():
    prizes = read("Division,Class,Under,Place,Amount\nA,B,1700,1,9\nA,B,,2,8\nB,B,1200,1,7\n").prizes
    assert [prize.rating_below for prize in prizes] == [1700, 1700, 1200]


@pytest.mark.parametrize(
    "text",
    ["Division,Place,Amount\nA,1,9\n,2,8\nB,1,7\n,2,6\n", "Division A\nPlace,Amount\n1,9\n2,8\nDivision B\n1,7\n2,6\n"],
)
def test_a_division_may_be_written_once(text):
    assert [prize.division for prize in read(text).prizes] == ["A", "A", "B", "B"]


@pytest.mark.parametrize(
    ("rows", "line", "said"),
    [
        ("1,,,100\n2,,,1O0", 3, "not an amount"),
        ("1,,,n/a", 2, "not an amount"),
        ("1,,,about 50", 2, "not an amount"),
        ("1,,,$5 each", 2, "not an amount"),
        ("1,,,-5", 2, "not an amount"),
        ("1,,,50%", 2, "not an amount"),
        ("1,,,1.250", 2, "two numbers"),
        ("1,,,12.345\n2,,,2.5", 2, "two decimal places"),
        ("1,,,25,50", 2, "more cells"),
        ("1,,,$5\n2,,,4 €", 3, "two currencies"),
        ("1,,,5\n1,,,4", 3, "line 2 already"),
        ("1,,,5\n1,A,,4", 3, "line 2 already"),
        ("1,,,5\n3,,,4", 3, "place 2"),
        ("0,,,5", 2, "not a place"),
        ("2026-06-04,,,5", 2, "not a place"),
        ("1,,,", 2, "no amount"),
        (",,,5", 2, "needs a place"),
        ("2,,High game,5", 2, "only one prize"),
        ("1,A,,5\n1,B,,5\n2,,,3", 4, "division in this row"),
    ],
)
def test_a_faulty_row_is_named(rows, line, said):
    with pytest.raises(ScorekeeperError, match=said) as raised:
        read(f"Place,Division,Prize,Amount\n{rows}\n")
    assert [fault.line for fault in raised.value.faults] == [line]


def test_the_list_is_found_beside_a_roster_in_a_workbook():
    book = openpyxl.Workbook()
    for row in (["Name"], ["Ann"]):
        book.active.append(row)
    sheet = book.create_sheet("Money")
    for row in (["Place", "Amount"], [1, 1250], [2, 0.1 + 0.2]):
        sheet.append(row)
    book.save("event.xlsx")
    assert [prize.cents for prize in read_file("event.xlsx").prizes] == [125_000, 30]


def test_any_table_is_refused_or_gives_a_list_that_can_be_stored():
    chance, accepted = Random(0), 0
    headings = ["Division", "Class", "Team", "Prize", "Item", "Under", "From", "Up to", "Currency"]
    odd = ["1-3", "3-1", "0", "x", "U1500", "U000", "High game", "Book", "1.000", "5 €", "+", "-", "²", "٣", "9" * 40]
    odd += ["=A1", '"', "€", "1e9", "9999", "99999", "-7", " and ", "Teams", "Class B", "\x1b[2J", "a" * 200, "1 + 1"]
    for _table in range(1500):
        header = ["Place", "Amount", *chance.sample(headings, 3)]
        rows = [
            [chance.choice(odd) if chance.random() < 0.2 else cell for cell in (str(place), "10", "", "", "")]
            for place in range(1, chance.randint(2, 4))
        ]
        try:
            found = read("\n".join(map(";".join, [header, *rows])))
        except ScorekeeperError:
            continue
        accepted += 1
        assert storable(found, PrizeList) == found
    assert accepted > 200

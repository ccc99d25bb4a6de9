import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.reports.surnames import by_surname


@pytest.mark.parametrize(
    ("name", "listed"),
    [
        ("Doe, Jane", "Doe, Jane"),
        ("Jane Doe", "Doe, Jane"),
        ("Mary Jane Doe-Smith", "Doe-Smith, Mary Jane"),
        ("Anna", "Anna"),
        ("Anna K.", "Anna, K."),
        ("Player 12", "Player 12"),
        ("John Smith, Jr.", "Smith, John Jr."),
        ("Jane Doe (Leeds)", "Doe, Jane (Leeds)"),
        ("Dr. Ute Ott", "Ott, Ute Dr."),
        ("DUPONT Marie", "DUPONT, Marie"),
        ("JP Morgan", "Morgan, JP"),
        ("Eva von der Heide", "Heide, Eva von der"),
        ("von der Heide, Eva", "Heide, Eva von der"),
        ("von Arnim", "Arnim, von"),
        ("Dick Van Dyke", "Van Dyke, Dick"),
        ("Иван Иванов", "Иванов Иван"),
        ("Иванов Иван", "Иванов Иван"),
        ("Иван Петрович Сидоров", "Сидоров Иван Петрович"),
        ("Шульц Иван Петрович", "Шульц Иван Петрович"),
        ("Иван Петрович Рабинович", "Рабинович Иван Петрович"),
        ("Марина Ильина", "Ильина Марина"),
        ("Константин Ким", "Ким Константин"),
        ("Айгуль Сафина", "Сафина Айгуль"),
        ("И. И. Шульц", "Шульц И. И."),
        ("Шульц И.И.", "Шульц И.И."),
    ],
)
def test_the_surname_comes_first(name, listed):
    assert [each.surname_first for each in by_surname([name])] == [listed]


@pytest.mark.parametrize(
    "names",
    [
        ["Zoe Adams", "Doe, Jane", "John Doe", "Eva von Goethe", "Al O'Neil", "Bo Özdemir", "Al Paul"],
        ["Jan Lato", "Ewa Łoś", "Bo Lund", "Max Mahler", "Ute Müller", "Eva Munk", "Al Weiß", "Bo Weiss", "Cy Weit"],
        ["Яков Елисеев", "Ёлкин Пётр", "Анна Ершова", "Исаев Юрий", "Олег Йоффе", "Ким Анна"],
        ["Player 2", "Player 10"],
    ],
)
def test_the_order_is_that_of_a_dictionary(names):
    assert [each.name for each in by_surname(reversed(names))] == names


def test_a_russian_name_that_tells_nothing_follows_the_others():
    assert by_surname(["Айдар Цой", "Иван Яшин"])[0].surname_first == "Цой Айдар"
    assert by_surname(["Цой Айдар", "Яшин Иван"])[0].surname_first == "Цой Айдар"


PIECES = ["von", "Van", "Dr.", "Jr.", "Doe", "Иван", "Ильич", "ов", "И.", "2", ",", "(", ")", " ", " ", "ß", "²"]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip), unique=True))
def test_nobody_and_no_letter_is_lost_and_the_order_given_does_not_matter(names):
    listed = by_surname(names)
    assert sorted(each.name for each in listed) == sorted(names) and listed == by_surname(names[::-1])
    for each in listed:
        assert sorted(filter(str.isalnum, each.surname_first)) == sorted(filter(str.isalnum, each.name))

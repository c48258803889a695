import pytest

from parsers.vocabulary.separators import holds_two_names, two_names


@pytest.mark.parametrize(
    ("text", "strict", "loose"),
    [
        ("Can - Spoon", True, True),
        ("Can\tSpoon", True, True),
        ("Can–Spoon", True, True),
        ("Spoon by Can", True, True),
        ('Can, "Spoon"', True, True),
        ("Can: Spoon", False, True),
        ("Can  Spoon", False, True),
        ("Stand by me", False, True),
        ("Jay-Z", False, False),
        ("AC/DC", False, False),
        ("Earth, Wind & Fire", False, False),
        ("Floorshow [Counterbalance - CBX 001]", False, False),
        ("Spoon - ", False, False),
        ("SPOON      ", False, False),
    ],
)
def test_two_names_in_the_strict_and_the_loose_form(text, strict, loose):
    assert (holds_two_names(text, strict=True), holds_two_names(text)) == (strict, loose)


def test_the_names_keep_their_brackets():
    assert two_names("Spoon (Live - 1972) / Can") == ("Spoon (Live - 1972)", "Can")

import pytest

from surefoot.core.keys import parse_chord


@pytest.mark.parametrize(
    ("text", "chord"),
    [
        ("Control+s", "Control+s"),
        ("ctrl+S", "Control+s"),
        ("ctrl + shift + p", "Control+Shift+P"),
        ("cmd+Page_Down", "Meta+PageDown"),
        ("Return", "Enter"),
        ("esc", "Escape"),
        ("A", "A"),
        ("+", "+"),
        ("Control++", "Control++"),
        ("Shift", "Shift"),
        ("KP_Add", "+"),
        ("KP_7", "7"),
        ("ctrl+bracketleft", "Control+["),
        ("semicolon", ";"),
        ("asciitilde", "~"),
    ],
)
def test_the_usual_spellings_give_one_chord(text, chord):
    assert str(parse_chord(text)) == chord


@pytest.mark.parametrize("text", ["", "Control+", "a+b", "Hello", "F13"])
def test_what_is_no_chord_is_refused(text):
    with pytest.raises(ValueError, match="unknown"):
        parse_chord(text)


def test_a_misspelt_key_gets_the_nearest_one():
    with pytest.raises(ValueError, match='Did you mean "Enter"'):
        parse_chord("Entr")

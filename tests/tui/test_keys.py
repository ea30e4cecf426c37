"""Keys that must do no harm."""

from pathlib import Path

import pytest

from tests.support.headless import Headless


@pytest.mark.parametrize("modifier", ["left_shift", "right_alt", "caps_lock", "shift+caps_lock", "f5"])
def test_a_key_that_types_nothing_keeps_the_text_selected(modifier):
    Headless("and").press(f"s {modifier}").type("Hw.json")
    assert [path.name for path in Path().glob("*.json")] == ["Hw.json"]
    assert (
        Headless("and").go_to_setting("epochs").press(f"enter {modifier}").type("50").experiment.settings.epochs == 50
    )


def test_a_lone_modifier_does_not_stop_a_jump():
    assert Headless("xor", epochs=10**8).send("G", "left_alt").session.playback.jump


def and_gate_page(number):
    return Headless(size=(80, 24)).press("w pageup down enter" + " >" * (number - 1))


@pytest.mark.parametrize("focus", ["", "tab"])
@pytest.mark.parametrize("answer", [".01 .01", "0.01 0.01", "(+0.01, 0.01)"])
def test_an_answer_may_start_with_a_page_key(answer, focus):
    app = and_gate_page(3).press("right " + focus).type(answer)
    assert "3/10" in app.pane("lesson") and "b = 0.01" in app.words("lesson")


def test_a_comma_does_not_turn_back_from_a_question():
    assert "3/10" in and_gate_page(3).type(",5").pane("lesson")


def test_typing_between_two_questions_of_a_quiz_answers_the_next():
    app = and_gate_page(4).type("0.02").type("1").type("0 0 0.01").type("0.01")
    assert app.step == 2 and "Right. Score 4/4" in app.words()


def test_a_word_can_be_typed_as_an_answer():
    page = 'data = "xor"\ntext = "XOR"\nask = "Is there a line?"\nanswer = "separable"\nthen = "Quite."\n'
    Path("mine.toml").write_text(f'title = "Mine"\n[[page]]\n{page}')
    app = Headless().press("w pagedown enter").type("mine.toml").type("no")
    assert app.step == 0 and "Quite." in app.words("lesson")


@pytest.mark.parametrize(
    ("keys", "hint"), [("N", "Caps Lock"), ("т", "keyboard layout"), ("y", "? for the keys"), ("x т", "layout")]
)
def test_a_letter_with_no_action_gets_a_hint(keys, hint):
    words = Headless("and", size=(80, 24)).press(keys).words()
    assert f"{keys[-1]} does nothing" in words and hint in words


def test_a_lone_modifier_leaves_the_message():
    assert "Speed: 8/s" in Headless("and").press("+ left_shift").words("message")


def test_a_long_entry_stays_in_view():
    app = Headless("and", size=(80, 24)).press("s").send(*"a" * 90, *"end").settle()
    assert "aaaend" in app.text

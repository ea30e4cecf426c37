"""Finding things: the palette, the glossary, files, and the keys of an input line."""

import re
from pathlib import Path

import pytest

import perceptron_tui
from perceptron_tui.teaching.glossary import entries, look_up
from tests.support.headless import Headless
from tests.support.tables import ROWS, is_the_plain_table, text_of, written


def test_the_palette_finds_a_setting_a_data_set_a_walkthrough_and_a_command():
    app = Headless("and").press(":").type("rate").type("0.25")
    assert app.experiment.run.rate == 0.25 and "Learning" in app.pane("settings")
    assert app.press(":").type("brstcnc").status.startswith(" breast-cancer")
    assert "Σ" in app.press(":").type("view").pane("plot")
    assert "1/7 How wrong" in app.press(":").type("gradient").pane("lesson")


def test_keys_typed_ahead_find_each_dialog_and_prompt_that_the_last_one_opened():
    keys = [
        ":",
        "pagedown",
        "escape",
        *":10",
        "enter",
        "2",
        "down",
        "enter",
        *"0.5",
        "enter",
        "x",
        "escape",
        "s",
        *"mine",
        "enter",
        "n",
    ]
    app = Headless("and").send(*keys).settle()
    assert (app.step, app.experiment.run.rate, Path("mine.json").exists()) == (11, 0.5, True)


def test_an_input_line_has_the_usual_keys():
    app = (
        Headless("and").press("s").send(*"two", "space", *"words", "ctrl+w", "backspace", "ctrl+a", "1", "ctrl+e", "2")
    )
    assert "Wrote 1two2.json" in app.press("enter").words()


def test_tab_completes_a_path_as_far_as_it_is_certain():
    Path("tables").mkdir()
    for name in ("marks-a.csv", "marks-b.csv"):
        written(text_of(ROWS, "a,b,k"), f"tables/{name}")
    app = Headless("and").press("s t tab m tab")
    assert "tables/marks-" in app.pane("message") and "marks-a.csv or marks-b.csv" in app.words("message")
    app.press("escape o t tab tab b tab enter o")
    assert is_the_plain_table(app.experiment.dataset) and "marks-b.csv" in app.status


def test_the_browser_goes_into_folders_and_out_and_survives_a_bad_file():
    Path("in [b]").mkdir()
    written("a,y\n1,0\n2,1,7\n3,1\n", "in [b]/bad.csv")
    written(text_of(ROWS, "a,b,k"), "good\x1b.csv")
    app = Headless("and").press("o").type("in")
    assert "bad.csv" in app.text and "line 3" in app.press("down enter").words()
    assert "good\\x1b.csv" in app.press("up enter").text and "\x1b" not in app.text
    assert is_the_plain_table(app.type("good").press("o").experiment.dataset)


def test_the_glossary_finds_a_symbol_by_its_name():
    assert "How large each update is" in Headless("and").press("/ e t a").words()
    assert "No entry" in Headless("and").press("? / q q q").words()
    assert [each.heading for each in look_up("gamma")[:2]] == ["gamma", "margin, γ, widest"]
    assert [look_up(word)[0].heading.split(",")[0] for word in ("γ", "R", "Epochs", "b")] == [
        "margin",
        "longest input",
        "epoch",
        "bias",
    ]


def test_every_symbol_that_can_reach_the_screen_is_explained():
    root = Path(perceptron_tui.__file__).parent
    paths = [path for folder in ("tui", "plotting", "learning/rules") for path in (root / folder).rglob("*.py")]
    paths += [root / "teaching/arithmetic.py", root / "teaching/reports.py"]
    texts = (re.sub(r'""".*?"""', "", path.read_text("utf-8"), flags=re.DOTALL) for path in paths)
    texts = [*texts, *(path.read_text("utf-8") for path in root.glob("teaching/walkthroughs/*.toml"))]
    used = {character for text in texts for character in text if not character.isascii()}
    is_furniture = re.compile("[\u2500-\u259f←↑↓↖↘↙…▸⏎]")
    headings = " ".join(entry.heading for entry in entries())
    assert {symbol for symbol in used if symbol not in headings and not is_furniture.match(symbol)} == set()


@pytest.mark.parametrize(
    "words",
    ["epoch updates wrong converged limit diverged hurrying", "train test slope intercept proof accuracy pocket tie"],
)
def test_the_words_of_the_top_line_and_the_plot_have_entries_of_their_own(words):
    assert all(word.rstrip("s") in look_up(word)[0].heading for word in words.split())


def test_a_click_in_the_browser_enters_a_folder_or_opens_a_file():
    Path("tables").mkdir()
    written(text_of(ROWS, "a,b,k"), "tables/own.csv")
    app = Headless("and").press("o").click_on("tables").click_on("own.csv")
    assert "Open with these choices" in app.text

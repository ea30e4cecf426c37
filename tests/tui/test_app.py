"""The app, driven by keys and clicks."""

import math
import os
import re
import shlex
import stat
from pathlib import Path

import pytest

from perceptron_tui.files.drafts import find_drafts
from perceptron_tui.files.saved import open_saved
from perceptron_tui.plotting.palette import Ink, Look, styles
from perceptron_tui.tui.commands.table import GROUPS
from tests.support.headless import Headless


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_the_opening_screen(size):
    app = Headless(size=size)
    assert "paused" in app.status and app.step == 0 and "Press space" in app.text and "walkthrough" in app.text
    assert (app.plot.inks == Ink.LINE).sum() > 20
    assert max(app.shown, key=lambda name: app.place(name).area) == "plot" and {"settings", "log", "step"} <= app.shown
    app.press("G")
    assert "converged" in app.status and 10 <= app.step / 4 <= 30 and app.experiment.state.updates >= 8


def test_the_keys_that_move_in_time():
    """On AND the updates are at steps 1, 4, 5, 6, 8 and so on, and the run takes 24 steps."""
    app = Headless("and")
    moves = "n 1, right 2, b 1, left 0, b 0, m 1, m 4, m 5, n 6, n 7, M 6, M 5, M 4, M 1, M 0, "
    moves += "e 4, e 8, n 9, E 8, E 4, G 24, n 24, home 0, end 24, g 0"
    for move in moves.split(", "):
        key, step = move.split()
        assert app.press(key).step == int(step), move


def test_playing_pausing_and_the_end():
    app = Headless("and").press("+ + + + + space")
    assert "playing" in app.status and "speed 250/s" in app.status
    assert "paused" in app.play(3).press("space").status
    app.press("space").play(99)
    assert "converged" in app.status and "Converged in epoch 6 after 11 updates" in app.words()
    assert app.press("space").step == 24 and "Press g" in app.text


def test_a_step_looks_the_same_however_it_is_reached():
    assert Headless("iris").press("n " * 7).text == Headless("iris").press("G g e :").type("7").text


@pytest.mark.parametrize("stop", ["space", "escape"])
def test_a_long_jump_shows_progress_and_goes_on_while_one_looks(stop):
    app = Headless("xor", epochs=10**9).send("G").settle(turns=3)
    assert "space stops" in app.text and app.step > 0
    for keys in (["v"], ["z", "z"], ["tab"], ["?"], ["escape"], ["/", "escape"]):
        before = app.experiment.position
        assert app.send(*keys).settle(turns=3).experiment.position > before and app.session.playback.jump, keys
    stopped_at = app.press(stop).step
    assert "paused" in app.status and app.settle().step == stopped_at


def test_updates_and_wrong_samples_are_labelled_apart():
    app = Headless(points="1,1,0 2,1,0 4,1,1 5,1,1", epochs=1, tie="negative").press("G")
    assert "updates 1 " in app.status and "wrong 2/4" in app.status
    assert "updates made" in app.pane("errors") and re.search(r"│1│", app.pane("errors"))


def test_the_log_stays_put_while_the_reader_scrolls():
    app = Headless("xor").press("+ + + + + + space").play(40).press("4 up up up")
    held = app.pane("log")
    assert app.play(60).pane("log") == held
    assert str(app.press("space escape").step) in app.pane("log")


def test_enter_or_a_click_on_a_log_row_goes_there():
    app = Headless("and").press("G 4 up up enter")
    assert app.step == 22
    assert app.click_on("  17 ", "log").step == 17


def test_a_click_does_not_take_the_keys_away():
    app = Headless("and").click(50, 10).press("space")
    assert "playing" in app.status


def test_the_mouse_works_on_lists_the_wheel_and_the_footer():
    app = Headless("and").click_on("data", "settings").click_on("xor", "dataset")
    assert app.status.startswith(" xor") and app.click_on("finish", "footer").step == 400
    assert app.mouse("up", 50, 10).settle().step == 399
    assert app.go_to_setting("bias").click_on("positive", "settings").experiment.settings.tie == "negative"


def test_a_change_keeps_the_place():
    app = Headless("and").press("e e").set("rate", "0.5")
    assert app.step == 8 and "line does not move" in app.words()
    app.press("G").go_to_setting("tie").press("right")
    assert "converged" in app.status and app.experiment.settings.tie == "negative"


def test_other_data_starts_at_zero_and_keeps_all_but_typed_weights():
    app = Headless("and", rate=0.5, init="1,2,3", lift="none", scale="standard").press("e 1 down enter")
    settings = app.experiment.settings
    assert (app.step, settings.rate, settings.init) == (0, 0.5, "zeros") and re.match(" or .*scaled", app.status)


def test_a_bad_value_is_rejected_in_place():
    app = Headless("and").set("rate", "-1")
    assert "above 0" in app.words("message") and "rate = -1" in app.pane("message") and app.experiment.run.rate == 0.1
    assert app.type("1/4").experiment.run.rate == 0.25
    assert "3 numbers" in app.set("init", "1,2").words("message")
    assert app.press("escape q").has_left


def test_settings_that_do_not_apply_are_hidden():
    def shown(*arguments, **options):
        return set(re.findall(r"┃ ([a-z-]+) ", Headless(*arguments, **options).press("2 z").pane("settings")))

    assert {"formula", "inputs"} <= shown("and") and not {"seed", "samples"} & shown("and")
    assert {"seed", "margin"} <= shown("line", rule="delta") and "formula" not in shown("line", rule="delta")


def test_a_presets_rate_does_not_follow_a_change_of_rule():
    app = Headless("and").go_to_setting("preset").press("right right")
    assert app.experiment.run.rate == 0.01
    assert app.go_to_setting("rule").press("right").experiment.run.rate == pytest.approx(0.1 / 3)
    assert app.press("left").experiment.run.rate == 0.01


def test_a_new_seed_draws_new_data():
    app = Headless("line")
    before = app.experiment.dataset.X.tolist()
    assert app.press("r").experiment.dataset.X.tolist() != before
    assert "nothing in this run is random" in Headless("and").press("r").words()


def test_help_and_palette_come_from_the_key_table():
    app = Headless("and").press("?")
    seen = app.text + "".join(app.press("down " * 13).text for _ in range(3)) + app.press("end").text
    assert all(each.help in seen for group in GROUPS.values() for each in group if each.applies(app.session))
    assert app.press("escape :").type("finish").step == 24
    keys = [key for group in GROUPS.values() for each in group if each.applies(app.session) for key in each.keys]
    assert len(keys) == len(set(keys))


def test_every_pane_is_one_key_away_in_a_small_window():
    app = Headless("iris", size=(80, 24))
    for key, title in zip("12456", ("Dataset", "Settings", "Log", "Errors", "Results"), strict=True):
        assert f"{key} {title}" in app.press(key).text and "3 Plot" in app.text
    assert "3 Plot" not in app.press("z").text


def test_the_remedy_is_one_key():
    app = Headless("xor").press("G")
    assert "cycles for ever" in app.words() and app.pane("plot").count(")") >= 4
    assert "converged" in app.press("f").status and "product lift" in app.status


def test_the_margin_and_the_gauge():
    app = Headless("and").press("G W 6")
    assert (
        "widest" in app.pane("plot") and "= 51 updates" in app.words("results") and "11 so far" in app.words("results")
    )
    assert "so far" not in app.set("init", "uniform").press("6").words("results")


def test_a_pinned_run_stays_for_comparison():
    app = Headless("blobs").press("G c").go_to_setting("order").press("right")
    assert "pinned" in app.pane("plot") and "pinned" in app.press("5").pane("errors")
    assert "order given → reversed" in app.words("message")
    assert "order given reversed" in app.press("6").words("results")
    assert "pinned" not in app.press("C").pane("plot")


def test_a_sweep_from_the_palette_reopens_a_run_and_can_be_cancelled():
    app = Headless("line").press(":").type("sweep").type("20 samples=10,30")
    updates, seed = map(int, re.search(r"samples 10, most: (\d+) updates +seed (\d+)", app.text).groups())
    app.press("down down enter G")
    assert (app.experiment.settings.seed, app.experiment.state.updates, app.experiment.run.rows) == (
        seed,
        updates,
        10,
    )
    app.press("S")
    app.send(*"999999", "enter", "escape")
    assert "Cancelled" in app.settle().text and app.session.playback.chore is None


def rows(app):
    data = app.experiment.dataset
    return [(*x, int(target > 0)) for x, target in zip(data.X.tolist(), data.train.targets, strict=True)]


def test_editing_by_keyboard():
    app = Headless(preset="threshold")
    assert "No points yet" in app.text
    assert "other class" in app.press("right up P").text and rows(app) == [(0.5, 1, 1)]
    app.press("t").type("-2, 3, 0").press("enter left enter")
    assert rows(app) == [(0.5, 1, 1), (-2.5, 3, 0)]
    assert rows(app.press("F")) == [(0.5, 1, 1), (-2.5, 3, 1)]
    assert rows(app.press("d")) == [(0.5, 1, 1)]
    assert rows(app.press("D")) == []
    assert rows(app.press("u u u u")) == [(0.5, 1, 1), (-2, 3, 0)]
    assert rows(app.press("U")) == [(0.5, 1, 1), (-2.5, 3, 0)]


def test_editing_by_mouse_snaps_and_moves_the_line_at_once():
    app = Headless("canvas").click(30, 8).click(55, 16, button=3)
    assert [row[2] for row in rows(app)] == [1, 0] and all(2 * v % 1 == 0 for row in rows(app) for v in row)
    assert rows(app)[0][0] < 0 < rows(app)[0][1]
    app.press("G").click(60, 6, button=3)
    assert "converged" in app.status and "wrong 0/3" in app.status
    lines = app.text.splitlines()
    y = next(y for y in range(3, 20) if "●" in lines[y][:80])
    app.mouse("press", lines[y].index("●"), y).mouse("release", 20, 18)
    assert len(rows(app)) == 3 and rows(app)[0][1] < 0


def test_rows_of_many_features_can_be_flipped_and_deleted_without_touching_the_file():
    Path("own.csv").write_text(text := "a,b,c,y\n1,2,3,0\n4,5,6,1\n7,8,9,1\n")
    app = Headless("own.csv").press("a d F")
    assert rows(app) == [(4, 5, 6, 0), (7, 8, 9, 1)]
    app.press("escape x down down down down down enter").type("own.csv")
    assert "never changed" in app.words() and Path("own.csv").read_text() == text


def test_the_probe_uses_paper_arithmetic():
    app = Headless("and").press("G a t").type("0.7 1.6")
    assert "sum = 0.2·0.7 + 0.1·1.6 - 0.3 = 0, a tie" in app.words("step") and "predicted: ● 1" in app.words("step")


def test_starting_weights_can_be_turned_and_shifted():
    app = Headless("and", init="-0.5,1,0").press("i" + " left" * 9)
    bias, w1, w2 = app.experiment.settings.init
    assert (w1, w2) == (0, 1) and bias == pytest.approx(-0.5, abs=0.05)
    assert app.press("up up").experiment.settings.init[0] < bias


def test_edited_points_are_kept_privately_and_offered_again():
    first, second = Headless("and").press("a ] d"), Headless("and").press("a t").type("2,2,1")
    drafts = find_drafts()
    assert sorted(len(open_saved(draft.path).experiment.dataset.train) for draft in drafts) == [3, 5]
    assert {stat.S_IMODE(os.stat(path).st_mode) for path in (drafts[0].path, drafts[0].path.parent)} == {
        0o600,
        0o700,
    }
    kept = rows(second)
    second.press("D escape 1 down enter")
    later = Headless("iris").press("1 pagedown pagedown")
    assert "edited and" in later.pane("dataset")
    assert {tuple(rows(later.press(keys))) for keys in ("enter", "1 up enter")} == {
        tuple(kept),
        tuple(rows(first)),
    }


def test_points_that_cannot_be_kept_are_not_lost_silently(monkeypatch, tmp_path):
    (tmp_path / "blocked").write_text("")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "blocked"))
    app = Headless("canvas").press("P")
    assert "not being kept" in app.words()
    assert not app.press("q enter").has_left and app.press("q y").has_left


def test_saving_asks_before_overwriting_and_reopens_at_the_same_step():
    app = Headless("moons", rule="pocket", order="shuffle").press("e n n s enter")
    assert "Wrote moons.json" in app.text
    assert "Overwrite" in app.press("n s enter").text
    app.press("enter b")
    other = Headless("and").press("o").type("moons.json")
    assert other.step == 42 and other.press("6").pane("log") == app.press("6").pane("log")
    assert other.pane("results") == app.pane("results")
    app.press("g s enter y")
    assert open_saved("moons.json").position == 0


def test_a_bad_file_leaves_the_app_as_it_was():
    Path("bad.csv").write_text("a,y\n1,0\n2,1,7\n3,1\n")
    app = Headless("and").press("n o").type("bad.csv")
    assert "line 3" in app.words() and "Open a table" in app.text and app.step == 1


def test_the_export_dialog_writes_the_chosen_layout():
    Headless("and").press("x down down down down right up up up enter enter")
    assert len(Path("and-steps.md").read_text().splitlines()) == 4 + 11


@pytest.mark.parametrize("edits", ["", "a ] F escape"])
def test_the_copied_command_repeats_the_run(cli, edits):
    app = Headless("line", samples=6, init="-0.5,1,2", order="shuffle", seed=9).press(f"{edits} G x pagedown enter")
    assert app.app.clipboard[:60] in app.words()
    result = cli.json("train", *shlex.split(app.app.clipboard)[1:])
    assert (result["steps"], result["weights"]) == (app.step, app.experiment.line.weights.tolist())


def test_resizing_changes_nothing_in_the_run():
    app = Headless("overlap", epochs=20)
    app.session.playback.speed = 5000
    app.press("space")
    for size, shown in (
        ((80, 24), "4 Log"),
        ((40, 9), "step"),
        ((19, 5), "More room"),
        ((1, 1), ""),
        ((200, 60), "Results"),
    ):
        assert shown in app.resize(size).play(30).text
    app.session.playback.speed = math.inf
    assert app.play(9999).experiment.line.written == Headless("overlap", epochs=20).press("G").experiment.line.written


@pytest.mark.parametrize(
    "look", [Look(is_ascii=True), Look(colours=0), Look(colours=16), Look("light"), Look("light", 16, True)]
)
def test_classes_mistakes_sample_and_line_differ_without_colour(look):
    app = Headless(look=look).press("m")
    plot = app.plot

    def appearances(ink):
        return {(chr(code), styles(look)(ink, 0).reverse) for code in plot.codes[plot.inks == ink]}

    kinds = [
        appearances(ink)
        for ink in (Ink.POSITIVE, Ink.NEGATIVE, Ink.WRONG_POSITIVE, Ink.WRONG_NEGATIVE, Ink.LINE, Ink.STRONG)
    ]
    assert all(kinds) and sum(map(len, kinds)) == len(set().union(*kinds))
    assert app.text.isascii() == look.is_ascii

"""The real program on a real pseudo-terminal."""

import base64
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import termios
from pathlib import Path

import pytest

from perceptron_tui.files.drafts import find_drafts
from perceptron_tui.files.saved import open_saved
from tests.support.terminal import APP, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
CRASHING = """
from perceptron_tui.cli.main import main
from perceptron_tui.tui.state import actions
actions.can_go_on = lambda session: 1 / 0
main()
"""


def test_a_line_learns_on_iris_and_keys_typed_ahead_keep_their_order():
    with Terminal([*APP, "iris", "--speed", "1000"], size=(80, 24)) as terminal:
        terminal.expect("paused.*step 0")
        terminal.send(" ")
        terminal.expect("converged.*step 600")
        terminal.send("g:40\rnb" + "b")
        terminal.expect("paused.*step 39 ")
        terminal.send("\x1b[<0;30;10M\x1b[<0;30;10m ")  # a click on the plot, then space
        terminal.expect("converged")
        terminal.send("x" + "j" * 9 + "\r\rx" + "j" * 10 + "\r")
        copied = terminal.until(lambda: re.search(rb"\x1b\]52;c;(.*?)\x07", terminal.received))
        assert base64.b64decode(copied[1]) == b"perceptron-tui iris"
        terminal.until(Path("iris.svg").exists)
        picture = Path("iris.svg").read_text()
        assert "versicolor" in picture and not re.search("Export|confirm|Write", picture)


@pytest.mark.parametrize("ending", ["q", "\x03", "exception", signal.SIGTERM, signal.SIGHUP])
def test_the_terminal_is_left_as_it_was(ending):
    command = [sys.executable, "-c", CRASHING] if ending == "exception" else APP
    with Terminal([*command, "canvas"]) as terminal:
        terminal.expect("No points yet")
        terminal.send("P")
        terminal.expect("other class")
        if isinstance(ending, str):
            terminal.send("n" if ending == "exception" else ending)
        else:
            terminal.process.send_signal(ending)
        status = terminal.wait_for_exit()
        assert status == ({"exception": 1}.get(ending, 0) if isinstance(ending, str) else 128 + ending)
        assert termios.tcgetattr(terminal.slave) == terminal.modes_at_start
        for mode, state in ((b"1049", b"l"), (b"1000", b"l"), (b"1003", b"l"), (b"25", b"h")):
            assert re.findall(rb"\x1b\[\?" + mode + rb"([hl])", terminal.received)[-1] == state
        terminal.send("end\n")
        assert os.read(terminal.slave, 100) == b"end\n"
        assert len(find_drafts()) == 1


def test_the_app_ends_when_its_terminal_vanishes():
    with Terminal([*APP, "xor", "--play", "--speed", "unlimited", "--epochs", "1000000000"]) as terminal:
        terminal.expect("playing")
        terminal.hang_up()
        assert terminal.process.wait(30) is not None


def test_suspending_and_resuming():
    with Terminal(["bash", "--norc", "-i"], env={"PS1": "ready>"}) as terminal:
        terminal.send(shlex.join([*APP, "and"]) + "\n")
        terminal.expect("step 0")
        terminal.send("\x1a")
        terminal.until(lambda: b"Stopped" in terminal.received)
        terminal.screen.reset()
        terminal.send("fg\n")
        terminal.expect("step 0(.|\n)*3 Plot(.|\n)*q quit")
        terminal.send("n")
        terminal.expect("step 1")
        terminal.send("q")
        terminal.until(lambda: terminal.received.endswith(b"ready>"))


def test_a_quiet_step_is_cheap_and_a_pause_is_silent():
    with Terminal([*APP, "iris"], env={"COLORTERM": "truecolor"}) as terminal:
        terminal.expect("q quit")
        terminal.send(":560\r")
        terminal.expect("step 560")
        for step in (561, 562, 563):
            terminal.quiet()
            before = len(terminal.received)
            terminal.send("n")
            terminal.expect(f"step {step}")
            terminal.quiet()
            assert len(terminal.received) - before <= 4000
        assert not terminal.pump(0.5)


def test_a_terminal_that_never_answers_still_works():
    with Terminal([*APP, "and", "--play", "--speed", "60"], answers=False) as terminal:
        terminal.expect("converged")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0 and terminal.received.count(b"\x1b[6n") == 1


def test_a_stalled_link_builds_no_backlog_and_recovers():
    with Terminal([*APP, "overlap", "--play", "--speed", "60", "--epochs", "100000"]) as terminal:
        terminal.expect(r"step [1-9]\d")
        terminal.answers = False
        terminal.quiet(1)
        stalled_at = int(re.search(r"step (\d+)", terminal.text)[1])
        terminal.answers = True
        terminal.send(" ")
        terminal.expect("paused")
        terminal.until(lambda: int(re.search(r"step (\d+)", terminal.text)[1]) > stalled_at + 30)


@pytest.mark.parametrize(
    ("arguments", "env"),
    [(["--ascii"], {}), ([], {"LC_ALL": "C", "PYTHONUTF8": "0"}), ([], {"TERM": "linux"})],
)
def test_ascii_where_it_is_called_for(arguments, env):
    with Terminal([*APP, "blobs", *arguments], env=env) as terminal:
        terminal.expect("eta")
        terminal.send("m?")
        terminal.expect("Help")
        assert terminal.received.isascii() and b"\\u" not in terminal.received


def test_no_colour_and_the_remembered_theme():
    with Terminal(APP, env={"NO_COLOR": "1"}) as terminal:
        terminal.expect("step 0")
        terminal.send("Tq")
        terminal.wait_for_exit()
        assert not re.search(rb"\x1b\[[\d;]*[34]8;", terminal.received)
    with Terminal(APP) as terminal:
        terminal.expect("q quit")
        assert terminal.screen.buffer[34][0].bg == "ffffff"


def test_a_piped_table_with_keys_from_the_terminal():
    reading, writing = os.pipe()
    os.write(writing, "长度,b,y\n0,0,否\n1,1,是\n".encode())
    os.close(writing)
    with Terminal([*APP, "-"], stdin=reading) as terminal:
        terminal.expect("长度 →")
        terminal.send("G")
        terminal.expect("converged")
    os.close(reading)


def test_a_small_file_is_open_before_the_first_key_and_an_unclear_one_gets_the_picker():
    Path("t.csv").write_text("a,y\n1,0.5\n2,1.5\n3,2.5\n")
    with Terminal([*APP, "t.csv", "--positive", "2.5"]) as terminal:
        assert "t.csv" in terminal.expect(".*step 0")[0]
    with Terminal([*APP, "t.csv"]) as terminal:
        terminal.expect("Open with these choices")
        terminal.send("\r")
        terminal.expect("t.csv.*wrong 1/2")


def test_a_dumb_terminal_is_pointed_to_explain():
    with Terminal([*APP, "and"], env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() == 2 and b"--explain" in terminal.received


def test_a_long_training_shows_a_bar_and_ctrl_c_ends_it_quietly():
    with Terminal([*APP, "train", "xor", "--epochs", "1000000000"]) as terminal:
        terminal.expect(r"training .* \d+%")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 130 and b"Traceback" not in terminal.received


def test_a_piped_table_opens_without_a_dash():
    reading, writing = os.pipe()
    os.write(writing, b"p,q,kind\n0,0,cat\n1,1,dog\n")
    os.close(writing)
    with Terminal(APP, stdin=reading) as terminal:
        terminal.expect("standard input.*step 0")
    os.close(reading)


def test_a_lone_shift_is_not_a_key():
    with Terminal([*APP, "and"]) as terminal:
        terminal.expect("step 0")
        terminal.send("s\x1b[57441;2uHw.json\r")
        terminal.expect("Wrote Hw.json")


def test_an_empty_no_color_leaves_the_colours():
    with Terminal([*APP, "and"], env={"NO_COLOR": ""}) as terminal:
        terminal.expect("step 0")
        terminal.quiet()
        assert len(set(re.findall(rb"38;5;(\d+)", terminal.received)) - {b"%d" % grey for grey in range(231, 256)}) > 2


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_copying_reaches_the_terminal_through_tmux():
    tmux = ["tmux", "-f", os.devnull, "-S", "socket"]
    try:
        with Terminal([*tmux, "new-session", shlex.join([*APP, "and"])], env={"TMUX": ""}) as terminal:
            terminal.screen.report_device_status = lambda *_, **__: None  # pyte cannot take tmux's private queries
            terminal.expect("step 0")
            terminal.send("x" + "j" * 10 + "\r")
            copied = terminal.until(lambda: re.search(rb"\x1b\]52;c?;(.*?)\x07", terminal.received))
            assert base64.b64decode(copied[1]) == b"perceptron-tui and"
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)


def test_the_terminal_is_asked_for_true_colour_and_its_background():
    with Terminal([*APP, "and", "--init", "-1,1,1"], answers=False) as terminal:
        terminal.until(lambda: b"\x1b[6n" in terminal.received)
        assert b"\x1bP$qm" in terminal.received and b"\x1b]11;?" in terminal.received
        terminal.answers = True
        terminal.send("\x1bP1$r0;48:2::1:2:3m\x1b\\\x1b]11;rgb:ffff/ffff/ffff\x1b\\\x1b[1;2R")
        terminal.until(
            lambda: terminal.screen.buffer[34][0].bg == "ffffff" and b"48;2;207;228;250" in terminal.received
        )
        assert "step 0 " in terminal.line(0) and "nothing" not in terminal.text


def test_keys_sent_before_the_first_screen_reach_each_dialog_in_turn():
    Path("t.csv").write_text("a,y\n1,p\n2,q\n")
    with Terminal([*APP, "and"], size=(80, 24)) as terminal:
        terminal.until(lambda: b"\x1b[6n" in terminal.received)
        terminal.send(":rate\r0.5\r?j\r1\x1b[6~\x1b[5~3nsfirst\rot.\t\r")
        terminal.expect("Open with these choices")
    saved = open_saved("first.json")
    assert (saved.position, saved.experiment.run.rate) == (2, 0.5)


def test_moving_the_focus_does_not_repaint_the_screen():
    with Terminal(APP) as terminal:
        terminal.expect("q quit")
        terminal.quiet()
        whole = len(terminal.received)
        terminal.send("\t")
        terminal.expect("┏━ 4 Log")
        terminal.quiet()
        assert len(terminal.received) - whole < whole / 2


def test_a_window_that_shrinks_during_play_ends_up_whole():
    with (
        Terminal([*APP, "and", "--play", "--speed", "30"]) as terminal,
        Terminal([*APP, "and"], size=(80, 24)) as fresh,
    ):
        terminal.expect("step [1-9]")
        terminal.resize(80, 24)
        fresh.expect("step 0")
        fresh.send("+++G")
        for each in (terminal, fresh):
            each.expect("Converged in")
            each.send("g")
            each.expect("Press space")
            each.quiet()
        assert terminal.text == fresh.text

"""The app through a real `ssh -t`."""

import os
from pathlib import Path

import pytest

from perceptron_tui.files.saved import open_saved
from tests.support import ssh
from tests.support.terminal import APP, Terminal


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    status = Path(f"/proc/{pid}/status")
    return not status.exists() or "zombie" not in status.read_text()


@pytest.mark.skipif(not ssh.IS_AVAILABLE, reason="needs OpenSSH's sshd and ssh (Debian: openssh-server)")
def test_stepping_resizing_and_a_dropped_connection(tmp_path):
    remote = ["sh", "-c", f'echo $$ > "{tmp_path}/pid"; exec "$@"', "sh", *APP, "and"]
    with ssh.ssh_server(tmp_path) as server, Terminal(server.command(remote)) as terminal:
        terminal.expect("step 0(.|\n)*5 Errors")
        terminal.send("nnm")
        terminal.expect("step 4")
        terminal.resize(80, 24)
        terminal.until(lambda: "q quit" in terminal.line(23) and "5 Errors" not in terminal.text)
        terminal.send("at2,2,1\r")
        terminal.expect(r"wrong \d/5")
        terminal.process.kill()
        terminal.until(lambda: not is_running(int(Path("pid").read_text())))
    (draft,) = (tmp_path / "state").rglob("points-*.json")
    assert open_saved(draft).experiment.dataset.X.tolist()[-1] == [2, 2]

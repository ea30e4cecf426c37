"""An OpenSSH server of our own on 127.0.0.1, with throw-away keys."""

import getpass
import os
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

SSHD = shutil.which("sshd", path=os.environ.get("PATH", "") + ":/usr/sbin")
IS_AVAILABLE = bool(SSHD and shutil.which("ssh") and shutil.which("ssh-keygen"))


class Server:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port

    def command(self, remote, port=None):
        """The `ssh -t` command line that runs `remote` there, perhaps by way of another local port."""
        options = {
            "IdentityFile": self.folder / "user",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self.folder / "known_hosts",
            "HostKeyAlias": "test-server",
            "BatchMode": "yes",
            "LogLevel": "ERROR",
        }
        flags = [f"-o{name}={value}" for name, value in options.items()]
        line = shlex.join(["env", "LANG=C.UTF-8", f"XDG_STATE_HOME={self.folder / 'state'}", *map(str, remote)])
        destination = f"{getpass.getuser()}@127.0.0.1"
        return [
            "ssh",
            "-t",
            "-F",
            os.devnull,
            *flags,
            "-p",
            str(port or self.port),
            destination,
            f"exec {line}",
        ]


@contextmanager
def ssh_server(folder):
    folder = Path(folder)
    for name in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
    (folder / "known_hosts").write_text("test-server " + (folder / "host.pub").read_text())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": folder / "host",
        "AuthorizedKeysFile": folder / "user.pub",
        "PidFile": "none",
        "StrictModes": "no",
        "UsePAM": "yes" if os.geteuid() == 0 else "no",
        "PasswordAuthentication": "no",
        "KbdInteractiveAuthentication": "no",
    }
    (folder / "sshd_config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)  # run as root, Debian's sshd insists on it
    log = folder / "sshd.log"
    process = subprocess.Popen([SSHD, "-D", "-f", folder / "sshd_config", "-E", log])
    try:
        while not _accepts(port):
            assert process.poll() is None, log.read_text()
            time.sleep(0.02)
        yield Server(folder, port)
    finally:
        process.terminate()
        process.wait()


def _accepts(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return True
    return False

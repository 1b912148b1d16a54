import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from kgbuild.graph import Graph


def test_it_serves_on_loopback_until_it_is_interrupted(tmp_path):
    command = [Path(sys.executable).with_name("kgbuild"), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            assert httpx.get(f"{url}/api/papers", timeout=60, trust_env=False).json()["total"] == 0
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_an_address_beyond_loopback_needs_a_token(kgbuild, tmp_path, monkeypatch):
    monkeypatch.setenv("KGBUILD_TOKEN", "")
    monkeypatch.delattr(socket, "create_server")  # Should the check fail, nothing listens.
    for host in ("0.0.0.0", "::", "", "library.example"):
        result = kgbuild("serve", "--host", host, graph=Graph(tmp_path))
        assert result.exit_code == 1
        assert "needs a token" in result.stderr


def test_a_port_in_use_is_explained(kgbuild, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = kgbuild("serve", "--port", taken.getsockname()[1], graph=Graph(tmp_path))
    assert result.exit_code == 1
    assert "already in use" in result.stderr

"""Downloads from a hub that the test itself serves, on this computer."""

import hashlib
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from conftest import ROOT, run
from termqa.suggesting import extras

BASE = ROOT / "tests" / "released" / "model-base"
FILES = {path.name: path.read_bytes() for path in BASE.iterdir()}
WEIGHTS, COMMIT = "model.safetensors", "a" * 40

pytestmark = pytest.mark.skipif(not extras.is_installed("retranslate"), reason="no extra")


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        path, server = self.path.partition("?")[0], self.server
        if "tiny/marian" not in path:
            return self.answer(404, b"{}")
        if "/tree/" in path:
            return self.answer(200, json.dumps([entry(*file) for file in FILES.items()]).encode())
        if path.startswith("/api/"):
            siblings = [{"rfilename": name} for name in FILES]
            about = {"id": "tiny/marian", "sha": COMMIT, "siblings": siblings}
            return self.answer(200, json.dumps(about).encode())
        name = path.rpartition("/")[2]
        if name != WEIGHTS:
            return self.answer(200, FILES[name])
        start = int(self.headers["Range"][6:-1]) if server.has_ranges else 0
        server.starts.append(start)
        return self.answer(206 if server.has_ranges else 200, server.weights[start:], server.limit)

    do_HEAD = do_GET  # noqa: N815

    def answer(self, status, content, limit=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", hashlib.sha1(content).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        self.wfile.write(content[:limit] if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


def entry(name, content):
    digest = hashlib.sha256(content).hexdigest()
    large = {"lfs": {"oid": digest, "size": len(content), "pointerSize": 1}}
    small = {"type": "file", "path": name, "size": len(content), "oid": digest[:40]}
    return small | large if name == WEIGHTS else small


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        vars(server).update(weights=FILES[WEIGHTS], limit=None, has_ranges=True, starts=[])
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def retranslate(hub, write, tmp_path):
    job = write("job.csv", [["en", "fr"], ["Clean the pumps.", "Nettoyez les roues."]])
    bank = write("bank.csv", [["en", "fr"], ["pump", "pompe"]])
    settings = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_ETAG_TIMEOUT": "10",
        # Wine reports that it made a symbolic link, and makes none.
        "HF_HUB_DISABLE_SYMLINKS": str(int(os.name == "nt")),
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    return lambda name="tiny/marian", **more: run(
        "retranslate", job, "--terms", bank, "--model", name, **settings | more
    )


@pytest.mark.parametrize("has_ranges", [True, False])
def test_a_broken_download_goes_on_where_it_stopped(has_ranges, hub, retranslate, tmp_path):
    hub.limit, hub.has_ranges = 9000, has_ranges
    cache = {"TERMQA_CACHE": str(tmp_path / "cache")}
    done = retranslate(**cache)
    assert done.returncode == 2 and "goes on where it stopped" in done.stderr
    hub.limit = None
    done = retranslate(**cache)
    assert not done.returncode and ("Downloaded " in done.stderr) == has_ranges
    assert not retranslate(TERMQA_CACHE=str(tmp_path / "other")).returncode
    assert hub.starts == [0, 9000 * has_ranges]


def test_a_download_that_was_changed_is_not_kept(hub, retranslate, tmp_path):
    hub.weights = FILES[WEIGHTS][:-1] + b"?"
    done = retranslate(TERMQA_CACHE=str(tmp_path / "cache"))
    assert done.returncode == 2 and "damaged on its way" in done.stderr
    assert not [path for path in tmp_path.rglob(f"{WEIGHTS}*") if path.suffix != ".lock"]


def test_no_network_and_no_such_model_are_told_apart(retranslate):
    assert "no public model of this name" in retranslate("tiny/other").stderr
    assert "no connection to Hugging Face" in retranslate("tiny/other", HF_HUB_OFFLINE="1").stderr

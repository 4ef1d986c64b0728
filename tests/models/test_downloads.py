"""The downloader, against a server on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import corpus, error_of, ta

from textaccess.errors import MissingError
from textaccess.io.download import download

BODY = b"some corpus text\n" * 100
CHECKSUM = hashlib.sha256(BODY).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.requests.append(self.path)
        body = self.server.files.get(name)
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(BODY if name == "cut" else body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    do_HEAD = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {"whole": BODY, "cut": BODY[:500], "other": BODY.upper()}
        server.requests = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_good_download_is_kept(server, tmp_path):
    download(f"{server.url}/whole", tmp_path / "file", CHECKSUM)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BODY]


@pytest.mark.parametrize(
    ("name", "message"), [("cut", "cut off at 500 of 1700"), ("other", "wrong checksum"), ("absent", "404")]
)
def test_a_bad_download_leaves_nothing(server, tmp_path, name, message):
    with pytest.raises(MissingError, match=message):
        download(f"{server.url}/{name}", tmp_path / "file", CHECKSUM)
    assert list(tmp_path.iterdir()) == []


def test_pull_verify_and_repair(server, tmp_path):
    originals = {path.name: path.read_bytes() for path in corpus("hsplit").iterdir()}
    env = {"TA_DATA": None, "TA_CACHE": tmp_path, "TA_DATA_URL": server.url}

    def status():
        return next(row["status"] for row in ta("data", "list", "--json", env=env).records if row["name"] == "hsplit")

    assert "try `ta data pull hsplit` again" in error_of("data", "pull", "hsplit", status=4, env=env)
    assert status() == "absent"
    server.files = originals
    assert ta("data", "pull", "hsplit", env=env).lines == [str(tmp_path / "data/hsplit")]
    assert "/feralvam/easse/6a4352ec299ed03fda8ee45445ca43d9c7673e89/" in server.requests[-1]
    assert (status(), ta("data", "verify", env=env).lines) == ("present", ["hsplit: ok"])

    (tmp_path / "data/hsplit/hsplit.tok.2").write_text("damaged")
    assert "hsplit.tok.2 is missing or damaged" in error_of("data", "verify", status=4, env=env)
    server.requests.clear()
    ta("data", "pull", "hsplit", env=env)
    assert len(server.requests) == 1
    assert (tmp_path / "data/hsplit/hsplit.tok.2").read_bytes() == originals["hsplit.tok.2"]


def test_when_no_source_has_a_model(server, tmp_path):
    env = {"TA_CACHE": tmp_path, "HF_HOME": tmp_path, "HF_ENDPOINT": server.url, "PATH": ""}
    assert "Hugging Face did not serve" in error_of("simplify", "--model", "some/model", status=4, env=env)
    message = error_of("ner-mask", status=4, env=env)
    assert "no conda, mamba or micromamba" in message and "python -m spacy download en_core_web_sm" in message

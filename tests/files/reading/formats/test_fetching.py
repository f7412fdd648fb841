import threading

import pytest

from relentgui.errors import Refusal
from relentgui.files.reading import read_source
from relentgui.files.reading.formats import sources

TABLE = b"side,count\nheads,14\ntails,6\n"


def test_a_redirected_address_gives_the_file_and_its_name(serve):
    url, _ = serve({"/latest": (302, {"Location": "/coin%20toss.csv"}, b""), "/coin%20toss.csv": (200, {}, TABLE)})
    table = read_source(sources.fetch(f"{url}/latest"))
    assert (table.name, table.values.tolist()) == ("coin toss", [14, 6])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b""), "answered 404"),
        ((200, {"Content-Type": "text/html"}, b"<p>Sign in"), "is a web page"),
        ((200, {"Content-Length": "90"}, TABLE), "broke off after 28 of 90 bytes"),
        ((200, {"Content-Length": "101"}, b""), "is larger than"),
        ((200, {}, TABLE * 4), "is larger than"),
    ],
)
def test_a_bad_download_is_refused_with_its_cause(serve, monkeypatch, reply, cause):
    monkeypatch.setattr(sources, "MOST_BYTES", 100)
    with pytest.raises(Refusal, match=cause):
        sources.fetch(serve({"/a.csv": reply})[0] + "/a.csv")


def test_a_silent_server_times_out(serve, monkeypatch):
    monkeypatch.setattr(sources, "SILENCE_SECONDS", 0.05)
    over = threading.Event()
    url, _ = serve({"/a.csv": lambda: (over.wait(), (200, {}, b""))[1]})
    with pytest.raises(Refusal, match="timed out"):
        sources.fetch(f"{url}/a.csv")
    over.set()


def test_a_local_file_is_not_a_web_address(tmp_path):
    (tmp_path / "a.csv").write_bytes(TABLE)
    with pytest.raises(Refusal, match="not a web address"):
        sources.fetch((tmp_path / "a.csv").as_uri())

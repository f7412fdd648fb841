import gzip
import ssl
import threading
import traceback
import urllib.request

import pytest
import truststore

from relentgui.errors import Refusal
from relentgui.files.reading import read_source
from relentgui.files.reading.formats import downloads, sources
from relentgui.files.reading.formats.downloads import fetch

TABLE = b"side,count\nheads,14\ntails,6\n"


def test_a_redirected_address_gives_the_file_and_its_name(serve):
    url, _ = serve({"/latest": (302, {"Location": "/coin%20toss.csv"}, b""), "/coin%20toss.csv": (200, {}, TABLE)})
    table = read_source(fetch(f"{url}/latest"))
    assert (table.name, table.values.tolist()) == ("coin toss", [14, 6])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((404, {}, b""), "answered 404"),
        ((200, {"Content-Type": "text/html"}, b"<p>Sign in"), "is a web page"),
        ((200, {"Content-Length": "90"}, TABLE), "broke off after 28 of 90 bytes"),
        ((200, {"Content-Length": "101"}, b""), "is larger than"),
        ((200, {}, TABLE * 4), "is larger than"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(TABLE * 4)), "unpacks to more than"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(TABLE)[:-9]), "is damaged"),
        ((200, {"Content-Encoding": "br"}, TABLE), "compressed it with “br”"),
        ((302, {"Location": "gopher:a.csv?key=sesame"}, b""), "answered 302"),
    ],
)
def test_a_bad_download_is_refused_with_its_cause_and_no_secret(serve, monkeypatch, reply, cause):
    monkeypatch.setattr(sources, "MOST_BYTES", 100)
    url, _ = serve({"/a.csv?key=sesame": reply})
    with_secrets = url.replace("//", "//ann:sesame@") + "/a.csv?key=sesame#sesame"
    with pytest.raises(Refusal, match=cause) as refused:
        fetch(with_secrets)
    assert str(refused.value).startswith(f"Cannot open {url}/a.csv. ")
    assert "sesame" not in "".join(traceback.format_exception(refused.value))


@pytest.mark.parametrize(
    "url",
    ["ftp://ann:sesame@127.0.0.1/a", "127.0.0.1/a?key=sesame", "http://ann:sesame/@127.0.0.1/a", "http://[sesame"],
)
def test_an_address_that_cannot_be_read_is_not_repeated(url):
    with pytest.raises(Refusal, match="not a web address") as refused:
        downloads._parsed(url)
    assert "sesame" not in str(refused.value)


def test_a_password_is_sent_once_and_follows_no_redirection(serve, monkeypatch):
    sent = []
    send = urllib.request.HTTPHandler.http_open

    def record(handler, request):
        sent.append(request.get_header("Authorization"))
        return send(handler, request)

    monkeypatch.setattr(urllib.request.HTTPHandler, "http_open", record)
    url, _ = serve({"/a": (302, {"Location": "/b.csv"}, b""), "/b.csv": (200, {}, TABLE)})
    assert fetch(url.replace("//", "//Aladdin:open%20sesame@") + "/a").files == (("b.csv", TABLE),)
    assert sent == ["Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==", None]  # The example of RFC 7617.


@pytest.mark.parametrize(
    ("path", "headers", "body"),
    [
        ("/coin.csv", {"Content-Encoding": "gzip"}, gzip.compress(TABLE)),
        ("/coin.csv.gz", {}, gzip.compress(TABLE)),
        ("/coin.csv.gz", {"Content-Encoding": "x-gzip"}, gzip.compress(TABLE)),
        ("/coin.csv.gz", {"Content-Encoding": "gzip"}, gzip.compress(gzip.compress(TABLE))),
    ],
    ids=["by the server", "as a file", "as a file that the server declares", "twice"],
)
def test_a_compressed_download_is_the_same_table(serve, path, headers, body):
    table = read_source(fetch(serve({path: (200, headers, body)})[0] + path))
    assert (table.name, table.values.tolist()) == ("coin", [14, 6])


def test_https_asks_the_system_whom_to_trust(serve, monkeypatch):
    def distrust(context, *arguments, **settings):
        error = ssl.SSLCertVerificationError()
        error.verify_message = "certificate has expired"
        raise error

    monkeypatch.setattr(truststore.SSLContext, "wrap_socket", distrust)
    with pytest.raises(Refusal, match="does not trust the server’s certificate: certificate has expired"):
        fetch(serve({})[0].replace("http:", "https:") + "/a.csv")


def test_a_silent_server_times_out(serve, monkeypatch):
    monkeypatch.setattr(downloads, "SILENCE_SECONDS", 0.05)
    over = threading.Event()
    url, _ = serve({"/a.csv": lambda: (over.wait(), (200, {}, b""))[1]})
    with pytest.raises(Refusal, match="timed out"):
        fetch(f"{url}/a.csv")
    over.set()


def test_a_local_file_is_not_a_web_address(tmp_path):
    (tmp_path / "a.csv").write_bytes(TABLE)
    with pytest.raises(Refusal, match="not a web address"):
        fetch((tmp_path / "a.csv").as_uri())

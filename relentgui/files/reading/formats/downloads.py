"""Downloading one file. No message repeats an address's user, password or query, any of which may be a secret."""

import base64
import http.client
import re
import ssl
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Mapping
from pathlib import PurePosixPath

import truststore

from relentgui import __version__
from relentgui.errors import Refusal
from relentgui.files.reading.formats import sources
from relentgui.files.reading.formats.compression import gunzip
from relentgui.maths.arrays import Progress, no_progress
from relentgui.model.data.datasets import Source

SILENCE_SECONDS = 20.0
DOWNLOAD_SECONDS = 600.0

_BLOCK = 1 << 16
_LEFT_UNQUOTED = "%/:?#[]@!$&'()*+,;="


def fetch(url: str, choices: Mapping[str, str] | None = None, progress: Progress = no_progress) -> Source:
    """Download one file, over http or https alone."""
    address = _parsed(url.strip())
    try:
        with _opener().open(_request(address), timeout=SILENCE_SECONDS) as response:
            file = (_file_name(response), _decoded(response, _body(response, progress)))
    except (Refusal, OSError, ValueError, http.client.HTTPException) as error:
        if isinstance(error, urllib.error.HTTPError):
            error.close()
        public = _without_user(address)._replace(query="", fragment="").geturl()
        raise Refusal(f"Cannot open {public}. {_cause(error)}") from None
    return Source((file,), dict(choices or {}))


def _parsed(url: str) -> urllib.parse.SplitResult:
    """An address that cannot be parsed is not repeated, since its secret parts cannot be told from the rest."""
    if not re.match(r"https?://[^/\s]", url, re.IGNORECASE):
        raise Refusal("That is not a web address. It must begin with https:// or http://.")
    try:
        address = urllib.parse.urlsplit(urllib.parse.quote(url, safe=_LEFT_UNQUOTED))
        is_whole = bool(address.hostname) and address.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise Refusal(
            "That is not a web address: its server or its port cannot be read. "
            "In a password, write / as %2F, ? as %3F and # as %23."
        )
    return address


def _without_user(address: urllib.parse.SplitResult) -> urllib.parse.SplitResult:
    return address._replace(netloc=address.netloc.rpartition("@")[2])


def _request(address: urllib.parse.SplitResult) -> urllib.request.Request:
    """A user and a password go to the server that the address names, and follow no redirection."""
    request = urllib.request.Request(_without_user(address).geturl())
    if address.username:
        credentials = urllib.parse.unquote_to_bytes(f"{address.username}:{address.password or ''}")
        request.add_unredirected_header("Authorization", f"Basic {base64.b64encode(credentials).decode()}")
    return request


def _opener() -> urllib.request.OpenerDirector:
    """It has no handler for files or FTP. It trusts the system's certificates, since a bundle has none of its own."""
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler(),
        urllib.request.UnknownHandler(),
        urllib.request.HTTPHandler(),
        urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        urllib.request.HTTPDefaultErrorHandler(),
        urllib.request.HTTPRedirectHandler(),
        urllib.request.HTTPErrorProcessor(),
    ):
        opener.add_handler(handler)
    opener.addheaders = [("User-Agent", f"relentgui/{__version__}")]
    return opener


def _file_name(response: http.client.HTTPResponse) -> str:
    path = response.headers.get_filename() or urllib.parse.unquote(urllib.parse.urlsplit(response.url).path)
    return PurePosixPath(path).name or "download"


def _body(response: http.client.HTTPResponse, progress: Progress) -> bytes:
    if response.headers.get_content_type() == "text/html":
        raise Refusal("It is a web page, and not a data file. Use the address of the file itself.")
    promised = response.length or 0
    deadline = time.monotonic() + DOWNLOAD_SECONDS
    blocks = []
    size = 0
    while max(promised, size) <= sources.MOST_BYTES and (block := response.read1(_BLOCK)):
        blocks.append(block)
        size += len(block)
        progress(size / (promised or size + 2**20))
        if time.monotonic() > deadline:
            raise TimeoutError
    if max(promised, size) > sources.MOST_BYTES:
        raise sources.too_large("It")
    if size < promised:
        raise Refusal(f"The download broke off after {size:,} of {promised:,} bytes.")
    return b"".join(blocks)


def _decoded(response: http.client.HTTPResponse, body: bytes) -> bytes:
    """Some servers compress what they send, though they were not asked to."""
    match response.headers.get("Content-Encoding", "").strip().lower():
        case "gzip" | "x-gzip":
            return gunzip(body, sources.MOST_BYTES)
        case "br" | "compress" | "deflate" | "zstd" as method:
            raise Refusal(f"The server compressed it with “{method}”. Download it with a browser, and open the file.")
        case _:
            return body


def _cause(error: object) -> str:
    """A sentence on why a download failed. The words of urllib and of the server are left out: they quote addresses."""
    match error:
        case Refusal():
            return str(error)
        case urllib.error.HTTPError(code=code):
            return f"The server answered {code}, {http.client.responses.get(code, 'an error')}."
        case urllib.error.URLError(reason=reason):
            return _cause(reason)
        case TimeoutError():
            return "It timed out."
        case ssl.SSLCertVerificationError():
            return f"This system does not trust the server’s certificate: {error.verify_message}."
        case OSError():
            return f"The connection failed: {error.strerror or error}."
        case http.client.IncompleteRead():
            return "The download broke off."
        case _:
            return "The server’s answer, or the address that it leads to, cannot be read."

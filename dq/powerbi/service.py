"""Calls to Power BI: only to its own hosts, with time-outs and polite retries."""

import gzip
import io
import json
import zlib
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from time import monotonic, sleep
from typing import Any

from dq.errors import DqError, InputError, needs_extra
from dq.files.limits import JSON_DOCUMENT_BYTES, MEGABYTE
from dq.powerbi.links import is_power_bi

with needs_extra("powerbi"):
    import httpx

_ATTEMPTS = 5
_LONGEST_WAIT = 120
_WORTH_RETRYING = {408, 429, 500, 502, 503, 504}
_WITHDRAWN = {401, 403, 404, 410}


class Service:
    def __init__(self, resource_key: str, timeout: float) -> None:
        self._timeout = timeout
        self._client = httpx.Client(
            headers={"X-PowerBI-ResourceKey": resource_key, "User-Agent": f"dq/{version('dq')}"},
            timeout=timeout,
            follow_redirects=True,
            event_hooks={"request": [_refuse_other_hosts]},
        )

    def close(self) -> None:
        self._client.close()

    def json(self, url: str, payload: object = None) -> Any:
        try:
            return json.loads(self.text(url, payload), strict=False)
        except (ValueError, RecursionError) as error:
            raise DqError(f"Power BI answered with something that is not JSON ({error}).") from error

    def text(self, url: str, payload: object = None) -> str:
        """GET, or POST when there is a payload. Queries change nothing, so both are safe to repeat."""
        for attempt in range(_ATTEMPTS):
            wait = 2.0**attempt
            try:
                with self._client.stream("GET" if payload is None else "POST", url, json=payload) as response:
                    if response.is_success:
                        return self._body(response).decode("utf-8-sig")
                    _refuse_unless_passing(response)
                    trouble, wait = f"HTTP {response.status_code}", max(wait, _retry_after(response))
            except httpx.TimeoutException:
                trouble = f"no answer within {self._timeout:g} s; --timeout allows longer"
            except httpx.TransportError as error:
                trouble = str(error) or type(error).__name__
            except (httpx.HTTPError, UnicodeError, gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise DqError(f"Power BI's answer cannot be read: {error}.") from error
            if wait > _LONGEST_WAIT:
                raise DqError(f"Power BI is busy ({trouble}) and asks for a pause of {wait:.0f} s. Try again then.")
            if attempt + 1 < _ATTEMPTS:
                sleep(wait)
        raise DqError(f"{httpx.URL(url).host} failed {_ATTEMPTS} times ({trouble}). Try again later.")

    def _body(self, response: httpx.Response) -> bytes:
        deadline = monotonic() + self._timeout
        body = bytearray()
        for piece in response.iter_bytes():
            body += piece
            _check_size(body)
            if monotonic() > deadline:
                raise httpx.ReadTimeout("The answer came too slowly.")
        if not body.startswith(b"\x1f\x8b"):
            return bytes(body)
        # Some answers are gzipped without a header that says so.
        return _check_size(gzip.GzipFile(fileobj=io.BytesIO(body)).read(JSON_DOCUMENT_BYTES + 1))


def _check_size(body: Any) -> Any:
    if len(body) > JSON_DOCUMENT_BYTES:
        raise DqError(f"Power BI's answer is over {JSON_DOCUMENT_BYTES // MEGABYTE} MB, which is the limit.")
    return body


def _refuse_other_hosts(request: httpx.Request) -> None:
    """Runs before every request, redirected ones too."""
    if request.url.scheme != "https" or request.url.port is not None or not is_power_bi(request.url.host):
        raise InputError(
            f"The report leads to {request.url.scheme}://{request.url.netloc.decode()}, which dq does not call. "
            "It may need a sign-in; dq reads only reports that are published to the web."
        )


def _refuse_unless_passing(response: httpx.Response) -> None:
    if response.status_code in _WITHDRAWN:
        raise InputError(
            f"Power BI does not serve this report (HTTP {response.status_code}). "
            "It has been withdrawn, or was never published to the web."
        )
    if response.status_code not in _WORTH_RETRYING:
        raise DqError(f"Power BI refused the request (HTTP {response.status_code}).")


def _retry_after(response: httpx.Response) -> float:
    """Seconds or a date (RFC 9110, section 10.2.3)."""
    asked = response.headers.get("Retry-After", "")
    try:
        return int(asked) if asked.isdecimal() else (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0

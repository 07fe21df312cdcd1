"""A report's link, and the only hosts that dq will call for it."""

import base64
import json
import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from dq.errors import DqError, InputError

_VIEWER_HOSTS = ("app.powerbi.com", "app.powerbigov.us")
_API_HOST = re.compile(r"(?:[a-z0-9-]+\.)+analysis\.(?:windows|usgovcloudapi)\.net")
_CLUSTER = re.compile(r"""resolvedClusterUri["']?\s*[=:]\s*["']([^"']*)["']""")


@dataclass(frozen=True)
class Link:
    host: str
    token: str
    resource_key: str


def parse_link(url: str) -> Link:
    refusal = InputError(
        f"{url} is not a link to a published report. One looks like https://app.powerbi.com/view?r=..."
    )
    try:
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
    except ValueError:
        raise refusal from None
    tokens = parse_qs(parts.query.replace("+", "%2B")).get("r")
    if parts.netloc.lower() not in _VIEWER_HOSTS or parts.path.rstrip("/") != "/view" or not tokens:
        raise refusal
    try:
        key = json.loads(base64.urlsafe_b64decode(tokens[0].rstrip("=") + "=="))["k"]
    except (ValueError, LookupError, TypeError):
        key = None
    # The key goes into a path and a header.
    if not isinstance(key, str) or not re.fullmatch(r"[0-9A-Za-z-]+", key):
        raise InputError("The link's r= part is damaged or cut short. Copy the whole link again.")
    return Link(parts.netloc.lower(), tokens[0], key)


def is_power_bi(host: str) -> bool:
    return host in _VIEWER_HOSTS or _API_HOST.fullmatch(host) is not None


def api_host(viewer_page: str) -> str:
    """The host that serves a report's data, as its viewer page names it."""
    found = _CLUSTER.search(viewer_page)
    if not found or not found[1]:
        raise InputError("The report's page names no data server. It may have been withdrawn: try it in a browser.")
    host = found[1].lower().removeprefix("https://").rstrip("/").replace("-redirect", "-api")
    if not _API_HOST.fullmatch(host):
        raise DqError(f"The report's page names {found[1]!r} as its data server. That is not Power BI, so dq stopped.")
    return host

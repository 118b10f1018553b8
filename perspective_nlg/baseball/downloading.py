"""One HTTP download, bounded in time, tries and size. Nothing else in the package uses the network."""

import asyncio
import email.utils
import importlib.metadata
import time
from collections.abc import Callable
from dataclasses import dataclass

import httpx
from anyio.from_thread import start_blocking_portal

from perspective_nlg import sources
from perspective_nlg.errors import InputError, UsageError

TRIES = 4
FIRST_WAIT = 1.0
LONGEST_WAIT = 60
MOST_REDIRECTS = 5

_PASSING = (408, 429, 500, 502, 503, 504)


class BusyError(InputError):
    """The server asks to be left alone, so nothing more is asked of it."""


class _SetbackError(Exception):
    """Another try may succeed. `wait` is what the server asks for, in seconds."""

    def __init__(self, cause: str, wait: float = 0, busy: bool = False) -> None:
        super().__init__(cause)
        self.wait, self.busy = wait, busy


@dataclass(frozen=True, slots=True)
class Server:
    """`timeout` is the seconds that one try may take in all. `progress` is given passing lines."""

    base: str
    timeout: float
    say: Callable[[str], object]
    progress: Callable[[str], object]

    def __post_init__(self) -> None:
        try:
            url = httpx.URL(self.base)
            sound = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 1 << 16
        except (httpx.InvalidURL, ValueError):
            sound = False
        if not sound or url.query or url.fragment:
            raise UsageError("a base address is http://HOST or https://HOST, with a port and path if need be")

    def shown(self, path: str) -> str:
        """The address without any user name and password."""
        return str(self._url(path).copy_with(userinfo=b""))

    def get(self, path: str, label: str) -> bytes:
        tries = 0
        while True:
            tries += 1
            try:
                with start_blocking_portal() as portal:  # The caller's thread may have a loop running.
                    return portal.call(self._try, path, label)
            except _SetbackError as setback:
                wait = max(setback.wait, FIRST_WAIT * 2 ** (tries - 1))
                if wait > LONGEST_WAIT:
                    cause = f"{setback}, and asks for a wait of {wait:,.0f} s; try again later"
                    raise BusyError(cause, self.shown(path)) from None
                if tries == TRIES:
                    kind = BusyError if setback.busy else InputError
                    raise kind(f"{setback}, after {TRIES} tries", self.shown(path)) from None
                self.say(f"{label}: {setback}; trying again in {wait:.0f} s")
                time.sleep(wait)

    def _url(self, path: str) -> httpx.URL:
        return httpx.URL(f"{self.base.rstrip('/')}/{path}")

    async def _try(self, path: str, label: str) -> bytes:
        agent = f"perspective-nlg/{importlib.metadata.version('perspective-nlg')}"
        headers = {"User-Agent": agent, "Accept-Encoding": "gzip"}
        self.progress(f"{label}: connecting")
        try:
            async with (
                asyncio.timeout(self.timeout),
                httpx.AsyncClient(headers=headers, timeout=None) as client,
            ):
                request = client.build_request("GET", self._url(path))
                for _ in range(MOST_REDIRECTS + 1):
                    response = await client.send(request, stream=True)
                    try:
                        if not response.next_request:
                            return await self._body(response, path, label)
                    finally:
                        await response.aclose()
                    if request.url.scheme == "https" != response.next_request.url.scheme:
                        raise InputError("the server redirects to an insecure address", self.shown(path))
                    request = response.next_request
        except TimeoutError:
            raise _SetbackError(f"not done within the time-out of {self.timeout:g} s") from None
        except httpx.RequestError as error:
            raise _SetbackError(f"the connection failed ({str(error) or type(error).__name__})") from None
        except (httpx.InvalidURL, ValueError, ImportError) as error:  # A bad redirect or proxy setting.
            raise InputError(f"cannot be requested: {error}", self.shown(path)) from None
        raise InputError(f"the server redirects more than {MOST_REDIRECTS} times", self.shown(path))

    async def _body(self, response: httpx.Response, path: str, label: str) -> bytes:
        status, headers = response.status_code, response.headers
        answer = f"the server answers {status} {httpx.codes.get_reason_phrase(status)}".strip()
        if status in _PASSING:
            raise _SetbackError(answer, _seconds(headers.get("Retry-After", "")), status == 429)
        if status != 200:
            raise InputError(answer, self.shown(path))
        if headers.get("Content-Encoding", "gzip").lower() not in ("gzip", "identity"):
            raise InputError("the answer is packed in a way that was not asked for", self.shown(path))
        size, body, megabyte = int(headers.get("Content-Length", 0)), bytearray(), sources.MEGABYTE
        whole = f" of {size / megabyte:.1f}" if size else ""
        async for chunk in response.aiter_bytes():
            body += chunk
            if max(size, len(body)) > sources.MAX_FILE_BYTES:
                cause = f"the download is over the limit of {sources.MAX_FILE_BYTES // megabyte} MB"
                raise InputError(cause, self.shown(path))
            self.progress(f"{label}: {response.num_bytes_downloaded / megabyte:.1f}{whole} MB")
        return bytes(body)


def _seconds(retry_after: str) -> float:
    """The header is a number of seconds or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0

"""A cache on disk, keyed on content. It is safe to delete, and a damaged file is made anew."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from perspective_nlg.drafts import whole
from perspective_nlg.paths import cache_folder

#: Of each kind, the newest are kept.
MOST_FILES = 150
_DIGEST_BYTES = 32


class Cached:
    """One file of the cache. `contents` must identify all that its data is made from."""

    def __init__(self, kind: str, contents: Iterable[str]) -> None:
        key = hashlib.sha256(repr([*contents]).encode()).hexdigest()
        self._file = cache_folder() / kind / f"{key}.cached"

    def read(self) -> bytes | None:
        with suppress(OSError):
            data = self._file.read_bytes()
            if data[:_DIGEST_BYTES] == self._digest(data[_DIGEST_BYTES:]):
                return data[_DIGEST_BYTES:]
        return None

    def write(self, data: bytes) -> None:
        folder = self._file.parent
        with suppress(OSError):  # Without a cache the work is only slower.
            folder.mkdir(parents=True, exist_ok=True)
            with whole(self._file) as file:
                file.write(self._digest(data) + data)
            for old in sorted(folder.glob("*.cached"), key=lambda path: path.stat().st_mtime)[:-MOST_FILES]:
                old.unlink()

    def _digest(self, data: bytes) -> bytes:
        return hashlib.sha256(self._file.name.encode() + data).digest()

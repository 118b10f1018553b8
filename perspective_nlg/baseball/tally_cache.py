"""Keeps each season's ledger in the cache."""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import msgspec

from perspective_nlg.baseball.tally import Ledger
from perspective_nlg.cache import Cached
from perspective_nlg.paths import BUILTIN


def cached(contents: Iterable[str], make: Callable[[], Ledger]) -> Ledger:
    """The ledger that `make` gives, where `contents` identify all that it is made from."""
    file = Cached("seasons", (_code_digest(), *contents))
    if data := file.read():
        return msgspec.msgpack.decode(data, type=Ledger)
    ledger = make()
    if ledger.tallies:
        file.write(msgspec.msgpack.encode(ledger))
    return ledger


@cache
def _code_digest() -> str:
    """A change to the readers, the scorekeeper or their tables makes every older ledger stale."""
    files = [
        *Path(__file__).parent.glob("*.py"),
        *(BUILTIN / "domain/baseball").glob("*.csv"),
        BUILTIN / "grammar/syntax/retrosheet.lark",
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()

"""Keeps Python's cycle collector out of work that makes many objects and frees them itself."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """A story's objects would otherwise count as long-lived, and set off sweeps of the whole heap."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def long_lived() -> Iterator[None]:
    """What the block makes goes straight to the oldest generation, without being swept on the way."""
    with uncollected():
        yield
        gc.freeze()
        gc.unfreeze()

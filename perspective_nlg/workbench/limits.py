"""How much one request may ask, and the error that says no."""

from dataclasses import dataclass
from http import HTTPStatus

from perspective_nlg.errors import PnlgError
from perspective_nlg.sources import MEGABYTE


@dataclass(frozen=True, slots=True)
class Limits:
    """docs/workbench.md says what each one bounds."""

    body_bytes: int = MEGABYTE // 4
    upload_bytes: int = 16 * MEGABYTE
    upload_seconds: float = 120
    held_bytes: int = 64 * MEGABYTE
    rows: int = 10_000
    answer_bytes: int = 16 * MEGABYTE
    query_seconds: float = 10
    queried_games: int = 200
    worker_bytes: int = 1024 * MEGABYTE


class RefusedError(PnlgError):
    def __init__(self, status: HTTPStatus, cause: str) -> None:
        super().__init__(status, cause)
        self.status, self.cause = status, cause

    def __str__(self) -> str:
        return self.cause

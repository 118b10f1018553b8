"""Published stories with the scorecards of their games, for the benchmarks that read or learn from them.

PNLG_CORPUS is the folder that holds recaps/ and retrosheet/. Scorecards are kept in the user's cache.
"""

import hashlib
import os
import pickle
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec
import platformdirs

from perspective_nlg.baseball import game, scorecard
from perspective_nlg.baseball.game import Half
from perspective_nlg.baseball.reading import read_scorecards
from perspective_nlg.baseball.scorecard import Scorecard, ScoredPlay

CORPUS = Path(os.environ.get("PNLG_CORPUS") or Path(__file__).parents[2] / "shared/data")
CACHE = Path(os.environ.get("PNLG_CACHE") or platformdirs.user_cache_dir("perspective-nlg")) / "articles"


class AtBat(msgspec.Struct, frozen=True):
    """An at-bat as the labels and a recap's `plays` name it."""

    inning: int
    half: Half
    batter: str

    @classmethod
    def of(cls, play: ScoredPlay) -> "AtBat":
        return cls(play.play.inning, play.play.half, play.play.batter)


class Sentence(msgspec.Struct, frozen=True):
    text: str
    plays: tuple[AtBat, ...]


class Row(msgspec.Struct, frozen=True):
    """Only labelled.jsonl has `sentences`, and only other_systems.jsonl a `system`."""

    game: str
    text: str
    side: str = ""
    writer: str = ""
    outlet: str = ""
    extent: str = ""
    system: str = ""
    tokenised: bool = True
    sentences: tuple[Sentence, ...] = ()


@dataclass(frozen=True, slots=True)
class Article:
    row: Row
    card: Scorecard


def articles(name: str) -> list[Article]:
    """The rows of recaps/NAME.jsonl (labelled, fragments or other_systems) whose games are at hand."""
    rows = msgspec.json.Decoder(Row).decode_lines((CORPUS / f"recaps/{name}.jsonl").read_bytes())
    cards = scorecards(row.game for row in rows)
    return [Article(row, cards[row.game]) for row in rows if row.game in cards]


def held_out(game_id: str) -> bool:
    """Half of all games, whose labels are for measuring only."""
    return hashlib.sha256(game_id.encode()).digest()[0] % 2 == 1


def scorecards(game_ids: Iterable[str]) -> dict[str, Scorecard]:
    """The cache is dropped when the pickled classes change."""
    wanted = sorted(set(game_ids))
    classes = b"".join(Path(str(module.__file__)).read_bytes() for module in (game, scorecard))
    file = CACHE / f"{hashlib.sha256(repr((CORPUS, wanted, classes)).encode()).hexdigest()[:16]}.pickle"
    if not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        draft.write_bytes(pickle.dumps(_read(wanted)))
        draft.replace(file)
    cards: dict[str, Scorecard] = pickle.loads(file.read_bytes())
    return cards


def _read(wanted: list[str]) -> dict[str, Scorecard]:
    by_season = defaultdict(list)
    for game_id in wanted:
        by_season[f"{game_id[3:7]}eve.zip"].append(game_id)
    cards: dict[str, Scorecard] = {}
    for archive, ids in [*by_season.items(), ("postseason.zip", wanted)]:
        if missing := [game_id for game_id in ids if game_id not in cards]:
            found = read_scorecards([CORPUS / "retrosheet" / archive], games=missing)
            cards |= {one.game.id: one for one in found if isinstance(one, Scorecard)}
    return cards

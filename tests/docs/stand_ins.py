"""A folder that looks like a checkout, with a small stand-in for each file that a user would bring."""

import json
import shutil
import zipfile
from pathlib import Path

from perspective_nlg.paths import BUILTIN
from tests.baseball.test_statsapi import final
from tests.cli.running import SAMPLE
from tests.games import event_text

#: What the commands of `pnlg fetch` print, in place of a download.
FETCHED = {"retrosheet": "2005eve.zip", "mlb": "feeds/feed.json"}
_ARTICLE = "Manny Ramirez hit a two-run homer in the seventh. Bill Mueller doubled in the sixth."


def lay_out(folder: Path) -> None:
    for source in [*BUILTIN.glob("domain/*/sample*"), BUILTIN / "docs/house-style.toml"]:
        copy = folder / source.relative_to(BUILTIN)
        copy.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)
    slam = event_text(date="2005-07-03", t1="HR/F7", b9="W W.1-2 W.2-3;1-2 HR/F7.3-H;2-H;1-H")
    with zipfile.ZipFile(folder / FETCHED["retrosheet"], "w") as season:
        season.write(SAMPLE, SAMPLE.name)
        season.writestr("2005BOS.EVA", slam)
    for name in ("archive", "feeds", "house", "seasons"):
        (folder / name).mkdir()
    files = {
        FETCHED["mlb"]: json.dumps(final()),
        "archive/BOS200507020.home.txt": _ARTICLE,
        "damaged.EVA": event_text(t1="S8.2-H"),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")

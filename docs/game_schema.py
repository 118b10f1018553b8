"""Writes the JSON Schema of the game format from the model. `make docs` runs it."""

import inspect
import json

import msgspec

from perspective_nlg.baseball.game_json import FORMAT, VERSION, GameFile
from perspective_nlg.paths import BUILTIN

FILE = BUILTIN / "domain/baseball/game.schema.json"

#: For the parts whose class has no docstring.
PARTS = {
    "Base": "0 is the batter's box, 1 to 3 are the bases, and 4 is home.",
    "Error": "A fielding error, charged to whoever plays the position.",
    "Ejection": "Someone thrown out of the game. `side` is null where it is not known.",
    "Half": "The half of an inning.",
    "Park": "Where the game was played.",
    "Pitch": "A pitch thrown. `strike` is one of unknown kind.",
    "Position": "1 to 9 in the field, 10 designated hitter, 11 pinch hitter, 12 pinch runner.",
    "SeasonToDate": "Season figures, taken as given. `batters` and `pitchers` are keyed by player id.",
    "Side": "One of the two teams.",
    "Stage": "The part of the season. `playoff` is a tie-breaker that counts in the regular season.",
    "Trajectory": "How the ball left the bat.",
}
_PLAYER = "The id of one of the team's `players`."
FIELDS = {
    "advances": "Every man who moves or is put out, the batter too.",
    "earned_runs": "The scorer's earned runs, by pitcher id.",
    "events": "All that happened, in order.",
    "line": "Set by the reader. Leave it out.",
    "lineup": "The starters.",
    "minutes": "How long the game took.",
    "order": "The place in the batting order, from 1.",
    "source": "Set by the reader. Leave it out.",
} | dict.fromkeys(
    ("batter", "player", "pitcher", "winning_pitcher", "losing_pitcher", "saving_pitcher"), _PLAYER
)


def schema() -> str:
    parts = msgspec.json.schema(GameFile)["$defs"]
    for name, part in parts.items():
        part["description"] = " ".join(
            inspect.cleandoc(part.get("description") or PARTS.get(name, "")).split()
        )
        for field in FIELDS.keys() & part.get("properties", {}).keys():
            part["properties"][field]["description"] = FIELDS[field]
        for described in part.get("properties", {}).values():
            # Versions of msgspec differ on where null goes.
            described.get("anyOf", []).sort(key=lambda option: option == {"type": "null"})
    root = parts.pop(GameFile.__name__)
    root["properties"] |= {"format": {"const": FORMAT}, "version": {"const": VERSION}}
    draft, title = "https://json-schema.org/draft/2020-12/schema", f"{FORMAT}, version {VERSION}"
    return json.dumps({"$schema": draft, **root, "title": title, "$defs": parts}, indent=1) + "\n"


if __name__ == "__main__":
    FILE.write_text(schema(), "utf-8")

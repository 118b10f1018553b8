"""A publisher's house style."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import msgspec

from perspective_nlg.errors import InputError, UsageError, suggestion
from perspective_nlg.realization.lexicon import Lexicon


class Style(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A house style. `names` maps an individual's id to the properties that it shows in print."""

    figures_from: int = 10
    banned: tuple[str, ...] = ()
    nouns: dict[str, str] = {}
    verbs: dict[str, str] = {}
    forms: dict[str, tuple[str, str, str]] = {}
    plurals: dict[str, str] = {}
    names: Mapping[str, Mapping[str, str]] = {}

    @classmethod
    def read(cls, file: str | Path) -> Self:
        try:
            return msgspec.convert(tomllib.loads(Path(file).read_text("utf-8-sig")), cls)
        except OSError as error:
            raise InputError(error.strerror or "cannot be read", str(file)) from None
        except (ValueError, msgspec.ValidationError) as error:
            raise InputError(str(error), str(file)) from None

    def vet(self, lexicon: Lexicon) -> None:
        """Raises UsageError at an entry that could never apply, or a verb that might be misspelt."""
        known = {*lexicon.verbs, *lexicon.regular_verbs}
        for ours, theirs in self.verbs.items():
            if (lemma := ours.partition(" ")[0]) not in known:
                advice = suggestion(lemma, known, "give the base form of a verb that they do")
                raise UsageError(f"the style replaces the verb {ours}, which no story uses{advice}")
            if (lemma := theirs.partition(" ")[0]) not in known and lemma not in self.forms:
                raise UsageError(
                    f"the style's verb {lemma} is new; list its forms under [forms], as in "
                    f'{lemma} = ["PAST", "PAST PARTICIPLE", "-ING FORM"]'
                )
        for noun in self.nouns:
            if " " in noun:
                raise UsageError(f"the style replaces {noun!r}; [nouns] takes one word, the last of a phrase")

    def bans(self, text: str) -> bool:
        return any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE) for word in self.banned)

"""Names match whether or not their accents were typed."""

import unicodedata


def unaccented(text: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))

"""A domain's libraries, as the code that reads its tables takes them."""

from perspective_nlg.api.domains import DomainKey
from perspective_nlg.subjects import Overlays


def overlays_of(key: DomainKey) -> Overlays:
    return Overlays(key.overlays, key.digest)

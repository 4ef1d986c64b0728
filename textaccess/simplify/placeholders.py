"""Entity placeholders such as `PERSON@1`, and the way back from them (thesis, section 2.6.1)."""

import re
from collections.abc import Mapping

from textaccess.errors import DataError

ENTITY_TYPES = tuple(
    "CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON PRODUCT "
    "QUANTITY TIME WORK_OF_ART".split()
)
# Any case, since other systems lower-case their output.
PLACEHOLDER = re.compile(rf"({'|'.join(ENTITY_TYPES)})@[0-9]+", re.IGNORECASE | re.ASCII)


def unmask_entities(text: str, entities: Mapping[str, str]) -> str:
    """Put the entities back. A placeholder that `entities` lacks is an error, so none ever leaks."""

    def restore(match: re.Match[str]) -> str:
        entity = entities.get(match[0], entities.get(match[0].upper()))
        if entity is None:
            raise DataError(f"{match[0]} has no entry in `entities`; keep the records that ner-mask wrote")
        return entity

    return PLACEHOLDER.sub(restore, text)

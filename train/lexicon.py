"""Build the guard's lexicon from WordNet's database files and spelling lists.

    python -m textaccess.train.lexicon WORDNET_FOLDER WORD_LIST...

Debian's wordnet-base, wamerican and wbritish packages hold the inputs.
"""

import gzip
import json
import sys
from pathlib import Path

import wordfreq

from textaccess.simplify.lexicon import LEXICON_FILE
from textaccess.simplify.words import STOP_WORDS

from .wordnet import WordNet

# A simplification draws its new words from about this many.
PLAIN_WORDS = 6000


def build_lexicon(wordnet_folder: Path, word_lists: list[Path]) -> dict[str, object]:
    wordnet = WordNet(wordnet_folder)
    spelled = {word for path in word_lists for word in path.read_text("utf-8").split()}
    words = {word for word in spelled if word.isalpha() and word.islower() and (len(word) > 1 or word == "a")}
    lemmas = {word: wordnet.lemma(word) for word in sorted(words)}

    ranks = {word: rank for rank, word in enumerate(wordfreq.top_n_list("en", PLAIN_WORDS))}
    plain = (words & ranks.keys()) - STOP_WORDS

    def table(related: dict[str, set[str]], among: set[str] = words) -> dict[str, str]:
        return {word: " ".join(sorted(related[word] & among - {word})) for word in sorted(words & related.keys())}

    plainer = {
        word: {other for other in own if ranks.get(other, PLAIN_WORDS) < ranks.get(word, PLAIN_WORDS)}
        for word, own in wordnet.synonyms().items()
    }

    return {
        "words": " ".join(word for word, lemma in lemmas.items() if word == lemma),
        "forms": {word: lemma for word, lemma in lemmas.items() if word != lemma},
        "antonyms": table(wordnet.antonyms()),
        "parties": table(wordnet.parties()),
        "synonyms": {word: own for word, own in table(plainer, plain).items() if own},
        "related": table(wordnet.related(), plain),
        "verbs": {word: kind for word, kind in wordnet.verbs().items() if word in words},
    }


if __name__ == "__main__":
    lexicon = build_lexicon(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
    LEXICON_FILE.write_bytes(gzip.compress(json.dumps(lexicon, separators=(",", ":")).encode(), mtime=0))

"""flair's published models are large, so a tiny tagger is trained here."""

import flair
import pytest
from flair.data import Corpus, Sentence
from flair.embeddings import OneHotEmbeddings
from flair.models import SequenceTagger
from flair.trainers import ModelTrainer
from helpers import error_of, ta


@pytest.fixture(scope="module")
def tagger(tmp_path_factory):
    flair.set_seed(1)
    sentences = []
    for person in ("Ada Byron", "Alan Turing", "Grace Hopper"):
        for place in ("London", "Paris", "Oslo"):
            for verb in ("lives in", "flew to"):
                sentence = Sentence(f"{person} {verb} {place} .")
                sentence[0:2].add_label("ner", "PERSON")
                sentence[4:5].add_label("ner", "GPE")
                sentences.append(sentence)
    corpus = Corpus(sentences, sentences[:2], sentences[:2])
    model = SequenceTagger(
        OneHotEmbeddings.from_corpus(corpus, min_freq=1, embedding_length=16),
        corpus.make_label_dictionary("ner"),
        "ner",
        use_rnn=False,
        use_crf=False,
        word_dropout=0.0,
        locked_dropout=0.0,
    )
    folder = tmp_path_factory.mktemp("tagger")
    ModelTrainer(model, corpus).train(folder, learning_rate=0.5, mini_batch_size=4, max_epochs=20)
    return f"flair:{folder / 'final-model.pt'}"


def test_flair_masks_and_round_trips(tagger):
    text = "Ada Byron lives in Paris.\n\n\u200b  Alan Turing flew to Oslo.\tOslo.\n"
    masked = ta("ner-mask", "--tagger", tagger, stdin=text)
    assert [record["text"] for record in masked.records] == [
        "PERSON@1 lives in GPE@1.",
        "",
        "\u200b  PERSON@1 flew to GPE@1.\tGPE@1.",
    ]
    assert ta("ner-unmask", stdin=masked.raw).out == text


def test_a_damaged_model_is_one_message(tmp_path):
    (tmp_path / "model.pt").write_text("not a model")
    assert "cannot load the flair model" in error_of("ner-mask", "--tagger", f"flair:{tmp_path}/model.pt", status=4)

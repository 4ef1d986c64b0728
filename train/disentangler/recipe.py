"""From annotated logs to a model folder: a first network, a second that reads its drafts, and the decoding."""

import random
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import torch

from textaccess.chat.linker.drafts import DRAFT_FEATURES
from textaccess.chat.linker.features import PAIR_FEATURES, WINDOW
from textaccess.chat.linker.runtime import NETWORK_FILES, load_network
from textaccess.chat.linker.scoring import Network
from textaccess.chat.linker.vocabulary import VOCABULARY_FILE, Vocabulary
from textaccess.corpora.catalog import find_corpus
from textaccess.errors import DataError
from textaccess.io.atomic import atomic_path
from textaccess.io.download import sha256_of
from textaccess.models.lookup import Model, load_model
from textaccess.models.manifest import Manifest

from ..runs import WorkFolder, check_output_folder, choose_device, tune_cpu
from .examples import Examples, log_examples
from .export import export, load_weights
from .fitting import as_function, fit
from .logs import AnnotatedLog, annotation_file, corpus_logs, read_annotated, split_off_dev, varied_copy
from .network import ContextHead, Linker, PairEncoder
from .self_training import model_labelled, random_span
from .settings import Settings
from .tuning import DevSet
from .words import build_vocabulary

FINE_TUNING_RATE = 0.25
# Few logs are drawn several times an epoch, each time varied anew.
MIN_EPOCH_MESSAGES = 2000
MAX_DRAWS = 8


def train_disentangler(
    settings: Settings,
    out: Path,
    work_dir: Path,
    command: str,
    device: str = "auto",
    threads: int | None = None,
) -> Manifest:
    check_output_folder(out)
    torch_device = choose_device(device)
    tune_cpu(threads)
    start = load_model(settings.init, "disentangler") if settings.init else None
    train, dev = _read_splits(settings)
    own_files = (file for log in (*settings.train, *settings.dev) for file in (Path(log), annotation_file(log)))
    work = WorkFolder(work_dir, asdict(settings) | {str(file): sha256_of(file) for file in own_files})
    vocabulary = Vocabulary.load(start.folder) if start else _own_vocabulary(train, settings, work)
    rate = settings.learning_rate * (FINE_TUNING_RATE if start else 1)

    torch.manual_seed(settings.seed)
    linkers = [
        Linker(PairEncoder(vocabulary, PAIR_FEATURES), ContextHead(layers=1)),
        Linker(PairEncoder(vocabulary, PAIR_FEATURES + DRAFT_FEATURES), ContextHead(layers=2)),
    ]
    samples = []
    first: Network | None = None
    for linker, file in zip(linkers, NETWORK_FILES, strict=True):
        if start:
            load_weights(linker, start.folder / file)
        dev_examples = [each for _, examples in _dev_copies(dev, vocabulary, first) for each in examples]
        unannotated = [model_labelled(log, vocabulary, first) for log in train] if first else []
        draw = partial(_draw_examples, train, unannotated, vocabulary, first)
        fit(
            Path(file).stem,
            linker.to(torch_device),
            draw,
            dev_examples,
            replace(settings, learning_rate=rate),
            work,
        )
        samples.append(dev_examples[0].inputs)
        first = as_function(linker)

    with atomic_path(out) as folder:
        folder.mkdir()
        vocabulary.save(folder / VOCABULARY_FILE)
        for linker, sample, file in zip(linkers, samples, NETWORK_FILES, strict=True):
            export(linker, sample, folder / file)
        first, second = (load_network(folder / file, threads) for file in NETWORK_FILES)
        manifest = _manifest(settings, start, command, DevSet(_dev_copies(dev, vocabulary, first), second))
        manifest.write(folder)
    return manifest


def _read_splits(settings: Settings) -> tuple[list[AnnotatedLog], list[AnnotatedLog]]:
    train = read_annotated(settings.train or corpus_logs("train"))
    if settings.train and not settings.dev:
        train, dev = split_off_dev(train)
    else:
        dev = read_annotated(settings.dev or corpus_logs("dev"))
    for name, logs in (("training", train), ("dev", dev)):
        if not any(message.index in log.parents for log in logs for message in log.messages if message.kind != "event"):
            raise DataError(f"the {name} logs have no annotated message; annotate more lines")
    return train, dev


def _own_vocabulary(train: list[AnnotatedLog], settings: Settings, work: WorkFolder) -> Vocabulary:
    if not (work.path / VOCABULARY_FILE).exists():
        with atomic_path(work.path / VOCABULARY_FILE) as partial_file:
            build_vocabulary(train, settings.word_model).save(partial_file)
    return Vocabulary.load(work.path)


def _draw_examples(
    logs: list[AnnotatedLog],
    unannotated: list[AnnotatedLog],
    vocabulary: Vocabulary,
    first: Network | None,
    rng: random.Random,
) -> list[Examples]:
    draws = min(MAX_DRAWS, 1 + MIN_EPOCH_MESSAGES // sum(len(log.parents) for log in logs))
    drawn = logs * draws + [random_span(log, rng) for log in unannotated if log.parents]
    return [each for log in drawn for each in log_examples(varied_copy(log, rng), log.parents, vocabulary, first)]


def _dev_copies(
    logs: list[AnnotatedLog], vocabulary: Vocabulary, first: Network | None
) -> list[tuple[AnnotatedLog, list[Examples]]]:
    return [
        (log, log_examples(messages, log.parents, vocabulary, first))
        for log in logs
        for messages in (log.messages, log.stripped)
    ]


def _manifest(settings: Settings, start: Model | None, command: str, dev: DevSet) -> Manifest:
    decoding = dev.best_decoding()
    terms = "the terms of its owner's logs" if settings.train else f"{find_corpus('ubuntu-irc').licence} (ubuntu-irc)"
    return Manifest(
        kind="disentangler",
        base_model=settings.init or settings.word_model,
        training_data=[
            *(start.manifest.training_data if start else ()),
            *(Path(log).name for log in settings.train or ["ubuntu-irc"]),
        ],
        licence=f"{start.manifest.licence}; {terms}" if start else terms,
        command=command,
        settings={"window": WINDOW, "decoding": asdict(decoding)},
        tuning_scores=dev.scores(decoding),
    )

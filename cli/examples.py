"""Each command's examples. `--help` and the man pages show them, and the tests run them in examples/."""

from typing import NamedTuple


class Example(NamedTuple):
    purpose: str
    command: str
    quick: bool = True  # the tests only parse one that trains, downloads or never ends


EXAMPLES = {
    "ta": [
        Example("Simplify a sentence", "echo 'They utilize numerous tools.' | ta simplify"),
        Example("Show a chat log's threads", "ta disentangle --to text channel.log"),
    ],
    "ta simplify": [
        Example("Rewrite a Markdown file's prose, and show what changed", "ta simplify --diff leaflet.md"),
        Example("Shorten sentences, but keep some terms", "ta simplify --nb-chars 0.7 --keep terms.txt complex.txt"),
        Example("Only split long sentences", "ta simplify --edit split complex.txt"),
        Example(
            "Aim at a reading grade, the same way in every run", "ta simplify --grade 6 --reproducible complex.txt"
        ),
        Example("Simplify many files, one on each core", "ta simplify notice.txt leaflet.md --out-dir plain"),
    ],
    "ta candidates": [
        Example("Show each sentence's three best splits and deletions", "ta candidates --top 3 complex.txt"),
    ],
    "ta annotate-controls": [
        Example("Measure complex<TAB>simple pairs", "ta annotate-controls --controls NbChars,LevSim pairs.tsv"),
        Example("Ask ta simplify for shorter sentences", "ta annotate-controls --nb-chars 0.8 complex.txt"),
    ],
    "ta ner-mask": [
        Example("Mask names, and put them back", "ta ner-mask notice.txt | ta ner-unmask"),
    ],
    "ta ner-unmask": [
        Example("Turn the records of ner-mask back into text", "ta ner-unmask masked.jsonl"),
        Example("Simplify masked text, and then unmask it", "ta simplify masked.jsonl | ta ner-unmask"),
    ],
    "ta eval-sari": [
        Example(
            "Score the simplifier on your own references, and fail below 30",
            "ta simplify complex.txt | ta eval-sari --fail-under 30 \\\n  --orig complex.txt --refs simple.*.txt",
        ),
        Example("Score a system's output for ASSET", "ta eval-sari -t asset_test --json output.txt", quick=False),
    ],
    "ta eval-controls": [
        Example("Sweep the length control", "ta eval-controls --controls NbChars --attributes LevSim complex.txt"),
        Example("Plot every control", "ta eval-controls -t asset_valid --limit 200 --plot controls.png", quick=False),
    ],
    "ta disentangle": [
        Example("Read the longer threads one at a time", "ta disentangle --to text --group --min-size 4 channel.log"),
        Example("Make a page to browse", "ta disentangle --to html channel.log > threads.html"),
        Example("Follow a live log", "tail -f channel.log | ta disentangle", quick=False),
    ],
    "ta read-chat": [
        Example("Print a record for each message", "ta read-chat channel.log"),
        Example("Name a table's columns", "ta read-chat --column speaker=Who --column text=Said helpdesk.csv"),
    ],
    "ta strip-mentions": [
        Example("Remove the mentions, and count them", "ta strip-mentions --stats channel.log"),
        Example("Remove a seeded half of them", "ta strip-mentions --rate 0.5 --seed 1 channel.log > harder.log"),
    ],
    "ta eval-threads": [
        Example(
            "Score the model on an annotated log, and fail below 60",
            "ta disentangle channel.log | ta eval-threads \\\n  --gold channel.annotation.txt --fail-under link_f1=60",
        ),
        Example(
            "Break the score down by the distance to the parent",
            "ta disentangle channel.log | ta eval-threads \\\n  --gold channel.annotation.txt --by distance",
        ),
    ],
    "ta chat-stats": [
        Example("Describe a log, with the threads that the model finds", "ta chat-stats channel.log"),
        Example("Use annotated threads instead", "ta chat-stats channel.log --json --gold channel.annotation.txt"),
    ],
    "ta models": [
        Example("Show the models and their licences", "ta models list"),
        Example("Check a model's files", "ta models verify disentangler"),
        Example("Fetch spaCy's model before going offline", "ta models pull en_core_web_sm", quick=False),
    ],
    "ta data": [
        Example("Show the corpora and their licences", "ta data list"),
        Example("Fetch two corpora before going offline", "ta data pull asset ubuntu-irc", quick=False),
    ],
    "ta completions": [
        Example("In ~/.bashrc", 'eval "$(ta completions bash)"'),
        Example("In ~/.zshrc", 'eval "$(ta completions zsh)"', quick=False),
        Example("In ~/.config/fish/config.fish", "ta completions fish | source", quick=False),
    ],
    "ta train": [
        Example("See a recipe's options", "ta train disentangler --help"),
    ],
    "ta train simplifier": [
        Example(
            "Train on the corpora that allow commercial use", "ta train simplifier --open-data --out open", quick=False
        ),
        Example("Train on your own pairs as well", "ta train simplifier pairs.tsv wikisplit --out own", quick=False),
    ],
    "ta train ranker": [
        Example("Train on the corpora that ta knows", "ta train ranker --out own-ranker", quick=False),
    ],
    "ta train fairseq": [
        Example("Train the thesis's model on WikiLarge", "ta train fairseq wikilarge.tsv --out tc", quick=False),
        Example(
            "Add masking and fastText vectors",
            "ta train fairseq wikilarge.tsv --ner --embeddings corpus --out full",
            quick=False,
        ),
    ],
    "ta train grid": [
        Example("Rerun both tables", "ta train grid fairseq wikilarge.tsv --out tables", quick=False),
        Example(
            "Run one cell, as a short fine-tune",
            "ta train grid t5 wikisplit --steps 300 --cell tc --out cells",
            quick=False,
        ),
    ],
    "ta train disentangler": [
        Example("Train on Ubuntu IRC", "ta train disentangler --out irc", quick=False),
        Example(
            "Fine-tune the embedded model on your own annotated log",
            "ta train disentangler channel.log --init disentangler --out own",
            quick=False,
        ),
        Example("Train the thesis's S4DD", "ta train disentangler --config s4dd --out s4dd", quick=False),
    ],
    "ta train ensemble": [
        Example("Let three models vote", "ta train ensemble seed-1 seed-2 seed-3 --out voters", quick=False),
        Example("Choose by the number of users", "ta train ensemble pool/* --by users --out u-count", quick=False),
    ],
}


def examples_help(command_path: str) -> str:
    """The end of a command's `--help`."""
    blocks = [f"# {each.purpose}\n{each.command}".replace("\n", "\n  ") for each in EXAMPLES.get(command_path, ())]
    if not blocks:
        return ""
    return "\n\nExamples:\n  " + "\n\n  ".join(blocks) + f"\n\nSee also: man {command_path.replace(' ', '-')}"

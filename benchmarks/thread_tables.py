"""Train the models of a table of chapters 5 and 6, build its ensembles, and print it as Markdown.

A finished model is not trained again. Each system's predictions are left in the work folder, for
`ta eval-threads --by`. Options after `--` go to every `ta train disentangler`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from statistics import mean

import click
from measuring import ta

from textaccess.chat.linker.decoding import Decoding
from textaccess.chat.linker.ensemble import Routing
from textaccess.chat.linker.families import load_scorer
from textaccess.chat.linker.stored import Stored
from textaccess.metrics.links import Threading
from textaccess.metrics.threads import score_logs
from textaccess.models.lookup import load_model
from textaccess.train.disentangler.configs import CONFIGS
from textaccess.train.disentangler.ensemble import Pool, write_ensemble
from textaccess.train.disentangler.hearings import Hearing, hear_log
from textaccess.train.disentangler.logs import corpus_logs, dev_copies, read_annotated
from textaccess.train.disentangler.settings import EnsembleSettings
from textaccess.train.runs import WorkFolder

POWERS = (0.2, 0.4, 0.6, 0.8)
COLUMNS = {
    "link_f1": "Link F1", "vi": "VI", "ari": "ARI", "exact_p": "Ex-P", "exact_r": "Ex-R", "exact_f1": "Ex-F1",
    "one_to_one": "1-1", "nmi": "NMI",
}  # fmt: skip
EMBEDDED = "disentangler"
ALL_THREE = ("users", "activity", "soft-mention")
ENSEMBLES: dict[str, dict] = {
    "voting": {},
    **{f"informed-{name}": {"by": (name,)} for name in ALL_THREE},
    "informed-all": {"by": ALL_THREE},
    "informed-all-half-mean": {"by": ALL_THREE, "share": 0.5, "combine": "mean"},
    "mean": {"combine": "mean"},
}


@dataclass(frozen=True)
class Table:
    """`models` gives each one's options. Those named NAME_SEED share a row, which holds their mean."""

    mentions: str
    models: dict[str, str]
    pool: list[str]
    beside: list[str] = field(default_factory=list)  # these need no training


def thesis_table(mentions: str) -> Table:
    past = {f"{name}_{seed}": f"--config {name} --seed {seed}" for name in ("ff", "s4dd") for seed in (1, 2, 3, 4)}
    baselines = {name: f"--config {name}" for name in ("bc", "bm", "lstm", "sma", "gcn")}
    weighted = {f"s4dd-p{power}": f"--config s4dd --loss-power {power}" for power in POWERS}
    models = {"previous": "--config previous"} | past | baselines | weighted
    return Table(mentions, models, [name for name in models if name.startswith("s4dd")])


def light_table() -> Table:
    heads = {name: f"--config {name}" for name in ("light-lstm", "light-sma", "light-gcn", "light-s4dd")}
    # Seeds of their own make the pool more varied.
    weighted = {
        f"light-lstm-p{power}": f"--config light-lstm --loss-power {power} --seed {seed}"
        for seed, power in enumerate(POWERS, 2)
    }
    short = {
        name: f"{options} --epochs 3 --copies 3" for name, options in ({"ff": "--config ff"} | heads | weighted).items()
    }
    return Table("varied", {"previous": "--config previous"} | short, [*heads, *weighted], [EMBEDDED])


TABLES = {"5.1": thesis_table("kept"), "5.2": thesis_table("stripped"), "light": light_table()}


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(TABLES)))
@click.argument("training", nargs=-1, metavar="[-- OPTION...]")
@click.option("--work-dir", type=click.Path(path_type=Path), required=True)
@click.option("--split", type=click.Choice(["test", "dev"]), default="test", show_default=True)
@click.option("--only", metavar="NAME,...", help="Just these models, and no ensembles.")
@click.option("--encoder", help="Another encoder for the cross-encoders.")
@click.option("--lines", type=click.IntRange(1), help="Choose and score on only this many annotated lines.")
@click.option("--context", type=click.IntRange(0), help="Read only this many lines before them.")
def main(
    name: str, training: tuple[str, ...], work_dir: Path, split: str, only: str | None, encoder: str | None,
    lines: int | None, context: int | None,
) -> None:  # fmt: skip
    table = TABLES[name]
    if only:
        if unknown := set(only.split(",")) - table.models.keys():
            raise click.BadParameter(f"{', '.join(unknown)} is not among {', '.join(table.models)}")
        table = Table(table.mentions, {model: table.models[model] for model in only.split(",")}, [])
    WorkFolder(work_dir, {"table": name, "training": training, "encoder": encoder})
    for model, options in table.models.items():
        if not (work_dir / model).exists():
            shared = ["--mentions", table.mentions, "--cache-dir", work_dir / "cache", "--out", work_dir / model]
            is_cross = encoder and "max_tokens" in CONFIGS[options.split()[1]]
            ta(
                "train",
                "disentangler",
                *options.split(),
                *(["--encoder", encoder] if is_cross else []),
                *training,
                *shared,
            )

    names = [*table.models, *table.beside]
    models = [load_model(work_dir / each if each in table.models else each, "disentangler") for each in names]
    members = [(load_scorer(each, None, "auto"), each.decoding) for each in map(Stored.of, models)]

    @cache
    def hear(split: str, mentions: str) -> list[Hearing]:
        logs = read_annotated(corpus_logs(split), lines)
        return [hear_log(members, *copy, context) for copy in dev_copies(logs, mentions)]

    kinds = ["kept", "stripped"] if table.mentions == "varied" else [table.mentions]
    systems = {each: (Routing({}, {"": [at]}, "vote"), Decoding()) for at, each in enumerate(names)}
    pools = {"": table.pool} | {f"+{each}": [*table.pool, each] for each in table.beside} if table.pool else {}
    for ending, pooled in pools.items():
        places = [names.index(each) for each in pooled]
        heard = [each.of(places) for kind in kinds for each in hear("dev", kind)]
        pool = Pool(pooled, [models[at] for at in places], heard)
        for label, choices in ENSEMBLES.items():
            systems[label + ending] = _ensemble(pool, choices, work_dir / (label + ending), names, table.mentions)
    for kind in kinds:
        _print(f"{split}, mentions {kind}", systems, hear(split, kind), work_dir / f"{split}-{kind}")


def _ensemble(pool: Pool, options: dict, out: Path, names: Sequence[str], mentions: str) -> tuple[Routing, Decoding]:
    """Write its folder, and read back its routes as places in `names`, so that no member has to run again."""
    settings = EnsembleSettings(tuple(pool.names), mentions=mentions, **options)
    flags = [f"--{key} {each}" for key, value in options.items() for each in (value if key == "by" else [value])]
    command = " ".join(["ta train ensemble", *pool.names, *flags, f"--mentions {mentions} --out {out.name}"])
    stored = write_ensemble(pool, settings, out, command).settings
    places, routing = [names.index(member["name"]) for member in stored["members"]], Routing(**stored["routing"])
    routes = {cell: [places[member] for member in route] for cell, route in routing.routes.items()}
    return replace(routing, routes=routes), Decoding(**stored["decoding"])


def _print(title: str, systems: dict[str, tuple[Routing, Decoding]], hearings: list[Hearing], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    gold = {hearing.log.messages[0].log: hearing.log.gold for hearing in hearings}
    rows: dict[str, list] = {}
    for name, system in systems.items():
        predicted: dict[str, Threading] = {log: each.decided(*system) for log, each in zip(gold, hearings, strict=True)}
        links = (
            f"{log}:{min(own)} {line} -\n" for log in predicted for line, own in (predicted[log].parents or {}).items()
        )
        (folder / f"{name}.links.txt").write_text("".join(links), "utf-8")
        rows.setdefault(name.partition("_")[0], []).append(score_logs(predicted, gold, "window"))
    print(f"\n{title}, window view\n\n| Model | {' | '.join(COLUMNS.values())} |\n|---|{'--:|' * len(COLUMNS)}")
    for name, runs in rows.items():
        print(f"| {name} |", *(f"{mean(getattr(run, column) for run in runs):.2f} |" for column in COLUMNS))


if __name__ == "__main__":
    main()

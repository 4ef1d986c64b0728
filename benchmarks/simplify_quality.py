"""SARI of `ta simplify` on the test sets. Arguments go to `ta simplify`, such as --level light."""

import sys

from measuring import Report, ta, ta_json

from textaccess.corpora.testsets import load_test_set

REQUIRED_SARI = {"asset_test": 44.0, "turkcorpus_test": 41.5}


def main(flags: list[str]) -> None:
    with Report() as report:
        for name, required in REQUIRED_SARI.items():
            sources = load_test_set(name).sources
            output = ta("simplify", *flags, stdin="\n".join(sources))
            scores = ta_json("eval-sari", "-t", name, stdin=output)
            report.figure(f"{name}: SARI", scores["sari"], at_least=None if flags else required)
            report.figure(f"{name}: % of lines unchanged", scores["eq"], at_most=None if flags else 10)
            for column in ("bleu", "fkgl", "cr", "split"):
                report.figure(f"{name}: {column}", scores[column])


if __name__ == "__main__":
    main(sys.argv[1:])

"""Direct mentions in the annotated lines of Ubuntu IRC, beside the thesis's counts."""

from measuring import Report

from textaccess.train.disentangler.logs import corpus_logs, read_annotated

THESIS = {"train": 26_349, "dev": 931, "test": 1_910}


def main() -> None:
    with Report() as report:
        for split, published in THESIS.items():
            count = sum(
                message.index in log.parents and message.text != stripped.text
                for log in read_annotated(corpus_logs(split))
                for message, stripped in zip(log.messages, log.stripped, strict=True)
            )
            report.figure(f"{split}: direct mentions", count)
            report.figure(f"{split}: % away from the thesis", 100 * abs(count / published - 1), at_most=2)


if __name__ == "__main__":
    main()

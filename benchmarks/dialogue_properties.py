"""`ta chat-stats` on the train split of Ubuntu IRC, beside chapter 4 of the thesis."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from measuring import Report, ta_json

from textaccess import read_chat
from textaccess.chat.annotations import read_threadings
from textaccess.chat.properties import antecedent_distance
from textaccess.corpora.catalog import find_corpus
from textaccess.metrics.links import WINDOW

# Shares are in percent.
THESIS = {
    "message_words": 10.24, "user_density": 14.32, "user_activity": 5.64, "thread_length": 6.46,
    "thread_users": 2.02, "thread_minutes": 3.5, "thread_span": 55.6, "log_users": 50.43, "user_threads": 2.42,
    "thread_density": 17.05, "longer_thread_density": 7.18, "antecedent_distance": 7.34,
}  # fmt: skip
THESIS_SHARES = {
    "short_messages": 30, "one_word_messages": 8, "singleton_threads": 38.3, "one_user_threads": 49.7,
    "one_thread_users": 50.9, "many_thread_users": 8.9, "thread_starts": 24.8, "adjacent_replies": 18.1,
    "direct_mentions": 44.39, "soft_mentions": 6.3,
}  # fmt: skip
WITHIN_A_TENTH = ("message_words", "user_density", "user_activity", "thread_length")


def recount(folder: Path) -> dict[str, float]:
    """The figures that differ most, counted with events, unannotated lines and bare clock times."""
    values: defaultdict[str, list[float]] = defaultdict(list)
    for name, gold in read_threadings(sorted(folder.glob("*.annotation.txt"))).items():
        messages = list(read_chat(folder / f"{name}.ascii.txt", warn=lambda _: None))
        threads: defaultdict[int, set[int]] = defaultdict(set)
        for line, parents in (gold.parents or {}).items():
            distance = antecedent_distance(line, parents)
            values["thread_starts"].append(100 * (distance == 0))
            values["adjacent_replies"].append(100 * (distance == 1))
            if messages[line].kind != "event":
                threads[gold.threads[line]] |= {line, *parents}
                window = range(max(0, line - WINDOW + 1), line + 1)
                values["thread_density"].append(len({gold.threads.get(each, -1 - each) for each in window}))
        for lines in (lines for lines in threads.values() if len(lines) > 1):
            values["thread_span"].append(max(lines) - min(lines))
            if (start := messages[min(lines)].time) and (end := messages[max(lines)].time):
                values["thread_minutes"].append(60 * (int(end[:2]) - int(start[:2])) + int(end[3:]) - int(start[3:]))
    return {name: fmean(own) for name, own in values.items()}


def main() -> None:
    folder = find_corpus("ubuntu-irc").fetch() / "train"
    stats = ta_json("chat-stats", *sorted(folder.glob("*.ascii.txt")), "--gold", *folder.glob("*.annotation.txt"))
    recounted = recount(folder)
    print(f"{'':<24}{'n':>8}{'measured':>10}{'thesis':>10}{'gap':>8}{'recounted':>11}")
    for name, published in (THESIS | THESIS_SHARES).items():
        mean = stats[name]["mean"] * (100 if name in THESIS_SHARES else 1)
        again = f"{recounted[name]:>11.2f}" if name in recounted else ""
        print(f"{name:<24}{stats[name]['n']:>8}{mean:>10.2f}{published:>10.2f}{mean / published - 1:>+8.0%}{again}")
    with Report() as report:
        for name in WITHIN_A_TENTH:
            gap = 100 * abs(stats[name]["mean"] / THESIS[name] - 1)
            report.figure(f"{name}: % away from the thesis", gap, at_most=10)


if __name__ == "__main__":
    main()

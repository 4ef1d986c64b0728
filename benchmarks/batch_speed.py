"""`--out-dir` with one worker and with two, and the reading of a small and a large Telegram export."""

import json
import tempfile
from itertools import count, islice
from pathlib import Path

from disentangle_speed import endless_log
from measuring import Report, cost_of

LOGS = 1000
LOG_MESSAGES = 200


def write_telegram_export(file: Path, megabytes: int) -> None:
    with file.open("w", encoding="utf-8") as export:
        export.write('{"name": "Benchmark", "type": "private_supergroup", "id": 1, "messages": [\n')
        for number, line in zip(count(1), endless_log()):
            speaker, _, text = line.partition("<")[2].rstrip().partition("> ")
            message = {
                "id": number,
                "type": "message",
                "date": "2025-06-02T09:00:00",
                "date_unixtime": "1748847600",
                "from": speaker,
                "from_id": f"user{speaker}",
                "reply_to_message_id": number - 3,
                "text": text,
                "text_entities": [{"type": "plain", "text": text}],
            }
            export.write("," * (number > 1) + json.dumps(message, indent=1))
            if number % 1000 == 0 and export.tell() > megabytes * 1e6:
                break
        export.write("]}")


def main() -> None:
    with Report() as report, tempfile.TemporaryDirectory() as scratch:
        logs, lines = Path(scratch, "logs"), endless_log()
        logs.mkdir()
        for number in range(LOGS):
            (logs / f"{number}.log").write_text("".join(islice(lines, LOG_MESSAGES)), "utf-8")
        one, two = (cost_of("disentangle", logs, "--out-dir", Path(scratch, f"out{n}"), "--jobs", n) for n in (1, 2))
        report.figure("one worker: logs a second", LOGS / one.seconds)
        report.figure("two workers: times that rate", one.seconds / two.seconds, at_least=1.6)

        costs = []
        for megabytes in (20, 200):
            write_telegram_export(Path(scratch, "result.json"), megabytes)
            costs.append(cost_of("read-chat", Path(scratch, "result.json")))
            report.figure(f"read-chat on {megabytes} MB of Telegram: seconds", costs[-1].seconds)
            report.figure(f"read-chat on {megabytes} MB of Telegram: peak MB", costs[-1].megabytes)
        report.figure("time at ten times the size", costs[1].seconds / costs[0].seconds, at_most=12)
        report.figure("memory at ten times the size", costs[1].megabytes / costs[0].megabytes, at_most=1.25)


if __name__ == "__main__":
    main()

"""How soon `list`, `next` and their pages answer. ARCHIVES names folders to add, as PATH does."""

import os
import re
import statistics
import subprocess
import time
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.harness import JUDGE, environment, interleaved, print_table, run

COMMANDS = [
    "list",
    "list 1912",
    "list bfs 실버",
    "list --tag dp --level s3..g5 --unsolved",
    "list --unsolved --sort level",
    "list --tags",
    "next",
]
PAGES = ["/", "/problems?q=bfs", "/problems?tag=DP&level=Silver&state=unsolved"]
ROUNDS = 7


def measure(folder: Path) -> None:
    if "ARCHIVES" not in os.environ:
        print("Skipped: set ARCHIVES to the folders of some archives.")
        return
    for archive in os.environ["ARCHIVES"].split(os.pathsep):
        run([JUDGE, "archive", "add", str(Path(archive).absolute())], folder)
    count = run([JUDGE, "list", "--all", "--json"], folder).stdout.count('{"problem":')
    print(f"{count:,} problems.\n")
    commands = {f"judge {words}": [JUDGE, *words.split()] for words in COMMANDS}
    seconds = interleaved(commands, folder, ROUNDS) | _page_seconds(folder)
    print_table(["Asked", "Time"], [[f"`{name}`", f"{one:.2f} s"] for name, one in seconds.items()])


def _page_seconds(folder: Path) -> dict[str, float]:
    command = [JUDGE, "serve", "--port", "0"]
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def timed(address: str) -> float:
        started = time.perf_counter()
        browser.open(address).read()
        return time.perf_counter() - started

    with subprocess.Popen(
        command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            found = (re.search(r"(http://\S+:\d+)/\S*", line) for line in server.stdout)
            address = next(filter(None, found))
            timed(address[0])  # for the token's cookie
            return {
                page: statistics.median(timed(address[1] + page) for _ in range(ROUNDS))
                for page in PAGES
            }
        finally:
            server.terminate()

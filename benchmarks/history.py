"""How soon `judge history` answers with 100,000 submissions."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.harness import JUDGE, interleaved, print_table, run

SUBMISSIONS = 100_000
PROBLEMS = 200

# Copies of a real submission, each with its own source and details, a minute apart.
_MULTIPLY = f"""
CREATE TEMP TABLE copies AS
    WITH RECURSIVE up(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM up WHERE n < {SUBMISSIONS})
    SELECT n, lower(hex(randomblob(16))) AS hash, 'problem-' || (n % {PROBLEMS}) AS slug FROM up;
INSERT INTO sources SELECT copies.hash, entry, language FROM copies, sources;
INSERT INTO files SELECT hash, path, content FROM copies, files;
INSERT INTO details SELECT n, json FROM copies, details;
INSERT INTO submissions (id, submitted_at, problem, location, name, verdict, points, max_points,
        passed, cases, cpu_s, memory_bytes, cases_hash, rules_hash, options, coverage, source)
    SELECT n, submitted_at + 60 * n, slug, slug, 'student-' || (n % 500) || '/sol.py',
        iif(n % 3, 'AC', 'WA'), points, max_points, passed, cases, cpu_s, memory_bytes,
        cases_hash, rules_hash, options, coverage, hash
    FROM copies, submissions;
UPDATE numbers SET last = {SUBMISSIONS};
"""
QUESTIONS = [
    "history",
    "history --json",
    "history problem-7",
    "history perfect-crime",
    "history --verdict WA --name student-42/",
    "history --name *nobody*",
    "history --show 1",
    "history --source 1",
    "list",
    "submit perfect-crime dp_table.py",
]


def measure(folder: Path) -> None:
    (folder / "problems").mkdir()
    run([JUDGE, "submit", "perfect-crime", "dp_table.py"], folder)
    path = folder / "data/judge/history.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(_MULTIPLY)
        (count,) = database.execute("SELECT count(*) FROM submissions").fetchone()
    print(f"{count:,} submissions take {path.stat().st_size / 2**20:.0f} MB.\n")
    seconds = interleaved({words: [JUDGE, *words.split()] for words in QUESTIONS}, folder)
    rows = [[f"`judge {words}`", f"{median:.3f} s"] for words, median in seconds.items()]
    print_table(["Command", "Time"], rows)

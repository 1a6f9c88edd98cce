"""Where each real set keeps its pages and solutions. A problem is one folder in all of them."""

import gzip
import json
import re
from pathlib import Path

# A page is imported whatever its solutions' language, but only these are judged.
SOURCE_SUFFIXES = (".py", ".cpp", ".java", ".js")


def programmers_folders(baekjoonhub: Path) -> list[Path]:
    return sorted(page.parent for page in baekjoonhub.glob("**/프로그래머스/*/*/README.md"))


def baekjoon_folders(baekjoonhub: Path) -> list[Path]:
    return sorted(page.parent for page in baekjoonhub.glob("**/백준/*/*/README.md"))


def leetcode_folders(doocs: Path) -> list[Path]:
    """Returns the problems about algorithms, without those about SQL, pandas or the shell."""
    solutions = sorted(doocs.glob("solution/*/*/Solution.py"))
    return [one.parent for one in solutions if "pandas" not in one.read_text("utf-8")]


def leetcode_slug(folder: Path) -> str:
    page = (folder / "README_EN.md").read_text("utf-8")
    link = re.search(r"leetcode\.com/problems/([\w-]+)", page)
    return link[1] if link else ""


def dataset_references(dataset: Path) -> dict[str, str]:
    """Returns the Python code for each slug, from a file of LeetCodeDataset or a folder of them."""
    references = {}
    for file in sorted(dataset.rglob("*.jsonl*")) if dataset.is_dir() else [dataset]:
        data = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        for record in map(json.loads, data.splitlines()):
            references[record["task_id"]] = record["completion"]
    return references


def rejected_files(archive: Path) -> list[Path]:
    """Returns testcase-ac's wrong solutions. A folder's name is its problem's number."""
    return sorted(archive.glob("testcase/boj/*/rejected_*"))


def number(folder: Path) -> int:
    """Returns the site's number, with which a folder's name begins: `1260. DFS와 BFS`."""
    return int(folder.name.partition(".")[0])


def is_sql(folder: Path) -> bool:
    """BaekjoonHub names a few queries `*.undefined`, so the page is searched as well."""
    return any(folder.glob("*.sql")) or "SQL" in (folder / "README.md").read_text("utf-8")


def solutions(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in SOURCE_SUFFIXES)

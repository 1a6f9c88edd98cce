import subprocess
import sys

import pytest


@pytest.fixture
def doubling(write):
    """A workspace with the problem `double`, and a right and a wrong solution."""
    return write(
        {
            "problems/double/cases/1.in": "2\n",
            "problems/double/cases/1.out": "4\n",
            "problems/double/cases/2.in": "3\n",
            "problems/double/cases/2.out": "6\n",
            "right.py": "print(2 * int(input()))\n",
            "wrong.py": "print(int(input()) ** 2)\n",
        }
    )


@pytest.fixture
def start(tmp_path):
    """Starts the command line without waiting for it. None outlives the test."""
    started = []

    def start_judge(*arguments, **options):
        process = subprocess.Popen(
            [sys.executable, "-m", "judge", *map(str, arguments)],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        started.append(process)
        return process

    yield start_judge
    for process in started:
        with process:
            process.kill()

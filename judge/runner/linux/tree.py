"""The supervisor's descendants, as /proc shows them. See proc_pid_stat(5)."""

from __future__ import annotations

import os
import time

_TICK_S = 1 / os.sysconf("SC_CLK_TCK")
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


class Process:
    """One reading of a process. Raises OSError if it is gone."""

    def __init__(self, pid: int) -> None:
        fields = _stat_fields(f"/proc/{pid}/stat")
        self.pid = pid
        self.state = fields[0]
        self.parent = int(fields[1])
        self.reaped_cpu_s = (int(fields[13]) + int(fields[14])) * _TICK_S
        self.threads = int(fields[17])
        self.resident_bytes = int(fields[21]) * _PAGE_BYTES

    def cpu_s(self) -> float:
        """From its CPU clock, which unlike /proc does not round down to ticks."""
        try:
            return time.clock_gettime(~self.pid << 3 | 2)  # as clock_getcpuclockid(3) builds it
        except OSError:
            return 0.0

    def is_runnable(self) -> bool:
        if self.state == b"R" or self.threads == 1:
            return self.state == b"R"
        tasks = f"/proc/{self.pid}/task"
        try:
            return any(_stat_fields(f"{tasks}/{tid}/stat")[0] == b"R" for tid in os.listdir(tasks))
        except OSError:  # a thread has just ended, so it has just run
            return True

    def proportional_bytes(self) -> int:
        """Resident memory, with each shared page divided among its sharers."""
        try:
            return int(_read(f"/proc/{self.pid}/smaps_rollup").split(b"Pss:")[1].split()[0]) * 1024
        except PermissionError:
            return self.resident_bytes
        except (OSError, IndexError):
            return 0

    def deleted_files(self, below: str) -> dict[int, int]:
        """Sizes by inode of the files that it holds open and no folder lists."""
        sizes = {}
        try:
            for link in os.scandir(f"/proc/{self.pid}/fd"):
                if os.readlink(link).startswith(below) and not link.stat().st_nlink:
                    sizes[link.stat().st_ino] = link.stat().st_size
        except OSError:
            pass
        return sizes


class Tree:
    """Not every kernel lists a process's children, so this scans /proc and remembers strangers."""

    def __init__(self) -> None:
        self._strangers: dict[int, int] = {}  # a reused pid has a new inode

    def descendants(self) -> list[Process]:
        with os.scandir("/proc") as entries:
            listed = {int(entry.name): entry.inode() for entry in entries if entry.name.isdigit()}
        strangers = {
            pid: inode for pid, inode in listed.items() if self._strangers.get(pid) == inode
        }
        children: dict[int, list[Process]] = {}
        for process in read_all([pid for pid in listed if pid not in strangers]):
            children.setdefault(process.parent, []).append(process)

        ours = _take_family(children, [os.getpid()])
        # A process whose parent has just vanished is in neither family until the next scan.
        for process in _take_family(children, [0, *strangers]):
            strangers[process.pid] = listed[process.pid]
        self._strangers = strangers
        return ours


def read_all(pids: list[int]) -> list[Process]:
    processes = []
    for pid in pids:
        try:
            processes.append(Process(pid))
        except (OSError, IndexError):
            continue
    return processes


def _take_family(children: dict[int, list[Process]], roots: list[int]) -> list[Process]:
    family = [child for root in roots for child in children.pop(root, [])]
    for process in family:
        family += children.pop(process.pid, [])
    return family


def _stat_fields(path: str) -> list[bytes]:
    """Those after the command name, which may itself hold spaces and brackets."""
    return _read(path).rpartition(b")")[2].split()


def _read(path: str) -> bytes:
    fd = os.open(path, os.O_RDONLY)
    try:
        return os.read(fd, 4096)
    finally:
        os.close(fd)

"""The processes of one run, as psutil shows them."""

import time
from contextlib import suppress

import psutil

from judge.runner.meter import MAX_PROCESSES

# Every process of a run inherits this variable, by which we know it even once it is an orphan.
MARK = "JUDGE_RUN"
# Where the system does not tell waiting for a core from sleeping, this long without CPU is sleep.
_STALLED_S = 0.1


class Family:
    def __init__(self, mark: str, strangers: set[int]) -> None:
        self._mark = mark
        self._seen = strangers
        self._members: dict[int, psutil.Process] = {}
        self._cpu_by_pid: dict[int, float] = {}
        self._progress = (0.0, time.monotonic())

    def adopt(self, pid: int) -> None:
        with suppress(psutil.Error):
            self._members[pid] = psutil.Process(pid)

    def members(self) -> list[psutil.Process]:
        listed = set(psutil.pids())
        for pid in sorted(listed - self._seen):
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.ppid() in self._members or process.environ().get(MARK) == self._mark:
                    self._members[pid] = process
        self._seen = listed
        self._members = {pid: member for pid, member in self._members.items() if pid in listed}
        return list(self._members.values())

    def cpu_s(self, members: list[psutil.Process]) -> float:
        with_reaped = 0.0
        for member in members:
            with suppress(psutil.Error):
                times = member.cpu_times()
                self._cpu_by_pid[member.pid] = own = times.user + times.system
                with_reaped += own + times.children_user + times.children_system
        return max(sum(self._cpu_by_pid.values()), with_reaped)

    def is_runnable(self, members: list[psutil.Process], partners: list[int]) -> bool:
        cpu_s = sum(self._cpu_by_pid.values())
        watched = list(members)
        for pid in partners:
            with suppress(psutil.Error):
                watched.append(psutil.Process(pid))
                cpu_s += sum(watched[-1].cpu_times()[:2])
        if cpu_s != self._progress[0]:
            self._progress = (cpu_s, time.monotonic())
        if psutil.LINUX:  # elsewhere psutil calls a sleeping process running
            return any(_has_runnable_thread(process) for process in watched)
        return time.monotonic() - self._progress[1] < _STALLED_S

    def kill(self) -> None:
        while living := [one for one in self.members() if _is_alive(one)]:
            for member in living:
                with suppress(psutil.Error):
                    member.kill()
            time.sleep(0.001)


def _has_runnable_thread(process: psutil.Process) -> bool:
    try:
        states = (psutil.Process(thread.id).status() for thread in process.threads())
        return psutil.STATUS_RUNNING in states
    except psutil.Error:
        return False


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.Error:
        return False


def count_threads(members: list[psutil.Process]) -> int:
    total = 0
    for member in members:
        with suppress(psutil.Error):
            total += member.num_threads()
    return total


def memory_bytes(members: list[psutil.Process]) -> int:
    """The largest process, and what each of the others shares with nobody."""
    sizes = []
    for member in members[:MAX_PROCESSES]:
        with suppress(psutil.Error):
            sizes.append((member.memory_info().rss, member))
    sizes.sort(key=lambda sized: sized[0])
    total = sizes.pop()[0] if sizes else 0
    for _, member in sizes:
        with suppress(psutil.Error):
            total += member.memory_full_info().uss
    return total

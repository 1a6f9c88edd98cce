"""System calls that the standard library does not wrap."""

import ctypes
import os

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_CHILD_SUBREAPER = 36
PR_SET_NO_NEW_PRIVS = 38
SIGKILL = 9  # importing `signal` costs more than the rest of the supervisor's start

_CAP_DAC_OVERRIDE = 1 << 1
_CAPABILITY_VERSION_3 = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def syscall(number: int, *arguments: int | bytes) -> int:
    return _call("syscall", number, *arguments)


def prctl(option: int, value: int, extra: int | bytes = 0) -> None:
    _call("prctl", option, value, extra, 0, 0)


def drop_capabilities() -> None:
    """Leaves root only its access to others' files, which Landlock then narrows."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    held = (ctypes.c_uint32 * 6)()
    _call("capget", ctypes.addressof(header), ctypes.addressof(held))
    kept = (ctypes.c_uint32 * 6)(held[0] & _CAP_DAC_OVERRIDE, held[1] & _CAP_DAC_OVERRIDE)
    _call("capset", ctypes.addressof(header), ctypes.addressof(kept))


def _call(function: str, *arguments: int | bytes) -> int:
    # ctypes passes a bare int as a C int, which would cut an address in half.
    wide = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(_libc, function)(*wide)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result

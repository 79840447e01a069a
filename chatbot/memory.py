import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps what a thread has freed for that thread alone, so each build would add to the last."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)

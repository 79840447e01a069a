from collections.abc import Callable

# Hears the share of the work that is done, from 0 to 1.
Progress = Callable[[float], object]


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a stage that takes the whole from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)

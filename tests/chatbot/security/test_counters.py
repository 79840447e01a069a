from threading import Event

from django.core.cache.backends.locmem import LocMemCache

from chatbot.security.counters import Counters


def admit(process, **limits):
    """One use, with its report to the cache finished."""
    admitted = process.admit(limits)
    process._reporter.submit(int).result()
    return admitted


def test_a_refused_use_counts_against_nothing_and_the_next_minute_starts_afresh(clock):
    process = Counters()
    assert [admit(process, person=2, hall=3) for _ in range(5)] == [True, True, False, False, False]
    assert [admit(process, hall=3) for _ in range(2)] == [True, False]
    clock[0] += 60
    assert admit(process, person=2, hall=3)


def test_processes_share_a_limit_to_within_a_tenth_each():
    shared = LocMemCache("shared", {})
    processes = [Counters(shared) for _ in range(3)]
    admitted = sum(admit(process, hall=100) for _ in range(100) for process in processes)
    assert 100 <= admitted <= 130


def test_a_quiet_key_never_reaches_the_cache():
    shared = LocMemCache("quiet", {})
    process = Counters(shared)
    assert all(admit(process, person=30) for _ in range(2))
    assert not shared._cache


def test_a_cache_that_hangs_holds_nobody_up_and_is_left_alone_until_the_next_minute(clock):
    released, calls = Event(), []

    class Hanging:
        def add(self, key, *_):
            calls.append(key)
            assert released.wait(10)
            raise TimeoutError

    process = Counters(Hanging())
    assert sum(process.admit({"hall": 50}) for _ in range(80)) == 50
    released.set()
    assert admit(process, other=1)
    assert len(calls) == 1
    clock[0] += 60
    assert admit(process, other=1)
    assert len(calls) == 2

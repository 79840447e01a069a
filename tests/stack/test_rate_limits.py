from time import perf_counter

from chatbot.security import counters
from chatbot.server import services
from chatbot.server.cache import ForgivingRedisCache


def test_limits_are_shared_through_redis_and_outlast_its_hanging(redis_server, monkeypatch):
    monkeypatch.setattr(counters, "time", lambda: 0)
    shared = ForgivingRedisCache(redis_server.url, services.cache(redis_server.url))
    processes = [counters.Counters(shared) for _ in range(2)]
    admitted = 0
    for process in processes * 100:
        admitted += process.admit({"hall": 100})
        process._reporter.submit(int).result()
    assert 100 <= admitted <= 120

    redis_server.freeze()
    try:
        started = perf_counter()
        assert sum(processes[0].admit({"office": 100}) for _ in range(200)) == 100
        assert perf_counter() - started < services.REDIS_TIMEOUT_SECONDS
        processes[0]._reporter.submit(int).result()
    finally:
        redis_server.thaw()
        shared.backends._resting_until = 0

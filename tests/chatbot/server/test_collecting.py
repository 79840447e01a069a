import gc
import weakref

from chatbot.server import collecting


class Cycle:
    def __init__(self):
        self.itself = self


def test_what_outlives_a_slow_collection_is_passed_over_until_the_next_sweep(monkeypatch):
    monkeypatch.setattr(collecting, "SLOW_SECONDS", -1)
    collector, cycle = collecting.Collector(), Cycle()
    alive = weakref.ref(cycle)
    gc.callbacks.append(collector.watch)
    try:
        gc.collect()
        del cycle
        gc.collect()
        assert alive()
        collector.sweep()
        assert not alive()
    finally:
        gc.callbacks.remove(collector.watch)
        gc.unfreeze()

from django.dispatch import Signal

worker_starting = Signal()
# Every few seconds in each worker. Apps queue their unfinished jobs again on this: a broker forgets those
# that a killed worker held, and Redis forgets all when it restarts.
worker_looking = Signal()

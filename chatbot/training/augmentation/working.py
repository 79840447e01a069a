"""Carries out runs, one at a time and a step at a time. Safe to kill at any point."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from django.db import OperationalError, transaction

from chatbot.answering.directory import Directory
from chatbot.guides import live
from chatbot.locks import lock
from chatbot.training.augmentation.built_in_writer import write_built_in
from chatbot.training.augmentation.client import Client
from chatbot.training.augmentation.endpoint import configured_endpoint
from chatbot.training.augmentation.faults import OF_ONE_STEP, FaultError
from chatbot.training.augmentation.model_writer import CancelledError, ModelWriter
from chatbot.training.augmentation.models import Candidate, Run, Step
from chatbot.training.augmentation.screening import Screen

# So many steps given up in a row show that the fault is not in their texts.
MAX_SKIPS = 3

Writer = Callable[[Step, Directory], list[str]]

log = logging.getLogger(__name__)


def drain() -> None:
    """The lock dies with its process. So whoever gets it knows that a running run was cut short."""
    unfinished = Run.objects.filter(state__in=Run.UNFINISHED).order_by("pk")
    while unfinished.exists():
        with lock("augment", wait=False) as taken:
            if not taken:
                return
            if (run := unfinished.first()) and unfinished.filter(pk=run.pk).update(state=Run.State.RUNNING):
                _carry_out(run)


def _carry_out(run: Run) -> None:
    running = Run.objects.filter(pk=run.pk, state=Run.State.RUNNING)
    try:
        with _writer(run) as write:
            screen, skips = Screen(), 0
            # Steps that were given up before come last, or they could stop every resume.
            for step in run.steps.filter(done=False).order_by("fault", "pk"):
                if not running.update(fault="", detail=""):
                    return
                try:
                    _take(step, write, screen)
                    skips = 0
                except FaultError as fault:
                    if fault.code not in OF_ONE_STEP:
                        raise
                    run.steps.filter(pk=step.pk).update(fault=fault.code)
                    skips += fault.code != "row_gone"
                    if skips == MAX_SKIPS:
                        raise
        running.update(state=Run.State.DONE, fault="", detail="")
    except CancelledError:
        pass
    except FaultError as fault:
        running.update(state=Run.State.STOPPED, fault=fault.code, detail=fault.detail)
    except OperationalError:
        # The run stays unfinished, and goes on once the database is back.
        raise
    except Exception:
        log.exception("Augmentation run %s crashed", run.pk)
        running.update(state=Run.State.STOPPED, fault="crashed", detail="")


@contextmanager
def _writer(run: Run) -> Iterator[Writer]:
    if not run.model:
        yield partial(write_built_in, count=run.per_step)
    elif endpoint := configured_endpoint():
        Run.objects.filter(pk=run.pk).update(model=endpoint.model)
        with closing(Client(endpoint)) as client:
            yield ModelWriter(run, client)
    else:
        raise FaultError("not_configured")


def _take(step: Step, write: Writer, screen: Screen) -> None:
    """A reply that arrives after a cancel was paid for, and is kept."""
    engine = live.engine()
    if step.row_ids and not any(row_id in engine.directory.rows for row_id in step.row_ids):
        raise FaultError("row_gone")
    candidates = screen(step, write(step, engine.directory), engine)
    with transaction.atomic():
        if Step.objects.filter(pk=step.pk, done=False).update(done=True, fault=""):
            Candidate.objects.bulk_create(candidates)

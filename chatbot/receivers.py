"""Signal receivers that are imported when first called, so that a command loads only what it uses."""

from typing import Any

from django.dispatch import Signal
from django.utils.module_loading import import_string


def connect(signal: Signal, receiver: str, sender: object = None) -> None:
    """`receiver` is the dotted path of a function."""

    def receive(**arguments: Any) -> Any:
        return import_string(receiver)(**arguments)

    signal.connect(receive, sender, weak=False, dispatch_uid=receiver)

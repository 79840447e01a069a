"""Apart from the code that raises it, so that catching it imports no torch."""


class EncoderUnavailableError(Exception):
    pass

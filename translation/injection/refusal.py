"""Why a term was left as it was."""


class Refusal(Exception):
    """The sentence would, or might, be worse with the term in it. The message says why."""

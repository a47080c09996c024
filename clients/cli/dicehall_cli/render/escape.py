"""Keeps other people's text from acting on a terminal.

`main` imports this before gRPC may be loaded, so it must not import the client.
"""

import unicodedata

# These categories are controls, lone surrogates, and line and paragraph separators.
_ACTIVE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
# These reorder the rest of a line. Other format characters, such as joiners, are part of names.
_BIDI_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def escape(text: str) -> str:
    """The text as one line, with its control characters spelled out.

    Markup needs no escaping, because our consoles do not parse it.
    """
    return "".join(ascii(c)[1:-1] if _is_active(c) else c for c in text)


def _is_active(character: str) -> bool:
    return (
        unicodedata.category(character) in _ACTIVE_CATEGORIES
        or unicodedata.bidirectional(character) in _BIDI_OVERRIDES
    )

"""The sentences that a visitor has tried on their own model, for the report."""

import time

_MOST_KEPT = 12
_LOOKED_AT = 1.5  # seconds; a text that went sooner was still being typed


class Tried:
    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._earlier: list[str] = []
        self._latest, self._typed_at = "", 0.0

    def note(self, text: str, is_whole: bool = False) -> None:
        """One that `is_whole` was clicked, not typed."""
        if time.monotonic() - self._typed_at >= _LOOKED_AT:
            self._earlier = self.sentences
        self._latest, self._typed_at = text.strip(), 0.0 if is_whole else time.monotonic()

    @property
    def sentences(self) -> list[str]:
        """One that the next only goes on from was a pause in typing."""
        earlier = self._earlier
        if earlier and self._latest.startswith(earlier[-1]):
            earlier = earlier[:-1]
        return [text for text in dict.fromkeys([*earlier, self._latest]) if text][-_MOST_KEPT:]

"""A file that tama has a part in."""

import os
from abc import ABC, abstractmethod


class Target(ABC):
    """Texts are the file's whole content, and empty when there is no file."""

    executable = False
    is_hook = True
    """Otherwise it shows the pet."""
    is_line = True
    """Of those that show the pet: `tama statusline` turns it on and off."""

    def __init__(self, path: str) -> None:
        self.path = path

    @abstractmethod
    def add(self, text: str) -> str:
        """The text with tama's part in it once, and up to date."""

    @abstractmethod
    def remove(self, text: str) -> str:
        """The text without tama's part."""

    @abstractmethod
    def probes(self, text: str) -> list[list[str]]:
        """How to run each of tama's commands in the text."""

    def holds_tama(self, text: str) -> bool:
        return self.remove(text) != text

    def is_impaired(self) -> bool:
        """Whether it needs writing again even if its text is right."""
        return self.executable and not os.access(self.path, os.X_OK)

    def accompany(self, before: str, after: str) -> None:  # noqa: B027
        """Bring along the files that come and go with this one, once it has been written."""

    def obstacle(self, text: str) -> str:
        """Why tama has to stay out of this file, if it does."""
        return ""

    def describe(self, *, on: bool) -> str:
        """What adding or removing tama's part means, where that is not a matter of hooks."""
        return ""

"""What connecting a service needs from whoever is at the keyboard."""

from typing import Protocol


class Dialogue(Protocol):
    def tell(self, text: str) -> None: ...

    def ask(self, key: str, question: str, *, secret: bool = False) -> str:
        """Never empty. `key` names the environment variable that can answer instead."""

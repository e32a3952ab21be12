"""How the bot behaves in one channel or thread."""

from dataclasses import dataclass

from knowledge.writeup import Language


@dataclass(frozen=True)
class Channel:
    mode: str
    framework: str | None = None
    language: Language | None = None
    is_muted: bool = False
    learns: bool = False
    """A moderator has let the bot learn from the cases that are solved here."""

    @property
    def allows_remarks(self) -> bool:
        """Whether the bot may post what no moderator has approved."""
        return self.mode != "draft" and not self.is_muted

    def explains_failure(self, is_addressed: bool) -> bool:
        """Whether the bot says so when it could not take a message."""
        return self.allows_remarks and (self.mode == "help" or is_addressed)

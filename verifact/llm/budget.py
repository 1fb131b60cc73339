from dataclasses import dataclass

from verifact.llm.errors import OverBudgetError


@dataclass
class Budget:
    """What may be spent, and what has been. Failed calls are charged too."""

    max_tokens: int
    max_seconds: float
    calls: int = 0
    tokens: int = 0
    seconds: float = 0.0

    @property
    def seconds_left(self) -> float:
        return self.max_seconds - self.seconds

    def require(self, tokens: int) -> None:
        if self.seconds_left <= 0:
            raise OverBudgetError(
                f"The check's {self.max_seconds:g} seconds for the LLM are spent."
            )
        if self.tokens + tokens > self.max_tokens:
            raise OverBudgetError(f"The check's {self.max_tokens:,} tokens for the LLM are spent.")


def estimate_tokens(text: str) -> int:
    """On the high side for English, so that it also holds for accented text."""
    return len(text.encode()) // 3 + 1

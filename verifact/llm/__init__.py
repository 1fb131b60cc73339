"""A chat client for Groq and for OpenAI-compatible servers. It is free of Django."""

from verifact.llm.budget import Budget
from verifact.llm.chat import Chat
from verifact.llm.errors import LlmError
from verifact.llm.servers import Endpoint

__all__ = ["Budget", "Chat", "Endpoint", "LlmError"]

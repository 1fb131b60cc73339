"""What an optional LLM may do for a check. Nothing that it says counts unchecked."""

from claims.api.models.keys import ApiKey, Sandbox, Scope

__all__ = ["ApiKey", "Sandbox", "Scope"]

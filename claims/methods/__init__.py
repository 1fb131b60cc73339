"""The ways to reach a verdict, by name."""

from claims.types import Method, MethodOptions
from verifact.errors import InvalidInputError
from verifact.nlp.models import Models

METHOD_NAMES = ("default", "reference")


def build_method(options: MethodOptions, models: Models) -> Method:
    if options.name == "default":
        from claims.methods.default import DefaultMethod
        from claims.multilingual.routing import LanguageRouter

        return LanguageRouter(DefaultMethod(models, options), models, options)
    if options.name == "reference":
        from claims.methods.reference import ReferenceMethod

        return ReferenceMethod(models)
    raise InvalidInputError(
        f"There is no method {options.name!r}. Choose from {', '.join(METHOD_NAMES)}.",
        field="method",
    )

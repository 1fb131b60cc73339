"""Fields that refuse what DRF's own would quietly convert."""

from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import serializers

from sources.addresses import domain_pattern
from verifact.errors import InvalidInputError


class Input(serializers.Serializer[Any]):
    """Null counts as left out. A name that is not known is refused, since it may be a typo."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if value is not None}
            if unknown := [name for name in data if name not in self.fields]:
                known = f"There is no such field. Choose from {', '.join(self.fields)}."
                raise serializers.ValidationError({unknown[0]: [known]})
        return super().to_internal_value(data)

    @classmethod
    def read(cls, data: Any) -> dict[str, Any]:
        serializer = cls(data=data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class Output(serializers.Serializer[Any]):
    """Only the fields that are declared go out."""


def words(help_text: str | None = None, **options: Any) -> serializers.CharField:
    return serializers.CharField(help_text=help_text, **options)


def strings(help_text: str | None = None, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text, **options)


def one_of(choices: Iterable[str], help_text: str | None = None, **options: Any) -> Any:
    """Typed Any, because our fields called `label` shadow an attribute of DRF's."""
    return serializers.ChoiceField([str(each) for each in choices], help_text=help_text, **options)


class Text(serializers.CharField):
    default_error_messages = {
        "invalid": "This must be a string.",
        "max_length": "This is longer than the limit of {max_length:,} characters.",
    }

    def __init__(self, most: int, **options: Any) -> None:
        options.setdefault("required", False)
        options.setdefault("allow_blank", not options["required"])
        # Offsets count in the text as it was sent.
        super().__init__(max_length=most, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Domain(Text):
    def __init__(self) -> None:
        super().__init__(300, required=True)

    def run_validation(self, *args: Any, **kwargs: Any) -> str:
        try:
            return domain_pattern(super().run_validation(*args, **kwargs))
        except InvalidInputError as error:
            raise serializers.ValidationError(error.message) from error


class Items(serializers.ListField):
    """A list that is measured before its items are read."""

    default_error_messages = {"max_length": "This has more than the limit of {max_length:,} items."}

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)

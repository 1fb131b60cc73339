"""The forms that the desk's pages and the admin share."""

from django import forms
from django.utils.text import slugify

from sources.models import Publisher, Tier
from sources.ratings.patterns import clean_pattern
from sources.types import Flag
from verifact.errors import InvalidInputError

FLAG_CHOICES = [(flag.value, flag.value.replace("_", "-").capitalize()) for flag in Flag]


class PublisherForm(forms.ModelForm):
    reason = forms.CharField(max_length=2000, widget=forms.Textarea({"rows": 2}))
    flags = forms.MultipleChoiceField(
        choices=FLAG_CHOICES, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Publisher
        fields = ["name", "pattern", "tier", "reason", "flags", "owner_group", "scope", "review_on"]
        widgets = {"review_on": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    def clean_pattern(self) -> str:
        try:
            return clean_pattern(self.cleaned_data["pattern"])
        except InvalidInputError as error:
            raise forms.ValidationError(error.message) from error


class TierForm(forms.ModelForm):
    class Meta:
        model = Tier
        fields = ["name", "weight", "description"]
        help_texts = {"weight": "From 0 (never counts) to 2. An ordinary source has 1."}
        widgets = {"description": forms.Textarea({"rows": 2})}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.instance.slug:
            self.instance.slug = slugify(name, allow_unicode=True)[:50]
            if not self.instance.slug or Tier.objects.filter(slug=self.instance.slug).exists():
                raise forms.ValidationError("Choose a name that is more unlike the other tiers'.")
        return name

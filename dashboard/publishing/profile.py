from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import Role
from accounts.requests import actor_of
from claims.publishing.models import DeskProfile
from claims.publishing.profile import set_profile
from dashboard.access import requires
from verifact.errors import InvalidInputError


class ProfileForm(forms.Form):
    name = forms.CharField(label="The desk's name", max_length=80)
    about = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 6}),
        help_text="Who runs and funds the desk, and how to reach it, for the methodology page.",
    )
    logo = forms.FileField(required=False, help_text="PNG, JPEG, WebP or GIF.")
    remove_logo = forms.BooleanField(required=False)


@requires(Role.ADMIN)
def edit(request: HttpRequest) -> HttpResponse:
    current = DeskProfile.current()
    form = ProfileForm(
        request.POST or None,
        request.FILES or None,
        initial={"name": current.name, "about": current.about},
    )
    if not current.logo:
        del form.fields["remove_logo"]
    if form.is_valid():
        try:
            set_profile(actor=actor_of(request), **form.cleaned_data)
        except InvalidInputError as error:
            form.add_error(None, error.message)
        else:
            messages.success(request, "Saved.")
            return redirect("publishing:profile")
    return render(request, "publishing/profile.html", {"form": form})

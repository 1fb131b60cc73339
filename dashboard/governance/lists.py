"""Import and export of credibility lists."""

import io
from pathlib import PurePath

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Role
from accounts.requests import actor_of
from claims.insight.impact import impact_of
from dashboard.access import requires
from sources.ratings import changes
from sources.ratings.importing import import_list, plan_import
from sources.ratings.list_files import HEADER, ListFile, publisher_rows, read_list
from verifact.errors import InvalidInputError
from verifact.files.writing import csv_lines, write_xlsx
from verifact.nlp.text import one_line
from verifact.serial import from_json, to_json

_SALT = "credibility-list"
_PREVIEW_SECONDS = 3600


class UploadForm(forms.Form):
    file = forms.FileField(help_text="CSV, xlsx or JSON, up to 20 MB.")
    name = forms.CharField(
        label="Name of the list",
        required=False,
        max_length=80,
        help_text="Scores replace those imported earlier under this name. By default, the file's.",
    )


@requires(Role.ADMIN)
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        sent = form.cleaned_data["file"]
        name = form.cleaned_data["name"] or PurePath(sent.name).stem
        try:
            file = read_list(sent, file_name=sent.name, name=name)
        except InvalidInputError as error:
            form.add_error("file", error.message)
        else:
            context = {
                "file": file,
                "plan": plan_import(file),
                "impact": impact_of(lambda: import_list(actor=actor_of(request), file=file)),
                # The page carries what was previewed, so exactly that is saved.
                "previewed": signing.dumps(to_json(file), salt=_SALT, compress=True),
            }
            return render(request, "governance/import_preview.html", context)
    return render(request, "governance/import.html", {"form": form})


@requires(Role.ADMIN)
@require_POST
def save(request: HttpRequest) -> HttpResponse:
    try:
        data = signing.loads(
            request.POST.get("previewed", ""), salt=_SALT, max_age=_PREVIEW_SECONDS
        )
    except signing.BadSignature as error:
        raise InvalidInputError("The preview has expired. Upload the file again.") from error
    file = from_json(ListFile, data)
    import_list(actor=actor_of(request), file=file)
    messages.success(request, f"Imported {file.name}.")
    return redirect("governance:sources")


@requires(Role.ADMIN)
@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    name = one_line(request.POST.get("name", ""))

    def change() -> None:
        changes.remove_list(actor=actor_of(request), name=name)

    if "previewed" not in request.POST:
        context = {"name": name, "impact": impact_of(change)}
        return render(request, "governance/remove_list.html", context)
    change()
    messages.success(request, f"Removed {name}.")
    return redirect("governance:sources")


@requires(Role.CHECKER)
@require_safe
def download(request: HttpRequest) -> FileResponse:
    content, ending = io.BytesIO(), "xlsx" if request.GET.get("as") == "xlsx" else "csv"
    if ending == "xlsx":
        write_xlsx(content, HEADER, publisher_rows())
    else:
        content.write("".join(csv_lines(HEADER, publisher_rows())).encode())
    content.seek(0)
    return FileResponse(content, as_attachment=True, filename=f"publishers.{ending}")

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.text import Truncator

from accounts.admin_base import ReadOnlyAdmin
from accounts.models import Channel, Visibility
from accounts.requests import actor_of
from evidence.library.files import SUFFIXES
from evidence.library.ingest import Ingestion
from evidence.library.models import LibraryDocument, Status
from evidence.library.shelving import restore, withdraw
from verifact.files.streams import MEGABYTE

MAX_UPLOAD_BYTES = 20 * MEGABYTE
MAX_PROBLEMS_SHOWN = 10
MAX_SEARCH_WORDS = 20
MAX_CHARACTERS_SHOWN = 20_000
COLUMNS = ("title", "source", "published", "passage_count", "visibility", "status")


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text="Text, Markdown, HTML, PDF, Word, CSV, xlsx or JSON Lines, up to "
        f"{MAX_UPLOAD_BYTES // MEGABYTE} MB. It replaces an earlier upload of the same name.",
        widget=forms.FileInput(attrs={"accept": ",".join(sorted(SUFFIXES))}),
    )
    visibility = forms.ChoiceField(
        label="Who may see quotes",
        choices=[(Visibility.PUBLIC, "Anyone who checks a claim"), (Visibility.DESK, "The desk")],
    )

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file.size > MAX_UPLOAD_BYTES:
            raise forms.ValidationError("That file is too large. Add it with: verifact ingest")
        return file


@admin.register(LibraryDocument)
class LibraryDocumentAdmin(ReadOnlyAdmin):
    list_display = COLUMNS
    list_filter = ["status", "snapshot__visibility", "snapshot__language"]
    search_fields = ["snapshot__title", "snapshot__url", "source"]
    fields = (*COLUMNS, "address", "added_at", "text")
    ordering = ["-pk"]
    actions = ["withdraw_documents", "restore_documents"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LibraryDocument]:
        return LibraryDocument.objects.visible_to(actor_of(request, Channel.ADMIN)).with_details()

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[LibraryDocument], bool]:
        return queryset.mentioning(search_term.split()[:MAX_SEARCH_WORDS]), False

    def has_add_permission(self, request: HttpRequest) -> bool:
        user = actor_of(request, Channel.ADMIN).user
        return user is not None and user.is_editor

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST or None, request.FILES or None)
        if form.is_valid():
            self._ingest(request, **form.cleaned_data)
            return redirect("admin:library_librarydocument_changelist")
        context = self.admin_site.each_context(request)
        context |= {"title": "Add documents to the library", "opts": self.opts, "form": form}
        return TemplateResponse(request, "library/upload.html", context)

    @admin.action(description="Withdraw from the library", permissions=["add"])
    def withdraw_documents(self, request: HttpRequest, chosen: QuerySet[LibraryDocument]) -> None:
        count = withdraw(actor=actor_of(request, Channel.ADMIN), documents=chosen)
        self.message_user(request, f"Withdrawn: {count}. Later checks will not find them.")

    @admin.action(description="Restore to the library", permissions=["add"])
    def restore_documents(self, request: HttpRequest, chosen: QuerySet[LibraryDocument]) -> None:
        withdrawn = chosen.filter(status=Status.WITHDRAWN)
        count = restore(actor=actor_of(request, Channel.ADMIN), documents=withdrawn)
        self.message_user(request, f"Restored: {count}.")

    @admin.display(ordering="snapshot__title")
    def title(self, document: LibraryDocument) -> str:
        return Truncator(str(document)).chars(100)

    @admin.display(ordering="snapshot__published")
    def published(self, document: LibraryDocument) -> Any:
        return document.snapshot.published

    def visibility(self, document: LibraryDocument) -> str:
        return "Anyone" if document.snapshot.visibility == Visibility.PUBLIC else "The desk"

    def address(self, document: LibraryDocument) -> str:
        return document.snapshot.url or "-"

    def text(self, document: LibraryDocument) -> str:
        return Truncator(document.snapshot.text).chars(MAX_CHARACTERS_SHOWN)

    def _ingest(self, request: HttpRequest, file: Any, visibility: str) -> None:
        problems: list[str] = []
        actor = actor_of(request, Channel.ADMIN)
        ingestion = Ingestion(actor, Visibility(visibility), on_problem=problems.append)
        ingestion.add_upload(file.file, file.name)
        tally = ingestion.finish()
        self.message_user(request, str(tally), messages.WARNING if problems else messages.SUCCESS)
        for problem in problems[:MAX_PROBLEMS_SHOWN]:
            self.message_user(request, problem, messages.ERROR)

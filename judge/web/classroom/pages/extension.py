"""Gives one student a later deadline, or takes it back."""

import copy
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from judge.web.access import go_to
from judge.web.classroom.accounts import students
from judge.web.classroom.assignment_form import Moment
from judge.web.classroom.models import Assignment
from judge.web.classroom.pages.assignment import render_tab
from judge.web.classroom.permissions import assignment_by_id
from judge.web.classroom.preview import Preview, unconfirmed
from judge.web.request import Request


class _Form(forms.Form):
    deadline = Moment(
        label=gettext_lazy("Their deadline"),
        required=False,
        help_text=gettext_lazy(
            "The time for late work moves by as much. Empty: the usual deadline."
        ),
    )

    def __init__(self, assignment: Assignment, posted: Any) -> None:
        super().__init__(posted)
        self._assignment = assignment
        named = [(one.pk, f"{one.username} {one.first_name}") for one in students()]
        self.fields["student"] = forms.ChoiceField(label=_("Student"), choices=[("", ""), *named])

    def clean_deadline(self) -> float | None:
        deadline: float | None = self.cleaned_data["deadline"]
        if deadline and deadline <= self._assignment.deadline:
            raise forms.ValidationError(_("This must come after the deadline."))
        return deadline


def edit(request: Request, id: int) -> HttpResponse:
    assignment = assignment_by_id(request.viewer, id)
    form = _Form(assignment, request.POST if request.method == "POST" else None)
    preview = _save(request, id, **form.cleaned_data) if form.is_valid() else None
    if form.is_valid() and not preview:
        return go_to(request, f"/assignments/{id}/time")
    status = 422 if form.errors else 200
    template = "classroom/extension.html"
    return render_tab(request, template, assignment, status=status, form=form, preview=preview)


@transaction.atomic
def _save(request: Request, id: int, student: str, deadline: float | None) -> Preview | None:
    """Saves nothing, and returns the preview, if a grade would change without a yes."""
    saved = assignment_by_id(request.viewer, id)
    edited = copy.copy(saved)
    deadlines = saved.extensions | {student: deadline}
    edited.extensions = {account: own for account, own in deadlines.items() if own}
    if not (preview := unconfirmed(request, saved, edited)):
        edited.save(update_fields=["extensions"])
    return preview

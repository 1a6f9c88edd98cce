"""The form of an assignment."""

import re
from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from judge.cases.obstacle import why_no_verdict
from judge.cases.suite import has_only_samples
from judge.features.classroom.disclosure import WhyLevel
from judge.features.classroom.rules import FULL_POINTS
from judge.features.service.library import Library
from judge.judging.explain import no_cases
from judge.model.errors import BadInput
from judge.model.wording import worded, wording_of
from judge.web.classroom.models import Assignment

MAX_PROBLEMS = 26  # they are called A to Z
_MOST_POINTS = 1000
_YEARS = range(2000, 3000)


class Moment(forms.DateTimeField):
    """Typed and shown by the server's clock, and kept as seconds since 1970."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and (value.tzinfo or value.year not in _YEARS):
            raise forms.ValidationError(self.error_messages["invalid"])

    def prepare_value(self, value: Any) -> Any:
        return datetime.fromtimestamp(value) if isinstance(value, float) else value

    def clean(self, value: Any) -> float | None:
        typed: datetime | None = super().clean(value)
        return typed.timestamp() if typed else None


class AssignmentForm(forms.ModelForm):  # type: ignore[type-arg]
    title = forms.CharField(label=gettext_lazy("Title"), max_length=100)
    problems = forms.CharField(
        label=gettext_lazy("Problems"),
        max_length=5000,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        help_text=gettext_lazy(
            "One on each line, such as tree-bfs or boj/1260. Each is worth 100 points. "
            "For another weight, write tree-bfs = 30."
        ),
    )
    starts_at = Moment(label=gettext_lazy("Start"))
    deadline = Moment(label=gettext_lazy("Deadline"))
    late_until = Moment(
        label=gettext_lazy("Take late work until"),
        required=False,
        help_text=gettext_lazy("Empty: no late work."),
    )
    late_penalty = forms.IntegerField(
        label=gettext_lazy("Late penalty"),
        min_value=0,
        max_value=100,
        help_text=gettext_lazy("Percent off for each day that has begun."),
    )
    scoring = forms.ChoiceField(
        label=gettext_lazy("Scoring"),
        choices=[("points", gettext_lazy("Points")), ("icpc", gettext_lazy("ICPC rules"))],
    )
    freeze_minutes = forms.IntegerField(
        label=gettext_lazy("Freeze the scoreboard"),
        min_value=0,
        max_value=1_000_000,
        help_text=gettext_lazy("Minutes before the deadline. 0: never."),
    )
    hints = forms.BooleanField(label=gettext_lazy("Students get hints"), required=False)
    counterexamples = forms.BooleanField(
        label=gettext_lazy("Students get counterexamples, and answers to their own inputs"),
        required=False,
    )
    why = forms.TypedChoiceField(
        label=gettext_lazy("What “Why?” shows to students"),
        choices=[
            (WhyLevel.NOTHING.value, gettext_lazy("Nothing")),
            (WhyLevel.LINES.value, gettext_lazy("The input and the lines")),
            (WhyLevel.FIX.value, gettext_lazy("The input, the lines and the fix")),
        ],
        coerce=int,
        required=False,
        help_text=gettext_lazy("Without counterexamples, it explains only a failed sample."),
    )
    shows_scoreboard = forms.BooleanField(
        label=gettext_lazy("Students see each other on the scoreboard"), required=False
    )

    samples_suffice = forms.BooleanField(
        label=gettext_lazy("Give points for passing only the samples"), required=False
    )

    class Meta:
        model = Assignment
        fields = "__all__"

    def __init__(self, library: Library, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._library = library
        self._assigned = set(self.instance.problems)
        weights = self.instance.weights
        lines = (
            f"{one} = {weights[one]:g}" if one in weights else one for one in self.instance.problems
        )
        self.initial = {**self.initial, "problems": "\n".join(lines)}

    def clean_problems(self) -> list[str]:
        self._library.refresh()
        names = [name.strip() for name in re.split(r"[\n,]", self.cleaned_data["problems"])]
        if not 1 <= len(names := list(filter(None, names))) <= MAX_PROBLEMS:
            raise forms.ValidationError(_("Name from 1 to %s problems.") % MAX_PROBLEMS)
        weighted: dict[str, float] = {}
        for location, points in map(self._weighted, names):
            if weighted.setdefault(location, points) != points:
                raise forms.ValidationError(_("%s has two different weights.") % location)
        self.instance.weights = {one: its for one, its in weighted.items() if its != FULL_POINTS}
        return list(weighted)

    def clean_why(self) -> int:
        return self.cleaned_data["why"] or WhyLevel.NOTHING.value

    def clean(self) -> None:
        super().clean()
        new = [one for one in self.cleaned_data.get("problems", ()) if one not in self._assigned]
        weak = [one for one in new if has_only_samples(self._library.problem(one))]
        if weak and not self.cleaned_data.get("samples_suffice"):
            reason = _(
                "%s can check answers only on the samples, so printing those would earn full "
                "points. Add cases, adopt a reference, or tick this box."
            )
            self.add_error("samples_suffice", reason % ", ".join(weak))
        start, end, late = map(self.cleaned_data.get, ("starts_at", "deadline", "late_until"))
        if start and end and end <= start:
            self.add_error("deadline", _("The deadline must come after the start."))
        if end and late and late <= end:
            self.add_error("late_until", _("This must come after the deadline."))

    def _weighted(self, line: str) -> tuple[str, float]:
        """Reads `name` or `name = points`. A problem's own name may hold an equals sign."""
        name, sign, typed = line.rpartition("=")
        if not sign or line in self._assigned or self._library.location_of(line):
            return self._location(line), FULL_POINTS
        is_number = re.fullmatch(r"[0-9]+(\.[0-9]{1,2})?", typed.strip())
        if not is_number or float(typed) > _MOST_POINTS:
            reason = _("In '%(line)s', the weight must be a number from 0 to %(most)s.")
            raise forms.ValidationError(reason % {"line": line, "most": _MOST_POINTS})
        return self._location(name.strip()), float(typed)

    def _location(self, name: str) -> str:
        if name in self._assigned:  # even if it is broken or gone, since its grades stand
            return name
        location = self._library.location_of(name)
        if not location:
            raise forms.ValidationError(_("There is no problem '%s'.") % name)
        try:
            problem = self._library.problem(location)
            if obstacle := why_no_verdict(problem):
                raise obstacle.error()
            if not problem.cases and has_only_samples(problem):
                raise no_cases(problem)
        except BadInput as error:
            raise forms.ValidationError(worded(wording_of(error), _)) from None
        return location

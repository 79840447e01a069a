"""From a question and filters to a query of the incident graph."""

from functools import partial

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from kg.exploring.explorer import Explorer
from kg.incidents.finding import type_of
from kg.incidents.periods import Period, PeriodError
from kg.incidents.questions import BeyondError, Query, condition_for, read_question
from kg.incidents.vocabulary import MEANINGS, plain
from nlp.text.cleaning import normalise

DAY = forms.DateInput({"type": "date"})


class AskForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    first = forms.DateField(label=_("Happened from"), required=False, widget=DAY)
    last = forms.DateField(label=_("Happened until"), required=False, widget=DAY)
    place = forms.CharField(label=_("Place of the incident"), required=False, max_length=50)
    people = forms.CharField(label=_("People or vehicles"), required=False, max_length=50)
    handling = forms.CharField(label=_("Department or measure"), required=False, max_length=50)

    def query(self, graph: Explorer) -> Query | None:
        """None, with the form's errors set, for what cannot be answered."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        try:
            query = read_question(normalise(given["q"]), timezone.localdate(), partial(type_of, graph))
        except BeyondError as error:
            message = gettext("Questions that exclude, compare or rank, here with “%s”, cannot be answered.")
            return self._refuse(message % error)
        except PeriodError as error:
            return self._refuse(gettext("The time “%s” is not clear. Give one date or one range.") % error)
        if given["first"] or given["last"]:
            query.periods.append(Period(given["first"], given["last"]))
        for name, label in (("place", "Place"), ("people", "Subject"), ("handling", "Measure")):
            for word in map(normalise, given[name].split()):
                query.conditions += [condition_for(_type_in_filter(graph, label, word), word)] if word else []
        return query

    def _refuse(self, message: str) -> Query | None:
        self.add_error("q", message)
        return None


def _type_in_filter(graph: Explorer, label: str, word: str) -> str:
    """The filter on handling takes departments too, and so does that on people: 交警 is both."""
    held_by = MEANINGS[word][0] if word in MEANINGS else type_of(graph, plain(word))
    return held_by if held_by == "Department" and label != "Place" else label

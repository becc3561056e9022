"""Dealing a pick-up game (PU-1)."""

import secrets

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from msgspec.structs import replace

from games.engine.forces.reading import MAX_BYTES, ForceError, read_force
from games.engine.forces.templates import templates
from games.engine.generator import numbered, pick_up, tables
from games.engine.generator.pick_up import Army
from games.engine.scenarios.format import Scenario
from games.engine.scenarios.limits import ScenarioError, require_within_limits
from games.engine.sides import SIDES, Side
from games.engine.vetting.faults import faults
from games.pages import force_lists
from games.pages.editor.drafts import Draft, chore, create, keyed
from games.pages.editor.menus import works_of
from games.pages.editor.quick import TableForm

NATIONS = {"british": "British", "german": "Germans", "soviet": "Soviets", "us": "Americans"}
OWN, OWN_TABLE = "own", "Pick-up game"
SIZES = {"small": "Two platoons", "company": "A company", "large": "Two companies"}
#: How to start it, by the name of a route and its query.
WAYS = {
    "friend": ("new", ""),
    "computer": ("new", "?opponent=computer"),
    "teams": ("new", "?teams"),
    "real": ("real-table", ""),
    "": ("scenario", ""),
}


def army_field(label: str, first: str) -> forms.ChoiceField:
    choices = [*NATIONS.items(), (OWN, "My own list (next page)")]
    return forms.ChoiceField(choices=choices, initial=first, label=label, required=False)


def list_field() -> forms.CharField:
    return forms.CharField(
        required=False, max_length=MAX_BYTES, strip=False, widget=forms.HiddenInput
    )


class PickUpForm(TableForm):
    size = forms.ChoiceField(choices=list(SIZES.items()), initial="small", required=False)
    red, blue = army_field("Red, who go first", "british"), army_field("Blue", "german")
    features = forms.IntegerField(
        label="Features on your own table",
        required=False,
        min_value=numbered.LEAST,
        max_value=numbered.MOST,
        initial=25,
    )
    red_list, blue_list = list_field(), list_field()
    way = forms.ChoiceField(choices=[(way, way) for way in WAYS], required=False)

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        for name in ("width", "depth"):
            self.fields[name].initial = None
            self.fields[name].widget.attrs["placeholder"] = "To suit"

    def unlisted(self) -> Side | None:
        """The first side whose own list is still to be given."""
        lacking = (s for s in SIDES if self.chosen(s) == OWN and not self.chosen(f"{s}_list"))
        return next(lacking, None)

    def army(self, side: Side) -> Army:
        nation = self.chosen(side)
        if nation == OWN:
            reading = read_force(self.chosen(f"{side}_list"))
            return Army(f"{side.title()}s", reading.force, works_of(reading))
        twins = self.chosen("red") == self.chosen("blue")
        name = f"{side.title()} " * twins + NATIONS[nation]
        return Army(name, pick_up.sized(templates()[nation], self.chosen("size")))

    def scenario(self) -> Scenario:
        seed, theme = self.chosen("seed") or str(secrets.randbelow(100_000)), self.chosen("theme")
        width, depth = pick_up.TABLES[self.chosen("size")]
        size = self.chosen("width") or width, self.chosen("depth") or depth
        if self.chosen("way") == "real":
            own = numbered.plan(self.chosen("features"), *size)
            scenario = pick_up.pick_up(*own, *map(self.army, SIDES))
            terms = f"{numbered.HOW} {scenario.battle.briefing}"
            return replace(
                scenario, battle=replace(scenario.battle, title=OWN_TABLE, briefing=terms)
            )
        theme = tables.any_theme(seed) if theme == "any" else theme
        layout = tables.generate(seed, *size, theme, self.chosen("density"))
        return pick_up.pick_up(*pick_up.with_landmarks(layout, seed), *map(self.army, SIDES))


def ask_for_list(request: HttpRequest, form: PickUpForm, side: Side, text: str) -> HttpResponse:
    context = {"form": form, "side": side, "checked": force_lists.checked(request, text, ())}
    return render(request, "editor/pick_up_list.html", context)


def dealt(request: HttpRequest, form: PickUpForm) -> HttpResponse | None:
    """The way to the game; or none, with what was wrong added to the form."""
    chore(request)
    try:
        require_within_limits(scenario := form.scenario())
    except (ForceError, ScenarioError) as error:
        form.add_error(None, str(error))
        return None
    if found := faults(scenario):
        form.add_error(None, f"{found[0].message} Try a larger table, or another seed.")
        return None
    design, (route, query) = (
        create(request, Draft(scenario), quick=True),
        WAYS[form.chosen("way") or ""],
    )
    return keyed(request, redirect(reverse(route, args=[design.id]) + query))


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    data, text = request.POST.copy(), request.POST.get("text", "")
    if "use" in data and (side := data.get("side")) in SIDES:
        data[f"{side}_list"], text = text, ""
    form = PickUpForm(data if request.method == "POST" else None)
    if form.is_valid():
        if lacking := form.unlisted():
            return ask_for_list(request, form, lacking, text)
        if answer := dealt(request, form):
            return answer
    context = {"form": form, "missions": pick_up.missions()}
    return render(request, "editor/pick_up.html", context, status=422 if form.errors else 200)

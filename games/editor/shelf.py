"""Finding a scenario by the id in its address."""

from django.http import Http404

from games.engine.scenarios.format import Scenario
from games.engine.scenarios.shelf import shipped


def scenario_named(id: str) -> Scenario:
    if id not in shipped():
        raise Http404
    return shipped()[id]

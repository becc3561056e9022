"""The pins are in step with pyproject.toml. `bin/lock` makes them so."""

import tomllib
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEV = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]


def applying(lines, extras=()):
    for need in map(Requirement, lines):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield need


def pins(file):
    lines = (ROOT / file).read_text().splitlines()
    return {need.name: next(iter(need.specifier)).version for need in applying(lines)}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [("requirements.txt", PROJECT["dependencies"]), ("requirements-dev.txt", DEV)],
)
def test_all_that_is_needed_is_pinned_and_nothing_else(file, wanted):
    pinned, needs = pins(file), list(applying(wanted))
    for need in needs:
        assert pinned.get(canonicalize_name(need.name), "0") in need.specifier, need
        needs += [n for n in applying(requires(need.name) or (), need.extras) if n not in needs]
    assert pinned.keys() == {canonicalize_name(need.name) for need in needs}


def test_the_tests_run_on_the_versions_that_are_shipped():
    assert pins("requirements.txt").items() <= pins("requirements-dev.txt").items()

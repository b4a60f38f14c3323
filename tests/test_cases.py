from pathlib import Path

import pytest

from memlint.testing import load_cases, verify

FILES = sorted((Path(__file__).parents[1] / "fixtures" / "cases").rglob("*.toml"))


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{path.parent.name}/{path.stem}: {case.name}")
        for path in FILES
        for case in load_cases(path)
    ],
)
def test_case(case, tmp_path):
    verify(case, tmp_path / "case")

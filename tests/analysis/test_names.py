import pkgutil
import subprocess
import sys

import pytest

from boardlab import analysis, charts


@pytest.mark.slow
def test_the_small_maths_loads_neither_pandas_nor_numpy():
    script = (
        "import sys; from boardlab.analysis import gini, tally, banzhaf, tax_owed;"
        "print({'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


@pytest.mark.parametrize("package", [analysis, charts])
def test_every_listed_name_exists_and_no_module_can_hide_one(package):
    assert all(hasattr(package, name) for name in package.__all__)
    assert not {module.name for module in pkgutil.iter_modules(package.__path__)} & set(package.__all__)
    assert not hasattr(package, "genie")

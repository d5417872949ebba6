import pkgutil
import subprocess
import sys

from boardlab import analysis


def test_the_small_maths_loads_neither_pandas_nor_numpy():
    script = (
        "import sys; from boardlab.analysis import gini, tally, banzhaf, tax_owed;"
        "print({'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"


def test_every_listed_name_exists_and_no_module_can_hide_one():
    assert all(hasattr(analysis, name) for name in analysis.__all__)
    assert not {module.name for module in pkgutil.iter_modules(analysis.__path__)} & set(analysis.__all__)
    assert not hasattr(analysis, "genie")

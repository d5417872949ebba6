"""A lesson's report made without a kernel, which takes seconds to start, and from very few games."""

import ast
import os
from unittest.mock import Mock, patch

from boardlab.classroom.reports import cell_outputs, lesson, report
from boardlab.classroom.reports.running import Ran
from boardlab.language import in_language


def quick_report(source, given, language):
    """For students and slides. With so few games no claim need hold, so the teacher's cells are not run."""
    with (
        patch.dict(os.environ, BOARDLAB_REPORT="1"),
        patch.object(lesson, "FEWEST_SETS", 3),
        patch.object(report, "run", _run),
    ):
        return report.Report.run(source, {"games": 10} | given, ("notebook", "teacher"), language)


def _run(source, cells, parameters, language):
    with patch.object(cell_outputs, "get_ipython", Mock()) as ipython:
        cell_outputs.capture_charts()
    show_chart = ipython().display_formatter.ipython_display_formatter.for_type.call_args.args[1]
    names, ran = {"display": lambda *charts: [show_chart(chart) for chart in charts]}, []
    for cell in cells:
        with patch.object(cell_outputs, "publish_display_data") as publish, in_language(language):
            if cell.kind == "code" and (chart := _last_value(cell.text, names)) is not None:
                show_chart(chart)
        ran.append(Ran(cell, [{"data": call.args[0]} for call in publish.call_args_list]))
        if "parameters" in cell.tags:
            names |= parameters
    return ran


def _last_value(code, names):
    """Runs a cell, and gives what a notebook would show for its last line."""
    tree = ast.parse(code)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(ast.unparse(tree), names)
    return eval(ast.unparse(last), names)

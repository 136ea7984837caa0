"""Executing a solution notebook, and keeping only those outputs that are the same every time."""

import copy
import tempfile

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from course_utils.errors import Refusal


def executed(source: NotebookNode) -> NotebookNode:
    notebook = copy.deepcopy(source)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook,
            timeout=300,
            config=Config(KernelManager={"transport_encryption": "auto"}),
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        )
        try:
            client.execute()
        except CellExecutionError as error:
            raise Refusal(str(error)) from error
    notebook.metadata = copy.deepcopy(source.metadata)
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", ()):
            cell.outputs = []  # timings and progress bars belong to one machine
        for output in cell.get("outputs", ()):
            if output.get("name") == "stderr":
                raise Refusal(f"This cell warns:\n{cell.source}\n\n{output.text}")
            if "image/png" in output.get("data", ()):
                output.data = {kind: output.data[kind] for kind in ("image/png", "text/plain")}
    return notebook

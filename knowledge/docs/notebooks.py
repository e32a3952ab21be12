"""Converts a Jupyter notebook to Markdown."""

from pydantic import BaseModel, ValidationError


class _Cell(BaseModel):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(BaseModel):
    cells: list[_Cell]


def notebook_to_markdown(text: str) -> str:
    """Return the text and code cells, without outputs. Raises ValueError for a file that is no notebook."""
    try:
        notebook = _Notebook.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"not a notebook of format 4: {' '.join(map(str, (*first['loc'], first['msg'])))}") from None
    cells = ((cell.cell_type, "".join(cell.source).strip("\n")) for cell in notebook.cells if cell.cell_type != "raw")
    return "\n\n".join(f"````\n{source}\n````" if kind == "code" else source for kind, source in cells if source)

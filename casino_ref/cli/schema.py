"""`casino-ref schema`"""

from importlib.resources import files

from casino_ref.cli import output


def schema() -> None:
    """Print the JSON Schema of a game in JSON."""
    text = files("casino_ref.notation").joinpath("record.schema.json").read_text(encoding="utf-8")
    output.write_data(text)

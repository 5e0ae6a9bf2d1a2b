"""The first release and today's two builds, each installed by itself, to be run side by side."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIRST_RELEASE = "4d062cc"
_SOURCES = {
    "first": (f"git+{ROOT.as_uri()}@{FIRST_RELEASE}", "0"),
    "plain": (str(ROOT), "0"),
    "compiled": (str(ROOT), "1"),
}


def python(folder, build):
    """The command for its interpreter, which leaves the checkout off the path."""
    home = folder / f"build-{build}"
    if not (home / "bin" / "casino-ref").exists():
        source, compiles = _SOURCES[build]
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        environment = os.environ | {"CASINO_REF_COMPILE": compiles}
        subprocess.run([home / "bin" / "pip", "install", "-q", source], check=True, env=environment)
    return [home / "bin" / "python", "-I"]


def programs(folder, builds=tuple(_SOURCES)):
    return {build: [*python(folder, build), "-m", "casino_ref"] for build in builds}

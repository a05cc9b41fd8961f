"""Building plug-ins from source, as their authors would."""

import subprocess

from harness import ROOT

EXAMPLES = ROOT / "examples"
MORTAL = ROOT / "tests" / "plugins" / "mortal.c"


def build_plugin(source, folder, *flags):
    """The library's functions are left undefined: the program that loads the plug-in has them."""
    plugin = folder / f"{source.stem}.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Werror", "-Wno-psabi", source, "-o", plugin, *flags,
                    "-I", ROOT / "lib" / "include", "-lm"], check=True)
    return plugin

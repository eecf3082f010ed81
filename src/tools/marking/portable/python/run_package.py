# Runs a script as `python -m` would, so that it can import its neighbours with `from .name import`.
# The package is set up here, since a confined program may not list the folder above its own.
import pathlib
import runpy
import sys
import types

script = pathlib.Path(sys.argv.pop(1))
package = types.ModuleType("hand_in")
package.__package__ = "hand_in"
package.__path__ = [str(script.parent)]
sys.modules["hand_in"] = package
init = script.with_name("__init__.py")
if init.exists():
    exec(init.read_text(encoding="utf-8"), vars(package))
runpy.run_module("hand_in." + script.stem, run_name="__main__")

"""Reports of unexpected errors."""

import platform
import traceback
from importlib import metadata
from pathlib import Path

from game.storage.disk import replace_file
from game.storage.folders import Folder


def write_log(error: BaseException) -> Path:
    path = Folder.LOGS.fresh_path("error").with_suffix(".log")
    versions = f"Voidhelm {metadata.version('voidhelm')}, Python {platform.python_version()}"
    report = f"{versions}, {platform.platform()}\n\n{''.join(traceback.format_exception(error))}"
    replace_file(path, report.encode(errors="replace"))
    return path

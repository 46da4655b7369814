"""Starting the `voidhelm` command. The game is imported late, so that Ctrl-C is caught at once."""

import io
import os
import sys

_FAILED = 1
_INTERRUPTED = 130


def main() -> None:
    try:
        _write_any_text()
        from game.cli.app import run

        try:
            run()
        finally:
            print(end="", flush=True)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        print(f"voidhelm: {error.strerror or error}{place}", file=sys.stderr)
        # Python flushes again as it exits, and would print a traceback of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_FAILED)


def _write_any_text() -> None:
    """Output that is redirected is UTF-8, as a Windows code page lacks letters that names need."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")

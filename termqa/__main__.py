"""The entry point, which answers Ctrl-C even while the program is being imported."""

import sys


def main() -> None:
    try:
        from termqa.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()

"""The entry point, which answers Ctrl-C even while the program is being imported."""

import gc
import sys


def main() -> None:
    try:
        from termqa.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # Python would take up to a second to free what is known of a large job's words.
        gc.freeze()


if __name__ == "__main__":
    main()

"""The `tama` command."""

from tama.base.startup import hurry


def main() -> None:
    hurry()
    from tama.cli.main import run_and_exit

    run_and_exit()


if __name__ == "__main__":
    main()

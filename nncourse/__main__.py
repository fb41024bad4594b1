"""`python -m nncourse`, for when the command is not on the PATH."""

from nncourse.commands.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

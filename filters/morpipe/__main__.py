"""`python -m morpipe` is the `morpipe` command."""

from morpipe.cli import main

if __name__ == "__main__":
    main()

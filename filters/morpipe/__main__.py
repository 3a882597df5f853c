"""`python -m morpipe` is the `morpipe` command."""

from morpipe.cli import main

main()

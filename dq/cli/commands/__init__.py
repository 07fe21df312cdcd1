"""One module for each family of commands, listing them in COMMANDS.

Every module is imported for `dq --help`, so each imports what is heavy inside its functions.
"""

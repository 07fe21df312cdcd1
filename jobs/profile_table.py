"""Profiling under spark-submit. It takes the arguments of `dq profile`, such as: sample/acme.csv -o report.html"""

# As profile.py, this file would hide the standard module of that name, which pyspark imports.

import sys

from dq.cli.main import main

main(["profile", *sys.argv[1:]])

"""The main job under spark-submit. It takes the arguments of `dq run`, such as: --conf conf/demo.yaml"""

import sys

from dq.cli.main import main

main(["run", *sys.argv[1:]])

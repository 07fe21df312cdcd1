from dq.cli.main import main

main()

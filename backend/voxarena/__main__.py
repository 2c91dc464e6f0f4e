from voxarena.cli.app import main

main()

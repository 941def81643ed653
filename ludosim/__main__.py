from ludosim.cli.main import main

main()

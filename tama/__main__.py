from tama.cli.main import main

main()

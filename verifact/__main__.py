from verifact.cli import main

main()

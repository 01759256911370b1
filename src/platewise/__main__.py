from platewise.cli import main

main()

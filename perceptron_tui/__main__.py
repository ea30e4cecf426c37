from perceptron_tui.cli.main import main

main()

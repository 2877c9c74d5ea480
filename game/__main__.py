from thumbdrive.cli import main

main()

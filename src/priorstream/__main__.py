from priorstream.cli.main import main

main(prog_name="priorstream")

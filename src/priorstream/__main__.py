from priorstream.cli.main import run

run()

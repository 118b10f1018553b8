"""Times every feature through the command, the Python API and HTTP. `python -m benchmarks.speed -h`."""

"""Read and write the files that people send and receive. Free of Django."""

#!/usr/bin/env python
from verifact.cli import main

if __name__ == "__main__":
    main()

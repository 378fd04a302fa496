#!/usr/bin/env python
from siltline.cli import main

if __name__ == "__main__":
    main()

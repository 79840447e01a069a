"""Trains a home that benchmarks share, and prints what that took: python -m benchmarks.training HOME"""

import argparse

from benchmarks.common import HOMES, SETUPS, is_trained, trained_home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", choices=SETUPS)
    setup = parser.parse_args().home
    if is_trained(setup):
        print(f"{HOMES / setup} was trained earlier. Delete it to time its training.")
    trained_home(setup)


if __name__ == "__main__":
    main()

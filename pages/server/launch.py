"""The `logit-explorer` command: `streamlit run app.py`, from any folder."""

import argparse
import ipaddress
import os
from pathlib import Path

# Relative: once installed, `pages` is not on the path yet.
from ..state.network import SWITCH, room_addresses
from .streamlit_patches import command_line

APP = Path(__file__).parents[2] / "app.py"


def room_address(text: str) -> str:
    address = ipaddress.IPv4Address(text)
    if address.is_unspecified:
        raise argparse.ArgumentTypeError("give this computer's address in the room, such as 192.168.1.20")
    return str(address)


def only_address() -> str:
    addresses = room_addresses()
    if not addresses:
        raise SystemExit("This computer is on no network. Join the room's, or start a hotspot.")
    if len(addresses) > 1:
        choices = [
            f"  logit-explorer --classroom {address:<15}  # {name}" for address, name in addresses.items()
        ]
        raise SystemExit("\n".join(["This computer is on several networks. Choose the room's:", *choices]))
    return next(iter(addresses))


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="logit-explorer", description="Start Logit Explorer. Other options go to `streamlit run`."
    )
    parser.add_argument(
        "--classroom",
        metavar="ADDRESS",
        nargs="?",
        const=True,
        type=room_address,
        help="class mode, on this computer's address in the room. Behind a proxy, give 127.0.0.1",
    )
    parser.add_argument("--port", type=int, help="default: 8501")
    options, others = parser.parse_known_args()
    if options.classroom:
        os.environ[SWITCH] = "1"
        if not any(option.startswith("--server.address") for option in others):
            others += ["--server.address", only_address() if options.classroom is True else options.classroom]
    if options.port:
        others += ["--server.port", str(options.port)]
    command_line(["run", str(APP), *others], prog_name="logit-explorer")

"""The `logit-explorer` command: `streamlit run app.py`, from any folder."""

import argparse
import ipaddress
from pathlib import Path

from .streamlit_patches import command_line  # relative: once installed, `pages` is not on the path yet

APP = Path(__file__).parents[2] / "app.py"


def room_address(text: str) -> str:
    address = ipaddress.IPv4Address(text)
    if address.is_unspecified:
        raise argparse.ArgumentTypeError("give this computer's address in the room, such as 192.168.1.20")
    return str(address)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="logit-explorer", description="Start Logit Explorer. Other options go to `streamlit run`."
    )
    parser.add_argument(
        "--classroom",
        metavar="ADDRESS",
        type=room_address,
        help="serve the room on this computer's IPv4 address, and show the link and its QR code",
    )
    parser.add_argument("--port", type=int, help="default: 8501")
    options, others = parser.parse_known_args()
    if options.classroom:
        others += ["--server.address", options.classroom]
    if options.port:
        others += ["--server.port", str(options.port)]
    command_line(["run", str(APP), *others], prog_name="logit-explorer")

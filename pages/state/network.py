"""This computer's addresses, from its own list of interfaces. Nothing is contacted."""

import ipaddress
import socket

import psutil

SWITCH = "LOGIT_EXPLORER_CLASSROOM"  # in the environment: "1" turns class mode on


def room_addresses() -> dict[str, str]:
    """Each IPv4 address that another device might reach, with the name of its interface."""
    found, states = {}, psutil.net_if_stats()
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family == socket.AF_INET and name in states and states[name].isup:
                address = ipaddress.IPv4Address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    found[entry.address] = name
    return found

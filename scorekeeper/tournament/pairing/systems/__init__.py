"""The pairing systems, one in each module. All follow the protocol in `pairing.protocol`."""

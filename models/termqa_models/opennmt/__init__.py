"""The paper's own route: OpenNMT-py trains, in an environment of its own."""

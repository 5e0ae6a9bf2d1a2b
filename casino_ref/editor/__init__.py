"""The language server. Only `server.py` knows the protocol; the rest counts characters and lines.

Lines count from 0 here, and within a game from that game's first.
"""

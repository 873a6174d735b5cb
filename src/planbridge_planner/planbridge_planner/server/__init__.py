"""The WebSocket server: who may connect, and one session for each robot."""

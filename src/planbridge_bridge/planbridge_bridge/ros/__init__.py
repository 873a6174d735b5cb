"""The layer over rclpy: the executor's thread, and actions, services and topics for asyncio code."""

"""What runs once per server, outside any page."""

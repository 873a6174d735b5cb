"""Planning, beside Fast Downward and pymimir."""

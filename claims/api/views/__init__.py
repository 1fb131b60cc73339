"""Views read a request, call a service and present its result."""

"""One function for each call, whichever transport it came by."""

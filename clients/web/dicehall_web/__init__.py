"""The browser's elements and pages. This makes them a package, so that the service finds them."""

"""How a command reaches a service: one that is named by flags, or a private one."""

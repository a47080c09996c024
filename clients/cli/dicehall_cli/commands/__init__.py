"""The commands, in modules by subject. `main` imports a module only when it is needed."""
